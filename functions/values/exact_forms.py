"""From a number to the expression that it is exactly, and from an equation to its coefficients."""

from collections.abc import Callable
from functools import partial
from itertools import takewhile
from operator import add, mul, sub, truediv

import flint
from flint import arb, fmpq

from curious.functions.context import current_context, doubt, remark
from curious.functions.errors import LimitError, MismatchError
from curious.functions.tables.unit_rows import fraction_of
from curious.functions.tables.units import unit_named
from curious.functions.values.digits import approximation
from curious.functions.values.expression import (
    EQUATION,
    FUNCTIONS,
    HALF,
    LOGARITHM,
    MAX_DEPTH,
    PI,
    POWER,
    PRODUCT,
    SUM,
    UNKNOWN,
    E,
    Expression,
    applied,
    exactly,
)
from curious.functions.values.number import Number
from curious.functions.values.protocol import DEFAULT_DIGITS, Value
from curious.functions.values.quantity import Quantity, plain

_HIGHEST_DEGREE = 64
_LONGEST_COEFFICIENT_BITS = 10_000
_SURD_DENOMINATOR = 720**2
_CONVINCING_BITS = 100
_CIRCULAR = ("sine", "cosine", "tangent")


def _logarithm(x: Expression, base: Expression) -> Expression:
    return applied(LOGARITHM, x) if base == E else applied(LOGARITHM, x) / applied(LOGARITHM, base)


def _circular(function: str, angle: Expression) -> Expression:
    """Inside an expression every angle is in radians."""
    if current_context().settings.angles == "degrees":
        if PI.name in angle.names:
            doubt("The settings say degrees, but this angle has π or ° in it, so its other parts are taken as radians.")
        else:
            remark("in degrees")
            angle = angle * PI / 180
    return applied(function, angle)


def _inverse_circular(function: str, x: Expression) -> Expression:
    if current_context().settings.angles != "degrees":
        return applied(function, x)
    remark("in degrees")
    return applied(function, x) * 180 / PI


# How the ordinary functions are written as expressions.
FORMS: dict[str, Callable[..., Expression]] = {
    **{name: partial(applied, name) for name in FUNCTIONS},
    **{name: partial(_circular, name) for name in _CIRCULAR},
    **{f"arc{name}": partial(_inverse_circular, f"arc{name}") for name in _CIRCULAR},
    "addition": add,
    "subtraction": sub,
    "multiplication": mul,
    "division": truediv,
    "exponentiation": pow,
    "invert_number": lambda x: x**-1,
    "square": lambda x: x**2,
    "square_int": lambda x: x**2,
    "cube": lambda x: x**3,
    "power_of_ten": lambda x: exactly(10) ** x,
    "square_root": lambda x: x**HALF,
    "cube_root": lambda x: x ** exactly(fmpq(1, 3)),
    "nth_root": lambda x, n: x**n**-1,
    "logarithm": _logarithm,
    "logarithm_base_10": lambda x: _logarithm(x, exactly(10)),
    "logarithm_base_2": lambda x: _logarithm(x, exactly(2)),
    "degrees_to_radians": lambda x: x * PI / 180,
    "radians_to_degrees": lambda x: x * 180 / PI,
    "hypotenuse": lambda a, b: (a**2 + b**2) ** HALF,
    "get_e": lambda: E,
    "simplify": lambda x: x,
}


def unitless(quantity: Quantity) -> Number:
    """A percentage as its fraction, or an angle in radians."""
    if quantity.unit.is_angle:
        return quantity.in_unit(unit_named("radian"))
    if not quantity.unit.is_share:
        shown = quantity.brief(DEFAULT_DIGITS)
        raise MismatchError(f"Unknowns and i go with plain numbers, not with {shown}; leave the units out.")
    return plain(quantity)


def as_expression(value: Expression | Number) -> Expression:
    """A number that is known only by its digits is rounded, and the result is then not asserted."""
    if (exact := exact_form(value)) is not None:
        return exact
    assert isinstance(value, Number)
    rounded = approximation(value, DEFAULT_DIGITS)
    doubt(f"A number with no exact form was rounded to {rounded}, so the last digits may be off.")
    mantissa, _, exponent = rounded.partition("e")
    return exactly(fraction_of(mantissa) * fmpq(10) ** int(exponent or 0))


def exact_form(value: Value) -> Expression | None:
    try:
        return _traced(value, 0)
    except LimitError:
        return None


def _traced(value: Value, depth: int) -> Expression | None:
    """A ball is followed back through the calls that gave it."""
    if not isinstance(value, Number):
        return value if isinstance(value, Expression) else None
    if value.coefficient is not None:
        return exactly(value.coefficient) * PI**value.pi_power if value.pi_power else exactly(value.coefficient)
    name, arguments = value.origin or ("", ())
    if name in _CIRCULAR and isinstance(angle := arguments[0], Quantity) and angle.unit.dimension:
        if radians := _traced(unitless(angle), depth + 1):
            return applied(name, radians)
    elif name in FORMS and depth < MAX_DEPTH:
        parts = list(takewhile(bool, (_traced(argument, depth + 1) for argument in arguments)))
        if len(parts) == len(arguments):
            return FORMS[name](*parts)
    return _recognised(value.enclosure())


def _recognised(ball: arb) -> Expression | None:
    """A simple surd, such as the length of the vector [1, 1], when far more digits agree than chance could explain."""
    if ball.rel_accuracy_bits() < _CONVINCING_BITS:
        return None
    scaled = ball * ball * _SURD_DENOMINATOR
    if not scaled.rad() < 2.0**-_CONVINCING_BITS or not (whole := scaled.unique_fmpz()):
        return None
    root = exactly(fmpq(whole, _SURD_DENOMINATOR)) ** HALF
    return root if ball > 0 else -root


def polynomial_coefficients(equation: Expression) -> list[Number] | None:
    """Those of left − right, the highest power first, if that is a polynomial in one unknown with rational ones."""
    if len(equation.unknowns) != 1:
        return None
    try:
        polynomial = _polynomial(difference(equation))
    except LimitError:
        return None
    return [Number.of(coefficient) for coefficient in reversed(polynomial.coeffs())]


def difference(equation: Expression) -> Expression:
    """What is zero where the equation holds. An expression stands for itself = 0."""
    return equation.operands[0] - equation.operands[1] if equation.head == EQUATION else equation


def _polynomial(expression: Expression) -> "flint.fmpq_poly":
    if expression.rational is not None:
        return flint.fmpq_poly([expression.rational])
    if expression.head == UNKNOWN:
        return flint.fmpq_poly([0, 1])
    if expression.head in (SUM, PRODUCT):
        result, *others = map(_polynomial, expression.operands)
        for other in others:
            result = _small(result + other if expression.head == SUM else result * other)
        return result
    if expression.head == POWER and (exponent := expression.operands[1].rational) is not None and exponent.q == 1:
        base = _polynomial(expression.operands[0])
        if 0 <= exponent <= _HIGHEST_DEGREE:
            return _small(base ** int(exponent.p))
        if exponent == -1 and base.degree() == 0:
            return flint.fmpq_poly([1 / base[0]])
    raise LimitError("it is not a polynomial")


def _small(polynomial: "flint.fmpq_poly") -> "flint.fmpq_poly":
    bits = polynomial.numer().height_bits() + polynomial.denom().bit_length()
    if polynomial.degree() > _HIGHEST_DEGREE or bits > _LONGEST_COEFFICIENT_BITS:
        raise LimitError("the polynomial is too large")
    return polynomial
