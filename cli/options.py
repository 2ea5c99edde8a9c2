"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from curious.engine.networks.devices import Device

JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON, one object a line.")]
QuietOption = Annotated[bool, typer.Option("--quiet", help="Print only the value.")]
DeviceOption = Annotated[Device, typer.Option(help="auto answers on the CPU, and trains on a GPU if there is one.")]
CheckpointOption = Annotated[Path | None, typer.Option(help="Use these weights instead of the shipped ones.")]
PackOption = Annotated[str | None, typer.Option(help="Also use the functions of this pack (see `curious learn`).")]
DigitsOption = Annotated[
    int | None, typer.Option(min=1, max=10_000, help="Significant digits of a rounded result. By default, 15.")
]
NowOption = Annotated[
    str | None, typer.Option(metavar="ISO", help="The moment that “today” and “now” mean, such as 2027-03-15T09:30.")
]


def refuse_unknown_options(words: list[str]) -> None:
    """Commands that take `-8` as a word are handed misspelt options too."""
    if unknown := [word for word in words if word.startswith("--") and word[2:3].isalpha()]:
        raise typer.BadParameter(f"no such option: {unknown[0]}")


def one_source(words: list[str] | None, file: Path | None, example: str) -> str:
    """The words as one line, once it is clear that they, or else a file, were given."""
    refuse_unknown_options(words or [])
    if bool(words) == (file is not None):
        raise typer.BadParameter(f"give either words, as in `{example}`, or --file.")
    return " ".join(words or ())
