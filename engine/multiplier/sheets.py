"""Long multiplication by exact arithmetic: the lines that the networks are trained on and checked against.

A double line has shape (width, 2): columns from right to left, each with its upper and its lower digit.
The upper line holds the first operand or the carries; the lower, the second operand or the result.
A carry stands in the column that produces it.
"""

from types import ModuleType
from typing import Any

import numpy as np
from numpy.typing import NDArray

Digits = NDArray[np.integer[Any]]
Array = Any  # of numpy or of torch, whichever is passed as `xp`, so that training data is made on the GPU

END, EMPTY = 10, 11  # the symbols beside the ten digits
ADDENDS = 10  # more digits than this in a column could make a two-digit carry


def operand_lines(pairs: Array, width: int, xp: ModuleType = np) -> Array:
    """(batch, 2) whole numbers → (batch, width, 2)."""
    return xp.stack([pairs // 10**place % 10 for place in range(width)], -2)


def shifted(digits: Array, rows: int, xp: ModuleType = np) -> Array:
    """(..., width) → (..., rows, width), each row one place further left. Only padding wraps around."""
    return xp.stack([xp.roll(digits, place, -1) for place in range(rows)], -2)


def carry_through(totals: Array, xp: ModuleType = np) -> Array:
    """(..., width) column totals → (..., width, 2) carries and results."""
    columns = [totals[..., 0]]
    for place in range(1, totals.shape[-1]):
        columns.append(totals[..., place] + columns[-1] // 10)
    carried = xp.stack(columns, -1)
    return xp.stack([carried // 10, carried % 10], -1)


def exact_rows(operands: Array, rows: int, xp: ModuleType = np) -> Array:
    """(..., width, 2) → (..., rows, width, 2): the first operand times each digit of the second."""
    return carry_through(shifted(operands[..., 0], rows, xp) * operands[..., :rows, 1:], xp)


def exact_steps(operands: Array, xp: ModuleType = np) -> Array:
    """(batch, 2n, 2) → (batch, n + 1, 2n, 2): the n rows and their sum, as in the paper's figure 1."""
    rows = exact_rows(operands, operands.shape[1] // 2, xp)
    return xp.concatenate([rows, carry_through(rows[..., 1].sum(1), xp)[:, None]], 1)


def sum_ends(rows: int) -> list[int]:
    """After how many rows each sum is taken: ten rows first, then the last subtotal and nine more."""
    return [*range(ADDENDS, rows, ADDENDS - 1), rows]


def exact_sums(results: Digits) -> Digits:
    """(rows, width) → (sums, width, 2): the subtotals and the final sum."""
    running = results.cumsum(0)[np.array(sum_ends(len(results))) - 1]
    totals = np.diff(running, axis=0, prepend=0)
    totals[1:] += carry_through(running[:-1])[..., 1]
    sums: Digits = carry_through(totals)
    return sums
