"""`10 x 12 ft` is ten lengths of 12 ft, or a rectangle whose unit was written once."""

from flint import fmpq

from curious.engine.language.program import Call, Either, Literal, Program, Span, call, either
from curious.functions import Number
from curious.functions.tables.units import unit_named
from curious.functions.values.quantity import Quantity


def as_sides(left: Program, right: Program, span: Span) -> Program | None:
    """Both readings, where one or two plain numbers multiply a length."""
    last = right.options[0] if isinstance(right, Either) else right
    if not (isinstance(last, Literal) and isinstance(length := last.value, Quantity)):
        return None
    if not length.unit.measures(unit_named("meter")):
        return None
    sides: list[Program] = []
    for factor in left.arguments if isinstance(left, Call) and left.name == "multiplication" else (left,):
        if not (isinstance(factor, Literal) and isinstance(factor.value, fmpq)):
            return None
        sides.append(Literal(Quantity(Number.of(factor.value), length.unit), factor.span))
    base = sides[0] if len(sides) == 1 else call("multiplication", *sides)
    shape = call("multiplication", base, last)
    return either("x", (call("multiplication", left, right), 0, ""), (shape, 0, "as the sides of a shape"), span=span)
