"""A conversation: lines that build on each other, and replies that ask back. It knows nothing of terminals."""

import re
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from curious.engine.answering.calculator import Calculator
from curious.engine.answering.lines import EMPTY_QUESTION, check_line
from curious.engine.answering.reply import Reply, Status
from curious.engine.answering.response import missing_parameters
from curious.engine.conversation.doubts import offered
from curious.engine.conversation.missing import fill_missing, given_quantities, given_values
from curious.engine.conversation.notebook import LineReply, lines_of, replies_of, work_through
from curious.engine.conversation.outcome import EARLIER, Outcome
from curious.engine.conversation.pasting import joined_column
from curious.engine.conversation.references import is_reference
from curious.engine.conversation.transcript import Turn, notebook_lines
from curious.engine.conversation.wording import is_correction
from curious.engine.conversation.worksheet import Worksheet
from curious.engine.language.program import AGAIN, Call, Hole, Literal, Program, walk
from curious.engine.language.scope import LAST_RESULT, Binding, Scope
from curious.engine.networks.devices import Device
from curious.engine.parsing.prefixes import lex_prefixed
from curious.engine.parsing.statements import Form, read_statement
from curious.engine.parsing.typed import parse_typed
from curious.engine.system.errors import CuriousError
from curious.engine.system.memory import without_collecting
from curious.engine.system.records import replace
from curious.engine.system.shortening import shortened
from curious.functions import Kind

if TYPE_CHECKING:
    from datetime import datetime

_PICK = re.compile(r"\s*#(\s*)(\d{1,3})\s*")
_LONGEST_QUOTE = 30
_COURTESY = r"(?i)(?:(?:ok|okay|thanks|thank you|cheers|great|cool|nice|good|perfect)\b[ ,.!]*)+"


