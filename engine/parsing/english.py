"""Prepares English for the network: signs join their numbers, and lists and expressions become single tokens."""

import re

from curious.engine.language.notation import INFINITIES
from curious.engine.language.program import Call, Literal, call, walk
from curious.engine.language.scope import Scope
from curious.engine.parsing.algebra import approaching
from curious.engine.parsing.grouping import MAX_WORDS, Grouper, too_many_words
from curious.engine.parsing.lexer import lex
from curious.engine.parsing.tagging import tagged
from curious.engine.parsing.tokens import TYPE_OF_KIND, Subtype, Token, Type
from curious.engine.parsing.unknowns import is_differential
from curious.engine.system.records import replace
from curious.functions.values.expression import Expression, unknown

_GLUED = frozenset(name + letter for name in ("sin", "cos", "tan", "ln", "log") for letter in "xθ")
_BEFORE_HEX = r"(?<!\bto )(?<!\bin )(?<!\bas )\bhex(?:adecimal)?(?: number| value)?$"
_WORDS_OF_SPEECH, _WORDS_AROUND_SPEECH = 3, 8


def english_tokens(line: str, lexed: list[Token], scope: Scope) -> list[Token]:
    lexed = _with_calls_parted(_with_speech_opened(line, lexed, scope), scope)
    lexed = _with_hex_parted(line, lexed)
    grouper = Grouper(line, lexed, scope)
    if (last := scope.last_result) is not None:
        grouper.tokens.append(
            Token("", (0, 0), TYPE_OF_KIND[last.kind], Subtype.RETURN_VALUE, last.program, incidental=True)
        )
    if grouper.fewest_words() > MAX_WORDS:
        raise too_many_words()
    at, words = 0, 0
    while at < len(lexed):
        words += not lexed[at].is_symbol
        if words > MAX_WORDS or len(grouper.tokens) > 2 * MAX_WORDS:
            raise too_many_words()
        at = (
            grouper.series(at)
            or grouper.long_list(at)
            or grouper.bits(at)
            or grouper.algebra(at)
            or grouper.calculus_sign(at)
            or grouper.expression(at)
            or grouper.number(at)
            or grouper.other(at)
        )
    return tagged(_with_named_bounds(grouper.tokens), scope)


def _with_calls_parted(lexed: list[Token], scope: Scope) -> list[Token]:
    """`sinx` is `sin x`."""
    parted = []
    for token in lexed:
        if token.text in _GLUED and not scope.defines(token.text):
            start, end = token.span
            parted += [Token(token.text[:-1], (start, end - 1)), Token(token.text[-1], (end - 1, end))]
        else:
            parted.append(token)
    return parted


def _with_hex_parted(line: str, lexed: list[Token]) -> list[Token]:
    """Beside "hex", 84e3 is no power of ten, and comes in parts as 84f3 does."""
    if "hex" not in line.lower():
        return lexed
    parted = []
    for at, token in enumerate(lexed):
        before, after = (
            " ".join(t.text.lower() for t in side) for side in (lexed[max(at - 2, 0) : at], lexed[at + 1 : at + 2])
        )
        is_hex = re.search(_BEFORE_HEX, before) or after in ("hex", "hexadecimal")
        if token.number is not None and is_hex and (digits := re.fullmatch(r"(\d+)(e\d+)", token.text, re.IGNORECASE)):
            start, middle = token.span[0], token.span[0] + digits.end(1)
            parted += [*lex(" " * start + digits[1]), Token(digits[2], (middle, token.span[1]))]
        else:
            parted.append(token)
    return parted


def _with_named_bounds(tokens: list[Token]) -> list[Token]:
    """Among several unknowns, "h -> 0" and "dy from 0 to 2" say whose bounds these are."""
    groups = (token.program for token in tokens if token.type is Type.EXPRESSION and token.program)
    values = (node.value for group in groups for node in walk(group) if isinstance(node, Literal))
    letters = {letter for value in values if isinstance(value, Expression) for letter in value.unknowns}
    if len(letters) < 2:
        return tokens
    named = list(tokens)
    differential = next((token.text[1] for token in tokens if is_differential(token)), "")
    for at, token in enumerate(tokens):
        if (letter := approaching(tokens, at) or differential) not in letters:
            continue
        if token.text.lower() in INFINITIES:
            token = Token(token.text, token.span, Type.EXPRESSION, program=Call("infinity", (), token.span))
        is_bound = token.number is not None or tokens[at - 1].text in ("from", "to", "->", "→", "approaches")
        if is_bound and token.is_numeric and token.program:
            named[at] = replace(token, symbolic=call("equation", Literal(unknown(letter)), token.program))
    return named


def _with_speech_opened(line: str, lexed: list[Token], scope: Scope) -> list[Token]:
    """In a story, what someone says is no string: its numbers must be seen."""
    quoted = [at for at, token in enumerate(lexed) if token.type is Type.STRING and token.text[0] in '"“']
    if not 0 < len(quoted) <= MAX_WORDS or sum(token.is_word for token in lexed) < _WORDS_AROUND_SPEECH:
        return lexed
    opened = list(lexed)
    for at in reversed(quoted):
        start, end = lexed[at].span
        if len(lexed[at].text.split()) >= _WORDS_OF_SPEECH and lexed[at].text[-2] in ".,!?":
            said = lex(" " * (start + 1) + line[start + 1 : end - 1], scope)
            if any(token.is_numeric for token in said):
                opened[at : at + 1] = said
    return opened
