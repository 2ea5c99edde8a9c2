"""Marks that mean one thing in notation, and may mean another in a list of amounts."""

import re

from curious.engine.answering.lines import labelled
from curious.engine.answering.reply import Reply, Status
from curious.engine.conversation.doubts import offered
from curious.engine.conversation.readings import uses_last_result
from curious.engine.parsing.statements import Statement
from curious.engine.system.records import replace
from curious.engine.system.shortening import shortened

_LONGEST_QUOTE = 30


def minding_marks(statement: Statement, reply: Reply) -> Reply:
    if reply.status is not Status.ANSWER or not statement.start:
        return reply
    if dropped := _second_label(statement, reply):
        return offered(reply, f"This leaves out “{shortened(dropped, _LONGEST_QUOTE)}”. Give each value a line.", 0.5)
    if statement.label and re.match(r"~ ?[1-9]", statement.body):
        return offered(reply, "~ flips a number's bits. Leave it out if it means “about”.", 0.5)
    if statement.label and re.fullmatch(r"[-+−]\s[^%]*", statement.body) and uses_last_result(reply):
        return replace(reply, notes=(*reply.notes, "going on from the last value; a signed amount has no space"))
    return reply


def _second_label(statement: Statement, reply: Reply) -> str:
    """The "950, food" of `rent: 950, food: 300`, if the reading passed over it."""
    inner = labelled(statement.question)
    if inner is None or not any(map(str.isdecimal, inner.label)):
        return ""
    is_read = any(token.text and token.span[0] < inner.start for token in reply.tokens)
    return "" if is_read else inner.label
