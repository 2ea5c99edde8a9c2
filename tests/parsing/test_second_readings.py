"""Lines that were flattened in pasting, or that follow the rules of another country, trade or program."""

import math

import pytest

from curious.engine.language.scope import Scope
from curious.engine.parsing.english import english_tokens
from curious.engine.parsing.lexer import lex
from curious.engine.parsing.tagging import unit_of
from curious.engine.parsing.typed import parse_typed

OFFERED = {
    "6x^2/2x": ["3*x", "3*x^3"],
    "25 bps * 2,000,000": [5e7, 5000],
    "2i + 3 = 9": [False, 3],
    "x/2y": ["x/(2*y)", "x*y/2"],
    "12:18:6": [1 / 9, [2, 3, 1]],
    "5!/3!2!": [10, 40],
    "2√3/2√3": [1, 3],
    "6/2√3": [math.sqrt(3), 3 * math.sqrt(3)],
    "2π/3π": [2 / 3, 2 * math.pi**2 / 3],
    "360/2π": [180 / math.pi, 180 * math.pi],
    "12/3x = 2": [2, 0.5],
    "lim x->0 sin 3x/2x": [1.5, 0],
    "100 * (1 - 10% - 5%)": [85.5, 85],
    "0.05 + 2%": [0.051, 0.07],
    "15%(80)": [15, 12],
    "3-1/2 + 2-1/4": [4.25, 5.75],
    "6 × 10^8 ÷ 2 × 10^4": [3e12, 3e4],
    "1.6×10−19": [-3, 1.6e-19],
    "1.5 E+10": [1.5 * math.e + 10, 1.5e10],
    "1.234(5) * 2": [12.34, 2.468],
    "1/2 million": [5e-7, 500_000],
    "1.500 + 2,5": [4, 1502.5],
    "1,250 * 0,5": [625, 0.625],
    "€1.000 + €500": [501, 1500],
    "($500) + $200": [700, -300],
    "sum(($500), $200)": [700, -300],
    "5 mil + 3 mil": [8, 8e6],
    "2027-03-15 10:00 -05:00 in UTC": ["2027-03-15T05:00:00+00:00", "2027-03-15T15:00:00+00:00"],
    "100 (25%)": [25, 100],
    "5 km (3.1 mi)": [24.944832, 5],
    "$1,200 ($300)": [1200],
    "~100 * 3": [-303, 300],
    "10 +- 2": [8, 12],
    "6m in days": [1 / 240, 182.5],
    "10:00 +02:00 in UTC": ["12:00:00+00:00", "08:00:00+00:00"],
    "13:30 + 14:45": ["04:15:00", 28.25],
    "0101 + 0011": [112, 8],
    "0755 & 022": [18, 0],
    "=INT(-2.5)": [-2, -3],
    "=FLOOR(17,5)": [17, 15],
    "=ATAN2(1,2)": [math.atan2(1, 2), math.atan2(2, 1)],
    "=SLOPE({2,4,6},{1,2,3})": [0.5, 2],
    "=NPV(10%,110,121)": [220, 200],
    "sum(i, 1, 10)": [55, "11 + i"],
    "101 as int8": [5, 101],
    "11101100 as a signed 32-bit two's complement number": [236, "0b00000000101010010110001110101100"],
    "twos_complement(11101100, 32)": ["0b00000000101010010110001110101100"],
}
ANSWERED = {
    "6/2(1+2)": (9, None),
    "x/2 y": ("x*y/2", None),
    "25 bps of 2 million": (5000, None),
    "25 basis points of 2000": (5, None),
    "5 ppb of 2000000 kg": (0.01, "kilogram"),
    "5000 ppb in ppm": (5, "ppm"),
    "$2m * 25 bps": (5000, "USD"),
    "5% + 25 bps": (5.25, "percent"),
    "9600 bps * 10 s": (96_000, "bit"),
    "3 days/week * 8 hours/day * $20/hour": (480, "USD / week"),
    "8 h/day * 5 days/week": (40, "hour / week"),
    "(40 h/week) / (8 h/day)": (5, "day / week"),
    "(30 min/day) / (2 h/day)": (0.25, None),
    "20 pages/hour * 3 hours/day": (60, "1 / day"),
    "2 tablets a day * 7 days a week": (14, "1 / week"),
    "2y(3) = 12": (2, None),
    "3x10-8": (22, None),
    "17:30 -09:00": (8.5, "hour"),
    "2 (3)": (6, None),
    "3 Mbar to bar": (3_000_000, "bar"),
    "1 1/2 million": (1_500_000, None),
    "€1.459 * 40": (58.36, "EUR"),
    "~5 & 7": (2, None),
    "=INT(2.5)": (2, None),
    "=MAX(1,000,2,000)": (2000, None),
    "np.log(100)": (math.log(100), None),
    "2bn/4m": (500, None),
    "1.5T / 3B": (500, None),
    "$2T / 4": (5e11, "USD"),
    "2 N m^2": (2, "newton * meter ** 2"),
    "2 Nm^-2 in Pa": (2, "pascal"),
    "18 kmh^-1 in m/s": (5, "meter / second"),
    "5 W/m^2 K * 2 m^2 * 3 K": (30, "watt"),
    "5 mPa in Pa": (0.005, "pascal"),
    "5 mpa in Pa": (5e6, "pascal"),
    "5 Mt in kg": (5e9, "kilogram"),
    "4/3π": (4 / 3 * math.pi, None),
    "1/2x = 4": (8, None),
    "2 N m^-1 * 3 m": (6, "newton"),
    "34 kg m/s / 2 kg": (17, "meter / second"),
    "9.8 ms^-2 * 2 s": (19.6, "meter / second"),
    "9.8 m s-2 * 2 s": (19.6, "meter / second"),
    "2 ms^-1 in kHz": (2, "kilohertz"),
    "4.18 J/g K * 10 g * 5 K": (209, "joule"),
    "5 mHz in Hz": (0.005, "hertz"),
    "5 mhz in hz": (5e6, "hertz"),
    "5 mM in mol/L": (0.005, "mole / liter"),
    "5 L / 2 mm": (2.5, "meter ** 2"),
    "5 L / 2 km": (2.5, "liter / kilometer"),
    "12 litres of oil a day for 3 weeks": (252, "liter"),
    "12 litres of oil a day in litres per week": (84, "liter / week"),
    "1e3 in base 16 to decimal": (483, None),
    "11101100 as a signed 8-bit two's complement number": (-20, None),
    "11101100 as uint8": (236, None),
    "binomial n=10 p=0.3 P(X=4)": (0.200120949, None),
    "X ~ B(10, 0.3), P(X > 4)": (0.1502683326, None),
    "(a+b)^2 when a = 3, b = 2": (25, None),
    "log base 3 of 81": (4, None),
}
REFUSED = {
    "log base 1 of 5": "base must not be 1",
    "[1 2; 3 4]": "matrix",
    "mean(1, 2, N/A, 3)": "N/A is no number",
    "0x10x2": "hexadecimal",
    "111011001 as int8": "these are 9, and not 8",
    "x" + "/2y" * 40: "Put brackets",
}


