"""Equations, rewriting, calculus and complex numbers. sympy does the work, and only ever in the child process."""

from flint import fmpz

from curious.functions.context import doubt, remark
from curious.functions.errors import DomainError, MismatchError, require
from curious.functions.library.comparisons import is_equal
from curious.functions.library.forms import round_to_figures, round_to_places
from curious.functions.library.number_theory import prime_factors
from curious.functions.registry import Topic
from curious.functions.values.exact_forms import as_expression, exact_form
from curious.functions.values.expression import ABSOLUTE, EQUATION, INFINITY, UNKNOWN, Expression, applied
from curious.functions.values.expression import unknown as named_unknown
from curious.functions.values.natives import datum
from curious.functions.values.number import Number
from curious.functions.values.protocol import DEFAULT_DIGITS, Datum, Value
from curious.functions.values.quantity import Quantity, plain
from curious.functions.values.showing import same
from curious.functions.values.solutions import Antiderivative, ClosedForm

topic = Topic("Algebra")

_ANY_UNKNOWN = {"unknown": '""'}
_WHOLE_LINE = {"low": "-infinity()", "high": "infinity()"}
_HIGHEST_ORDER = 1000


def _always(*arguments: Value) -> bool:
    return True


def _is_symbolic(x: Value) -> bool:
    return isinstance(x, Expression) or (isinstance(x, Number) and x.ball is not None and exact_form(x) is not None)


def _is_slow_to_factor(x: Expression | Number) -> bool:
    return _is_symbolic(x) or (isinstance(x, Number) and x.bits > 64)


def _symbolically(job: str, *arguments: object) -> Expression:
    """The declared kind is the usual one: a result with no unknown left is a number."""
    from curious.functions.symbolic import work_out

    return work_out(job, *arguments)  # type: ignore[return-value]


def _formula(value: Expression | Number, parameter: str) -> Expression:
    expression = as_expression(value)
    if expression.head == EQUATION:
        raise MismatchError("must be an expression, not an equation", parameter)
    return expression


def _defined(value: Expression | Number) -> Expression:
    """`y = x^2` stands for its right side, and `2x + y = 3` for what it makes y."""
    if isinstance(value, Expression) and value.head == EQUATION:
        left, right = value.operands
        if left.head == UNKNOWN and left.name not in right.names and right.unknowns:
            return right
        if value.unknowns == ["x", "y"]:
            return _symbolically("height", value)
    return _formula(value, "expression")


def _chosen(expression: Expression, unknown: str | Expression = "") -> str:
    """The unknown that was named, else the only one, else x."""
    if isinstance(unknown, Expression):
        require(unknown.head == UNKNOWN, "unknown", "must be a letter other than e and i")
        return unknown.name
    if unknown:
        require(unknown.isalpha() and unknown not in ("e", "i"), "unknown", "must be a letter other than e and i")
        return unknown
    unknowns = expression.unknowns
    if len(unknowns) > 1 and "x" not in unknowns:
        raise DomainError(f"There are several unknowns ({', '.join(unknowns)}); say which one is meant.")
    return unknowns[0] if len(unknowns) == 1 else "x"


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
    return _defined(value) if is_curve and value.operands[1].unknowns else value


def _bound(value: Expression | Number, parameter: str) -> tuple[str, Expression]:
    """`x = 3` names the unknown as well as the point."""
    if isinstance(value, Expression) and value.head == EQUATION and value.operands[0].head == UNKNOWN:
        return value.operands[0].name, value.operands[1]
    return "", _formula(value, parameter)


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
    defaults=_ANY_UNKNOWN,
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
    name = _chosen(equation, unknown)
    require(name in equation.names or unknown == "", "unknown", "must be in the equation")
    left = equation.operands[0] if equation.head == EQUATION else equation
    if not unknown and left.head == UNKNOWN and left.name == "y" and equation.unknowns == ["x", "y"]:
        doubt("This is x in terms of y. For the roots of the curve, write 0 in place of y.")
    return _symbolically("solve", equation, name)


@topic.function(
    ("solve x + y = 10 and x - y = 2", "[equation(x + y, 10), equation(x - y, 2)]", "x = 6, y = 4"),
    domain="it has real solutions, and finitely many",
    is_long=_always,
)
def solve_system(equations: list[Expression]) -> Expression:
    """Solve a system of simultaneous equations for all of their unknowns."""
    _require_unknowns(equations)
    return _symbolically("solve_system", equations)


@topic.overload("solve", is_long=_always)
def _solve_several(equation: list[Expression], unknown: str) -> Expression:
    return solve_for(equation, unknown) if unknown else solve_system(equation)


