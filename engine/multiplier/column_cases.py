"""Every input that the column network can meet, and how an input is shown to it."""

from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from curious.engine.multiplier.sheets import ADDENDS, Digits

# Four groups of ten: how often each digit occurs among the addends, the two factors, and the last carry.
FEATURES = 40
Features = NDArray[np.int8]
ONE_HOT = np.eye(10, dtype=np.int8)


def row_features(digit: Digits, factor: Digits, carry: Digits) -> Features:
    no_addends = np.zeros((len(carry), 10), np.int8)
    return np.concatenate([no_addends, ONE_HOT[digit], ONE_HOT[factor], ONE_HOT[carry]], 1)


def sum_features(counts: Digits, carry: Digits) -> Features:
    no_factors = np.zeros((len(carry), 20), np.int8)
    return np.concatenate([counts, no_factors, ONE_HOT[carry]], 1, dtype=np.int8)


def row_cases() -> tuple[Features, Digits]:
    """Inputs with their carry and result digits. A row never carries more than 8, as 9 × 9 + 8 = 89."""
    digit, factor, carry = np.indices((10, 10, 9)).reshape(3, -1)
    return row_features(digit, factor, carry), np.stack(np.divmod(digit * factor + carry, 10), 1)


def sum_cases() -> tuple[Features, Digits]:
    """Every multiset of ten digits with every carry. A shorter column is filled up with zeros."""
    slots = ADDENDS + 9
    bars = np.array(list(combinations(range(slots), 9)))
    counts = np.diff(bars, prepend=-1, append=slots) - 1
    carry = np.tile(np.arange(10), len(counts))
    totals = (counts @ np.arange(10)).repeat(10) + carry
    return sum_features(counts.astype(np.int8).repeat(10, 0), carry), np.stack(np.divmod(totals, 10), 1)
