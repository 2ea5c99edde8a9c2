"""Packs on disk: a folder each under the user's data folder, with a copy of the source and a decoder."""

import re
import shutil
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from curious.engine.networks.devices import require_train_extra
from curious.engine.networks.graphs import CONFIG_FILE, read_config
from curious.engine.packs.source import Source
from curious.engine.system.errors import CuriousError, SetupError
from curious.engine.system.home import data_folder
from curious.functions import REGISTRY, Function

if TYPE_CHECKING:
    from curious.engine.learner.checkpoint import Checkpoint

NETWORK = "pack"
SOURCE_FILE = "source.py"
DEFAULT_MINUTES = 3.0
# Fingerprints of the weights that earlier releases shipped. A pack made for them is relearned when it is first needed.
EARLIER_WEIGHTS = frozenset({"02640fca0a0595bd"})
_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_-]{0,63}")


@dataclass(frozen=True)
class Pack:
    name: str
    settings: dict[str, Any]

    def functions(self) -> Mapping[str, Function]:
        """This is what runs the user's code."""
        functions = read_source(self.name).functions(self.name)
        if {name: function.signature for name, function in functions.items()} != self.settings.get("signatures"):
            raise self._needs_relearning("has a source that was changed")
        return functions

    def is_outdated(self, base: "Checkpoint") -> bool:
        made_for = self.settings.get("fingerprint")
        return made_for in EARLIER_WEIGHTS and made_for != base.settings.get("fingerprint")

    def relearned(self) -> "Pack":
        """For the shipped weights. The pack on disk stays as it is until the new one is complete."""
        import logging

        cannot = f"The pack {self.name} must be relearned for this release's weights."
        try:
            require_train_extra()
            from curious.engine.training.packs.teaching import teach

            logging.getLogger("curious").warning(
                f"Relearning the pack {self.name} for this release's weights. This takes a few minutes, once."
            )
            teach(self.name, read_source(self.name), minutes=DEFAULT_MINUTES)
        except CuriousError as error:
            raise CuriousError(f"{cannot} {error}") from None
        except OSError as error:
            raise CuriousError(f"{cannot} Cannot write to {pack_folder(self.name)}: {error.strerror}.") from None
        return open_pack(self.name)

    def over(self, base: "Checkpoint") -> "Checkpoint":
        if base.settings.get("fingerprint") != self.settings.get("fingerprint"):
            raise self._needs_relearning("was made for other base weights")
        return type(base)(base.encoder_folder, pack_folder(self.name), self.settings)

    def _needs_relearning(self, reason: str) -> SetupError:
        return SetupError(f"The pack {self.name} {reason}. Relearn it with: curious learn --name {self.name}")


class Listing(NamedTuple):
    name: str
    functions: list[str]
    problem: str


def pack_folder(name: str) -> Path:
    if not _NAME.fullmatch(name):
        raise CuriousError(f"“{name}” cannot name a pack. Use a plain word, such as physics.")
    return data_folder() / "packs" / name


def open_pack(name: str) -> Pack:
    if not (pack_folder(name) / CONFIG_FILE).exists():
        raise CuriousError(f"There is no pack named {name}. `curious packs` lists them.")
    return Pack(name, read_config(pack_folder(name), NETWORK))


def read_source(name: str, file: Path | None = None) -> Source:
    """The given file, or else the copy that the pack holds."""
    stored = pack_folder(name) / SOURCE_FILE
    try:
        return Source(str(file or stored), (file or stored).read_bytes())
    except OSError as error:
        missing = file is None and not stored.parent.exists()
        raise CuriousError(
            f"There is no pack named {name} to relearn."
            if missing
            else f"Cannot read {file or stored}: {error.strerror}."
        ) from None


def list_packs() -> list[Listing]:
    """No pack's code is run."""
    listings = []
    for config in sorted((data_folder() / "packs").glob(f"*/{CONFIG_FILE}")):
        try:
            names = [
                name for name in open_pack(config.parent.name).settings.get("signatures", ()) if name not in REGISTRY
            ]
            listings.append(Listing(config.parent.name, names, ""))
        except CuriousError as error:
            listings.append(Listing(config.parent.name, [], str(error)))
    return listings


def remove_pack(name: str) -> None:
    if not pack_folder(name).is_dir():
        raise CuriousError(f"There is no pack named {name}. `curious packs` lists them.")
    try:
        shutil.rmtree(pack_folder(name))
    except OSError as error:
        raise CuriousError(f"Cannot remove the pack {name}: {error.strerror or error}.") from None
