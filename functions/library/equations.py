"""Equations and their solutions, and the points of a curve."""

from flint import fmpz

from curious.functions.context import doubt
from curious.functions.errors import MismatchError, require
from curious.functions.library.comparisons import is_equal
from curious.functions.library.forms import round_to_figures, round_to_places
from curious.functions.library.symbolic_arguments import (
    ANY_UNKNOWN,
    always,
    as_bound,
    chosen_unknown,
    defined_by,
    symbolically,
)
from curious.functions.registry import Topic
from curious.functions.values.exact_forms import as_expression
from curious.functions.values.expression import EQUATION, UNKNOWN, Expression
from curious.functions.values.expression import unknown as named_unknown
from curious.functions.values.number import Number
from curious.functions.values.protocol import Datum
from curious.functions.values.quantity import Quantity, plain
from curious.functions.values.showing import same

topic = Topic("Algebra")

_WHOLE_LINE = {"low": "-infinity()", "high": "infinity()"}


def _only_unknown(expression: Expression, parameter: str) -> str:
    require(len(expression.unknowns) == 1, parameter, "must have exactly one unknown")
    require(not expression.is_complex, parameter, "must be real, with no i in it")
    return expression.unknowns[0]


def _require_unknowns(equations: list[Expression]) -> None:
    has_unknowns = all(isinstance(each, Expression) and each.unknowns for each in equations)
    require(bool(equations) and has_unknowns, "equations", "must each have an unknown")


def _zeroed(value: Expression) -> Expression:
    """The roots of `y = x^2 - 1` are those of its right side."""
    is_curve = value.head == EQUATION and value.operands[0].name == "y" and "y" not in value.operands[1].names
    return defined_by(value) if is_curve and value.operands[1].unknowns else value


@topic.function(("2x + 3 = 11", "2*x + 3, 11", "x = 4"), ("is 4 + 5 = 9", "4 + 5, 9", "yes"), shown="{0} = {1}")
def equation(left: Expression | Datum, right: Expression | Datum) -> Expression | bool:
    """State that two sides are equal. An equation is solved, or judged true or false if it has no unknown."""
    if not isinstance(left, Expression) and not isinstance(right, Expression):
        if isinstance(left, Number | Quantity) and isinstance(right, Number | Quantity):
            return is_equal(left, right)
        if left.kind is not right.kind:
            raise MismatchError(f"Cannot compare {left.kind.phrase} with {right.kind.phrase}.")
        return same(left, right)
    left, right = (plain(side) if isinstance(side, Quantity) and side.unit.is_share else side for side in (left, right))
    if not isinstance(left, Expression | Number) or not isinstance(right, Expression | Number):
        raise MismatchError("An equation with an unknown takes plain numbers, without units or dates.")
    return Expression(EQUATION, (as_expression(left), as_expression(right)))


@topic.overload("is_equal")
def _equal_expressions(x: Expression | Number, y: Expression | Number) -> Expression | bool:
    return equation(x, y)


@topic.overload("is_less", "is_greater", "is_at_most", "is_at_least")
def _inequality(x: Expression | Number, y: Expression | Number) -> bool:
    raise MismatchError("Inequalities with an unknown or i cannot be solved; solve the equation to find the boundary.")


@topic.function(
    ("solve 2x^2 + 5x = 12", 'equation(2*x^2 + 5*x, 12), "x"', "x = −4 or x = 3/2"),
    domain="it has a real solution",
    is_long=lambda equation, unknown: isinstance(equation, Expression),
    defaults=ANY_UNKNOWN,
    aliases="roots",
)
def solve(equation: Expression | Number | bool, unknown: str | Expression) -> Expression | Number | bool:
    """Solve an equation for an unknown: find its real solutions or roots. An expression is set equal to zero."""
    if not isinstance(equation, Expression):
        require(unknown == "", "unknown", "must be in the equation")
        if isinstance(equation, Number) or equation is False:
            doubt("There is no unknown to solve for, so this is only the value of what was given.")
        return equation
    if isinstance(unknown, Expression) and unknown.head == EQUATION:
        return solve_system([equation, unknown])
    name = chosen_unknown(equation, unknown)
    require(name in equation.names or unknown == "", "unknown", "must be in the equation")
    left = equation.operands[0] if equation.head == EQUATION else equation
    if not unknown and left.head == UNKNOWN and left.name == "y" and equation.unknowns == ["x", "y"]:
        doubt("This is x in terms of y. For the roots of the curve, write 0 in place of y.")
    return symbolically("solve", equation, name)


@topic.function(
    ("solve x + y = 10 and x - y = 2", "[equation(x + y, 10), equation(x - y, 2)]", "x = 6, y = 4"),
    domain="it has real solutions, and finitely many",
    is_long=always,
)
def solve_system(equations: list[Expression]) -> Expression:
    """Solve a system of simultaneous equations for all of their unknowns."""
    _require_unknowns(equations)
    return symbolically("solve_system", equations)


@topic.overload("solve", is_long=always)
def _solve_several(equation: list[Expression], unknown: str) -> Expression:
    return solve_for(equation, unknown) if unknown else solve_system(equation)


@topic.function(
    ("find y if x + y = 10 and x - y = 2", '[equation(x + y, 10), equation(x - y, 2)], "y"', "y = 4"),
    domain="the equations settle that unknown",
    is_long=always,
)
def solve_for(equations: list[Expression], unknown: str | Expression) -> Expression:
    """Find the value of just one of the unknowns of simultaneous equations."""
    _require_unknowns(equations)
    name = chosen_unknown(equations[0], unknown)
    if len(equations) == 1:
        return solve(equations[0], name)  # type: ignore[return-value]
    return symbolically("solve_for", equations, named_unknown(name))


