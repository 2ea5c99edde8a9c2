"""The Response Parser: runs a program and words the reply."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress

from flint import fmpq

from curious.engine.answering.reply import Candidate, Reply, Status, equation
from curious.engine.evaluation.evaluator import TIME_LIMIT_SECONDS, Evaluation, evaluate
from curious.engine.language import notation
from curious.engine.language.printing import call_text, formula
from curious.engine.language.program import Call, Hole, Literal, Program, call, has_hole, transform, walk
from curious.engine.parsing.tokens import Role, Token
from curious.engine.system.errors import CuriousError
from curious.engine.system.records import record, replace
from curious.functions import Function, Kind, Number, Parameter
from curious.functions.context import current_context
from curious.functions.tables.units import unit_named
from curious.functions.values.quantity import Quantity
from curious.functions.values.showing import brief

PREVIEW_SECONDS = 0.1
_PADDED_BITS = r"\b0(?=0*1[01])[01]+\b"
_PLACES = ("first", "second", "third", "fourth", "fifth")


@record()
class Responder:
    functions: Mapping[str, Function]
    digits: int
    preview: bool = False  # gives up on anything slow

    def run(
        self, question: str, program: Program, found: Evaluation | None = None, tokens: Sequence[Token] = ()
    ) -> Reply:
        """An answer, an error, or a request for the first missing argument. `found` spares evaluating it again."""
        if not found and has_hole(program) and (missing := missing_parameters(program, self.functions)):
            return Reply(question, Status.CLARIFY, _request(program, *missing[0]), program, tokens=tokens)
        try:
            seconds = PREVIEW_SECONDS if self.preview else TIME_LIMIT_SECONDS
            found = found or evaluate(
                program, self.functions, digits=self.digits, long_work=not self.preview, seconds=seconds
            )
        except CuriousError as error:
            return replace(Reply.failure(question, error), program=program, tokens=tokens)
        if padded := _padded_bits(question, found.program, self.functions):
            found = found._replace(doubts=(*found.doubts, f"{padded} may be binary. If so, write 0b{padded}."))
        if found.rivals or found.doubts:
            offered = (found, *found.rivals)
            candidates = tuple(Candidate(e.program, e.value, 1 / max(len(offered), 2), notes=e.notes) for e in offered)
            reason = " ".join(found.doubts) or "This can be read in more than one way:"
            return Reply(question, Status.UNSURE, reason, candidates=candidates, digits=self.digits, tokens=tokens)
        notes = found.notes + self._on_radians(found)
        return Reply(
            question,
            Status.ANSWER,
            "",
            found.program,
            found.value,
            notes=notes,
            digits=self.digits,
            steps=found.steps,
            tokens=tokens,
        )

    def _on_radians(self, found: Evaluation) -> tuple[str, ...]:
        """People often mean degrees by `sin 30`, so they get that too."""
        angles = [step.arguments[0] for step in found.steps if step.name in notation.TRIGONOMETRIC]
        is_bare = angles and any(isinstance(angle, Number) and angle.rational for angle in angles)
        if not is_bare or current_context().settings.angles != "radians":
            return ()
        in_degrees = transform(found.program, _in_degrees)
        with suppress(CuriousError):
            if in_degrees != found.program:
                value = evaluate(in_degrees, self.functions, digits=self.digits, long_work=False).value
                return (f"the angle is in radians; {''.join(equation(in_degrees, value, self.digits))}",)
        return ("the angle is in radians",)

    def render(self, question: str, calls: Sequence[Token]) -> Reply:
        """The line itself, with each prefixed call run or shown. Its value is that of the last call that was run."""
        parts, position, last = [], 0, None
        for token in calls:
            shown = token.text
            if token.role in (Role.NONE, Role.EXECUTE) and token.program is not None:
                last = self.run(question, token.program)
                if last.result is None:
                    return last
                shown = brief(last.result, self.digits)
            parts += [question[position : token.span[0]], shown]
            position = token.span[1]
        text = "".join([*parts, question[position:]]).strip()
        if last is None:
            return Reply(question, Status.ANSWER, text, result=text)
        return replace(last, message=text)


def _padded_bits(question: str, program: Program, functions: Mapping[str, Function]) -> str:
    """Digits such as 0110, where they were read as decimal in a question about bits or bases."""
    if not ("01" in question and (padded := {bits.span(): bits[0] for bits in re.finditer(_PADDED_BITS, question)})):
        return ""
    nodes = list(walk(program))
    called = [function for node in nodes if isinstance(node, Call) and (function := functions.get(node.name))]
    if not any(function.topic == "Bases and bits" or function.name == "as_decimal" for function in called):
        return ""
    spans = (node.span for node in nodes if isinstance(node, Literal) and isinstance(node.value, fmpq))
    return next((padded[span] for span in spans if span in padded), "")


def missing_parameters(program: Program, functions: Mapping[str, Function]) -> list[tuple[Function, Parameter]]:
    """One for each `?`, left to right."""
    owners: dict[int, tuple[Function, Parameter]] = {}
    missing = []
    for node in walk(program):
        if isinstance(node, Call) and (function := functions.get(node.name)):
            for argument, parameter in zip(node.arguments, function.parameters, strict=False):
                if isinstance(argument, Hole):
                    owners[id(argument)] = (function, parameter)
        elif isinstance(node, Hole) and node.name == "?" and id(node) in owners:
            missing.append(owners[id(node)])
    return missing


def decline(question: str, functions: Mapping[str, Function]) -> str:
    """Says what can be done instead, naming a function whose name the question comes close to."""
    stems = {word[:6] for word in re.findall(r"[a-z]{4,}", question.lower())}
    parts = {name: {part[:6] for part in name.split("_") if len(part) > 3} for name in functions}
    if nearest := max((name for name in functions if parts[name] and parts[name] <= stems), key=len, default=None):
        return f"I cannot work that out. The nearest I have is {functions[nearest].signature.partition(' ->')[0]}."
    return "I cannot work that out. Try “15% of 80” or “5 km in miles”, or see `curious functions`."


def read_as(reply: Reply) -> Reply:
    """An error in an English question also shows the reading, which may be what is wrong."""
    if reply.status is not Status.ERROR or reply.program is None:
        return reply
    return replace(reply, message=f"I read this as {formula(reply.program)}. {reply.message}")


def comma_notes(tokens: Sequence[Token]) -> tuple[str, ...]:
    def note(token: Token, program: Program) -> str:
        said = f"the comma in {token.text} was read as a decimal point"
        return said if token.number is None else f"{said}: {call_text(program)}"

    return tuple(note(token, token.program) for token in tokens[:3] if token.program)


def _request(program: Program, function: Function, parameter: Parameter) -> str:
    name = parameter.name.replace("_", " ")
    if parameter.kind is Kind.UNIT:
        asked = "In which unit"
    elif parameter.kind is Kind.LIST:
        asked = "Which numbers" if len(function.parameters) == 1 else f"Which numbers are in {name}"
    elif parameter.kind is Kind.STRING:
        asked = f"What is the text ({parameter.name})"
    elif len(name) > 1:
        asked = f"What is the {name}"
    else:
        place = f"{_PLACES[function.parameters.index(parameter)]} " if len(function.parameters) > 1 else ""
        asked = f"What is the {place}number ({name})"
    shown = call_text(program)
    return f"{asked}?  {shown if len(shown) < 200 else formula(program)}"


def _in_degrees(node: Program) -> Program:
    match node:
        case Call(name, (Literal(fmpq() as angle),)) if name in notation.TRIGONOMETRIC:
            return call(name, Literal(Quantity(Number.of(angle), unit_named("degree"))))
    return node
