"""Finds algebra inside English, where most single letters are words, labels or units."""

import re

from curious.engine.language import notation
from curious.engine.language.program import Program
from curious.engine.language.scope import Scope
from curious.engine.parsing.expression import ExpressionParser
from curious.engine.parsing.lexer import SUPERSCRIPTS
from curious.engine.parsing.tokens import Token
from curious.engine.parsing.units import read_unit
from curious.engine.parsing.unknowns import is_letter
from curious.engine.system.errors import CuriousError

_SIGNS = frozenset("+-*/^×÷·√") | {"**", *SUPERSCRIPTS}
_RARE_UNITS = frozenset("abnt")  # likelier unknowns than years, bits, nanos or tonnes
_FUNCTION_LETTERS = frozenset("fghp")
_DEFINITION = re.compile(r"\w (' )*\( (- )?\S+ \) (= )?")


def read_algebra(tokens: list[Token], start: int, scope: Scope) -> tuple[Program, int] | None:
    """An expression or equation with unknowns. `5x` and `x = 5` alone may be plain English, and stay so."""
    first, following = tokens[start], tokens[start + 1 : start + 2]
    before = tokens[start - 1] if start else None
    if not following or _in_definition(tokens, start):
        return None
    continues = before and (before.text == "=" or (before.text in _SIGNS and before.touches(first)))
    if continues and not _in_definition(tokens, start - 1):
        return None
    if is_letter(first, scope) or first.text == "e":
        if not (following[0].is_symbol or first.text == "x"):
            return None
    elif first.number is None and first.text not in ("(", "-", "√", "|") and first.text.lower() not in notation.BARE:
        return None
    tokens = tokens[: _next_clause(tokens, start)]
    if not (found := _longest(tokens, start, scope, unknowns=True)):
        return None
    end = found[1]
    right = start + 2 * (following[0].text == "=")
    plain = (read_unit(tokens, right, scope), _longest(tokens, right, scope, unknowns=False)) if right < end else ()
    if any(other and other[1] >= end for other in plain) and _RARE_UNITS.isdisjoint(t.text for t in tokens[right:end]):
        return None
    run = tokens[right:end]
    is_joined = any(t.text in _SIGNS or t.text == "=" or t.text.lower() in notation.BARE for t in run)
    is_joined = is_joined or sum(token.text == "(" for token in run) > 1
    is_assignment = right > start and len(run) > 1 and run[1].is_word and not run[0].touches(run[1])
    return found if (is_joined or (right > start and len(run) > 1)) and not is_assignment else None


def _next_clause(tokens: list[Token], start: int) -> int:
    """Algebra stops at "true", at a list, and at the `y =` of "x = 2, 4, 8 y = 5"."""
    for at in range(start + 1, len(tokens)):
        token, before = tokens[at], tokens[at - 1]
        is_named = token.is_word and at + 1 < len(tokens) and tokens[at + 1].text == "=" and not before.touches(token)
        ends_list = at > 4 and [t.number is not None or t.text for t in tokens[at - 5 : at]] == [True, ","] * 2 + [True]
        if token.text.lower() in notation.TRUTHS or (before.text, token.text) == ("=", "[") or (is_named and ends_list):
            return at
    return len(tokens)


def _in_definition(tokens: list[Token], at: int) -> bool:
    """Whether this token is part of `f(x)`, `f'(2)` or `f(x) =`, which name a function and multiply nothing."""
    for start in range(max(at - 5, 0), at + 1):
        if tokens[start].text in _FUNCTION_LETTERS:
            match = _DEFINITION.match("".join(token.text + " " for token in tokens[start : start + 7]))
            if match and at < start + match[0].count(" "):
                return True
    return False


def _longest(tokens: list[Token], start: int, scope: Scope, *, unknowns: bool) -> tuple[Program, int] | None:
    parser = ExpressionParser(tokens, scope, start, unknowns=unknowns)
    try:
        program = parser.longest()
    except CuriousError:
        return None
    return (program, parser.at) if parser.letters_read or not unknowns else None
