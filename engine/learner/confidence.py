"""How likely a reading is to be right: a logistic model over its evidence, fitted after training."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from curious.engine.language.program import Call, walk
from curious.engine.learner.reading import Reading, evidence, is_story
from curious.engine.parsing.tokens import Token, Type
from curious.functions import REGISTRY

QUESTION, STORY, MEASURES, MATHS = "question", "story", "measures", "maths"
# Stories that people write stray further from the held-out ones than other questions do, so they need more.
SURE = {QUESTION: 0.9, STORY: 0.96, MEASURES: 0.9, MATHS: 0.9}
SENSELESS = 0.04  # a story's best reading is offered however unlikely, since all of them are
_MEASURING = frozenset({"convert", "with_units", "convert_ingredient", "in_zone", "today", "now"})


@dataclass(frozen=True)
class Calibration:
    """Without weights, a reading's confidence is the network's own probability."""

    weights: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    cues: Mapping[str, Sequence[str]] = field(default_factory=dict)
    sure: Mapping[str, float] = field(default_factory=dict)  # thresholds that differ from the usual ones

    def rank(self, readings: Sequence[Reading], tokens: Sequence[Token]) -> list[Reading]:
        """Sets each reading's confidence. `readings` come likeliest first."""
        kind = kind_of(tokens, readings)
        weights = self.weights.get(kind) or self.weights.get(QUESTION)
        odds = [
            math.exp(
                sum(weights.get(name, 0) * size for name, size in evidence(r, readings, tokens, self.cues).items())
            )
            for r in readings
            if weights
        ]
        for at, reading in enumerate(readings):
            # The 1 stands for the chance that none of them is right.
            reading.confidence = odds[at] / (1 + sum(odds)) if odds else min(reading.probability, 1.0)
            reading.sure = reading.confidence >= self.sure.get(kind, SURE[kind])
            reading.is_senseless = bool(odds) and kind != STORY and reading.confidence < SENSELESS
        return sorted(readings, key=lambda reading: -reading.confidence)


def kind_of(tokens: Sequence[Token], readings: Sequence[Reading]) -> str:
    """The domain of the likeliest reading. Each has a model of its own."""
    if is_story(tokens, readings[0]):
        return STORY
    nodes = walk(readings[0].program)
    newer = [f for node in nodes if isinstance(node, Call) and (f := REGISTRY.get(node.name)) and not f.from_thesis]
    if any(function.name in _MEASURING for function in newer) or any(t.type is Type.MOMENT for t in tokens):
        return MEASURES
    return MATHS if newer else QUESTION
