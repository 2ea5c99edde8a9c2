"""Integrals and limits: `∫_0^1 x^2 dx`, `lim x->0 sin(x)/x`, and from one side `x->2^-`, `x->0+` and `x->0⁺`."""

import re
from typing import TYPE_CHECKING

from curious.engine.language.operators import SHIFT
from curious.engine.language.program import Call, Literal, Program, call, is_call, walk
from curious.engine.parsing.cursor import BRACKETS, ExpressionError
from curious.engine.parsing.tokens import Token
from curious.engine.parsing.unknowns import is_differential
from curious.engine.system.errors import CuriousError

if TYPE_CHECKING:
    from curious.engine.parsing.expression import ExpressionParser

_SIDE = r"\^?([-+⁻⁺])|\^[({]([-+])[)}]"


def read_limit(parser: "ExpressionParser") -> Program:
    """`lim x->0 sin(x)/x`, `lim(x->0) …` or `lim_{x->0} …`."""
    first = parser.take()
    parser.accept("_")
    opening = parser.take() if parser.peek().text in BRACKETS else None
    letter = parser.primary()
    parser.take()
    length = parser.after_bracket(-1) - 1 if opening else _tight_length(parser)
    name, marks = _side_of(parser.tokens[parser.at : parser.at + length])
    if marks:
        point = parser.part(length - marks).whole()
        parser.skip(length)
    else:
        point = parser.expression(SHIFT, fractions=True) if opening else _bound(parser)
    if opening:
        parser.close(opening, BRACKETS[opening.text])
    if any(is_call(node, "infinity") for node in walk(point)):
        name = "limit"
    return Call(name, (parser.clause(), call("equation", letter, point)), parser.since(first))


def read_integral(parser: "ExpressionParser") -> Program:
    """`∫ x^2 dx` or `∫_0^1 x^2 dx`."""
    first = parser.take()
    ends = [_bound(parser, until="^") for mark in "_^" if parser.accept(mark)]
    last = parser.tokens[-1]
    if len(ends) == 1 or not is_differential(last):
        raise ExpressionError("An integral ends in a differential, such as dx.", last.span)
    inner = parser.part(len(parser.tokens) - parser.at - 1)
    body, letter = inner.whole(), last.text[1]
    if not inner.letters_read and letter == "x" and (sign := next((t for t in inner.tokens if t.text == "x"), None)):
        raise CuriousError("This x stands between two numbers. Write a power as x^2.", sign.span)
    parser.skip(len(parser.tokens) - parser.at)
    bounds = [call("equation", parser.letter(letter, last), end) for end in ends]
    parser.letters_read += 1
    name, rest = ("definite_integral", bounds) if ends else ("integral", [Literal(letter)])
    return Call(name, (body, *rest), parser.since(first))


def _side_of(point: list[Token]) -> tuple[str, int]:
    """The limit that the end of this point asks for, and how many tokens name its side."""
    for count in (4, 2, 1):
        if len(point) > count and (match := re.fullmatch(_SIDE, "".join(token.text for token in point[-count:]))):
            return "right_limit" if (match[1] or match[2]) in "+⁺" else "left_limit", count
    return "limit", 0


def _bound(parser: "ExpressionParser", until: str = "") -> Program:
    """A bracket, or all that is written with no space. What follows is no factor of it."""
    if parser.peek().text in BRACKETS:
        return parser.primary()
    first, length = parser.peek(), _tight_length(parser, until)
    inner = parser.part(length)
    value = inner.whole()
    parser.skip(length)
    if inner.letters_read and length > 1:
        raise CuriousError("It is not clear where this bound ends.", parser.since(first))
    return value


def _tight_length(parser: "ExpressionParser", until: str = "") -> int:
    length = 1
    while parser.peek(length - 1).touches(parser.peek(length)) and parser.peek(length).text != until:
        length += 1
    return length
