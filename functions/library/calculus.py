"""Derivatives, integrals and limits."""

from flint import fmpz

from curious.functions.context import doubt
from curious.functions.errors import require
from curious.functions.library.symbolic_arguments import (
    ANY_UNKNOWN,
    always,
    as_bound,
    chosen_unknown,
    defined_by,
    symbolically,
)
from curious.functions.registry import Topic
from curious.functions.values.expression import INFINITY, Expression
from curious.functions.values.natives import datum
from curious.functions.values.number import Number
from curious.functions.values.solutions import Antiderivative

topic = Topic("Algebra")

_HIGHEST_ORDER = 1000


@topic.function(
    ("derivative of x^3", 'x^3, "x", 1', "3x²"),
    domain=f"order from 0 to {_HIGHEST_ORDER}",
    is_long=always,
    defaults={**ANY_UNKNOWN, "order": "1"},
    aliases="diff differentiate",
)
def derivative(expression: Expression | Number, unknown: str | Expression, order: fmpz) -> Expression:
    """Differentiate an expression with respect to an unknown: its first or a higher derivative."""
    require(0 <= order <= _HIGHEST_ORDER, "order", f"must be from 0 to {_HIGHEST_ORDER}")
    formula = defined_by(expression)
    return symbolically("derivative", formula, chosen_unknown(formula, unknown), int(order))


@topic.function(
    ("integrate 2x", '2*x, "x"', "x² + C"),
    domain="it can be written with the calculator's functions",
    is_long=always,
    defaults=ANY_UNKNOWN,
    aliases="integrate antiderivative",
)
def integral(expression: Expression | Number, unknown: str | Expression) -> Expression | Antiderivative:
    """Integrate an expression: its indefinite integral, or antiderivative."""
    formula = defined_by(expression)
    return Antiderivative(datum(symbolically("integral", formula, chosen_unknown(formula, unknown))))


@topic.function(("integrate x^2 from 0 to 3", "x^2, 0, 3", "9"), domain="it converges", is_long=always)
def definite_integral(
    expression: Expression | Number, low: Number | Expression, high: Number | Expression
) -> Number | Expression:
    """Integrate an expression from a lower to an upper limit: the area under its curve."""
    formula, (first, start), (second, end) = defined_by(expression), as_bound(low, "low"), as_bound(high, "high")
    require(first == second or not (first and second), "high", f"must be a value of {first}, as low is")
    name = chosen_unknown(formula, first or second)
    if formula.unknowns and name not in formula.unknowns:
        doubt(f"The ends are values of {name}, which is not in the expression.")
    return symbolically("definite_integral", formula, name, start, end)


@topic.function(
    ("limit of sin(x)/x as x approaches 0", "sine(x)/x, 0", "1"),
    domain="it exists and is finite",
    is_long=always,
    aliases="lim",
)
def limit(expression: Expression | Number, point: Number | Expression) -> Number | Expression:
    """Find the limit of an expression as its unknown approaches, or tends to, a point."""
    return _limit(expression, point, "")


def _limit(expression: Expression | Number, point: Number | Expression, side: str) -> Expression:
    formula, (unknown, target) = defined_by(expression), as_bound(point, "point")
    return symbolically("limit", formula, chosen_unknown(formula, unknown), target, side)


@topic.function(
    ("limit of |x|/x at 0 from the left", "absolute(x)/x, 0", "-1"), domain="it exists and is finite", is_long=always
)
def left_limit(expression: Expression | Number, point: Number | Expression) -> Number | Expression:
    """Find the one-sided limit of an expression as its unknown approaches a point from the left, or from below."""
    return _limit(expression, point, "-")


@topic.function(
    ("limit of |x|/x at 0 from the right", "absolute(x)/x, 0", "1"), domain="it exists and is finite", is_long=always
)
def right_limit(expression: Expression | Number, point: Number | Expression) -> Number | Expression:
    """Find the one-sided limit of an expression as its unknown approaches a point from the right, or from above."""
    return _limit(expression, point, "+")


@topic.function(("infinity", "", "∞"), shown="∞")
def infinity() -> Expression:
    """Give infinity, as the end of an integral or the point of a limit."""
    return INFINITY
