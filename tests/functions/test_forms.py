"""Requested forms: what is shown, and that the value inside is untouched."""

import pickle
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from random import Random

import pytest
import sympy

from curious.engine.evaluation.evaluator import evaluate
from curious.engine.language.scope import Scope
from curious.engine.parsing.expression import ExpressionParser
from curious.engine.parsing.lexer import lex
from curious.engine.system.errors import CuriousError
from curious.functions.values.showing import display, python_value


def value_of(text):
    return evaluate(ExpressionParser(lex(text, Scope()), Scope()).whole()).value


@pytest.mark.parametrize(
    ("typed", "shown", "value"),
    [
        ("as_fraction(-1.25)", "-5/4", -1.25),
        ("as_fraction(pi)", "≈ 355/113", 3.141592653589793),
        ("as_mixed_number(-7/2)", "-3 1/2", -3.5),
        ("as_mixed_number(1/2)", "1/2", 0.5),
        ("as_decimal(2/3)", "≈ 0.666666666666667", 2 / 3),
        ("as_decimal(1.5e-12)", "0.0000000000015", 1.5e-12),
        ("as_percent(1/8)", "12.5%", 12.5),
        ("as_fraction(as_percent(0.4))", "2/5", 0.4),
        ("as_scientific(-0.00032)", "-3.2 × 10^-4", -0.00032),
        ("as_scientific(0)", "0 × 10^0", 0),
        ("as_scientific(2^64)", "≈ 1.84467440737096 × 10^19", 2**64),
        ("in_words(-0.25)", "minus zero point two five", -0.25),
        ("in_words(£1.50)", "one pound and fifty pence", 1.5),
        ("as_fraction(0.75 kg)", "3/4 kg", 0.75),
        ("round_to_places(180 cm in feet and inches, 0)", "5 ft 11 in", 71 / 12),
        ("round_to_nearest($4.57, 5 cents)", "$4.55", 4.55),
        ("in_words(5/3)", "one and two thirds", 5 / 3),
        ("round_to_places(-0.001, 2)", "0.00", 0),
        ("round_to_places(1.005, 2)", "1.01", 1.01),
        ("round_to_places(12345, -2)", "12,300", 12300),
        ("round_to_places(pi, 30)", "3.141592653589793238462643383280", 3.141592653589793),
        ("round_to_figures(9.996, 3)", "10.0", 10),
        ("round_to_figures(sqrt(2) * sqrt(50), 3)", "10.0", 10),
        ("round_to_figures(5.999e23, 3)", "6.00 × 10^23", 6 * 10**23),
        ("round_to_nearest(7.38, 0.25)", "7.50", 7.5),
        ("simplify_ratio([1920, 1080])", "16:9", 16 / 9),
        ("simplify_ratio([0.5, 1/3, 2])", "3:2:12", [3, 2, 12]),
        ("simplify_ratio([12/18])", "2:3", 2 / 3),
        ("as_surd(sqrt(49))", "7", 7),
        ("as_surd(sqrt(2) * sqrt(8) / 3)", "4/3", 4 / 3),
        ("as_surd(1 / sqrt(2))", "√2/2 ≈ 0.707106781186548", 0.5**0.5),
        ("as_surd((1 + sqrt(5)) / 2)", "(1 + √5)/2 ≈ 1.61803398874989", (1 + 5**0.5) / 2),
        ("fitted_line([0, 1], [-2, -3])", "y = -x − 2", [-1, -2]),
        ("as_fraction(0.5) + 0.25", "0.75", 0.75),
    ],
)
def test_the_form_is_shown_and_the_value_kept(typed, shown, value):
    found = value_of(typed)
    assert (display(found), python_value(found)) == (shown, value)


def test_rounding_agrees_with_the_decimal_module():
    random = Random(5)
    for _ in range(200):
        x, count = Decimal(random.randint(-(10**7), 10**7)).scaleb(-random.randint(0, 9)), random.randint(1, 6)
        by_places = display(value_of(f"round_to_places({x:f}, {count})")).replace(",", "")
        assert by_places == f"{x.quantize(Decimal(1).scaleb(-count), ROUND_HALF_UP):zf}"
        by_figures = display(value_of(f"round_to_figures({x:f}, {count})")).replace(",", "")
        assert Decimal(by_figures) == Context(count, ROUND_HALF_UP).plus(x)
        assert Fraction(display(value_of(f"as_fraction({x:f})")).replace(",", "")) == x
        assert Decimal(display(value_of(f"as_scientific({x:f})")).replace(" × 10^", "e")) == x


def test_surds_agree_with_sympy():
    random = Random(6)
    for n in [*range(2, 40), *(random.randint(40, 10**9) for _ in range(20))]:
        expected = str(sympy.sqrt(n)).replace("*", "").replace("sqrt(", "√").replace(")", "")
        assert display(value_of(f"as_surd(sqrt({n}))")).partition(" ≈")[0] == expected


@pytest.mark.parametrize(
    "typed", ["as_surd(pi)", "as_surd(sqrt(2) + 10^-200)", "in_words(10^66)", "simplify_ratio([1, pi])"]
)
def test_a_form_that_does_not_exist_is_refused(typed):
    with pytest.raises(CuriousError):
        value_of(typed)


@pytest.mark.parametrize("typed", ["round_to_places(2.5, 2)", "simplify_ratio([2, 4, 6])", "to_base(7, 3)"])
def test_a_form_is_a_value(typed):
    found = value_of(typed)
    assert {pickle.loads(pickle.dumps(found))} == {found}
