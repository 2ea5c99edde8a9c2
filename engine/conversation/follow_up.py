"""Lines such as "what about 5?", which change the question before them."""

import re
from collections import ChainMap
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from curious.engine.answering.calculator import Calculator
from curious.engine.answering.reply import Candidate, Reply, Status
from curious.engine.conversation.bindings import best_reading
from curious.engine.conversation.doubts import either_of, offered
from curious.engine.conversation.readings import uses_last_result
from curious.engine.conversation.splicing import Given, changed_leaves, givens, names_a_value, rewritten, ways
from curious.engine.language.printing import call_text
from curious.engine.language.program import (
    AGAIN,
    Call,
    ListOf,
    Literal,
    Program,
    call,
    children,
    is_call,
    walk,
    with_span,
)
from curious.engine.language.scope import Binding, Scope
from curious.engine.system.records import replace
from curious.functions.values.expression import Expression, unknown
from curious.functions.values.showing import same

MOST_WORDS = 8  # of a line that is tried as a follow-up although the network did not take it for one
_LIKELY = 0.5
_MISFIT = "That does not fit the last calculation."
_UNCLEAR = "Not sure what that changes. Closest reading:"
_EITHER = "This may change the last question, or go on from its result:"
_WONDERS = r"(?i)\?|\b(?:and|if|about|instead)\b"  # a plain order, such as "add 5", replaces no value
_GOES_ON = r"(?i)\b(?:ans|that|result|answer)\b|^(?:(?:and|now|then) +)*(?:plus|minus|times|divided?|multipl\w+)\b"
_RELATIVE = r"add|another|extra|more|less|fewer|(?:in|de)crease|reduce|(?:long|short|high|low|bigg|small)er"
_GIVES_VALUES = r"(?i)(?:(?:and|now|what|about|at|when|where|for|with|if|given) +)+(?=[^\W\d] *=)"
# A follow-up's other words may change its meaning, as "diameter" does, and only the network can weigh them.
_FRAME = frozenset(
    (
        "what what's whats about how and now then with for if it it's its is was were try use using same again but the "
        "a an that this one thing do make of on at in to instead rather than not place ok okay so no sorry actually "
        "oops i meant mean say please we me let's lets change be"
    ).split()
)


class Earlier(NamedTuple):
    """The question that a follow-up changes."""

    question: str  # empty if only the call says it
    program: Program
    is_english: bool
    names: Mapping[str, Binding]  # what its names and "that" meant when it was asked
    start: Binding | None = None  # the result that it went on from


def gives_values(line: str) -> bool:
    """As "at x = 2" does."""
    return "=" in line and re.match(_GIVES_VALUES, line) is not None


def plainly_goes_on(line: str) -> bool:
    """Whether it names the last result, or starts with a sign that lacks it, as "times 2" does."""
    return re.search(_GOES_ON, line) is not None


def own_words(line: str) -> set[str]:
    return set(re.findall(r"[\w']+", line.lower().replace("’", "'"))) - _FRAME


