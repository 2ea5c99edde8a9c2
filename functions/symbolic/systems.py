"""Simultaneous equations."""

from collections.abc import Sequence
from itertools import product

import sympy

from curious.functions.context import doubt
from curious.functions.errors import DomainError
from curious.functions.symbolic.equations import real_roots, satisfies
from curious.functions.symbolic.rewriting import tidied
from curious.functions.symbolic.translation import Formula, is_real, symbol, to_sympy, to_value, written
from curious.functions.values.exact_forms import difference
from curious.functions.values.expression import SUM, Expression
from curious.functions.values.solutions import Solutions

_CONTRADICTION = "The equations have no solution: they contradict each other."


def solve_system(equations: Sequence[Expression]) -> Solutions:
    zeros = [difference(equation) for equation in equations]
    together = Expression(SUM, tuple(zeros))
    names = together.unknowns
    unknowns = [symbol(name) for name in names]
    formulas = [sympy.expand(sympy.numer(sympy.together(to_sympy(zero)))) for zero in zeros]
    is_polynomial = all(formula.is_polynomial(*unknowns) for formula in formulas)
    if is_polynomial and all(sympy.Poly(formula, *unknowns).total_degree() <= 1 for formula in formulas):
        candidates = _linear(formulas, unknowns)
    elif together.is_complex:
        raise DomainError("Equations with i can be solved together only if they are linear.")
    elif is_polynomial and all(sympy.Poly(formula, *unknowns).domain.is_Numerical for formula in formulas):
        candidates = _polynomial(formulas, unknowns)
    else:
        candidates = _searched([to_sympy(zero) for zero in zeros], unknowns)
    rows = [row for row in candidates if all(satisfies(zero, dict(zip(names, row, strict=True))) for zero in zeros)]
    if not rows:
        raise DomainError("The equations have no real solution.")
    rows.sort(key=lambda row: [sympy.re(value.evalf(30)) for value in row])
    return Solutions(names, [[to_value(tidied(value)) for value in row] for row in rows])


def _linear(formulas: list[Formula], unknowns: list[Formula]) -> list[Sequence[Formula]]:
    rows = list(sympy.linsolve(formulas, unknowns))
    if not rows:
        raise DomainError(_CONTRADICTION)
    if any(value.free_symbols for value in rows[0]):
        ties = [f"{x} = {written(value)}" for x, value in zip(unknowns, rows[0], strict=True) if value != x]
        raise DomainError(f"The equations have infinitely many solutions{': ' * bool(ties)}{', '.join(ties)}.")
    return rows


def _polynomial(formulas: list[Formula], unknowns: list[Formula]) -> list[Sequence[Formula]]:
    """Eliminating all the others leaves a polynomial in each unknown, so no solution can be missed."""
    choices = []
    for x in unknowns:
        basis = sympy.groebner(formulas, *[other for other in unknowns if other != x], x, order="lex")
        if basis.exprs == [1]:
            raise DomainError(_CONTRADICTION)
        if not basis.is_zero_dimensional:
            raise DomainError("The equations are too few to settle every unknown.")
        choices.append(real_roots(basis.exprs[-1], x))
    return list(product(*choices))


def _searched(formulas: list[Formula], unknowns: list[Formula]) -> list[Sequence[Formula]]:
    rows = [[found.get(x, x) for x in unknowns] for found in sympy.solve(formulas, unknowns, dict=True)]
    if any(value.free_symbols for row in rows for value in row):
        raise DomainError("The equations are too few to settle every unknown.")
    if not rows:
        raise DomainError("No solution was found, though it is not certain that there is none.")
    doubt("There may be other solutions, as these equations are not polynomials with rational coefficients.")
    return [row for row in rows if all(map(is_real, row))]
