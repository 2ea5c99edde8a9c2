"""`curious learn` and `curious packs`."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from curious.cli.options import CheckpointOption, DeviceOption, JsonOption
from curious.engine.networks.devices import Device, require_train_extra
from curious.engine.system.errors import CuriousError

if TYPE_CHECKING:
    from curious.engine.answering.calculator import Calculator

WEAK = 0.9


def learn(
    name: Annotated[str, typer.Option(help="The pack's name, for --pack.")],
    file: Annotated[
        Path | None,
        typer.Argument(
            metavar="FILE.py", help="Without it, the pack is relearned from its own copy.", show_default=False
        ),
    ] = None,
    minutes: Annotated[float | None, typer.Option(min=0.001, help="How long to train. By default, 3.")] = None,
    as_json: JsonOption = False,
    device: DeviceOption = Device.AUTO,
    checkpoint: CheckpointOption = None,
) -> None:
    """Teach it your own Python functions."""
    import json

    from curious.cli.output import columns, say, say_verbatim, write
    from curious.cli.progress import training_progress
    from curious.engine.packs.store import DEFAULT_MINUTES, open_pack, read_source

    source = read_source(name, file)
    require_train_extra()
    from curious.engine.training.packs.teaching import teach

    earlier = None
    if file is None and checkpoint is None:
        with suppress(CuriousError):  # anything is better than a damaged pack
            earlier = open_pack(name)
    with training_progress(name) as report:
        results = teach(
            name,
            source,
            minutes=minutes or DEFAULT_MINUTES,
            device=device,
            checkpoint=checkpoint,
            report=report,
            to_match=earlier,
        )
    if as_json:
        say_verbatim(json.dumps({"pack": name, "functions": [result._asdict() for result in results]}))
        return
    say("Right on sentences that were kept back:")
    write(
        columns(
            [(r.name, f"{r.accuracy:4.0%}", r.advice if r.accuracy < WEAK or not r.examples else "") for r in results],
            ("cyan", "", "yellow"),
        )
    )
    say(f'Saved. Try: curious ask --pack {name} "…"')


def update_pack(calculator: "Calculator") -> None:
    """A pack that cannot be relearned still serves typed calls."""
    from curious.cli.output import say

    try:
        calculator.update_pack()
    except CuriousError as error:
        say(str(error), "yellow", error=True)


def packs(
    remove: Annotated[str | None, typer.Option(metavar="NAME", help="Delete this pack.")] = None,
    as_json: JsonOption = False,
) -> None:
    """List the packs that `curious learn` has made, or remove one."""
    import json

    from curious.cli.output import columns, say, say_verbatim, write
    from curious.engine.packs.store import list_packs, remove_pack

    if remove is not None:
        remove_pack(remove)
        say_verbatim(json.dumps({"removed": remove}) if as_json else f"Removed {remove}.")
    elif as_json:
        say_verbatim(json.dumps([pack._asdict() for pack in list_packs()]))
    elif found := list_packs():
        write(
            columns([(pack.name, pack.problem or ", ".join(pack.functions)) for pack in found], ("cyan", ""), indent="")
        )
    else:
        say("No packs yet. Make one with: curious learn FILE.py --name NAME")
