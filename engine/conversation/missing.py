"""Values given on their own: the argument that was asked for, or the list that a variable is set to."""

import re
from collections.abc import Sequence
from contextlib import suppress

from curious.engine.conversation.shapes import has_unit
from curious.engine.language import notation
from curious.engine.language.program import Call, Hole, ListOf, Literal, Program, either, transform, without_spans
from curious.engine.language.scope import Scope
from curious.engine.parsing.columns import read_column
from curious.engine.parsing.english import english_tokens
from curious.engine.parsing.lexer import lex
from curious.engine.parsing.number_words import CURRENCIES
from curious.engine.parsing.tokens import Subtype, Type
from curious.engine.system.errors import CuriousError
from curious.functions import Kind

MOST_WORDS_AROUND_A_VALUE = 4
_GROUPED_OR_LISTED = r"[1-9]\d\d(?:,\d{3}){2,}"
_MAY_LIST = r"""[,;"'“`]|[\w%]\s+-?[^\w\s(]?\d|\band\b"""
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


def listed(question: str, scope: Scope) -> Program | None:
    """What a variable may be set to besides a calculation: a list without brackets, or text in quotes."""
    body = question.strip()
    if re.fullmatch(_GROUPED_OR_LISTED, body) and ",0" not in body:
        number = lex(body)[0].program
        assert number is not None
        items = ListOf(tuple(token.program for token in lex(body, split_commas=True) if token.program))
        readings = (items, number) if body.count("0,") == body.count(",") else (number, items)
        return either(",", *((reading, 0, "") for reading in readings))
    if not re.search(_MAY_LIST, body):
        return None
    if not body[0].isalpha() and body[0] not in "([" and len(amounts := given_quantities(body, scope)) > 1:
        is_list = all(map(has_unit, amounts)) or re.search(r"[,;] | and ", body)
        return ListOf(tuple(amounts)) if is_list else None
    values = given_values(question, scope, among_words=False)
    if len(values) == 1 and isinstance(values[0], ListOf) and body[0] != "[":
        values = list(values[0].items)
    if len(values) > 1:
        return None if re.search(rf"[%{''.join(CURRENCIES)}]", body) else ListOf(tuple(values))
    return values[0] if values and isinstance(values[0], Literal) and isinstance(values[0].value, str) else None


def given_quantities(line: str, scope: Scope) -> list[Program]:
    """The values from the first number on, if some have units and nothing else follows."""
    first = re.search(rf"[-−]?[{''.join(CURRENCIES)}]?\.?\d", line)
    said = line[first.start() :].rstrip(" .?") if first else ""
    for text in (said, ",".join(said.rsplit(" and ", 1))):
        with suppress(CuriousError):
            values = read_column([text], scope).values.items
            return list(values) if any(map(has_unit, values)) else []
    return []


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
