"""The registry: its declarations, examples, exactness and domains."""

import subprocess
import sys
from pathlib import Path

import pytest

from curious.engine import Calculator
from curious.engine.evaluation.evaluator import evaluate
from curious.engine.language.scope import Scope
from curious.engine.parsing.defaults import with_defaults
from curious.engine.parsing.expression import ExpressionParser
from curious.engine.parsing.lexer import lex
from curious.engine.system.errors import CuriousError
from curious.functions import REGISTRY, DomainError
from curious.functions.library import TOPICS
from curious.functions.library.index import INDEX_FILE, index_text
from curious.functions.reference import EXAMPLES_NOW, reference_page
from curious.functions.tables import read_text
from curious.functions.values.conversion import from_python, to_python
from curious.functions.values.showing import display, exact_text


def value_of(text, unknowns=False):
    program = ExpressionParser(lex(text, Scope()), Scope(), unknowns=unknowns).whole()
    return evaluate(with_defaults(program, REGISTRY)).value


def test_every_function_is_fully_declared():
    assert sum(function.from_thesis for function in REGISTRY.values()) == 98
    assert len({function.summary for function in REGISTRY.values()}) == len(REGISTRY)
    assert all(function.summary.endswith(".") and function.examples for function in REGISTRY.values())
    assert REGISTRY["circle_area"].signature == "circle_area(radius: number) -> number"


@pytest.mark.parametrize("function", REGISTRY.values(), ids=REGISTRY)
def test_examples_print_what_they_say(function):
    with Calculator(now=EXAMPLES_NOW).in_context():
        for example in function.examples:
            assert display(value_of(example.call, function.topic == "Algebra")) == example.printed


def test_reference_page_is_not_stale():
    assert (Path(__file__).parents[2] / "docs" / "functions.md").read_text(encoding="utf-8") == reference_page()


def test_index_is_not_stale():
    assert read_text(INDEX_FILE) == index_text()


def test_a_question_imports_only_the_topics_that_it_uses():
    code = "import sys; from curious.engine import ask; print(ask('2 + 3').value, *sys.modules)"
    value, *modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert value == "5"
    assert [topic for topic in TOPICS if f"curious.functions.library.{topic}" in modules] == ["arithmetic"]


def test_functions_import_nothing_else_of_ours():
    script = "import sys, curious.functions; assert 'curious.engine' not in sys.modules"
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize(
    ("text", "exact"),
    [
        ("sine(degrees_to_radians(-390))", "-1/2"),
        ("tangent(degrees_to_radians(135))", "-1"),
        ("arccosine(-0.5)", "2*pi/3"),
        ("radians_to_degrees(arctangent(1))", "45"),
        ("radians_to_degrees(1)", "180/pi"),
        ("square_root(4 * pi**2 / 9)", "2*pi/3"),
        ("(-27/8) ** (-2/3)", "4/9"),
        ("0 ** 0", "1"),
        ("(-1) ** (10**5000 + 1)", "-1"),
        ("logarithm(4, 8)", "2/3"),
        ("logarithm(0.001, 10)", "-3"),
        ("logarithm_base_10(10 ** 99999)", "99999"),
        ("logarithm(pi**3, pi)", "3"),
        ("modulus(7.5, -2)", "-1/2"),
        ("modulus(7 * pi, 2 * pi)", "pi"),
        ("round(-2.5)", "-3"),
        ("floor(10**30 * pi)", "3141592653589793238462643383279"),
        ("floor(hyperbolic_tangent(1000))", "0"),
        ("pow_mod(3, -1, -7)", "-2"),
        ("lcm(0, 0)", "0"),
        ("combination(10**30, 10**30 - 1)", str(10**30)),
        ("permutation(3, 5)", "0"),
        ("geometric_series_sum(2, 0, 3)", "2"),
        ("product([])", "1"),
        ("prime_factors(1)", "[]"),
        ("binary_to_decimal(-101)", "-5"),
        ("median([pi, 3, 4])", "pi"),
    ],
)
def test_exact_results(text, exact):
    assert exact_text(value_of(text)) == exact


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("square_root(2) ** 2", "2"),
        ("square_root(2) * square_root(8)", "4"),
        ("logarithm(e**3, e)", "3"),
        ("factorial(square_root(3) ** 2)", "6"),
        ("sine(1) ** 2 + cosine(1) ** 2", "1"),
        ("radians_to_degrees(arcsine(square_root(2) / 2))", "45"),
        ("e**100 - e**100", "≈ 0"),
        ("e**(10**-1000) - 1", "≈ 1e-1000"),
        ("1 - cosine(10**-2000)", "≈ 5e-4001"),
        ("e**-5000 + 1 - 1", "≈ 3.36969414830892e-2172"),
        ("hyperbolic_tangent(1e18)", "≈ 1"),
        ("sigmoid(1e100)", "≈ 1"),
        ("sine(1e300)", "≈ -0.985750425160377"),
        ("1.0001 ** 1000000", "≈ 2.67471099314214e+43"),
    ],
)
def test_results_that_rest_on_error_bounds(text, printed):
    value = value_of(text)
    assert (display(value), exact_text(value)) == (printed, None)


