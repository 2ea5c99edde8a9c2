"""Derivatives, integrals and limits."""

from contextlib import suppress
from itertools import pairwise

import mpmath
import sympy
from flint import fmpq

from curious.functions.context import doubt, remark
from curious.functions.errors import DomainError
from curious.functions.symbolic.equations import ascending
from curious.functions.symbolic.rewriting import shortest, tidied
from curious.functions.symbolic.sampling import is_undefined_at, value_at
from curious.functions.symbolic.translation import (
    Formula,
    is_real,
    is_zero,
    point_between,
    symbol,
    to_bound,
    to_sympy,
    to_value,
    written,
)
from curious.functions.values.expression import Expression
from curious.functions.values.protocol import Datum

_AGREEMENT = 1e-6
_SAMPLES = 101
_NOT_REAL = "The expression is not a real number everywhere between the two ends."
_STEP_ASIDE = fmpq(1, 10**12 + 39)
_SIDES = {"-": "below", "+": "above"}


def derivative(expression: Expression, name: str, order: int) -> Datum:
    _mention_unknown(expression, name)
    result = to_sympy(expression).diff(symbol(name), order).replace(sympy.DiracDelta, lambda *_: sympy.S.Zero)
    if result.is_polynomial():
        return to_value(shortest(tidied(result), result))
    return to_value(shortest(sympy.powsimp(result), tidied(result)))


def integral(expression: Expression, name: str) -> Datum:
    _mention_unknown(expression, name)
    formula, x = to_sympy(expression), symbol(name)
    result = sympy.integrate(formula, x, conds="none")
    if result.has(sympy.Integral, sympy.Piecewise) or (result.has(sympy.I) and not expression.is_complex):
        result = sympy.integrate(formula, x, manual=True, conds="none")
    if formula.has(sympy.Abs) and result.has(sympy.Integral, sympy.Piecewise):
        result = _integral_of_absolute(formula, x) or result
    if result.has(sympy.Integral, sympy.Piecewise):
        raise DomainError("No formula for this integral was found.")
    if not result.is_polynomial():
        result = shortest(result, tidied(result))
    if any(part.has(x) and not formula.has(part) and not part.args[0].is_positive for part in result.atoms(sympy.log)):
        remark("where the argument of ln is negative, take its absolute value")
    return to_value(result)


def _integral_of_absolute(formula: Formula, x: Formula) -> Formula | None:
    scale, rest = formula.as_independent(x, as_Add=False)
    if rest.func is sympy.Abs and (slope := rest.args[0].diff(x)).is_number:
        return scale * rest * rest.args[0] / (2 * slope)
    return None


def definite_integral(expression: Expression, name: str, low: Expression, high: Expression) -> Datum:
    _mention_unknown(expression, name)
    formula, x, ends = to_sympy(expression, real_roots=True), symbol(name), [to_bound(low), to_bound(high)]
    has_real_ends = all(end.is_number and end.is_extended_real for end in ends)
    if has_real_ends and expression.unknowns == [name] and not expression.is_complex:
        _check_defined(expression, *sorted(ends))
    if formula.is_polynomial(x) or not has_real_ends:
        if not formula.is_polynomial(x):
            remark("if the expression is defined everywhere between the two ends")
        return _converged(sympy.integrate(formula, (x, *ends)), expression)
    direction = 1 if ends[0] <= ends[1] else -1
    points = _breaks(formula, x, *ends[::direction])
    total = sympy.S.Zero
    for start, end in pairwise(points):
        piece = sympy.integrate(_without_signs(formula, x, start, end), (x, start, end))
        _converged(piece, expression)
        total += piece
    if total.is_number and not expression.is_complex:
        _compare_with_quadrature(expression, points, total)
    return _converged(direction * total, expression)


def _check_defined(expression: Expression, low: Formula, high: Formula) -> None:
    """A single point may be missing, but not a stretch."""
    start = low if low.is_finite else sympy.Min(high, 0) - _SAMPLES
    end = high if high.is_finite else sympy.Max(low, 0) + _SAMPLES
    points = [_nearly(start + (end - start) * step / _SAMPLES) for step in range(1, _SAMPLES)]
    if start != end and any(map(all, pairwise(is_undefined_at(expression, point) for point in points))):
        raise DomainError(_NOT_REAL)


def _nearly(constant: Formula) -> fmpq:
    return fmpq(*map(int, sympy.Rational(constant.evalf(40)).as_numer_denom()))


