"""Lines such as "what about 5?", which change the question before them."""

import re
from collections import ChainMap
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from curious.engine.answering.calculator import Calculator
from curious.engine.answering.lead_ins import after_lead_in
from curious.engine.answering.reply import Candidate, Reply, Status
from curious.engine.conversation.bindings import best_reading
from curious.engine.conversation.doubts import either_of, offered
from curious.engine.conversation.readings import uses_last_result
from curious.engine.conversation.shapes import bare, changed_leaves, changes_values, extends, has_unit, leaves, sort_of
from curious.engine.conversation.splicing import Given, echoed, givens, names_a_value, rewritten, ways
from curious.engine.conversation.wording import own_words, plainly_goes_on
from curious.engine.language.printing import call_text
from curious.engine.language.program import (
    AGAIN,
    Call,
    Program,
    is_call,
    walk,
)
from curious.engine.language.scope import Binding, Scope
from curious.engine.system.records import replace
from curious.functions import Value
from curious.functions.values.quantity import Quantity
from curious.functions.values.showing import same

MOST_WORDS = 8  # of a line that is tried as a follow-up although the network did not take it for one
_LIKELY = 0.5
_MISFIT = "That does not fit the last calculation."
UNCLEAR = "Not sure what that changes. Closest reading:"
CHANGES_OR_GOES_ON = "This may change the last question, or go on from its result:"
_WONDERS = r"(?i)\?|\b(?:if|about|instead)\b"  # a plain order, such as "add 5", replaces no value
_OPERATOR = r"[-+*/^×÷−]"
_RELATIVE = r"add|another|extra|more|less|fewer|(?:in|de)crease|reduce|(?:long|short|high|low|bigg|small)er"


class Earlier(NamedTuple):
    """The question that a follow-up changes."""

    question: str  # empty if only the call says it
    program: Program
    is_english: bool
    names: Mapping[str, Binding]  # what its names and "that" meant when it was asked
    start: Binding | None = None  # the result that it went on from


