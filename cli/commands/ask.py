"""`curious ask`."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from curious.cli.options import (
    CheckpointOption,
    DeviceOption,
    DigitsOption,
    JsonOption,
    NowOption,
    PackOption,
    QuietOption,
    one_source,
)
from curious.engine.networks.devices import Device


def ask(
    words: Annotated[list[str] | None, typer.Argument(metavar="QUESTION...", show_default=False)] = None,
    file: Annotated[Path | None, typer.Option(help="Answer one question a line; - is standard input.")] = None,
    steps: Annotated[bool, typer.Option("--steps", help="Show each call as it is evaluated.")] = False,
    tokens: Annotated[bool, typer.Option("--tokens", help="Show the parser's tokens and the network's.")] = False,
    as_json: JsonOption = False,
    quiet: QuietOption = False,
    digits: DigitsOption = None,
    now: NowOption = None,
    pack: PackOption = None,
    device: DeviceOption = Device.AUTO,
    checkpoint: CheckpointOption = None,
) -> None:
    """Answer a question in English, or a typed expression."""
    question = one_source(words, file, 'curious ask "area of circle radius 3"')
    from curious.cli.render import Layout
    from curious.engine.answering.calculator import Calculator

    layout = Layout(json=as_json, quiet=quiet, one_line=file is not None, steps=steps, tokens=tokens)
    sentences = layout.shows_sentences
    calculator = partial(
        Calculator, digits=digits, pack=pack, checkpoint=checkpoint, device=device, sentences=sentences, now=now
    )
    if file is None:
        from curious.cli.asking import answer

        raise typer.Exit(answer(question, calculator(), layout))
    from curious.cli.batch import answer_file

    raise typer.Exit(answer_file(file, calculator, layout, on_gpu=device == Device.CUDA))
