"""Int8 weights: how a learner is stored, and how its exported graphs compute."""

import math
from collections.abc import Callable

import torch
from torch import Tensor, nn

SMALLEST_TABLE = 50_000
BLOCK = 128
_INT8_INPUTS = 4


def _rounded(rows: Tensor) -> tuple[Tensor, Tensor]:
    scale = rows.detach().abs().amax(1).clamp(min=1e-12) / 127
    return (rows.detach() / scale[:, None]).round().to(torch.int8), scale


class Int8Linear(nn.Module):
    """Weights and inputs are both scaled block by block. One scale for all inputs would let the encoder's few very
    large activations round the rest away, and would make a row's result depend on the rows beside it."""

    weight: Tensor  # (out, blocks, block), with 128 for zero
    scale: Tensor  # (out, blocks)
    bias: Tensor

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        outputs, inputs = linear.weight.shape
        weight, scale = _rounded(linear.weight.reshape(-1, math.gcd(inputs, BLOCK)))
        self.register_buffer("weight", (weight.int() + 128).to(torch.uint8).unflatten(0, (outputs, -1)))
        self.register_buffer("scale", scale.view(outputs, -1))
        self.register_buffer("bias", linear.bias.detach().clone())
        self.has_fixed_inputs = False

    def forward(self, inputs: Tensor) -> Tensor:
        """Only traced, never run: torch computes with the `widened` layer."""
        if self.has_fixed_inputs:  # onnxruntime works out plain operators on constants once, when it loads them
            return nn.functional.linear(inputs, self._wide_weight(), self.bias)
        outputs, blocks, block = self.weight.shape
        return torch.onnx.ops.symbolic(
            "com.microsoft::MatMulNBits",
            (inputs, self.weight, self.scale, None, None, self.bias),
            {"K": blocks * block, "N": outputs, "bits": 8, "block_size": block, "accuracy_level": _INT8_INPUTS},
            dtype=inputs.dtype,
            shape=(*inputs.shape[:-1], outputs),
            version=1,
        )

    def widened(self) -> nn.Linear:
        weight = self._wide_weight()
        linear = nn.Linear(weight.shape[1], weight.shape[0], device="meta")
        linear.weight, linear.bias = nn.Parameter(weight), nn.Parameter(self.bias)
        return linear

    def _wide_weight(self) -> Tensor:
        return ((self.weight.float() - 128) * self.scale[..., None]).flatten(1)


class Int8Embedding(nn.Module):
    weight: Tensor
    scale: Tensor

    def __init__(self, embedding: nn.Embedding) -> None:
        super().__init__()
        weight, scale = _rounded(embedding.weight)
        self.register_buffer("weight", weight)
        self.register_buffer("scale", scale[:, None])

    def forward(self, ids: Tensor) -> Tensor:
        return nn.functional.embedding(ids, self.weight).float() * nn.functional.embedding(ids, self.scale)

    def widened(self) -> nn.Module:
        table: nn.Module = nn.Embedding.from_pretrained(self.weight * self.scale, freeze=False)
        return table


def quantize(network: nn.Module) -> None:
    def narrowed(module: nn.Module) -> nn.Module:
        if type(module) is nn.Linear:
            return Int8Linear(module)
        large_table = type(module) is nn.Embedding and module.weight.numel() >= SMALLEST_TABLE
        return Int8Embedding(module) if large_table and isinstance(module, nn.Embedding) else module

    _swap(network, narrowed)


def dequantize(network: nn.Module) -> None:
    _swap(network, lambda module: module.widened() if isinstance(module, Int8Linear | Int8Embedding) else module)


def _swap(network: nn.Module, change: Callable[[nn.Module], nn.Module]) -> None:
    for parent in list(network.modules()):
        for name, child in list(parent.named_children()):
            setattr(parent, name, change(child))