class Session:
    def __init__(
        self,
        *,
        digits: int | None = None,
        pack: str | None = None,
        checkpoint: Path | None = None,
        device: Device | str = Device.AUTO,
        sentences: bool = True,
        now: "str | datetime | None" = None,
    ) -> None:
        self._now = now
        self._working = threading.RLock()  # flint's precision is one setting for all threads
        self._sheet = Worksheet(
            Calculator(digits=digits, pack=pack, checkpoint=checkpoint, device=device, sentences=sentences, now=now)
        )
        self.clear()

    @property
    def calculator(self) -> Calculator:
        return self._sheet.calculator

    @property
    def variables(self) -> Mapping[str, Binding]:
        return self._sheet.variables

    @property
    def scope(self) -> Scope:
        return self._sheet.scope

    @property
    def formulas(self) -> dict[str, str]:
        """Each formula as it was typed."""
        typed = {turn.outcome.statement.name: turn.outcome.statement for turn in self._turns if turn.outcome.formula}
        return {name: statement.definition for name, statement in typed.items() if name in self.scope.formulas}

    @property
    def last_answer(self) -> Reply | None:
        return self._answered

    def clear(self) -> None:
        """Forget the conversation; the network stays loaded."""
        self._sheet = Worksheet(self.calculator)
        self._turns: list[Turn] = []
        self._answered: Reply | None = None
        self._waiting: Outcome | None = None  # it asked for an argument, or offered readings
        self._left_out: dict[str, bool] = {}  # failed lines since the last total, and whether each had a label
        self._failed = ""  # the last line, if it has no value
        self._failed_going_on = False  # it built on the last result, so a correction of it does too
        self._last_source = ""  # the last line that has one

    @contextmanager
    def working(self) -> Iterator[float]:
        """For calculating: no other thread does meanwhile, and "now" is the one moment that this yields."""
        with self._working, self.calculator.in_context() as context:
            yield context.now

    def close(self) -> None:
        """Waits for other threads' work and lets them start no more: leaving inside the network's runtime crashes."""
        self._working.acquire()

    def ask(self, line: str) -> Reply:
        with self.working() as now:
            outcome, settles = self._respond(line, preview=False)
            self._keep(outcome, now, settles)
        return _reply_to(line, outcome)

    def preview(self, line: str) -> Reply:
        """What `ask` would reply, without slow work or a pack's code, and without changing anything."""
        with self.working():
            return _reply_to(line, self._respond(line, preview=True)[0])

    def run(self, text: str) -> list[LineReply]:
        """Works a notebook out, and gives the reply of each line that has one. Its names stay defined."""
        with without_collecting():
            return list(replies_of(self.read(lines_of(text))))

    def read(self, lines: Sequence[str]) -> list[Outcome]:
        """As `run`, with an outcome for every line."""
        with self.working() as now:
            outcomes = list(work_through(lines, self._sheet))
        if self._turns:
            self._turns.append(Turn(Outcome(read_statement("", self.scope)), now))
        self._turns += [Turn(outcome, now, is_verbatim=True) for outcome in outcomes]
        answers = (o.reply for o in reversed(outcomes) if o.reply and o.reply.status is Status.ANSWER)
        self._answered, self._waiting, self._left_out = next(answers, self._answered), None, {}
        self._failed, self._last_source = "", "the notebook"
        return outcomes

    def notebook(self) -> str:
        """The conversation as a notebook that gives the same values."""
        with self._working:
            return "".join(line + "\n" for line in notebook_lines(self._turns, self.calculator))

    def evaluate(self, program: Program) -> Reply:
        """Evaluates a program without making it the last result."""
        with self.working():
            return self.calculator.responder().run("", program)

    def parse(self, notation: str, unknown: str = "") -> Program:
        """The program of a line of notation. The variable `unknown` becomes a placeholder."""
        with self.working():
            check_line(notation)
            scope = self.scope
            if unknown:
                scope = replace(
                    scope, variables={**scope.variables, unknown: Binding(Hole(f"@{unknown}"), Kind.NUMBER)}
                )
            if (typed := parse_typed(lex_prefixed(notation, scope).tokens, scope)) is None:
                raise CuriousError("This is not notation, such as circle_area(3). See `curious functions`.")
            return typed.program

    def column_in(self, lines: Sequence[str]) -> tuple[str, tuple[str, ...]] | None:
        """Pasted lines that are a column of values, as one line with their list, and notes on how they were read."""
        with self.working():
            return joined_column(lines, self.scope)

    def is_doubtful(self, name: str) -> bool:
        return self._sheet.is_doubtful(name)

    def set_digits(self, digits: int) -> None:
        self._sheet.calculator.digits = digits

    def use_pack(self, name: str) -> list[str]:
        """Gives the names of its functions."""
        old = self.calculator
        new = Calculator(
            digits=old.digits,
            pack=name,
            checkpoint=old.checkpoint,
            device=old.device,
            sentences=old.sentences,
            now=self._now,
        )
        with self._working:
            learned = [function.name for function in new.reader.vocabulary.functions]
            self._sheet.calculator = new
        return [name for name in learned if Scope(new.functions).defines(name)]

    def _respond(self, line: str, *, preview: bool) -> tuple[Outcome, bool]:
        """The outcome, and whether it settles what the last reply asked."""
        try:
            if self._waiting and (settled := self._settle(line, self._waiting, preview)):
                return settled, True
            if (pick := _PICK.fullmatch(line)) and not pick[1]:
                raise CuriousError(f"There is no reading {pick[2]} to pick.")
        except CuriousError as error:
            question = read_statement(line, self.scope)._replace(form=Form.QUESTION)
            return Outcome(question, Reply.failure(line, error)), False
        outcome = self._sheet.weighed(self._sheet.work_out(line, in_notebook=False, preview=preview)[0])
        if outcome.adds and outcome.reply and self._left_out:
            total = self._admitting_gaps(outcome.reply)
            outcome = outcome._replace(reply=total, binding=outcome.binding if total.result is not None else None)
        return self._admitting_failure(self._as_correction(outcome)), False

    def _as_correction(self, outcome: Outcome) -> Outcome:
        """A whole new question after "sorry" takes the last line's place too, but gives no name a new value."""
        statement, reply = outcome.statement, outcome.reply
        if not (self._turns and reply and outcome.binding and is_correction(statement.body)) or statement.name:
            return outcome
        if name := self._turns[-1].outcome.statement.name:
            reason = f"This leaves {name} as it is. To change it, write “{name} = …”."
            return outcome._replace(reply=offered(reply, reason, 0.5), takes_back=0)
        is_fresh = not (self._failed or _goes_on(outcome))
        return outcome._replace(takes_back=1) if is_fresh and reply.status is Status.ANSWER else outcome

    def _admitting_failure(self, outcome: Outcome) -> Outcome:
        """After a line with no value, "that" may mean a result that never came. Only `ans` says otherwise."""
        reply = outcome.reply
        if not (self._failed and reply and outcome.binding) or re.search(rf"\b{LAST_RESULT}\b", outcome.statement.body):
            return outcome
        if not _goes_on(outcome) or (self._failed_going_on and is_correction(outcome.statement.body)):
            return outcome
        reason = f"“{self._failed}” has no value, so this builds on “{self._last_source}”:"
        return outcome._replace(reply=replace(offered(reply, reason, 0.5), message=reason))

    def _admitting_gaps(self, total: Reply) -> Reply:
        """A failed line is most often typed again, but one with a label was an item that is still missing."""
        if missing := [source for source, is_item in self._left_out.items() if is_item]:
            return offered(total, f"This leaves out “{missing[0]}”, which has no value.", 0.5)
        return replace(total, notes=(*total.notes, f"without “{next(iter(self._left_out))}”, which has no value"))

    def _keep(self, outcome: Outcome, now: float, settles: bool) -> None:
        statement, reply, waiting = outcome.statement, outcome.reply, self._waiting
        title = statement.label or statement.name
        source = title or shortened(statement.body, _LONGEST_QUOTE)
        if reply is not None and outcome.binding is None:  # a line with no value changes nothing
            if reply.status is not Status.ERROR:
                self._waiting = outcome if reply.status in (Status.CLARIFY, Status.UNSURE) else None
            if reply.status is not Status.ANSWER and not outcome.adds and not _PICK.fullmatch(statement.line):
                self._left_out[source] = bool(title)
                if not re.fullmatch(_COURTESY, statement.body):
                    self._failed, self._failed_going_on = source, reply.program is not None and _goes_on(outcome)
                    if self._failed_going_on:
                        self._sheet.correct_from_last_result()
            return
        if settles and waiting and waiting.binding:
            self._turns.pop()
            self._sheet.withdraw_last(waiting)
        self._sheet.record(outcome, f"“{source}”")
        self._turns.append(Turn(outcome, now))
        self._left_out.pop(source, None)
        if outcome.binding:
            self._failed, self._last_source = "", source
        if outcome.is_total or statement.form in (Form.BLANK, Form.HEADING):
            self._left_out = {}
        if statement.form is not Form.BLANK:
            self._waiting = outcome if reply and reply.candidates else None
        elif self._waiting and self._waiting.binding:
            self._waiting = self._waiting._replace(binding=None)  # it can still be picked, as a line of its own
        if reply and reply.status is Status.ANSWER:
            self._answered = reply

    def _settle(self, line: str, waiting: Outcome, preview: bool) -> Outcome | None:
        """The outcome if this line picks a reading or supplies an argument; None if it moves on."""
        asked, responder = waiting.reply, self.calculator.responder(preview=preview)
        assert asked is not None
        if (pick := _PICK.fullmatch(line)) and 1 <= int(pick[2]) <= len(asked.candidates):
            chosen = asked.candidates[int(pick[2]) - 1]
            picked = Reply(line, Status.ANSWER, "", chosen.program, chosen.result, notes=chosen.notes)
            if (again := responder.run(line, chosen.program)).status is Status.ANSWER:
                picked = again
            picked = replace(picked, unused_numbers=chosen.unused_numbers, digits=asked.digits)
            return self._sheet.settled(waiting.statement, picked)._replace(
                is_total=waiting.is_total, summary=waiting.summary
            )
        if asked.status is not Status.CLARIFY or asked.program is None:
            return None
        statement = read_statement(line, self.scope)
        if statement.form is not Form.QUESTION or statement.is_total:
            return None
        check_line(line)
        said = line[: statement.end]
        kinds = [parameter.kind for _, parameter in missing_parameters(asked.program, self.calculator.functions)]
        values = given_values(said, self.scope, among_words=False) or self._values_among_words(said, kinds[0], preview)
        if values and kinds[0] is not Kind.STRING and not _has_constants(asked.program):
            values = given_quantities(said, self.scope) or values
        if (filled := fill_missing(asked.program, kinds, values, said)) is None:
            return None
        uses = (*waiting.uses, *(name for name in re.findall(r"\w+", said) if name in self.variables))
        settled = self._sheet.settled(waiting.statement, replace(responder.run(line, filled), span=None))
        return self._sheet.weighed(settled._replace(uses=uses))

    def _values_among_words(self, line: str, kind: Kind, preview: bool) -> list[Program]:
        """As in "it's 5 cm": a line that is no request by itself."""
        variables = {name: binding for name, binding in self.variables.items() if name != LAST_RESULT}
        scope = replace(self.scope, variables=variables)
        alone = self.calculator.ask(line, variables, formulas=scope.formulas, preview=preview)
        program = alone.closest.program
        is_request = isinstance(program, Call) and program.name != AGAIN
        if kind is Kind.STRING and (len(line.split()) == 1 or not is_request) and alone.predictions:
            return [Literal(line.strip())]
        return [] if is_request else given_values(line, scope, among_words=True)


def _goes_on(outcome: Outcome) -> bool:
    return EARLIER in outcome.uses or LAST_RESULT in outcome.uses or any(map(is_reference, outcome.uses))


def _reply_to(line: str, outcome: Outcome) -> Reply:
    statement = outcome.statement
    if outcome.reply:
        return outcome.reply if outcome.reply.question is line else replace(outcome.reply, question=line)
    if statement.form is Form.BLANK:
        return Reply(line, Status.ERROR, EMPTY_QUESTION)
    return Reply(line, Status.ANSWER, statement.definition if outcome.formula else line.strip())


def _has_constants(program: Program) -> bool:
    """A reading with a 100 or a 60 of its own has allowed for the unit already."""
    return any(isinstance(node, Literal) and not node.span for node in walk(program))
