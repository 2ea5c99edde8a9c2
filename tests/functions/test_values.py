"""How values are printed."""

import decimal
import json
import random

import pytest
from flint import fmpq, fmpz

from curious.engine.answering.reply import json_value
from curious.engine.evaluation.evaluator import evaluate
from curious.engine.language.program import call
from curious.functions import Number
from curious.functions.tables.units import unit_named
from curious.functions.values.digits import rational_text
from curious.functions.values.quantity import mismatch
from curious.functions.values.showing import brief, display, exact_text, plain, python_value, rational, same
from curious.functions.values.unit import Unit


def json_text(value):
    return json.dumps(json_value(python_value(value)))


ROOT_TWO = evaluate(call("square_root", 2)).value


def number(numerator, denominator=1, pi_power=0):
    return Number.exactly(fmpq(numerator, denominator), pi_power)


@pytest.mark.parametrize(
    ("value", "forms"),
    [
        (number(0), ("0", "0", "0", "0", "0")),
        (number(-3, 10), ("-0.3", "-0.3", "-0.3", "-3/10", "-0.3")),
        (number(2, 3), ("2/3 ≈ 0.666666666666667", "2/3", "0.666666666666667", "2/3", "0.6666666666666666")),
        (number(9, 1, 1), ("9π ≈ 28.2743338823081", "9π", "28.2743338823081", "9*pi", "28.274333882308138")),
        (ROOT_TWO, ("≈ 1.4142135623731", "1.4142135623731", "1.4142135623731", None, "1.4142135623730951")),
        (True, ("yes", "yes", "true", None, "true")),
        ("a b", ("a b", "a b", "a b", None, '"a b"')),
        ([number(2), number(1, 4)], ("[2, 0.25]", "[2, 0.25]", "[2, 0.25]", "[2, 1/4]", "[2, 0.25]")),
    ],
)
def test_forms(value, forms):
    assert (display(value), brief(value), plain(value), exact_text(value), json_text(value)) == forms
    assert json.loads(json_text(value)) == python_value(value)


@pytest.mark.parametrize(
    ("value", "digits", "printed"),
    [
        (number(1, 10**30), 15, "1e-30"),
        (number(10**20 + 1, 100), 15, "1,000,000,000,000,000,000.01"),
        (number(10**20, 3), 15, "≈ 3.33333333333333e+19"),
        (number(10**40 - 1, 10**40), 15, "≈ 1"),
        (number(2024), 15, "2024"),
        (number(-12345), 15, "-12,345"),
        (number(10**31), 15, "1" + "0" * 31),
        (number(1, 8), 2, "1/8 ≈ 0.13"),
        (number(-1, 2, -2), 3, "-1/(2π^2) ≈ -0.0507"),
        (number(-1, 1, 1), 40, "-π ≈ -3.141592653589793238462643383279502884197"),
        ([ROOT_TWO, number(1, 3)], 3, "≈ [1.41, 1/3]"),
    ],
)
def test_display(value, digits, printed):
    assert display(value, digits) == printed


def test_rounding_agrees_with_the_decimal_module():
    generator = random.Random(0)
    for _ in range(2000):
        numerator, denominator = (generator.randrange(1, 10 ** generator.randint(1, 25)) for _ in range(2))
        digits = generator.randint(1, 14)
        if numerator % denominator:
            expected = decimal.Context(digits, decimal.ROUND_HALF_UP).divide(numerator, denominator)
            assert decimal.Decimal(plain(number(numerator, denominator), digits)) == expected


def test_json_beyond_a_double():
    assert json_text(Number.of(fmpz(10) ** 5000)) == '"1' + "0" * 5000 + '"'
    assert json_text(number(10**400, 3)) == '"3.3333333333333333e+399"'
    assert json_text(number(-1, 10**400)) == '"-1e-400"'
    assert python_value(number(10**400, 1, 1)) == "3.1415926535897932e+400"


def test_same():
    assert same([ROOT_TWO], [evaluate(call("division", 2, call("square_root", 2))).value])
    assert not same(ROOT_TWO, number(14142135623730951, 10**16))
    assert not same(True, number(1))
    assert not same([number(1)], [])


def test_rationals():
    assert [rational(value) for value in (number(1, 3), number(1, 3, 1), ROOT_TWO, "1")] == [
        fmpq(1, 3),
        None,
        None,
        None,
    ]
    fractions = [fmpq(0), fmpq(-5, 4), fmpq(1, 3), fmpq(1, 10**12), fmpq(1, 2**100)]
    assert list(map(rational_text, fractions)) == ["0", "-1.25", "1/3", "0.000000000001", f"1/{2**100}"]


def test_a_unit_whose_parts_cancel_can_be_named_in_a_message():
    nothing = Unit.product([("meter", 1), ("meter", -1)])
    assert str(mismatch("convert {} to {}", unit_named("kilogram"), nothing)).startswith(
        "Cannot convert kg (mass) to 1"
    )
