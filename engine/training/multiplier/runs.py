"""A training run of the multiplier: settle the recipes, train each network, and save it in the checkpoint."""

import json
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import torch

from curious.engine.multiplier.checkpoint import SavedNetworks, weights_file
from curious.engine.multiplier.model.weights import save_network, saved_config
from curious.engine.multiplier.result import Network
from curious.engine.networks.export import load_weights
from curious.engine.networks.storage import write_files
from curious.engine.system.errors import CuriousError
from curious.engine.training.loop import (
    STATE_FILE,
    Budget,
    Report,
    Reporter,
    check_run_folder,
    read_run_settings,
    train,
)
from curious.engine.training.multiplier.column_trainer import ColumnTrainee
from curious.engine.training.multiplier.recipes import COLUMN_RECIPES, SEQ2SEQ_RECIPES, ColumnRecipe, Seq2SeqRecipe
from curious.engine.training.multiplier.seq2seq_trainer import Seq2SeqTrainee

RECIPE_FILE = "recipe.json"
HISTORY_FILE = "history.json"
BUDGET = ("minutes", "samples")
CUDA_MINUTES = 4.25  # leaves time to start and to export within five minutes
COLUMN_TIME_SHARE = 0.5  # at most, when both networks share one budget of minutes
Recipe = Seq2SeqRecipe | ColumnRecipe


def plan(
    folder: Path, networks: list[Network], preset: str, options: Mapping[str, Any], device: torch.device, resume: bool
) -> dict[Network, Recipe]:
    """Each network's recipe: the preset or the saved one, with the `options` that are not None.

    Nothing is written unless all of them can run.
    """
    given = {name: value for name, value in options.items() if value is not None}
    saved = {network: _saved_recipe(folder, network) if resume else None for network in networks}
    if resume and not any(saved.values()):
        raise CuriousError(f"There is no run to resume in {folder}.")
    recipes: dict[Network, Recipe] = {}
    for network in networks:
        check_run_folder(run_folder(folder, network), resume=resume and has_state(folder, network))
        if network in saved_config(folder) and not saved[network]:
            raise CuriousError(f"{folder} already holds a {network} network. Train into another folder.")
        chosen = given if network == "seq2seq" else _column_options(given, alone=len(networks) == 1)
        if earlier := saved[network]:
            recipes[network] = _resumed(earlier, chosen)
        elif network == "seq2seq":
            recipes[network] = new_seq2seq(preset, chosen, device)
        else:
            recipes[network] = replace(COLUMN_RECIPES[preset], **chosen)
    for network, recipe in recipes.items():
        save_recipe(folder, network, recipe)
    return recipes


def save_recipe(folder: Path, network: Network, recipe: Recipe) -> None:
    write_files(run_folder(folder, network), {RECIPE_FILE: json.dumps(asdict(recipe), indent=2).encode()})


def run(
    folder: Path,
    recipes: Mapping[Network, Recipe],
    device: torch.device,
    display: Callable[[str], AbstractContextManager[Reporter]],
) -> dict[Network, Report]:
    """Train the networks of a `plan` in turn. Each is saved as soon as it is done."""
    reports: dict[Network, Report] = {}
    hardware = torch.cuda.get_device_name(device) if device.type == "cuda" else f"{torch.get_num_threads()}-thread CPU"
    for network, recipe in recipes.items():
        resume = has_state(folder, network)
        trainee = ColumnTrainee(recipe, device) if isinstance(recipe, ColumnRecipe) else Seq2SeqTrainee(recipe, device)
        if isinstance(recipe, Seq2SeqRecipe) and recipe.start and not resume:
            load_weights(trainee.network, Path(recipe.start) / weights_file(network))
        minutes = recipe.minutes
        if minutes and "column" in reports:
            minutes -= min(reports["column"].seconds / 60, COLUMN_TIME_SHARE * minutes)
        with display(network) as show:
            for budget in _budgets(recipe, minutes):
                report = reports[network] = train(
                    trainee,
                    budget,
                    run_folder(folder, network),
                    resume=resume,
                    report=show,
                    validate_seconds=3 if device.type == "cuda" else 10 if network == "column" else 60,
                )
                if not any(report.metrics.values()):
                    break
                resume = True
        if isinstance(trainee, Seq2SeqTrainee):
            history = json.dumps({"moments": [*trainee.history, trainee.moment()]})
            write_files(run_folder(folder, network), {HISTORY_FILE: history.encode()})
        settings = {name: value for name, value in asdict(recipe).items() if name not in (*BUDGET, "start")}
        spent = {"samples": report.samples, "seconds": round(report.seconds), "hardware": hardware}
        save_network(folder, trainee.network, settings | spent)
    return reports


