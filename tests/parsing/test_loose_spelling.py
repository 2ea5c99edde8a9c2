"""Notation as people really type it: with slips, spaces, letters for constants, and values before the question."""

import pytest

from curious.engine.language.scope import Scope
from curious.engine.parsing.lexer import lex
from curious.engine.parsing.statements import read_layout
from curious.engine.parsing.tokens import Type
from curious.engine.parsing.typed import parse_typed
from curious.functions.tables.ingredients import find_ingredient
from curious.functions.tables.units import readings_of

SAME = {
    "37 celcious in farenhight": "37 celsius in fahrenheit",
    "3 kilamiturs in miles": "3 kilometers in miles",
    "4 yrads to incehs": "4 yards to inches",
    "2 killomitres to meetres": "2 km to m",
    "3 sqaure meetrs * 2 m to cubik feet": "3 m^2 * 2 m to cubic feet",
    "2 nautical milse to km": "2 nmi to km",
    "3 kilowat hours to joules": "3 kWh to J",
    "40 UK miles per gallon to km/l": "40 UK mpg to km/l",
    "10 km/l to imperial miles per gallon": "10 km/l to UK mpg",
    "8 US miles to km": "8 miles to km",
    "5 ' 9 to cm": "5 ft 9 in to cm",
    "5 ' 9 \" + 6 ' 1 \"": "5 ft 9 in + 6 ft 1 in",
    '60" - 3 * 11-3/4"': "60 in - 3 * 11.75 in",
    '60" + 11-3/4"': "60 in + 11.75 in",
    '47"/11-3/4"': "47 in / 11.75 in",
    "3 kg * c^2": "3 kg * speed_of_light()^2",
    "h * 5e14 Hz": "planck_constant * 5e14 Hz",
    "G * 6e24 kg / (6.4e6 m)^2": "gravitational_constant * 6e24 kg / (6.4e6 m)^2",
    "sqrt(2 * g * 5 m)": "sqrt(2 * gravity() * 5 m)",
    "98 N / g to kg": "98 N / gravity() to kg",
    "a=4,b=1 (a-b)^3": "(a-b)^3 where a = 4, b = 1",
    "a=4 b=-1: a^2-b^2": "a^2-b^2 where a = 4, b = -1",
    "P(Z < 0.7)": "normal_below(0.7)",
    "P(-0.7 < Z)": "normal_above(-0.7)",
    "P(2 > Z >= -1)": "normal_between(-1, 2)",
}


@pytest.mark.parametrize("line", SAME)
def test_a_loose_spelling_reads_as_the_careful_one(ask, line):
    reply = ask(line)
    assert reply.status == "answer"
    assert reply.text.partition("  (")[0] == ask(SAME[line]).text.partition("  (")[0]


@pytest.mark.parametrize(
    ("line", "ending"),
    [
        ("2 kg * g", "19.6133 N  (g as standard gravity)"),
        ("3 kW * h", "3 kWh"),
        ("$2 / g * 5 g", "$10"),
        ("c^2 + 2c - c^2", "= 2c"),
        ("2 km * km", "2 km²"),
        ("x=3, y=2 x", "y = 6"),
        ("round_to_nearest(14.97, 0.1)", "= 15.0"),
        ("round_to_nearest(2.51 m, 0.05 m)", "= 2.50 m"),
    ],
)
def test_answers(ask, line, ending):
    assert ask(line).text.endswith(ending)


@pytest.mark.parametrize(
    "word", ["letters", "ponds", "mouths", "kevin", "Miley", "pionts", "millimiters", "US", "mattress", "silos"]
)
def test_words_names_and_toss_ups_are_no_units(word):
    assert not readings_of(word)


@pytest.mark.parametrize(
    "line", ["5'7\" cm", "9 m² acres", "(90 km / 2 h) mph", "u=[1,2] v=[3,4] u·v", "a=5, b=2 (a+1)^3", "a=5,b=2,2a+b"]
)
def test_what_the_grammar_cannot_tell_is_left_to_the_network(line):
    assert parse_typed(lex(line), Scope()) is None


def test_a_letter_left_without_a_value_is_named(ask):
    reply = ask("a=2, b=3, a*b + c")
    assert reply.status == "unsure"
    assert "No value is given for c" in reply.text


def test_bounds_in_the_wrong_order_are_refused(ask):
    assert ask("P(2 < Z < 1)").status == "error"


def test_a_label_holds_no_equals_sign():
    assert not read_layout("n=4: n^2").label


@pytest.mark.parametrize("line", ["tomorrow's", "yesterday’s date", "next Friday's date"])
def test_a_possessive_day_is_one_moment(line):
    assert [token.type for token in lex(line)] == [Type.MOMENT]


def test_only_harmless_adjectives_are_passed_over():
    assert find_ingredient("uncooked long grain white rice") == find_ingredient("rice")
    assert find_ingredient("firmly packed light brown sugar") == find_ingredient("brown sugar")
    assert find_ingredient("plain cooked rice") == find_ingredient("cooked rice") != find_ingredient("rice")
    assert not any(map(find_ingredient, ["cooked brown rice", "melted cheese", "dried blueberries"]))
