"""The rest of a scientific calculator's keys. They are for typing, and have no English of their own."""

from collections.abc import Callable

from flint import fmpq, fmpz

from curious.functions.errors import DomainError, require
from curious.functions.library import powers, trigonometry
from curious.functions.library.expressions import of_one
from curious.functions.library.number_theory import factorial
from curious.functions.library.probability import normal_above, normal_between
from curious.functions.library.rounding import float_to_int
from curious.functions.registry import Topic
from curious.functions.values.exact_forms import FORMS
from curious.functions.values.expression import HALF, LOGARITHM, Expression, applied
from curious.functions.values.formatted import Formatted, Nearly
from curious.functions.values.number import ONE, ZERO, Number, check_exponential
from curious.functions.values.quantity import Amount, common_unit, with_unit

topic = Topic("Further functions")

_TWO = Number.of(2)


def _reciprocal(value: Number, poles: str) -> Number:
    require(value.sign() != 0, "x", f"must not be {poles}")
    return ONE / value


@topic.function(("secant of 0", "0", "1"), domain="cos x ≠ 0", aliases="sec")
def secant(x: Amount) -> Number:
    """Find the secant (sec) of an angle: one over its cosine."""
    return _reciprocal(trigonometry.cosine(x), "an odd multiple of π/2 (90°)")


@topic.function(("cosecant of 1", "1", "≈ 1.18839510577812"), domain="sin x ≠ 0", aliases="csc cosec")
def cosecant(x: Amount) -> Number:
    """Find the cosecant (csc, cosec) of an angle: one over its sine."""
    return _reciprocal(trigonometry.sine(x), "a multiple of π (180°)")


@topic.function(("cotangent of 1", "1", "≈ 0.642092615934331"), domain="sin x ≠ 0", aliases="cot")
def cotangent(x: Amount) -> Number:
    """Find the cotangent (cot) of an angle: its cosine over its sine."""
    rise = cosecant(x)
    return ZERO if trigonometry.cosine(x).sign() == 0 else rise * trigonometry.cosine(x)


@topic.function(("arcsecant of 2", "2", "π/3 ≈ 1.0471975511966"), domain="|x| ≥ 1", aliases="asec arcsec")
def arcsecant(x: Number) -> Amount:
    """Find the arcsecant (asec): the angle whose secant is x."""
    require(not abs(x) < ONE, "x", "must not lie between -1 and 1")
    return trigonometry.arccosine(ONE / x)


@topic.function(("arccosecant of 2", "2", "π/6 ≈ 0.523598775598299"), domain="|x| ≥ 1", aliases="acsc arccsc")
def arccosecant(x: Number) -> Amount:
    """Find the arccosecant (acsc): the angle whose cosecant is x."""
    require(not abs(x) < ONE, "x", "must not lie between -1 and 1")
    return trigonometry.arcsine(ONE / x)


@topic.function(("arccotangent of 1", "1", "π/4 ≈ 0.785398163397448"), aliases="acot arccot")
def arccotangent(x: Number) -> Amount:
    """Find the arccotangent (acot): the angle from −π/2 to π/2 whose cotangent is x."""
    return trigonometry.arctangent(ONE / x) if x.sign() else trigonometry.arcsine(ONE)


@topic.function(("atan2 of 1 and -1", "1, -1", "3π/4 ≈ 2.35619449019234"), domain="not both 0", aliases="atan2 arctan2")
def polar_angle(y: Amount, x: Amount) -> Amount:
    """Find atan2(y, x): the angle from the positive x axis to the point (x, y), from −π to π."""
    (rise, run), _ = common_unit([y, x])
    if run.sign() == 0:
        require(rise.sign() != 0, "y", "must not be 0 when x is 0")
        return trigonometry.arcsine(Number.of(rise.sign()))
    angle = trigonometry.arctangent(rise / run)
    if run.sign() > 0:
        return angle
    half_turn = trigonometry.arccosine(-ONE)
    return angle - half_turn if rise.sign() < 0 else angle + half_turn


