"""The one decoding loop: a beam search that follows the signature constraint."""

from collections.abc import Iterator, Sequence
from math import exp
from typing import NamedTuple

import numpy as np

from curious.engine.learner.grammar import Cursor, allowed
from curious.engine.learner.prompt import Prompt
from curious.engine.learner.runtime import Array, Runtime
from curious.engine.learner.vocabulary import HEADS, Step, Vocabulary

LONGEST_OUTPUT = 64
# An output this much less likely than the best is dropped, so a clear question costs no more than greedy decoding.
NEGLIGIBLE = 0.01
_NEVER = np.float32(-np.inf)


class Output(NamedTuple):
    probability: float
    cursor: Cursor
    odds: tuple[tuple[float, float], ...] = ()  # for each step, of its category and of its token within that
    stray: tuple[float, int] | None = None  # the token least accounted for: its logit and its position


def search(runtime: Runtime, prompts: Sequence[Prompt], vocabulary: Vocabulary, width: int) -> list[list[Output]]:
    """For each prompt its finished outputs, likeliest first."""
    found: dict[int, list[Output]] = {}
    for group in runtime.read(prompts):
        starts = zip(group.places, group.padding, group.verdicts, strict=True)
        beams = {at: _Beam(prompts[at], vocabulary, width, padding, verdicts) for at, padding, verdicts in starts}
        _write_together(runtime, list(beams.values()), group.memory, vocabulary)
        found |= {at: sorted(beam.finished, key=lambda output: -output.probability) for at, beam in beams.items()}
    return [found[at] for at in range(len(prompts))]


def _write_together(runtime: Runtime, writing: Sequence["_Beam"], memory: object, vocabulary: Vocabulary) -> None:
    rows = list(range(len(writing)))
    for _ in range(LONGEST_OUTPUT):
        places = [(output.cursor, beam) for beam in writing for output in beam.open]
        steps = np.array([cursor.features(beam.prompt, vocabulary, beam.padding) for cursor, beam in places], np.int64)
        used = np.array([cursor.used(beam.prompt, beam.padding) for cursor, beam in places])
        categories, choices, memory = runtime.write(memory, rows, steps[:, None], used[:, None])
        scores = enumerate(zip(categories[:, 0].tolist(), choices[:, 0], strict=True))
        rows = [row for beam in writing for row in beam.advance(scores)]
        if not (writing := [beam for beam in writing if beam.open]):
            break


class _Beam:
    def __init__(self, prompt: Prompt, vocabulary: Vocabulary, width: int, padding: int, verdicts: Array) -> None:
        self.prompt, self.vocabulary, self.width, self.padding = prompt, vocabulary, width, padding
        worst = int(verdicts[padding:].argmax())
        stray = (float(verdicts[padding + worst]), worst) if vocabulary.rows("verdict") else None
        self.open = [Output(1.0, Cursor.start(prompt.task), (), stray)]
        self.finished: list[Output] = []

    def advance(self, scores: Iterator[tuple[int, tuple[list[float], Array]]]) -> list[int]:
        """Takes a row of scores for each open output. Returns the row that each new open output goes on from."""
        options = [
            (output.probability * odds[0] * odds[1], row, step, odds, output)
            for output, (row, (categories, choices)) in zip(self.open, scores, strict=False)
            for step, odds in self._next_steps(output.cursor, categories, choices)
        ]
        options.sort(reverse=True)
        floor = NEGLIGIBLE * max([options[0][0], *[output.probability for output in self.finished]])
        self.open, rows = [], []
        for probability, row, step, odds, last in options[: self.width]:
            if probability >= floor:
                longer = Output(probability, last.cursor.after(step, self.vocabulary), (*last.odds, odds), last.stray)
                (self.open if longer.cursor.pending else self.finished).append(longer)
                rows += [row] * bool(longer.cursor.pending)
        return rows

    def _next_steps(
        self, cursor: Cursor, categories: list[float], choices: Array
    ) -> Iterator[tuple[Step, tuple[float, float]]]:
        """The Category Router: each likely category sends the search to its own head."""
        masks = allowed(cursor.pending[-1], self.prompt, self.vocabulary)
        top = max([categories[category] for category in masks])
        weights = [exp(categories[category] - top) for category in masks]
        total = sum(weights)
        for (category, mask), weight in zip(masks.items(), weights, strict=True):
            if (chance := weight / total) < NEGLIGIBLE / 2:
                continue
            if category not in HEADS:
                yield Step(category), (chance, 1.0)
                continue
            scores = choices[self.vocabulary.head(category, len(self.prompt.tokens), self.padding)]
            for choice, within in _likely(scores if mask is None else np.where(mask, scores, _NEVER)):
                yield Step(category, choice), (chance, within)


def _likely(scores: Array) -> Iterator[tuple[int, float]]:
    """The choices that are not negligible, with their softmax."""
    weights = np.exp(scores - scores[scores.argmax()])
    total = float(np.add.reduce(weights))
    return ((choice, weights.item(choice) / total) for choice in (weights >= NEGLIGIBLE).nonzero()[0].tolist())
