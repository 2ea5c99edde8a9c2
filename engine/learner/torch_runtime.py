"""The runtime behind `--device cuda`."""

import torch
from torch import Tensor

from curious.engine.learner.network import Learner
from curious.engine.learner.prompt import Prompt
from curious.engine.learner.runtime import Array


class TorchRuntime:
    def __init__(self, learner: Learner, device: torch.device) -> None:
        self.learner, self.device = learner.to(device).eval(), device

    @torch.inference_mode()
    def read(self, prompt: Prompt) -> tuple[Tensor, Tensor]:
        encoded = self.learner.encoder(self._tensor(prompt.pieces[None]))
        return self.learner.decoder.read(encoded, self._tensor(prompt.features[None]))

    @torch.inference_mode()
    def write(self, states: Tensor, cache: Tensor, steps: Array, used: Array) -> tuple[Array, Array, Tensor]:
        categories, choices, cache = self.learner.decoder.write(states, cache, self._tensor(steps), self._tensor(used))
        return categories.cpu().numpy(), choices.cpu().numpy(), cache

    def _tensor(self, array: Array) -> Tensor:
        return torch.from_numpy(array).to(self.device)
