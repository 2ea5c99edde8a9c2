"""A reply, laid out for a person or for a script."""

import re
import sys
from typing import NamedTuple

from curious.cli.output import ASSERTED, Line, cell_width, columns, printable, terminal_width, write
from curious.engine.answering.reply import Reply, Status
from curious.engine.language.program import Span
from curious.functions.values import showing as values

EXIT_CODES = {Status.ANSWER: 0, Status.ERROR: 1, Status.UNSURE: 3, Status.CLARIFY: 3, Status.DECLINE: 3}
EXCERPT = 56
LONGEST_OFFER = 240  # characters of a reading and value that are not asserted


class Rendered(NamedTuple):
    lines: list[Line]
    error: bool  # whether the lines go to standard error
    exit_code: int
    remarks: tuple[Line, ...] = ()  # always to standard error
    wrap: bool = True

    def show(self) -> None:
        write(self.lines, error=self.error, wrap=self.wrap)
        if self.remarks:
            write(self.remarks, error=True)


class Layout(NamedTuple):
    json: bool = False
    quiet: bool = False
    one_line: bool = False
    steps: bool = False
    tokens: bool = False

    @property
    def shows_sentences(self) -> bool:
        return self.json or not self.quiet

    def __call__(self, reply: Reply) -> Rendered:
        code = EXIT_CODES[reply.status]
        if self.json:
            return Rendered([[(reply.to_json(), "")]], False, code, wrap=False)
        if self.quiet and reply.result is not None:
            remarks = tuple([(f"({remark})", "yellow")] for remark in reply.remarks)
            return Rendered([[(values.plain(reply.result, reply.digits), "")]], False, code, remarks, wrap=False)
        details: list[Line] = []
        if self.tokens or self.steps:
            from curious.cli.steps import step_lines, token_lines

            details = (token_lines(reply) if self.tokens else []) + (step_lines(reply) if self.steps else [])
        lines: list[Line] = [[(reply.text, "")]] if self.one_line else _reply_lines(reply)
        return Rendered(details + lines, reply.status is not Status.ANSWER, code)


def _reply_lines(reply: Reply) -> list[Line]:
    remarks = [(f"  ({'; '.join(reply.remarks)})", "yellow")] if reply.remarks else []
    if reply.status is Status.ANSWER and not reply.message:
        reading, value = reply.equation
        if reply.sentence:
            return [
                [(_without_long_numbers(reply.sentence), ASSERTED)],
                [(reading, "cyan"), (value, ASSERTED), *remarks],
            ]
        return [[(reading, "cyan"), (value, ASSERTED), *remarks]]
    style = {Status.ANSWER: ASSERTED, Status.ERROR: "red"}.get(reply.status, "yellow")
    rows = [
        (
            f"{place}.",
            _without_middle(_without_long_numbers(c.text(reply.digits)), LONGEST_OFFER),
            f"{c.confidence:4.0%}",
            "".join(f"({n})" for n in c.remarks),
        )
        for place, c in enumerate(reply.candidates, 1)
    ]
    pointer = (
        _pointer(reply.question, reply.span)
        if reply.span and reply.span[0] < reply.span[1] <= len(reply.question)
        else []
    )
    message = reply.message if reply.status is Status.ANSWER else _without_long_numbers(reply.message)
    return [[(message, style), *remarks], *columns(rows, ("dim", "cyan", "dim", "yellow")), *pointer]


def _without_long_numbers(text: str) -> str:
    """A path or an address stays whole, since it is of no use in part."""
    width = max(terminal_width(sys.stderr) - 10, 20)
    return re.sub(r"\d[\d,.]+", lambda number: _without_middle(number[0], width), text)


def _without_middle(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[: length * 2 // 3]}…{text[-(length // 4) :]}"


def _pointer(question: str, span: Span) -> list[Line]:
    length = min(EXCERPT, terminal_width(sys.stderr) - len("  ……"))
    if cell_width(question) > len(question):
        length //= 2
    start = 0 if span[1] <= length else max(0, span[0] - length // 3)
    end = start + length
    before = printable("…" * (start > 0) + question[start : span[0]])
    culprit = printable(question[span[0] : min(span[1], end)])
    after = question[span[1] : end] + "…" * (end < len(question))
    return [
        [("  " + before, ""), (culprit, "bold red"), (after, "")],
        [(" " * (2 + cell_width(before)) + "^" * max(1, cell_width(culprit)), "red")],
    ]
