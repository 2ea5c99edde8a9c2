"""Lines such as "what about 5?", which change the question before them."""

import re
from collections import ChainMap
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from curious.engine.answering.calculator import Calculator
from curious.engine.answering.reply import Candidate, Reply, Status
from curious.engine.conversation.bindings import best_reading
from curious.engine.conversation.doubts import offered
from curious.engine.conversation.splicing import Given, changed_leaves, givens, names_a_value, rewritten, ways
from curious.engine.language.printing import call_text
from curious.engine.language.program import AGAIN, Call, Program, is_call, walk
from curious.engine.language.scope import Binding, Scope
from curious.functions.values.showing import same

MOST_WORDS = 8  # of a line that is tried as a follow-up although the network did not take it for one
_LIKELY = 0.5
_MISFIT = "That does not fit the last calculation."
_UNCLEAR = "Not sure what that changes. Closest reading:"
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


class FollowUp:
    """Each method gives the reply to the changed question, whose `question` is that question in full."""

    def __init__(self, calculator: Calculator, earlier: Earlier, scope: Scope, preview: bool) -> None:
        self._calculator, self._earlier, self._preview = calculator, earlier, preview
        self._scope = scope
        self._old_scope = replace(scope, variables=ChainMap(earlier.names, scope.variables))  # type: ignore[arg-type]

    def reply(self, line: str, alone: Reply) -> Reply | None:
        """`alone` is the reply to the line by itself. None if the line changes nothing earlier."""
        repeats, line = is_call(alone.program, AGAIN), line.strip()
        reads_joined = self._calculator.reader.vocabulary.rows("tag") > 0
        if repeats and reads_joined and self._earlier.is_english:
            return self._joined(line)
        if repeats or names_a_value(line):
            spliced = self._spliced(line, 1.0 if names_a_value(line) else alone.confidence)
            if spliced and spliced.status is Status.ANSWER:
                return spliced
            if repeats:
                return spliced or Reply(line, Status.DECLINE, _MISFIT)
        if not (reads_joined and self._earlier.question) or len(line.split()) > MOST_WORDS:
            return None
        joined = self._joined(line)
        return joined if joined.status is Status.ANSWER and joined.program != self._earlier.program else None

    def _ask(self, question: str) -> Reply:
        scope = self._old_scope
        return self._calculator.ask(question, scope.variables, formulas=scope.formulas, preview=self._preview)

    def _joined(self, line: str) -> Reply:
        """The network reads both lines and writes the whole program, so its confidence covers what was replaced."""
        from curious.engine.learner.reading import THEN

        reply = replace(self._ask(f"{self._earlier.question} {THEN} {line}"), span=None)
        if is_call(reply.program, AGAIN):
            return Reply(line, Status.DECLINE, _MISFIT)
        if reply.unused_numbers:
            return offered(reply, _UNCLEAR, _LIKELY)
        return self._shortened(reply) if reply.status is Status.ANSWER and not self._preview else reply

    def _shortened(self, joined: Reply) -> Reply:
        """The earlier question with the new values written in, where it then says just the same."""
        assert joined.program is not None and joined.result is not None
        with suppress(LookupError):
            changes = dict(changed_leaves(self._earlier.program, joined.program))
            texts = [(old, joined.question[slice(*new)]) for old, new in changes.items()]
            short = self._ask(rewritten(self._earlier.question, texts))
            if short.program == joined.program:
                return replace(joined, question=short.question, program=short.program)
        return joined

    def _spliced(self, line: str, confidence: float) -> Reply | None:
        question, program = self._earlier.question, self._earlier.program
        if not (old := self._used(question)):
            question = call_text(program)
            old = givens(question, self._old_scope)
        new = givens(line, self._scope)
        words = self._other_words(line, new)
        if len(new) == 1 and (named := self._named_by_parameter(words, old)):
            old, words = named, set()
        replies = [self._ask(changed) for changed in ways(question, old, line, new, program)]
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
        if not self._earlier.is_english:
            return found
        spans = [node.span for node in walk(self._earlier.program) if node.span]
        return [given for given in found if any(a < given.whole[1] and given.whole[0] < b for a, b in spans)]

    def _other_words(self, line: str, new: list[Given]) -> set[str]:
        rest = rewritten(line, [(given.whole, " ") for given in new])
        return set(re.findall(r"[\w']+", rest.lower().replace("’", "'"))) - _FRAME

    def _named_by_parameter(self, words: set[str], old: list[Given]) -> list[Given]:
        """The "height" of "what about height 3?"."""
        for node in walk(self._earlier.program):
            if isinstance(node, Call) and (function := self._scope.functions.get(node.name)):
                for parameter, argument in zip(function.parameters, node.arguments, strict=False):
                    if {parameter.name} == words and argument.span:
                        start, end = argument.span
                        return [given for given in old if start <= given.digits[0] < end]
        return []
