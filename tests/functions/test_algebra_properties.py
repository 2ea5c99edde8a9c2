"""Algebra against mpmath and plain Python arithmetic, which share no code with the translation to sympy."""

from fractions import Fraction
from functools import reduce

import mpmath
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from curious.engine.evaluation.evaluator import evaluate
from curious.engine.language.program import ListOf, Literal, call
from curious.engine.system.errors import CuriousError
from curious.functions.values.exact_forms import polynomial_coefficients
from curious.functions.values.expression import EQUATION, IMAGINARY_UNIT, Expression, exactly, unknown
from curious.functions.values.showing import plain, python_value

X, Y, IMAGINARY, ANY = Literal(unknown("x")), Literal(unknown("y")), Literal(IMAGINARY_UNIT), Literal("")
NAMES = {name: getattr(mpmath, name) for name in "sin cos tan atan ln sqrt pi e".split()} | {"i": 1j}

few = settings(max_examples=15, deadline=None, derandomize=True)
small = st.integers(-9, 9)
polynomials = st.lists(small, min_size=2, max_size=6).filter(lambda coefficients: coefficients[0])


def joined(name, operation):
    return lambda a, b: (call(name, a[0], b[0]), lambda x: operation(a[1](x), b[1](x)))


def applied(name, function):
    return lambda a: (call(name, a[0]), lambda x: function(a[1](x)))


# Each is a program and the Python function that it stands for.
functions_of_x = st.recursive(
    st.just((X, lambda x: x)) | small.map(lambda n: (call("addition", X, n), lambda x: x + n)),
    lambda parts: st.one_of(
        st.builds(joined("addition", lambda a, b: a + b), parts, parts),
        st.builds(joined("subtraction", lambda a, b: a - b), parts, parts),
        st.builds(joined("multiplication", lambda a, b: a * b), parts, parts),
        st.builds(joined("division", lambda a, b: a / b), parts, st.just((call("addition", X, 20), lambda x: x + 20))),
        st.builds(applied("square", lambda a: a * a), parts),
        st.builds(applied("sine", mpmath.sin), parts),
    ),
    max_leaves=4,
)


def polynomial(coefficients):
    return reduce(lambda total, c: call("addition", call("multiplication", total, X), c), coefficients)


def value(program):
    return python_value(evaluate(program).value)


def at(program, x):
    """The JSON text read as Python, so that its brackets and signs are tested too."""
    return eval(str(value(program)).replace("^", "**"), {**NAMES, "x": mpmath.mpf(x)})


@few
@given(functions_of_x, st.sampled_from(["simplify", "expand", "factor"]))
def test_rewriting_keeps_the_value(function, name):
    assert at(call(name, function[0]), -0.7) == pytest.approx(function[1](-0.7), abs=1e-9)


@few
@given(functions_of_x)
def test_derivatives_match_numerical_ones(function):
    assert at(call("derivative", function[0], ANY, 1), 0.3) == pytest.approx(mpmath.diff(function[1], 0.3), abs=1e-8)


@few
@given(polynomials, small, small)
def test_integrals_match_quadrature(coefficients, low, high):
    area = mpmath.quad(lambda x: mpmath.polyval(coefficients, x), [low, high])
    antiderivative = call("integral", polynomial(coefficients), ANY)
    assert value(call("definite_integral", polynomial(coefficients), low, high)) == pytest.approx(area, abs=1e-9)
    assert at(antiderivative, high) - at(antiderivative, low) == pytest.approx(area, abs=1e-6)


@few
@given(polynomials)
def test_a_polynomial_has_exactly_its_real_roots(coefficients):
    roots = mpmath.polyroots(coefficients, maxsteps=2000, extraprec=400)
    real = sorted({round(float(mpmath.re(root)), 9) for root in roots if abs(mpmath.im(root)) < 1e-9})
    equation = call("equation", polynomial(coefficients), 0)
    if not real:
        with pytest.raises(CuriousError, match="complex solutions"):
            evaluate(equation)
    else:
        assert value(equation) == pytest.approx(real if len(real) > 1 else real[0], abs=1e-8)


@few
@given(polynomials, small)
def test_coefficients_are_read_without_sympy(coefficients, right):
    left = reduce(lambda total, c: total * unknown("x") + c, coefficients, exactly(0))
    equation = Expression(EQUATION, (left, exactly(right)))
    found = [python_value(number) for number in polynomial_coefficients(equation)]
    assert found == [*coefficients[:-1], coefficients[-1] - right]


def test_only_polynomials_in_one_unknown_have_coefficients():
    x, y = unknown("x"), unknown("y")
    assert [polynomial_coefficients(each) for each in (x**-1, x * y, x**1000, x * unknown("pi"))] == [None] * 4


@few
@given(small, small, small, small, small, small)
def test_linear_systems_follow_cramers_rule(a, b, c, d, e, f):
    assume(a * d != b * c)
    rows = [
        call("equation", call("addition", call("multiplication", p, X), call("multiplication", q, Y)), r)
        for p, q, r in ((a, b, e), (c, d, f))
    ]
    expected = [Fraction(e * d - b * f, a * d - b * c), Fraction(a * f - e * c, a * d - b * c)]
    assert value(call("solve_system", ListOf(tuple(rows)))) == pytest.approx(expected)


@few
@given(small, small, small, st.integers(1, 9), st.sampled_from(["multiplication", "division", "subtraction"]))
def test_complex_arithmetic_matches_pythons(a, b, c, d, name):
    z, w = complex(a, b), complex(c, d)
    ours = [call("addition", p, call("multiplication", q, IMAGINARY)) for p, q in ((a, b), (c, d))]
    expected = {"multiplication": z * w, "division": z / w, "subtraction": z - w}[name]
    assert at(call(name, *ours), 0) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("left", "function"),
    [
        (call("subtraction", call("cosine", X), X), lambda x: mpmath.cos(x) - x),
        (polynomial([1, 0, 0, 0, -1, -1]), lambda x: x**5 - x - 1),
        (call("subtraction", call("exponentiation", 3, X), 2), lambda x: 3**x - 2),
    ],
)
def test_a_solution_has_as_many_digits_as_are_asked_for(left, function):
    with mpmath.workdps(120):
        ours = mpmath.mpf(plain(evaluate(call("equation", left, 0), digits=100).value, 100))
        assert abs(ours - mpmath.findroot(function, 1)) < mpmath.mpf(10) ** -98
