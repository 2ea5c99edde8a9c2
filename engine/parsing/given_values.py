"""A line that gives letters their values, and then an expression in them: `a=5, b=2: (a+b)^3`."""

from itertools import pairwise

from curious.engine.language.program import Call, ListOf, Program
from curious.engine.language.scope import Scope
from curious.engine.parsing.cursor import DEPTH_CHANGE, END, ExpressionError
from curious.engine.parsing.expression import ExpressionParser
from curious.engine.parsing.operations import is_claim
from curious.engine.parsing.tokens import Comma, Token
from curious.engine.parsing.unknowns import is_letter
from curious.engine.system.errors import CuriousError
from curious.engine.system.records import replace

_BUILT_IN = Scope()


class UnclearValuesError(ExpressionError):
    """The line gives values, but the grammar cannot tell where they end or what is asked of them."""


def read_substitution(tokens: list[Token], scope: Scope) -> Program | None:
    """None for a line of another form, such as a system of equations."""
    if not _gives_value(tokens):
        return None
    *given, last = _parts(tokens)
    if not given or not all(map(_gives_value, given)):
        return None
    if _gives_value(last):
        if not (cut := _end_of_value(last)):
            return None
        given, last = [*given, last[:cut]], last[cut:]
    names = {part[0].text for part in given}
    if len(last) < 2 or any(token.text == "=" for token in last):
        return None
    inner = replace(scope, variables={name: value for name, value in scope.variables.items() if name not in names})
    unclear = UnclearValuesError("It is not clear what these values are for.", last[0].span)
    parsers = [ExpressionParser(part, inner, unknowns=True) for part in (*given, last)]
    try:
        *values, expression = (parser.whole() for parser in parsers)
    except CuriousError:
        raise unclear from None
    if not parsers[-1].letters_read:
        return None
    is_plain = not any(parser.quantities_read or parser.decimal_commas for parser in parsers)
    has_lists = any(token.text == "[" for part in given for token in part)
    # In `y = x^2, d/dx y` the value must go in first.
    is_nested = any(p.letters_read > 1 for p in parsers[:-1]) and any(t.is_word and len(t.text) > 1 for t in last)
    if not is_plain or has_lists or is_nested or is_claim(expression):
        raise unclear
    return Call("substitute", (expression, ListOf(tuple(values))), (tokens[0].span[0], tokens[-1].span[1]))


def _gives_value(tokens: list[Token]) -> bool:
    return len(tokens) > 2 and tokens[1].text == "=" and is_letter(tokens[0], _BUILT_IN) and tokens[0].text != "i"


def _parts(tokens: list[Token]) -> list[list[Token]]:
    """Cut at separators, and at the space of `a=5 b=2`."""
    parts: list[list[Token]] = [[]]
    depth = 0
    for at, (token, after) in enumerate(pairwise([*tokens, END])):
        depth += DEPTH_CHANGE.get(token.text, 0)
        is_colon = token.text == ":" and not (tokens[at - 1].number is not None and token.touches(after))
        if not depth and (is_colon or token.text in (",", ";", "and")):
            parts.append([])
            continue
        parts[-1].append(token)
        ends_value = token.number is not None or token.text in (")", "]")
        if not depth and ends_value and not token.touches(after) and _gives_value(tokens[at + 1 : at + 4]):
            parts.append([])
    return [part for part in parts if part]


def _end_of_value(part: list[Token]) -> int | None:
    """In `b=2 (a+b)^3` the value is the 2, as b is hardly given in terms of itself. `y=2 x` is one equation."""
    end = 3 + (part[2].text == "-")
    if end >= len(part) or part[end - 1].number is None:
        return None
    if end + 2 < len(part) and part[end].text == "/" and part[end + 1].number is not None:
        end += 2
    value, following = part[end - 1], part[end]
    if following.is_symbol and following.text not in ("(", "√"):
        return None
    is_spaced = not value.touches(following)
    is_used = any(token.is_word and len(token.text) < 4 and part[0].text in token.text for token in part[end:])
    if is_spaced and (is_used or following.number is not None):
        return end
    if (is_spaced and following.text == "(") or (is_used and value.comma is Comma.DECIMAL):
        raise UnclearValuesError(f"It is not clear where the value of {part[0].text} ends.", value.span)
    return None
