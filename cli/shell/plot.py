"""`/plot`: a function of x, drawn in braille dots."""

import math
import re
import shutil

import plotille
from flint import fmpq

from curious.engine.conversation.session import Session
from curious.engine.evaluation.evaluator import evaluate
from curious.engine.language.notation import function_named
from curious.engine.language.program import Literal, Program, substitute
from curious.engine.system.errors import CuriousError
from curious.functions import DomainError, Number
from curious.functions.values.natives import datum
from curious.functions.values.quantity import Quantity
from curious.functions.values.showing import python_value
from curious.functions.values.unit import Unit

HEIGHT = 12
POINTS_PER_COLUMN = 6
_SECONDS_PER_POINT = 0.05
_FORMS = (
    re.compile(r"(.+?)\s+from\s+(.+?)\s+to\s+(.+)"),
    re.compile(r"(.*[\w)])\s+(-?[\d.]+|-?\d*pi)(?:\s+to\s+|\s*\.\.\s*|\s+)(-?[\d.]+|-?\d*pi)"),
)


def plot(text: str, session: Session) -> str:
    if not text:
        raise CuriousError("Give a function, as in /plot sin from 0 to 2pi, or /plot x^2 - 1.")
    match = next(filter(None, (form.fullmatch(text) for form in _FORMS)), None)
    expression, *ends = match.groups() if match else (text, "-10", "10")
    is_name = expression in session.scope.formulas or function_named(expression, session.calculator.functions)
    curve = session.parse(f"{expression}(x)" if is_name else expression, unknown="x")
    limits, across = _in_one_unit([_amount(session.parse(end), session) for end in ends])
    if limits[0] == limits[1] or not math.isfinite(limits[1] - limits[0]):
        raise CuriousError("The range needs two different numbers, or quantities of one kind.")
    low, high = sorted(limits)
    width = max(20, min(shutil.get_terminal_size().columns - 14, 100))
    count = width * POINTS_PER_COLUMN
    xs = [low + (high - low) * step / count for step in range(count + 1)]
    heights, up = _in_one_unit([_amount(substitute(curve, {"x": _literal(x, across)}), session) for x in xs])
    points = [(x, y) for x, y in zip(xs, heights, strict=True) if abs(y) < 1e300]
    if not points:
        raise CuriousError(f"{expression} has no numeric value between {ends[0]} and {ends[1]}.")
    units = [f"{axis} in {unit.label()}" for axis, unit in (("x", across), ("y", up)) if unit]
    return _draw(points, low, high, width) + f"\n{'':12}{', '.join(units)}" * bool(units)


def _literal(x: float, unit: Unit | None) -> Literal:
    exact = fmpq(*x.as_integer_ratio())
    return Literal(Quantity(Number(exact), unit) if unit else exact)


def _amount(program: Program, session: Session) -> Number | Quantity | None:
    try:
        found = evaluate(program, session.calculator.functions, long_work=False, seconds=_SECONDS_PER_POINT)
    except CuriousError:
        return None
    value = datum(found.value).operand()
    return value if isinstance(value, Number | Quantity) else None


def _in_one_unit(amounts: list[Number | Quantity | None]) -> tuple[list[float], Unit | None]:
    """NaN where there is no number. A plain number counts in the unit of the others, as 0 does in "0 to 5 km"."""
    unit = next((amount.unit for amount in amounts if isinstance(amount, Quantity)), None)

    def size(amount: Number | Quantity | None) -> float:
        try:
            number = amount.in_unit(unit) if unit and isinstance(amount, Quantity) else amount
            value = None if number is None else python_value(number)
            return float(value) if isinstance(value, int | float) else math.nan
        except (DomainError, OverflowError):
            return math.nan

    return [size(amount) for amount in amounts], unit


def _draw(points: list[tuple[float, float]], low: float, high: float, width: int) -> str:
    ys = sorted(y for _, y in points)
    bottom, top = ys[len(ys) // 25], ys[-1 - len(ys) // 25]
    # A pole would flatten everything else, so the extremes are left off where they are far out.
    if ys[-1] - ys[0] < 4 * (top - bottom) or top == bottom:
        bottom, top = ys[0], ys[-1]
    if top == bottom:
        bottom, top = bottom - (abs(bottom) or 1), top + (abs(top) or 1)
    canvas = plotille.Canvas(width, HEIGHT, 0, 0, 1.001, 1.001)
    for x, y in points:
        if bottom <= y <= top:
            canvas.point((x - low) / (high - low), (y - bottom) / (top - bottom))
    labels = {0: f"{top:.4g}", HEIGHT - 1: f"{bottom:.4g}"}
    rows = [
        f"{labels.get(at, ''):>10} {'┤' if at in labels else '│'}{row}"
        for at, row in enumerate(canvas.plot().splitlines())
    ]
    return "\n".join(
        [*rows, f"{'':10} └{'─' * width}", f"{'':12}{low:<{width // 2}.4g}{high:>{width - width // 2}.4g}"]
    )
