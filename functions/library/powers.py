"""Powers, roots, logarithms and what is built from them."""

from flint import arb, fmpz

from curious.functions.errors import require
from curious.functions.registry import Topic
from curious.functions.values import exponents
from curious.functions.values.number import ONE, Number, check_exponential
from curious.functions.values.precision import current_precision

topic = Topic("Powers, roots and logarithms", from_thesis=True)


@topic.function(
    ("2 to the power of 10", "2, 10", "1024"),
    ("-8 to the power of one third", "-8, 1/3", "-2"),
    domain="y whole or a fraction with an odd denominator if x < 0; y ≥ 0 if x = 0",
    aliases="pow power exp",
)
def exponentiation(x: Number, y: Number) -> Number:
    """Raise a base x to the power of an exponent y."""
    require(x.sign() != 0 or y.sign() >= 0, "y", "must be 0 or more when x is 0, as division by zero is undefined")
    require(
        x.sign() >= 0 or (y.rational is not None and y.rational.q % 2 == 1),
        "y",
        "must be whole or a fraction with an odd denominator when x is negative",
    )
    return exponents.power(x, y)


@topic.function(("1.5 squared", "1.5", "2.25"))
def square(x: Number) -> Number:
    """Square a number: x squared, or x times itself."""
    return x * x


@topic.function(("square the integer 12", "12", "144"))
def square_int(x: Number) -> Number:
    """Square an integer: a whole number times itself."""
    return x * x


@topic.function(("4 cubed", "4", "64"))
def cube(x: Number) -> Number:
    """Cube a number: x cubed, or x to the third power."""
    return x**3


@topic.function(("ten to the power of 6", "6", "1,000,000"))
def power_of_ten(x: Number) -> Number:
    """Raise ten to the power of x, the antilog of x."""
    return exponents.power(Number.of(10), x)


@topic.function(
    ("square root of 144", "144", "12"), ("root 2", "2", "≈ 1.4142135623731"), domain="x ≥ 0", aliases="sqrt", bare=True
)
def square_root(x: Number) -> Number:
    """Find the square root (sqrt) of a number."""
    require(x.sign() >= 0, "x", "must be 0 or more")
    return exponents.root(x, 2)


@topic.function(("cube root of -8", "-8", "-2"), aliases="cbrt", bare=True)
def cube_root(x: Number) -> Number:
    """Find the cube root (cbrt), or third root, of a number."""
    return exponents.root(x, 3)


@topic.function(
    ("the fifth root of 32", "32, 5", "2"), domain="n ≠ 0; n odd if x < 0; n > 0 if x = 0", aliases="root nthroot"
)
def nth_root(x: Number, n: fmpz) -> Number:
    """Find the nth root of x, such as its fourth or fifth root."""
    require(n != 0, "n", "must not be 0")
    require(x.sign() >= 0 or n % 2 == 1, "x", "must be 0 or more when n is even")
    require(x.sign() != 0 or n > 0, "n", "must be positive when x is 0")
    return exponents.root(x, n)


@topic.function(("integer square root of 50", "50", "7"), domain="x ≥ 0")
def isqrt(x: fmpz) -> fmpz:
    """Find the integer square root: the square root rounded down to a whole number."""
    require(x >= 0, "x", "must be 0 or more")
    return fmpz(x.isqrt())


@topic.function(("log of 8 to base 2", "8, 2", "3"), domain="x > 0, base > 0, base ≠ 1", aliases="ln", bare=True)
def logarithm(x: Number, base: Number) -> Number:
    """Find the logarithm (log) of x to a given base, which is e for the natural log (ln)."""
    require(x.sign() > 0, "x", "must be greater than 0")
    require(base.sign() > 0, "base", "must be greater than 0")
    require((base - 1).sign() != 0, "base", "must not be 1")
    return exponents.logarithm(x, base)


@topic.function(("common logarithm of 1000", "1000", "3"), domain="x > 0", aliases="log10 log", bare=True)
def logarithm_base_10(x: Number) -> Number:
    """Find the common logarithm of a number: its log to base ten (log10)."""
    return logarithm(x, Number.of(10))


@topic.function(("binary logarithm of 1024", "1024", "10"), domain="x > 0", aliases="log2", bare=True)
def logarithm_base_2(x: Number) -> Number:
    """Find the binary logarithm of a number: its log to base two (log2)."""
    return logarithm(x, Number.of(2))


@topic.function(("what is Euler's number", "", "≈ 2.71828182845905"))
def get_e() -> Number:
    """Give the constant e, Euler's number, the base of natural logarithms."""
    return Number.approximately(arb.const_e())


@topic.function(("sigmoid of 0", "0", "0.5"))
def sigmoid(x: Number) -> Number:
    """Apply the sigmoid, or logistic, activation function, which squashes a number to between zero and one."""
    if x.sign() == 0:
        return ONE / 2
    if x.sign() < 0:
        check_exponential(x.enclosure())
    decay = (-x.enclosure()).exp()
    current_precision().notice(decay)
    return Number.approximately(1 / (1 + decay))


@topic.function(
    ("sum of 4 terms of the geometric series that starts at 3 with ratio 2", "3, 2, 4", "45"), domain="n ≥ 0"
)
def geometric_series_sum(a: Number, r: Number, n: fmpz) -> Number:
    """Sum the first n terms of a geometric series or progression with first term a and common ratio r."""
    require(n >= 0, "n", "must be 0 or more")
    if a.sign() == 0 or (r - 1).sign() == 0:
        return a * n
    return a * ((r**n - 1) / (r - 1))
