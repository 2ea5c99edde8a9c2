"""Choosing where a network runs, without importing torch until it is needed."""

import sys
from enum import StrEnum
from typing import TYPE_CHECKING

from curious.engine.system.errors import SetupError

if TYPE_CHECKING:
    import torch

TRAIN_MODULES = (
    "torch",
    "onnx",
    "onnxscript",
    "safetensors",
    "transformers",
    "sentence_transformers",
    "sacrebleu",
)


class Device(StrEnum):
    AUTO = "auto"
    CPU = "cpu"
    CUDA = "cuda"


def require_train_extra() -> None:
    from importlib.util import find_spec

    for module in TRAIN_MODULES:
        if find_spec(module) is None:
            raise SetupError(
                f"Training and CUDA need {module}, which is not installed. "
                f'In the checkout, run: {_installer()} ".[train]"'
            )


def _installer() -> str:
    """The command that installs into the environment that is running, which a bare `pip` seldom does."""
    from importlib.util import find_spec
    from pathlib import Path

    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    if Path(sys.prefix, "uv-receipt.toml").exists():
        return "uv tool install --force"
    if Path(sys.prefix, "pipx_metadata.json").exists():
        return "pipx install --force"
    return f"{python} -m pip install" if find_spec("pip") else f"uv pip install --python {python}"


def torch_device(device: Device) -> "torch.device":
    """`auto` is CUDA when torch sees a GPU."""
    require_train_extra()
    import torch

    if device != Device.CPU and torch.cuda.is_available():
        return torch.device("cuda")
    if device == Device.CUDA:
        raise SetupError("CUDA was asked for, but torch sees no GPU. Use --device cpu.")
    return torch.device("cpu")
