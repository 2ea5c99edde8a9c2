"""Recognises a number of the form (a + b√c) / d from its digits."""

from math import prod

import flint
from flint import fmpz

from curious.functions.values.exponents import root
from curious.functions.values.number import Number
from curious.functions.values.precision import UndecidedError, current_precision

_COEFFICIENT_BITS = 64
_SEARCH_BITS = 5 * _COEFFICIENT_BITS


def _quadratic(x: Number) -> tuple[fmpz, fmpz, fmpz] | None:
    """Small whole a > 0, b and c for which ax² + bx + c cannot be told from zero at any precision."""
    ball = x.enclosure()
    if not 2.0**-_COEFFICIENT_BITS < abs(ball) < 2.0**_COEFFICIENT_BITS:
        return None
    if ball.rel_accuracy_bits() < _SEARCH_BITS + 2 * _COEFFICIENT_BITS and current_precision().can_grow:
        raise UndecidedError
    columns = [(ball**power * 2**_SEARCH_BITS).mid().floor().unique_fmpz() for power in (2, 1, 0)]
    lattice = flint.fmpz_mat([[*(int(row == column) for column in range(3)), columns[row]] for row in range(3)])
    a, b, c, _ = lattice.lll().tolist()[0]
    if max(abs(a), abs(b), abs(c)).bit_length() > _COEFFICIENT_BITS or (x * x * a + x * b + c).sign() != 0:
        return None
    return (a, b, c) if a >= 0 else (-a, -b, -c)


def simplest_form(x: Number) -> Number | str | None:
    """`7√2`, `(1 + √5)/2`, or the number itself if it turns out to be rational."""
    if (found := _quadratic(x)) is None:
        return None
    a, b, c = found
    if a == 0:
        return Number.of(-c) / b
    side, discriminant = (x * 2 * a + b).sign(), b * b - 4 * a * c
    if discriminant.isqrt() ** 2 == discriminant:
        return (root(Number.of(discriminant), 2) * side - b) / (2 * a)
    outside = fmpz(prod(prime ** (times // 2) for prime, times in discriminant.factor()))
    shared = outside.gcd(b).gcd(2 * a)
    whole, times, below = -b // shared, outside // shared, 2 * a // shared
    surd = f"{times if times != 1 else ''}√{discriminant // outside**2}"
    above = f"{whole} {'+' if side > 0 else '−'} {surd}" if whole else "-" * (side < 0) + surd
    if below == 1:
        return above
    return f"({above})/{below}" if whole else f"{above}/{below}"