class FollowUp:
    """Each method gives the reply to the changed question, whose `question` is that question in full."""

    def __init__(self, calculator: Calculator, earlier: Earlier, scope: Scope, preview: bool) -> None:
        self._calculator, self.earlier, self._preview = calculator, earlier, preview
        self.scope = scope

    @property
    def _old_scope(self) -> Scope:
        return replace(self.scope, variables=ChainMap(self.earlier.names, self.scope.variables))  # type: ignore[arg-type]

    @property
    def last(self) -> Reply | None:
        """The last result."""
        before = self.scope.last_result
        return self._calculator.responder(preview=True).run("", before.program) if before else None

    def changing(self, earlier: Earlier) -> "FollowUp":
        return FollowUp(self._calculator, earlier, self.scope, self._preview)

    def run(self, question: str, program: Program) -> Reply:
        return replace(self._calculator.responder(preview=self._preview).run(question, program), span=None)

    def reply(self, line: str, alone: Reply) -> Reply | None:
        """`alone` is the reply to the line by itself. None if the line changes nothing earlier."""
        repeats, line = is_call(alone.program, AGAIN), line.strip()
        reads_joined = self._calculator.reader.vocabulary.rows("tag") > 0
        if alone.status is Status.ANSWER and alone.program and not repeats and not names_a_value(line):
            return self._rival(line, alone) if reads_joined and len(line.split()) <= MOST_WORDS else None
        if repeats:
            return self._repeated(line, alone, reads_joined)
        spliced = self.spliced(line, 1.0) if names_a_value(line) else None
        if spliced and spliced.status is Status.ANSWER:
            return spliced
        if len(line.split()) > MOST_WORDS:
            return None
        joined = self._if_likelier(line, alone) if reads_joined and self.earlier.question else None
        return joined or (spliced if spliced and spliced.candidates and len(givens(line, self.scope)) == 2 else None)

    def echoed(self, line: str) -> Reply | None:
        """For a line that only says some of the question's words again, beside one new value."""
        question, new = self.earlier.question, givens(line, self.scope)
        if len(new) != 1 or not self._other_words(line, new) <= _words(question):
            return None
        changed = echoed(question, givens(question, self._old_scope), line, new[0])
        return None if changed is None else replace(self.ask(changed), span=None)

    def in_unit(self, unit: str) -> Reply | None:
        """The question with another unit for its one quantity."""
        question = self.earlier.question
        quantities = [given for given in givens(question, self._old_scope) if given.has_unit]
        if len(quantities) != 1 or (given := quantities[0]).digits == given.whole:
            return None
        reply = self.ask(rewritten(question, [(given.whole, f"{question[slice(*given.digits)]} {unit}")]))
        return replace(reply, span=None) if reply.status is Status.ANSWER else None

    def _repeated(self, line: str, alone: Reply, reads_joined: bool) -> Reply:
        """For a line that asks for the same with other values. After "what is" and notation, either way may serve."""
        is_worded = self.earlier.is_english or after_lead_in(self.earlier.question, self._old_scope) is not None
        joined = self._joined(line) if reads_joined and is_worded else None
        if joined and (self.earlier.is_english or joined.status is Status.ANSWER):
            return joined
        spliced = self.spliced(line, 1.0 if names_a_value(line) else alone.confidence)
        if joined and not (spliced and best_reading(spliced)):
            return joined
        return spliced or Reply(line, Status.DECLINE, _MISFIT)

    def _if_likelier(self, line: str, alone: Reply) -> Reply | None:
        """For a line that is no answer by itself."""
        joined = self._joined(line)
        if (reading := best_reading(joined)) is None or reading[0] == self.earlier.program:
            return None
        if alone.candidates and uses_last_result(alone) and plainly_goes_on(line):
            return joined if joined.status is Status.ANSWER and joined.value == alone.candidates[0].value else None
        if joined.status is Status.ANSWER:
            return joined
        is_likelier = alone.candidates and uses_last_result(alone) and joined.confidence > alone.confidence
        return joined if is_likelier else None

    def _rival(self, line: str, alone: Reply) -> Reply | None:
        """For a line that is an answer by itself: both readings, if with the earlier question it says another thing."""
        before, joined = self.last, self._joined(line)
        last = before.value if before else None
        is_idle = alone.value == last  # as "and the total?" is after one value
        if is_idle and joined.status is Status.ANSWER and joined.value != last:
            return joined
        is_open = own_words(line) == {"total"}
        has_values = bool(givens(line, self.scope))
        step = sort_of(bare(alone.program)) if alone.program else ""
        is_an_order = has_values and step == "arithmetic"
        wonders = re.search(_WONDERS, line) or (not is_an_order and re.search(r"(?i)\band\b", line))
        doubted, earlier = offered(joined, CHANGES_OR_GOES_ON, 1.0), self.earlier.program
        # An order goes on from a sum, and a step that repeats the question's function is weighed later.
        may_go_on = sort_of(bare(earlier)) in ("arithmetic", step)
        for reading in doubted.candidates[: None if is_open else 1]:
            is_new = reading.value not in (last, alone.value) and reading.program != earlier
            is_likely = reading.confidence > _LIKELY and changes_values(reading.program, earlier)
            may_replace = (joined.status is Status.ANSWER or is_likely) if wonders else (is_likely and not may_go_on)
            is_sound = is_open or may_replace or (has_values and extends(reading.program, earlier))
            if is_new and is_sound and alone.result is not None and not same(reading.result, alone.result):
                return either_of(replace(doubted, candidates=(reading,)), alone, CHANGES_OR_GOES_ON)
        return offered(alone, UNCLEAR, _LIKELY) if is_open and is_idle else None

    def ask(self, question: str) -> Reply:
        scope = self._old_scope
        return self._calculator.ask(question, scope.variables, formulas=scope.formulas, preview=self._preview)

    def typed(self, notation: str) -> Program | None:
        """The program of a value or a calculation that needs no network."""
        reply = self._calculator.ask(notation, self.scope.variables, formulas=self.scope.formulas, preview=True)
        return reply.program if reply.status is Status.ANSWER and not reply.predictions else None

    def _joined(self, line: str) -> Reply:
        """The network reads both lines and writes the whole program, so its confidence covers what was replaced."""
        from curious.engine.learner.reading import THEN

        reply = replace(self.ask(f"{self.earlier.question} {THEN} {line}"), span=None)
        if self._loses_a_unit(reply):
            return self.echoed(line) or self.spliced(line, _LIKELY) or offered(reply, UNCLEAR, _LIKELY)
        echo = None if reply.status is Status.ANSWER else self.echoed(line)
        if echo and echo.status is Status.ANSWER and all(best.value == echo.value for best in reply.candidates[:1]):
            return echo
        if is_call(reply.program, AGAIN):
            return Reply(line, Status.DECLINE, _MISFIT)
        is_repeat = self.earlier.start is not None and reply.program == self.earlier.program  # "do it again"
        if reply.unused_numbers or is_repeat or self._takes_a_change_for_a_value(line, reply):
            return offered(reply, UNCLEAR, _LIKELY)
        return self._shortened(reply) if reply.status is Status.ANSWER and not self._preview else reply

    def _loses_a_unit(self, joined: Reply) -> bool:
        """Whether a bare number took a quantity's place, so that the result measures something else."""
        if (reading := best_reading(joined)) is None or not changes_values(reading[0], self.earlier.program):
            return False
        old, new = (sum(map(has_unit, leaves(program))) for program in (self.earlier.program, reading[0]))
        last = self.last if new < old else None
        return last is not None and _dimension(reading[1]) not in ((), _dimension(last.result))

    def _takes_a_change_for_a_value(self, line: str, joined: Reply) -> bool:
        """After a loan over 30 years, "add 5 years" does not ask for one over 5."""
        new_words = own_words(line) - own_words(self.earlier.question)
        new, old = joined.program, self.earlier.program
        is_relative = any(re.fullmatch(_RELATIVE, word) for word in new_words)
        return new is not None and is_relative and changes_values(new, old) and not extends(new, old)

    def _shortened(self, joined: Reply) -> Reply:
        """The earlier question with the new values written in, where it then says just the same."""
        assert joined.program is not None and joined.result is not None
        with suppress(LookupError):
            changes = dict(changed_leaves(self.earlier.program, joined.program))
            texts = [(old, joined.question[slice(*new)]) for old, new in changes.items()]
            short = self.ask(rewritten(self.earlier.question, texts))
            if short.program == joined.program:
                return replace(joined, question=short.question, program=short.program)
        return joined

    def spliced(self, line: str, confidence: float) -> Reply | None:
        question, program = self.earlier.question, self.earlier.program
        if not (old := self._used(question)):
            question = call_text(program)
            old = givens(question, self._old_scope)
        new = givens(line, self.scope)
        words = self._other_words(line, new)
        if len(new) == 1 and (named := self._named_by_parameter(words, old)):
            old, words = named, set()
        replies = [self.ask(changed) for changed in ways(question, old, line, new, program)]
        valued = [(reply, reading) for reply in replies if (reading := best_reading(reply))]
        if not valued:
            return replace(replies[0], span=None) if replies else None
        first = replace(valued[0][0], confidence=valued[0][0].confidence * confidence)
        if all(same(reading[1], valued[0][1][1]) for _, reading in valued):
            is_plain = confidence > _LIKELY and words <= _words(question)
            return first if is_plain else offered(first, UNCLEAR, _LIKELY)
        candidates = tuple(Candidate(*reading, confidence / len(valued)) for _, reading in valued)
        message = "Which value does that replace? Pick one, or say “10 instead of 3”:"
        return Reply(first.question, Status.UNSURE, message, candidates=candidates, digits=first.digits)

    def _used(self, question: str) -> list[Given]:
        """The values in the question that its reading uses."""
        found = givens(question, self._old_scope)
        if not self.earlier.is_english:
            return found
        spans = [node.span for node in walk(self.earlier.program) if node.span]
        return [given for given in found if any(a < given.whole[1] and given.whole[0] < b for a, b in spans)]

    def _other_words(self, line: str, new: list[Given]) -> set[str]:
        """Operators count, or "x-5 in place of x+4" would change only the number."""
        rest = rewritten(line, [(given.whole, " ") for given in new])
        return own_words(rest) | set(re.findall(_OPERATOR, rest))

    def _named_by_parameter(self, words: set[str], old: list[Given]) -> list[Given]:
        """The "height" of "what about height 3?"."""
        for node in walk(self.earlier.program):
            if isinstance(node, Call) and (function := self.scope.functions.get(node.name)):
                for parameter, argument in zip(function.parameters, node.arguments, strict=False):
                    if {parameter.name} == words and argument.span:
                        start, end = argument.span
                        return [given for given in old if start <= given.digits[0] < end]
        return []


def _words(question: str) -> set[str]:
    return set(re.findall(rf"[\w']+|{_OPERATOR}", question.lower()))


def _dimension(value: Value | None) -> object:
    return value.unit.dimension if isinstance(value, Quantity) else ()
