"""The one decoding loop: a beam search that follows the signature constraint."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from curious.engine.learner.grammar import Cursor, allowed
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


def search(runtime: Runtime, prompt: Prompt, vocabulary: Vocabulary, width: int) -> list[Output]:
    """Finished outputs, likeliest first."""
    states, cache = runtime.read(prompt)
    beam, finished = [Output(1.0, Cursor.start(prompt.task))], list[Output]()
    for _ in range(LONGEST_OUTPUT):
        steps = np.array([[output.cursor.features(prompt, vocabulary)] for output in beam], dtype=np.int64)
        used = np.array([[output.cursor.used(prompt)] for output in beam])
        categories, choices, cache = runtime.write(states, cache, steps, used)
        options = [
            (output.probability * odds[0] * odds[1], row, step, odds)
            for row, output in enumerate(beam)
            for step, odds in _next_steps(output.cursor, categories[row, 0], choices[row, 0], prompt, vocabulary)
        ]
        options.sort(reverse=True)
        floor = NEGLIGIBLE * max([options[0][0], *(output.probability for output in finished)])
        longer = [
            (row, Output(probability, beam[row].cursor.after(step, vocabulary), (*beam[row].odds, odds)))
            for probability, row, step, odds in options[:width]
            if probability >= floor
        ]
        finished += [output for _, output in longer if not output.cursor.pending]
        beam = [output for _, output in longer if output.cursor.pending]
        if not beam:
            break
        if (rows := [row for row, output in longer if output.cursor.pending]) != list(range(len(cache))):
            cache = cache[rows]
    return sorted(finished, key=lambda output: -output.probability)


def _next_steps(
    cursor: Cursor, categories: Array, choices: Array, prompt: Prompt, vocabulary: Vocabulary
) -> Iterator[tuple[Step, tuple[float, float]]]:
    """The Category Router: each likely category sends the search to its own head."""
    masks = allowed(cursor.pending[-1].want, prompt, vocabulary)
    for (category, mask), chance in zip(masks.items(), _softmax(categories[list(masks)]).tolist(), strict=True):
        if chance < NEGLIGIBLE / 2:
            continue
        if category not in HEADS:
            yield Step(category), (chance, 1.0)
            continue
        scores = choices[vocabulary.head(category, len(prompt.tokens))]
        chances = _softmax(scores if mask is None else np.where(mask, scores, -np.inf))
        for choice in np.flatnonzero(chances >= NEGLIGIBLE * chances.max()).tolist():
            yield Step(category, choice), (chance, float(chances[choice]))


def _softmax(scores: Array) -> Array:
    weights: Array = np.exp(scores - scores.max())
    weights /= weights.sum()
    return weights
