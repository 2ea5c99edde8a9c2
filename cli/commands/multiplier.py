"""`curious train multiplier` and `curious eval multiplier`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from curious.cli.options import DeviceOption, JsonOption
from curious.engine.networks.devices import Device, torch_device

if TYPE_CHECKING:
    from curious.engine.multiplier.result import Network
    from curious.engine.training.multiplier.evaluation import Measurement


def train_multiplier(
    out: Annotated[
        Path | None, typer.Option(help="Where to save. By default, models/multiplier in your data folder.")
    ] = None,
    network: Annotated[Literal["all", "seq2seq", "column"], typer.Option(help="Which network to train.")] = "all",
    preset: Annotated[
        Literal["default", "paper", "tiny"], typer.Option(help="The settings that the other options change.")
    ] = "default",
    digits: Annotated[int | None, typer.Option(min=2, max=6, help="Digits of an operand.")] = None,
    tasks: Annotated[Literal["sub-tasks", "end-to-end", "all"] | None, typer.Option(help="The task bundle.")] = None,
    empty_lines: Annotated[
        int | None, typer.Option(min=0, max=32, help="Empty double lines in the end-to-end task.")
    ] = None,
    fixed_pairs: Annotated[
        int | None, typer.Option(min=0, max=1_000_000, help="Train on this many fixed pairs; 0 draws fresh ones.")
    ] = None,
    restricted: Annotated[
        bool | None, typer.Option("--restricted", help="Only products of up to 7 digits (2n − 1 for n digits).")
    ] = None,
    start: Annotated[Path | None, typer.Option(help="Fine-tune the Seq2Seq of this checkpoint.")] = None,
    units: Annotated[int | None, typer.Option(min=1, max=4096, help="Width of the network.")] = None,
    rate: Annotated[float | None, typer.Option(min=0, max=1, help="Learning rate.")] = None,
    samples: Annotated[int | None, typer.Option(min=1, help="Stop after this many samples.")] = None,
    minutes: Annotated[float | None, typer.Option(min=0.001, help="Stop after this long, if that comes first.")] = None,
    seed: Annotated[int | None, typer.Option(min=0, max=2**32 - 1, help="Seed of the weights and the data.")] = None,
    resume: Annotated[bool, typer.Option("--resume", help="Continue the run in --out with its settings.")] = False,
    device: DeviceOption = Device.AUTO,
) -> None:
    """Train the networks that write long multiplication."""
    hardware = torch_device(device)
    from curious.cli.progress import training_progress
    from curious.engine.system.home import data_folder
    from curious.engine.training.multiplier import runs

    folder = out or data_folder() / "models" / "multiplier"
    networks: list[Network] = ["column", "seq2seq"] if network == "all" else [network]
    options = {
        "digits": digits,
        "tasks": tasks,
        "empty_lines": empty_lines,
        "fixed_pairs": fixed_pairs,
        "restricted": restricted,
        "start": start,
        "units": units,
        "rate": rate,
        "samples": samples,
        "minutes": minutes,
        "seed": seed,
    }
    recipes = runs.plan(folder, networks, preset, options, hardware, resume)
    if "seq2seq" in networks and hardware.type == "cpu" and preset != "tiny" and not (minutes or samples or resume):
        typer.echo("On a CPU the full Seq2Seq recipe takes many hours. Ctrl-C saves; --minutes shortens it.", err=True)
    reports = runs.run(folder, recipes, hardware, training_progress)
    if "column" in reports and any(reports["column"].metrics.values()):
        typer.echo(
            "The column network still makes mistakes. Give it a larger budget with --network column --resume.", err=True
        )
    typer.echo(f"Saved the multiplier. Use it with --checkpoint {folder}")


def eval_multiplier(
    checkpoint: Annotated[
        list[Path] | None, typer.Option(help="A checkpoint to measure instead of the shipped one. May be repeated.")
    ] = None,
    pairs: Annotated[int, typer.Option(min=1, max=2_000_000, help="Held-out pairs to test the Seq2Seq on.")] = 10_000,
    device: DeviceOption = Device.AUTO,
    as_json: JsonOption = False,
) -> None:
    """Measure the multiplier on pairs it never trained on, beside the paper's tables."""
    from dataclasses import asdict

    from curious.engine.multiplier import Multiplier
    from curious.engine.training.multiplier.evaluation import TABLE_3, TABLE_4, evaluate

    paths: list[Path | None] = [*checkpoint] if checkpoint else [None]
    for path, multiplier in [(path, Multiplier(device, path)) for path in paths]:
        name = str(path or "shipped")
        if as_json:
            rows = [asdict(row) | {"error": row.error} for row in evaluate(multiplier, pairs)]
            typer.echo(json.dumps({"checkpoint": name, "measurements": rows}))
            continue
        typer.echo(f"Multiplier: {name}\n{'':46}{'wrong':>7}{'of':>10}{'error':>9}  paper")
        for row in evaluate(multiplier, pairs):
            typer.echo(_table_row(row))
        typer.echo()
    if not as_json:
        typer.echo("The paper's 4×4 error after end-to-end fine-tuning")
        for title, table in (("table 3, by pre-training", TABLE_3), ("table 4, by empty lines", TABLE_4)):
            typer.echo(f"  {title}: " + ", ".join(f"{key}: {error:.2%}" for key, error in table.items()))


def _table_row(row: "Measurement") -> str:
    paper = "" if row.paper_error is None else f"  {row.paper_error:.2%} (table {row.paper_table})"
    return f"{row.network:9}{row.test:39}{row.errors:5,} {row.cases:9,} {row.error:8.3%}{paper}"
