"""A notebook: text that is worked out from the top, line by line."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from curious.engine.answering.calculator import Calculator
from curious.engine.answering.reply import Reply
from curious.engine.conversation.outcome import Outcome
from curious.engine.conversation.worksheet import Inputs, Worksheet
from curious.engine.system.errors import CuriousError
from curious.engine.system.records import record

MAX_LINES = 100_000


@record(frozen=True)
class LineReply(Reply):
    line: int = 0  # from 1

    @classmethod
    def at(cls, line: int, reply: Reply) -> "LineReply":
        return cls(**{name: getattr(reply, name) for name in Reply.__match_args__}, line=line)

    def to_json(self) -> str:
        return json.dumps({"line": self.line, **json.loads(super().to_json())})


def lines_of(text: str) -> list[str]:
    """As editors count them: `str.splitlines` would also break at a form feed."""
    lines = re.split(r"\r\n?|\n", text.removeprefix("\ufeff"))
    return lines if lines[-1] else lines[:-1]


def check_length(lines: Sequence[str]) -> None:
    if len(lines) > MAX_LINES:
        raise CuriousError(f"This notebook is past the limit of {MAX_LINES:,} lines.")


def work_through(lines: Sequence[str], sheet: Worksheet) -> Iterator[Outcome]:
    """One outcome for each line, all by one clock."""
    check_length(lines)
    with sheet.calculator.in_context() as context:
        now = context.now
    sheet.start_block()
    for number, line in enumerate(lines, 1):
        with sheet.calculator.in_context(now):
            outcome = sheet.weighed(sheet.work_out(line, in_notebook=True)[0])
        sheet.record(outcome, f"line {number}")
        yield outcome


def replies_of(outcomes: Iterable[Outcome]) -> Iterator[LineReply]:
    return (LineReply.at(number, outcome.reply) for number, outcome in enumerate(outcomes, 1) if outcome.reply)


class LiveNotebook:
    """A notebook that is being edited. A line is worked out again only if it or one of its inputs has changed."""

    def __init__(self, calculator: Calculator) -> None:
        self.sheet = Worksheet(calculator)
        self.worked_out = 0  # lines, in all passes
        self._known: dict[tuple[str, int], tuple[Outcome, Inputs]] = {}
        with calculator.in_context() as context:
            self._now = context.now

    def update(self, lines: Sequence[str]) -> Iterator[Outcome]:
        """The caller may stop early: what has been worked out by then is kept."""
        check_length(lines)
        sheet, known = Worksheet(self.sheet.calculator), {}
        seen: Counter[str] = Counter()
        for number, line in enumerate(lines, 1):
            seen[line] += 1
            key = (line, seen[line])
            entry = self._known.get(key)
            if entry is None or not sheet.still_holds(*entry):
                with sheet.calculator.in_context(self._now):
                    entry = self._known[key] = sheet.work_out(line, in_notebook=True)
                self.worked_out += 1
            known[key] = entry
            outcome = sheet.weighed(entry[0])
            sheet.record(outcome, f"line {number}")
            yield outcome
        self.sheet, self._known = sheet, known
