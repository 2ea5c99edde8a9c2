"""`curious explain` and `curious rewrite`."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from curious.cli.options import CheckpointOption, DeviceOption, JsonOption, PackOption, one_source
from curious.engine.networks.devices import Device
from curious.engine.system.errors import CuriousError, SetupError

if TYPE_CHECKING:
    from curious.engine.answering.calculator import Calculator
    from curious.engine.answering.paraphrase import Explanation, Rewrite
    from curious.engine.language.program import Program

CallArgument = Annotated[list[str] | None, typer.Argument(metavar="CALL", show_default=False)]
FileOption = Annotated[Path | None, typer.Option(help="Read one call a line; - is standard input.")]


def explain(
    words: CallArgument = None,
    file: FileOption = None,
    as_json: JsonOption = False,
    pack: PackOption = None,
    device: DeviceOption = Device.AUTO,
    checkpoint: CheckpointOption = None,
) -> None:
    """Say in English what a call computes."""
    text = one_source(words, file, 'curious explain "circle_area(3)"')
    from curious.engine import Calculator
    from curious.engine.answering import paraphrase

    _each_call(text, file, as_json, Calculator(pack=pack, checkpoint=checkpoint, device=device), paraphrase.explain)


def rewrite(
    words: CallArgument = None,
    file: FileOption = None,
    as_json: JsonOption = False,
    pack: PackOption = None,
    device: DeviceOption = Device.AUTO,
    checkpoint: CheckpointOption = None,
) -> None:
    """Give a different call with the same value."""
    text = one_source(words, file, 'curious rewrite "mean([1, 2, 6])"')
    from curious.engine import Calculator
    from curious.engine.answering import paraphrase

    _each_call(text, file, as_json, Calculator(pack=pack, checkpoint=checkpoint, device=device), paraphrase.rewrite)


def _each_call(
    text: str,
    file: Path | None,
    as_json: bool,
    calculator: "Calculator",
    task: "Callable[[Program, Calculator], Explanation | Rewrite]",
) -> None:
    import json
    from dataclasses import asdict

    from curious.cli.output import say, say_verbatim
    from curious.engine.answering.paraphrase import parse_call
    from curious.engine.answering.reply import as_sentence
    from curious.engine.system.text_files import read_lines

    failed = False
    for line in [text] if file is None else filter(str.strip, read_lines(file)):
        try:
            with calculator.in_context():
                outcome = task(parse_call(line, calculator.functions), calculator)
        except CuriousError as error:
            failed, message = True, as_sentence(str(error))
            if as_json:
                say_verbatim(json.dumps({"call": line, "error": message, "learned": False}))
            else:
                say(message, error=True)
            if isinstance(error, SetupError):
                break
        else:
            say_verbatim(json.dumps(asdict(outcome)) if as_json else str(outcome))
    raise typer.Exit(int(failed))
