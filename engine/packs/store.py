"""Packs on disk: a folder each under the user's data folder, with a copy of the source and a decoder."""

import re
import shutil
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from curious.engine.networks.graphs import CONFIG_FILE, read_config
from curious.engine.networks.integrity import damaged
from curious.engine.packs.source import Source
from curious.engine.system.errors import CuriousError, SetupError
from curious.engine.system.home import data_folder
from curious.functions import Function

NETWORK = "pack"
SOURCE_FILE = "source.py"
DEFAULT_MINUTES = 3.0
_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_-]{0,63}")


@dataclass(frozen=True)
class Pack:
    name: str
    settings: dict[str, Any]

    def functions(self) -> Mapping[str, Function]:
        """This is what runs the user's code."""
        functions = read_source(self.name).functions(self.name)
        if {name: function.signature for name, function in functions.items()} != self.settings["signatures"]:
            raise self._needs_relearning("has a source that was changed")
        return functions

    @property
    def function_names(self) -> list[str]:
        return list(self.settings["signatures"])

    def is_outdated(self, base: Mapping[str, Any]) -> bool:
        """Whether it was made for weights that those with these settings have replaced."""
        return self.settings.get("fingerprint") in base.get("ancestors", ())

    def check_base(self, base: Mapping[str, Any]) -> None:
        if base.get("fingerprint") != self.settings.get("fingerprint"):
            raise self._needs_relearning("was made for other base weights")

    @property
    def folder(self) -> Path:
        return pack_folder(self.name)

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


def failure_note(name: str, fingerprint: str) -> Path:
    """Says why relearning for these weights failed. It lies beside the pack's folder, which stays as it was."""
    return pack_folder(name).with_name(f".{name}.{fingerprint}.failed")


def open_pack(name: str) -> Pack:
    if not (pack_folder(name) / CONFIG_FILE).exists():
        raise _no_such_pack(name)
    settings = read_config(pack_folder(name), NETWORK)
    if not isinstance(settings.get("signatures"), dict):
        raise damaged(pack_folder(name) / CONFIG_FILE, "does not list the pack's functions")
    return Pack(name, settings)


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
            listings.append(Listing(config.parent.name, open_pack(config.parent.name).function_names, ""))
        except CuriousError as error:
            listings.append(Listing(config.parent.name, [], str(error)))
    return listings


def remove_pack(name: str) -> None:
    if not pack_folder(name).is_dir():
        raise _no_such_pack(name)
    try:
        shutil.rmtree(pack_folder(name))
        for note in pack_folder(name).parent.glob(failure_note(name, "*").name):
            note.unlink()
    except OSError as error:
        raise CuriousError(f"Cannot remove the pack {name}: {error.strerror or error}.") from None


def _no_such_pack(name: str) -> CuriousError:
    return CuriousError(f"There is no pack named {name}. `curious packs` lists them.")
