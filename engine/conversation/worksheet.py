"""What the lines so far have left behind, and how the next is worked out from it. Notebooks and the shell share it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from curious.engine.answering.calculator import Calculator
from curious.engine.answering.reply import Reply, Status
from curious.engine.conversation.bindings import STAND_IN, bindings_of
from curious.engine.conversation.doubts import Flaw, either_of, resting_on, worst
from curious.engine.conversation.entries import has_bullet, without_bullet
from curious.engine.conversation.follow_up import Earlier
from curious.engine.conversation.line_work import LineWork
from curious.engine.conversation.lookups import Lookups
from curious.engine.conversation.outcome import EARLIER, Outcome
from curious.engine.conversation.references import name_of
from curious.engine.conversation.totals import (
    AVERAGE,
    GRAND_TOTAL,
    SUBTOTAL,
    SUMMARIES,
    Above,
    Item,
    add_up,
    rival_items,
    sum_up,
    unit_of,
)
from curious.engine.language.scope import LAST_RESULT, Binding, Formula, Scope
from curious.engine.parsing.lexer import lex
from curious.engine.parsing.statements import TOTAL, Form, Statement, read_statement
from curious.engine.system.errors import CuriousError
from curious.functions import Kind

# In "how many in total" and "the total of 3 and 4" the word is no name.
_TOTAL_AS_A_NAME = re.compile(r"(?<!\bin )(?<!\ba )\btotal\b(?! of\b)", re.IGNORECASE)
_MOST_WORDS_BESIDE_TOTAL = 11  # a longer line is a story, which may have a total of its own


class Inputs(NamedTuple):
    """All that an outcome was worked out from."""

    variables: Lookups[Binding]
    formulas: Lookups[Formula]
    earlier: Earlier | None
    summed: Binding | None
    items: list[Item]
    names_hash: int
    above: Above
    may_list: bool


class Worksheet:
    """`work_out` changes nothing, so it serves for previews too; `record` then keeps its outcome."""

    def __init__(self, calculator: Calculator) -> None:
        self.calculator = calculator
        self.variables: dict[str, Binding] = {}
        self.formulas: dict[str, Formula] = {}
        self.items: list[Item] = []  # what the next total adds
        self.earlier: Earlier | None = None
        self.summed: Binding | None = None  # the last total, for which `total` stands
        self._results: list[Binding] = []
        self._above = Above()
        self._from_total: set[str] = set()  # names whose values were worked out from the last total
        self._subtotal: Binding | None = None  # what the name `subtotal` holds, unless the user has taken it
        self._may_list = True  # a dash is a bullet, since no value stands straight above
        self._flaws: dict[str, Flaw] = {}
        self._names_hash = 0  # of what has been defined so far, among which a suggestion is sought

    @property
    def scope(self) -> Scope:
        return Scope(self.calculator.functions, self.variables, self.formulas)

    def start_block(self) -> None:
        passed_over = next((item.source for item in self.items if not (item.name or item.from_total)), "")
        if self._above.column or passed_over:
            self._above = self._above._replace(column=(), passed_over=self._above.passed_over or passed_over)
        self.items, self._may_list = [], True

    def correct_from_last_result(self) -> None:
        """After a step that failed, a correction replaces that step, and not the one before it."""
        if self.earlier:
            self.earlier = self.earlier._replace(start=self.variables.get(LAST_RESULT))

    def is_doubtful(self, name: str) -> bool:
        return name in self._flaws

    def work_out(self, line: str, *, in_notebook: bool, preview: bool = False) -> tuple[Outcome, Inputs]:
        """As if every line above were an answer; `weighed` then marks what rests on one that is not."""
        variables, formulas = Lookups(self.variables), Lookups(self.formulas)
        scope = Scope(self.calculator.functions, variables, formulas)
        statement, adds = read_statement(line, scope), False
        if in_notebook:
            statement = without_bullet(statement, may_list=self._may_list)
        try:
            if statement.form in (Form.BLANK, Form.HEADING):
                outcome = Outcome(statement)
            elif summary := self._summary(statement, scope, in_notebook):
                responder, title = self.calculator.responder(preview=preview), statement.name or statement.label
                outcome = self.settled(statement, sum_up(line, summary, title, self.items, self._above, responder))
                outcome = outcome._replace(adds=True, is_total=summary != AVERAGE, summary=summary)
            else:
                if word := self._total_as_a_name(statement, scope):
                    adds = self.summed is None  # before there has been a total, it is the sum so far
                    total = self.summed or self._sum_so_far(statement, word, preview)
                    variables.instead.update({TOTAL: total, word[0]: total})
                work = LineWork(
                    self.calculator,
                    statement,
                    scope,
                    variables,
                    formulas,
                    self.earlier,
                    in_notebook,
                    preview,
                    self._results,
                )
                outcome = work.outcome()._replace(adds=adds)
                if word and not adds and TOTAL in outcome.uses and not statement.is_total:
                    outcome = self._minding_new_values(outcome, work, word[0])
        except CuriousError as error:
            outcome = Outcome(statement, Reply.failure(line, error), adds=adds)
        items = self.items.copy() if TOTAL in variables.asked else []
        return outcome, Inputs(
            variables, formulas, self.earlier, self.summed, items, self._names_hash, self._above, self._may_list
        )

    def settled(self, statement: Statement, reply: Reply) -> Outcome:
        """The outcome of a reply that rests on no name."""
        return Outcome.of(statement, reply, self.calculator.functions)

    def still_holds(self, outcome: Outcome, inputs: Inputs) -> bool:
        """Whether the line would be worked out from just the same as before."""
        if (inputs.variables.was_listed or inputs.formulas.was_listed) and inputs.names_hash != self._names_hash:
            return False
        for name, then in inputs.variables.asked.items():
            now = self.variables.get(name)
            if now is not then and not (name == LAST_RESULT and _is_unaffected(outcome, then, now)):
                return False
        if any(self.formulas.get(name) is not then for name, then in inputs.formulas.asked.items()):
            return False
        if outcome.tried_earlier and self.earlier is not inputs.earlier:
            return False
        if self._may_list != inputs.may_list and has_bullet(outcome.statement.line):
            return False
        if TOTAL not in inputs.variables.asked:
            return True
        new, old = self._above, inputs.above
        if self.summed is not inputs.summed or new._replace(totals=(), column=()) != old._replace(totals=(), column=()):
            return False
        lists: list[tuple[Sequence[Item], Sequence[Item]]] = [(self.items, inputs.items), (new.column, old.column)]
        lists += [(new.totals, old.totals)] if outcome.summary == GRAND_TOTAL else [(new.waiting(), old.waiting())]
        return all(_are_same(*pair, names_lines=outcome.is_marked) for pair in lists)

    def weighed(self, outcome: Outcome) -> Outcome:
        flaws = [self._flaws[name] for name in outcome.uses if name in self._flaws] if self._flaws else []
        if outcome.summary:
            flaws += [item.flaw for item in self._above.added_by(outcome.summary, self.items) if item.flaw]
        elif outcome.adds and TOTAL in outcome.uses:
            flaws += [item.flaw for item in self.items if item.flaw]
        if (flaw := worst(flaws)) is None:
            return outcome
        if outcome.reply is None:  # a formula, which passes the flaw on to its calls
            return outcome._replace(flaw=flaw)
        reply = resting_on(outcome.reply, flaw)
        if flaw.failed:
            return Outcome(outcome.statement, reply, is_total=outcome.is_total, summary=outcome.summary, flaw=flaw)
        return outcome._replace(reply=reply, flaw=flaw if reply is not outcome.reply else None)

    def record(self, outcome: Outcome, source: str) -> None:
        """`source` is what later messages call this line."""
        statement, reply = outcome.statement, outcome.reply
        if statement.form in (Form.BLANK, Form.HEADING):
            self.start_block()
            return
        flaw = outcome.flaw or (Flaw.of(reply, source) if reply else None)
        if statement.name:
            self._names_hash = hash((self._names_hash, statement.name, outcome.formula is None))
        if outcome.formula:
            self.variables.pop(statement.name, None)
            self.formulas[statement.name] = outcome.formula
            self._note(statement.name, flaw)
        if reply is None or (outcome.binding is None and not flaw):
            return
        binding = outcome.binding or STAND_IN
        if statement.name and statement.name != LAST_RESULT:
            self.formulas.pop(statement.name, None)
            self._set(statement.name, binding, flaw)
        if statement.form is Form.FORMULA:
            return
        if outcome.subject or not outcome.binding:
            self._set(LAST_RESULT, outcome.subject or STAND_IN, flaw)
        self._drop_results(outcome.takes_back)
        self._note(name_of(len(self._results)), flaw)
        self._results.append(binding)
        self.earlier = outcome.earlier or self.earlier
        self._note(EARLIER, flaw)
        self._may_list = bool(statement.label) and has_bullet(statement.line)
        self._count(outcome, source, binding, unit_of(reply), flaw)

    def _count(self, outcome: Outcome, source: str, binding: Binding, unit: str | None, flaw: Flaw | None) -> None:
        """Keeps the line's value for the totals below."""
        statement = outcome.statement
        from_total = not self._from_total.isdisjoint(outcome.uses)
        is_bare = not (statement.label or statement.name or LAST_RESULT in statement.body)
        goes_on = is_bare and (LAST_RESULT in outcome.uses or EARLIER in outcome.uses)
        for _ in range(min(outcome.takes_back, len(self.items))):
            goes_on = self.items.pop().goes_on
        item = Item(source, binding, unit, flaw, statement.name, from_total, goes_on)
        if outcome.is_total:
            self._from_total = set() if TOTAL in self.variables else {TOTAL}
        if from_total or outcome.is_total:
            self._from_total |= {LAST_RESULT, statement.name}
        else:
            self._from_total -= {LAST_RESULT, statement.name}
        if outcome.summary == SUBTOTAL and self.variables.get(SUBTOTAL) is self._subtotal:
            self._subtotal = binding
            self._set(SUBTOTAL, binding, flaw)
            self._from_total.add(SUBTOTAL)
        if outcome.is_total:
            item = item._replace(from_total=not self._above.subtotals and any(each.from_total for each in self.items))
            self._above = self._above.after(outcome.summary, item, self.items, statement.name or statement.label)
            self.summed, self.items = binding, []
            if TOTAL not in self.variables:
                self._note(TOTAL, flaw)
        elif outcome.is_item:
            self.items.append(item)

    def withdraw_last(self, outcome: Outcome) -> None:
        """Takes the line that was recorded last out of the next total, since another replaces it."""
        self._drop_results(1)
        if self.items and outcome.is_item:
            self.items.pop()

    def _drop_results(self, count: int) -> None:
        del self._results[max(0, len(self._results) - count) :]

    def _set(self, name: str, binding: Binding, flaw: Flaw | None) -> None:
        self.variables[name] = binding
        self._note(name, flaw)

    def _note(self, name: str, flaw: Flaw | None) -> None:
        if flaw:
            self._flaws[name] = flaw
        else:
            self._flaws.pop(name, None)

    def _summary(self, statement: Statement, scope: Scope, in_notebook: bool) -> str:
        """With nothing new to add, `total` is the last total. In the shell, "sum" and "average" are follow-ups."""
        said = (statement.body or statement.label).lower().rstrip(" =?")
        summary = TOTAL if statement.is_total else SUMMARIES.get(said, "")
        if not summary or statement.form is Form.FORMULA or not (in_notebook or TOTAL in said):
            return ""
        is_hidden = TOTAL in scope.variables and statement.is_total
        named = scope.variables.get(statement.body)
        if is_hidden or (named and (named is not self._subtotal or not self.items)):
            return ""
        if statement.is_total:
            return TOTAL if self.items or self._above.subtotals or self.summed is None else ""
        added = self._above.added_by(summary, self.items)
        if len(added) == 1 and added[0].binding.kind is Kind.LIST:
            return ""
        is_repeat = summary == SUBTOTAL and not self.items
        return summary if (added and not is_repeat) or (statement.body.islower() and not self.summed) else ""

    def _minding_new_values(self, outcome: Outcome, work: LineWork, word: str) -> Outcome:
        """After further values, `total` may be their sum as well as the last total."""
        items = rival_items(self.items, self._above, outcome.uses)
        if not items or outcome.reply is None or outcome.is_marked:
            return outcome
        reason, line = "“total” may be the values just above, or the last total:", outcome.statement.line
        summed = add_up(line, items, self.calculator.responder(preview=work.preview))
        if (total := bindings_of(summed, self.calculator.functions)[0]) is None:
            return outcome
        work.variables.instead.update({TOTAL: total, word: total})
        other = work.outcome().reply
        if other is None or other.status is Status.ERROR or other.value == outcome.reply.value:
            return outcome
        return self.settled(outcome.statement, either_of(other, outcome.reply, reason))._replace(uses=outcome.uses)

    def _total_as_a_name(self, statement: Statement, scope: Scope) -> re.Match[str] | None:
        word = _TOTAL_AS_A_NAME.search(statement.line, statement.start, statement.end)
        if not word or len(re.findall(r"[^\W\d]+", statement.body)) > _MOST_WORDS_BESIDE_TOTAL:
            return None
        if TOTAL in scope.variables or word[0] in scope.variables or word[0] in statement.parameters:
            return None
        return word if any(token.span == word.span() for token in lex(statement.question, scope)) else None

    def _sum_so_far(self, statement: Statement, word: re.Match[str], preview: bool) -> Binding | None:
        reply = add_up(statement.line, self.items, self.calculator.responder(preview=preview))
        if reply.status is Status.ANSWER:
            return bindings_of(reply, self.calculator.functions)[0]
        if self.items and not re.match(r" +[^\W\d]{4}", statement.line[word.end() :]):  # as in "the total cost"
            raise CuriousError(reply.message, word.span())
        return None


def _is_unaffected(outcome: Outcome, then: Binding | None, now: Binding | None) -> bool:
    """A line that does not use the last result is read the same after any other of its kind."""
    if outcome.is_marked or LAST_RESULT in outcome.uses or then is None or now is None:
        return False
    return then.kind is now.kind or (outcome.reply is not None and not outcome.reply.predictions)


def _are_same(items: Sequence[Item], others: Sequence[Item], *, names_lines: bool) -> bool:
    return len(items) == len(others) and all(
        one.binding is other.binding
        and one.from_total == other.from_total
        and (one.source == other.source or not names_lines)
        for one, other in zip(items, others, strict=True)
    )
