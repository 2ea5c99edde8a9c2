"""Forms of some layers that onnxruntime runs in fewer steps. They are only traced, and compute what the layers do."""

import torch
from torch import Tensor, nn
from transformers.models.bert.modeling_bert import BertSelfAttention

from curious.engine.learner.model.layers import Attention
from curious.engine.learner.model.quantization import Int8Linear


class _FusedAttention(Attention):
    def forward(self, query: Tensor, keys: Tensor, values: Tensor, bias: Tensor | None) -> Tensor:
        mask = bias.unsqueeze(0) if bias is not None and bias.ndim == 3 else bias
        return torch.onnx.ops.attention(query, keys, values, mask, q_num_heads=self.heads, kv_num_heads=self.heads)[0]


class _FusedSelfAttention(nn.Module):
    """The three layers see the same inputs, and so round them alike."""

    def __init__(self, query: Int8Linear, key: Int8Linear, value: Int8Linear, heads: int) -> None:
        super().__init__()
        self.query, self.key, self.value, self.attention = query, key, value, _FusedAttention(heads)

    def forward(self, states: Tensor, *_: object, **__: object) -> tuple[Tensor, None]:
        rounded = self.query.rounded(states)
        return self.attention(*(layer.product(rounded) for layer in (self.query, self.key, self.value)), None), None


class _FixedSlope(nn.Module):
    def __init__(self, learned: nn.PReLU) -> None:
        super().__init__()
        self.weight, self.slope = learned.weight, learned.weight.item()

    def forward(self, inputs: Tensor) -> Tensor:
        return nn.functional.leaky_relu(inputs, self.slope)


def fuse(network: nn.Module) -> None:
    """Of a quantised network. Its tensors keep their names."""
    for name, module in list(network.named_modules()):
        if isinstance(module, Attention):
            network.set_submodule(name, _FusedAttention(module.heads))
        elif isinstance(module, nn.PReLU):
            network.set_submodule(name, _FixedSlope(module))
        elif isinstance(module, BertSelfAttention):
            query, key, value = (layer for layer in module.children() if isinstance(layer, Int8Linear))
            network.set_submodule(name, _FusedSelfAttention(query, key, value, module.num_attention_heads))
