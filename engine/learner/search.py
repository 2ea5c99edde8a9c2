"""The one decoding loop: a beam search that follows the signature constraint."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from curious.engine.learner.grammar import Cursor, allowed
from curious.engine.learner.padding import pad
from curious.engine.learner.prompt import Prompt
from curious.engine.learner.runtime import Array, Runtime
from curious.engine.learner.vocabulary import HEADS, Step, Vocabulary

LONGEST_OUTPUT = 64
# An output this much less likely than the best is dropped, so a clear question costs no more than greedy decoding.
NEGLIGIBLE = 0.01


class Output(NamedTuple):
    probability: float
    cursor: Cursor
    odds: tuple[tuple[float, float], ...] = ()  # for each step, of its category and of its token within that
    stray: tuple[float, int] | None = None  # the token least accounted for: its logit and its position


def search(runtime: Runtime, prompts: Sequence[Prompt], vocabulary: Vocabulary, width: int) -> list[list[Output]]:
    """For each prompt its finished outputs, likeliest first."""
    beams = [_Beam(prompt, vocabulary, width) for prompt in prompts]
    for group in runtime.groups(beams, lambda beam: beam.prompt):
        _write_together(runtime, group, vocabulary)
    return [sorted(beam.finished, key=lambda output: -output.probability) for beam in beams]


def _write_together(runtime: Runtime, beams: Sequence["_Beam"], vocabulary: Vocabulary) -> None:
    padded = pad([beam.prompt for beam in beams])
    memory, rows = runtime.read(padded), list(range(len(beams)))
    writing = list(zip(beams, padded.padding.tolist(), strict=True))
    if vocabulary.rows("verdict"):
        for (beam, padding), logits in zip(writing, runtime.verdicts(memory), strict=True):
            beam.open[0] = beam.open[0]._replace(stray=(float(logits[padding:].max()), int(logits[padding:].argmax())))
    for _ in range(LONGEST_OUTPUT):
        places = [(output.cursor, beam.prompt, padding) for beam, padding in writing for output in beam.open]
        steps = np.array([cursor.features(prompt, vocabulary, padding) for cursor, prompt, padding in places], np.int64)
        used = np.array([cursor.used(prompt, padding) for cursor, prompt, padding in places])
        categories, choices, memory = runtime.write(memory, rows, steps[:, None], used[:, None])
        rows, first = [], 0
        for beam, padding in writing:
            last = first + len(beam.open)
            rows += [first + row for row in beam.advance(categories[first:last, 0], choices[first:last, 0], padding)]
            first = last
        if not (writing := [(beam, padding) for beam, padding in writing if beam.open]):
            break


class _Beam:
    def __init__(self, prompt: Prompt, vocabulary: Vocabulary, width: int) -> None:
        self.prompt, self.vocabulary, self.width = prompt, vocabulary, width
        self.open = [Output(1.0, Cursor.start(prompt.task))]
        self.finished: list[Output] = []

    def advance(self, categories: Array, choices: Array, padding: int) -> list[int]:
        """Takes the scores for each open output. Returns which of them each new open output goes on from."""
        options = [
            (output.probability * odds[0] * odds[1], row, step, odds)
            for row, output in enumerate(self.open)
            for step, odds in self._next_steps(output.cursor, categories[row], choices[row], padding)
        ]
        options.sort(reverse=True)
        floor = NEGLIGIBLE * max([options[0][0], *(output.probability for output in self.finished)])
        longer = [
            (row, Output(probability, last.cursor.after(step, self.vocabulary), (*last.odds, odds), last.stray))
            for probability, row, step, odds in options[: self.width]
            for last in [self.open[row]]
            if probability >= floor
        ]
        self.finished += [output for _, output in longer if not output.cursor.pending]
        self.open = [output for _, output in longer if output.cursor.pending]
        return [row for row, output in longer if output.cursor.pending]

    def _next_steps(
        self, cursor: Cursor, categories: Array, choices: Array, padding: int
    ) -> Iterator[tuple[Step, tuple[float, float]]]:
        """The Category Router: each likely category sends the search to its own head."""
        masks = allowed(cursor.pending[-1], self.prompt, self.vocabulary)
        for (category, mask), chance in zip(masks.items(), _softmax(categories[list(masks)]).tolist(), strict=True):
            if chance < NEGLIGIBLE / 2:
                continue
            if category not in HEADS:
                yield Step(category), (chance, 1.0)
                continue
            scores = choices[self.vocabulary.head(category, len(self.prompt.tokens), padding)]
            chances = _softmax(scores if mask is None else np.where(mask, scores, -np.inf))
            for choice in np.flatnonzero(chances >= NEGLIGIBLE * chances.max()).tolist():
                yield Step(category, choice), (chance, float(chances[choice]))


def _softmax(scores: Array) -> Array:
    weights: Array = np.exp(scores - scores.max())
    weights /= weights.sum()
    return weights
