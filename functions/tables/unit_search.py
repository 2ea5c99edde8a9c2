"""Searches the units and currencies, for the catalogue."""

from curious.functions.tables.unit_rows import Row, currencies, rows, spellings
from curious.functions.tables.units import readings_of, unit_named
from curious.functions.values.number import ONE
from curious.functions.values.quantity import Quantity

_EVERYTHING = frozenset({"unit", "units"})
_MONEY = frozenset({"currency", "currencies"})
_SHOWN_DIGITS = 10
_SHOWN_ALIASES = 4
_FAMILIAR = "liter joule watt pascal newton volt ohm coulomb hertz byte degree byte_per_second".split()


def find_units(query: str) -> dict[str, list[tuple[str, str, str]]]:
    """By topic, each unit's name, size and other names. The query is a unit, a topic, part of a name, or "units"."""
    query = query.strip()
    wanted = "money" if query.lower() in _MONEY else query.lower().removesuffix(" units")
    names = {name for name, _ in readings_of(query)}
    found: dict[str, list[tuple[str, str, str]]] = {}
    for row in rows().values():
        words = [*row.topic.lower().replace(",", "").split(), *row.name.lower().split("_")]
        if row.name in names or wanted in _EVERYTHING or (wanted and all(word in words for word in wanted.split())):
            found.setdefault(row.topic, []).append((row.name.replace("_", " "), _size(row), _aliases(row)))
    return found


def _size(row: Row) -> str:
    unit = unit_named(row.name)
    if row.topic == "Money" or unit.is_temperature:
        return ""
    one = Quantity(ONE, unit)
    if not unit.dimension:
        return f"= {unit.factor.plain(_SHOWN_DIGITS)}"
    familiar = next((other for other in map(unit_named, _FAMILIAR) if other.measures(unit)), unit.in_bases)
    if familiar == unit:
        return ""
    number = one.in_unit(familiar)
    return f"{'≈' if '≈' in number.display(_SHOWN_DIGITS) else '='} {number.plain(_SHOWN_DIGITS)} {familiar.label()}"


def _aliases(row: Row) -> str:
    entries = currencies()[row.name].aliases if row.topic == "Money" else row.symbols
    aliases = dict.fromkeys(spellings(entry.partition("~")[0])[-1] for entry in entries)
    return ", ".join(list(aliases)[:_SHOWN_ALIASES])