@topic.function(("sech of 0", "0", "1"), aliases="sech")
def hyperbolic_secant(x: Number) -> Number:
    """Find the hyperbolic secant (sech) of a number."""
    return ONE / trigonometry.hyperbolic_cosine(x)


@topic.function(("csch of 1", "1", "≈ 0.850918128239322"), domain="x ≠ 0", aliases="csch cosech")
def hyperbolic_cosecant(x: Number) -> Number:
    """Find the hyperbolic cosecant (csch) of a number."""
    return _reciprocal(trigonometry.hyperbolic_sine(x), "0")


@topic.function(("coth of 1", "1", "≈ 1.31303528549933"), domain="x ≠ 0", aliases="coth")
def hyperbolic_cotangent(x: Number) -> Number:
    """Find the hyperbolic cotangent (coth) of a number."""
    return _reciprocal(trigonometry.hyperbolic_tangent(x), "0")


@topic.function(("asinh of 1", "1", "≈ 0.881373587019543"), aliases="asinh arcsinh arsinh")
def inverse_hyperbolic_sine(x: Number) -> Number:
    """Find the inverse hyperbolic sine (asinh) of a number."""
    return Number.approximately(x.enclosure().asinh()) if x.sign() else ZERO


@topic.function(("acosh of 2", "2", "≈ 1.31695789692482"), domain="x ≥ 1", aliases="acosh arccosh arcosh")
def inverse_hyperbolic_cosine(x: Number) -> Number:
    """Find the inverse hyperbolic cosine (acosh) of a number."""
    require(not x < ONE, "x", "must be 1 or more")
    return Number.approximately(x.enclosure().acosh()) if x > ONE else ZERO


@topic.function(("atanh of 0.5", "0.5", "≈ 0.549306144334055"), domain="−1 < x < 1", aliases="atanh arctanh artanh")
def inverse_hyperbolic_tangent(x: Number) -> Number:
    """Find the inverse hyperbolic tangent (atanh) of a number."""
    require(abs(x) < ONE, "x", "must be above -1 and below 1")
    return Number.approximately(x.enclosure().atanh()) if x.sign() else ZERO


@topic.function(("log1p of 1", "1", "≈ 0.693147180559945"), domain="x > −1", aliases="log1p")
def logarithm_of_one_plus(x: Number) -> Number:
    """Find log1p: the natural logarithm of one plus a number."""
    require(x > -ONE, "x", "must be above -1")
    return powers.logarithm(x + 1, powers.get_e())


@topic.function(("expm1 of 1", "1", "≈ 1.71828182845905"), aliases="expm1")
def exponential_minus_one(x: Number) -> Number:
    """Find expm1: one less than e to the power of a number."""
    return powers.exponentiation(powers.get_e(), x) - 1


@topic.function(("gamma function of 0.5", "0.5", "≈ 1.77245385090552"), domain="x ≠ 0, −1, −2, …", aliases="gamma")
def gamma_function(x: Number) -> Number:
    """Find the gamma function, which extends factorials to fractions: gamma(n) is (n − 1)!."""
    if (whole := x.settled().whole) is not None:
        require(whole > 0, "x", "must not be 0 or a negative whole number")
        return Number.of(factorial(whole - 1))
    check_exponential((abs(x.enclosure()) + 1).lgamma())
    return Number.approximately(x.enclosure().gamma())


@topic.function(("zeta function of 2", "2", "≈ 1.64493406684823"), domain="x ≠ 1, |x| ≤ 1000", aliases="zeta")
def zeta_function(x: Number) -> Number:
    """Find the Riemann zeta function of a real number."""
    require((x - 1).sign() != 0, "x", "must not be 1")
    require(not abs(x) > Number.of(1000), "x", "must be from -1000 to 1000")
    if x.whole is not None and x.whole <= 0:
        return Number.of(fmpq.bernoulli(1 - int(x.whole)) / (x.whole - 1) if x.whole else fmpq(-1, 2))
    return Number.approximately(x.enclosure().zeta())


