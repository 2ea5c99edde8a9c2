"""One way to read a question, and the evidence for and against it."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from flint import fmpq

from curious.engine.evaluation.evaluator import Evaluation
from curious.engine.language.program import AGAIN, DECLINE, Call, Hole, Literal, Program, Span, children, is_call, walk
from curious.engine.parsing.tokens import Subtype, Tag, Token, Type
from curious.engine.system.records import record, replace
from curious.functions import Number, Value

_STORY_FUNCTIONS = frozenset(
    (
        "addition subtraction multiplication division floor_division modulus ceil floor gcd lcm absolute_difference sum"
    ).split()
)
_STORY_WORDS = 16
# Parts an earlier question from the follow-up that revises it.
THEN = "¶"


class Prediction(NamedTuple):
    """One output token of the network, with the odds of its category and of the token within that."""

    category: str
    token: str
    category_probability: float
    token_probability: float


@record()
class Reading:
    program: Program
    probability: float  # the network's, summed over the programs that give the same value
    predictions: tuple[Prediction, ...]
    value: Value | None = None  # None where it is no calculation, fails, or would take long
    evaluation: Evaluation | None = None  # what gave that value
    unused: tuple[Value, ...] = ()
    confidence: float = 0.0
    sure: bool = False
    is_senseless: bool = False  # too unlikely to be offered
    misfits: bool = False  # its kinds or dimensions do not fit together, or leave a unit that nobody means
    stray: tuple[float, int] | None = None  # the token least accounted for: its logit and its position
    objection: str = ""  # why it is not sure, where that can be said

    @property
    def computes(self) -> bool:
        return not is_call(self.program, DECLINE) and not is_call(self.program, AGAIN)

    @property
    def is_arithmetic(self) -> bool:
        return all(node.name in _STORY_FUNCTIONS for node in walk(self.program) if isinstance(node, Call))

    def doubted(self, objection: str = "") -> "Reading":
        return replace(self, sure=False, objection=objection, confidence=min(self.confidence, 0.5))


Variant = Callable[[Program], Reading]  # the best reading with another program, evaluated


def is_story(tokens: Sequence[Token], likeliest: Reading) -> bool:
    """A long question that needs only school arithmetic. These are misread most, so they are judged apart."""
    return sum(not token.is_symbol for token in tokens) >= _STORY_WORDS and likeliest.is_arithmetic


def left_out(program: Program, tokens: Sequence[Token]) -> list[Token]:
    """The tokens that the program does not copy. What a follow-up revises is meant to be left out."""
    spans: list[Span] = [node.span for node in _written(program) if node.span]
    texts = [token.text for token in tokens]
    start = len(texts) - 1 - texts[::-1].index(THEN) if THEN in texts else 0
    replaced = set(texts[:start])
    left = [token for token in tokens[start:] if token.text not in replaced]
    for first, end in spans:
        left = [token for token in left if token.span[1] <= first or end <= token.span[0]]
    return left


def unused_numbers(program: Program, tokens: Sequence[Token]) -> tuple[Value, ...]:
    nodes = [node for node in _written(program) if not node.span]
    constants = [node.value for node in nodes if isinstance(node, Literal)]
    named = {part for node in nodes if isinstance(node, Call) for part in node.name.split("_")}
    unused = []
    for token in left_out(program, tokens):
        is_aside = token.incidental and not (token.tag is Tag.QUANTITY and token.subtype is Subtype.FRACTION)
        if token.program is None or is_aside or token.type is Type.MOMENT or token.text in named:
            continue
        if (number := token.number) is not None and (number in constants or (number and 1 / number in constants)):
            continue
        unused += [
            Number.of(n.value) for n in walk(token.program) if isinstance(n, Literal) and isinstance(n.value, fmpq)
        ]
    return tuple(unused)


def evidence(
    reading: Reading, readings: Sequence[Reading], tokens: Sequence[Token], cues: Mapping[str, Sequence[str]]
) -> dict[str, float]:
    """What the calibration weighs. `cues` gives, for a maths word, the functions that nearly always go with it.

    Whether the program fails is left out on purpose: "5 divided by 0" must not be re-read as something that works.
    """
    nodes = _written(reading.program)
    names = {node.name for node in nodes if isinstance(node, Call)}
    numbers = [token for token in tokens if token.is_numeric and not token.incidental]
    words = [token.text.lower() for token in tokens if token.is_word or token.is_symbol]
    copies = Counter(node.span for node in nodes if node.span)
    rival = max((other.probability for other in readings if other is not reading), default=0.0)
    computes = not is_call(reading.program, DECLINE)
    left = [token.tag for token in left_out(reading.program, tokens)]
    stray = min(max(reading.stray[0], -6.0), 4.0) + 6 if reading.stray else 0.0
    return {
        "bias": 1.0,
        "log probability": math.log(max(reading.probability, 1e-4)),
        "log doubt": math.log(max(1 - reading.probability, 3e-4)),
        "margin": reading.probability - rival,
        "declines": not computes,
        "unlikely decline": math.log(max(reading.probability, 1e-4)) * (not computes),
        "stray word": stray * computes,
        "misfits": reading.misfits,
        "leaves a unit": computes and Tag.UNIT in left,
        "leaves a moment": computes and (Tag.DATE in left or Tag.CLOCK in left),
        "asks back": any(isinstance(node, Hole) for node in nodes),
        "leaves a number": computes and bool(reading.unused),
        "numbers left": min(len(reading.unused), 3) * computes,
        "copies twice": any(count > 1 for count in copies.values()),
        "constants": min(sum(isinstance(node, Literal) and not node.span for node in nodes), 3),
        "maths words left": min(sum(word in cues and names.isdisjoint(cues[word]) for word in set(words)), 2)
        * computes,
        "calls": min(sum(isinstance(node, Call) and node.name != AGAIN for node in nodes), 8),
        "numbers": math.log1p(len(numbers)),
        "words": math.log1p(sum(token.is_word for token in tokens)),
        **_sense(reading, numbers),
    }


def _written(program: Program) -> list[Program]:
    """The nodes that the network wrote; what it copied counts as one."""
    nodes = [program]
    for node in nodes:
        if not node.span:
            nodes += children(node)
    return nodes


def _sense(reading: Reading, numbers: Sequence[Token]) -> dict[str, float]:
    """Counting things seldom gives a negative number, or a fraction that never ends."""
    values = [step.value for step in reading.evaluation.steps] if reading.evaluation else []
    steps = [value.rational for value in values if isinstance(value, Number) and value.rational is not None]
    counts = all(token.type is Type.INTEGER and token.subtype is not Subtype.PERCENT for token in numbers)
    return {
        "turns negative": any(step < 0 for step in steps) and all(t.subtype is not Subtype.NEGATIVE for t in numbers),
        "ends in a fraction": counts and bool(steps) and steps[-1].q != 1,
        "never ends": counts and bool(steps) and 100 % steps[-1].q != 0,
        "divides evenly": counts and is_call(reading.program, "division") and bool(steps) and steps[-1].q == 1,
    }
