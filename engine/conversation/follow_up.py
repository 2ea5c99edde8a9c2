"""Putting a follow-up's values into an earlier program."""

from collections.abc import Sequence
from dataclasses import replace

from curious.engine.answering.reply import Reply
from curious.engine.language import notation
from curious.engine.language.program import Call, Hole, ListOf, Literal, Program, Span, transform, walk, without_spans
from curious.engine.language.scope import Scope
from curious.engine.parsing.english import english_tokens
from curious.engine.parsing.lexer import CURRENCIES, lex
from curious.engine.parsing.tokens import Subtype, Token, Type
from curious.engine.system.errors import CuriousError
from curious.functions import Kind

MOST_WORDS_AROUND_A_VALUE = 4
_BETWEEN_VALUES = frozenset({",", ";", "and", "%", ".", "?", *CURRENCIES})


def given_values(line: str, scope: Scope, *, among_words: bool) -> list[Program]:
    """The values in a line that holds nothing else, or, with `among_words`, only a few words beside them."""
    lexed = lex(line, scope)
    if len(lexed) > 50 and sum(token.is_word for token in lexed) > len(lexed) // 2:
        return []
    tokens = [token for token in english_tokens(line, lexed, scope) if token.subtype is not Subtype.RETURN_VALUE]
    fractions = [token.program.span for token in tokens if token.text == "/" and token.program and token.program.span]
    values: list[Program] = []
    words = 0
    for token in tokens:
        is_part = token.text != "/" and any(start <= token.span[0] < end for start, end in fractions)
        if token.text.lower() in notation.CONSTANTS:
            values.append(Call(notation.CONSTANTS[token.text.lower()], (), token.span))
        elif token.type is Type.EXPRESSION or (token.is_symbol and token.text not in _BETWEEN_VALUES):
            return []
        elif token.program is not None and not is_part:
            values.append(token.program)
        elif token.program is None:
            words += token.text.lower() not in _BETWEEN_VALUES
    return values if words <= MOST_WORDS_AROUND_A_VALUE * among_words else []


def fill_missing(program: Program, kinds: Sequence[Kind], values: Sequence[Program], line: str) -> Program | None:
    """`kinds` are those of the program's `?`s. None if the values do not fit them."""
    if values and kinds[0] is Kind.LIST and not isinstance(values[0], ListOf):
        values = [ListOf(tuple(values))]
    if len(values) == 1 and kinds[0] is Kind.STRING and line.strip().isdecimal():
        values = [Literal(line.strip())]
    if not 0 < len(values) <= len(kinds):
        return None
    # Spans of the new line would clash with those of the old, so the values are numbered after its end.
    remaining = iter(
        replace(without_spans(value), span=_beyond(at)) for at, value in enumerate(values, len(values) - len(kinds))
    )
    return transform(program, lambda node: next(remaining, node) if node == Hole() else node)


def repeat_with(earlier: Reply, new: Program, tokens: Sequence[Token]) -> Program:
    """The earlier program with `new` in place of the value that it most resembles, or else of the last one."""
    assert earlier.program is not None
    given = _given(earlier.program)
    lists = [node for node in walk(earlier.program) if isinstance(node, ListOf)]
    if isinstance(new, ListOf) and lists:
        return transform(earlier.program, lambda node: without_spans(new) if node == lists[-1] else node)
    values = new.items if isinstance(new, ListOf) else (new,)
    if len(values) > len(given):
        raise CuriousError("That does not fit the last calculation.")
    if len(values) == 1:
        like = _surroundings(new.span, tokens)
        given = [max(given, key=lambda span: (_likeness(like, _surroundings(span, earlier.tokens)), span))]
    swaps = {
        span: replace(without_spans(value), span=span)
        for span, value in zip(given[-len(values) :], values, strict=True)
    }
    return transform(earlier.program, lambda node: swaps.get(node.span, node) if node.span else node)


def _beyond(position: int) -> Span:
    return 2**21 + position, 2**21 + position


def _given(program: Program) -> list[Span]:
    """Where each value that the user gave stands, in order. An earlier result or a variable is one value."""
    nodes = [node for node in walk(program) if node.span]
    return sorted({node.span for node in nodes if node.span and not any(inner.span for inner in list(walk(node))[1:])})


def _surroundings(span: Span | None, tokens: Sequence[Token]) -> tuple[str, str]:
    """The words before and after a value: "radius 3", "15 %", "4 people"."""
    words = ["%" if token.text.lower() == "percent" else token.text.lower() for token in tokens]
    at = next((at for at, token in enumerate(tokens) if span and token.span[0] == span[0]), None)
    return ("", "") if at is None else (words[at - 1] if at else "", "".join(words[at + 1 : at + 2]))


def _likeness(one: tuple[str, str], other: tuple[str, str]) -> int:
    shared = sum(a == b and (len(a) > 3 or a in ("%", *CURRENCIES)) for a, b in zip(one, other, strict=True))
    return shared - ((one[1] == "%") != (other[1] == "%"))
