"""Several prompts as one set of arrays."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from curious.engine.learner.prompt import Prompt

Item = TypeVar("Item")
_SHORTEST = 12  # a shorter prompt saves little, since its output is as long


class Padded(NamedTuple):
    pieces: NDArray[np.int64]  # (B, L, 3), padded on the right
    present: NDArray[np.int64]  # (B, L)
    features: NDArray[np.int64]  # (B, P, 7), padded on the left, so that the output follows the last token
    padding: NDArray[np.int64]  # (B,), of the features


def pad(prompts: Sequence[Prompt]) -> Padded:
    length = max(len(prompt.tokens) for prompt in prompts)
    pieces = np.zeros((len(prompts), max(len(prompt.pieces) for prompt in prompts), 3), np.int64)
    present = np.zeros(pieces.shape[:2], np.int64)
    features = np.zeros((len(prompts), length, prompts[0].features.shape[1]), np.int64)
    for row, prompt in enumerate(prompts):
        pieces[row, : len(prompt.pieces)], present[row, : len(prompt.pieces)] = prompt.pieces, 1
        features[row, length - len(prompt.tokens) :] = prompt.features
    return Padded(pieces, present, features, np.array([length - len(prompt.tokens) for prompt in prompts], np.int64))


def by_length(items: Iterable[Item], prompt_of: Callable[[Item], Prompt], pieces: int) -> list[list[Item]]:
    """Groups of about one length, each of at most so many pieces once padded, or of one item."""
    groups: list[list[Item]] = []
    for item in sorted(items, key=lambda item: len(prompt_of(item).pieces)):
        if not groups or (len(groups[-1]) + 1) * max(len(prompt_of(item).pieces), _SHORTEST) > pieces:
            groups.append([])
        groups[-1].append(item)
    return groups
