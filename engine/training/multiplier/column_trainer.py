"""Training the column network until it is right on every input, by returning to its own mistakes."""

import copy
from typing import Any

import torch
from torch import Tensor, nn

from curious.engine.multiplier.column_cases import row_cases, sum_cases
from curious.engine.multiplier.model.column import ColumnConfig, ColumnNetwork
from curious.engine.training.multiplier.recipes import ColumnRecipe, held_then_linear

ROWS, SUMS, MISTAKES = 64, 320, 128  # the parts of a batch
SWEEP_STEPS = 1500
# The narrowest right answers count as mistakes too, or mending the wrong ones would break them.
FEWEST_MISTAKES = 10_000


class ColumnTrainee:
    def __init__(self, recipe: ColumnRecipe, device: torch.device) -> None:
        torch.manual_seed(recipe.seed)
        self.recipe = recipe
        self.network = ColumnNetwork(ColumnConfig(recipe.units)).to(device)
        self.optimizer = torch.optim.Adam(self.network.parameters(), recipe.rate, betas=(0.9, 0.99), fused=True)
        self.generator = torch.Generator(device)
        rows, sums = row_cases(), sum_cases()
        self.features, self.targets = (
            torch.cat([torch.from_numpy(part) for part in parts]).to(device) for parts in zip(rows, sums, strict=True)
        )
        self.row_count = len(rows[0])
        # Columns with few nonzero digits are rare among the cases, but the easiest to learn from.
        zeros = self.features[self.row_count :, 0].long()
        self.sum_odds = (1 / zeros.bincount().double())[zeros].cumsum(0)
        self.mistakes = torch.arange(len(self.features), device=device)
        self.steps = 0

    def step(self, progress: float) -> tuple[int, Tensor]:
        self.optimizer.param_groups[0]["lr"] = self.recipe.rate * held_then_linear(progress)
        cases = self._draw()
        logits = self.network(self.features[cases])
        loss = nn.functional.cross_entropy(logits.flatten(0, 1), self.targets[cases].flatten())
        self.optimizer.zero_grad()
        loss.backward()
        self.optimizer.step()
        self.steps += 1
        if self.steps % SWEEP_STEPS == 0:
            margins = self._margins()
            self.mistakes = margins.topk(max(FEWEST_MISTAKES, int((margins <= 0).sum())), largest=False).indices
        return len(cases), loss.detach()

    def validate(self) -> dict[str, float]:
        wrong = (~(self._margins() > 0)).double()
        return {
            "error/rows": float(wrong[: self.row_count].mean()),
            "error/sums": float(wrong[self.row_count :].mean()),
        }

    def state_dict(self) -> dict[str, Any]:
        parts = {"network": self.network.state_dict(), "optimizer": self.optimizer.state_dict()}
        return parts | {"mistakes": self.mistakes, "steps": self.steps}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self.network.load_state_dict(state["network"])
        self.optimizer.load_state_dict(state["optimizer"])
        self.mistakes, self.steps = state["mistakes"].to(self.features.device), state["steps"]

    def _draw(self) -> Tensor:
        self.generator.manual_seed(hash((self.recipe.seed, self.steps)))
        device = self.features.device
        draws = torch.rand(ROWS + SUMS + MISTAKES, generator=self.generator, dtype=torch.float64, device=device)
        rows, sums, mistakes = draws.split([ROWS, SUMS, MISTAKES])
        return torch.cat(
            [
                (rows * self.row_count).long(),
                self.row_count + torch.searchsorted(self.sum_odds, sums * self.sum_odds[-1]),
                self.mistakes[(mistakes * len(self.mistakes)).long()],
            ]
        )

    @torch.no_grad()
    def _margins(self) -> Tensor:
        """For every case, how far the right digits lead, with the weights rounded as the checkpoint stores them."""
        stored = copy.deepcopy(self.network).half().float()
        margins = []
        for features, targets in zip(self.features.split(8192), self.targets[..., None].split(8192), strict=True):
            logits = stored(features)
            rivals = logits.scatter(-1, targets, -torch.inf).amax(-1)
            margins.append((logits.gather(-1, targets)[..., 0] - rivals).amin(-1))
        return torch.cat(margins)
