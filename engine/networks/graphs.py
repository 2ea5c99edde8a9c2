"""Finding a checkpoint and opening its graphs on the CPU, without torch."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

from curious.engine.networks.storage import SHIPPED
from curious.engine.system.errors import CuriousError

if TYPE_CHECKING:
    from onnxruntime import InferenceSession  # type: ignore[import-untyped, unused-ignore]

CONFIG_FILE = "config.json"
WEIGHTS_FILE = "weights.safetensors"
FORMAT = 1
_SLOWER_WHEN_FUSED = ["SkipLayerNormFusion"]


def checkpoint_folder(network: str, checkpoint: Path | None = None) -> Path:
    """`checkpoint` is the network's own folder or a parent that holds it; None is the shipped one."""
    root = SHIPPED if checkpoint is None else Path(checkpoint)
    try:
        for folder in (root / network, root):
            if (folder / CONFIG_FILE).is_file():
                return folder
        cause = f"it holds no {CONFIG_FILE}" if root.is_dir() else "there is no such folder"
    except OSError as error:
        cause = str(error.strerror)
    raise CuriousError(f"No {network} checkpoint in {root}: {cause}.")


def read_config(folder: Path, network: str) -> dict[str, Any]:
    """The settings that `export` was given, once the format and the kind of network are checked."""
    path = folder / CONFIG_FILE
    try:
        config = json.loads(path.read_bytes())
    except OSError as error:
        raise damaged(path, f"cannot be read ({error.strerror})") from None
    except ValueError:
        raise damaged(path, "is not JSON") from None
    if not isinstance(config, dict) or "format" not in config:
        raise damaged(path, "has no format version")
    if (version := config.pop("format")) != FORMAT:
        raise CuriousError(f"The checkpoint in {folder} has format {version}; this curious reads format {FORMAT}.")
    if config.pop("network", None) != network:
        raise CuriousError(f"The checkpoint in {folder} is not a {network}.")
    return config


def open_graph(folder: Path, name: str, weights: str = WEIGHTS_FILE) -> "InferenceSession":
    """One thread, so that a reply never depends on the machine and workers can share the cores."""
    import onnxruntime

    check_weights(folder / weights)
    path = folder / f"{name}.onnx"
    if not path.is_file():
        raise damaged(path, "is missing")
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 4
    # The last level only changes the layout of convolutions, and costs start-up time.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED
    try:
        return onnxruntime.InferenceSession(
            path, options, ["CPUExecutionProvider"], enable_fallback=False, disabled_optimizers=_SLOWER_WHEN_FUSED
        )
    except Exception as error:  # onnxruntime's errors share no narrower base
        raise damaged(path, f"cannot be loaded with {weights}") from error


def check_weights(path: Path) -> None:
    """onnxruntime maps the weights by offset, so a short file must be caught before it is read."""
    try:
        size = path.stat().st_size
        with path.open("rb") as file:
            header_size = int.from_bytes(file.read(8), "little")
            header = json.loads(file.read(min(header_size, size)))
        end = max(entry["data_offsets"][1] for name, entry in header.items() if name != "__metadata__")
        expected = 8 + header_size + end
    except OSError as error:
        raise damaged(path, f"cannot be read ({error.strerror})") from None
    except (ValueError, LookupError, TypeError, AttributeError):
        raise damaged(path, "is not a safetensors file") from None
    if size != expected:
        raise damaged(path, f"has {size:,} bytes instead of {expected:,}")


def damaged(path: Path, fault: str) -> CuriousError:
    return CuriousError(f"The checkpoint in {path.parent} is damaged: {path.name} {fault}.")
