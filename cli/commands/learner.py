"""`curious train learner` and `curious eval learner`."""

from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from curious.cli.options import CheckpointOption, DeviceOption, JsonOption
from curious.engine.networks.devices import Device, require_train_extra

DEFAULT_MINUTES = 60


def train_learner(
    out: Annotated[
        Path | None, typer.Option(help="Where to save. By default, models/learner in your data folder.")
    ] = None,
    data: Annotated[list[Path] | None, typer.Option(help="A case file to train on as well. May be repeated.")] = None,
    minutes: Annotated[float | None, typer.Option(min=0.001, help="Stop after this long. By default, 60.")] = None,
    samples: Annotated[int | None, typer.Option(min=1, help="Stop after this many samples.")] = None,
    preset: Annotated[Literal["default", "paper", "tiny"], typer.Option(help="The network's sizes.")] = "default",
    architecture: Annotated[
        Literal["curious", "vanilla"] | None, typer.Option(help="vanilla is the thesis's baseline.")
    ] = None,
    routing: Annotated[Literal["switch", "hub"] | None, typer.Option(help="How tokens reach the heads.")] = None,
    encoder: Annotated[
        Literal["tuned", "frozen", "absent"] | None, typer.Option(help="Use of the sentence encoder.")
    ] = None,
    signature_encoder: Annotated[
        str | None, typer.Option(help="A model that embeds the functions' signatures.")
    ] = None,
    start: Annotated[Path | None, typer.Option(help="Grow the weights of this checkpoint.")] = None,
    recipe: Annotated[str | None, typer.Option(help="Rates, mixture and thresholds: grow, or a TOML file.")] = None,
    seed: Annotated[int, typer.Option(min=0, max=10**6, help="Seed of the weights and the data.")] = 0,
    resume: Annotated[
        bool, typer.Option("--resume", help="Continue the run in --out, with its data and budget.")
    ] = False,
    device: DeviceOption = Device.AUTO,
) -> None:
    """Train the network that reads English."""
    require_train_extra()
    from dataclasses import replace

    from curious.cli.output import say
    from curious.cli.progress import training_progress
    from curious.engine.learner import config
    from curious.engine.system.home import data_folder
    from curious.engine.training.learner import run as training
    from curious.engine.training.learner.recipe import read_recipe

    folder = out or data_folder() / "models" / "learner"
    changes = {
        "architecture": architecture,
        "routing": routing,
        "encoder_use": encoder,
        "signature_encoder": signature_encoder,
    }
    given: dict[str, Any] = {name: value for name, value in changes.items() if value}
    if (start or resume) and (given or preset != "default"):
        raise typer.BadParameter("--start and --resume keep the network as it is; leave out the options that shape it.")
    plan = training.stored_plan(folder) if resume else training.Plan(seed=seed, minutes=DEFAULT_MINUTES)
    if minutes or samples:
        plan = replace(plan, minutes=minutes, samples=samples)
    if data:
        plan = replace(plan, data=[str(path.resolve()) for path in data])
    if recipe:
        plan = replace(plan, recipe=read_recipe(recipe))
    shape = replace(config.PRESETS[preset], **given)
    with training_progress("learner") as report:
        tally = training.train_learner(folder, shape, plan, start=start, resume=resume, device=device, report=report)
    if tally.unusable_rows:
        left_out = f"{tally.unusable_rows:,} of {tally.rows:,} rows were left out"
        say(f"{left_out}: their programs do not match their numbers.", error=True)
    if tally.unusable_draws:
        counts = ", ".join(f"{group} {count:,}" for group, count in tally.unusable_draws.most_common())
        say(f"Samples that could not be used, and were drawn again: {counts}.", error=True)
    say(f"Saved the learner. Use it with --checkpoint {folder}")


def eval_learner(
    files: Annotated[
        list[Path] | None, typer.Argument(metavar="[FILE]...", help="Case files to score.", show_default=False)
    ] = None,
    samples: Annotated[int, typer.Option(min=1, help="Without files: held-out samples for each task.")] = 400,
    as_json: JsonOption = False,
    pack: Annotated[str | None, typer.Option(help="With files: also use this pack.")] = None,
    device: DeviceOption = Device.AUTO,
    checkpoint: CheckpointOption = None,
) -> None:
    """Score case files, or measure each task on templates that training never saw."""
    import json

    from curious.cli.output import columns, say, write

    if files:
        from curious.engine import Session
        from curious.engine.training.learner.scoring import score_files

        rows = score_files(files, Session(pack=pack, checkpoint=checkpoint, device=device, sentences=False))
    else:
        require_train_extra()
        from curious.engine.training.learner.metrics import measure_tasks

        rows = measure_tasks(checkpoint, device, samples)
    if as_json:
        say("\n".join(json.dumps(row) for row in rows))
    else:
        cells = [[f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in row.values()] for row in rows]
        write(columns([list(rows[0]), *cells], [""] * len(rows[0]), indent=""))
