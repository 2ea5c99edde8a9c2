"""The factor behind a conversion of units."""

from curious.engine.answering.working.text import bracketed, exact, outcome
from curious.engine.evaluation.evaluator import Step
from curious.functions.library.conversions import convert
from curious.functions.values.number import ONE, Number
from curious.functions.values.quantity import Quantity
from curious.functions.values.quantity_text import with_label

_TWO = Number.of(2)
_LONGEST_FACTOR = 20


def by_factor(step: Step) -> list[str]:
    given, result = step.arguments[0], step.value
    if not isinstance(given, Quantity) or not isinstance(result, Quantity) or given.unit == result.unit:
        return []
    one, two = (convert(Quantity(count, given.unit), result.unit).number for count in (ONE, _TWO))
    if not all(number.is_exact for number in (one, two, given.number)):
        return []
    amount, end, factor = exact(given.number), outcome(result.number), two - one
    if two * 2 == one:
        return [f"the units are reciprocal: {bracketed(exact(one))} ÷ {bracketed(amount)} {end}"]
    if factor != one:
        offset = one - factor
        shift = f"{'−' if offset.sign() < 0 else '+'} {exact(abs(offset))}"
        return [f"the scales start at different points: {amount} × {bracketed(exact(factor))} {shift} {end}"]
    units, sign = (given.unit, result.unit), "×"
    if _awkwardness(ONE / factor) < _awkwardness(factor):
        units, sign, factor = (result.unit, given.unit), "÷", ONE / factor
    relation, size = ("=", exact(factor)) if len(exact(factor)) <= _LONGEST_FACTOR else outcome(factor).split()
    return [
        f"{with_label('1', units[0])} {relation} {with_label(size, units[1])}",
        f"{amount} {sign} {bracketed(size)} {end if relation == '=' else '≈' + end[1:]}",
    ]


def _awkwardness(factor: Number) -> tuple[bool, int]:
    """People know that a mile is 1.609344 km, and not that a kilometre is 15625/25146 miles."""
    return "/" in exact(factor), len(exact(factor))
