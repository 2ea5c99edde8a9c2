"""Every line of working is checked by sympy, as a reader would check it."""

import re
import time
from fractions import Fraction
from random import Random

import pytest
import sympy
from pytest import approx

from curious.cli.steps import step_lines
from curious.engine.answering.working import working

SIGNS = {"×": "*", "÷": "/", "−": "-", "^": "**", "²": "**2", "%": "/100"}


def read(text):
    text = re.sub(r"(?<=\d),(?=\d)", "", text).translate(str.maketrans(SIGNS))
    return sympy.sympify(
        re.sub(r"(?<=\d)x", "*x", re.sub(r"√(\d+)", r"sqrt(\1)", text)).replace("π", "pi"), rational=True
    )


def checked(line):
    """The value that a chain of equalities ends in."""
    first, *others = map(read, re.split(" [=≈] ", line.rpartition(": ")[2]))
    for other in others:
        assert first == other if "≈" not in line else float(first) == approx(float(other), rel=1e-13), line
    return others[-1]


@pytest.fixture
def lines_for(calculator):
    def lines(question):
        reply = calculator.ask(question)
        found = working(reply.steps[-1])
        assert found, question
        return reply.value, found

    return lines


def test_arithmetic_lines_are_true_and_end_in_the_answer(lines_for):
    random = Random(1)
    for _ in range(15):
        a, b, c = (random.randint(1, 99) for _ in range(3))
        for question in (
            f"{a}/{b} + {c}/101",
            f"{a}/101 - (-{c}/{b})",
            f"5/6 - {6 * a + 1}/6",
            f"gcd({a * c}, {b * c})",
            f"lcm({a}, {b})",
            f"{a}.5% * {b}",
            f"{a} + {b}%",
            f"{a} - {b}%",
            f"as_percent({a}/{b})",
        ):
            value, lines = lines_for(question)
            assert float([checked(line) for line in lines][-1]) == approx(value), question


@pytest.mark.parametrize(
    ("question", "factor"),
    [
        ("5 miles in km", "1 mi = 1.609344 km"),
        ("5 km in miles", "1 mi = 1.609344 km"),
        ("30 inches in feet", "1 ft = 12 in"),
        ("-4 °F in °C", None),
        ("20 °C in °F", None),
        ("30 mpg in L/100km", None),
    ],
)
def test_a_conversion_shows_its_factor(lines_for, question, factor):
    value, lines = lines_for(question)
    assert lines[:-1] == [factor] * bool(factor)
    assert float(checked(lines[-1])) == approx(value)


@pytest.mark.parametrize(
    "equation",
    ["3*x + 2 = x + 9", "x/3 - 1 = 1/2", "5 - x = 7", "2*x^2 + 5*x = 12", "-x^2 = x - 1", "(x - 3)^2 = 0", "x^2/2 = 8"],
)
def test_each_line_of_an_equation_holds_for_its_solutions(lines_for, equation):
    x = sympy.Symbol("x")
    left, right = map(read, equation.split("="))
    solutions, stated = set(sympy.solve(left - right)), set()
    for line in lines_for(f"solve({equation})")[1]:
        claim = line.rpartition(": ")[2]
        if "x" not in claim:
            checked(claim)
            continue
        for sign in "+-":
            first, *others = map(read, claim.replace("±", sign).split(" = "))
            found = {root for other in others for root in sympy.solve(first - other, x)}
            assert found and found <= solutions, line
            stated |= found
    assert stated == solutions


@pytest.mark.parametrize(("rate", "months"), [("4.25", 300), ("0", 24), ("19.9", 30)])
def test_a_loan_table_agrees_with_an_account_kept_month_by_month(lines_for, rate, months):
    payment, (monthly, formula, _, *rows) = lines_for(f"loan_payment(320000, {rate}, {months}/12)")
    assert checked(monthly) == sympy.Rational(rate) / 1200
    assert [float(read(side)) for side in formula.partition(": ")[2].split(" ≈ ")] == approx([payment] * 2, abs=0.005)
    owed = 320_000
    for year, row in enumerate(rows):
        count, before, interest = min(12, months - 12 * year), owed, 0
        for _ in range(count):
            charge = owed * float(Fraction(rate) / 1200)
            interest, owed = interest + charge, owed + charge - payment
        expected = [year + 1, payment * count, interest, before - owed, owed]
        assert [float(cell.replace(",", "")) for cell in row.split()] == approx(expected, abs=0.0051)
    assert owed == approx(0, abs=1e-4)


def shown(reply):
    return ["".join(text for text, _ in line) for line in step_lines(reply)]


def test_decimals_get_no_common_denominator(calculator):
    assert len(shown(calculator.ask("0.5 + 0.25"))) == 1
    assert any("common denominator" in line for line in shown(calculator.ask("1/2 + 1/4")))


def test_a_long_product_shows_the_rows_that_the_network_wrote(calculator):
    rows = [re.search(r"(\d+)   \d ×", line) for line in shown(calculator.ask("4821 * 367"))]
    assert [int(row[1]) for row in rows if row] == [4821 * 7, 4821 * 60, 4821 * 300]


def test_huge_steps_are_abridged_quickly(calculator):
    reply = calculator.ask(" + ".join(["9^999999"] * 70))
    start = time.process_time()
    lines = shown(reply)
    assert time.process_time() - start < 1
    assert lines[0].endswith(f"≈ {sympy.Pow(9, 999_999, evaluate=False).evalf(15)!s}")
