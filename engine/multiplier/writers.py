"""The decoding loops, over either runtime. They lay digits out and do no arithmetic on them."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from curious.engine.multiplier.checkpoint import SavedNetworks
from curious.engine.multiplier.column_cases import ONE_HOT, Features, row_features, sum_features
from curious.engine.multiplier.runners import runner
from curious.engine.multiplier.sheets import ADDENDS, EMPTY, END, Digits, shifted, sum_ends
from curious.engine.networks.devices import Device

State = Sequence[NDArray[Any]]


class Seq2SeqWriter:
    """Both methods take operands (batch, width, 2) and return double lines (batch, steps, width, 2)."""

    def __init__(self, checkpoint: SavedNetworks, device: Device) -> None:
        sizes = checkpoint.sizes("seq2seq")
        self.digits, self.units, self.empty_lines = sizes["digits"], sizes["units"], sizes["empty_lines"]
        self.width = 2 * self.digits
        self.encoder = runner(checkpoint, "seq2seq", "encoder", device)
        self.decoder = runner(checkpoint, "seq2seq", "decoder", device)

    def step_by_step(self, operands: Digits) -> Digits:
        """Each step is written after reading the network's own earlier lines, right or wrong."""
        lines, state = [operands], self._blank_state(len(operands))
        for _ in range(self.digits + 1):
            state = self._read(lines[-1], state)
            lines.append(self._write(state))
        return np.stack(lines[1:], 1)

    def end_to_end(self, operands: Digits) -> Digits:
        state = self._read(operands, self._blank_state(len(operands)))
        for _ in range(self.empty_lines):
            state = self._read(np.full_like(operands, EMPTY), state)
        return self._write(state)[:, None]

    def _blank_state(self, batch: int) -> State:
        return [np.zeros((1, batch, self.units), np.float32)] * 2

    def _read(self, line: Digits, state: State) -> State:
        return self.encoder(np.concatenate([line, np.full_like(line[:, :1], END)], 1, dtype=np.int64), *state)

    def _write(self, state: State) -> Digits:
        columns = [np.full((state[0].shape[1], 1, 2), EMPTY, np.int64)]
        for _ in range(self.width):
            logits, *state = self.decoder(columns[-1], *state)
            # The width of a line is known, so only the ten digits compete and the end of line is not awaited.
            columns.append(logits[..., :END].argmax(-1))
        return np.concatenate(columns[1:], 1)


class ColumnWriter:
    def __init__(self, checkpoint: SavedNetworks, device: Device) -> None:
        checkpoint.sizes("column")
        self.network = runner(checkpoint, "column", "column", device)

    def logits(self, features: Features) -> NDArray[np.float32]:
        return self.network(features)[0]

    def rows(self, operands: Digits, count: int) -> Digits:
        """(width, 2) → (count, width, 2). All rows advance together, a column at a time."""
        above, factors = shifted(operands[:, 0], count), operands[:count, 1]
        columns = [np.zeros((count, 2), np.int8)]
        for digits in above.T:
            columns.append(self._row_answers[digits, factors, columns[-1][:, 0]])
        return np.stack(columns[1:], 1)

    def sums(self, results: Digits) -> Digits:
        """(rows, width) → (sums, width, 2). Each sum after the first adds the one before it to nine more rows."""
        count, width = len(sum_ends(len(results))), results.shape[1]
        padded = np.zeros((1 + count * (ADDENDS - 1), width), np.int8)
        padded[: len(results)] = results
        counts = ONE_HOT[padded[1:]].reshape(count, ADDENDS - 1, width, 10).sum(1, dtype=np.int8)
        # The first row stands in for a subtotal before the first, and a column of zeros for the first carry.
        lines = np.zeros((1 + count, 1 + width, 2), np.int8)
        lines[0, 1:, 1] = padded[0]
        # A sum needs only the same column of the one before, so all run at once, each a column behind.
        for diagonal in range(count + width - 1):
            sums = np.arange(max(0, diagonal - width + 1), min(count, diagonal + 1))
            places = diagonal - sums
            addends = counts[sums, places] + ONE_HOT[lines[sums, places + 1, 1]]
            features = sum_features(addends, lines[sums + 1, places, 0])
            lines[sums + 1, places + 1] = self.logits(features).argmax(-1)
        return lines[1:, 1:]

    @cached_property
    def _row_answers(self) -> NDArray[np.int8]:
        """Long rows put the same thousand questions up to two million times, so the network is asked each once."""
        logits = self.logits(row_features(*np.indices((10, 10, 10)).reshape(3, -1)))
        return np.asarray(logits.argmax(-1), np.int8).reshape(10, 10, 10, 2)
