"""`curious run`."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from curious.cli.options import (
    CheckpointOption,
    DeviceOption,
    DigitsOption,
    JsonOption,
    NowOption,
    PackOption,
    QuietOption,
)
from curious.engine.networks.devices import Device

if TYPE_CHECKING:
    from curious.engine.answering.calculator import Calculator
    from curious.engine.conversation.outcome import Outcome


def run(
    file: Annotated[Path, typer.Argument(help="A text file; - is standard input.", show_default=False)],
    as_json: JsonOption = False,
    quiet: QuietOption = False,
    digits: DigitsOption = None,
    now: NowOption = None,
    pack: PackOption = None,
    device: DeviceOption = Device.AUTO,
    checkpoint: CheckpointOption = None,
) -> None:
    """Print a notebook with its results alongside."""
    from curious.cli.notebook import result_lines
    from curious.cli.output import write
    from curious.cli.render import EXIT_CODES, Layout
    from curious.engine.answering.calculator import Calculator
    from curious.engine.conversation.notebook import replies_of

    calculator = Calculator(digits=digits, pack=pack, checkpoint=checkpoint, device=device, sentences=as_json, now=now)
    outcomes, exit_code = _outcomes(file, calculator), 0
    if as_json or quiet:
        layout = Layout(json=as_json, quiet=quiet)
        for reply in replies_of(outcomes):
            rendered = layout(reply)
            rendered.show()
            exit_code = max(exit_code, rendered.exit_code)
    else:
        kept = list(outcomes)
        write(result_lines(kept), wrap=False)
        exit_code = max((EXIT_CODES[outcome.reply.status] for outcome in kept if outcome.reply), default=0)
    raise typer.Exit(exit_code)


def _outcomes(file: Path, calculator: "Calculator") -> Iterator["Outcome"]:
    """A fault in the set-up is told once, not for every English line."""
    from curious.cli.notebook import read_notebook
    from curious.engine.conversation.notebook import work_through
    from curious.engine.conversation.worksheet import Worksheet

    for outcome in work_through(read_notebook(file), Worksheet(calculator)):
        if calculator.setup_error:
            raise calculator.setup_error
        yield outcome
