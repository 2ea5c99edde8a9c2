"""`/plot`: a function of x, drawn in braille dots."""

import math
import re
import shutil

import plotille
from flint import fmpq

from curious.engine.answering.paraphrase import parse_call
from curious.engine.conversation.session import Session
from curious.engine.evaluation.evaluator import evaluate
from curious.engine.language.notation import function_named
from curious.engine.language.program import Hole, Literal, Program, substitute
from curious.engine.language.scope import Binding
from curious.engine.system.errors import CuriousError
from curious.functions import Kind
from curious.functions.values.showing import python_value

HEIGHT = 12
POINTS_PER_COLUMN = 6
_SECONDS_PER_POINT = 0.01
_FORMS = (
    re.compile(r"(.+?)\s+from\s+(.+?)\s+to\s+(.+)"),
    re.compile(r"(.*[\w)])\s+(-?[\d.]+|-?\d*pi)(?:\s+to\s+|\s*\.\.\s*|\s+)(-?[\d.]+|-?\d*pi)"),
)


def plot(text: str, session: Session) -> str:
    if not text:
        raise CuriousError("Give a function, as in /plot sin from 0 to 2pi, or /plot x^2 - 1.")
    match = next(filter(None, (form.fullmatch(text) for form in _FORMS)), None)
    expression, *ends = match.groups() if match else (text, "-10", "10")
    functions = session.calculator.functions
    variables = {**session.variables, "x": Binding(Hole("@x"), Kind.NUMBER)}
    curve = parse_call(
        f"{expression}(x)" if function_named(expression, functions) else expression, functions, variables
    )
    low, high = sorted(_height(parse_call(end, functions, session.variables), session) for end in ends)
    if not low < high or not math.isfinite(high - low):
        raise CuriousError("The range needs two different numbers.")
    width = max(20, min(shutil.get_terminal_size().columns - 14, 100))
    count = width * POINTS_PER_COLUMN
    xs = [low + (high - low) * step / count for step in range(count + 1)]
    heights = (_height(substitute(curve, {"x": Literal(fmpq(*x.as_integer_ratio()))}), session) for x in xs)
    points = [(x, y) for x, y in zip(xs, heights, strict=True) if abs(y) < 1e300]
    if not points:
        raise CuriousError(f"{expression} has no numeric value between {low:g} and {high:g}.")
    return _draw(points, low, high, width)


def _height(program: Program, session: Session) -> float:
    """NaN where there is no number."""
    try:
        value = python_value(
            evaluate(program, session.calculator.functions, long_work=False, seconds=_SECONDS_PER_POINT).value
        )
        return float(value) if isinstance(value, int | float) else math.nan
    except (CuriousError, OverflowError):
        return math.nan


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
