"""The unit that a pack's parameter is in, and converting the quantities that it is given."""

import re
from collections.abc import Iterator

from curious.engine.language.program import Literal, walk
from curious.engine.language.scope import Scope
from curious.engine.parsing.lexer import lex
from curious.engine.parsing.units import read_target
from curious.engine.system.errors import CuriousError
from curious.functions import MismatchError, Number, Parameter, Value
from curious.functions.context import doubt, remark
from curious.functions.values.protocol import DEFAULT_DIGITS
from curious.functions.values.quantity import Quantity, plain
from curious.functions.values.unit import PERCENT, Unit

# A unit counts where it is all that follows one of these, up to the end of its clause.
_UNIT_PLACES = r"(?:^|\b(?:in|as an?|as|number of|units?:?) |[(\[]|[,;] )(?=((?:[^,;:()\[\].]|\.(?=\S))+))"
_FRACTION = r"\bfraction|\bdecimal|\b0\.\d|\b0 (?:and|to) 1\b"


def units_named(parameter: str, description: str) -> list[Unit]:
    """By the description or else by the name, as in `mass_kg`. Several for a word such as "pounds"."""
    parts = parameter.split("_")
    endings = [" ".join(parts[at:]) for at in range(1, len(parts))]
    endings += [parameter] * (len(parameter) > 3 and parameter.endswith("s"))
    for phrase in (*_possible_units(description), *endings):
        if units := units_spelt(phrase):
            return units
    return []


def units_spelt(phrase: str) -> list[Unit]:
    try:
        tokens = lex(phrase)
        found = read_target(tokens, 0, Scope()) if tokens else None
    except CuriousError:
        return []
    if found is None or found[1] < len(tokens):
        return []
    return [node.value for node in walk(found[0]) if isinstance(node, Literal) and isinstance(node.value, Unit)]


def _possible_units(description: str) -> Iterator[str]:
    """Those after "in" come first."""
    places = sorted(re.finditer(_UNIT_PLACES, description, re.IGNORECASE), key=lambda place: place[0].lower() != "in ")
    for place in places:
        yield re.split(r" (?:in|above|below|from|of|at|for|if|when|since|until|between) ", place[1].strip())[0]


def is_fraction(description: str) -> bool:
    return re.search(_FRACTION, description.lower()) is not None


def in_own_unit(value: Value, parameter: Parameter, description: str) -> Value:
    """The value with a bare number in place of each quantity."""
    units = units_named(parameter.name, description)

    def bare(quantity: Quantity) -> Number:
        if units:
            return _converted(quantity, units, parameter.name)
        if quantity.unit.is_share and is_fraction(description):
            return plain(quantity)
        return _unconverted(quantity, parameter.name)

    if isinstance(value, list):
        first = next(item for item in value if isinstance(item, Quantity))
        alike = [item.to(first.unit) if isinstance(item, Quantity) and not units else item for item in value]
        return [bare(item) if isinstance(item, Quantity) else item for item in alike]
    assert isinstance(value, Quantity)
    return parameter.received(bare(value))


def _converted(quantity: Quantity, units: list[Unit], parameter: str) -> Number:
    if fitting := next((unit for unit in units if quantity.unit.measures(unit)), None):
        return quantity.in_unit(fitting)
    for unit in units:
        # "5%" and "$200" will do for "percent a year" and "dollars per month".
        counted = Unit(unit.terms[:1])
        if (counted == PERCENT or counted.is_money) and quantity.unit.measures(counted):
            return quantity.in_unit(counted)
        if unit.is_money and quantity.unit.is_money:
            doubt(f"{parameter} is in {unit.currency}, and {quantity.brief(DEFAULT_DIGITS)} was not exchanged.")
            return quantity.in_unit(quantity.unit.standard) * unit.standard.factor / unit.factor
    raise MismatchError(f"must be in {units[0].label()}, or in a unit that converts to it", parameter)


def _unconverted(quantity: Quantity, parameter: str) -> Number:
    if quantity.unit.is_money:
        return quantity.in_unit(quantity.unit.standard)
    if quantity.unit != PERCENT and not quantity.unit.is_duration:
        raise MismatchError("must be a plain number, since the docstring names no unit for it", parameter)
    remark(f"{parameter} has no unit in the docstring, so it is {quantity.number.brief(DEFAULT_DIGITS)}")
    return quantity.number
