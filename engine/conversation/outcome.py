"""What a line comes to, and what it leaves to the lines after it."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from curious.engine.answering.reply import Reply, Status
from curious.engine.conversation.bindings import best_reading, bindings_of
from curious.engine.conversation.doubts import Flaw
from curious.engine.conversation.follow_up import Earlier
from curious.engine.language.scope import Binding, Formula
from curious.engine.parsing.statements import TOTAL, Statement
from curious.engine.system.records import replace
from curious.functions import Function

EARLIER = "¶"  # stands for the earlier question among the names that a line uses
_CONVERTED_TOTAL = re.compile(rf"{TOTAL} +(?:in|to|as) [^-+*×÷]+", re.IGNORECASE)


class Outcome(NamedTuple):
    statement: Statement
    reply: Reply | None = None  # None for prose, and for a formula
    binding: Binding | None = None
    subject: Binding | None = None  # what "it" means next
    earlier: Earlier | None = None  # what a follow-up would change
    formula: Formula | None = None
    uses: tuple[str, ...] = ()
    tried_earlier: bool = False
    adds: bool = False  # it uses the sum of the values above
    is_total: bool = False
    summary: str = ""  # the word of a line that sums up those above: "total", "subtotal", "average"
    flaw: Flaw | None = None  # of a line that it rests on
    takes_back: int = 0  # how many of the last results it replaces

    @property
    def is_marked(self) -> bool:
        return self.reply is not None and self.reply.status is not Status.ANSWER

    @property
    def is_item(self) -> bool:
        """Whether the next total adds it. `total in miles` only restates the values that it adds already."""
        statement = self.statement
        restates = self.adds and not statement.start and _CONVERTED_TOTAL.fullmatch(statement.body)
        return not (self.is_total or self.summary or restates)

    @classmethod
    def of(
        cls, statement: Statement, reply: Reply, functions: Mapping[str, Function], asked: Earlier | None = None
    ) -> "Outcome":
        """With no `asked`, a follow-up changes the call."""
        reading = best_reading(reply)
        if reading and not asked:
            asked = Earlier("", reading[0], False, {})
        assigned = statement.name if reply.status is Status.ANSWER else ""
        if assigned or reply.question is not statement.line:
            reply = replace(reply, question=statement.line, assigned=assigned)
        return cls(statement, reply, *bindings_of(reply, functions), asked)
