"""Results whose unit cannot be what was asked for."""

import re
from collections.abc import Sequence
from itertools import pairwise

from curious.engine.language.program import Call, Literal, Program, call, is_call, walk
from curious.engine.learner.reading import Reading, left_out
from curious.engine.parsing.tagging import unit_of
from curious.engine.parsing.tokens import Tag, Token, Type
from curious.engine.parsing.unit_words import PER
from curious.functions import Number, Value
from curious.functions.tables.unit_rows import named_products
from curious.functions.tables.units import unit_named
from curious.functions.values.quantity import Quantity
from curious.functions.values.unit import Unit

_MONEY = "money"
# What the asking words want the result to measure. They can only cast doubt on a reading, never choose one.
_WANTED = {
    r"how long\b": ("time", "length"),
    r"how (far|tall|wide|deep|thick)\b": ("length",),
    r"how heavy\b|how much (\w+ ){1,4}weigh\b": ("mass",),
    r"what('?s| is| was| will be) (my|the|his|her|our|their) (total )?(pay|wages?|cost|price|bill)\W*$": (_MONEY,),
    r"how much (\w+ ){1,4}(cost|pay|earn|owe)\b": (_MONEY,),
}
_HIGHEST_POWER_OF_LENGTH = 3


def has_odd_unit(program: Program, value: Value | None) -> bool:
    """Such as L·g or min², which come of multiplying the wrong things and which nobody asks for."""
    if not isinstance(value, Quantity) or program.span or is_call(program, "convert"):
        return False
    unit = value.unit
    if unit.name or unit.priced or frozenset(unit.terms) in named_products():
        return False
    above = [(unit_named(name), power) for name, power in unit.terms if power > 0]
    if all(_bases(part) == {"length"} for part, _ in above):
        return dict(unit.dimension).get("length", 0) > _HIGHEST_POWER_OF_LENGTH
    is_known = any(unit.measures(unit_named(name)) for name in ("joule", "coulomb", "newton second", "watt"))
    return sum(power for _, power in above) > 1 and not is_known


def misses_what_is_asked(reading: Reading, tokens: Sequence[Token]) -> bool:
    """As hours do where pay is asked for, and as mere counts do for "how long"."""
    if _drops_a_period(reading, tokens) or _counts_in_money(reading, tokens):
        return True
    text = " ".join(token.text.lower() for token in tokens)
    wanted = {base for asking, bases in _WANTED.items() if re.search(rf"\b({asking})", text) for base in bases}
    if not wanted:
        return False
    if isinstance(reading.value, Quantity):
        return not reading.value.unit.is_share and wanted.isdisjoint(_bases(reading.value.unit))
    # Prices are often written with no currency, and lengths with no unit.
    if wanted in ({_MONEY}, {"length"}) or not (isinstance(reading.value, Number) and reading.is_arithmetic):
        return False
    return not any(t.tag in (Tag.QUANTITY, Tag.UNIT) or t.type is Type.MOMENT or t.incidental for t in tokens)


def per_period(program: Program, tokens: Sequence[Token]) -> Program | None:
    """An amount "a day" as a rate, where the unit asked for is "a day" too."""
    if not (isinstance(program, Call) and program.name == "convert" and (target := unit_of(program.arguments[1]))):
        return None
    amount, asked = program.arguments
    periods = (unit_of(t.measure) for t in tokens if t.tag is Tag.UNIT and t.measure and t.measure.span != asked.span)
    period = next((unit for unit in periods if unit and (unit.name, -1) in target.terms), None)
    return call("convert", call("division", amount, Literal(period)), asked) if period else None


def _counts_in_money(reading: Reading, tokens: Sequence[Token]) -> bool:
    """As $20 ÷ 3 does for "how many can I buy"."""
    if not (isinstance(reading.value, Quantity) and reading.value.unit.is_money):
        return False
    asks = [at for at, token in enumerate(tokens) if token.text.lower() in ("many", "much")]
    is_count = bool(asks) and tokens[asks[-1]].text.lower() == "many"
    is_quotient = any(is_call(node, "division") or is_call(node, "floor_division") for node in walk(reading.program))
    return is_count and is_quotient and not any(token.tag is Tag.UNIT for token in tokens[asks[-1] :])


def _drops_a_period(reading: Reading, tokens: Sequence[Token]) -> bool:
    """Whether a count "a day", times a period, came out as a duration."""
    value = reading.value
    if not (isinstance(value, Quantity) and value.unit.is_duration):
        return False
    called = {node.name for node in walk(reading.program) if isinstance(node, Call)}
    if "multiplication" not in called or "division" in called:
        return False
    unused, is_count = left_out(reading.program, tokens), False
    for before, token in pairwise(tokens):
        if before.is_numeric:
            is_count = not _is_duration(unit_of(before.measure))
        if is_count and before.text.lower() in PER and token in unused and _is_duration(unit_of(token.measure)):
            return True
    return False


def _is_duration(unit: Unit | None) -> bool:
    return unit is not None and unit.is_duration


def _bases(unit: Unit) -> set[str]:
    return {_MONEY} if unit.currency else {base for base, power in unit.dimension if power > 0}
