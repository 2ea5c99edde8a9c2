"""Statistics, probability, shapes and finance, against independent libraries and plain arithmetic."""

import math
import statistics
from fractions import Fraction
from random import Random

import mpmath
import numpy as np
import pytest
from flint import fmpq
from pytest import approx

from curious.engine.evaluation.evaluator import evaluate
from curious.engine.language.program import ListOf, Literal, call
from curious.engine.system.errors import CuriousError
from curious.functions import Number
from curious.functions.tables.units import unit_named
from curious.functions.values.natives import datum
from curious.functions.values.quantity import Quantity
from curious.functions.values.showing import python_value


def argument(value):
    """A pair is a number and its unit."""
    if isinstance(value, list):
        return ListOf(tuple(map(argument, value)))
    if isinstance(value, tuple):
        return Literal(Quantity(Number.of(argument(value[0]).value), unit_named(value[1])))
    return Literal(fmpq(*Fraction(str(value)).as_integer_ratio()))


def run(name, *arguments):
    return evaluate(call(name, *map(argument, arguments)))


def result(name, *arguments):
    return python_value(run(name, *arguments).value)


@pytest.mark.parametrize("seed", range(25))
def test_statistics_agree_with_the_standard_library_and_numpy(seed):
    random = Random(seed)
    xs, ys = ([random.randint(1, 9999) / 100 for _ in range(seed + 2)] for _ in range(2))
    expected = {
        "standard_deviation": statistics.stdev(xs),
        "population_standard_deviation": statistics.pstdev(xs),
        "variance": statistics.variance(xs),
        "population_variance": statistics.pvariance(xs),
        "standard_error": np.std(xs, ddof=1) / len(xs) ** 0.5,
        "mean_absolute_deviation": np.abs(xs - np.mean(xs)).mean(),
        "value_range": np.ptp(xs),
        "interquartile_range": np.ptp(np.percentile(xs, [25, 75])),
        "harmonic_mean": statistics.harmonic_mean(xs),
        "root_mean_square": np.linalg.norm(xs) / len(xs) ** 0.5,
    }
    assert {name: result(name, xs) for name in expected} == approx(expected)
    for rank in (0, random.randint(1, 99), 100):
        assert result("percentile", xs, rank) == approx(np.percentile(xs, rank))
    assert result("quartile", xs, seed % 5) == approx(np.quantile(xs, seed % 5 / 4))
    assert result("weighted_mean", xs, ys) == approx(np.average(xs, weights=ys))
    assert result("correlation", xs, ys) == approx(statistics.correlation(xs, ys))
    line = list(statistics.linear_regression(xs, ys))
    assert result("fitted_line", xs, ys) == [result("slope", xs, ys), result("intercept", xs, ys)] == approx(line)
    rolls = [random.randint(1, 6) for _ in range(9)]
    assert np.ravel(result("mode", rolls)).tolist() == sorted(statistics.multimode(rolls))


@pytest.mark.parametrize("seed", range(25))
def test_distributions_agree_with_mpmath_and_the_standard_library(seed):
    random = Random(seed)
    n, p = random.choice((1, 7, 40, 1500)), random.randint(1, 99) / 100
    k = min(n, max(0, round(n * p) + random.randint(-3, 3)))
    chances = [float(mpmath.binomial(n, j) * mpmath.mpf(p) ** j * mpmath.mpf(1 - p) ** (n - j)) for j in range(n + 1)]
    assert result("binomial_probability", n, k, p) == approx(chances[k])
    assert result("binomial_at_most", n, k, p) == approx(sum(chances[: k + 1]))
    assert result("binomial_at_least", n, k, p) == approx(sum(chances[k:]))
    assert result("poisson_probability", 4.5, seed) == approx(4.5**seed * math.exp(-4.5) / math.factorial(seed))
    mean, deviation, low, high = (random.randint(*ends) for ends in ((-9, 9), (5, 20), (-30, 0), (0, 30)))
    normal = statistics.NormalDist(mean, deviation)
    assert result("normal_below", low, mean, deviation) == approx(normal.cdf(low))
    assert result("normal_above", high, mean, deviation) == approx(1 - normal.cdf(high))
    assert result("normal_between", low, high, mean, deviation) == approx(normal.cdf(high) - normal.cdf(low))
    assert result("normal_quantile", p, mean, deviation) == approx(normal.inv_cdf(p))
    assert result("z_score", high, mean, deviation) == approx(normal.zscore(high))


