"""Choosing where a network runs, without importing torch until it is needed."""

import os
from enum import StrEnum
from importlib.util import find_spec
from typing import TYPE_CHECKING

from curious.engine.system.errors import CuriousError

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
    "docstring_parser",
)


class Device(StrEnum):
    AUTO = "auto"
    CPU = "cpu"
    CUDA = "cuda"


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def require_train_extra() -> None:
    for module in TRAIN_MODULES:
        if find_spec(module) is None:
            raise CuriousError(
                f'Training and CUDA need {module}, which is not installed. In the checkout, run: pip install ".[train]"'
            )


def torch_device(device: Device) -> "torch.device":
    """`auto` is CUDA when torch sees a GPU."""
    require_train_extra()
    import torch

    if device != Device.CPU and torch.cuda.is_available():
        return torch.device("cuda")
    if device == Device.CUDA:
        raise CuriousError("CUDA was asked for, but torch sees no GPU. Use --device cpu.")
    return torch.device("cpu")