@topic.function(
    ("the positive solution of x^2 = 9", "equation(x^2, 9), 0, infinity()", "x = 3"),
    domain="one unknown; the two ends are left out",
    is_long=always,
    defaults=_WHOLE_LINE,
)
def solve_between(equation: Expression, low: Number | Expression, high: Number | Expression) -> Expression:
    """Find the solutions of an equation that are above one bound and below another, such as the positive ones."""
    zero = _zeroed(equation)
    return symbolically("solve_between", zero, _only_unknown(zero, "equation"), *_ends(low, high))


def _ends(low: Number | Expression, high: Number | Expression) -> list[Expression]:
    ends = {"low": as_bound(low, "low")[1], "high": as_bound(high, "high")[1]}
    for parameter, end in ends.items():
        require(not end.unknowns and not end.is_complex, parameter, "must be a real number or infinity")
    return list(ends.values())


@topic.function(
    ("list the real solutions of x^2 = 9", "equation(x^2, 9)", "[-3, 3]"),
    domain="one unknown, and finitely many solutions",
    is_long=always,
)
def real_solutions(equation: Expression) -> list[Number]:
    """List the distinct real solutions of an equation, if any, so as to count them or pick the larger or smaller."""
    zero = _zeroed(equation)
    found: list[Datum] = symbolically("real_solutions", zero, _only_unknown(zero, "equation"))  # type: ignore[assignment]
    return [root.numbers()[0] for root in found]


def _combined_roots(equation: Expression, is_product: bool) -> Expression:
    zero = _zeroed(equation)
    require(bool(zero.unknowns), "equation", "must have an unknown")
    return symbolically("combined_roots", zero, chosen_unknown(zero), is_product)


@topic.function(("sum of the roots of x^2 - 5x + 6", "x^2 - 5*x + 6", "5"), is_long=always)
def sum_of_roots(equation: Expression) -> Number | Expression:
    """Add up the roots of an equation. Those of a polynomial include the repeated and the complex ones."""
    return _combined_roots(equation, is_product=False)


@topic.function(("product of the roots of x^2 - 5x + 6", "x^2 - 5*x + 6", "6"), is_long=always)
def product_of_roots(equation: Expression) -> Number | Expression:
    """Multiply the roots of an equation together. Those of a polynomial include the repeated and the complex ones."""
    return _combined_roots(equation, is_product=True)


@topic.function(
    ("discriminant of x^2 + 5x + 6", "x^2 + 5*x + 6", "1"), domain="a polynomial of degree 2 or more", is_long=always
)
def discriminant(polynomial: Expression) -> Number | Expression:
    """Find the discriminant of a quadratic, b² − 4ac, or of a higher polynomial."""
    zero = _zeroed(polynomial)
    return symbolically("discriminant", zero, chosen_unknown(zero))


@topic.function(
    ("x-intercept of 2x + 3y = 12", "equation(2*x + 3*y, 12)", "x = 6"), domain="it meets the axis", is_long=always
)
def x_intercepts(curve: Expression) -> Expression:
    """Find where a line or a curve crosses the x-axis."""
    formula = defined_by(curve) if len(curve.unknowns) > 1 else curve
    require(formula.head != EQUATION or formula.unknowns != ["y"], "curve", "must depend on x")
    return symbolically("solve", formula, _only_unknown(formula, "curve"))


@topic.function(("vertex of x^2 - 4x + 7", "x^2 - 4*x + 7", "x = 2, y = 3"), domain="one unknown", is_long=always)
def stationary_points(curve: Expression) -> Expression:
    """Find the coordinates of the stationary or turning points of a curve, such as the vertex of a parabola."""
    formula = defined_by(curve)
    return symbolically("stationary_points", formula, _only_unknown(formula, "curve"))


def _extreme(expression: Expression, low: Number | Expression, high: Number | Expression, sign: int) -> Expression:
    formula = defined_by(expression)
    return symbolically("extreme", formula, _only_unknown(formula, "expression"), *_ends(low, high), sign)


@topic.function(
    ("least value of x^2 - 4x + 7", "x^2 - 4*x + 7, -infinity(), infinity()", "3"),
    domain="one unknown, and the value is reached; the two ends are included",
    is_long=always,
    defaults=_WHOLE_LINE,
)
def function_minimum(
    expression: Expression, low: Number | Expression, high: Number | Expression
) -> Number | Expression:
    """Minimise an expression: find the least value that it takes, anywhere or on an interval."""
    return _extreme(expression, low, high, 1)


@topic.function(
    ("greatest value of x^2 from -1 to 3", "x^2, -1, 3", "9"),
    domain="one unknown, and the value is reached; the two ends are included",
    is_long=always,
    defaults=_WHOLE_LINE,
)
def function_maximum(
    expression: Expression, low: Number | Expression, high: Number | Expression
) -> Number | Expression:
    """Maximise an expression: find the greatest value that it takes, anywhere or on an interval."""
    return _extreme(expression, low, high, -1)


@topic.overload("round_to_places")
def _each_to_places(x: list[Number], places: fmpz) -> list[Datum]:
    return [round_to_places(each, places) for each in x]


@topic.overload("round_to_figures")
def _each_to_figures(x: list[Number], figures: fmpz) -> list[Datum]:
    return [round_to_figures(each, figures) for each in x]


@topic.function(("a certain number", "", "x"), shown="x")
def unknown_number() -> Expression:
    """Give the unknown x: the number that a riddle or an equation in words is about."""
    return named_unknown("x")
