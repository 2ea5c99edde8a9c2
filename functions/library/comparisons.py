"""Comparisons and logic."""

from curious.functions.registry import Topic
from curious.functions.values.quantity import Amount, common_unit

topic = Topic("Comparisons and logic")


def _order(x: Amount, y: Amount) -> int:
    (first, second), _ = common_unit([x, y])
    return (first - second).sign()


@topic.function(("is 0.75 the same as 3/4", "0.75, 3/4", "yes"), shown="{0} = {1}")
def is_equal(x: Amount, y: Amount) -> bool:
    """Check whether two amounts are equal: the same, or equivalent, in value."""
    return _order(x, y) == 0


@topic.overload("is_equal")
def _same_truth(x: bool, y: bool) -> bool:
    return x == y


@topic.overload("is_equal")
def _same_items(x: list[Amount], y: list[Amount]) -> bool:
    return len(x) == len(y) and all(map(is_equal, x, y))


@topic.function(("is 2/3 less than 0.7", "2/3, 0.7", "yes"), shown="{0} < {1}")
def is_less(x: Amount, y: Amount) -> bool:
    """Check whether x is less than y: smaller, lower, under or below it."""
    return _order(x, y) < 0


@topic.function(("is 2/3 more than 0.7", "2/3, 0.7", "no"), shown="{0} > {1}")
def is_greater(x: Amount, y: Amount) -> bool:
    """Check whether x is greater than y: more, bigger, larger, over or above it."""
    return _order(x, y) > 0


@topic.function(("is 5 at most 5", "5, 5", "yes"), shown="{0} ≤ {1}")
def is_at_most(x: Amount, y: Amount) -> bool:
    """Check whether x is at most y: less than or equal to it, no more than it, or within it."""
    return _order(x, y) <= 0


@topic.function(("is 4 at least 5", "4, 5", "no"), shown="{0} ≥ {1}")
def is_at_least(x: Amount, y: Amount) -> bool:
    """Check whether x is at least y: greater than or equal to it, no less than it, or enough for it."""
    return _order(x, y) >= 0


@topic.function(("is 9 not prime", "is_prime(9)", "yes"), shown="not {0}")
def is_not(claim: bool) -> bool:
    """Negate a claim: check that it is not so, or false."""
    return not claim


@topic.function(("is 2 both even and prime", "is_even(2), is_prime(2)", "yes"), folds=True, shown="{0} and {1}")
def both(first: bool, second: bool) -> bool:
    """Check whether both of two claims are true: the one and the other."""
    return first and second


@topic.function(("is 9 either even or prime", "is_even(9), is_prime(9)", "no"), folds=True, shown="{0} or {1}")
def either(first: bool, second: bool) -> bool:
    """Check whether either of two claims is true: the one or the other, or both."""
    return first or second
