"""A conversation: the last result, variables, and whatever the last reply asked for. It knows nothing of terminals."""

import re
import threading
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from flint import fmpq

from curious.engine.answering.calculator import Calculator, check_line
from curious.engine.answering.reply import Candidate, Reply, Status
from curious.engine.answering.response import missing_parameters
from curious.engine.conversation.follow_up import fill_missing, given_values, repeat_with
from curious.engine.evaluation.evaluator import evaluate
from curious.engine.language import notation
from curious.engine.language.program import AGAIN, Call, Hole, ListOf, Literal, Program, is_call, walk, without_spans
from curious.engine.language.scope import LAST_RESULT, Binding, Scope
from curious.engine.networks.devices import Device
from curious.engine.parsing.expression import OPERATORS
from curious.engine.parsing.lexer import lex
from curious.engine.system.errors import CuriousError
from curious.functions import Function, Kind, Number, Value
from curious.functions.values.natives import datum
from curious.functions.values.protocol import DEFAULT_DIGITS
from curious.functions.values.showing import plain

# An irrational result is kept as its program. One that has grown past this many calls is kept as this many digits.
LARGEST_KEPT_PROGRAM = 150
KEPT_DIGITS = 1000

_ASSIGNMENT = re.compile(r"\s*(?:let\s+|set\s+)?([^\W\d]\w*)\s*=\s*(?=[^=?\s][^=]*$)", re.IGNORECASE)
# "x = 5, what is x squared" is a question.
_VALUE_THEN_QUESTION = re.compile(r"(?:[-\d.,]*\d|\[.*\])\s*\w*[,.;:]\s+(?!and\s)[^\W\d]")
_PICK = re.compile(r"\s*#\s*(\d{1,3})\s*")


@dataclass(frozen=True)
class _State:
    variables: Mapping[str, Binding] = field(default_factory=dict)
    answered: Reply | None = None
    waiting: Reply | None = None  # asked for an argument, or offered readings
    assigning: str | None = None  # the variable that gets the answer once `waiting` is settled

    @property
    def offered(self) -> tuple[Candidate, ...]:
        return self.waiting.candidates if self.waiting else ()

    @property
    def earlier(self) -> Reply | None:
        """The calculation that a follow-up repeats."""
        if self.waiting and self.offered:
            return replace(self.waiting, program=self.offered[0].program)
        return self.answered


