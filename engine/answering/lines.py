"""What kind of line a question is: notation, English, prefixed calls to fill in, or none that can be read."""

import re
from typing import TYPE_CHECKING

from flint import fmpq

from curious.engine.answering.reply import Reply, Status
from curious.engine.evaluation.evaluator import evaluate
from curious.engine.language.program import Program
from curious.engine.language.scope import Scope
from curious.engine.parsing.prefixes import Prefixed, lex_prefixed
from curious.engine.parsing.tokens import Role, Token, Type
from curious.engine.parsing.typed import NoOperationError, Typed, parse_typed
from curious.engine.system.errors import CuriousError
from curious.engine.system.records import record
from curious.functions.values.showing import rational

if TYPE_CHECKING:
    from curious.engine.parsing.statements import Statement

MAX_LINE_BYTES = 2**20
EMPTY_QUESTION = "The question is empty. Try “area of a circle with radius 3”."
_ASKS = r"(?i)\?\s*$|\b(how|what|what's|whats|which)\b"
_CONTROL = r"[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff]"


@record()
class Parsed:
    """A typed expression, English, or else a statement with prefixed calls to fill in."""

    text: str
    lexed: Prefixed
    typed: Typed | None = None
    english: list[Token] | None = None


def labelled(question: str) -> "Statement | None":
    """The line's parts, if it has a label or a comment."""
    if not (":" in question or "#" in question or "\t" in question) or len(question) > MAX_LINE_BYTES:
        return None
    from curious.engine.parsing.statements import read_layout

    statement = read_layout(question)
    return statement if question.strip() and (statement.label or statement.end < len(question)) else None


def texts_of(question: str) -> list[str]:
    """What will be read of a question: with a label, the whole and what follows the label."""
    if (statement := labelled(question)) is None:
        return [question]
    return [statement.line[: statement.end], statement.question] if statement.body else []


def parse_line(question: str, scope: Scope, *, only_notation: bool = False) -> Parsed | Reply:
    def value_of(program: Program) -> fmpq | None:
        return rational(evaluate(program, scope.functions).value)

    try:
        check_line(question)
        text, lexed = question, lex_prefixed(question, scope, value_of=value_of)
        while len(lexed.tokens) == 1 and lexed.tokens[0].type is Type.STRING and not lexed.calls:
            # A spreadsheet or a shell left its quotes on. Spaces in their place keep the spans right.
            start, end = lexed.tokens[0].span
            text = f"{text[:start]} {text[start + 1 : end - 1]} "
            check_line(text)
            lexed = lex_prefixed(text, scope, value_of=value_of)
        if _is_statement(text, lexed):
            return Parsed(text, lexed)
        if (typed := parse_typed(lexed.tokens, scope)) or only_notation:
            return Parsed(text, lexed, typed)
        from curious.engine.parsing.english import english_tokens

        return Parsed(text, lexed, english=english_tokens(text, lexed.tokens, scope))
    except NoOperationError as error:
        return Reply(question, Status.DECLINE, str(error))
    except CuriousError as error:
        return Reply.failure(question, error)


def check_line(line: str) -> None:
    if len(line.encode(errors="replace")) > MAX_LINE_BYTES:
        raise CuriousError("This line is past the limit of 1 MB.")
    if not line.isprintable() and (match := re.search(_CONTROL, line)):
        cause = "a byte that is not UTF-8" if match[0] >= "\ud800" else f"a control character (U+{ord(match[0]):04X})"
        raise CuriousError(f"The question holds {cause}.", match.span())
    if not line.strip(" \t\n\r\f\v\ufeff\u200b"):
        raise CuriousError(EMPTY_QUESTION)


def _is_statement(question: str, lexed: Prefixed) -> bool:
    """Whether the line only wants its prefixed calls filled in, and is not a question that holds some."""
    roles = {call.role for call in lexed.calls}
    if not roles:
        return False
    if len(lexed.tokens) == 1 or roles & {Role.REPRESENT, Role.PLACEHOLDER}:
        return True
    after_equals = any(a.text == "=" and b in lexed.calls for a, b in zip(lexed.tokens, lexed.tokens[1:], strict=False))
    in_prose = Role.EXECUTE in roles and any(token.is_word for token in lexed.tokens)
    return after_equals or (in_prose and not re.search(_ASKS, question))
