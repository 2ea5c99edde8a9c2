"""Decides whether a whole line is already a program, and parses it if so."""

from dataclasses import dataclass

from curious.engine.language import notation
from curious.engine.language.program import Program
from curious.engine.language.scope import LAST_RESULT, Scope
from curious.engine.parsing.defaults import with_defaults
from curious.engine.parsing.depth import MAX_NESTING, nesting_error
from curious.engine.parsing.expression import (
    BRACKETS,
    DEGREES,
    DEPTH_CHANGE,
    OPERATORS,
    RADIANS,
    ROOTS,
    ExpressionError,
    ExpressionParser,
)
from curious.engine.parsing.lexer import CURRENCIES, SUPERSCRIPTS
from curious.engine.parsing.tokens import Subtype, Token, Type
from curious.engine.system.errors import CuriousError

_SEPARATORS = frozenset({",", ";"})
_NOTATION = frozenset(
    {
        *OPERATORS,
        *BRACKETS,
        *BRACKETS.values(),
        *ROOTS,
        *CURRENCIES,
        *DEGREES,
        *RADIANS,
        *notation.CONSTANTS,
        *notation.TRUTHS,
    }
    | {*_SEPARATORS, "!", "|", "?", "@"}
)


class NoOperationError(CuriousError):
    """Numbers were given, but nothing to do with them."""


@dataclass(frozen=True)
class Typed:
    program: Program
    decimal_commas: list[Token]


def parse_typed(tokens: list[Token], scope: Scope) -> Typed | None:
    """None means that the line is English. A line that can only be a broken expression raises."""
    _check_nesting(tokens)
    tokens = tokens[bool(tokens) and tokens[0].text == "=" :]
    while tokens and tokens[-1].text in ("=", "?", "."):
        tokens = tokens[:-1]
    if not any(token.program or not token.is_symbol for token in tokens) and not {"(", "["} & {t.text for t in tokens}:
        return None
    unusual = (at for at, token in enumerate(tokens) if token.text not in _NOTATION)
    if not all(_is_notation(tokens, at, scope) for at in unusual):
        return None
    if scope.last_result and _continues(tokens, scope):
        tokens = [Token(LAST_RESULT, (0, 0)), *tokens]
    parser = ExpressionParser(tokens, scope)
    try:
        return Typed(with_defaults(parser.whole(), scope.functions), parser.decimal_commas)
    except ExpressionError:
        if _may_be_english(tokens, scope):
            return None
        if _only_numbers(tokens):
            raise NoOperationError(
                "These are numbers with no operation. Say what to do with them, such as “sum of …”."
            ) from None
        raise


def _check_nesting(tokens: list[Token]) -> None:
    depth = 0
    for token in (token for token in tokens if token.text in DEPTH_CHANGE):
        depth += DEPTH_CHANGE[token.text]
        if depth > MAX_NESTING:
            raise nesting_error(token.span)


def _is_notation(tokens: list[Token], at: int, scope: Scope) -> bool:
    token, before = tokens[at], tokens[max(at - 1, 0)]
    if token.type is not Type.WORD and token.subtype is not Subtype.ORDINAL:
        return True
    if _names_argument(tokens, at) or _names_argument(tokens, at - 1):
        return True
    word = token.text.lower()
    return word in _NOTATION or word[-1] in SUPERSCRIPTS or token.text in scope or word in scope or before.text == "@"


def _names_argument(tokens: list[Token], at: int) -> bool:
    """As `radius` does in `circle_area(radius=3)`."""
    return 0 < at < len(tokens) - 1 and tokens[at + 1].text == "=" and tokens[at - 1].text in ("(", ",")


def _continues(tokens: list[Token], scope: Scope) -> bool:
    """`* 2` and `- 5` go on from the last result; `-5` is a number."""
    first = tokens[0]
    if first.text not in OPERATORS or first.text in scope.variables or len(tokens) == 1 or tokens[1].text == ",":
        return False
    return not (first.touches(tokens[1]) and (first.text == "-" or (first.text == "mod" and tokens[1].text == "(")))


def _may_be_english(tokens: list[Token], scope: Scope) -> bool:
    """As in "gcd 12 18", "5 factorial", "90°" and "sin(x)": names that are not all used as calls."""
    for token, following in zip(tokens, [*tokens[1:], None], strict=True):
        word = token.text.lower()
        called = following is not None and following.text == "(" and word in scope
        loose_word = (
            token.is_word and not called and token.text not in scope.variables and word not in notation.CONSTANTS
        )
        if loose_word or word in DEGREES or word in ("@", "|") or word.startswith("⁻"):
            return True
    return False


def _only_numbers(tokens: list[Token]) -> bool:
    operands = [token for token in tokens if token.text not in ("-", "%", *_SEPARATORS, *CURRENCIES)]
    return len(operands) > 1 and all(token.number is not None for token in operands) and tokens[-1].text != "-"
