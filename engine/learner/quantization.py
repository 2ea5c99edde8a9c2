"""Int8 weights: how a learner is stored, and how its exported graphs compute."""

from collections.abc import Callable

import torch
from torch import Tensor, nn

SMALLEST_TABLE = 50_000


def _rounded(rows: Tensor) -> tuple[Tensor, Tensor]:
    scale = rows.detach().abs().amax(1).clamp(min=1e-12) / 127
    return (rows.detach() / scale[:, None]).round().to(torch.int8), scale


class Int8Linear(nn.Module):
    weight: Tensor  # (in, out)
    scale: Tensor
    bias: Tensor

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        weight, scale = _rounded(linear.weight)
        self.register_buffer("weight", weight.T.contiguous())
        self.register_buffer("scale", scale)
        self.register_buffer("bias", linear.bias.detach().clone())

    def forward(self, inputs: Tensor) -> Tensor:
        """Only traced, never run: torch computes with the `widened` layer."""
        return torch.onnx.ops.symbolic(
            "com.microsoft::DynamicQuantizeMatMul",
            (inputs, self.weight, self.scale, None, self.bias),
            dtype=inputs.dtype,
            shape=(*inputs.shape[:-1], self.weight.shape[1]),
            version=1,
        )

    def widened(self) -> nn.Linear:
        linear = nn.Linear(self.weight.shape[0], self.weight.shape[1], device="meta")
        linear.weight, linear.bias = nn.Parameter((self.weight * self.scale).T.contiguous()), nn.Parameter(self.bias)
        return linear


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
