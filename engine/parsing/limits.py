"""Limits from one side: `x->2^-`, `x->0+` and `x->0⁺`."""

import re

from curious.engine.language.program import ListOf, Program, call, is_call, walk
from curious.engine.parsing.tokens import Token

_SIDE = r"\^?([-+⁻⁺])|\^[({]([-+])[)}]"


def side_of(point: list[Token]) -> tuple[str, int]:
    """The operation that steps to the side which ends this point, if one does, and how many tokens name it."""
    for count in (4, 2, 1):
        if len(point) > count and (match := re.fullmatch(_SIDE, "".join(token.text for token in point[-count:]))):
            return "addition" if (match[1] or match[2]) in "+⁺" else "subtraction", count
    return "", 0


def arguments(body: Program, letter: Program, point: Program, side: str) -> tuple[Program, Program]:
    """Those of `limit`. As x tends to 0 from either side, 2 − x² tends to 2 from below."""
    if side and not any(is_call(node, "infinity") for node in walk(point)):
        near = call(side, point, call("exponentiation", letter, 2))
        return call("substitute", body, ListOf((call("equation", letter, near),))), call("equation", letter, 0)
    return body, call("equation", letter, point)
