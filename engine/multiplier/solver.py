"""From two operands to a checked multiplication: choose a network, let it write, compare, crop."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np

from curious.engine.multiplier.checkpoint import SavedNetworks
from curious.engine.multiplier.operands import Operand, bare_digits, read_operand, signed_product
from curious.engine.multiplier.result import Kind, Multiplication, Network, Step
from curious.engine.multiplier.sheets import Digits, exact_rows, exact_steps, exact_sums, sum_ends
from curious.engine.multiplier.writers import ColumnWriter, Seq2SeqWriter
from curious.engine.networks.devices import Device
from curious.engine.system.errors import CuriousError

Pair = tuple[Decimal, Decimal]


def multiply(
    a: Operand,
    b: Operand,
    *,
    end_to_end: bool = False,
    device: Device = Device.AUTO,
    checkpoint: Path | None = None,
) -> Multiplication:
    """The shipped networks stay open between calls. To keep another checkpoint open, hold a `Multiplier`."""
    multiplier = _shipped(device) if checkpoint is None else Multiplier(device, checkpoint)
    return next(multiplier.multiply_all([multiplier.read(a, b, end_to_end=end_to_end)], end_to_end=end_to_end))


class Multiplier:
    """Opens each network when it is first needed."""

    def __init__(self, device: Device = Device.AUTO, checkpoint: Path | None = None) -> None:
        self.device, self.checkpoint = device, SavedNetworks.find(checkpoint)
        self.short_digits = self.checkpoint.sizes("seq2seq")["digits"] if "seq2seq" in self.checkpoint.config else 0

    @cached_property
    def seq2seq(self) -> Seq2SeqWriter:
        return Seq2SeqWriter(self.checkpoint, self.device)

    @cached_property
    def column(self) -> ColumnWriter:
        return ColumnWriter(self.checkpoint, self.device)

    def read(self, a: Operand, b: Operand, *, end_to_end: bool = False) -> Pair:
        """The operands as exact numbers, or a CuriousError if this checkpoint cannot multiply them."""
        pair = read_operand(a), read_operand(b)
        if end_to_end and _length(pair) > (limit := self.checkpoint.sizes("seq2seq")["digits"]):
            raise CuriousError(
                f"End to end, the network takes operands of up to {limit} digits, and one here has {_length(pair):,}. "
                "Leave out --end-to-end to multiply step by step."
            )
        if _length(pair) > self.short_digits:
            self.checkpoint.sizes("column")
        return pair

    def multiply_all(self, pairs: Sequence[Pair], *, end_to_end: bool = False) -> Iterator[Multiplication]:
        """Multiply pairs that came from `read`: the short ones as one batch, each long one when its turn comes."""
        short = [pair for pair in pairs if _length(pair) <= self.short_digits]
        done = iter(self._short(short, end_to_end) if short else [])
        return (next(done) if _length(pair) <= self.short_digits else self._long(pair) for pair in pairs)

    def _short(self, pairs: list[Pair], end_to_end: bool) -> list[Multiplication]:
        writer = self.seq2seq
        operands = np.stack([_operand_lines(pair, writer.width) for pair in pairs])
        written = writer.end_to_end(operands) if end_to_end else writer.step_by_step(operands)
        results = []
        for pair, lines, exact in zip(pairs, written, exact_steps(operands), strict=True):
            # Rows and columns of padding are dropped only as far as the network wrote zeros in them.
            width = max(2 * _length(pair), _extent(lines.any((0, 2))))
            rows = 0 if end_to_end else max(len(bare_digits(pair[1])), _extent(lines[:-1].any((1, 2))))
            steps = [_step("row", row + 1, lines[row, :width], exact[row, :width]) for row in range(rows)]
            steps.append(_step("sum", rows, lines[-1, :width], exact[-1, :width]))
            results.append(_multiplication(pair, steps, "seq2seq", end_to_end))
        return results

    def _long(self, pair: Pair) -> Multiplication:
        operands, count = _operand_lines(pair, 2 * _length(pair)), len(bare_digits(pair[1]))
        rows, right_rows = self.column.rows(operands, count), exact_rows(operands, count)
        sums, right_sums = self.column.sums(rows[..., 1]), exact_sums(right_rows[..., 1])
        steps = [_step("row", row + 1, rows[row], right_rows[row]) for row in range(count)]
        for end, written, exact in zip(sum_ends(count), sums, right_sums, strict=True):
            steps.append(_step("sum" if end == count else "subtotal", end, written, exact))
        return _multiplication(pair, sorted(steps, key=lambda step: step.rows), "column", end_to_end=False)


@lru_cache
def _shipped(device: Device) -> Multiplier:
    return Multiplier(device)


def _length(pair: Pair) -> int:
    return max(len(number.as_tuple().digits) for number in pair)


def _extent(used: np.ndarray | np.bool_) -> int:
    return int(np.flatnonzero(used).max(initial=-1)) + 1


def _operand_lines(pair: Pair, width: int) -> Digits:
    lines = np.zeros((width, 2), np.int8)
    for index, number in enumerate(pair):
        digits = number.as_tuple().digits
        lines[: len(digits), index] = digits[::-1]
    return lines


def _step(kind: Kind, rows: int, written: Digits, exact: Digits) -> Step:
    lines = ((line[::-1] + ord("0")).astype(np.uint8).tobytes().decode() for line in (*written.T, *exact.T))
    return Step(kind, rows, *lines)


def _multiplication(pair: Pair, steps: list[Step], network: Network, end_to_end: bool) -> Multiplication:
    a, b = pair
    product = signed_product(str(int(bare_digits(a)) * int(bare_digits(b))), a, b)
    return Multiplication(a, b, product, signed_product(steps[-1].result, a, b), network, end_to_end, tuple(steps))
