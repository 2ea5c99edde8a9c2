"""`10 x 12 ft` is ten lengths of 12 ft, or a rectangle whose unit was written once."""

from flint import fmpq

from curious.engine.language.program import Call, Literal, Program, Span, call, either, usual_reading
from curious.engine.parsing.tokens import Token
from curious.engine.system.records import replace
from curious.functions import Number
from curious.functions.values.quantity import Quantity

_BY = frozenset({"by", "x", "×", "*"})
_NOTE = "as the sides of a shape"


def as_sides(left: Program, right: Program, span: Span) -> Program | None:
    """Both readings, where one or two plain numbers multiply a length."""
    last = usual_reading(right)
    factors = left.arguments if isinstance(left, Call) and left.name == "multiplication" else (left,)
    sides = [side for factor in factors if (side := _side(factor, last))]
    if len(sides) < len(factors):
        return None
    base = sides[0] if len(sides) == 1 else call("multiplication", *sides)
    shape = call("multiplication", base, last)
    return either("x", (call("multiplication", left, right), 0, ""), (shape, 0, _NOTE), span=span)


def with_shared_units(tokens: list[Token]) -> list[Token]:
    """In English, the 10 of "10 by 12 feet" is in feet too, wherever a plain number would not fit."""
    marked = list(tokens)
    for end, last in [(end, usual_reading(token.measure)) for end, token in enumerate(tokens) if token.measure]:
        for at in range(end - 2, -1, -2):
            token = tokens[at]
            is_plain = tokens[at + 1].text.lower() in _BY and not token.measure
            if not (is_plain and token.program and (side := _side(token.program, last))):
                break
            marked[at] = replace(token, measure=either("by", (token.program, 0, ""), (side, 1, _NOTE), span=token.span))
    return marked


def _side(factor: Program, last: Program) -> Literal | None:
    """A plain number in the unit of `last`, if that is a length."""
    if not (isinstance(last, Literal) and isinstance(last.value, Quantity) and isinstance(factor, Literal)):
        return None
    if not (isinstance(factor.value, fmpq) and last.value.unit.is_length):
        return None
    return Literal(Quantity(Number.of(factor.value), last.value.unit), factor.span)
