"""Totals, averages and order of a list."""

from collections.abc import Callable
from operator import add, attrgetter, mul

from flint import arb, fmpz

from curious.functions.errors import require
from curious.functions.registry import Topic
from curious.functions.values import exponents
from curious.functions.values.number import ONE, ZERO, Number

topic = Topic("Lists and statistics", from_thesis=True)

_EXACT_GEOMETRIC_MEAN_BITS = 100_000
_SHORT_DENOMINATOR = 1000  # a running total of such fractions does not grow


def _combine(numbers: list[Number], operation: Callable[[Number, Number], Number]) -> Number:
    """Combine halves, as a running total would rework its growing digits once for every item."""
    if len(numbers) <= 2:
        return operation(*numbers) if len(numbers) == 2 else numbers[0]
    middle = len(numbers) // 2
    return operation(_combine(numbers[:middle], operation), _combine(numbers[middle:], operation))


@topic.function(("total of 1, 2, 3 and 4", "[1, 2, 3, 4]", "10"))
def sum_(numbers: list[Number]) -> Number:
    """Add up all the numbers in a list: their sum or total."""
    short = [n.rational for n in numbers if n.rational is not None and n.rational.q <= _SHORT_DENOMINATOR]
    return Number.of(sum(short)) if len(short) == len(numbers) else _combine(numbers, add)


@topic.function(("multiply 2, 3 and 4 together", "[2, 3, 4]", "24"), aliases="prod")
def product(numbers: list[Number]) -> Number:
    """Multiply all the numbers in a list together: their product."""
    if any(number.sign() == 0 for number in numbers):
        return ZERO
    return _combine(numbers, mul) if numbers else ONE


@topic.function(("how many numbers are in 4, 8, 15", "[4, 8, 15]", "3"), aliases="len")
def length(numbers: list[Number]) -> fmpz:
    """Count how many items or elements a list has: its length or size."""
    return fmpz(len(numbers))


@topic.function(("mean of 1, 2 and 6", "[1, 2, 6]", "3"), domain="not empty")
def mean(numbers: list[Number]) -> Number:
    """Find the arithmetic mean of a list of numbers."""
    require(bool(numbers), "numbers", "must not be empty")
    return sum_(numbers) / len(numbers)


@topic.function(("average of 10 and 15", "[10, 15]", "12.5"), domain="not empty", aliases="avg")
def average(numbers: list[Number]) -> Number:
    """Find the average (avg) of a list of numbers."""
    return mean(numbers)


@topic.function(("median of 7, 1, 4 and 2", "[7, 1, 4, 2]", "3"), domain="not empty")
def median(numbers: list[Number]) -> Number:
    """Find the median of a list of numbers: the middle value once they are in order."""
    require(bool(numbers), "numbers", "must not be empty")
    return mean(ascending_sort(numbers)[(len(numbers) - 1) // 2 : len(numbers) // 2 + 1])


@topic.function(
    ("geometric mean of 2 and 8", "[2, 8]", "4"), domain="not empty, no negative numbers", aliases="geomean gmean"
)
def geometric_mean(lst: list[Number]) -> Number:
    """Find the geometric mean of a list of numbers: the nth root of their product."""
    require(bool(lst), "lst", "must not be empty")
    lowest_sign = min(number.sign() for number in lst)
    require(lowest_sign >= 0, "lst", "must hold no negative numbers")
    if lowest_sign == 0 or sum(number.bits for number in lst) <= _EXACT_GEOMETRIC_MEAN_BITS:
        return exponents.root(product(lst), len(lst))
    logarithms = sum((number.enclosure().log() for number in lst), arb(0))
    return Number.approximately((logarithms / len(lst)).exp())


@topic.function(("largest of 3, 9 and 4", "[3, 9, 4]", "9"), domain="not empty", aliases="max")
def max_value(lst: list[Number]) -> Number:
    """Find the maximum of a list: its largest, biggest or highest number."""
    require(bool(lst), "lst", "must not be empty")
    return max(lst)


@topic.function(("smallest of 3, 9 and 4", "[3, 9, 4]", "3"), domain="not empty", aliases="min")
def min_value(lst: list[Number]) -> Number:
    """Find the minimum of a list: its smallest, least or lowest number."""
    require(bool(lst), "lst", "must not be empty")
    return min(lst)


@topic.function(("sort 3, 1, 2", "[3, 1, 2]", "[1, 2, 3]"), aliases="sort sorted")
def ascending_sort(lst: list[Number]) -> list[Number]:
    """Sort a list in ascending, or increasing, order, from smallest to largest."""
    if all(number.rational is not None for number in lst):
        return sorted(lst, key=attrgetter("rational"))
    return sorted(lst)


@topic.function(("sort 3, 1, 2 from high to low", "[3, 1, 2]", "[3, 2, 1]"))
def descending_sort(lst: list[Number]) -> list[Number]:
    """Sort a list in descending, or decreasing, order, from largest to smallest."""
    return ascending_sort(lst)[::-1]
