"""A notebook laid out with its results alongside."""

import sys
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from curious.cli.output import ASSERTED, Line, cell_width, terminal_width, wrapped
from curious.engine.answering.reply import Reply, Status
from curious.engine.conversation.notebook import MAX_LINES
from curious.engine.conversation.outcome import Outcome
from curious.engine.parsing.statements import Form
from curious.engine.system.shortening import shortened
from curious.engine.system.text_files import read_lines
from curious.functions.values.showing import display

GAP = 3
WIDEST_TEXT, WIDEST_RESULT = 72, 28
PIPED_WIDTH = 120
MARKS = {Status.ERROR: "✗", Status.UNSURE: "?", Status.CLARIFY: "?", Status.DECLINE: "?"}
_LONGEST_CAUSE = 400


def read_notebook(path: Path) -> list[str]:
    """One line past the limit is enough to refuse it."""
    return list(islice(read_lines(path), MAX_LINES + 1))


def margin_text(reply: Reply, room: int = WIDEST_RESULT) -> str:
    """The value, or the closest reading's. An exact form gives way to its digits where both do not fit."""
    value = reply.closest.result
    shown = "" if value is None else display(value, reply.digits)
    return shown if cell_width(shown) <= room or " ≈ " not in shown else "≈ " + shown.partition(" ≈ ")[2]


def marked(reply: Reply, room: int = WIDEST_RESULT) -> tuple[str, str]:
    """What stands beside a line, and its style."""
    if reply.status is Status.ANSWER:
        return margin_text(reply, room), ASSERTED
    text = f"{MARKS[reply.status]} {margin_text(reply, room - 2)}".rstrip()
    return shortened(text, room), "red" if reply.status is Status.ERROR else "yellow"


def cause(outcome: Outcome) -> str:
    """Why a line is not an answer, or else what is remarked about it."""
    reply = outcome.reply
    if reply is None or reply.status is Status.ANSWER:
        return "; ".join(reply.remarks) if reply else ""
    readings = [c.text(reply.digits) for c in reply.candidates if not outcome.flaw]
    is_repeat = len(readings) == 1 and not reply.message.endswith(":")
    return shortened(f"{reply.message} {'' if is_repeat else '  or  '.join(readings)}".rstrip(), _LONGEST_CAUSE)


def result_lines(outcomes: Sequence[Outcome]) -> list[Line]:
    page = terminal_width(sys.stdout) if sys.stdout.isatty() else PIPED_WIDTH
    texts = [outcome.statement.line.expandtabs().rstrip() for outcome in outcomes]
    results = [marked(outcome.reply) if outcome.reply else ("", "") for outcome in outcomes]
    right = _widest([result for result, _ in results], WIDEST_RESULT)
    with_results = [text for text, (result, _) in zip(texts, results, strict=True) if result]
    edge = _widest(with_results, min(WIDEST_TEXT, page - right - GAP)) + GAP + right
    lines: list[Line] = []
    for outcome, text, (result, style) in zip(outcomes, texts, results, strict=True):
        if outcome.is_total:
            lines.append([(("─" * right).rjust(edge), "dim")])
        written = [(text, "bold" if outcome.statement.form is Form.HEADING else "")]
        gap = edge - cell_width(text) - cell_width(result)
        if not result:
            lines += wrapped(written, page) if sys.stdout.isatty() else [written]
        elif gap >= GAP or cell_width(text) + GAP + cell_width(result) <= page:
            lines.append([*written, (" " * max(gap, GAP), ""), (result, style)])
        else:
            lines += [*wrapped(written, page), [(" " * (edge - cell_width(result)), ""), (result, style)]]
        if reason := cause(outcome):
            said = [(f"  ↳ {reason}", "dim" if style == ASSERTED else style)]
            lines += wrapped(said, page) if sys.stdout.isatty() else [said]
    return lines


def _widest(texts: Sequence[str], most: int) -> int:
    """One long line does not push the others apart."""
    return max((width for width in map(cell_width, texts) if width <= most), default=0)
