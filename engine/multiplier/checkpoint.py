"""A multiplier's checkpoint folder, as onnxruntime and torch both read it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from numpy.typing import NDArray

from curious.engine.multiplier.result import Network
from curious.engine.networks.graphs import CONFIG_FILE, find_checkpoint
from curious.engine.networks.integrity import damaged
from curious.engine.system.errors import CuriousError

KIND = "multiplier"
SIZES: dict[Network, set[str]] = {"seq2seq": {"digits", "units", "empty_lines"}, "column": {"units"}}
Run = Callable[..., Sequence[NDArray[Any]]]


def weights_file(network: Network) -> str:
    return f"{network}.safetensors"


@dataclass(frozen=True)
class SavedNetworks:
    """A folder with either network or both. Each has a `model` and a `training` section in the config."""

    folder: Path
    config: dict[str, Any]

    @classmethod
    def find(cls, path: Path | None = None) -> Self:
        return cls(*find_checkpoint(KIND, path))

    def sizes(self, network: Network) -> dict[str, int]:
        if network not in self.config:
            raise CuriousError(f"The checkpoint in {self.folder} has no {network} network.")
        match self.config[network]:
            case {"model": dict(sizes), "training": dict()} if sizes.keys() == SIZES[network] and all(
                isinstance(size, int) and size >= 0 for size in sizes.values()
            ):
                return sizes
        raise damaged(self.folder / CONFIG_FILE, f"does not describe the {network} network")
