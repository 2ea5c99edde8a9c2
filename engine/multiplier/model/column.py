"""The network for long operands, which writes one column from the digits above it and its own last carry.

It is not in the paper. Its inputs are finite, so checking all of them proves it right at any length.
"""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from curious.engine.multiplier.column_cases import FEATURES
from curious.engine.networks.export import Graph


@dataclass(frozen=True)
class ColumnConfig:
    units: int = 128


class ColumnNetwork(nn.Module):
    def __init__(self, config: ColumnConfig) -> None:
        super().__init__()
        self.config = config
        self.first = nn.Linear(FEATURES, config.units)
        self.second = nn.Linear(config.units, config.units)
        self.head = nn.Linear(config.units, 2 * 10)

    def forward(self, features: Tensor) -> Tensor:
        """(batch, 40) → (batch, 2, 10) logits of the carry and of the result digit."""
        # A result digit is periodic in the column's total, which a sine learns much sooner than a ramp does.
        hidden = self.first(features.float()).sin()
        logits: Tensor = self.head(nn.functional.silu(self.second(hidden))).unflatten(-1, (2, 10))
        return logits

    def graphs(self) -> dict[str, Graph]:
        example = {"features": torch.zeros(2, FEATURES, dtype=torch.int8)}
        return {"column": Graph(self, example, ["logits"], {"features": {0: "batch"}})}