def _breaks(formula: Formula, x: Formula, low: Formula, high: Formula) -> list[Formula]:
    """The ends, and the poles and corners between them: sympy may integrate straight across those."""
    inside, points = sympy.Interval.open(low, high), []
    edges = [part.args[0] for part in formula.atoms(sympy.Abs, sympy.sign, sympy.log)]
    edges += [part.base for part in formula.atoms(sympy.Pow) if part.exp.is_negative]
    edges += [sympy.cos(part.args[0]) for part in formula.atoms(sympy.tan)]
    for edge in edges:
        with suppress(NotImplementedError, ValueError, TypeError):
            if edge.free_symbols == {x} and (zeros := sympy.solveset(edge, x, inside)).is_FiniteSet:
                points += zeros
    return [low, *ascending(points), high]


def _without_signs(formula: Formula, x: Formula, low: Formula, high: Formula) -> Formula:
    """Between two breaks, each absolute value is its argument or the negative of it."""
    for part in formula.atoms(sympy.Abs, sympy.sign):
        inner = part.args[0]
        if inner.free_symbols == {x} and sympy.solveset(inner, x, sympy.Interval.open(low, high)).is_empty:
            sign = sympy.sign(inner.subs(x, point_between(low, high)))
            if sign in (1, -1):
                formula = formula.subs(part, sign * inner if part.func is sympy.Abs else sign)
    return formula


def _converged(result: Formula, expression: Expression) -> Datum:
    if result.has(sympy.Integral, sympy.Piecewise):
        raise DomainError("No formula for this integral was found.")
    if result.has(sympy.oo, -sympy.oo, sympy.zoo, sympy.nan, sympy.AccumBounds):
        raise DomainError("The integral diverges: it has no finite value.")
    if result.is_number and not expression.is_complex and not is_real(result):
        raise DomainError(_NOT_REAL)
    return to_value(tidied(result))


def _compare_with_quadrature(expression: Expression, points: list[Formula], total: Formula) -> None:
    def height(x: mpmath.mpf) -> float:
        value = value_at(expression, fmpq(*map(int, mpmath.libmp.to_rational(x._mpf_))))
        return 0.0 if value is None else float(value)

    estimate, error = mpmath.quad(height, [float(point) for point in points], error=True, maxdegree=5)
    exact = float(sympy.re(total.evalf()))
    tolerance = _AGREEMENT * max(abs(exact), 1)
    if error < tolerance / 100 and abs(estimate - exact) > tolerance:
        doubt(f"A numerical check gives about {float(estimate):.6g} instead.")


def limit(expression: Expression, name: str, point: Expression, side: str = "") -> Datum:
    _mention_unknown(expression, name)
    formula, x, target = to_sympy(expression, real_roots=True), symbol(name), to_bound(point)
    sides = ["-" if target > 0 else "+"] if target.is_infinite else _sides_defined(expression, name, target)
    if side and side not in sides:
        raise DomainError(f"The expression has no real values just {_SIDES[side]} {written(target)}.")
    found = [sympy.limit(formula, x, target, each) for each in side or sides]
    if any(each.has(sympy.Limit, sympy.nan) for each in found):
        raise DomainError("The limit could not be found.")
    if any(each.has(sympy.AccumBounds) for each in found):
        raise DomainError("There is no limit: the expression keeps oscillating.")
    if any(each.has(sympy.oo, -sympy.oo, sympy.zoo) and each not in (sympy.oo, -sympy.oo) for each in found):
        raise DomainError("There is no finite limit.")
    first, last = found[0], found[-1]
    if first != last and not (first.is_finite and last.is_finite and is_zero(sympy.simplify(first - last))):
        raise DomainError(f"There is no limit: it tends to {written(first)} from below and {written(last)} from above.")
    if first.is_infinite:
        raise DomainError(f"There is no finite limit: the expression tends to {written(first)}.")
    if first.is_number and not expression.is_complex and not is_real(first):
        raise DomainError("The expression is not a real number near that point.")
    return to_value(tidied(first))


def _sides_defined(expression: Expression, name: str, target: Formula) -> list[str]:
    if expression.unknowns != [name] or not target.is_number or expression.is_complex or not is_real(target):
        return list(_SIDES)
    middle = _nearly(target)
    sides = [
        side
        for side, sign in zip(_SIDES, (-1, 1), strict=True)
        if not is_undefined_at(expression, middle + sign * _STEP_ASIDE)
    ]
    if not sides:
        raise DomainError("The expression is not a real number near that point.")
    if len(sides) == 1:
        remark(f"from {_SIDES[sides[0]]}, the only side on which it is defined")
    return sides


def _mention_unknown(expression: Expression, name: str) -> None:
    if expression.unknowns not in ([], [name]):
        remark(f"with respect to {name}")
