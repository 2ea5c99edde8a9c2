"""What people bring with them from Python, spreadsheets, qalc and fend."""

import math

import pytest

from curious.engine.language.scope import Scope
from curious.engine.parsing.lexer import lex
from curious.engine.parsing.typed import parse_typed

NUMBERS = {
    **{"1_2_3": 123, "1_000.000_1": 1000.0001, "1 sextillion": 1e21, "max(-60,1e9)": 1e9, "1,5e3": 1500},
    **{"-7 rem 3": -1, "-7 %% 3": 2, "0b1011 0010 ∧ 0b0111 0001": 48, "1<2 ∧ 2<3": True, "2<1 || 1<2": True},
    **{"sec 60°": 2, "csc pi/6": 2, "cot(pi/2)": 0, "sec^2(1)": math.cos(1) ** -2, "sec^-1(2)": math.pi / 3},
    **{"asinh -1": math.asinh(-1), "acosh 1": 0, "atanh 0.5": math.atanh(0.5), "sinh^-1(1)": math.asinh(1)},
    **{f"atan2({y}, {x})": math.atan2(y, x) for y in (-2, 0, 3) for x in (-1, 0, 5) if x or y},
    **{"gamma(5)": 24, "gamma(-0.5)": math.gamma(-0.5), "zeta(-1)": -1 / 12, "erf(-1)": math.erf(-1)},
    **{"frac(-3.7)": -0.7, "sign(-2 m)": -1, "log1p(1)": math.log(2), "root(27, 3)": 3, "floor -3.5": -4},
    **{"math.log(100)": math.log(100), "Math.PI": math.pi, "PI()": math.pi, "math.sin(math.radians(30))": 0.5},
    **{"sum(x^2, 1, 10)": 385, "sum(i, i, 1, 100)": 5050, "product(k; 1; 5; k)": 120, "abs(3+4j)": 5},
    **{"solve(2x=8)+1": 5, "x*y where x = 3, y = 4": 12, "sqrt 9/16": 0.75, "1.5(4)": 6},
    **{"10 m / sec - 2 m/s": 8, "sec to ms": 1000, "1/s to Hz": 1, "1 kg m^2 s^-2 to J": 1, "5j + 3j": 8},
    **{"52!/(5!47!)": 2598960, "³√8": 2, "acos(0.5) deg": 60, "atan2(1, 1)°": 45, "2^-1 to bin": "0b0.1"},
    **{"1 m s^-1 to km/h": 3.6, '"2020-11-05" - "2020-10-05"': 31},
}
SHOWN = {
    "255 to oct": "255 in base 8 = 0o377",
    "0.1 to binary": "0.1 in base 2 = 0b0.0(0011)",
    "-1.5 to hex": "-1.5 in base 16 = -0x1.8",
    "10000 s to time": "10,000 s = 2 h 46 min 40 s",
    "@2027-03-15 + 1 day": "15 March 2027 + 1 day = Tuesday 16 March 2027",
    "pi to 1 dp": "π to 1 place = 3.1",
    "pi to 1 sf": "π to 1 significant figure = 3",
    "round(5 km in miles)": "round(5 km in mi) = 3 mi",
    "1 km to m to cm": "1 km = 100,000 cm",
    "simplify_ratio(12:18)": "simplify_ratio([12, 18]) = 2:3",
    "normal_between(-1e99, 1e99)": "normal_between(-1e99, 1e99) ≈ 1",
    "normal_between(-60, 1e99)": "normal_between(-60, 1e99) ≈ 1",
    "erf(-1000)": "error_function(-1000) ≈ -1",
}


@pytest.mark.parametrize(("line", "value"), NUMBERS.items())
def test_the_value_is_right_and_its_call_gives_it_again(ask, line, value):
    reply = ask(line)
    assert reply.value == pytest.approx(value)
    again = ask(reply.call)
    assert (again.value, again.unit) == (reply.value, reply.unit)


@pytest.mark.parametrize(("line", "text"), SHOWN.items())
def test_the_reply_says_what_was_done(ask, line, text):
    assert ask(line).text == text


@pytest.mark.parametrize(
    ("line", "values"),
    [
        ("sqrt 3/2", [math.sqrt(3) / 2, math.sqrt(1.5)]),
        ("1.1(6) to fraction", [6.6, 7 / 6]),
        ("sum(x, 1, 10)", [55, "x + 11"]),
    ],
)
def test_two_readings_are_both_offered(ask, line, values):
    reply = ask(line)
    assert reply.status == "unsure"
    assert [candidate.value for candidate in reply.candidates] == pytest.approx(values)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("cot(0)", "multiple of π"),
        ("atanh(1)", "below 1"),
        ("atan2(0, 0)", "must not be 0"),
        ("gamma(-2)", "negative whole number"),
        ("gamma(1e9 + 0.5)", "limit"),
        ("sum(n, n, 1, 1e9)", "limit"),
        ("numerator(pi)", "fraction"),
    ],
)
def test_a_refusal_names_its_cause(ask, line, cause):
    reply = ask(line)
    assert reply.status == "error"
    assert cause in reply.message


@pytest.mark.parametrize("line", ["a cot for 30 days", "math.round(2.5)", "math.log(8, 2)", "sign up 30 people"])
def test_words_that_only_look_like_functions_stay_english(line):
    assert parse_typed(lex(line), Scope()) is None
