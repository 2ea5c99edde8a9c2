"""How likely a reading is to be right: a logistic model over its evidence, fitted after training."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from curious.engine.language.program import DECLINE, Hole, is_call, walk
from curious.engine.learner.reading import Reading, evidence, is_story
from curious.engine.parsing.tokens import Token

QUESTION, STORY = "question", "story"
# Stories that people write stray further from the held-out ones than other questions do, so they need more.
SURE = {QUESTION: 0.9, STORY: 0.96}


@dataclass(frozen=True)
class Calibration:
    """Without weights, a reading's confidence is the network's own probability."""

    weights: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    cues: Mapping[str, Sequence[str]] = field(default_factory=dict)

    def rank(self, readings: Sequence[Reading], tokens: Sequence[Token]) -> list[Reading]:
        """Sets each reading's confidence. `readings` come likeliest first."""
        kind = kind_of(tokens, readings)
        weights = self.weights.get(kind)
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
            reading.sure = reading.confidence >= SURE[kind]
        # Declines are nearly always right, which lifts even an unlikely one. Asking back asserts nothing either.
        asks_back = any(isinstance(node, Hole) for node in walk(readings[0].program))
        return sorted(readings, key=lambda r: (asks_back and is_call(r.program, DECLINE), -r.confidence))


def kind_of(tokens: Sequence[Token], readings: Sequence[Reading]) -> str:
    return STORY if is_story(tokens, readings[0]) else QUESTION
