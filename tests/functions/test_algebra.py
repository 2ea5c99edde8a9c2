import time

import pytest

from curious.engine.evaluation.evaluator import evaluate
from curious.engine.language.scope import Scope
from curious.engine.parsing.defaults import with_defaults
from curious.engine.parsing.expression import ExpressionParser
from curious.engine.parsing.lexer import lex
from curious.engine.system.errors import CuriousError
from curious.functions import REGISTRY
from curious.functions.context import Context, Settings, context
from curious.functions.values.showing import display, python_value, same


def worked(text):
    program = ExpressionParser(lex(text, Scope()), Scope(), unknowns=True).whole()
    return evaluate(with_defaults(program, REGISTRY))


@pytest.mark.parametrize(
    ("text", "shown", "json"),
    [
        ("2x + 3", "2x + 3", "2*x + 3"),
        ("(x+1)(x+2)", "x² + 3x + 2", "x^2 + 3*x + 2"),
        ("(x+1)^900", "(x + 1)⁹⁰⁰", "(x + 1)^900"),
        ("x - x + 2", "2", 2),
        ("sqrt(2)*x + sqrt(8)*x", "3√2·x", "3*sqrt(2)*x"),
        ("e^x * e^x", "e^(2x)", "e^(2*x)"),
        ("ln(2)*x + pi", "x·ln(2) + π", "x*ln(2) + pi"),
        ("sqrt(x^2)", "|x|", "abs(x)"),
        ("cbrt(x^3)", "x", "x"),
        ("factor(x^2 + x - 6)", "(x − 2)(x + 3)", "(x - 2)*(x + 3)"),
        ("factor(2x + 4)", "2(x + 2)", "2*(x + 2)"),
        ("simplify(6/8)", "3/4", 0.75),
        ("simplify(1/(1 + sqrt(2)))", "√2 − 1 ≈ 0.414213562373095", pytest.approx(2**0.5 - 1)),
        ("(3 + 4i)*(1 - 2i)", "11 − 2i", "11 - 2*i"),
        ("abs(3 + 4i)", "5", 5),
        ("e^(i*pi) + 2", "1", 1),
        ("2x^2 + 5x = 12", "x = −4 or x = 3/2", [-4, 1.5]),
        ("x + 10% = 55", "x = 50", 50),
        ("200 + x% = 220", "x = 10", 10),
        ("x% * 80 = 20", "x = 25", 25),
        ("round(abs(1 + i))", "1", 1),
        ("solve(x + y = 3, x - y = 1)", "x = 2, y = 1", [2, 1]),
        ("x/80 = 25%", "x = 20", 20),
        ("sin(45°)*x", "√2·x/2", "sqrt(2)*x/2"),
        ("substitute(derivative(3x + 1), [x = 2])", "3", 3),
        ("sqrt(x + 2) = x", "x = 2", 2),
        ("cbrt(x) = -2", "x = −8", -8),
        ("ln(x) + ln(x - 1) = ln(6)", "x = 3", 3),
        ("abs(x - 3) = 5", "x = −2 or x = 8", [-2, 8]),
        ("2^x = x^2", "x ≈ −0.766664695962123 or x = 2 or x = 4", pytest.approx([-0.766664695962123, 2, 4])),
        ("(x + 1)^2 = x^2 + 2x + 1", "yes", True),
        ("solve(v = u + a*t, t)", "t = (v − u)/a", "(v - u)/a"),
        ("1 + solve(2x = 8)", "5", 5),
        ("solve_system([y + x = 10, y - x = 2])", "x = 4, y = 6", [4, 6]),
        ("solve_system([x^2 + y^2 = 25, x - y = 1])", "x = −3, y = −4 or x = 4, y = 3", [[-3, -4], [4, 3]]),
        ("substitute(x + y, [x = 1, y = x + 1])", "3", 3),
        ("derivative(x^n)", "n·x^(n − 1)", "n*x^(n - 1)"),
        ("integral(1/(1 + x^2))", "atan(x) + C", "atan(x)"),
        ("definite_integral(abs(sin(x)), 0, 2*pi)", "4", 4),
        ("definite_integral(cbrt(x), -1, 8)", "45/4", 11.25),
        ("definite_integral(e^(-x), 0, infinity())", "1", 1),
        ("limit(x*ln(x), 0)", "0", 0),
    ],
)
def test_results(text, shown, json):
    found = worked(text)
    assert (display(found.value), python_value(found.value), found.doubts) == (shown, json, ())


@pytest.mark.parametrize("text", ["x/3 - 1/(2y)", "-(x + 1)^2/y", "2^(x/2)*sqrt(3)", "1/(1 + i)", "abs(x)^(1/3)"])
def test_the_json_text_reads_back(text):
    value = worked(text).value
    assert same(worked(python_value(value)).value, value)


