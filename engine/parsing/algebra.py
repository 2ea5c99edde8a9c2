"""Finds algebra inside English, where most single letters are words, labels or units."""

import re
from itertools import takewhile

from curious.engine.language import notation
from curious.engine.language.program import Program, is_call, walk
from curious.engine.language.scope import Scope
from curious.engine.parsing.expression import ExpressionParser
from curious.engine.parsing.lexer import SUPERSCRIPTS
from curious.engine.parsing.number_words import CURRENCIES
from curious.engine.parsing.tokens import Token
from curious.engine.parsing.units import read_unit
from curious.engine.parsing.unknowns import is_differential, is_letter, is_product, lone_letters
from curious.engine.system.errors import CuriousError

_SIGNS = frozenset("+-*/^×÷·√") | {"**", *SUPERSCRIPTS}
_RARE_UNITS = frozenset("abnt")  # likelier unknowns than years, bits, nanos or tonnes
_FUNCTION_LETTERS = frozenset("fghp")
_APPROACHES = frozenset({"->", "→", "approaches", "tends", "goes"})
_WORD_LETTERS = frozenset("aiAI")
# None of these follows the article or the pronoun, so a letter before one is an unknown.
_AFTER_VALUES = frozenset(
    """for and or when if where with in by to at from as is times plus minus over divided squared cubed equals please
    pls thanks solve find what""".split()
)
_DEFINITION = re.compile(r"\w (' )*\( (- )?\S+ \) (= )?")


def read_algebra(tokens: list[Token], start: int, scope: Scope) -> tuple[Program, int] | None:
    """An expression or equation with unknowns. `5x` and `x = 5` alone may be plain English, and stay so."""
    first, following = tokens[start], tokens[start + 1 : start + 2]
    before = tokens[start - 1] if start else None
    if is_letter(first, scope) and _is_whole_integrand(tokens, start):
        return _longest(tokens[: start + 1], start, scope, unknowns=True)
    if not following or _in_definition(tokens, start) or _is_bound(tokens, start):
        return None
    if before and before.text in CURRENCIES:  # €1.76/l
        return None
    if first.text == "d" and following[0].text == "/" and any(map(is_differential, tokens[start + 2 : start + 3])):
        found = _longest(tokens, start, scope, unknowns=True)
        return None if not found or _is_one_derivative(found[0]) else found
    continues = before and (before.text == "=" or (before.text in _SIGNS and before.touches(first)))
    if continues and not _in_definition(tokens, start - 1):
        return None
    if is_letter(first, scope) or first.text == "e":
        if not (following[0].is_symbol or first.text == "x"):
            return None
    elif first.is_word and following[0].text in _SIGNS and "x" in first.text and len(first.text) < 3:
        if not is_product(first.text, lone_letters(tokens, scope), has_coefficient=False) or is_differential(first):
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


def approaching(tokens: list[Token], at: int) -> str:
    """The letter that tends to what stands at `at`, as in "h -> 0" or "n tends to infinity"; else nothing."""
    at -= 1 + (at > 0 and tokens[at - 1].text == "to")
    is_approach = at > 0 and tokens[at].text in _APPROACHES and tokens[at - 1].is_word
    return tokens[at - 1].text if is_approach and len(tokens[at - 1].text) == 1 else ""


def _is_one_derivative(program: Program) -> bool:
    """The network reads such a `d/dx` itself, with the words around it."""
    return is_call(program, "derivative") and sum(is_call(node, "derivative") for node in walk(program)) == 1


def _is_whole_integrand(tokens: list[Token], at: int) -> bool:
    """The x of "integral of x from 0 to 1", which has no sign to mark it as algebra."""
    words = [token.text.lower() for token in tokens[max(at - 2, 0) : at] if token.text != "of"]
    ends = all(token.text in ("from", "between", "?") or is_differential(token) for token in tokens[at + 1 : at + 2])
    return ends and bool(words) and notation.ALIASES.get(words[-1], words[-1]) in ("integral", "derivative")


def _is_bound(tokens: list[Token], start: int) -> bool:
    """The 2 of "x -> 2 (x + 1)/x" and "from 0 to 2 x^2" multiplies nothing."""
    at = start + (tokens[start].text == "-")
    if at + 1 >= len(tokens) or tokens[at].number is None:
        return False
    after = tokens[at + 1]
    side = at + 1 + (after.text == "^" and at + 2 < len(tokens))
    is_last = not any(map(tokens[side].touches, tokens[side + 1 : side + 2]))
    if tokens[at].touches(after) and tokens[side].text in ("+", "-") and is_last and approaching(tokens, start):
        return True  # the side of a limit
    if tokens[at].touches(after) or after.text in _SIGNS:
        return False
    ends_range = start > 1 and tokens[start - 1].text == "to" and tokens[start - 2].number is not None
    return bool(approaching(tokens, start)) or (ends_range and any(token.text == "from" for token in tokens[:start]))


def _is_in_side(token: Token) -> bool:
    return token.number is not None or token.text in _SIGNS or (token.is_word and len(token.text) == 1)


def _begins_anew(tokens: list[Token], start: int, at: int) -> bool:
    """Whether a letter after a value begins something new: "3x = 12 i think", "x + y = 10 x - y = 2"."""
    if at + 1 >= len(tokens) or tokens[at - 1].touches(tokens[at]):
        return False
    after = tokens[at + 1]
    if any(token.text == "=" for token in tokens[start:at]):
        end = at + len(list(takewhile(_is_in_side, tokens[at:])))
        if end < len(tokens) and tokens[end].text == "=" and (end == at + 1 or tokens[at - 1].number is not None):
            return True
    is_word = after.is_word and len(after.text) > 1 and after.text.lower() not in _AFTER_VALUES | notation.BARE
    has_unknown = any(token.is_word and len(token.text) == 1 for token in tokens[start:at])
    return tokens[at].text in _WORD_LETTERS and is_word and has_unknown


def _next_clause(tokens: list[Token], start: int) -> int:
    """Algebra stops at "true", at a list, at `dx`, and at the `y =` of "x = 2, 4, 8 y = 5"."""
    for at in range(start + 1, len(tokens)):
        token, before = tokens[at], tokens[at - 1]
        is_named = token.is_word and at + 1 < len(tokens) and tokens[at + 1].text == "=" and not before.touches(token)
        ends_list = at > 4 and [t.number is not None or t.text for t in tokens[at - 5 : at]] == [True, ","] * 2 + [True]
        if token.text.lower() in notation.TRUTHS or (before.text, token.text) == ("=", "[") or (is_named and ends_list):
            return at
        after_value = token.is_word and (not before.is_symbol or before.text == ")" or before.text in SUPERSCRIPTS)
        if after_value and (is_differential(token) or (len(token.text) == 1 and _begins_anew(tokens, start, at))):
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
