"""The shape of a graph: its stationary points, and its lowest and highest values."""

import sympy

from curious.functions.context import remark
from curious.functions.errors import DomainError
from curious.functions.symbolic.equations import NoSolutionError, ascending, real_roots, solve
from curious.functions.symbolic.rewriting import tidied
from curious.functions.symbolic.roots import exact
from curious.functions.symbolic.translation import (
    Formula,
    from_sympy,
    is_real,
    is_zero,
    point_between,
    symbol,
    to_bound,
    to_sympy,
    to_value,
    written,
)
from curious.functions.values.exact_forms import difference
from curious.functions.values.expression import Expression
from curious.functions.values.protocol import Datum
from curious.functions.values.solutions import Solutions

_HIGHEST_TESTED_ORDER = 20


def height(equation: Expression) -> Expression:
    """y in terms of x, from an equation that is linear in y."""
    formula, y = to_sympy(difference(equation)), symbol("y")
    if not formula.is_polynomial(y) or (polynomial := sympy.Poly(formula, y)).degree() != 1:
        raise DomainError("The equation does not give one y for each x; write it as y = … first.")
    result = sympy.expand(-polynomial.TC() / polynomial.LC())
    remark(f"y = {written(result)}")
    return from_sympy(result)


def stationary_points(expression: Expression, name: str) -> Solutions:
    formula, x = to_sympy(expression), symbol(name)
    slope = formula.diff(x)
    if sympy.simplify(slope) == 0:
        raise DomainError("The graph is level, so every point of it is stationary.")
    places = [place for place in _level_places(slope, x) if _value_at(expression, name, place) is not None]
    if not places:
        raise DomainError("There is no stationary point: the slope is never zero.")
    if all(natures := [_nature(formula, x, place) for place in places]):
        remark(", then ".join(natures))
    rows = [[to_value(tidied(place)), to_value(tidied(formula.subs(x, place)))] for place in places]
    return Solutions([name, "value" if name == "y" else "y"], rows)


def _level_places(slope: Formula, x: Formula) -> list[Formula]:
    top = sympy.numer(sympy.together(slope))
    if not top.has(x):
        return []
    if top.is_polynomial(x):
        return real_roots(top, x)
    try:
        found = solve(from_sympy(slope), x.name)
    except NoSolutionError:
        return []
    return [exact(row[0]) for row in found.rows] if isinstance(found, Solutions) else []


def _nature(formula: Formula, x: Formula, place: Formula) -> str:
    """The first derivative that is not zero there tells."""
    bend = formula.diff(x)
    for order in range(2, _HIGHEST_TESTED_ORDER):
        bend = bend.diff(x)
        if not (size := bend.subs(x, place)).is_finite:
            break
        if not is_zero(size):
            return "a point of inflection" if order % 2 else "a minimum" if size > 0 else "a maximum"
    return ""


def _value_at(expression: Expression, name: str, place: Formula) -> Formula | None:
    try:
        return to_sympy(expression, values={name: place})
    except DomainError:
        return None


def extreme(expression: Expression, name: str, low: Expression, high: Expression, sign: int) -> Datum:
    """The least value if `sign` is 1 and the greatest if it is −1."""
    formula, x = sign * to_sympy(expression, real_roots=True), symbol(name)
    start, end = sorted([to_bound(low), to_bound(high)])
    if not formula.has(x):
        return to_value(tidied(sign * formula))
    period = sympy.periodicity(formula, x) if formula.has(sympy.sin, sympy.cos, sympy.tan) else None
    if is_repeated := bool(period) and not (end - start).is_finite:
        start = start if start.is_finite else end - period if end.is_finite else sympy.S.Zero
        end = start + period
    domain = sympy.calculus.util.continuous_domain(formula, x, sympy.Interval(start, end))
    if domain.is_empty:
        raise DomainError("The expression is not a real number anywhere in that range.")
    slopes = _slopes(formula, x)
    is_partly_level = any(sympy.cancel(slope) == 0 for slope in slopes)
    places, approached = _candidates(formula, x, domain, slopes, is_partly_level)
    values = {place: sign * value for place in places if (value := _value_at(expression, name, place)) is not None}
    best = min(values.values(), key=lambda value: value.evalf(50), default=sympy.oo)
    bound = min(approached, default=sympy.oo)
    if best == sympy.oo or (bound < best and not (bound.is_finite and is_zero(best - bound))):
        word = "least" if sign > 0 else "greatest"
        raise DomainError(f"There is no {word} value: the expression tends to {written(sign * bound)}.")
    reached = " and ".join(f"{x} = {written(place)}" for place, value in values.items() if is_zero(value - best))
    remark(f"{'for instance ' * (is_repeated or is_partly_level)}at {reached}")
    return to_value(tidied(sign * best))


def _candidates(
    formula: Formula, x: Formula, domain: Formula, slopes: list[Formula], is_partly_level: bool
) -> tuple[list[Formula], list[Formula]]:
    """The ends, corners and stationary points, and the values that are only approached at open ends."""
    places, approached = [], []
    corners = [part.args[0] for part in formula.atoms(sympy.Abs, sympy.sign) if part.has(x)]
    for piece in domain.args if domain.is_Union else [domain]:
        if piece.is_FiniteSet:
            places += piece
            continue
        if not piece.is_Interval:
            raise DomainError("Where the expression is defined could not be worked out.")
        for end, is_open, side in ((piece.inf, piece.left_open, "+"), (piece.sup, piece.right_open, "-")):
            if is_open:
                approached.append(sympy.limit(formula, x, end, side))
            else:
                places.append(end)
        for zero in (*corners, *slopes):
            places += _zeros(zero, x, piece)
        if is_partly_level:
            places.append(point_between(piece.inf, piece.sup))
    if not all(value.is_comparable or value in (sympy.oo, -sympy.oo) for value in approached):
        raise DomainError("How the expression behaves at the ends of its range could not be worked out.")
    return ascending(places), approached


def _slopes(formula: Formula, x: Formula) -> list[Formula]:
    """The slope for each choice of signs of the absolute values. A zero of the wrong one is only a wasted try."""
    if part := next(iter(formula.atoms(sympy.Abs, sympy.sign)), None):
        size = part.args[0] if part.func is sympy.Abs else 1
        return [slope for sign in (1, -1) for slope in _slopes(formula.subs(part, sign * size), x)]
    return [formula.diff(x)]


def _zeros(formula: Formula, x: Formula, piece: Formula) -> list[Formula]:
    top = sympy.numer(sympy.together(formula))
    if not top.has(x):
        return []
    if top.is_polynomial(x):
        return [root for root in real_roots(top, x) if piece.inf < root < piece.sup]
    found = sympy.solveset(top, x, piece)
    if not found.is_FiniteSet and found is not sympy.S.EmptySet:
        raise DomainError("The stationary points of the expression could not all be found.")
    return list(filter(is_real, found))