@topic.function(
    ("find y if x + y = 10 and x - y = 2", '[equation(x + y, 10), equation(x - y, 2)], "y"', "y = 4"),
    domain="the equations settle that unknown",
    is_long=_always,
)
def solve_for(equations: list[Expression], unknown: str | Expression) -> Expression:
    """Find the value of just one of the unknowns of simultaneous equations."""
    _require_unknowns(equations)
    name = _chosen(equations[0], unknown)
    if len(equations) == 1:
        return solve(equations[0], name)  # type: ignore[return-value]
    return _symbolically("solve_for", equations, named_unknown(name))


@topic.function(
    ("the positive solution of x^2 = 9", "equation(x^2, 9), 0, infinity()", "x = 3"),
    domain="one unknown; the two ends are left out",
    is_long=_always,
    defaults=_WHOLE_LINE,
)
def solve_between(equation: Expression, low: Number | Expression, high: Number | Expression) -> Expression:
    """Find the solutions of an equation that are above one bound and below another, such as the positive ones."""
    zero = _zeroed(equation)
    return _symbolically("solve_between", zero, _only_unknown(zero, "equation"), *_ends(low, high))


def _ends(low: Number | Expression, high: Number | Expression) -> list[Expression]:
    ends = {"low": _bound(low, "low")[1], "high": _bound(high, "high")[1]}
    for parameter, end in ends.items():
        require(not end.unknowns and not end.is_complex, parameter, "must be a real number or infinity")
    return list(ends.values())


@topic.function(
    ("list the real solutions of x^2 = 9", "equation(x^2, 9)", "[-3, 3]"),
    domain="one unknown, and finitely many solutions",
    is_long=_always,
)
def real_solutions(equation: Expression) -> list[Number]:
    """List the distinct real solutions of an equation, if any, so as to count them or pick the larger or smaller."""
    zero = _zeroed(equation)
    found: list[Datum] = _symbolically("real_solutions", zero, _only_unknown(zero, "equation"))  # type: ignore[assignment]
    return [root.numbers()[0] for root in found]


def _combined_roots(equation: Expression, is_product: bool) -> Expression:
    zero = _zeroed(equation)
    require(bool(zero.unknowns), "equation", "must have an unknown")
    return _symbolically("combined_roots", zero, _chosen(zero), is_product)


@topic.function(("sum of the roots of x^2 - 5x + 6", "x^2 - 5*x + 6", "5"), is_long=_always)
def sum_of_roots(equation: Expression) -> Number | Expression:
    """Add up the roots of an equation. Those of a polynomial include the repeated and the complex ones."""
    return _combined_roots(equation, is_product=False)


@topic.function(("product of the roots of x^2 - 5x + 6", "x^2 - 5*x + 6", "6"), is_long=_always)
def product_of_roots(equation: Expression) -> Number | Expression:
    """Multiply the roots of an equation together. Those of a polynomial include the repeated and the complex ones."""
    return _combined_roots(equation, is_product=True)


@topic.function(
    ("discriminant of x^2 + 5x + 6", "x^2 + 5*x + 6", "1"), domain="a polynomial of degree 2 or more", is_long=_always
)
def discriminant(polynomial: Expression) -> Number | Expression:
    """Find the discriminant of a quadratic, b² − 4ac, or of a higher polynomial."""
    zero = _zeroed(polynomial)
    return _symbolically("discriminant", zero, _chosen(zero))


@topic.function(
    ("x-intercept of 2x + 3y = 12", "equation(2*x + 3*y, 12)", "x = 6"), domain="it meets the axis", is_long=_always
)
def x_intercepts(curve: Expression) -> Expression:
    """Find where a line or a curve crosses the x-axis."""
    formula = _defined(curve) if len(curve.unknowns) > 1 else curve
    require(formula.head != EQUATION or formula.unknowns != ["y"], "curve", "must depend on x")
    return _symbolically("solve", formula, _only_unknown(formula, "curve"))


@topic.function(("vertex of x^2 - 4x + 7", "x^2 - 4*x + 7", "x = 2, y = 3"), domain="one unknown", is_long=_always)
def stationary_points(curve: Expression) -> Expression:
    """Find the coordinates of the stationary or turning points of a curve, such as the vertex of a parabola."""
    formula = _defined(curve)
    return _symbolically("stationary_points", formula, _only_unknown(formula, "curve"))


def _extreme(expression: Expression, low: Number | Expression, high: Number | Expression, sign: int) -> Expression:
    formula = _defined(expression)
    return _symbolically("extreme", formula, _only_unknown(formula, "expression"), *_ends(low, high), sign)