def test_certain_and_impossible_outcomes():
    assert [result("binomial_probability", 5, k, 1) for k in (4, 5, 6)] == [0, 1, 0]
    assert [result("binomial_at_least", 5, k, 0) for k in (0, 1)] == [1, 0]
    assert (result("binomial_at_most", 5, 9, 0.3), result("binomial_at_least", 5, 9, 0.3)) == (1, 0)
    assert result("normal_above", 30, 0, 1) == approx(float(mpmath.ncdf(-30)), rel=1e-12, abs=0)


@pytest.mark.parametrize("seed", range(10))
def test_shapes_agree_with_plain_formulas(seed):
    a, b, c = (Random(seed + part / 3).randint(10, 999) / 10 for part in range(3))
    for name, sides, expected in [
        ("circle_circumference", [a], math.tau * a),
        ("rectangle_area", [a, b], a * b),
        ("rectangle_perimeter", [a, b], 2 * a + 2 * b),
        ("triangle_area", [a, b], a * b / 2),
        ("triangle_area_from_sides", [a, b, math.hypot(a, b)], a * b / 2),
        ("triangle_leg", [math.hypot(a, b), a], b),
        ("trapezoid_area", [a, b, c], c * (a + b) / 2),
        ("ellipse_area", [a, b], math.pi * a * b),
        ("sector_area", [a, (40, "degree")], math.pi * a**2 / 9),
        ("arc_length", [a, 40], math.tau * a / 9),
        ("arc_length", [a, 2], 2 * a),
        ("box_volume", [a, b, c], a * b * c),
        ("box_area", [a, b, c], (a + b + c) ** 2 - a * a - b * b - c * c),
        ("sphere_volume", [a], math.pi * (2 * a) ** 3 / 6),
        ("sphere_area", [a], math.pi * (2 * a) ** 2),
        ("cylinder_volume", [a, b], math.pi * a**2 * b),
        ("cylinder_area", [a, b], math.tau * a**2 + math.tau * a * b),
        ("cone_volume", [a, b], math.pi * a**2 * b / 3),
        ("cone_area", [a, b], math.pi * a**2 + math.pi * a * math.hypot(a, b)),
        ("pyramid_volume", [a, b, c], a * b * c / 3),
    ]:
        assert result(name, *sides) == approx(expected), name


def after(balance, rate, periods, payment=0):
    for _ in range(periods):
        balance += balance * rate / 100 + payment
    return balance


@pytest.mark.parametrize("seed", range(20))
def test_finance_agrees_with_an_account_kept_period_by_period(seed):
    random = Random(seed)
    principal, term = random.randint(1000, 900_000), random.randint(2, 30)
    rate, months = random.randint(100, 1500) / 100 * bool(seed), 12 * term
    payment = result("loan_payment", principal, rate, term)
    assert after(principal, rate / 12, months, -payment) == approx(0, abs=1e-4)
    assert result("loan_total", principal, rate, term) == approx(payment * months)
    assert result("loan_interest", principal, rate, term) == approx(payment * months - principal, abs=1e-4)
    assert result("loan_amount", payment, rate, term) == approx(principal)
    assert result("loan_term", principal, rate, payment) == approx(months)
    assert result("loan_balance", principal, rate, term, (7, "month")) == approx(
        after(principal, rate / 12, 7, -payment)
    )
    grown = after(principal, rate / 4, 4 * term)
    assert result("future_value", principal, rate, term, 4) == approx(grown)
    assert result("compound_interest", principal, rate, term, 4) == approx(grown - principal)
    assert result("present_value", grown, rate, term, 4) == approx(principal)
    assert result("continuous_value", principal, rate, term) == approx(principal * math.exp(rate * term / 100))
    assert result("simple_interest", principal, rate, term) == approx(principal * rate * term / 100)
    assert result("savings_value", 50, rate, term, 12, principal) == approx(after(principal, rate / 12, months, 50))
    assert after(0, rate / 12, months, result("savings_deposit", principal, rate, term)) == approx(principal)
    assert result("effective_rate", rate, 12) == approx(after(100, rate / 12, 12) - 100)
    assert result("growth_rate", principal, after(principal, rate, term), term) == approx(rate)
    assert result("time_to_grow", principal, after(principal, rate + 1, term), rate + 1) == approx(term)
    assert (1.01 + rate / 100) ** result("doubling_time", rate + 1) == approx(2)
    flows = [-1000, *(random.randint(50, 900) for _ in range(term))]
    assert result("net_present_value", rate, flows) == approx(np.polyval(flows[::-1], 100 / (100 + rate)))
    assert np.polyval(flows[::-1], 100 / (100 + result("internal_rate_of_return", flows))) == approx(0, abs=1e-6)


