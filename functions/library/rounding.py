"""From any number to a whole one, and back."""

from flint import fmpq, fmpz

from curious.functions.registry import Topic
from curious.functions.values.number import Number

topic = Topic("Rounding", from_thesis=True)


@topic.function(("round 2.1 up", "2.1", "3"), aliases="ceiling")
def ceil(x: Number) -> fmpz:
    """Round a number up to the next whole number, its ceiling."""
    return -(-x).floor()


@topic.function(("round -2.7 down", "-2.7", "-3"))
def floor(x: Number) -> fmpz:
    """Round a number down to the whole number below, its floor."""
    return x.floor()


@topic.function(("round 2.5", "2.5", "3"), domain="any; halves go away from zero")
def round_(x: Number) -> fmpz:
    """Round a number to the nearest whole number."""
    return x.sign() * (abs(x) + fmpq(1, 2)).floor()


@topic.function(("drop the decimals of -2.7", "-2.7", "-2"), aliases="trunc int")
def float_to_int(value: Number) -> fmpz:
    """Truncate a decimal or float to an integer by dropping its fractional part."""
    return value.sign() * abs(value).floor()


@topic.function(("convert 7 to a float", "7", "7"))
def int_to_float(value: Number) -> Number:
    """Convert an integer to the same number as a float, or floating-point decimal."""
    return value