@pytest.mark.parametrize(("line", "values"), OFFERED.items())
def test_each_reading_is_offered(ask, line, values):
    reply = ask(line)
    assert reply.status == "unsure"
    assert [candidate.value for candidate in reply.candidates] == [
        value if isinstance(value, str) else pytest.approx(value, abs=0, rel=1e-9) for value in values
    ]


@pytest.mark.parametrize(("line", "result"), ANSWERED.items())
def test_a_line_with_one_likely_reading_is_answered(ask, line, result):
    reply = ask(line)
    assert (reply.status, reply.value, reply.unit) == ("answer", pytest.approx(result[0]), result[1])


@pytest.mark.parametrize(("line", "cause"), REFUSED.items())
def test_a_refusal_names_its_cause(ask, line, cause):
    reply = ask(line)
    assert reply.status in ("error", "decline")
    assert cause in reply.message


@pytest.mark.parametrize("line", ["45° N", "£30k pa / 12", "2 cups of flour a day in grams"])
def test_words_that_are_no_factors_stay_english(line):
    assert parse_typed(lex(line), Scope()) is None


def english(line):
    return english_tokens(line, lex(line), Scope())


def test_hexadecimal_digits_are_no_power_of_ten():
    assert 84_000 not in [token.number for token in english("hex 84e3 plus hex 87BA3")]
    assert 84_000 in [token.number for token in english("write 84e3 in hex please")]


def test_a_unit_with_a_space_is_whole_in_english():
    units = [unit_of(token.measure) for token in english("the momentum in kg m/s of twice 34 kg m/s") if token.measure]
    assert [unit.unit_name() for unit in units] == ["kilogram * meter / second"] * 2


@pytest.mark.parametrize("line", ["y(0) + 1", "2 * v(3)"])
def test_a_letter_before_a_bracketed_number_is_not_multiplied(ask, line):
    assert ask(line).status != "answer"
