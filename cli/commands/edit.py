"""`curious edit`."""

from pathlib import Path
from typing import Annotated

import typer

from curious.cli.options import CheckpointOption, DeviceOption, DigitsOption, NowOption, PackOption
from curious.cli.output import at_terminal
from curious.engine.networks.devices import Device


def edit(
    file: Annotated[Path, typer.Argument(help="A text file, which need not exist yet.", show_default=False)],
    digits: DigitsOption = None,
    now: NowOption = None,
    pack: PackOption = None,
    device: DeviceOption = Device.AUTO,
    checkpoint: CheckpointOption = None,
) -> None:
    """Edit a notebook full screen, with live results in the margin."""
    if str(file) == "-" or not at_terminal():
        raise typer.BadParameter("the editor needs a file and a terminal. `curious run FILE` prints the results.")
    from curious.cli.commands.packs import update_pack
    from curious.cli.editor.file import TextFile
    from curious.cli.editor.screen import Editor
    from curious.engine.answering.calculator import Calculator

    calculator = Calculator(digits=digits, pack=pack, checkpoint=checkpoint, device=device, sentences=False, now=now)
    update_pack(calculator)
    Editor(TextFile(file), calculator).run()