@pytest.mark.parametrize("text", ["sin(x) = 0", "x*sin(x) = 1", "solve(y = sin(x))", "solve_system([2^x = y, y = 8])"])
def test_a_list_that_may_be_incomplete_is_not_asserted(text):
    assert worked(text).doubts


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("solve_for([x + y = 10, x - y = 2], y)", "y = 4"),
        ("solve_for([x^2 + y^2 = 25, y = 3], x)", "x = −4 or x = 4"),
        ("solve_for([x + y + z = 3, x + y = 1], z)", "z = 2"),
        ("substitute(4x + 1, [2x + 3 = 7])", "9"),
        ("substitute(x^2 + 1/x^2, [x + 1/x = 3])", "7"),
        ("substitute(x + 1, [x^2 = 4])", "x + 1 = −1 or x + 1 = 3"),
        ("substitute(x/y, [2x = 3y])", "3/2"),
        ("substitute(x + y, [y = 2x, x = 3])", "9"),
        ("solve_between(x^2 = 5x, 0)", "x = 5"),
        ("solve_between(x^2 = 9, -infinity(), 0)", "x = −3"),
        ("length(real_solutions(x^2 + 1))", "0"),
        ("max_value(real_solutions(2x = 4))", "2"),
        ("sum_of_roots(x^2 - 4x + 4)", "4"),
        ("sum_of_roots(abs(x - 3) = 5)", "6"),
        ("product_of_roots(2x^3 + x + 6)", "-3"),
        ("discriminant(2x^2 = 3x + 1)", "17"),
        ("discriminant(x^2 + k*x + 4)", "k² − 16"),
        ("x_intercepts(y = x^2 - 4)", "x = −2 or x = 2"),
        ("substitute(2x + 3y = 12, [0])", "4"),
        ("derivative(2x + 3y = 12)", "−2/3"),
        ("stationary_points(x^3 - 3x)", "x = −1, y = 2 or x = 1, y = −2"),
        ("function_maximum(x^3 - 3x, -2, 3)", "18"),
        ("function_maximum(3sin(x) + 4cos(x))", "5"),
        ("function_maximum(abs(x)/x)", "1"),
        ("function_minimum(abs(x - 1) + abs(x + 2))", "3"),
        ("function_minimum(x + 1/x, 0)", "2"),
        ("left_limit(e^(1/x), 0)", "0"),
    ],
)
def test_questions_about_solutions_and_curves(text, shown):
    found = worked(text)
    assert (display(found.value), found.doubts) == (shown, ())


def test_angles_follow_the_settings():
    token = context.set(Context(0, Settings(angles="degrees")))
    try:
        assert python_value(worked("sin(x) = 1/2").value) == [30, 150]
        assert python_value(worked("x/sin(20) = 1").value) == pytest.approx(0.3420201433256687)
    finally:
        context.reset(token)


def test_a_coefficient_with_no_exact_form_is_not_asserted():
    assert "rounded" in worked("sigmoid(1)*x").doubts[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x^2 = -4", "x = −2i and x = 2i"),
        ("x = x + 1", "no solution"),
        ("substitute(x + 2y, [x + y = 5])", "not enough to settle"),
        ("solve_between(x^2 = 5x, -infinity(), 0)", "no solution below 0, only x = 0 or x = 5"),
        ("real_solutions(sin(x))", "infinitely many"),
        ("discriminant(2x + 1)", "degree 2 or more"),
        ("stationary_points(e^x)", "never zero"),
        ("function_minimum(e^x)", "no least value"),
        ("left_limit(sqrt(x), 0)", "no real values just below 0"),
        ("x^2/x = 0", "undefined or false at x = 0"),
        ("abs(x) = x", "infinitely many"),
        ("asin(sin(x)) = x", "infinitely many"),
        ("solve(a + b = 3)", "several unknowns"),
        ("solve_system([x + y = 1, x + y = 2])", "contradict"),
        ("solve_system([x + y = 1, 2x + 2y = 2])", "x = 1 − y"),
        ("substitute(x/x, [0])", "divides by zero"),
        ("substitute(sqrt(x), [-4])", "not a real number"),
        ("substitute(x + 1, [y = 2])", "no y"),
        ("sqrt(-4)", "must be 0 or more"),
        ("integral(x^x)", "No formula"),
        ("integral(e^(-x^2))", "erf"),
        ("definite_integral(1/x^2, -1, 1)", "diverges"),
        ("definite_integral(tan(x), 0, pi)", "diverges"),
        ("definite_integral(sqrt(x)^2, -1, 1)", "not a real number"),
        ("limit(abs(x)/x, 0)", "−1 from below and 1 from above"),
        ("limit(sin(x), infinity())", "oscillating"),
        ("infinity() - infinity()", "not a number"),
    ],
)
def test_refusals_name_their_cause(text, message):
    with pytest.raises(CuriousError) as caught:
        worked(text)
    assert message in str(caught.value)


@pytest.mark.parametrize("text", ["expand((a + b + c + d + x + y)^900)", "(2x)^(10^9)", "(1 + i)^(10^9)"])
def test_a_huge_result_is_refused_before_it_is_made(text):
    start = time.monotonic()
    with pytest.raises(CuriousError, match="past the limit"):
        worked(text)
    assert time.monotonic() - start < 5
