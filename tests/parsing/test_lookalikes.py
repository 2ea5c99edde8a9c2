"""Words that only look like units, and marks that only look like sums."""

import pytest

from curious.engine.language.scope import Scope
from curious.engine.parsing.english import english_tokens
from curious.engine.parsing.lexer import lex
from curious.engine.parsing.tagging import unit_of


def units(line):
    tokens = english_tokens(line, lex(line, Scope()), Scope())
    return [unit.unit_name() or unit.name for token in tokens if (unit := unit_of(token.measure))]


@pytest.mark.parametrize(
    ("line", "found"),
    [
        ("8 bars of 6 m, total length", ["meter"]),
        ("3 shots at $4 each", ["USD"]),
        ("4 rods of 3 m", ["meter"]),
        ("5 stones weigh 2 kg each", ["kilogram"]),
        ("2 bars plus 10 psi", ["bar", "pound_force_per_square_inch"]),
        ("12 knots for 3 hours", ["knot", "hour"]),
        ("2 sticks of butter in grams", ["butter_stick", "gram"]),
        ("2 sticks of dynamite in grams", ["gram"]),
        ("2 sticks of celery fried in butter", []),
        ("1.5% in mm per metre", ["percent", "millimeter / meter"]),
        ("how many feet per mile", ["foot", "mile"]),
        ("square footage of 12 by 14 feet", ["foot ** 2", "foot", "foot"]),
        ("2 hours every second day", ["hour", "day"]),
    ],
)
def test_a_word_is_a_unit_where_the_line_bears_it_out(line, found):
    assert units(line) == found


@pytest.mark.parametrize(
    ("line", "value", "unit"),
    [
        ("8 bars of 6 m, total length", 48, "meter"),
        ("8 bars x 6 m", 48, "meter"),
        ("12 knots * 3 h in km", 66.672, "kilometer"),
        ("2 sticks of butter in cups", 1, "cup"),
        ("$67,800 a year in dollars per month", 5650, "USD / month"),
        ("a fall of 3 cm over 2 m in mm per metre", 15, "millimeter / meter"),
        ("5 kg * 3 m/s in kg m/s", 15, "kilogram * meter / second"),
        ("what is 12 km/h in min per km", 5, "minute / kilometer"),
        ("15 km to the litre in mpg", 35.2821875, "mile / gallon"),
        ("600 mg each day in grams per week", 4.2, "gram / week"),
        ("5'-10\" in inches", 70, "inch"),
        ("212 - 555 - 199", -542, None),
        ("1000-200-300", 500, None),
        ("$20 - 30", -10, "USD"),
        ("$20-$30+$50", 40, "USD"),
        ("100-15%", 85, None),
        ("1080p in GBP", 10.8, "GBP"),
    ],
)
def test_it_is_asserted(calculator, line, value, unit):
    reply = calculator.ask(line)
    assert (reply.status, reply.value, reply.unit) == ("answer", pytest.approx(value), unit)


@pytest.mark.parametrize(
    ("line", "values"),
    [
        ("$20-30", [-10, 20, 30]),
        ("$20-$30", [-10, 20, 30]),
        ("10-15%", [8.5, 10, 15]),
        ("5-10 kg in g", [5000, 10_000]),
        ("$50-60k", [-59_950, 50_000, 60_000]),
        ("what is $20-30", [-10]),
    ],
)
def test_a_range_is_offered(calculator, line, values):
    reply = calculator.ask(line)
    assert (reply.status, [candidate.value for candidate in reply.candidates]) == ("unsure", values)


@pytest.mark.parametrize(
    "line", ["212-555-0199", "1-800-555-0199", "(212) 555-0199", "what is 555-0199", "123-45-6789", "1080p"]
)
def test_a_number_that_names_something_is_declined(calculator, line):
    assert calculator.ask(line).status == "decline"
