"""Finding a checkpoint and opening its graphs on the CPU, without torch."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from curious.engine.networks.integrity import check_weights, damaged
from curious.engine.networks.storage import SHIPPED
from curious.engine.system.errors import SetupError

if TYPE_CHECKING:
    from concurrent.futures import Future

    from onnxruntime import InferenceSession  # type: ignore[import-untyped, unused-ignore]

CONFIG_FILE = "config.json"
FORMAT = 1
CHECKSUMS = "checksums"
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
    raise SetupError(f"No {network} checkpoint in {root}: {cause}.")


def find_checkpoint(network: str, checkpoint: Path | None = None) -> tuple[Path, dict[str, Any]]:
    """Its folder and its settings."""
    folder = checkpoint_folder(network, checkpoint)
    return folder, read_config(folder, network)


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
        raise SetupError(f"The checkpoint in {folder} has format {version}; this curious reads format {FORMAT}.")
    if config.pop("network", None) != network:
        raise SetupError(f"The checkpoint in {folder} is not a {network}.")
    config.pop(CHECKSUMS, None)
    return config


def open_graph(folder: Path, name: str, weights: str) -> "InferenceSession":
    check_stored_weights(folder / weights)
    return _session(folder, name, weights)


def start_opening(folder: Path, names: Sequence[str], weights: str) -> "list[Future[InferenceSession]]":
    """onnxruntime lets go of the interpreter lock while it loads, so these graphs open in turn on another core."""
    from concurrent.futures import ThreadPoolExecutor

    import onnxruntime  # noqa: F401  (two threads that import would only wait for each other)

    check_stored_weights(folder / weights)
    opener = ThreadPoolExecutor(1)
    opening = [opener.submit(_session, folder, name, weights) for name in names]
    opener.shutdown(wait=False)
    return opening


def _session(folder: Path, name: str, weights: str) -> "InferenceSession":
    """One thread, so that a reply never depends on the machine and workers can share the cores."""
    import onnxruntime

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


def check_stored_weights(path: Path) -> None:
    check_weights(path, stored_checksums(path.parent).get(path.name))


def stored_checksums(folder: Path) -> dict[str, int]:
    """Older checkpoints have none, nor has a folder that training is still filling."""
    try:
        return dict(json.loads((folder / CONFIG_FILE).read_bytes())[CHECKSUMS])
    except (OSError, ValueError, LookupError, TypeError):
        return {}
