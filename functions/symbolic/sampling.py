"""An expression at single points, by the calculator's own functions. This is the check on what sympy finds."""

from functools import reduce
from itertools import groupby, pairwise

from flint import arb, fmpq

from curious.functions import REGISTRY
from curious.functions.errors import DomainError, LimitError
from curious.functions.registry import Parameter
from curious.functions.values.expression import LOGARITHM, PRODUCT, SUM, UNKNOWN, Expression
from curious.functions.values.number import Number
from curious.functions.values.precision import Precision, UndecidedError, current_precision

_BITS = 128
_CLOSING_STEPS = 60
_MOST_ROOTS = 24
_SHORTEST_STRETCH = 4
_OFF_ROUND = fmpq(1, 1009)  # evenly spaced roots tend to lie on round numbers
_NEGLIGIBLE = 1e-20
_NEAR = [fmpq(step, 16) for step in range(1, 161)]
_FAR = [fmpq(10) * fmpq(9, 8) ** step for step in range(1, 160)]
_TINY = [fmpq(1, 16 * 4**step) for step in range(20, 0, -1)]
_GRID = [*(-x for x in reversed(_TINY + _NEAR + _FAR)), fmpq(0), *_TINY, *_NEAR, *_FAR]


def value_at(expression: Expression, point: fmpq) -> arb | None:
    """None where it is undefined or out of range."""
    try:
        return _value(expression, Number.approximately(arb(point)) if point.q > 1 else Number.of(point)).enclosure()
    except (DomainError, LimitError, UndecidedError):
        return None


def is_undefined_at(expression: Expression, point: fmpq) -> bool:
    try:
        _value(expression, Number.approximately(arb(point)))
    except DomainError:
        return True
    except (LimitError, UndecidedError):
        pass
    return False


def _value(expression: Expression, point: Number) -> Number:
    if expression.rational is not None:
        return Number.of(expression.rational)
    if expression.head == UNKNOWN:
        return point
    if expression.name:
        return _call(f"get_{expression.name}")
    parts = [_value(each, point) for each in expression.operands]
    if expression.head in (SUM, PRODUCT):
        return reduce(Number.__add__ if expression.head == SUM else Number.__mul__, parts)
    return _call(expression.head, *parts, *[_call("get_e")] * (expression.head == LOGARITHM))


def _call(name: str, *arguments: Number) -> Number:
    function = REGISTRY[name]
    result = function.implementation(*map(Parameter.received, function.parameters, arguments))
    assert isinstance(result, Number)
    return result


def sign_changes(expression: Expression) -> list[tuple[fmpq, fmpq]]:
    """Narrow intervals in which it passes through zero, those nearest to 0 first. Poles and jumps are left out."""
    with Precision(_BITS):
        known = [(x, value) for x in _GRID if (value := value_at(expression, x)) is not None and 0 not in value]
        crossings = [(low, high) for low, high in pairwise(known) if (low[1] > 0) != (high[1] > 0)]
        found = []
        for (low, at_low), (high, at_high) in sorted(crossings, key=lambda pair: abs(pair[0][0]))[:_MOST_ROOTS]:
            if ends := _halved(expression, low, high, _CLOSING_STEPS):
                values = [value_at(expression, end) for end in ends]
                if all(v is not None and abs(v) < (abs(at_low) + abs(at_high)) / 1000 for v in values):
                    found.append(ends)
        return found


def zero_stretch(expression: Expression) -> tuple[fmpq, fmpq] | None:
    """The ends of a run of points near 0, at all of which it cannot be told from zero."""

    def is_zero_at(point: fmpq) -> bool:
        value = value_at(expression, point + _OFF_ROUND)
        return value is not None and 0 in value and value.rad() < _NEGLIGIBLE

    with Precision(_BITS):
        for are_zeros, run in groupby([*(-x for x in reversed(_NEAR)), *_NEAR], is_zero_at):
            if are_zeros and len(points := list(run)) >= _SHORTEST_STRETCH:
                return points[0], points[-1]
    return None


def root_between(expression: Expression, low: fmpq, high: fmpq) -> Number:
    bits = current_precision().bits
    with Precision(bits + _BITS):
        low, high = _halved(expression, low, high, bits) or (low, high)
    return Number.approximately(arb(low).union(arb(high)))


def _halved(expression: Expression, low: fmpq, high: fmpq, steps: int) -> tuple[fmpq, fmpq] | None:
    if (first := value_at(expression, low)) is None:
        return None
    for _ in range(steps):
        # A cut slightly off the middle does not land on a round root, where the sign cannot be told.
        cut = low + (high - low) * fmpq(33, 67)
        value = value_at(expression, cut)
        if value is None:
            return None
        if 0 in value:
            break
        low, high = (cut, high) if (value > 0) == (first > 0) else (low, cut)
    return low, high