class Session:
    def __init__(
        self,
        *,
        digits: int = DEFAULT_DIGITS,
        pack: str | None = None,
        checkpoint: Path | None = None,
        device: Device | str = Device.AUTO,
        sentences: bool = True,
    ) -> None:
        self.calculator = Calculator(
            digits=digits, pack=pack, checkpoint=checkpoint, device=device, sentences=sentences
        )
        self._state = _State()
        self.working = threading.Lock()  # flint's precision is one setting for all threads

    @property
    def variables(self) -> Mapping[str, Binding]:
        return self._state.variables

    @property
    def last_answer(self) -> Reply | None:
        return self._state.answered

    def ask(self, line: str) -> Reply:
        with self.working:
            reply, self._state = self._respond(line, preview=False)
        return reply

    def clear(self) -> None:
        """Forget the conversation; the network stays loaded."""
        self._state = _State()

    def preview(self, line: str) -> Reply:
        """What `ask` would reply, without slow work and without changing anything."""
        with self.working:
            return self._respond(line, preview=True)[0]

    def run(self, program: Program) -> Reply:
        """Evaluates a program without making it the last result."""
        with self.working:
            return self.calculator.responder().run("", program)

    def _respond(self, line: str, *, preview: bool) -> tuple[Reply, _State]:
        try:
            return self._turn(line, preview)
        except CuriousError as error:
            return Reply.failure(line, error), self._state

    def _turn(self, line: str, preview: bool) -> tuple[Reply, _State]:
        state = self._state
        check_line(line)
        name, reply = state.assigning, self._settle(line, preview)
        if reply is None:
            name, start = _assigned_name(line)
            # Spaces take the place of "name =", so that an error still points into the line as typed.
            reply = self._reply(" " * start + line[start:], preview, assigning=name is not None)
        reply = replace(reply, question=line)
        if reply.status in (Status.CLARIFY, Status.UNSURE):
            return reply, replace(state, waiting=reply, assigning=name)
        if reply.result is None or reply.program is None:
            return reply, state if reply.status is Status.ERROR else replace(state, waiting=None, assigning=None)
        binding = _binding(reply.program, reply.result, self.calculator.functions)
        variables = {**state.variables, **({name: binding} if name else {})}
        # After "is 91 prime?", "it" is the number and not the no.
        if binding.kind is not Kind.BOOLEAN:
            variables[LAST_RESULT] = binding
        elif isinstance(reply.program, Call) and len(reply.program.arguments) == 1:
            subject = (reply.program.arguments[0], reply.steps[-1].arguments[0])
            variables[LAST_RESULT] = _binding(*subject, self.calculator.functions)
        reply = replace(reply, assigned=name or "")
        # A repeated call still points into the question that first asked for it.
        repeats = reply.predictions and reply.predictions[0].category == AGAIN
        earlier = state.earlier
        return reply, _State(variables, replace(reply, tokens=earlier.tokens) if repeats and earlier else reply)

    def _reply(self, line: str, preview: bool, *, assigning: bool) -> Reply:
        responder, state = self.calculator.responder(preview=preview), self._state
        if assigning and (values := self._bare_values(line)):
            if len(values) > 1:
                return responder.run(line, ListOf(tuple(values)))
            if isinstance(values[0], Literal) and isinstance(values[0].value, str):
                return responder.run(line, values[0])
        variables = state.variables
        if assigning and re.match(r"\s*[-+]", line):
            variables = {name: binding for name, binding in variables.items() if name != LAST_RESULT or name in line}
        earlier, offered = state.earlier, state.offered
        # After "Not sure", "that" is the first reading: the result before it is no longer what the user is looking at.
        if offered and not isinstance(offered[0].result, bool):
            binding = _binding(offered[0].program, offered[0].result, self.calculator.functions)
            variables = {**variables, LAST_RESULT: binding}
        reply = self.calculator.ask(line, variables, preview=preview)
        builds_on_earlier = _uses_last_result(reply, line)
        if isinstance(again := reply.program, Call) and is_call(again, AGAIN) and earlier:
            repeated = responder.run(line, repeat_with(earlier, again.arguments[0], reply.tokens))
            reply = replace(repeated, confidence=reply.confidence, tokens=reply.tokens, predictions=reply.predictions)
            builds_on_earlier = True
        if offered and builds_on_earlier:
            return replace(
                reply,
                confidence=reply.confidence * offered[0].confidence,
                notes=(*reply.notes, "going on from reading 1"),
            )
        return reply

    def _settle(self, line: str, preview: bool) -> Reply | None:
        """The reply if this line picks a reading or supplies an argument; None if it moves on."""
        waiting, responder = self._state.waiting, self.calculator.responder(preview=preview)
        if pick := _PICK.fullmatch(line):
            offered = self._state.offered
            if not waiting or not 1 <= int(pick[1]) <= len(offered):
                raise CuriousError(f"There is no reading {pick[1]} to pick.")
            chosen = offered[int(pick[1]) - 1]
            return replace(
                responder.run(line, chosen.program), unused_numbers=chosen.unused_numbers, tokens=waiting.tokens
            )
        if not waiting or waiting.status is not Status.CLARIFY or waiting.program is None or _ASSIGNMENT.match(line):
            return None
        kinds = [parameter.kind for _, parameter in missing_parameters(waiting.program, self.calculator.functions)]
        values = self._bare_values(line) or self._values_among_words(line, kinds[0], preview)
        filled = fill_missing(waiting.program, kinds, values, line)
        return None if filled is None else responder.run(line, filled)

    def _bare_values(self, line: str) -> list[Program]:
        return given_values(line, Scope(self.calculator.functions, self.variables), among_words=False)

    def _values_among_words(self, line: str, kind: Kind, preview: bool) -> list[Program]:
        """As in "it's 5 cm": a line that is no request by itself."""
        variables = {name: binding for name, binding in self.variables.items() if name != LAST_RESULT}
        alone = self.calculator.ask(line, variables, preview=preview)
        program = alone.candidates[0].program if alone.candidates else alone.program
        is_request = isinstance(program, Call) and program.name != AGAIN
        if kind is Kind.STRING and (len(line.split()) == 1 or not is_request) and alone.predictions:
            return [Literal(line.strip())]
        return [] if is_request else given_values(line, Scope(self.calculator.functions, variables), among_words=True)


def _uses_last_result(reply: Reply, line: str) -> bool:
    spans = [node.span for node in walk(reply.program) if node.span] if reply.program else []
    return any(line[start:end] in ("", LAST_RESULT) for start, end in spans)


def _assigned_name(line: str) -> tuple[str | None, int]:
    match = _ASSIGNMENT.match(line)
    if not match or _VALUE_THEN_QUESTION.match(line, match.end()):
        return None, 0
    name = match[1]
    reserved = name.lower() in (*notation.CONSTANTS, *notation.BARE, *OPERATORS, LAST_RESULT) and name.lower() != "x"
    if reserved or not lex(name, Scope(variables={name: Binding(Hole(), Kind.NUMBER)}))[0].is_word:
        raise CuriousError(f"{name} already has a meaning, so it cannot be a variable.", match.span(1))
    return name, match.end()


def _binding(program: Program, value: Value, functions: Mapping[str, Function]) -> Binding:
    kept = datum(value).operand()
    kind = Kind.INTEGER if isinstance(kept, Number) and kept.whole is not None else datum(kept).kind
    if any(number.rational is None for number in datum(kept).numbers()):
        if sum(isinstance(node, Call) for node in walk(program)) <= LARGEST_KEPT_PROGRAM:
            return Binding(without_spans(program), kind)
        sharp = datum(datum(evaluate(program, functions, digits=KEPT_DIGITS).value).operand())
        kept = sharp.with_numbers([Number(_rounded(number)) for number in sharp.numbers()])
    return Binding(_literal(kept), kind)


def _literal(value: Value) -> Program:
    if isinstance(value, list):
        return ListOf(tuple(map(_literal, value)))
    return Literal(value.rational if isinstance(value, Number) and value.rational is not None else value)


def _rounded(number: Number) -> fmpq:
    digits = plain(number, KEPT_DIGITS)
    size = lex(digits.lstrip("-"))[0].number or fmpq(0)
    return -size if digits.startswith("-") else size
