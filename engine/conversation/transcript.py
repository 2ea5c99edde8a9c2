"""Writes a conversation as a notebook that gives the same values."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from curious.engine.answering.calculator import Calculator
from curious.engine.answering.reply import Status
from curious.engine.conversation.bindings import best_reading
from curious.engine.conversation.outcome import Outcome
from curious.engine.conversation.worksheet import Worksheet
from curious.engine.language.printing import call_text
from curious.functions.values.showing import same


class Turn(NamedTuple):
    outcome: Outcome
    now: float
    is_verbatim: bool = False  # it came from a notebook, so it reads the same in another


def notebook_lines(turns: Iterable[Turn], calculator: Calculator) -> Iterator[str]:
    """Each line is tried in the notebook so far. One that would read differently there is written as its call."""
    sheet = Worksheet(calculator)
    for number, (said, now, is_verbatim) in enumerate(turns, 1):
        with calculator.in_context(now):
            for line in _wordings(said):
                again = sheet.weighed(sheet.work_out(line, in_notebook=True)[0])
                if is_verbatim or _agree(said, again):
                    break
        sheet.record(again, f"line {number}")
        yield line


def _agree(said: Outcome, again: Outcome) -> bool:
    if said.reply is None or (reading := best_reading(said.reply)) is None:
        return True
    if again.reply is None or (other := best_reading(again.reply)) is None:
        return False
    return said.reply.status is again.reply.status and same(reading[1], other[1])


def _wordings(said: Outcome) -> Iterator[str]:
    """As it was typed; as its call; and without its label, where that was the request."""
    statement, reply = said.statement, said.reply
    yield statement.line
    assert reply is not None
    if reply.status is not Status.ANSWER or reply.program is None:
        yield f"# Not sure: {statement.line.strip()}"
        return
    for start in (statement.start,) if statement.name else (statement.start, 0):
        opening, said_as = statement.line[:start].strip(), statement.line[start:].strip()
        yield f"{opening} {call_text(reply.program)}  # {said_as}".lstrip()
