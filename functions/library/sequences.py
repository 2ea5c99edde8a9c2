"""Ranges, series, and the parts of a list."""

from collections.abc import Sequence
from itertools import accumulate

from flint import fmpq, fmpz

from curious.functions.errors import LimitError, require
from curious.functions.registry import Topic
from curious.functions.values.number import Number
from curious.functions.values.quantity import Amount, common_unit, with_unit

topic = Topic("Ranges and parts of lists")

_MOST_STEPS = 1_000_000
_MOST_INEXACT_STEPS = 100_000
_MOST_LIST_BITS = 2**27


def _progression(first: Number, step: Number, count: fmpz) -> list[Number]:
    start, gap = first.rational, step.rational
    most = _MOST_INEXACT_STEPS if start is None or gap is None else _MOST_STEPS
    most = min(most, _MOST_LIST_BITS // (first.bits + step.bits + 1))
    if count > most + 1:
        raise LimitError(f"the list would be past the limit of {most:,} numbers")
    if start is None or gap is None:
        return [first + step * position for position in range(int(count))]
    return [Number(start + gap * position) for position in range(int(count))]


def equal_groups(numbers: Sequence[Number]) -> list[list[int]]:
    """The positions of each different value, in the order of first appearance."""
    if all(number.rational is not None for number in numbers):
        by_value: dict[tuple[fmpz, fmpz], list[int]] = {}
        for position, number in enumerate(numbers):
            assert number.rational is not None
            by_value.setdefault((number.rational.p, number.rational.q), []).append(position)
        return list(by_value.values())
    groups: list[list[int]] = []
    for position in sorted(range(len(numbers)), key=numbers.__getitem__):
        if not groups or numbers[groups[-1][0]] < numbers[position]:
            groups.append([])
        groups[-1].append(position)
    return sorted(groups)


@topic.function(
    ("the numbers from 1 to 5", "1, 5, 1", "[1, 2, 3, 4, 5]"),
    domain="at most 10^6 steps; both ends count",
    defaults={"step": "1"},
)
def number_range(first: Number, last: Number, step: Number) -> list[Number]:
    """List the numbers in a range, from the first to the last inclusive, counting in steps."""
    require(step.sign() != 0, "step", "must not be 0")
    require(step.sign() > 0 or not first < last, "step", "must be positive to count upwards")
    step = -abs(step) if last < first else step
    return _progression(first, step, ((last - first) / step).floor() + 1)


@topic.function(("the first 4 multiples of 7", "7, 4", "[7, 14, 21, 28]"), domain="0 ≤ count ≤ 10^6")
def multiples(x: Number, count: fmpz) -> list[Number]:
    """List the first few multiples of a number: its times table."""
    require(count >= 0, "count", "must be 0 or more")
    return _progression(x, x, count)


def _with_parity(numbers: list[Number], remainder: int) -> list[Number]:
    wholes = [(number, number.settled().whole) for number in numbers]
    return [number for number, whole in wholes if whole is not None and whole % 2 == remainder]


@topic.function(("the even numbers in 1, 2, 3, 4", "[1, 2, 3, 4]", "[2, 4]"))
def evens(numbers: list[Number]) -> list[Number]:
    """Keep only the even numbers of a list or range."""
    return _with_parity(numbers, 0)


@topic.function(("the odd numbers in 1, 2, 3, 4", "[1, 2, 3, 4]", "[1, 3]"))
def odds(numbers: list[Number]) -> list[Number]:
    """Keep only the odd numbers of a list or range."""
    return _with_parity(numbers, 1)


@topic.function(("the squares of 1, 2 and 3", "[1, 2, 3]", "[1, 4, 9]"))
def squares(numbers: list[Number]) -> list[Number]:
    """Square each number of a list or range, giving the list of their squares."""
    return [number * number for number in numbers]


@topic.function(("the different values in 3, 1, 3, 2", "[3, 1, 3, 2]", "[3, 1, 2]"), aliases="uniq")
def distinct(numbers: list[Amount]) -> list[Amount]:
    """List the distinct, unique or different values of a list, with the duplicates removed."""
    values, unit = common_unit(numbers)
    return [with_unit(values[group[0]], unit) for group in equal_groups(values)]


@topic.function(("how many 3s are in 3, 1, 3, 2", "[3, 1, 3, 2], 3", "2"), aliases="countif")
def occurrences(numbers: list[Amount], value: Amount) -> fmpz:
    """Count how many times a value occurs or appears in a list."""
    (wanted, *values), _ = common_unit([value, *numbers])
    return fmpz(sum((number - wanted).sign() == 0 for number in values))


@topic.function(("running totals of 1, 2 and 3", "[1, 2, 3]", "[1, 3, 6]"), aliases="cumsum")
def running_totals(numbers: list[Amount]) -> list[Amount]:
    """List the running totals, or cumulative sums, of a list."""
    values, unit = common_unit(numbers)
    return [with_unit(total, unit) for total in accumulate(values)]


@topic.function(("the 2nd of 5, 8 and 13", "[5, 8, 13], 2", "8"), domain="from 1, or from -1 at the end", aliases="nth")
def item(numbers: list[Amount], position: fmpz) -> Amount:
    """Pick the item, or element, at a position in a list, such as the second or the third."""
    require(bool(numbers), "numbers", "must not be empty")
    require(1 <= abs(position) <= len(numbers), "position", f"must be from 1 to {len(numbers):,}")
    return numbers[int(position) - (position > 0)]


@topic.function(("the digits of 2027", "2027", "[2, 0, 2, 7]"), domain="any; the sign is ignored")
def digits(x: fmpz) -> list[Number]:
    """List the digits of a whole number, from left to right."""
    values = {str(digit): Number(fmpq(digit)) for digit in range(10)}
    return [values[digit] for digit in str(abs(x))]


@topic.function(("the 10th term of 3, 7, 11, …", "3, 4, 10", "39"), domain="n ≥ 1")
def arithmetic_term(first: Number, step: Number, n: fmpz) -> Number:
    """Find the nth term of an arithmetic sequence or progression from its first term and common difference."""
    require(n >= 1, "n", "must be 1 or more")
    return first + step * (n - 1)


@topic.function(("the sum of 10 terms of 3, 7, 11, …", "3, 4, 10", "210"), domain="n ≥ 0")
def arithmetic_series_sum(first: Number, step: Number, n: fmpz) -> Number:
    """Sum the first n terms of an arithmetic series or progression from its first term and common difference."""
    require(n >= 0, "n", "must be 0 or more")
    return first * n + step * (n * (n - 1) // 2)
