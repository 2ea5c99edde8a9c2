"""Lines such as "at x = 2", which put values into the last expression and set no variable."""

import re

from curious.engine.answering.reply import Reply
from curious.engine.conversation.doubts import offered
from curious.engine.conversation.follow_up import FollowUp
from curious.engine.conversation.wording import own_words
from curious.engine.language.program import ListOf, Literal, Program, call, children, is_call, walk, with_span
from curious.engine.parsing.statements import Form, Statement
from curious.functions.values.expression import Expression, unknown

_SUBSTITUTE = "substitute"
_GIVES_VALUES = r"(?i)(?:(?:and|now|what|about|at|when|where|for|with|if|given) +)+(?=[^\W\d] *=)"
_AMONG_WORDS = (
    r"(?i)(?!let |set )(?P<words>(?:[^\W\d]+,? +)+?)(?P<values>[^\W\d] *=.+?)(?P<into> +in(?:to)? +(?:it|that))?[?. ]*"
)


def gives_values(line: str) -> bool:
    return "=" in line and re.match(_GIVES_VALUES, line) is not None


def substituted(line: str, follow_up: FollowUp) -> Reply | None:
    """For a line that `gives_values`."""
    return _put_in(line, re.sub(_GIVES_VALUES, "", line, count=1).rstrip("?. "), follow_up)


def substituted_among_words(statement: Statement, follow_up: FollowUp) -> Reply | None:
    """For "plug in x = 2", which has the form of a definition. So has "delta x = 2", and only words tell them apart."""
    if statement.form is not Form.ASSIGNMENT or statement.label or statement.name in follow_up.scope.variables:
        return None
    line = statement.line[: statement.end].strip()
    if not (said := re.fullmatch(_AMONG_WORDS, line)) or not (reply := _put_in(line, said["values"], follow_up)):
        return None
    if said["into"] or own_words(said["words"]) <= {_SUBSTITUTE}:
        return reply
    return offered(reply, f"To define a name, write “let {statement.name} = …”. Put into the last expression:", 0.5)


def _put_in(line: str, values: str, follow_up: FollowUp) -> Reply | None:
    """After one such line, the next has the same expression."""
    if (last := follow_up.scope.last_result) is None:
        return None
    earlier, equations = follow_up.earlier.program, []
    expressions = [last.program, *(children(earlier)[:1] if is_call(earlier, _SUBSTITUTE) else ())]
    for part in re.split(r"(?:,| and) *(?=[^\W\d] *=)", values):
        letter, _, said = (text.strip() for text in part.partition("="))
        expressions = [each for each in expressions if letter in _letters(each)]
        if not expressions or (value := follow_up.typed(said)) is None:
            return None
        equations.append(call("equation", Literal(unknown(letter)), value))
    return follow_up.run(line, call(_SUBSTITUTE, with_span(expressions[0], (0, 0)), ListOf(tuple(equations))))


def _letters(program: Program) -> set[str]:
    values = (node.value for node in walk(program) if isinstance(node, Literal))
    return {letter for value in values if isinstance(value, Expression) for letter in value.unknowns}
