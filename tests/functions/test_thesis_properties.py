"""Every function against sympy, mpmath or the standard library, on seeded random arguments."""

import math
import random
import statistics
from fractions import Fraction

import mpmath
import pytest
import sympy
from flint import fmpq

from curious.engine.evaluation.evaluator import evaluate
from curious.engine.language.program import Call, ListOf, Literal
from curious.engine.system.errors import CuriousError
from curious.functions import REGISTRY, Kind
from curious.functions.values.showing import plain, python_value, rational

CASES = 60
DIGITS = 40


def real_power(x, y):
    if x < 0 and y.denominator % 2:
        return (-1) ** (y.numerator % 2) * mpmath.power(real(-x), real(y))
    return mpmath.power(real(x), real(y))


def real(x):
    return mpmath.mpf(x.numerator) / x.denominator


def dot(u, v):
    return sum(a * b for a, b in zip(u, v, strict=True))


def of_reals(function):
    return lambda *arguments: function(*map(real, arguments))


def only_if(condition, value):
    return value() if condition else None


ROUNDED = {
    "exponentiation": real_power,
    "square_root": of_reals(mpmath.sqrt),
    "cube_root": lambda x: real_power(x, Fraction(1, 3)),
    "nth_root": lambda x, n: real_power(x, Fraction(1, n)),
    "power_of_ten": lambda x: real_power(Fraction(10), x),
    "logarithm": lambda x, base: only_if(x > 0 and base > 0, lambda: mpmath.log(real(x), real(base))),
    "logarithm_base_10": of_reals(mpmath.log10),
    "logarithm_base_2": of_reals(lambda x: mpmath.log(x, 2)),
    "sine": of_reals(mpmath.sin),
    "cosine": of_reals(mpmath.cos),
    "tangent": of_reals(mpmath.tan),
    "arcsine": of_reals(mpmath.asin),
    "arccosine": of_reals(mpmath.acos),
    "arctangent": of_reals(mpmath.atan),
    "hyperbolic_sine": of_reals(mpmath.sinh),
    "hyperbolic_cosine": of_reals(mpmath.cosh),
    "hyperbolic_tangent": of_reals(mpmath.tanh),
    "degrees_to_radians": of_reals(mpmath.radians),
    "radians_to_degrees": of_reals(mpmath.degrees),
    "sigmoid": of_reals(mpmath.sigmoid),
    "hypotenuse": of_reals(mpmath.hypot),
    "circle_area": lambda r: only_if(r >= 0, lambda: mpmath.pi * real(r) ** 2),
    "geometric_mean": lambda v: only_if(min(v) >= 0, lambda: mpmath.root(real(math.prod(v)), len(v))),
    "l2_norm": lambda v: mpmath.norm(list(map(real, v))),
    "cosine_similarity": lambda u, v: real(dot(u, v)) / mpmath.sqrt(real(dot(u, u) * dot(v, v))),
    "get_pi": lambda: +mpmath.pi,
    "get_e": lambda: +mpmath.e,
}

