"""Simplifying, expanding, factoring and substituting."""

from curious.functions.context import doubt, remark
from curious.functions.errors import DomainError, require
from curious.functions.library.number_theory import prime_factors
from curious.functions.library.symbolic_arguments import always, as_formula, defined_by, symbolically
from curious.functions.registry import Topic
from curious.functions.values.exact_forms import as_expression, exact_form
from curious.functions.values.expression import EQUATION, UNKNOWN, Expression
from curious.functions.values.number import Number
from curious.functions.values.protocol import DEFAULT_DIGITS, Datum, Value
from curious.functions.values.solutions import ClosedForm

topic = Topic("Algebra")


def _is_symbolic(x: Value) -> bool:
    return isinstance(x, Expression) or (isinstance(x, Number) and x.ball is not None and exact_form(x) is not None)


def _is_slow_to_factor(x: Expression | Number) -> bool:
    return _is_symbolic(x) or (isinstance(x, Number) and x.bits > 64)


@topic.function(
    ("simplify 2x + 3x", "2*x + 3*x", "5x"),
    ("simplify the square root of 98", "square_root(98)", "7√2 ≈ 9.89949493661167"),
    is_long=_is_symbolic,
    shown="{0}",
)
def simplify(x: Expression | Datum) -> Expression | Datum:
    """Simplify an expression by collecting like terms and cancelling, or a fraction or surd to its lowest terms."""
    if isinstance(x, Expression | Number) and _is_symbolic(x):
        return symbolically("simplify", as_expression(x))
    return ClosedForm(x, as_expression(x)) if isinstance(x, Number) and x.rational is not None else x


@topic.function(("expand (x + 1)^2", "(x + 1)^2", "x² + 2x + 1"), is_long=_is_symbolic)
def expand(x: Expression | Number) -> Expression | Number:
    """Expand an expression: multiply out its brackets."""
    return symbolically("expand", as_formula(x, "x")) if _is_symbolic(x) else x


@topic.function(
    ("factor x^2 + x - 6", "x^2 + x - 6", "(x − 2)(x + 3)"),
    ("factor 12", "12", "[2, 2, 3]"),
    is_long=_is_slow_to_factor,
    aliases="factorise factorize",
)
def factor(x: Expression | Number) -> Expression | list[Number]:
    """Factor, or factorise, a polynomial into brackets, or a whole number into primes."""
    if isinstance(x, Expression):
        return symbolically("factor", x)
    if x.whole is None:
        raise DomainError("must be a whole number or have an unknown", "x")
    return prime_factors(x.whole)


@topic.overload("prime_factors", "divisors", is_long=always)
def _factors_of_polynomial(x: Expression) -> Expression:
    require(bool(x.unknowns), "x", "must be a whole number or have an unknown")
    return symbolically("factor", x)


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
    is_long=always,
    aliases="subs",
)
def substitute(expression: Expression | Number, values: list[Expression | Number]) -> Expression:
    """Substitute values for the unknowns of an expression and evaluate it."""
    formula = as_expression(expression)
    if not formula.unknowns:  # as the derivative of a line has none
        remark("whatever the values are")
        return symbolically("simplify", formula)
    if formula.head != EQUATION and _need_solving(equations := list(map(as_expression, values))):
        return symbolically("value_given", formula, equations)
    given: dict[str, Expression] = {}
    for place, value in enumerate(map(as_expression, values)):
        if value.head == EQUATION:
            name, value = value.operands
            require(name.head == UNKNOWN, "values", "must each give one unknown its value, as x = 3 does")
            unknown = name.name
        else:
            formula = formula if len(formula.unknowns) == 1 else defined_by(formula)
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
    return symbolically("substitute", formula, given)
