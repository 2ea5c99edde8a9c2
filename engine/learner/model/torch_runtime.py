"""The runtime behind `--device cuda`."""

from collections.abc import Callable, Sequence

import torch
from torch import Tensor

from curious.engine.learner.model.network import Learner
from curious.engine.learner.padding import Padded, by_length
from curious.engine.learner.prompt import Prompt
from curious.engine.learner.runtime import Array, Item

Memory = tuple[Tensor, Tensor, Tensor]
_PIECES_AT_ONCE = 8192


class TorchRuntime:
    def __init__(self, learner: Learner, device: torch.device) -> None:
        self.learner, self.device = learner.to(device).eval(), device

    def groups(self, items: Sequence[Item], prompt_of: Callable[[Item], Prompt]) -> list[list[Item]]:
        return by_length(items, prompt_of, _PIECES_AT_ONCE)

    @torch.inference_mode()
    def read(self, prompts: Padded) -> Memory:
        pieces, present, features, padding = map(self._tensor, prompts)
        return *self.learner.decoder.read(self.learner.encoder(pieces, present), features, padding), padding

    def verdicts(self, memory: Memory) -> Array:
        return memory[0][..., -1].cpu().numpy()

    @torch.inference_mode()
    def write(self, memory: Memory, rows: list[int], steps: Array, used: Array) -> tuple[Array, Array, Memory]:
        kept = torch.tensor(rows, device=self.device)
        states, cache, padding = (part[kept] for part in memory)
        categories, choices, cache = self.learner.decoder.write(
            states, cache, self._tensor(steps), self._tensor(used), padding
        )
        return categories.cpu().numpy(), choices.cpu().numpy(), (states, cache, padding)

    def _tensor(self, array: Array) -> Tensor:
        return torch.from_numpy(array).to(self.device)
