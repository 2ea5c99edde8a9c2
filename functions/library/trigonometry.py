"""Circular and hyperbolic functions. An angle with no unit is in radians, unless the settings say degrees."""

from flint import arb, fmpq

from curious.functions.context import current_context, doubt, remark
from curious.functions.errors import LimitError, MismatchError, require
from curious.functions.registry import Topic
from curious.functions.tables.units import unit_named
from curious.functions.values.number import ONE, PI, ZERO, Number, check_exponential
from curious.functions.values.precision import current_precision, magnitude_bits
from curious.functions.values.quantity import Amount, Quantity, plain

topic = Topic("Trigonometry", from_thesis=True)

_MAX_ANGLE_DIGITS = 10_000
# By Niven's theorem these are all the rational sines of rational multiples of π, from −π/2 to π/2.
_RATIONAL_SINES = [
    (fmpq(sixths, 6), fmpq(halves, 2)) for sixths, halves in ((-3, -2), (-1, -1), (0, 0), (1, 1), (3, 2))
]


def _half_turns(angle: Number) -> fmpq | None:
    """The angle as a multiple of π, where it is a rational one."""
    return angle.coefficient if angle.pi_power == 1 or angle == ZERO else None


def _sine_of_half_turns(turns: fmpq) -> Number:
    whole = (turns + fmpq(1, 2)).floor()
    reduced = turns - whole if whole % 2 == 0 else whole - turns
    for known, value in _RATIONAL_SINES:
        if reduced == known:
            return Number.of(value)
    return Number.approximately(Number.of(reduced).enclosure().sin_pi())


def _radians(angle: Number) -> arb:
    ball = angle.enclosure()
    if ball.abs_lower() > 1 and magnitude_bits(ball) * 0.30103 > _MAX_ANGLE_DIGITS + 1:
        raise LimitError(f"the angle is past the limit of {_MAX_ANGLE_DIGITS:,} digits")
    return ball


def _is_in_degrees() -> bool:
    return current_context().settings.angles == "degrees"


def _angle(x: Amount) -> Number:
    """In radians."""
    if isinstance(x, Quantity) and x.unit.dimension:
        if not x.unit.is_angle:
            raise MismatchError("must be an angle", "x")
        return x.in_unit(unit_named("radian"))
    if not _is_in_degrees():
        return plain(x)
    remark("in degrees")
    if plain(x).pi_power:
        doubt("The settings say degrees, but this angle has π in it; write `rad` after it if it is in radians.")
    return plain(x) * PI / 180


def _as_angle(radians: Number) -> Amount:
    return Quantity(radians * 180 / PI, unit_named("degree")) if _is_in_degrees() else radians


def _sine(x: Number) -> Number:
    turns = _half_turns(x)
    return Number.approximately(_radians(x).sin()) if turns is None else _sine_of_half_turns(turns)


def _cosine(x: Number) -> Number:
    turns = _half_turns(x)
    return Number.approximately(_radians(x).cos()) if turns is None else _sine_of_half_turns(turns + fmpq(1, 2))


def _arcsine(x: Number) -> Number:
    require(not abs(x) > ONE, "x", "must be between -1 and 1")
    for turns, value in _RATIONAL_SINES:
        if x.rational == value:
            return PI * turns
    return Number.approximately(x.enclosure().asin())


@topic.function(
    ("sine of 1 radian", "1", "≈ 0.841470984807897"),
    ("sine of 30 degrees", "degrees_to_radians(30)", "0.5"),
    aliases="sin",
    bare=True,
)
def sine(x: Amount) -> Number:
    """Find the sine (sin) of an angle in radians."""
    return _sine(_angle(x))


@topic.function(("cosine of 270 degrees", "degrees_to_radians(270)", "0"), aliases="cos", bare=True)
def cosine(x: Amount) -> Number:
    """Find the cosine (cos) of an angle in radians."""
    return _cosine(_angle(x))


@topic.function(("tangent of 45 degrees", "degrees_to_radians(45)", "1"), domain="cos x ≠ 0", aliases="tan", bare=True)
def tangent(x: Amount) -> Number:
    """Find the tangent (tan) of an angle in radians."""
    angle = _angle(x)
    run = _cosine(angle)
    require(run.sign() != 0, "x", "must not be an odd multiple of π/2 (90°), where the tangent is undefined")
    ratio = _sine(angle) / run
    turns = _half_turns(angle)
    return Number.of(ratio.sign()) if turns is not None and turns.q == 4 else ratio


@topic.function(
    ("inverse sine of 0.5", "0.5", "π/6 ≈ 0.523598775598299"), domain="−1 ≤ x ≤ 1", aliases="asin arcsin", bare=True
)
def arcsine(x: Number) -> Amount:
    """Find the arcsine (arcsin, asin, inverse sine): the angle whose sine is x."""
    return _as_angle(_arcsine(x))


@topic.function(
    ("inverse cosine of -1", "-1", "π ≈ 3.14159265358979"), domain="−1 ≤ x ≤ 1", aliases="acos arccos", bare=True
)
def arccosine(x: Number) -> Amount:
    """Find the arccosine (arccos, acos, inverse cosine): the angle whose cosine is x."""
    return _as_angle(PI / 2 - _arcsine(x))


@topic.function(("inverse tangent of 1", "1", "π/4 ≈ 0.785398163397448"), aliases="atan arctan", bare=True)
def arctangent(x: Number) -> Amount:
    """Find the arctangent (arctan, atan, inverse tangent): the angle whose tangent is x."""
    is_known = x.rational is not None and x.rational in (-1, 0, 1)
    return _as_angle(PI * x / 4 if is_known else Number.approximately(x.enclosure().atan()))


@topic.function(("sinh of 1", "1", "≈ 1.1752011936438"), aliases="sinh", bare=True)
def hyperbolic_sine(x: Number) -> Number:
    """Find the hyperbolic sine (sinh) of a number."""
    check_exponential(x.enclosure())
    return ZERO if x.sign() == 0 else Number.approximately(x.enclosure().sinh())


@topic.function(("cosh of 0", "0", "1"), aliases="cosh", bare=True)
def hyperbolic_cosine(x: Number) -> Number:
    """Find the hyperbolic cosine (cosh) of a number."""
    check_exponential(x.enclosure())
    return ONE if x.sign() == 0 else Number.approximately(x.enclosure().cosh())


@topic.function(("tanh of 1", "1", "≈ 0.761594155955765"), aliases="tanh", bare=True)
def hyperbolic_tangent(x: Number) -> Number:
    """Find the hyperbolic tangent (tanh) of a number."""
    if x.sign() == 0:
        return ZERO
    current_precision().notice(x.enclosure().exp())
    return Number.approximately(x.enclosure().tanh())


@topic.function(("180 degrees in radians", "180", "π ≈ 3.14159265358979"), aliases="deg2rad")
def degrees_to_radians(x: Number) -> Amount:
    """Convert an angle from degrees to radians."""
    return Quantity(x * PI / 180, unit_named("radian")) if _is_in_degrees() else x * PI / 180


@topic.function(("pi radians in degrees", "get_pi()", "180"), aliases="rad2deg")
def radians_to_degrees(x: Number) -> Number:
    """Convert an angle from radians to degrees."""
    return x * 180 / PI


@topic.function(("what is pi", "", "π ≈ 3.14159265358979"))
def get_pi() -> Number:
    """Give the constant pi (π), the ratio of a circle's circumference to its diameter."""
    return PI
