"""Sums of fractions, percentages, and common divisors and multiples."""

from flint import fmpq, fmpz

from curious.engine.answering.working.text import bracketed, exact, outcome
from curious.engine.evaluation.evaluator import Step
from curious.functions import Number, Value
from curious.functions.values.quantity import Quantity
from curious.functions.values.showing import rational
from curious.functions.values.unit import PERCENT

_SIGNS = {"addition": "+", "subtraction": "−"}
_MOST_DIVISIONS = 30


def _percent(value: Value) -> fmpq | None:
    return value.number.rational if isinstance(value, Quantity) and value.unit == PERCENT else None


def _size(value: Value) -> fmpq | None:
    """Of a number, or of a quantity other than a percentage."""
    return rational(value.number if isinstance(value, Quantity) and value.unit != PERCENT else value)


def common_denominator(step: Step) -> list[str]:
    x, y = map(rational, step.arguments)
    if x is None or y is None or x.q == y.q == 1:
        return []
    below, sign = x.q.lcm(y.q), _SIGNS[step.name]
    left, right = (x * below).p, (y * below).p
    above = left + right if step.name == "addition" else left - right
    lines = [f"common denominator: lcm({x.q}, {y.q}) = {below}"] if x.q != y.q else []
    for fraction in (x, y):
        if (times := below // fraction.q) != 1:
            lines.append(
                f"{fraction} = ({fraction.p} × {times})/({fraction.q} × {times}) = {fraction.p * times}/{below}"
            )
    second = f"{right}/{below}" if right >= 0 else f"({right}/{below})"
    lines.append(f"{left}/{below} {sign} {second} = ({left} {sign} {bracketed(str(right))})/{below} = {above}/{below}")
    if (shared := above.gcd(below)) != 1 and above != 0:
        lines.append(f"cancel {shared}: {above}/{below} = {fmpq(above, below)}")
    return lines


def _share_of(percent: fmpq, whole: fmpq) -> list[str]:
    share = exact(percent / 100)
    return [
        f"{bracketed(exact(percent))}% = {exact(percent)} ÷ 100 = {share}",
        f"{share} × {bracketed(exact(whole))} = {exact(percent / 100 * whole)}",
    ]


def percentage_of(step: Step) -> list[str]:
    for first, second in (step.arguments, step.arguments[::-1]):
        percent, whole = _percent(first), _size(second)
        if percent is not None and whole is not None and _size(step.value) == percent / 100 * whole:
            return _share_of(percent, whole)
    return []


def percentage_change(step: Step) -> list[str]:
    whole, percent, result = _size(step.arguments[0]), _percent(step.arguments[1]), _size(step.value)
    if whole is None or percent is None or result is None:
        return []
    change = percent / 100 * whole
    if result != (whole + change if step.name == "addition" else whole - change):
        return []
    return [
        *_share_of(percent, whole),
        f"{exact(whole)} {_SIGNS[step.name]} {bracketed(exact(change))} = {exact(result)}",
    ]


def to_percentage(step: Step) -> list[str]:
    share, percent = rational(step.arguments[0]), _percent(step.value)
    return [] if share is None or percent is None else [f"per hundred: {exact(share)} × 100 {outcome(percent)}"]


def _wholes(step: Step) -> list[fmpz]:
    """The larger first."""
    return sorted((abs(a.whole) for a in step.arguments if isinstance(a, Number) and a.whole), reverse=True)


def euclid(step: Step) -> list[str]:
    if len(wholes := _wholes(step)) != 2:
        return []
    (larger, smaller), lines = wholes, []
    while smaller:
        times, rest = divmod(larger, smaller)
        lines.append(f"{exact(larger)} = {exact(times)} × {exact(smaller)} + {exact(rest)}")
        larger, smaller = smaller, rest
    last = f"the last divisor: gcd({wholes[0]}, {wholes[1]}) = {exact(larger)}"
    return [*lines, last] if len(lines) <= _MOST_DIVISIONS else []


def lowest_multiple(step: Step) -> list[str]:
    if not (lines := euclid(step)):
        return []
    x, y = _wholes(step)
    return [*lines, f"lcm({x}, {y}) = {exact(x)} × {exact(y)} ÷ {exact(x.gcd(y))} = {exact(x.lcm(y))}"]
