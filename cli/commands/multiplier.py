"""`curious train multiplier`, `curious train tables` and `curious eval multiplier`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from curious.cli.options import DeviceOption, JsonOption
from curious.engine.networks.devices import Device, torch_device

if TYPE_CHECKING:
    from curious.engine.multiplier.result import Network
    from curious.engine.training.multiplier.evaluation import Measurement
    from curious.engine.training.multiplier.experiments import Result
    from curious.engine.training.multiplier.tables import Row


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


def train_tables(
    table: Annotated[int, typer.Argument(min=2, max=5, help="The paper's table, 2 to 5.")],
    samples: Annotated[int | None, typer.Option(min=1, help="Each row's budget of samples.")] = None,
    minutes: Annotated[float | None, typer.Option(min=0.001, help="Each row's budget of time instead.")] = None,
    row: Annotated[list[str] | None, typer.Option(help="Only this row, such as 4x4-alone. May be repeated.")] = None,
    out: Annotated[
        Path | None, typer.Option(help="Where each row gets a folder. By default, models/tables in your data folder.")
    ] = None,
    preset: Annotated[
        Literal["default", "paper", "tiny"], typer.Option(help="The optimiser, its rate and batch, and the width.")
    ] = "default",
    digits: Annotated[
        int | None, typer.Option(min=2, max=6, help="Digits of an operand, in place of the paper's.")
    ] = None,
    fixed_pairs: Annotated[
        int | None, typer.Option(min=1, max=1_000_000, help="Pairs to train on. By default, as many as in the paper.")
    ] = None,
    start: Annotated[
        Path | None, typer.Option(help="Run only the fine-tuned rows, and start them from this checkpoint.")
    ] = None,
    units: Annotated[int | None, typer.Option(min=1, max=4096, help="Width of the network.")] = None,
    batch: Annotated[int | None, typer.Option(min=1, max=65_536, help="Samples in a step.")] = None,
    rate: Annotated[float | None, typer.Option(min=0, max=1, help="Learning rate.")] = None,
    seed: Annotated[int | None, typer.Option(min=0, max=2**32 - 1, help="Seed of the weights and the data.")] = None,
    pairs: Annotated[int, typer.Option(min=1, max=2_000_000, help="Held-out pairs to test each row on.")] = 10_000,
    device: DeviceOption = Device.AUTO,
    as_json: JsonOption = False,
) -> None:
    """Train the rows of a table of the multiplier's paper at one budget. Run it again to go on."""
    if (samples is None) == (minutes is None):
        raise typer.BadParameter("give each row's budget, as either --samples or --minutes.")
    hardware = torch_device(device)
    from dataclasses import asdict

    from curious.cli.progress import training_progress
    from curious.engine.system.home import data_folder
    from curious.engine.training.loop import Budget
    from curious.engine.training.multiplier.experiments import FIGURE_FILE, Experiment

    folder = out or data_folder() / "models" / "tables"
    options = {"fixed_pairs": fixed_pairs, "units": units, "batch": batch, "rate": rate, "seed": seed}
    experiment = Experiment(folder, preset, Budget(minutes, samples), options, start, pairs, hardware)
    results = experiment.run(experiment.rows(table, digits, row or []), training_progress)
    if as_json:
        for each, result in results.items():
            paper = {"table": table, "row": each.name, "paper_error": each.paper, "paper_digits": each.paper_digits}
            figures = asdict(result) | {"error": result.error} if result else {}
            typer.echo(json.dumps(paper | {"finished": result is not None} | figures))
        return
    budget = f"{samples:,} samples" if samples else f"{minutes:g} minutes"
    typer.echo(f"Table {table}: {budget} a row, on {experiment.fixed_pairs:,} fixed pairs")
    typer.echo(f"{'':22}{'samples':>11}{'seconds':>9}{'training':>10}{'wrong':>8}{'of':>8}{'error':>9}{'paper':>9}")
    for each, result in results.items():
        typer.echo(_result_row(each, result))
    if machines := sorted({result.hardware for result in results.values() if result}):
        typer.echo(f"Trained on: {', '.join(machines)}. Each row's figure 3 is {folder / 'ROW' / FIGURE_FILE}")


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


def _result_row(row: "Row", result: "Result | None") -> str:
    ours = "left to another process"
    if result:
        spent = f"{result.samples:11,}{result.seconds:9,}"
        ours = f"{spent}{result.training_error:10.1%}{result.errors:8,}{result.cases:8,}{result.error:9.2%}"
    size = "" if row.paper_digits == row.digits else f" at {row.paper_digits}×{row.paper_digits}"
    return f"{row.name:22}{ours:>55}" + ("" if row.paper is None else f"{row.paper:9.2%}{size}")


def _table_row(row: "Measurement") -> str:
    paper = "" if row.paper_error is None else f"  {row.paper_error:.2%} (table {row.paper_table})"
    return f"{row.network:9}{row.test:39}{row.errors:5,} {row.cases:9,} {row.error:8.3%}{paper}"
