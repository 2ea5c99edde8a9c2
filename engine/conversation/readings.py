"""Which of the names around it a reply's reading takes, and which it passes over."""

from curious.engine.answering.reply import Reply, Status
from curious.engine.language.program import walk
from curious.engine.language.scope import LAST_RESULT, Scope
from curious.engine.parsing.tokens import Subtype
from curious.functions.values.expression import Expression

_USUAL_UNKNOWNS = frozenset("xyzt")


def uses_last_result(reply: Reply) -> bool:
    """Whether by name or not. What stands for it in a line that does not name it has no width."""
    if any(token.text == LAST_RESULT for token in reply.tokens):
        return True
    program = reply.closest.program
    if program is None:
        return LAST_RESULT in reply.question
    return any(
        node.span == (0, 0) or (node.span and reply.question[slice(*node.span)] == LAST_RESULT)
        for node in walk(program)
    )


def name_passed_over(reply: Reply, scope: Scope) -> str | None:
    if not (reply.predictions and reply.status is Status.ANSWER and uses_last_result(reply)):
        return None
    last = scope.last_result
    return next((name for name in unused_names(reply) if scope.variables.get(name) != last), None)


def unused_names(reply: Reply) -> list[str]:
    spans = [node.span for node in walk(reply.program) if node.span] if reply.program else []
    named = (token for token in reply.tokens if token.subtype is Subtype.VARIABLE and len(token.text) > 1)
    return [token.text for token in named if not any(a <= token.span[0] < b for a, b in spans)]


def undefined_letter(reply: Reply) -> str | None:
    """The b of `a + b`, which became an unknown and may be a variable that was forgotten."""
    if not isinstance(reply.result, Expression) or reply.predictions:
        return None
    typed = {token.text for token in reply.tokens}
    return next((letter for letter in reply.result.unknowns if letter in typed - _USUAL_UNKNOWNS), None)


def letter_defined_since(reply: Reply, scope: Scope) -> str | None:
    """An unknown of a formula that has become a variable, which the formula does not see."""
    unknowns = reply.result.unknowns if isinstance(reply.result, Expression) else ()
    return next((letter for letter in unknowns if letter in scope.variables), None)
