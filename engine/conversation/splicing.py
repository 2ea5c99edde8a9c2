"""Writing a follow-up's values into the text of an earlier question."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from curious.engine.language.program import ListOf, Program, Span, walk
from curious.engine.language.scope import LAST_RESULT, Scope
from curious.engine.parsing.lexer import lex
from curious.engine.parsing.quantities import read_quantity
from curious.engine.parsing.tokens import Token, Type
from curious.functions import Kind

MOST_WAYS = 3
SETS_ASIDE = r"instead\s+of|rather\s+than|in\s+place\s+of|\bnot\b"
_SIGN = r"(?:^|[(\[,=*/^]\s*|[^\W\d]\s+)([-−])$"


class Given(NamedTuple):
    """A value as it stands in a line."""

    digits: Span
    whole: Span  # with its unit
    program: Program
    sort: str  # only values of one sort take each other's place
    has_unit: bool = False


def givens(line: str, scope: Scope) -> list[Given]:
    tokens, found, at = lex(line, scope), [], 0
    while at < len(tokens):
        token, end = tokens[at], at + 1
        if quantity := read_quantity(tokens, at, scope):
            end = quantity[1]
            whole = (token.span[0], tokens[end - 1].span[1])
            numbers = [part for part in tokens[at:end] if part.number is not None]
            is_share = tokens[end - 1].text.lower() in ("%", "percent", "cent")
            digits = numbers[0] if len(numbers) == 1 else token
            program = digits.program or quantity[0]
            span = digits.span if len(numbers) == 1 else whole
            found.append(Given(span, whole, program, "share" if is_share else "amount", True))
        elif value := _value(token, scope):
            kind = scope.variables[token.text].kind if token.is_word else None
            sort = "moment" if Kind.MOMENT is kind or token.type is Type.MOMENT else "amount"
            sort = "list" if kind is Kind.LIST else "text" if token.type is Type.STRING else sort
            found.append(Given(token.span, token.span, value, sort))
        at = end
    return [_with_sign(line, given) for given in found]


def ways(question: str, old: Sequence[Given], follow_up: str, new: Sequence[Given], program: Program) -> list[str]:
    """The question rewritten in each way that the follow-up could mean, the likeliest first."""

    def put(pairs: Sequence[tuple[Given, Given]]) -> str:
        spans = [
            (a.whole, b.whole) if b.has_unit or a.sort != b.sort != "amount" else (a.digits, b.whole) for a, b in pairs
        ]
        return rewritten(question, [(span, follow_up[slice(*source)]) for span, source in spans])

    if len(new) == 2 and (mark := re.search(SETS_ASIDE, follow_up, re.IGNORECASE)):
        gone, wanted = new if mark.start() < new[0].whole[0] else reversed(new)  # "not 3 but 10", "10 instead of 3"
        return [put([(given, wanted)]) for given in reversed(old) if given.program == gone.program][:MOST_WAYS]
    if len(new) == 1:
        alike = [given for given in old if given.sort == new[0].sort] or [g for g in old if new[0].sort == "amount"]
        return [put([(given, new[0])]) for given in reversed(alike)][:MOST_WAYS]
    if new and old and _is_one_list(program, len(old)):
        whole_list = follow_up[new[0].whole[0] : new[-1].whole[1]]
        items = ", ".join(follow_up[slice(*given.whole)] for given in new) if "[" in question or "(" in question else ""
        return [rewritten(question, [((old[0].whole[0], old[-1].whole[1]), items or whole_list)])]
    starts = range(len(old) - len(new), -1, -1) if new else ()
    return [put(list(zip(old[start:], new, strict=False))) for start in starts][:MOST_WAYS]


def echoed(question: str, old: Sequence[Given], follow_up: str, new: Given) -> str | None:
    """The question with the new value in place of the only one beside the same word: "base 4", "30% off"."""
    beside = _neighbours(follow_up, new)
    alike = [given for given in old if given.sort == new.sort or (given.sort == "share" and not new.has_unit)]
    places = [given for given in alike if beside & _neighbours(question, given)]
    if len(places) != 1:
        return None
    return rewritten(question, [(places[0].whole if new.has_unit else places[0].digits, follow_up[slice(*new.whole)])])


def _neighbours(line: str, given: Given) -> set[tuple[str, str]]:
    """The word before it and the word after. An "and" may only open the line."""
    sides = {
        "before": re.search(r"([^\W\d]+) +$", line[: given.whole[0]]),
        "after": re.match(r" +([^\W\d]+)", line[given.whole[1] :]),
    }
    return {(side, word[1].lower()) for side, word in sides.items() if word and word[1].lower() != "and"}


def names_a_value(follow_up: str) -> bool:
    return bool(re.search(SETS_ASIDE, follow_up, re.IGNORECASE))


def rewritten(line: str, changes: Sequence[tuple[Span, str]]) -> str:
    for (start, end), text in sorted(changes, reverse=True):
        binds_tighter = text.startswith(("-", "−")) and line[end:].lstrip()[:1] in ("^", "!", "²", "³")
        line = line[:start] + (f"({text})" if binds_tighter else text) + line[end:]
    return line


def _value(token: Token, scope: Scope) -> Program | None:
    if token.is_word and token.text != LAST_RESULT and token.text in scope.variables:
        return scope.variables[token.text].program
    return None if token.incidental else token.program


def _with_sign(line: str, given: Given) -> Given:
    start = given.whole[0]
    if not re.search(_SIGN, line[max(0, start - 20) : start]):
        return given
    digits = (start - 1, given.digits[1]) if given.digits[0] == start else given.digits
    return given._replace(digits=digits, whole=(start - 1, given.whole[1]))


def _is_one_list(program: Program, count: int) -> bool:
    return any(isinstance(node, ListOf) and len(node.items) == count for node in walk(program))
