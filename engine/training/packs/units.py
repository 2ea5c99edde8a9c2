"""Other ways to write the units and quantities that a docstring names, so that they appear in training."""

from curious.engine.packs.units import units_named, units_spelt
from curious.functions.tables.unit_rows import named_products, rows, spellings
from curious.functions.tables.units import unit_named
from curious.functions.values.unit import PERCENT, Unit

MOST_RELATIVES = 8
_RARE_PREFIXES = ("femto", "pico", "nano", "micro", "deci", "deca", "hecto", "mega", "giga", "centig", "kilot")
_MONEY = ["$", "$", "$", "dollars", "£", "€", "euros"]
_PERCENT = ["%", "%", "percent"]
_IMPLIED = {
    "percentage": _PERCENT,
    "percentile": ["th"],
    **dict.fromkeys("price cost principal amount payment salary deposit balance revenue money".split(), _MONEY),
}
_QUANTITIES = [
    group.split()
    for group in (
        "velocity speed",
        "mass weight weighing",
        "time duration",
        "height high tall",
        "width wide",
        "length long",
        "depth deep",
        "principal borrowed loan",
        "rate interest",
        "price cost",
        "values data numbers",
        "initial starting start",
        "final ending end",
    )
]


def parameter_spellings(name: str, description: str) -> list[str]:
    """Mostly of the parameter's own unit, and sometimes of others that are converted to it."""
    if not (units := units_named(name, description)):
        words = f"{name.replace('_', ' ')} {description}".lower().replace(".", " ").split()
        return list(next((implied for word, implied in _IMPLIED.items() if word in words), []))
    return _spellings(units[0]) * 4 + [_spellings(relative)[0] for relative in _relatives(units[0])]


def example_spellings(words: list[str], sign: str) -> list[str]:
    """Of the unit in the words after a number, or in the sign before it."""
    phrases = [" ".join(words[:count]) for count in range(len(words), 0, -1)]
    return next((_spellings(units[0]) for phrase in (*phrases, sign) if (units := units_spelt(phrase))), [])


def _spellings(unit: Unit) -> list[str]:
    if unit.currency or unit.terms[0] == PERCENT.terms[0]:
        return list(_MONEY if unit.currency else _PERCENT)
    row = rows()[unit.name] if unit.name else named_products().get(frozenset(unit.terms))
    return [unit.label(), *(form for word in (row.words[:2] if row else ()) for form in spellings(word))]


def _relatives(unit: Unit) -> list[Unit]:
    """The table has the everyday units of each kind first."""
    if unit.currency or not unit.dimension:
        return []
    everyday = (row for row in rows().values() if not row.name.startswith(_RARE_PREFIXES))
    alike = [other for row in everyday if (other := unit_named(row.name)).measures(unit) and other != unit]
    return alike[:MOST_RELATIVES]


def related_words(description: str) -> list[str]:
    words = set(description.split())
    return [other for group in _QUANTITIES if words & set(group) for other in group if other not in words]
