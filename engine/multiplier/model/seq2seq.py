"""The LSTM Seq2Seq of Armetta, Baccuet and Lefort (2023), which reads and writes two lines at a time."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from curious.engine.multiplier.sheets import EMPTY, END
from curious.engine.networks.export import Graph


@dataclass(frozen=True)
class Seq2SeqConfig:
    digits: int = 4
    units: int = 500
    empty_lines: int = 4  # double lines that follow the operands in the end-to-end task


PRESETS = {"paper": Seq2SeqConfig(), "tiny": Seq2SeqConfig(digits=2, units=32, empty_lines=2)}


def encode(symbols: Tensor) -> Tensor:
    """(batch, time, 2) → (batch, time, 20). A digit is one-hot, the end of a line all ones, an empty place zeros."""
    symbols = symbols[..., None]
    return ((symbols == torch.arange(10, device=symbols.device)) | (symbols == END)).flatten(-2).float()


class Seq2Seq(nn.Module):
    def __init__(self, config: Seq2SeqConfig) -> None:
        super().__init__()
        self.config = config
        # Left open by the paper: one layer each, and a softmax per line in which the end of line is a class.
        self.encoder = nn.LSTM(20, config.units, batch_first=True)
        self.decoder = nn.LSTM(20, config.units, batch_first=True)
        self.head = nn.Linear(config.units, 2 * (END + 1))

    def read(self, line: Tensor, hidden: Tensor, cell: Tensor) -> tuple[Tensor, Tensor]:
        """Take in one double line (batch, time, 2). The states are (1, batch, units)."""
        _, (hidden, cell) = self.encoder(encode(line), (hidden, cell))
        return hidden, cell

    def write(self, previous: Tensor, hidden: Tensor, cell: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Logits (batch, time, 2, 11) of the column after each of `previous`, and the new states."""
        outputs, (hidden, cell) = self.decoder(encode(previous), (hidden, cell))
        return self.head(outputs).unflatten(-1, (2, END + 1)), hidden, cell

    def forward(self, lines: Tensor, lengths: Tensor, target: Tensor) -> Tensor:
        """Teacher-forced logits for `target` (batch, time, 2), after `lengths` of `lines` (batch, lines, time, 2)."""
        hidden = cell = torch.zeros(1, len(lines), self.config.units, device=lines.device)
        # Masks instead of packed sequences keep every shape fixed, which CUDA graphs need.
        for index, line in enumerate(lines.unbind(1)):
            reading = (index < lengths)[:, None]
            new_hidden, new_cell = self.read(line, hidden, cell)
            hidden, cell = new_hidden.where(reading, hidden), new_cell.where(reading, cell)
        previous = torch.cat([torch.full_like(target[:, :1], EMPTY), target[:, :-1]], 1)
        return self.write(previous, hidden, cell)[0]

    def graphs(self) -> dict[str, Graph]:
        def graph(method: str, time: int, outputs: list[str]) -> Graph:
            states = {name: torch.zeros(1, 3, self.config.units) for name in ("hidden", "cell")}
            inputs = {"symbols": torch.zeros(3, time, 2, dtype=torch.int64), **states}
            axes = {"symbols": {0: "batch"}, "hidden": {1: "batch"}, "cell": {1: "batch"}}
            return Graph(_Method(self, method), inputs, [*outputs, "new_hidden", "new_cell"], axes)

        return {"encoder": graph("read", 2 * self.config.digits + 1, []), "decoder": graph("write", 1, ["logits"])}


class _Method(nn.Module):
    """The exporter only traces `forward`."""

    def __init__(self, network: Seq2Seq, method: str) -> None:
        super().__init__()
        self.network, self.method = network, method

    def forward(self, symbols: Tensor, hidden: Tensor, cell: Tensor) -> tuple[Tensor, ...]:
        return tuple(getattr(self.network, self.method)(symbols, hidden, cell))
