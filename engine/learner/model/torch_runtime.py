"""The runtime behind `--device cuda`."""

from collections.abc import Iterator, Sequence

import torch
from torch import Tensor

from curious.engine.learner.model.network import Learner
from curious.engine.learner.padding import by_length, pad
from curious.engine.learner.prompt import Prompt
from curious.engine.learner.runtime import Array, Group

Memory = list[Tensor]
_PIECES_AT_ONCE = 8192


class TorchRuntime:
    def __init__(self, learner: Learner, device: torch.device) -> None:
        self.learner, self.device = learner.to(device).eval(), device

    @torch.inference_mode()
    def read(self, prompts: Sequence[Prompt]) -> Iterator[Group]:
        for places in by_length(range(len(prompts)), prompts.__getitem__, _PIECES_AT_ONCE):
            pieces, present, features, padding = map(self._tensor, pad([prompts[at] for at in places]))
            states, cache = self.learner.decoder.read(self.learner.encoder(pieces, present), features, padding)
            yield Group(places, padding.tolist(), states[..., -1].cpu().numpy(), [states, padding, *cache])

    @torch.inference_mode()
    def write(self, memory: Memory, rows: list[int], steps: Array, used: Array) -> tuple[Array, Array, Memory]:
        kept = torch.tensor(rows, device=self.device)
        states, padding, *cache = (part[kept] for part in memory)
        categories, choices, longer = self.learner.decoder.write(
            states, cache, self._tensor(steps), self._tensor(used), padding
        )
        return categories.cpu().numpy(), choices.cpu().numpy(), [states, padding, *longer]

    def _tensor(self, array: Array) -> Tensor:
        return torch.from_numpy(array).to(self.device)