@topic.function(
    ("least value of x^2 - 4x + 7", "x^2 - 4*x + 7, -infinity(), infinity()", "3"),
    domain="one unknown, and the value is reached; the two ends are included",
    is_long=_always,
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
    is_long=_always,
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


@topic.function(
    ("simplify 2x + 3x", "2*x + 3*x", "5x"),
    ("simplify the square root of 98", "square_root(98)", "7√2 ≈ 9.89949493661167"),
    is_long=_is_symbolic,
    shown="{0}",
)
def simplify(x: Expression | Datum) -> Expression | Datum:
    """Simplify an expression by collecting like terms and cancelling, or a fraction or surd to its lowest terms."""
    if isinstance(x, Expression | Number) and _is_symbolic(x):
        return _symbolically("simplify", as_expression(x))
    return ClosedForm(x, as_expression(x)) if isinstance(x, Number) and x.rational is not None else x


@topic.function(("expand (x + 1)^2", "(x + 1)^2", "x² + 2x + 1"), is_long=_is_symbolic)
def expand(x: Expression | Number) -> Expression | Number:
    """Expand an expression: multiply out its brackets."""
    return _symbolically("expand", _formula(x, "x")) if _is_symbolic(x) else x


@topic.function(
    ("factor x^2 + x - 6", "x^2 + x - 6", "(x − 2)(x + 3)"),
    ("factor 12", "12", "[2, 2, 3]"),
    is_long=_is_slow_to_factor,
    aliases="factorise factorize",
)
def factor(x: Expression | Number) -> Expression | list[Number]:
    """Factor, or factorise, a polynomial into brackets, or a whole number into primes."""
    if isinstance(x, Expression):
        return _symbolically("factor", x)
    if x.whole is None:
        raise DomainError("must be a whole number or have an unknown", "x")
    return prime_factors(x.whole)


@topic.overload("prime_factors", "divisors", is_long=_always)
def _factors_of_polynomial(x: Expression) -> Expression:
    require(bool(x.unknowns), "x", "must be a whole number or have an unknown")
    return _symbolically("factor", x)


def _need_solving(values: list[Expression]) -> bool:
    """Whether they are equations that do more than give each unknown its value, as 2x = 6 or y = 2x, x = 3 do."""
    if not all(value.head == EQUATION and value.unknowns for value in values):
        return False
    lefts, rights = ([value.operands[side] for value in values] for side in (0, 1))
    if any(left.head != UNKNOWN for left in lefts):
        return True
    names, used = {left.name for left in lefts}, {name for right in rights for name in right.unknowns}
    is_chained = used <= names and not all(right.unknowns for right in rights)
    return bool(used) and (len(names) < len(values) or is_chained)


@topic.function(
    ("x^2 + 1 when x = 3", "x^2 + 1, [equation(x, 3)]", "10"),
    ("x^2 + 1 if 2x = 6", "x^2 + 1, [equation(2*x, 6)]", "10"),
    domain="each value is an equation such as x = 3 or 2x = 6, or a number if there is one unknown",
    is_long=_always,
    aliases="subs",
)
def substitute(expression: Expression | Number, values: list[Expression | Number]) -> Expression:
    """Substitute values for the unknowns of an expression and evaluate it."""
    formula = as_expression(expression)
    if not formula.unknowns:  # as the derivative of a line has none
        remark("whatever the values are")
        return _symbolically("simplify", formula)
    if formula.head != EQUATION and _need_solving(equations := list(map(as_expression, values))):
        return _symbolically("value_given", formula, equations)
    given: dict[str, Expression] = {}
    for place, value in enumerate(map(as_expression, values)):
        if value.head == EQUATION:
            name, value = value.operands
            require(name.head == UNKNOWN, "values", "must each give one unknown its value, as x = 3 does")
            unknown = name.name
        else:
            formula = formula if len(formula.unknowns) == 1 else _defined(formula)
            require(len(formula.unknowns) == len(values), "values", "must name their unknowns, as x = 3 does")
            unknown = formula.unknowns[place]
            if len(values) > 1:
                remark(f"{unknown} = {value.brief(DEFAULT_DIGITS)}")
        require(unknown not in given, "values", f"must give {unknown} only one value")
        given[unknown] = value
    if unused := sorted(given.keys() - formula.names.union(*[value.names for value in given.values()])):
        raise DomainError(f"There is no {unused[0]} in the expression.")
    if (left := sorted(set(formula.unknowns) - given.keys())) and not any(v.unknowns for v in given.values()):
        doubt(f"No value is given for {' or '.join(left)}.")
    return _symbolically("substitute", formula, given)


@topic.function(
    ("derivative of x^3", 'x^3, "x", 1', "3x²"),
    domain=f"order from 0 to {_HIGHEST_ORDER}",
    is_long=_always,
    defaults={**_ANY_UNKNOWN, "order": "1"},
    aliases="diff differentiate",
)
def derivative(expression: Expression | Number, unknown: str | Expression, order: fmpz) -> Expression:
    """Differentiate an expression with respect to an unknown: its first or a higher derivative."""
    require(0 <= order <= _HIGHEST_ORDER, "order", f"must be from 0 to {_HIGHEST_ORDER}")
    formula = _defined(expression)
    return _symbolically("derivative", formula, _chosen(formula, unknown), int(order))


@topic.function(
    ("integrate 2x", '2*x, "x"', "x² + C"),
    domain="it can be written with the calculator's functions",
    is_long=_always,
    defaults=_ANY_UNKNOWN,
    aliases="integrate antiderivative",
)
def integral(expression: Expression | Number, unknown: str | Expression) -> Expression | Antiderivative:
    """Integrate an expression: its indefinite integral, or antiderivative."""
    formula = _defined(expression)
    return Antiderivative(datum(_symbolically("integral", formula, _chosen(formula, unknown))))


@topic.function(("integrate x^2 from 0 to 3", "x^2, 0, 3", "9"), domain="it converges", is_long=_always)
def definite_integral(
    expression: Expression | Number, low: Number | Expression, high: Number | Expression
) -> Number | Expression:
    """Integrate an expression from a lower to an upper limit: the area under its curve."""
    formula, (first, start), (second, end) = _defined(expression), _bound(low, "low"), _bound(high, "high")
    require(first == second or not (first and second), "high", f"must be a value of {first}, as low is")
    name = _chosen(formula, first or second)
    if formula.unknowns and name not in formula.unknowns:
        doubt(f"The ends are values of {name}, which is not in the expression.")
    return _symbolically("definite_integral", formula, name, start, end)


@topic.function(
    ("limit of sin(x)/x as x approaches 0", "sine(x)/x, 0", "1"),
    domain="it exists and is finite",
    is_long=_always,
    aliases="lim",
)
def limit(expression: Expression | Number, point: Number | Expression) -> Number | Expression:
    """Find the limit of an expression as its unknown approaches, or tends to, a point."""
    return _limit(expression, point, "")


def _limit(expression: Expression | Number, point: Number | Expression, side: str) -> Expression:
    formula, (unknown, target) = _defined(expression), _bound(point, "point")
    return _symbolically("limit", formula, _chosen(formula, unknown), target, side)


@topic.function(
    ("limit of |x|/x at 0 from the left", "absolute(x)/x, 0", "-1"), domain="it exists and is finite", is_long=_always
)
def left_limit(expression: Expression | Number, point: Number | Expression) -> Number | Expression:
    """Find the one-sided limit of an expression as its unknown approaches a point from the left, or from below."""
    return _limit(expression, point, "-")


@topic.function(
    ("limit of |x|/x at 0 from the right", "absolute(x)/x, 0", "1"), domain="it exists and is finite", is_long=_always
)
def right_limit(expression: Expression | Number, point: Number | Expression) -> Number | Expression:
    """Find the one-sided limit of an expression as its unknown approaches a point from the right, or from above."""
    return _limit(expression, point, "+")


@topic.function(("a certain number", "", "x"), shown="x")
def unknown_number() -> Expression:
    """Give the unknown x: the number that a riddle or an equation in words is about."""
    return named_unknown("x")


@topic.function(("infinity", "", "∞"), shown="∞")
def infinity() -> Expression:
    """Give infinity, as the end of an integral or the point of a limit."""
    return INFINITY


@topic.overload("absolute", is_long=lambda x: not x.unknowns)
def _modulus(x: Expression) -> Expression:
    """That of a complex number is worked out at once, so that any function can take it."""
    size = applied(ABSOLUTE, x)
    return size if x.unknowns else _symbolically("simplify", size)


@topic.function(("conjugate of 3 + 4i", "3 + 4*i", "3 − 4i"), is_long=_always, aliases="conj")
def conjugate(x: Expression | Number) -> Expression:
    """Find the complex conjugate of a number: change the sign of its imaginary part."""
    return _symbolically("conjugate", _formula(x, "x"))


@topic.function(("real part of 3 + 4i", "3 + 4*i", "3"), is_long=_always, aliases="re real")
def real_part(x: Expression | Number) -> Number | Expression:
    """Find the real part of a complex number."""
    return _symbolically("real_part", _formula(x, "x"))


@topic.function(("imaginary part of 3 + 4i", "3 + 4*i", "4"), is_long=_always, aliases="im imag")
def imaginary_part(x: Expression | Number) -> Number | Expression:
    """Find the imaginary part of a complex number."""
    return _symbolically("imaginary_part", _formula(x, "x"))


@topic.function(
    ("argument of 1 + i", "1 + i", "π/4 ≈ 0.785398163397448"), domain="x ≠ 0", is_long=_always, aliases="arg"
)
def complex_argument(x: Expression | Number) -> Number | Expression:
    """Find the argument, or phase, of a complex number: its angle in radians from the positive real axis."""
    return _symbolically("argument", _formula(x, "x"))