@pytest.mark.parametrize(
    ("text", "parameter"),
    [
        ("1 / (square_root(2) ** 2 - 2)", "y"),
        ("modulus(1, 0)", "y"),
        ("floor_division(1, 0)", "y"),
        ("invert_number(0)", "number"),
        ("0 ** -1", "y"),
        ("(-8) ** 0.5", "y"),
        ("(-8) ** pi", "y"),
        ("square_root(-1)", "x"),
        ("isqrt(-1)", "x"),
        ("nth_root(-16, 4)", "x"),
        ("nth_root(2, 0)", "n"),
        ("nth_root(0, -2)", "n"),
        ("logarithm_base_2(0)", "x"),
        ("logarithm(2, 1)", "base"),
        ("tangent(degrees_to_radians(90))", "x"),
        ("tangent(2 * arcsine(square_root(0.5)))", "x"),
        ("arccosine(1.0001)", "x"),
        ("pow_mod(2, -1, 4)", "x"),
        ("pow_mod(2, 1, 0)", "mod"),
        ("factorial(2.5)", "x"),
        ("factorial(e)", "x"),
        ("prime_factors(0)", "x"),
        ("euler_totient(0)", "n"),
        ("combination(5, -1)", "r"),
        ("circle_area(-1)", "radius"),
        ("median([])", "numbers"),
        ("geometric_mean([0, -1])", "lst"),
        ("cosine_similarity([1], [0])", "vector2"),
        ("calculate_dot_product([1], [1, 2])", "vector2"),
        ("binary_to_decimal('1_0')", "binary"),
        ("is_palindrome(1.5)", "x"),
    ],
)
def test_domain_errors_name_the_argument(text, parameter):
    with pytest.raises(CuriousError, match=f"is undefined for {parameter} = .*: {parameter} must"):
        value_of(text)


@pytest.mark.parametrize(
    "text",
    [
        "9 ** 9 ** 9",
        "10 ** 1000000",
        "2 ** -1e18",
        "1.5 ** 10 ** 5000",
        "pi ** 1e18",
        "2 ** (1e18 + 0.5)",
        "e ** 1e18",
        "hyperbolic_cosine(1e100)",
        "sigmoid(-1e100)",
        "sine(10 ** 999999)",
        "factorial(10 ** 9)",
        "factorial(10 ** 5000)",
        "permutation(10 ** 5000, 1000)",
        "combination(10 ** 9, 10 ** 8)",
        "combination(10 ** 5000, 10 ** 4000)",
        "geometric_series_sum(1, 2, 1e12)",
        "product([10 ** 600000, 10 ** 600000])",
        "sum([9 * 10 ** 999999, 10 ** 999999])",
        "lcm(2 ** 2000000, 2 ** 2000000 + 1)",
        "floor(hyperbolic_tangent(1e18))",
    ],
)
def test_limits_are_named(text):
    with pytest.raises(CuriousError, match=r"limit of [\d,]+ digits"):
        value_of(text)


def test_results_up_to_the_limit_are_exact():
    assert len(display(value_of("10 ** 999999"))) == 1_000_000
    assert len(display(value_of("factorial(20000)"))) == 77_338


@pytest.mark.parametrize("item", [7, 10**40, 0.1, -1e-300, True, "text", [1, 2.5]])
def test_python_values_come_back_unchanged(item):
    assert to_python(from_python(item)) == item


@pytest.mark.parametrize("item", [float("nan"), float("inf"), None, 1j, [[1]]])
def test_other_python_values_are_refused(item):
    with pytest.raises(DomainError):
        from_python(item)