class FollowUp:
    """Each method gives the reply to the changed question, whose `question` is that question in full."""

    def __init__(self, calculator: Calculator, earlier: Earlier, scope: Scope, preview: bool) -> None:
        self._calculator, self.earlier, self._preview = calculator, earlier, preview
        self.scope = scope

    @property
    def _old_scope(self) -> Scope:
        return replace(self.scope, variables=ChainMap(self.earlier.names, self.scope.variables))  # type: ignore[arg-type]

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
        if repeats and reads_joined and self.earlier.is_english:
            return self._joined(line)
        if repeats or names_a_value(line):
            spliced = self.spliced(line, 1.0 if names_a_value(line) else alone.confidence)
            if spliced and spliced.status is Status.ANSWER:
                return spliced
            if repeats:
                return spliced or Reply(line, Status.DECLINE, _MISFIT)
        if not (reads_joined and self.earlier.question) or len(line.split()) > MOST_WORDS:
            return None
        joined = self._joined(line)
        if (reading := best_reading(joined)) is None or reading[0] == self.earlier.program:
            return None
        if alone.candidates and uses_last_result(alone) and plainly_goes_on(line):
            return joined if joined.status is Status.ANSWER and joined.value == alone.candidates[0].value else None
        if joined.status is Status.ANSWER:
            return joined
        is_likelier = alone.candidates and uses_last_result(alone) and joined.confidence > alone.confidence
        return joined if is_likelier else None

    def substituted(self, line: str) -> Reply | None:
        """The last expression with the values of "at x = 2, y = 3" put in. After such a line, the same expression."""
        if not (opening := re.match(_GIVES_VALUES, line)) or (last := self.scope.last_result) is None:
            return None
        earlier, equations = self.earlier.program, []
        expressions = [last.program, *(children(earlier)[:1] if is_call(earlier, "substitute") else ())]
        for part in re.split(r"(?:,| and) *(?=[^\W\d] *=)", line[opening.end() :].rstrip("?. ")):
            letter, _, said = (text.strip() for text in part.partition("="))
            value = self._calculator.ask(said, self.scope.variables, formulas=self.scope.formulas, preview=True)
            if value.status is not Status.ANSWER or value.predictions or value.program is None:
                return None
            expressions = [each for each in expressions if letter in _letters(each)]
            equations.append(call("equation", Literal(unknown(letter)), value.program))
        if not expressions:
            return None
        program = call("substitute", with_span(expressions[0], (0, 0)), ListOf(tuple(equations)))
        return self.run(line, program)

    def _rival(self, line: str, alone: Reply) -> Reply | None:
        """For a line that is an answer by itself: both readings, if with the earlier question it says another thing."""
        before, joined = self.scope.last_result, self._joined(line)
        last = self._calculator.responder(preview=True).run("", before.program).value if before else None
        is_idle = alone.value == last  # as "and the total?" is after one value
        if is_idle and joined.status is Status.ANSWER and joined.value != last:
            return joined
        is_open = own_words(line) == {"total"}
        may_replace = joined.status is Status.ANSWER and re.search(_WONDERS, line) is not None
        for reading in offered(joined, _EITHER, 1.0).candidates[: None if is_open else 1]:
            is_new = reading.value not in (last, alone.value) and reading.program != self.earlier.program
            is_sound = is_open or may_replace or _extends(reading.program, self.earlier.program)
            if is_new and is_sound and alone.result is not None and not same(reading.result, alone.result):
                return either_of(replace(offered(joined, _EITHER, 1.0), candidates=(reading,)), alone, _EITHER)
        return offered(alone, _UNCLEAR, _LIKELY) if is_open and is_idle else None

    def ask(self, question: str) -> Reply:
        scope = self._old_scope
        return self._calculator.ask(question, scope.variables, formulas=scope.formulas, preview=self._preview)

    def _joined(self, line: str) -> Reply:
        """The network reads both lines and writes the whole program, so its confidence covers what was replaced."""
        from curious.engine.learner.reading import THEN

        reply = replace(self.ask(f"{self.earlier.question} {THEN} {line}"), span=None)
        if is_call(reply.program, AGAIN):
            return Reply(line, Status.DECLINE, _MISFIT)
        is_repeat = self.earlier.start is not None and reply.program == self.earlier.program  # "do it again"
        if reply.unused_numbers or is_repeat or self._takes_a_change_for_a_value(line, reply):
            return offered(reply, _UNCLEAR, _LIKELY)
        return self._shortened(reply) if reply.status is Status.ANSWER and not self._preview else reply

    def _takes_a_change_for_a_value(self, line: str, joined: Reply) -> bool:
        """After a loan over 30 years, "add 5 years" does not ask for one over 5."""
        new_words = own_words(line) - own_words(self.earlier.question)
        if joined.program and any(re.fullmatch(_RELATIVE, word) for word in new_words):
            with suppress(LookupError):
                return any(changed_leaves(self.earlier.program, joined.program)) and not _extends(
                    joined.program, self.earlier.program
                )
        return False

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
            is_plain = confidence > _LIKELY and words <= set(re.findall(r"[\w']+", question.lower()))
            return first if is_plain else offered(first, _UNCLEAR, _LIKELY)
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
        return own_words(rewritten(line, [(given.whole, " ") for given in new]))

    def _named_by_parameter(self, words: set[str], old: list[Given]) -> list[Given]:
        """The "height" of "what about height 3?"."""
        for node in walk(self.earlier.program):
            if isinstance(node, Call) and (function := self.scope.functions.get(node.name)):
                for parameter, argument in zip(function.parameters, node.arguments, strict=False):
                    if {parameter.name} == words and argument.span:
                        start, end = argument.span
                        return [given for given in old if start <= given.digits[0] < end]
        return []


def _letters(program: Program) -> set[str]:
    values = (node.value for node in walk(program) if isinstance(node, Literal))
    return {letter for value in values if isinstance(value, Expression) for letter in value.unknowns}


def _extends(program: Program, earlier: Program) -> bool:
    """Whether it is the same function of the same values and more, as a mean with one more item is."""
    old, new = ({node for node in walk(each) if isinstance(node, Literal)} for each in (earlier, program))
    return isinstance(earlier, Call) and is_call(program, earlier.name) and old <= new
