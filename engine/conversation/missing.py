"""Values given on their own: the argument that was asked for, or the list that a variable is set to."""

from collections.abc import Sequence

from curious.engine.language import notation
from curious.engine.language.program import Call, Hole, ListOf, Literal, Program, transform, without_spans
from curious.engine.language.scope import Scope
from curious.engine.parsing.english import english_tokens
from curious.engine.parsing.lexer import CURRENCIES, lex
from curious.engine.parsing.tokens import Subtype, Type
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
    remaining = iter(map(without_spans, values))
    return transform(program, lambda node: next(remaining, node) if node == Hole() else node)
