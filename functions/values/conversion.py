"""Between the calculator's values and plain Python ones."""

from math import isfinite, ulp
from numbers import Integral, Rational, Real

from flint import arb, fmpq, fmpz

from curious.functions.errors import DomainError
from curious.functions.values.digits import nearest_double
from curious.functions.values.number import Number
from curious.functions.values.protocol import Datum, Value

_LARGEST_COUNTING_DOUBLE = 2**53


def _python_number(number: Number) -> int | float:
    if number.whole is not None:
        return int(number.whole)
    double = nearest_double(number)
    if not isfinite(double):
        raise DomainError("a number is too large for a Python float")
    return double


def to_python(value: Value) -> int | float | bool | str | list[int | float]:
    if isinstance(value, list):
        return [_python_number(item) for item in value]
    if isinstance(value, Number):
        return _python_number(value)
    assert not isinstance(value, Datum)  # no parameter of a user's function takes another kind
    return value


def _number(item: object) -> Number:
    if isinstance(item, Number | fmpq | fmpz):
        return Number.of(item)
    if isinstance(item, Integral):
        return Number.of(int(item))
    if isinstance(item, Rational):
        return Number.of(fmpq(int(item.numerator), int(item.denominator)))
    if not isinstance(item, Real):
        raise DomainError(
            f"the result must be a real number, a list of them, text or a bool, not {type(item).__name__}"
        )
    double = float(item)
    if not isfinite(double):
        raise DomainError(f"the result must be a finite number, not {double}")
    if double.is_integer() and abs(double) < _LARGEST_COUNTING_DOUBLE:
        return Number.of(int(double)).inexact()
    return Number.approximately(arb(double, arb(ulp(double)) / 2))


def from_python(item: object) -> Value:
    """A float stands for every number that rounds to it, so it has no exact form and no digits past its own."""
    if isinstance(item, bool | str):
        return item
    return [_number(element) for element in item] if isinstance(item, list | tuple) else _number(item)
