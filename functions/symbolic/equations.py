"""One equation. Every solution is checked by substitution, and a list that may be incomplete is not asserted."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

import sympy
from flint import fmpq

from curious.functions.context import doubt, remark
from curious.functions.errors import DomainError
from curious.functions.symbolic.rewriting import tidied
from curious.functions.symbolic.sampling import root_between, sign_changes, zero_stretch
from curious.functions.symbolic.translation import (
    Formula,
    is_real,
    is_zero,
    rational,
    symbol,
    to_sympy,
    to_value,
    written,
)
from curious.functions.values.exact_forms import difference
from curious.functions.values.expression import Expression
from curious.functions.values.protocol import Datum, Value
from curious.functions.values.solutions import Solutions

_MOST_NAMED_ROOTS = 6
_ORDERING_DIGITS = 60
_ROUND_DENOMINATOR = 1000
_LARGEST_TRIED_FACTORIAL = 100
_GIVING_UP = (NotImplementedError, ValueError, TypeError, sympy.PolynomialError)


class NoSolutionError(DomainError):
    """It is certain that there is no real solution."""


def solve(equation: Expression, name: str) -> Value:
    zero, x = difference(equation), symbol(name)
    formula = to_sympy(zero, real_roots=len(zero.unknowns) == 1)
    if not zero.unknowns:
        return is_zero(formula)
    numerator = sympy.numer(sympy.together(formula))
    is_rational = formula.is_rational_function(x)
    reduced = sympy.expand(numerator) if is_rational else sympy.simplify(formula)
    if reduced == 0 or (reduced.is_number and is_zero(reduced)):
        remark(f"it is true for every {' and '.join(zero.unknowns)} for which both sides are defined")
        return True
    if not reduced.free_symbols:
        raise NoSolutionError(f"The equation has no solution: its sides are never equal, whatever {name} is.")
    if not reduced.has(x):
        raise DomainError(f"The equation does not settle {name}, which cancels out.")
    if len(zero.unknowns) > 1:
        roots = _rearranged(formula, x)
    elif zero.is_complex:
        roots = _complex_roots(zero, x)
    elif is_rational:
        roots = _polynomial_roots(zero, reduced, x)
    else:
        roots = _other_roots(zero, formula, x)
    return Solutions([name], [[root] for root in roots])


def is_periodic(equation: Expression, name: str) -> bool:
    formula, x = to_sympy(difference(equation)), symbol(name)
    return _is_circular_in(formula, x) and bool(sympy.periodicity(formula, x))


def _is_circular_in(formula: Formula, x: Formula) -> bool:
    return any(part.has(x) for part in formula.atoms(sympy.sin, sympy.cos, sympy.tan))


def satisfies(zero: Expression, values: Mapping[str, Formula]) -> bool:
    """Whether the expression as typed is defined there, every part of it, and is zero."""
    try:
        return is_zero(to_sympy(zero, values=values))
    except DomainError:
        return False


def ascending(roots: Iterable[Formula]) -> list[Formula]:
    """Each value once, in whatever forms it came."""
    by_value = {_position(root): root for root in roots}
    return [by_value[value] for value in sorted(by_value)]


def _position(root: Formula) -> Formula:
    if root.is_Rational:
        return root
    return sympy.Rational(sympy.re(root.evalf(_ORDERING_DIGITS + 10)).evalf(_ORDERING_DIGITS))


def real_roots(polynomial: Formula, x: Formula) -> list[Formula]:
    """All of them, as surds where those are simple."""
    found: list[Formula] = []
    for part, _ in sympy.Poly(polynomial, x, extension=True).factor_list()[1]:
        if part.degree() <= 2 or (part.degree() == 4 and part.nth(1) == part.nth(3) == 0):
            found += filter(is_real, sympy.roots(part))
        elif part.length() == 2:
            power = -part.TC() / part.LC()
            size = sympy.root(abs(power), part.degree())
            found += [sympy.sign(power) * size] if part.degree() % 2 else [-size, size] * bool(power > 0)
        else:
            found += part.real_roots()
    return ascending(found)


def _polynomial_roots(zero: Expression, polynomial: Formula, x: Formula) -> list[Datum]:
    try:
        candidates = real_roots(polynomial, x)
    except _GIVING_UP:
        return _other_roots(zero, polynomial, x)
    if roots := [root for root in candidates if satisfies(zero, {x.name: root})]:
        return [to_value(tidied(root)) for root in roots]
    if candidates:
        raise _no_solution(x, candidates)
    named = ""
    if sympy.degree(polynomial, x) <= _MOST_NAMED_ROOTS:
        others = " and ".join(f"{x} = {written(root)}" for root in _every_root(polynomial, x))
        named = f"; its complex solutions are {others}"
    raise NoSolutionError(f"The equation has no real solution{named}.")


def _every_root(polynomial: Formula, x: Formula) -> list[Formula]:
    polynomial = sympy.Poly(polynomial, x).sqf_part()
    roots = list(sympy.roots(polynomial, cubics=False, quartics=False))
    roots = list(map(tidied, roots)) if len(roots) == polynomial.degree() else polynomial.nroots()
    return sorted(roots, key=lambda root: root.evalf().as_real_imag())


def _complex_roots(zero: Expression, x: Formula) -> list[Datum]:
    """Someone who writes `i` in an equation wants its complex solutions too."""
    z = sympy.Dummy()
    polynomial = sympy.numer(sympy.together(to_sympy(zero, values={x.name: z})))
    if not polynomial.is_polynomial(z):
        raise DomainError("An equation with i can be solved only if it is a polynomial or a ratio of two.")
    roots = _every_root(polynomial, z)
    if any(root.has(sympy.Float) for root in roots):
        raise DomainError("The complex solutions of this equation have no simple form.")
    if checked := [to_value(root) for root in roots if satisfies(zero, {x.name: root})]:
        return checked
    raise _no_solution(x, roots)


def _no_solution(x: Formula, rejected: list[Formula]) -> DomainError:
    named = " and ".join(f"{x} = {written(root)}" for root in rejected[:_MOST_NAMED_ROOTS])
    cause = f": it is undefined or false at {named}" * bool(named)
    return NoSolutionError(f"The equation has no real solution{cause}.")


def _rearranged(formula: Formula, x: Formula) -> list[Datum]:
    found = [root.args[0].expr if root.is_Piecewise else root for root in sympy.solve(formula, x)]
    roots = [root for root in found if not root.has(sympy.I) or formula.has(sympy.I)]
    numerator = sympy.numer(sympy.together(formula))
    if not roots:
        raise DomainError(f"No formula for {x} was found.")
    if _is_circular_in(formula, x):
        doubt("There are infinitely many solutions, and these are only the principal ones.")
    elif numerator.is_polynomial(x):
        polynomial = sympy.Poly(numerator, x).sqf_part()
        if polynomial.length() > 2 and len(roots) < polynomial.degree():
            doubt("There may be other solutions, depending on the other unknowns.")
    elif formula.has(sympy.Abs) or any(not power.exp.is_Integer for power in formula.atoms(sympy.Pow)):
        remark("for those values of the other unknowns that allow a solution")
    return [to_value(tidied(root)) for root in roots]


def _other_roots(zero: Expression, formula: Formula, x: Formula) -> list[Datum]:
    if stretch := zero_stretch(zero):
        low, high = (written(rational(end)) for end in stretch)
        raise DomainError(
            f"The equation seems to have infinitely many solutions, such as any {x} from {low} to {high}."
        )
    if _is_circular_in(formula, x) and (period := sympy.periodicity(formula, x)):
        return _periodic_roots(zero, formula, x, period)
    candidates, is_complete = _candidates(formula, x, sympy.S.Reals)
    roots = [root for root in candidates if satisfies(zero, {x.name: root})]
    missed = _missed(zero, x, roots, sign_changes(zero))
    if not roots and not missed:
        if is_complete:
            raise _no_solution(x, candidates)
        raise DomainError("No real solution was found, though it is not certain that there is none.")
    if (missed or not is_complete) and len(roots) + len(missed) != _most_roots(formula, x):
        doubt("There may be other solutions: this equation could only be searched, not solved outright.")
    return _in_order(roots, missed)


def _periodic_roots(zero: Expression, formula: Formula, x: Formula, period: Formula) -> list[Datum]:
    candidates, is_complete = _candidates(formula, x, sympy.Interval.Ropen(0, period))
    roots = ascending(root - period * sympy.floor(root / period) for root in candidates)
    roots = [root for root in roots if satisfies(zero, {x.name: root})]
    within = [(low, high) for low, high in sign_changes(zero) if high >= 0 and rational(high) < period]
    missed = _missed(zero, x, roots, within)
    if not roots and not missed:
        raise _no_solution(x, []) if is_complete else DomainError("No real solution was found.")
    step = written(period)
    found = "These are the ones" if is_complete and not missed else "These were found"
    doubt(f"There are infinitely many solutions. {found} from 0 up to {step}; they repeat every {step}.")
    return _in_order(roots, missed)


def _candidates(formula: Formula, x: Formula, domain: Formula) -> tuple[list[Formula], bool]:
    """Real numbers that may be solutions, and whether every solution is known to be among them."""
    if formula.has(sympy.factorial):
        return [sympy.Integer(n) for n in range(_LARGEST_TRIED_FACTORIAL + 1)], False
    found = sympy.S.UniversalSet
    with suppress(*_GIVING_UP):
        found = sympy.solveset(formula, x, domain)
    if isinstance(found, sympy.Intersection):
        found = next((part for part in found.args if part.is_FiniteSet), found)
    if found.is_FiniteSet or found is sympy.S.EmptySet:
        return ascending(filter(is_real, found)), True
    for part in found.args if found.is_Union else [found]:
        if part.is_Interval:
            low, high = written(part.inf), written(part.sup)
            raise DomainError(f"The equation has infinitely many solutions, with {x} between {low} and {high}.")
    with suppress(*_GIVING_UP):
        return ascending(root for root in sympy.solve(formula, x) if root.is_number and is_real(root)), False
    return [], False


def _missed(zero: Expression, x: Formula, roots: list[Formula], crossings: list[tuple[fmpq, fmpq]]) -> list[Datum]:
    """The solutions at those changes of sign that no root accounts for."""
    missed: list[Datum] = []
    for low, high in crossings:
        middle, slack = rational((low + high) / 2), rational(high - low)
        if not any(abs((root - middle).evalf(_ORDERING_DIGITS)) <= slack for root in roots):
            simple = middle.limit_denominator(_ROUND_DENOMINATOR)
            is_simple = abs(simple - middle) <= slack and satisfies(zero, {x.name: simple})
            missed.append(to_value(simple) if is_simple else root_between(zero, low, high))
    return missed


def _most_roots(formula: Formula, x: Formula) -> int | None:
    """By Rolle's theorem, a smooth function whose nth derivative keeps one sign has at most n roots."""
    if formula.has(sympy.tan, sympy.Abs, sympy.sign, sympy.factorial):
        return None
    with suppress(*_GIVING_UP):
        domain = sympy.calculus.util.continuous_domain(formula, x, sympy.S.Reals)
        if not domain.is_Interval and domain != sympy.S.Reals:
            return None
        inside = sympy.Dummy(positive=True) if domain.inf >= 0 else x
        for order in (1, 2, 3):
            slope = formula.diff(x, order).subs(x, inside)
            waves = {wave: sympy.AccumBounds(-1, 1) for wave in slope.atoms(sympy.sin, sympy.cos)}
            if isinstance(bounds := slope.xreplace(waves), sympy.AccumBounds):
                if bounds.min.is_nonnegative or bounds.max.is_nonpositive:
                    return order
            elif slope.is_positive or slope.is_negative:
                return order
    return None


def _in_order(roots: list[Formula], missed: list[Datum]) -> list[Datum]:
    values = [to_value(tidied(root)) for root in roots]
    return sorted(values + missed, key=lambda value: value.numbers()[0].enclosure().mid()) if missed else values
