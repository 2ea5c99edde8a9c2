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
        ("2-1/2% of $1000", 25, "USD"),
        ("$1000 * 4-1/2%", 45, "USD"),
        ("4-1/2% of 200", 9, None),
        ("5ft-10in in cm", 177.8, "centimeter"),
        ("(1-15%) * 200", 170, None),
        ("£1-50p", 0.5, "GBP"),
        ("5-0xff", -250, None),
        ("40 ml * 3 shots", 120, "milliliter"),
        ("2 kg * 5 stones", 10, "kilogram"),
        ("(2 + 3) shots * 40 ml", 200, "milliliter"),
        ("3 shots * 40 ml in L", 0.12, "liter"),
        ("4 bars * 100 g in kg", 0.4, "kilogram"),
        ("4 rods * 3 m in feet", 12 / 0.3048, "foot"),
        ("2 cups * 250 ml", 500, "milliliter"),
        ("2 bars * 500 ml in L", 1, "liter"),
        ("2 bars * 3 m^2", 600_000, "newton"),
        ("2 cups * 120 g/cup", 240, "gram"),
        ("3 moles * R * 300 K", 7483.016356, "joule"),
        ("5 tablets a day * 1 week", 35, None),
        ("10 pages each day * 1 week", 70, None),
        ("3 each day * 1 month", 91.25, None),
        ("3 times a day for 2 weeks", 42, None),
        ("500 mg every 8 hours * 7 days", 10_500, "milligram"),
        ("1010_2 in decimal", 10, None),
        ("17_8 in decimal", 15, None),
        ("777_8 + 1", 512, None),
        ("0.000_1", 0.0001, None),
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
        ("1-2 million", [-1_999_999, 1_000_000, 2_000_000]),
        ("500-2 million", [-1_999_500, 500_000, 2_000_000]),
        ("2-3 hundred", [-298, 200, 300]),
        ("2-3 dozen", [-34, 24, 36]),
        ("($20-30) * 3", [-30, 60, 90]),
        ("sum($20-30, $5)", [-5, 25, 35]),
        ("(10-15%) * 200", [1700, 20, 30]),
        ("50p-£1", [-0.5, 0.5, 1]),
        ("what is $20-30", [-10, 20, 30]),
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


@pytest.mark.parametrize("line", ["7lb-4oz", "200-1/2%", "(1-1/2%) * 200", "5 red pills a day * 1 week"])
def test_a_doubtful_reading_is_not_asserted(calculator, line):
    assert calculator.ask(line).status == "unsure"


@pytest.mark.parametrize("line", ["19_8", "1_00", "12_50", "3.14_15"])
def test_a_suffix_that_is_no_base_is_an_error(calculator, line):
    assert calculator.ask(line).status == "error"
