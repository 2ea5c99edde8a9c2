"""Int8 weights: how a learner is stored, and how its exported graphs compute."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial

import torch
from torch import Tensor, nn

SMALLEST_TABLE = 50_000
SMOOTHING = 0.7  # how much of a large input's size moves into its weights, as a power

Ranges = Mapping[str, Tensor]  # for each linear layer by name, (2, inputs): the least and the greatest of each input


def _rounded(rows: Tensor, fitting: Tensor) -> tuple[Tensor, Tensor]:
    """Each row on the finest scale that has room for that row of `fitting`."""
    scale = fitting.detach().abs().amax(1).clamp(min=1e-12) / 127
    return (rows.detach() / scale[:, None]).round().to(torch.int8), scale


class Int8Linear(nn.Module):
    """Its inputs are rounded on a fixed scale and summed as integers, so a row never depends on the rows beside it.

    Each input has a gain of its own, or the encoder's few very large activations would round the rest away.
    """

    weight: Tensor  # (inputs, outputs)
    gain: Tensor  # (inputs,)
    scale: Tensor  # (outputs,)
    bias: Tensor

    def __init__(self, linear: nn.Linear, ranges: Tensor) -> None:
        super().__init__()
        sizes = ranges.abs().amax(0).clamp(min=1e-3)
        damping = (sizes.median() / sizes).clamp(max=1) ** SMOOTHING
        least, greatest = min(float((ranges * damping).min()), 0.0), max(float((ranges * damping).max()), 1e-3)
        gain = damping * 255 / (greatest - least)
        self.zero_input = round(255 * least / (least - greatest))
        rows = linear.weight / gain
        # A processor without VNNI adds neighbouring products in 16 bits, so each pair's sum must fit too.
        weight, scale = _rounded(rows, torch.cat([rows, rows[:, :-1:2] + rows[:, 1::2]], 1))
        self.register_buffer("weight", weight.T.contiguous())
        self.register_buffer("gain", gain)
        self.register_buffer("scale", scale)
        self.register_buffer("bias", linear.bias.detach().clone())

    def forward(self, inputs: Tensor) -> Tensor:
        """Only traced, never run: torch computes with the `widened` weights."""
        return self.product(self.rounded(inputs))

    def rounded(self, inputs: Tensor) -> Tensor:
        operands = (inputs * self.gain, torch.tensor(1.0), torch.tensor(self.zero_input, dtype=torch.uint8))
        return torch.onnx.ops.symbolic("QuantizeLinear", operands, dtype=torch.uint8, shape=inputs.shape)

    def product(self, rounded: Tensor) -> Tensor:
        one, zero_input = torch.tensor(1.0), torch.tensor(self.zero_input, dtype=torch.uint8)
        return torch.onnx.ops.symbolic(
            "com.microsoft::MatMulIntegerToFloat",
            (rounded, self.weight, one, self.scale, zero_input, None, self.bias),
            dtype=torch.float32,
            shape=(*rounded.shape[:-1], len(self.scale)),
            version=1,
        )


class Int8Embedding(nn.Module):
    weight: Tensor
    scale: Tensor

    def __init__(self, embedding: nn.Embedding) -> None:
        super().__init__()
        weight, scale = _rounded(embedding.weight, embedding.weight)
        self.register_buffer("weight", weight)
        self.register_buffer("scale", scale[:, None])

    def forward(self, ids: Tensor) -> Tensor:
        return nn.functional.embedding(ids, self.weight).float() * nn.functional.embedding(ids, self.scale).float()


@contextmanager
def recording_ranges(network: nn.Module) -> Iterator[Ranges]:
    """Of the inputs that its linear layers get while this lasts."""
    ranges: dict[str, Tensor] = {}

    def record(name: str, _: nn.Module, inputs: tuple[Tensor]) -> None:
        rows = inputs[0].detach().flatten(0, -2)
        seen = torch.cat([torch.stack(rows.aminmax(dim=0)).cpu(), ranges.get(name, torch.empty(0))])
        ranges[name] = torch.stack(seen.aminmax(dim=0))

    layers = ((name, module) for name, module in network.named_modules() if type(module) is nn.Linear)
    hooks = [layer.register_forward_pre_hook(partial(record, name)) for name, layer in layers]
    try:
        yield ranges
    finally:
        for hook in hooks:
            hook.remove()


def quantize(network: nn.Module, ranges: Ranges, prefix: str) -> None:
    """`prefix` is the network's name in `ranges`. A layer that is not there stays as it is."""
    for name, module in list(network.named_modules()):
        if isinstance(module, nn.Linear) and f"{prefix}.{name}" in ranges:
            network.set_submodule(name, Int8Linear(module, ranges[f"{prefix}.{name}"]))
        elif type(module) is nn.Embedding and module.weight.numel() >= SMALLEST_TABLE:
            network.set_submodule(name, Int8Embedding(module))


def widened(stored: Mapping[str, Tensor]) -> dict[str, Tensor]:
    """Stored tensors as the state of the network in float32."""
    state = dict(stored)
    for layer in [name.removesuffix(".scale") for name in stored if name.endswith(".scale")]:
        weight, scale = state[f"{layer}.weight"].float(), state.pop(f"{layer}.scale").float()
        if f"{layer}.gain" in state:
            weight = (weight * scale).T * state.pop(f"{layer}.gain")
        elif weight.ndim == 3:  # release 0.2.0 stored (outputs, blocks, block), with 128 for zero
            weight = ((weight - 128) * scale[..., None]).flatten(1)
        else:
            weight = weight * scale
        state[f"{layer}.weight"] = weight
    return state
