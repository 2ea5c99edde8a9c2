"""Tells a notebook's remarks, and misspelt names, from its questions."""

import re
from itertools import groupby, islice

from curious.engine.answering.reply import Reply, Status
from curious.engine.conversation.bindings import best_reading
from curious.engine.language.program import AGAIN, Call, is_call
from curious.engine.language.scope import LAST_RESULT, Scope
from curious.engine.parsing.lexer import lex
from curious.engine.parsing.quantities import read_quantity
from curious.engine.parsing.statements import Statement
from curious.engine.parsing.tokens import Subtype, Tag, Token, Type
from curious.engine.system.errors import CuriousError
from curious.functions import Kind
from curious.functions.values.natives import datum

MOST_WORDS_WITHOUT_A_NUMBER = 12
_MOST_NAMES_COMPARED = 2000
_MOST_TOKENS_CHECKED, _FEW_TOKENS = 60, 8
_LIKENESS, _LIKENESS_AMONG_WORDS = 0.75, 0.85
_SIGNS = frozenset("+-*/^×÷()")
_LONGEST_SUM = 200
_OPERATOR = r" [-+*/×÷] "
_WORDS_AS_OPERAND = rf"(?:^ *|{_OPERATOR})([^\W\d]+(?: [^\W\d]+){{1,2}})(?= *$|{_OPERATOR})"


def holds_a_value(statement: Statement, scope: Scope) -> bool:
    """Whether the body has a number or a known name. The "one" of "no one" and the "first" of "first aid" are not."""
    if re.search(r"\d", statement.body):
        return True
    tokens = lex(statement.question, scope)
    if statement.label and _is_one_amount(tokens, scope):
        return True
    return any(scope.defines(token.text) or _is_number(token, statement) for token in tokens)


def may_ask(statement: Statement) -> bool:
    """Whether a body with no value in it is worth reading: "double that" is, but not a paragraph, nor "Monday"."""
    words = statement.body.split()
    is_title = len(words) == 1 and statement.body.istitle() and not statement.label
    return 0 < len(words) <= MOST_WORDS_WITHOUT_A_NUMBER and not is_title


def is_calculation(statement: Statement, reply: Reply) -> bool:
    """Whether a body with no value in it turned out to be a question."""
    if statement.label and 0 < len(reply.tokens) <= _FEW_TOKENS and reply.tokens[-1].tag in (Tag.UNIT, Tag.UNIT_PART):
        return True  # "lunch: half an hour" belongs in the total, or must be marked
    if (reading := best_reading(reply)) is None:
        is_a_sum = statement.body.islower() and re.search(r"\w [+*/×÷] \w|\w\*\w", statement.body) is not None
        return is_call(reply.program, AGAIN) or (reply.status is Status.ERROR and (is_a_sum or bool(reply.program)))
    if not reply.predictions:
        is_date = datum(reading[1]).kind is Kind.MOMENT and not statement.body.istitle()
        return isinstance(reading[0], Call) or is_date
    return isinstance(reading[0], Call) and (reply.status is Status.ANSWER or reply.confidence > 0.5)


def check_spelling(question: str, scope: Scope, *, each_word: bool) -> None:
    """Refuses words that stand alone or between signs, and are nearly a variable's name: `4 * room rat`.

    With `each_word`, for a short line that was not understood, so are single words among others.
    """
    tokens = lex(question, scope)
    if len(tokens) > _MOST_TOKENS_CHECKED:
        return
    runs = [(list(run), _LIKENESS) for is_sign, run in groupby(tokens, lambda t: t.text in _SIGNS) if not is_sign]
    if each_word and len(tokens) <= _FEW_TOKENS:
        runs += [([token], _LIKENESS_AMONG_WORDS) for token in tokens if len(token.text) > 3]
    for words, likeness in runs:
        if not all(word.is_word for word in words) or all(word.text in scope for word in words):
            continue
        typed = " ".join(word.text for word in words)
        if nearest := _nearest(typed, scope, likeness):
            span = (words[0].span[0], words[-1].span[1])
            raise CuriousError(f"{typed} is not defined; did you mean {nearest}?", span)


def check_defined(question: str, scope: Scope) -> None:
    """For a line that was not understood: refuses a few unknown words that are an operand, as in `room rate * 4`."""
    if len(question) > _LONGEST_SUM or not re.search(_OPERATOR, question):
        return
    for operand in re.finditer(_WORDS_AS_OPERAND, question):
        if not any(token.text in scope or token.program for token in lex(operand[1], scope)):
            raise CuriousError(f"{operand[1]} is not defined.", operand.span(1))


def _nearest(typed: str, scope: Scope, likeness: float) -> str | None:
    """A name with a word added, as in "half rent", is no slip."""
    from difflib import get_close_matches  # Only this message needs it.

    names = (name for name in islice(scope.variables, _MOST_NAMES_COMPARED) if name != LAST_RESULT)
    alike = {n.lower(): n for n in names if abs(len(n) - len(typed)) < 4 and f" {n} " not in f" {typed} "}
    return next((alike[name] for name in get_close_matches(typed.lower(), alike, 1, likeness)), None)


def _is_one_amount(tokens: list[Token], scope: Scope) -> bool:
    """As in "tip: one dollar" and "eggs: a dozen"."""
    at = int(len(tokens) > 1 and tokens[0].text.lower() in ("a", "an"))
    if not tokens or tokens[at].number is None or tokens[at].subtype is Subtype.ORDINAL:
        return False
    quantity = read_quantity(tokens, at, scope)
    return (quantity[1] if quantity else at + 1) == len(tokens)


def _is_number(token: Token, statement: Statement) -> bool:
    if token.type is Type.MOMENT or token.subtype is Subtype.ORDINAL:
        return False
    if token.incidental:
        return token.subtype is Subtype.FRACTION and bool(statement.label)
    return token.number is not None and token.text.lower() != "one"
