"""Which operand pairs are kept from training, and the test sets drawn from them."""

import numpy as np

from curious.engine.multiplier.sheets import Array, Digits

MODULUS, HELD_OUT = 97, 50


def is_held_out(pairs: Array) -> Array:
    return (10_000 * pairs[:, 0] + pairs[:, 1]) % MODULUS == HELD_OUT


def is_restricted(pairs: Array, digits: int) -> Array:
    """The paper's restriction: for four-digit operands, a product of at most seven digits."""
    return pairs[:, 0] * pairs[:, 1] < 10 ** (2 * digits - 1)


def special_operands(digits: int) -> list[int]:
    """Small and repetitive operands: 0 to 12, and the likes of 300, 777, 1001 and 9090."""
    texts = {str(number) for number in range(13)}
    for digit in "123456789":
        for length in range(2, digits + 1):
            zeros = "0" * (length - 2)
            texts |= {digit * length, f"{digit}{zeros}0", f"{digit}{zeros}{digit}", (f"{digit}0" * length)[:length]}
    return sorted(map(int, texts))


def held_out_pairs(digits: int, count: int, *, restricted: bool = False, seed: int = 0) -> Digits:
    """Up to `count` distinct pairs, uniform over those that are never trained on."""
    limit = 10**digits
    partners = -(-limit // MODULUS)
    # About a third of all pairs meet the restriction, so five times as many draws leave enough.
    size = min(max(5 * count, 100), limit * partners)
    draws = np.random.default_rng(seed).choice(limit * partners, size, replace=False)
    a, multiple = np.divmod(draws, partners)
    pairs = np.stack([a, (HELD_OUT - 10_000 * a) % MODULUS + MODULUS * multiple], 1)
    return _first(pairs[pairs[:, 1] < limit], count, digits, restricted)


def special_pairs(digits: int, count: int, *, restricted: bool = False) -> Digits:
    """Up to `count` held-out pairs with a small or repetitive operand on either side."""
    found = []
    for operand in special_operands(digits):
        pairs = np.stack(np.broadcast_arrays(operand, np.arange(10**digits)), 1)
        found += [side[is_held_out(side)] for side in (pairs, pairs[:, ::-1])]
    pairs = np.random.default_rng(0).permutation(np.unique(np.concatenate(found), axis=0))
    return _first(pairs, count, digits, restricted)


def _first(pairs: Digits, count: int, digits: int, restricted: bool) -> Digits:
    allowed: Digits = pairs[is_restricted(pairs, digits)] if restricted else pairs
    return allowed[:count]