@pytest.mark.parametrize(
    ("question", "value", "unit"),
    [
        (("rectangle_area", (2.4, "meter"), (600, "millimeter")), 1.44, "meter ** 2"),
        (("box_volume", (10, "foot"), (12, "foot"), (4, "inch")), 40, "foot ** 3"),
        (("variance", [(1, "meter"), (300, "centimeter")]), 2, "meter ** 2"),
        (("value_range", [(10, "degree_Celsius"), (68, "degree_Fahrenheit")]), 10, "delta_degree_Celsius"),
        (("z_score", (24, "degree_Celsius"), (20, "degree_Celsius"), (2, "degree_Celsius")), 2, None),
        (("distinct", [(1, "meter"), (100, "centimeter"), (2, "meter")]), [1, 2], "meter"),
        (("percentile", [(1, "second"), (3, "second")], (50, "percent")), 2, "second"),
        (("weighted_mean", [(80, "percent"), (90, "percent")], [(25, "percent"), (75, "percent")]), 87.5, "percent"),
        (("slope", [(0, "hour"), (2, "hour")], [(0, "mile"), (100, "mile")]), 50, "mile / hour"),
        (("binomial_probability", 2, 1, (50, "percent")), 0.5, None),
        (("is_equal", (50, "percent"), 0.5), True, None),
        (("is_greater", (1, "mile"), (1600, "meter")), True, None),
        (("loan_payment", (1200, "EUR"), (0, "percent"), (24, "month")), 50, "EUR"),
        (("future_value", (100, "USD"), (0.5, "percent"), (1, "year"), 1), 100.5, "USD"),
        (("savings_value", (10, "GBP"), 0, 1, 12, 0), 120, "GBP"),
    ],
)
def test_units_are_kept(question, value, unit):
    found = run(*question)
    assert (python_value(found.value), datum(found.value).unit_name(), found.doubts) == (approx(value), unit, ())


def test_what_may_be_meant_otherwise_is_doubted_or_remarked_on():
    fraction = run("future_value", 100, 0.05, 1, 1)
    assert python_value(fraction.value) == 105 and "5% or 0.05%" in fraction.doubts[0]
    assert "20%" in run("internal_rate_of_return", [-100, 230, -132]).doubts[0]
    assert "in years" in run("loan_payment", 20_000, 6, 60).doubts[0]
    assert "number_range" in run("range", [1, 10]).doubts[0]
    assert "sample" in run("standard_deviation", [1, 2]).notes[0]


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        (("variance", [1]), "2 or more"),
        (("mode", [1, 2, 3]), "no mode"),
        (("percentile", [1, 2], 101), "from 0 to 100"),
        (("correlation", [1, 1], [1, 2]), "not all be the same"),
        (("slope", [1, 2], [1]), "as many as"),
        (("binomial_probability", 5, 2, 30), "from 0 to 1"),
        (("binomial_at_most", 10**9, 2, 0.5), "limit"),
        (("normal_above", 10**9, 0, 1), "limit"),
        (("triangle_area_from_sides", 1, 2, 9), "No triangle"),
        (("sphere_volume", (3, "kilogram")), "must be a length"),
        (("loan_payment", (25, "year"), 5, 320_000), "sum of money"),
        (("loan_payment", 1000, 5, (3, "meter")), "length of time"),
        (("loan_payment", 1000, 5, 0), "greater than 0"),
        (("loan_term", 100_000, 12, 1000), "never paid off"),
        (("future_value", 1, 5, 10**30, 1), "limit"),
        (("doubling_time", 0), "never reached"),
        (("internal_rate_of_return", [1, 2]), "paid out"),
    ],
)
def test_refusals_name_their_cause(question, cause):
    with pytest.raises(CuriousError, match=cause):
        run(*question)
