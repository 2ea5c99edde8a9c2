"""`curious shell`."""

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
from curious.cli.output import at_terminal
from curious.engine.networks.devices import Device


def shell(
    as_json: JsonOption = False,
    quiet: QuietOption = False,
    digits: DigitsOption = None,
    now: NowOption = None,
    pack: PackOption = None,
    device: DeviceOption = Device.AUTO,
    checkpoint: CheckpointOption = None,
) -> None:
    """Keep a conversation going, with variables, history and a live preview."""
    from curious.cli.commands.packs import update_pack
    from curious.cli.render import Layout
    from curious.cli.shell.conversation import Conversation
    from curious.engine.conversation.session import Session
    from curious.engine.system.text_files import read_lines

    interactive = at_terminal()
    layout = Layout(json=as_json, quiet=quiet, one_line=not interactive)
    session = Session(
        digits=digits, pack=pack, checkpoint=checkpoint, device=device, sentences=layout.shows_sentences, now=now
    )
    conversation = Conversation(session, layout)
    if interactive:
        from curious.cli.shell.terminal import converse

        update_pack(session.calculator)  # or the preview would, behind the prompt
        converse(conversation)
        return
    for line in read_lines("-"):
        conversation.handle(line)
        if conversation.finished:
            raise typer.Exit
        if session.calculator.setup_error:  # it has been told, and every English line would tell it again
            raise typer.Exit(1)
