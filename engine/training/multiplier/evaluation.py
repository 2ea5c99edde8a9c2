"""Measuring a checkpoint through the runtime that answers, beside the paper's tables."""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from curious.engine.multiplier.column_cases import row_cases, sum_cases
from curious.engine.multiplier.operands import MAX_DIGITS
from curious.engine.multiplier.sheets import Digits, exact_steps, operand_lines
from curious.engine.multiplier.solver import Multiplier
from curious.engine.training.multiplier.pairs import held_out_pairs, is_restricted, special_pairs

BATCH = 500
LONG_LENGTHS = (5, 6, 10, 11, 19, 20, 100, MAX_DIGITS)

# Error rates from Armetta, Baccuet and Lefort (2023). Table 2 is keyed by training tasks, digits and restriction.
TABLE_2 = {
    ("end-to-end", 3, False): 0.0405,
    ("end-to-end", 4, True): 0.3587,
    ("end-to-end", 4, False): 0.9242,
    ("all", 3, False): 0.0333,
    ("all", 4, True): 0.0451,
    ("all", 4, False): 0.2334,
}
TABLE_3 = {"all": 0.0668, "sub-tasks": 0.7331}  # by pre-training
TABLE_4 = dict(enumerate([0.8867, 0.5019, 0.1439, 0.0444, 0.0668, 0.0553, 0.0384, 0.0383]))  # by empty lines
TABLE_5 = 0.0031


@dataclass(frozen=True)
class Measurement:
    network: str
    test: str
    errors: int
    cases: int
    paper_error: float | None = None
    paper_table: str | None = None

    @property
    def error(self) -> float:
        return self.errors / self.cases


def evaluate(multiplier: Multiplier, pairs: int) -> Iterator[Measurement]:
    if "seq2seq" in multiplier.checkpoint.config:
        yield from _seq2seq(multiplier, pairs)
    if "column" in multiplier.checkpoint.config:
        yield from _column(multiplier)


def held_out_errors(multiplier: Multiplier, pairs: int) -> tuple[int, int]:
    """Wrong products and test pairs, as the paper counts: end to end, or step by step after sub-tasks alone."""
    writer, training = multiplier.seq2seq, multiplier.checkpoint.config["seq2seq"]["training"]
    write = writer.step_by_step if training.get("tasks") == "sub-tasks" else writer.end_to_end
    uniform = held_out_pairs(writer.digits, pairs, restricted=bool(training.get("restricted")))
    return int(_wrong_products(write, uniform, writer.width).sum()), len(uniform)


def paper_row(
    mode: str, digits: int, restricted: bool, empty_lines: int, training: dict[str, Any]
) -> tuple[float, str] | None:
    """The paper's error and table for a network trained on the same tasks and tested the same way, if it has one."""
    tasks, pretraining = str(training.get("tasks")), training.get("pretraining")
    if mode == "step by step":
        return (TABLE_5, "5") if (digits, restricted) == (4, True) else None
    if pretraining is None:
        error = TABLE_2.get((tasks, digits, restricted))
        return (error, "2") if error and empty_lines == digits else None
    if (tasks, digits, restricted) != ("end-to-end", 4, False):
        return None
    if empty_lines == digits and pretraining in TABLE_3:
        return TABLE_3[pretraining], "3, 4" if pretraining == "all" else "3"
    return (TABLE_4[empty_lines], "4") if pretraining == "all" and empty_lines in TABLE_4 else None


def _seq2seq(multiplier: Multiplier, count: int) -> Iterator[Measurement]:
    writer, training = multiplier.seq2seq, multiplier.checkpoint.config["seq2seq"]["training"]
    digits, restricted = writer.digits, bool(training.get("restricted"))
    uniform = held_out_pairs(digits, count, restricted=restricted)
    special = special_pairs(digits, -(-count // 4), restricted=restricted)
    for mode, write, untrained in (
        ("end to end", writer.end_to_end, "sub-tasks"),
        ("step by step", writer.step_by_step, "end-to-end"),
    ):
        if training.get("tasks") == untrained:
            continue
        name = f"{digits}×{digits} {mode}"
        wrong = _wrong_products(write, uniform, writer.width)
        subsets = {False: wrong, True: wrong[is_restricted(uniform, digits)]}
        for short, subset in subsets.items():
            if len(subset) and (short or not restricted):
                test = f"{name}, {writer.width - 1}-digit products" if short else name
                paper = paper_row(mode, digits, short, writer.empty_lines, training) or (None, None)
                yield Measurement("seq2seq", test, int(subset.sum()), len(subset), *paper)
        wrong = _wrong_products(write, special, writer.width)
        yield Measurement("seq2seq", f"{name}, small or repetitive", int(wrong.sum()), len(wrong))


def _wrong_products(write: Callable[[Digits], Digits], pairs: Digits, width: int) -> NDArray[np.bool_]:
    """A pair counts as wrong if either of its last two lines is, the carries or the product."""
    wrong = []
    for start in range(0, len(pairs), BATCH):
        operands = operand_lines(pairs[start : start + BATCH], width)
        wrong.append((write(operands)[:, -1] != exact_steps(operands)[:, -1]).any((1, 2)))
    return np.concatenate(wrong)


def _column(multiplier: Multiplier) -> Iterator[Measurement]:
    for test, (features, targets) in (("every column of a row", row_cases()), ("every column of a sum", sum_cases())):
        parts = np.array_split(features, 1 + len(features) // 8192)
        written = np.concatenate([multiplier.column.logits(part).argmax(-1) for part in parts])
        yield Measurement("column", test, int((written != targets).any(1).sum()), len(targets))
    draw = random.Random(0).randrange
    lengths = [length for length in LONG_LENGTHS if length > multiplier.short_digits]
    pairs = [multiplier.read(*(draw(10 ** (length - 1), 10**length) for _ in range(2))) for length in lengths]
    right = [step.correct for result in multiplier.multiply_all(pairs) for step in result.steps]
    yield Measurement("column", f"steps at {lengths[0]} to {lengths[-1]:,} digits", right.count(False), len(right))
