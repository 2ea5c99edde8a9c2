import math

import pytest

from curious.engine.language.scope import Scope
from curious.engine.parsing.lexer import lex
from curious.engine.parsing.typed import parse_typed

PLAIN = {
    **{
        "simplify 18/24": 0.75,
        "simplify_ratio(12:16)": 0.75,
        "2h = 120m": True,
        "integrate(x^2, x, 0, 3)": 9,
        "2c + 3 = 7": 2,
    },
    **{"C(5,2)": 10, "floor 3.5": 3, "7 div 2": 3, "∜16": 2, "2|-3|": 6, "not 3 < 2": True},
    **{
        "sin π / 2": 1,
        "cos 2 pi": 1,
        "sin 3 pi / 2": -1,
        "sqrt 16 / 2": 2,
        "log3(81)": 4,
        "log₂ 8": 3,
        "exp10(2)": 100,
    },
    **{"sin^2(1)": math.sin(1) ** 2, "sin⁻¹(1)": math.pi / 2, "6!!": 48, "5 choose 2": 10, "5C2": 10, "5P2": 20},
    **{"sum(1..10)": 55, "2 + 4 + … + 100": 2550, "1+2+3+...+100": 5050, "1*2*…*5": 120, "1 + 2 + 4 + … + 64": 127},
    **{"1 + 2 + … + 1000000": 500000500000, "[2, 4, ..., 10]": [2, 4, 6, 8, 10], "1..3": [1, 2, 3]},
    **{"0.333... * 3": 1, "0.(3) * 3": 1, "0.1666… * 6": 1, "0.3̅ * 3": 1, "two dozen": 24, "tau / pi": 2},
    **{"phi^2 - phi": 1, "0x1.8": 1.5, "0x3e-5": 57, "3#120": 15, "6e23 / 3x10^8": 2 * 10**15, "2bn / 50k": 40000},
    **{"12 & 10": 8, "12 | 10": 14, "12 xor 10": 6, "0xff ^ 0x0f": 240, "0b1100 and 0b1010": 8, "12 OR 10": 14},
    **{"~5": -6, "1 << 2 + 1": 8, "256 >> 4": 16, "|-3| + |2|": 5, "1 | 2 | 4": 7},
    **{"3 < 5": True, "3 ≥ 5": False, "1 < 3 < 2": False, "3 != 4": True, "4 + 5 = 9": True, "5! = 120": True},
    **{"10% of 80": 8, "1/3 of 90": 30, "200 + (5+5)%": 220, "sum(100,200, 300)": 600, "round(2.567, 1)": 2.6},
    **{"255 in hex": "0xff", "0x64 to decimal": 100, "14 in roman": "XIV", "pi to 2 dp": 3.14, "1234 to 2 sf": 1200},
    **{"(255 in hex) + 1": 256, "from_base(0101, 2)": 5, "from_roman(XIV)": 14},
}
QUANTITIES = {
    "5 km in m": (5000, "meter"),
    "5 km = ? m": (5000, "meter"),
    "kg to g": (1000, "gram"),
    "convert(5 km, m)": (5000, "meter"),
    "1 km -> m -> cm": (100000, "centimeter"),
    "27 in in cm": (68.58, "centimeter"),
    "6 foot 3 in cm": (190.5, "centimeter"),
    "3/8 in to mm": (9.525, "millimeter"),
    "1-1/2 in to mm": (38.1, "millimeter"),
    "(2+3) km": (5, "kilometer"),
    "10^3 kg": (1000, "kilogram"),
    "pi/2 rad in deg": (90, "degree"),
    "10 km / 2 h": (5, "kilometer / hour"),
    "2.4m x 600mm": (1.44, "meter ** 2"),
    "-15 °C in °F": (5, "degree_Fahrenheit"),
    "5 kg m/s^2 in N": (5, "newton"),
    "1/3 off $90": (60, "USD"),
    "3pm in London in Tokyo on 1 July 2027": ("2027-07-01T23:00:00+09:00", None),
    "9 x 12 ft in sq yd": (12, "yard ** 2"),
    "2 x 500 ml": (1000, "milliliter"),
    "9 to 5:30pm": (8.5, "hour"),
    "2027-03-12 + 1 working day": ("2027-03-15", None),
    "from_unix(1800000000) in Tokyo": ("2027-01-15T17:00:00+09:00", None),
    "20% off $50": (40, "USD"),
    "$1.2M - $350k": (850000, "USD"),
    "0.4 as %": (40, "percent"),
    "22:30 to 06:15": (7.75, "hour"),
    "9:00 to 12:00 + 13:00 to 17:00": (7, "hour"),
    "2024-03-01 - 2024-01-15": (46, "day"),
    "2 weeks after 2027-03-15": ("2027-03-29", None),
    "2027-07-01 15:00 in London in Tokyo": ("2027-07-01T23:00:00+09:00", None),
}
ALGEBRA = {
    **{"3 x + 2": "3*x + 2", "3a + 2b": "3*a + 2*b", "2t + 3 = 9": 3, "solve 2x^2 + 5x = 12": [-4, 1.5]},
    **{
        "x + y = 3, x - y = 1": [2, 1],
        "x*xy^2": "x^2*y^2",
        "3 x (2 + y)": "3*y + 6",
        "d/dx x^2": "2*x",
        "(1 + i)^8": 16,
    },
}


