"""Questions about the solutions of equations: which, how many, and what follows from them."""

from collections.abc import Sequence

import sympy

from curious.functions.context import remark
from curious.functions.errors import DomainError
from curious.functions.symbolic.equations import NoSolutionError, is_periodic, solve
from curious.functions.symbolic.rewriting import substitute, tidied
from curious.functions.symbolic.systems import solve_system
from curious.functions.symbolic.translation import Formula, is_zero, symbol, to_bound, to_sympy, to_value, written
from curious.functions.values.exact_forms import as_expression, difference
from curious.functions.values.expression import Expression
from curious.functions.values.natives import datum
from curious.functions.values.protocol import DEFAULT_DIGITS, Datum
from curious.functions.values.solutions import Solutions

_UNSETTLED = "What is given is not enough to settle the value of {}."


def real_solutions(equation: Expression, name: str) -> list[Datum]:
    repeats = is_periodic(equation, name)
    try:
        found = solve(equation, name)
    except NoSolutionError:
        return []
    if repeats:
        raise DomainError("The equation has infinitely many solutions, which repeat; solve it to see one period.")
    if found is True:
        raise DomainError("The equation has infinitely many solutions: it is true wherever both sides are defined.")
    return [row[0] for row in found.rows] if isinstance(found, Solutions) else []


def exact(value: Datum) -> Formula:
    return to_sympy(_expression(value))


def _expression(value: Datum) -> Expression:
    return as_expression(value.operand())  # type: ignore[arg-type]


def solve_between(equation: Expression, name: str, low: Expression, high: Expression) -> Solutions:
    start, end = to_bound(low), to_bound(high)
    roots = real_solutions(equation, name)
    if inside := [[root] for root in roots if _is_below(start, exact(root)) and _is_below(exact(root), end)]:
        return Solutions([name], inside)
    if not roots:
        raise DomainError("The equation has no real solution.")
    sides = [f"{word} {written(bound)}" for word, bound in (("above", start), ("below", end)) if bound.is_finite]
    others = Solutions([name], [[root] for root in roots]).brief(DEFAULT_DIGITS)
    raise DomainError(f"The equation has no solution {' and '.join(sides)}, only {others}.")


def _is_below(first: Formula, second: Formula) -> bool:
    return not (first.is_finite and second.is_finite and is_zero(first - second)) and bool(first < second)


def combined_roots(equation: Expression, name: str, is_product: bool) -> Datum:
    """Of a polynomial by Vieta's formulas, and of any other equation from its real solutions."""
    formula, x = to_sympy(difference(equation)), symbol(name)
    if not formula.is_polynomial(x) or (polynomial := sympy.Poly(formula, x)).degree() < 1:
        if not (roots := real_solutions(equation, name)):
            raise DomainError("The equation has no real solution.")
        return to_value(tidied((sympy.Mul if is_product else sympy.Add)(*map(exact, roots))))
    degree = polynomial.degree()
    if polynomial.domain.is_QQ or polynomial.domain.is_ZZ:
        distinct = polynomial.sqf_part()
        if distinct.degree() < degree:
            remark("counting a repeated root each time")
        if distinct.count_roots() < distinct.degree():
            remark("counting the complex roots")
    top = (-1) ** degree * polynomial.TC() if is_product else -polynomial.nth(degree - 1)
    return to_value(tidied(top / polynomial.LC()))


def discriminant(equation: Expression, name: str) -> Datum:
    formula, x = to_sympy(difference(equation)), symbol(name)
    if not formula.is_polynomial(x) or sympy.Poly(formula, x).degree() < 2:
        raise DomainError(f"Only a polynomial of degree 2 or more in {name} has a discriminant.")
    return to_value(tidied(sympy.discriminant(formula, x)))


def solve_for(equations: Sequence[Expression], wanted: Expression) -> Solutions:
    return Solutions([wanted.name], [[value] for value in _values(wanted, equations)])


def value_given(wanted: Expression, equations: Sequence[Expression]) -> Datum:
    values = _values(wanted, equations)
    if len(values) == 1:
        return values[0]
    return Solutions([wanted.brief(DEFAULT_DIGITS)], [[value] for value in values])


def _values(wanted: Expression, equations: Sequence[Expression]) -> list[Datum]:
    """Each value that the expression takes at a solution, once."""
    names = sorted({name for equation in equations for name in equation.unknowns})
    if missing := [name for name in wanted.unknowns if name not in names]:
        raise DomainError(f"There is no {missing[0]} in what is given.")
    if len(equations) < len(names):
        return [_implied(wanted, equations, names)]
    found = solve(equations[0], names[0]) if len(equations) == 1 else solve_system(equations)
    if not isinstance(found, Solutions):
        raise DomainError(_UNSETTLED.format(wanted.brief(DEFAULT_DIGITS)))
    values: list[Datum] = []
    for row in found.rows:
        value = datum(substitute(wanted, dict(zip(found.unknowns, map(_expression, row), strict=True))))
        if not any(is_zero(exact(value) - exact(earlier)) for earlier in values):
            values.append(value)
    return sorted(values, key=lambda value: exact(value).evalf().as_real_imag())


def _implied(wanted: Expression, equations: Sequence[Expression], names: list[str]) -> Datum:
    """Too few equations to settle the unknowns may still settle the expression, as x + y = 5 does 2x + 2y."""
    value, inverse, unknowns = sympy.Dummy(), sympy.Dummy(), list(map(symbol, names))
    zeros = [to_sympy(wanted) - value, *(to_sympy(difference(equation)) for equation in equations)]
    if all(zero.is_rational_function(*unknowns) for zero in zeros):
        tops, bottoms = zip(*(sympy.together(zero).as_numer_denom() for zero in zeros), strict=True)
        nonzero = inverse * sympy.Mul(*bottoms) - 1
        last = sympy.groebner([*tops, nonzero], inverse, *unknowns, value, order="lex").exprs[-1]
        if last == 1:
            raise DomainError("The equations have no solution: they contradict each other.")
        if last.free_symbols == {value} and sympy.degree(last, value) == 1:
            return to_value(tidied(sympy.solve(last, value)[0]))
    raise DomainError(_UNSETTLED.format(wanted.brief(DEFAULT_DIGITS)))
