"""bfloat16 where the hardware has it, and nowhere else: emulated, it is twenty times slower than float32."""

from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor

_NEWTON_SCHULZ, _ITERATIONS, _MOMENTUM = (3.4445, -4.7750, 2.0315), 5, 0.95


def has_bfloat16(device: torch.device) -> bool:
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return torch.cpu._is_avx512_bf16_supported()


class Muon(torch.optim.Optimizer):
    """torch's Muon with steps of AdamW's size, which always orthogonalises in bfloat16. This one asks first."""

    def __init__(self, matrices: Iterable[Tensor], lr: float, weight_decay: float) -> None:
        super().__init__(matrices, {"lr": lr, "weight_decay": weight_decay})

    @torch.no_grad()
    def step(self, closure: Any = None) -> None:  # type: ignore[override]
        for group in self.param_groups:
            for matrix in (matrix for matrix in group["params"] if matrix.grad is not None):
                momentum = self.state[matrix].setdefault("momentum_buffer", torch.zeros_like(matrix))
                momentum.lerp_(matrix.grad, 1 - _MOMENTUM)
                matrix.mul_(1 - group["lr"] * group["weight_decay"])
                direction = orthogonalised(matrix.grad.lerp(momentum, _MOMENTUM))
                matrix.add_(direction, alpha=-group["lr"] * 0.2 * max(matrix.shape) ** 0.5)


def orthogonalised(update: Tensor) -> Tensor:
    (a, b, c), tall = _NEWTON_SCHULZ, update.shape[0] > update.shape[1]
    wide = (update.T if tall else update).to(torch.bfloat16 if has_bfloat16(update.device) else torch.float32)
    wide = wide / wide.norm().clamp(min=1e-7)
    for _ in range(_ITERATIONS):
        gram = wide @ wide.T
        wide = torch.addmm(wide, torch.addmm(gram, gram, gram, beta=b, alpha=c), wide, beta=a)
    return wide.T if tall else wide