@pytest.mark.parametrize(("line", "value"), PLAIN.items())
def test_plain_numbers(ask, line, value):
    reply = ask(line)
    assert reply.value == (pytest.approx(value, rel=1e-14) if isinstance(value, float) else value)
    assert ask(reply.call).value == reply.value


@pytest.mark.parametrize(("line", "expected"), QUANTITIES.items())
def test_quantities_and_moments(ask, line, expected):
    reply = ask(line)
    again = ask(reply.call)
    assert (reply.value, reply.unit) == (again.value, again.unit) == expected


@pytest.mark.parametrize(("line", "value"), ALGEBRA.items())
def test_algebra(ask, line, value):
    reply = ask(line)
    assert reply.value == ask(reply.call).value == value


@pytest.mark.parametrize(
    "line",
    [
        *("273K + 25", "14 m + 6 kg", "3/4/2025", "3.14159...", "1 + 2 + 5 + … + 20", "2 + 4 + … + 7", "1+2+3...100"),
        *(
            "sqrt3(8)",
            "5 ± 2",
            "5 km +",
            "3!=4",
            "e^2x",
            "3pm in Narnia",
            "10 x 12 ft",
            "0xf0 ^ 2",
            "5!!!",
            "10-15% of 200",
        ),
    ],
)
def test_what_is_not_asserted(ask, line):
    assert ask(line).status != "answer"


@pytest.mark.parametrize(
    "line",
    [
        *("isEven(4)", "phi(7)", "sqrt(3) cubed", "5 km miles", "sqrt(4), thanks"),
        *("twelve plus x", "half - 3", "sqrt of 9", "gcd 12 18", "yards in a furlong", "feet in mile", "3 of 5", "w-2"),
        *("1010 to decimal", "simplify 12:18", "factor 12", "120ms 135ms 98ms", "a cat", "covid-19", "that * 2"),
        *(
            "Room 12: 4 * 37.50",
            "5 apples + 3 apples",
            "calculate (2 + 3)",
            "feet",
            "5 km miles",
            "5 and 3",
            "3 + ? = 7",
        ),
    ],
)
def test_english_is_left_to_the_network(line):
    assert parse_typed(lex(line), Scope()) is None


@pytest.mark.parametrize(
    ("line", "reading"),
    [
        ("3/4 ÷ 2/5", "3/4 ÷ 2/5 = "),
        ("2 1/2 + ½", "2 1/2 + 1/2 = "),
        ("(1/2)^2", "(1/2)^2 = "),
        ("120000 * 3", "120,000 × 3 = "),
        ("(1 + 2) << 3 & 8", "1 + 2 << 3 & 8 = "),
        ("(2+3)% * 6.02e23", "(2 + 3)% × 6.02e23 = "),
        ("kg to g", "1 kg = "),
        ("(2+3) kg", "(2 + 3) kg = "),
    ],
)
def test_the_reading_is_shown_as_typed(ask, line, reading):
    assert ask(line).text.startswith(reading)
