"""A binomial chance as textbooks write it: `X ~ B(10, 0.3), P(X > 4)` or `binomial n=10 p=0.3 P(X=4)`."""

import re
from itertools import pairwise

from curious.engine.language.program import Program, call, without_spans
from curious.engine.language.scope import Scope
from curious.engine.parsing.expression import ExpressionParser
from curious.engine.parsing.lexer import lex
from curious.engine.parsing.tokens import Token

_LONGEST_LINE = 30  # in tokens
_TRIALS = r"(?P<trials>\d{1,9})"
_CHANCE = r"(?P<chance>\d{0,3}\.?\d{1,20}%?|\d{1,9}/\d{1,9})"
_EVENT = r"[,;:]?P\(X(?P<sign>=|[<>]=?|[≤≥])(?P<count>\d{1,9})\)"
# Each is matched with the line's spaces taken out.
_FORMS = (
    rf"X~(?:B|Bin|[Bb]inomial)\({_TRIALS},{_CHANCE}\){_EVENT}",
    rf"[Bb]inomial[,:]?n={_TRIALS}[,;]?p={_CHANCE}{_EVENT}",
    rf"[Bb]inomial[,:]?p={_CHANCE}[,;]?n={_TRIALS}{_EVENT}",
)
# The function for each sign, and what it adds to the count.
_EVENTS = {
    "=": ("binomial_probability", 0),
    "<": ("binomial_at_most", -1),
    ">": ("binomial_at_least", 1),
    **dict.fromkeys(("<=", "≤"), ("binomial_at_most", 0)),
    **dict.fromkeys((">=", "≥"), ("binomial_at_least", 0)),
}


def read_binomial(tokens: list[Token], scope: Scope) -> Program | None:
    if len(tokens) > _LONGEST_LINE or scope.defines("X") or scope.defines("P"):
        return None
    if any(left.is_numeric and right.is_numeric and not left.touches(right) for left, right in pairwise(tokens)):
        return None
    text = "".join(token.text for token in tokens)
    if not (found := next(filter(None, (re.fullmatch(form, text) for form in _FORMS)), None)):
        return None
    name, step = _EVENTS[found["sign"]]
    chance = without_spans(ExpressionParser(lex(found["chance"]), Scope()).whole())
    return call(name, int(found["trials"]), int(found["count"]) + step, chance)
