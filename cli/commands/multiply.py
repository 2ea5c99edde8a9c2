"""`curious multiply`."""

import json
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from curious.cli.options import CheckpointOption, DeviceOption, JsonOption, QuietOption, refuse_unknown_options
from curious.engine.networks.devices import Device
from curious.engine.system.errors import CuriousError

if TYPE_CHECKING:
    from curious.engine.multiplier import Multiplication, Multiplier

FILE_BATCH = 64
Outcome = tuple[int, "Multiplication | CuriousError"]


def multiply(
    operands: Annotated[
        list[str] | None, typer.Argument(metavar="A B", help="Two numbers of up to 1,000 digits.", show_default=False)
    ] = None,
    trace: Annotated[bool, typer.Option("--trace", help="Show the carry and result lines.")] = False,
    end_to_end: Annotated[
        bool, typer.Option("--end-to-end", help="Ask for the product directly, with no rows. Up to four digits.")
    ] = False,
    file: Annotated[Path | None, typer.Option(help="Read two operands a line; - is standard input.")] = None,
    as_json: JsonOption = False,
    quiet: QuietOption = False,
    device: DeviceOption = Device.AUTO,
    checkpoint: CheckpointOption = None,
) -> None:
    """Multiply as on paper, with every line written by a network and checked."""
    operands = operands or []
    refuse_unknown_options(operands)
    if len(operands) == 3 and operands[1] in ("x", "×", "*"):
        del operands[1]
    if len(operands) != (0 if file else 2):
        raise typer.BadParameter("give two operands, as in `curious multiply 23 48`, or --file alone.")

    from curious.cli.trace import show_product, show_trace, warn_of_mistakes
    from curious.engine import multiplier

    def show(result: "Multiplication") -> None:
        if as_json:
            typer.echo(json.dumps(result.as_json()))
        elif quiet:
            typer.echo(f"{result.product:f}")
            warn_of_mistakes(result)
        elif trace:
            show_trace(result)
        else:
            show_product(result)

    if file is None:
        show(multiplier.multiply(*operands, end_to_end=end_to_end, device=device, checkpoint=checkpoint))
        return
    number, failed = 0, False
    for number, outcome in _multiply_file(multiplier.Multiplier(device, checkpoint), file, end_to_end):
        if isinstance(outcome, CuriousError):
            failed = True
            reply = json.dumps({"line": number, "error": str(outcome)}) if as_json else f"Line {number}: {outcome}"
            typer.echo(reply, err=not as_json)
        else:
            show(outcome)
    if not number:
        raise CuriousError("The input is empty. Give two operands a line, such as 23 48.")
    if failed:
        raise typer.Exit(1)


def _multiply_file(multiplier: "Multiplier", file: Path, end_to_end: bool) -> Iterator[Outcome]:
    """A bad line gives its error and the rest go on. A damaged checkpoint or an unreadable file stops all."""
    from curious.engine.multiplier.operands import split_lines
    from curious.engine.multiplier.solver import Pair
    from curious.engine.system.text_files import read_lines

    def read(fields: list[str] | CuriousError) -> Pair | CuriousError:
        if isinstance(fields, CuriousError):
            return fields
        try:
            return multiplier.read(*fields, end_to_end=end_to_end)
        except CuriousError as error:
            return error

    lines = split_lines(read_lines(file))
    # A pipe is answered line by line, since its next line may wait for this reply.
    size = FILE_BATCH if str(file) != "-" and file.is_file() else 1
    while batch := {number: read(fields) for number, fields in islice(lines, size)}:
        pairs = [pair for pair in batch.values() if not isinstance(pair, CuriousError)]
        results = multiplier.multiply_all(pairs, end_to_end=end_to_end)
        for number, pair in batch.items():
            yield number, pair if isinstance(pair, CuriousError) else next(results)
