"""What a question gets back."""

import sys
from collections.abc import Sequence
from enum import StrEnum
from typing import TYPE_CHECKING

from flint import fmpz

from curious.engine.evaluation.evaluator import Step
from curious.engine.language.printing import call_text, formula, has_typed_fraction
from curious.engine.language.program import Literal, Program, Span
from curious.engine.parsing.tokens import Token
from curious.engine.system.errors import CuriousError
from curious.engine.system.records import record
from curious.functions import Value
from curious.functions.values import showing as values
from curious.functions.values.natives import datum
from curious.functions.values.protocol import DEFAULT_DIGITS, PlainValue

if TYPE_CHECKING:
    from curious.engine.learner.reading import Prediction

_LARGEST_BOTTOM = 10_000
_LARGEST_DOUBLE = int(sys.float_info.max)


class Status(StrEnum):
    ANSWER = "answer"
    UNSURE = "unsure"
    CLARIFY = "clarify"
    DECLINE = "decline"
    ERROR = "error"


@record(frozen=True)
class Candidate:
    program: Program
    result: Value
    confidence: float
    unused_numbers: tuple[Value, ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def remarks(self) -> list[str]:
        return [*self.notes, *not_used(self.unused_numbers)]

    @property
    def unit(self) -> str | None:
        return datum(self.result).unit_name()

    @property
    def call(self) -> str:
        return call_text(self.program)

    @property
    def value(self) -> PlainValue:
        return values.python_value(self.result)

    def text(self, digits: int) -> str:
        return "".join(equation(self.program, self.result, digits))


@record(frozen=True)
class Reply:
    question: str
    status: Status
    message: str = ""  # all that is said, unless this is an answer that shows its call
    program: Program | None = None
    result: Value | None = None
    confidence: float = 1.0
    candidates: tuple[Candidate, ...] = ()
    unused_numbers: tuple[Value, ...] = ()
    notes: tuple[str, ...] = ()
    sentence: str = ""
    assigned: str = ""  # the variable that now holds the result
    span: Span | None = None  # the part of the question that an error is about
    digits: int = DEFAULT_DIGITS
    steps: Sequence[Step] = ()
    tokens: Sequence[Token] = ()
    predictions: Sequence["Prediction"] = ()

    @classmethod
    def failure(cls, question: str, error: CuriousError) -> "Reply":
        return cls(question, Status.ERROR, as_sentence(str(error)), span=error.span)

    @property
    def closest(self) -> "Reply | Candidate":
        """The first of the readings on offer, or else the reply itself."""
        return self.candidates[0] if self.candidates else self

    @property
    def value(self) -> PlainValue | None:
        return None if self.result is None else values.python_value(self.result)

    @property
    def unit(self) -> str | None:
        return None if self.result is None else datum(self.result).unit_name()

    @property
    def exact(self) -> str | None:
        return None if self.result is None else values.exact_text(self.result)

    @property
    def call(self) -> str | None:
        """Asked again, it has the same value. Bare text takes a leading `=`, or it would be a question in quotes."""
        is_text = isinstance(self.program, Literal) and isinstance(self.program.value, str)
        return None if self.program is None else "=" * is_text + call_text(self.program)

    @property
    def unused(self) -> list[PlainValue]:
        return [values.python_value(number) for number in self.unused_numbers]

    @property
    def equation(self) -> tuple[str, str]:
        """An answer's reading and its value."""
        assert self.program is not None and self.result is not None
        reading, shown = equation(self.program, self.result, self.digits)
        return (f"{self.assigned} = " if self.assigned else "") + reading, shown

    @property
    def remarks(self) -> list[str]:
        return [*self.notes, *not_used(self.unused_numbers if self.status is Status.ANSWER else ())]

    @property
    def text(self) -> str:
        """The whole reply on one line."""
        if self.message or self.program is None or self.result is None:
            parts = [self.message]
        else:
            parts = [self.sentence, "".join(self.equation)]
        for place, candidate in enumerate(self.candidates, 1):
            parts.append(f"{place}. {candidate.text(self.digits)}")
            parts.append(f"({'; '.join([f'{candidate.confidence:.0%}', *candidate.remarks])})")
        if remarks := self.remarks:
            parts.append(f"({'; '.join(remarks)})")
        return "  ".join(filter(None, parts))

    def to_json(self) -> str:
        import json  # only some replies need it, and every start would pay

        candidates = [
            {"call": c.call, "value": json_value(c.value), "unit": c.unit, "confidence": round(c.confidence, 4)}
            for c in self.candidates
        ]
        return json.dumps(
            {
                "question": self.question,
                "status": self.status,
                "value": None if (value := self.value) is None else json_value(value),
                "unit": self.unit,
                "exact": self.exact,
                "call": self.call,
                "text": self.text,
                "confidence": round(self.confidence, 4),
                "candidates": candidates,
                "unused": json_value(self.unused),
            }
        )


def json_value(value: PlainValue) -> PlainValue:
    """JSON readers make infinity of a whole number beyond a double's range, or refuse it, so it goes as text."""
    if isinstance(value, list):
        return [json_value(item) for item in value]
    return str(fmpz(value)) if isinstance(value, int) and abs(value) > _LARGEST_DOUBLE else value


def equation(program: Program, result: Value, digits: int) -> tuple[str, str]:
    """`circle_area(3) = ` and `9π ≈ 28.27…`. The first is empty where it would only repeat the second."""
    reading, shown = formula(program), values.display(result, digits) or '""'
    if isinstance(program, Literal) or shown.startswith("y ≈") or " = " in shown or reading == shown.partition(" ≈")[0]:
        return "", shown
    if isinstance(result, bool):
        return f"{reading}: ", shown
    fraction = values.rational(result)
    if fraction is not None and 1 < fraction.q < _LARGEST_BOTTOM and "/" not in shown and has_typed_fraction(program):
        shown = f"{fraction} = {shown}"
    return (f"{reading} " if shown.startswith("≈") else f"{reading} = "), shown


def not_used(numbers: Sequence[Value]) -> list[str]:
    if not numbers:
        return []
    shown = [values.brief(number) for number in numbers[:8]] + [f"{len(numbers) - 8:,} more"] * (len(numbers) > 8)
    return [f"{', '.join(shown)} not used"]


def as_sentence(message: str) -> str:
    """A message that opens with a function's name keeps its case."""
    if message.startswith(("a ", "the ", "there ", "this ", "its ", "no ")):
        message = message[0].upper() + message[1:]
    return message if message.endswith((".", "?")) else message + "."