@topic.function(("erf of 1", "1", "≈ 0.842700792949715"), aliases="erf")
def error_function(x: Number) -> Number | Formatted:
    """Find the error function (erf) of a number."""
    z = x * powers.square_root(_TWO)
    chance = normal_between(-z, z, ZERO, ONE)
    return chance * x.sign() if isinstance(chance, Number) else Nearly(Number.of(x.sign()).inexact())


@topic.function(("erfc of 1", "1", "≈ 0.157299207050285"), aliases="erfc")
def complementary_error_function(x: Number) -> Number | Formatted:
    """Find the complementary error function (erfc) of a number: one minus its erf."""
    chance = normal_above(x * powers.square_root(_TWO), ZERO, ONE)
    return chance * 2 if isinstance(chance, Number) else Nearly(_TWO.inexact())


@topic.function(("signum of -3", "-3", "-1"), aliases="sign sgn")
def signum(x: Amount) -> fmpz:
    """Find the signum (sgn) of a number: −1 if it is negative, 1 if it is positive, and otherwise 0."""
    return fmpz(x.sign())


@topic.function(("fractional part of -2.75", "-2.75", "-0.75"), domain="the result takes the sign of x", aliases="frac")
def fractional_part(x: Number) -> Number:
    """Find the fractional part (frac) of a number: what truncating it drops."""
    return x - float_to_int(x)


@topic.function(("-7 rem 3", "-7, 3", "-1"), domain="y ≠ 0; the result takes the sign of x", aliases="rem fmod")
def truncated_remainder(x: Amount, y: Amount) -> Amount:
    """Find rem, or fmod: what is left of x after a division that rounds towards zero, as in C."""
    (top, bottom), unit = common_unit([x, y])
    require(bottom.sign() != 0, "y", "must not be 0, as division by zero is undefined")
    return with_unit(bottom * fractional_part(top / bottom), unit)


def _rational(x: Number) -> fmpq:
    if (rational := x.settled().rational) is None:
        raise DomainError("must be a fraction of whole numbers", "x")
    return rational


@topic.function(("numerator of 0.75", "0.75", "3"), domain="rational")
def numerator(x: Number) -> fmpz:
    """Find the numerator of a number, as a fraction in its lowest terms."""
    return _rational(x).p


@topic.function(("denominator of 0.75", "0.75", "4"), domain="rational")
def denominator(x: Number) -> fmpz:
    """Find the denominator of a number, as a fraction in its lowest terms."""
    return _rational(x).q


def _one_over(function: str) -> Callable[[Expression], Expression]:
    return lambda x: FORMS[function](x) ** -1


def _of_reciprocal(function: str) -> Callable[[Expression], Expression]:
    return lambda x: FORMS[function](x**-1)


# With an unknown or i, each is written in the functions that algebra knows.
_EXPRESSIONS: dict[str, Callable[[Expression], Expression]] = {
    "secant": _one_over("cosine"),
    "cosecant": _one_over("sine"),
    "cotangent": lambda x: FORMS["cosine"](x) / FORMS["sine"](x),
    "arcsecant": _of_reciprocal("arccosine"),
    "arccosecant": _of_reciprocal("arcsine"),
    "arccotangent": _of_reciprocal("arctangent"),
    "hyperbolic_secant": _one_over("hyperbolic_cosine"),
    "hyperbolic_cosecant": _one_over("hyperbolic_sine"),
    "hyperbolic_cotangent": _one_over("hyperbolic_tangent"),
    "inverse_hyperbolic_sine": lambda x: applied(LOGARITHM, x + (x**2 + 1) ** HALF),
    "inverse_hyperbolic_cosine": lambda x: applied(LOGARITHM, x + (x + 1) ** HALF * (x - 1) ** HALF),
    "inverse_hyperbolic_tangent": lambda x: (applied(LOGARITHM, x + 1) - applied(LOGARITHM, -x + 1)) / 2,
    "gamma_function": lambda x: FORMS["factorial"](x - 1),
}
for _name, _form in _EXPRESSIONS.items():
    topic.overload(_name)(of_one(_form))
