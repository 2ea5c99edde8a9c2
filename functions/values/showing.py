"""The protocol of values, for callers that may hold a truth, text or a list as well as a `Datum`."""

from flint import fmpq

from curious.functions.values.natives import datum
from curious.functions.values.number import Number
from curious.functions.values.protocol import DEFAULT_DIGITS, Datum, PlainValue, Value


def display(value: Value, digits: int = DEFAULT_DIGITS) -> str:
    return datum(value).display(digits)


def brief(value: Value, digits: int = DEFAULT_DIGITS) -> str:
    return datum(value).brief(digits)


def plain(value: Value, digits: int = DEFAULT_DIGITS) -> str:
    return datum(value).plain(digits)


def exact_text(value: Value) -> str | None:
    return datum(value).exact_text()


def python_value(value: Value) -> PlainValue:
    return datum(value).python_value()


def same(a: Value, b: Value) -> bool:
    """Whatever form each is shown in."""
    return datum(datum(a).operand()).same(datum(datum(b).operand()))


def is_exact(value: Value) -> bool:
    if isinstance(value, Number):
        return value.is_exact
    if isinstance(value, Datum):
        return all(map(is_exact, value.numbers()))
    return not isinstance(value, list) or all(map(is_exact, value))


def rational(value: Value) -> fmpq | None:
    return value.rational if isinstance(value, Number) else None