EXACT = {
    "addition": lambda x, y: x + y,
    "subtraction": lambda x, y: x - y,
    "multiplication": lambda x, y: x * y,
    "division": lambda x, y: x / y,
    "floor_division": lambda x, y: x // y,
    "modulus": lambda x, y: x % y,
    "invert_number": lambda x: 1 / x,
    "absolute": abs,
    "absolute_difference": lambda x, y: abs(x - y),
    "greatest_value": max,
    "smallest_value": min,
    "relu": lambda x: max(x, 0),
    "square": lambda x: x**2,
    "square_int": lambda x: x**2,
    "cube": lambda x: x**3,
    "isqrt": math.isqrt,
    "geometric_series_sum": lambda a, r, n: only_if(n >= 0, lambda: sum(a * r**k for k in range(n))),
    "ceil": math.ceil,
    "floor": math.floor,
    "round": lambda x: math.trunc(x + Fraction(1 if x > 0 else -1, 2)),
    "float_to_int": math.trunc,
    "int_to_float": lambda x: x,
    "gcd": math.gcd,
    "lcm": math.lcm,
    "pow_mod": pow,
    "is_prime": sympy.isprime,
    "prime_factors": lambda x: only_if(x > 0, lambda: sympy.factorint(x, multiple=True)),
    "euler_totient": lambda n: only_if(n > 0, lambda: sum(math.gcd(n, k) == 1 for k in range(n))),
    "is_even": lambda x: sympy.Integer(x).is_even,
    "is_odd": lambda x: sympy.Integer(x).is_odd,
    "is_perfect_square": lambda x: x >= 0 and bool(sympy.integer_nthroot(x, 2)[1]),
    "is_perfect_cube": lambda x: bool(sympy.integer_nthroot(abs(x), 3)[1]),
    "is_power_of_two": lambda x: x > 0 and x.bit_count() == 1,
    "sum_of_digits": lambda x: sum(map(int, str(abs(x)))),
    "factorial": math.factorial,
    "permutation": math.perm,
    "combination": math.comb,
    "sum": sum,
    "product": math.prod,
    "length": len,
    "mean": statistics.mean,
    "average": statistics.mean,
    "median": statistics.median,
    "max_value": max,
    "min_value": min,
    "ascending_sort": sorted,
    "descending_sort": lambda v: sorted(v, reverse=True),
    "l1_norm": lambda v: sum(map(abs, v)),
    "calculate_dot_product": dot,
    "binary_to_decimal": lambda text: int(text, 2),
    "decimal_to_binary": lambda x: bin(x).replace("0b", ""),
    "is_palindrome": lambda text: list(text) == list(reversed(text)),
    "check_same_string": str.__eq__,
    "reverse_string": lambda text: "".join(reversed(text)),
    "a_plus_b_whole_square": lambda a, b: (a + b) ** 2,
    "a_squared_plus_2ab_plus_b_squared": lambda a, b: (a + b) ** 2,
    "a_minus_b_whole_squared_plus_4ab": lambda a, b: (a + b) ** 2,
    "a_minus_b_whole_squared": lambda a, b: (a - b) ** 2,
    "a_squared_minus_2ab_plus_b_squared": lambda a, b: (a - b) ** 2,
    "a_plus_b_whole_squared_minus_4ab": lambda a, b: (a - b) ** 2,
    "a_squared_plus_b_squared": lambda a, b: a**2 + b**2,
    "negative_2ab": lambda a, b: -2 * a * b,
    "positive_2ab": lambda a, b: 2 * a * b,
    "x_plus_a_times_x_plus_b": lambda x, a, b: (x + a) * (x + b),
    "x_squared_plus_a_plus_b_times_x_plus_ab": lambda x, a, b: (x + a) * (x + b),
    "a_cubed_plus_b_cubed": lambda a, b: a**3 + b**3,
    "a_plus_b_whole_cubed_minus_3ab_times_a_plus_b": lambda a, b: a**3 + b**3,
    "a_plus_b_times_a_squared_minus_ab_plus_b_squared": lambda a, b: a**3 + b**3,
    "a_cubed_minus_b_cubed": lambda a, b: a**3 - b**3,
    "a_minus_b_whole_cubed_plus_3ab_times_a_minus_b": lambda a, b: a**3 - b**3,
    "a_minus_b_times_a_squared_plus_ab_plus_b_squared": lambda a, b: a**3 - b**3,
}


def draw(kind, generator):
    if kind is Kind.LIST:
        return [draw(Kind.NUMBER, generator) for _ in range(generator.choice([0, 1, 3, 3, 3, 4]))]
    if kind is Kind.STRING:
        return "".join(generator.choices("00112", k=generator.randrange(4)))
    whole = generator.choice([generator.randint(-3, 9), generator.randint(-40, 130)])
    return whole if kind is Kind.INTEGER else Fraction(whole, generator.choice([1, 1, 2, 3, 10, 97]))


def as_program(argument):
    if isinstance(argument, list):
        return ListOf(tuple(map(as_program, argument)))
    return Literal(argument if isinstance(argument, str) else fmpq(argument.numerator, argument.denominator))


def as_fractions(value):
    if isinstance(value, list):
        return list(map(as_fractions, value))
    fraction = rational(value)
    return python_value(value) if fraction is None else Fraction(int(fraction.p), int(fraction.q))


def reference_value(name, arguments):
    """None where the result is undefined."""
    try:
        value = (ROUNDED | EXACT)[name](*arguments)
    except (ValueError, ZeroDivisionError):
        return None
    return None if isinstance(value, mpmath.mpc) or (isinstance(value, mpmath.mpf) and mpmath.isinf(value)) else value


@pytest.mark.parametrize("name", [name for name, function in REGISTRY.items() if function.from_thesis])
@mpmath.workdps(200)
def test_function_agrees_with_an_independent_one(name):
    generator = random.Random(name)
    for _ in range(CASES):
        arguments = [draw(parameter.kind, generator) for parameter in REGISTRY[name].parameters]
        program = Call(name, tuple(map(as_program, arguments)))
        expected = reference_value(name, arguments)
        if expected is None:
            with pytest.raises(CuriousError, match="is undefined"):
                evaluate(program)
            continue
        value = evaluate(program, digits=DIGITS).value
        if name in EXACT:
            assert as_fractions(value) == expected, arguments
        else:
            printed = mpmath.nstr(mpmath.mpf(plain(value, DIGITS)), DIGITS)
            assert printed == mpmath.nstr(expected, DIGITS), arguments
