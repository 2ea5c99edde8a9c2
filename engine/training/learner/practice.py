"""More practice on what the network misses: with few samples to spend, a rare wording is otherwise never learned."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random

from curious.engine.training.data.alignment import UnalignedError
from curious.engine.training.data.samples import Sample

MISSED_LOSS = 1.0  # in nats; the terms of a sum in the other order cost about 0.7
MOST_REPEATS = 3  # so that templates which contradict each other do not take over


class Practice:
    """Up to `share` of the draws fill a missed sample's template anew."""

    def __init__(self, share: float, seed: int) -> None:
        self._share, self._random = share, Random(seed)
        self._missed: list[tuple[Callable[[], Sample], int]] = []

    def mark(self, samples: Sequence[Sample], losses: Sequence[float]) -> None:
        for sample, loss in zip(samples, losses, strict=True):
            if self._share and sample.redraw and loss > MISSED_LOSS and sample.repeats < MOST_REPEATS:
                self._missed.append((sample.redraw, sample.repeats + 1))

    def draw(self, fresh: Callable[[], Sample]) -> Sample:
        if self._missed and self._random.random() < self._share:
            redraw, repeats = self._missed.pop(self._random.randrange(len(self._missed)))
            with suppress(UnalignedError):
                return replace(redraw(), redraw=redraw, repeats=repeats)
        return fresh()