def _budgets(recipe: Recipe, minutes: float | None) -> list[Budget]:
    """The column network must end with no mistake at all, so unless the user set its budget it may go on."""
    if isinstance(recipe, ColumnRecipe) and recipe.samples and replace(recipe, seed=0) == COLUMN_RECIPES["default"]:
        return [Budget(samples=recipe.samples * halves // 2) for halves in range(2, 7)]
    return [Budget(minutes, recipe.samples)]


def run_folder(folder: Path, network: Network) -> Path:
    return folder / f"{network}-run"


def has_state(folder: Path, network: Network) -> bool:
    return (run_folder(folder, network) / STATE_FILE).exists()


def _saved_recipe(folder: Path, network: Network) -> Recipe | None:
    path = run_folder(folder, network) / RECIPE_FILE
    if not path.exists():
        return None
    return read_run_settings(path, Seq2SeqRecipe) if network == "seq2seq" else read_run_settings(path, ColumnRecipe)


def _column_options(given: dict[str, Any], *, alone: bool) -> dict[str, Any]:
    """Beside the Seq2Seq, the column network keeps its own recipe and only shares the seed and the time."""
    if alone:
        if foreign := sorted(given.keys() - asdict(ColumnRecipe()).keys()):
            raise CuriousError(f"The column network has no setting {_option(foreign[0])}.")
        return given
    shared = {name: given[name] for name in ("seed", "minutes") if name in given}
    return shared | ({"minutes": COLUMN_TIME_SHARE * shared["minutes"]} if "minutes" in shared else {})


def new_seq2seq(preset: str, given: dict[str, Any], device: torch.device) -> Seq2SeqRecipe:
    defaults: dict[str, Any] = {}
    if "start" in given:
        start = SavedNetworks.find(given["start"])
        sizes = start.sizes("seq2seq")
        if given.get("units", sizes["units"]) != sizes["units"]:
            raise CuriousError(f"The starting checkpoint has {sizes['units']} units, so --units cannot differ.")
        defaults = {**sizes, "pretraining": start.config["seq2seq"]["training"].get("tasks")}
        given = given | {"start": str(start.folder.resolve())}
    if "digits" in given:
        defaults["empty_lines"] = given["digits"]
    if preset == "default" and device.type == "cuda" and "samples" not in given:
        defaults["minutes"] = CUDA_MINUTES
    return replace(SEQ2SEQ_RECIPES[preset], **defaults | given)


def _resumed(recipe: Recipe, given: dict[str, Any]) -> Recipe:
    """Only the budget may change. The starting checkpoint no longer matters."""
    for name, value in given.items():
        if name not in (*BUDGET, "start") and value != (earlier := getattr(recipe, name)):
            raise CuriousError(f"This run has {_option(name)} {earlier}, which cannot change on --resume.")
    budget = {name: given[name] for name in BUDGET if name in given}
    if "samples" in budget:
        budget.setdefault("minutes", None)
    return replace(recipe, **budget)


def _option(name: str) -> str:
    return "--" + name.replace("_", "-")
