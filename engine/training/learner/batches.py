"""Samples as padded tensors, and the loss on them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from curious.engine.learner.config import Routing
from curious.engine.learner.grammar import allowed
from curious.engine.learner.model.layers import EXCLUDED
from curious.engine.learner.model.network import Learner
from curious.engine.learner.padding import by_length, pad
from curious.engine.learner.vocabulary import HEADS, Vocabulary
from curious.engine.training.data.samples import Sample

IGNORED = -100
_SHORT_OUTPUT = 7


class Batch(NamedTuple):
    pieces: Tensor  # (B, L, 3)
    present: Tensor  # (B, L)
    features: Tensor  # (B, P, 7), padded on the left
    padding: Tensor  # (B,)
    steps: Tensor  # (B, T, 10)
    used: Tensor  # (B, T, P)
    categories: Tensor  # (B, T)
    category_mask: Tensor  # (B, T, categories)
    tokens: Tensor  # (B, T), a place in the output of all heads
    token_mask: Tensor  # (B, T, that output): what the right head may choose
    strays: Tensor  # (B, P): 1 where a token cannot be accounted for, 0 where it can, IGNORED where that is unknown

    def to(self, device: torch.device) -> "Batch":
        return Batch(*(tensor.to(device, non_blocking=True) for tensor in self))


@dataclass(frozen=True)
class Scores:
    """For each output token, (B, T); zero and true where there is only padding."""

    loss: Tensor
    surprise: Tensor  # minus the log probability of the token, which under Switch routing is the loss
    right: Tensor
    verdict_loss: Tensor  # (B,), of the head that marks the prompt's tokens


def batched(samples: Sequence[Sample], pieces: int) -> list[list[Sample]]:
    """Outputs are padded as well as prompts, so the long ones keep together."""
    kinds = ([sample for sample in samples if (len(sample.steps) > _SHORT_OUTPUT) == long] for long in (False, True))
    return [group for kind in kinds for group in by_length(kind, lambda sample: sample.prompt, pieces)]


def collate(samples: Sequence[Sample], vocabulary: Vocabulary) -> Batch:
    padded = pad([sample.prompt for sample in samples])
    count, longest, length = len(samples), max(len(sample.steps) for sample in samples), padded.features.shape[1]
    steps, used = np.zeros((count, longest, 10), np.int64), np.zeros((count, longest, length), np.float32)
    categories, tokens = np.full((2, count, longest), IGNORED)
    category_mask = np.zeros((count, longest, vocabulary.rows("category")), bool)
    token_mask = np.zeros((count, longest, vocabulary.size + len(vocabulary.pointers) * length), bool)
    strays = np.full((count, length), IGNORED, np.float32)
    for row, (sample, padding) in enumerate(zip(samples, padded.padding.tolist(), strict=True)):
        prompt = sample.prompt
        if sample.strays is not None:
            strays[row, padding:] = [at in sample.strays for at in range(len(prompt.tokens))]
        for at, (cursor, step) in enumerate(zip(sample.cursors, sample.steps, strict=True)):
            steps[row, at], used[row, at] = cursor.features(prompt, vocabulary, padding), cursor.used(prompt, padding)
            masks = allowed(cursor.pending[-1], prompt, vocabulary)
            categories[row, at], category_mask[row, at, list(masks)] = step.category, True
            if step.category in HEADS:
                head, mask = vocabulary.head(step.category, len(prompt.tokens), padding), masks[step.category]
                tokens[row, at], token_mask[row, at, head] = head.start + step.choice, True if mask is None else mask
    return Batch(*map(torch.from_numpy, (*padded, steps, used, categories, category_mask, tokens, token_mask, strays)))


def score(learner: Learner, batch: Batch) -> Scores:
    """Teacher-forced, in one pass."""
    prompt, cache = learner.decoder.read(learner.encoder(batch.pieces, batch.present), batch.features, batch.padding)
    categories, tokens, _ = learner.decoder.write(prompt, cache, batch.steps, batch.used, batch.padding)
    categories = categories.float().masked_fill(~batch.category_mask, EXCLUDED)
    own_head = tokens.float().masked_fill(~batch.token_mask, EXCLUDED)
    of_category = _cross_entropy(categories, batch.categories)
    loss = surprise = of_category + _cross_entropy(own_head, batch.tokens)
    if learner.config.routing == Routing.HUB:
        loss = of_category + _hub_loss(tokens.float(), own_head, batch, learner.vocabulary)
    right_category = (categories.argmax(-1) == batch.categories) | (batch.categories == IGNORED)
    right = right_category & ((own_head.argmax(-1) == batch.tokens) | (batch.tokens == IGNORED))
    marks = binary_cross_entropy_with_logits(prompt[..., -1].float(), batch.strays.clamp(min=0), reduction="none")
    judged = (batch.strays != IGNORED) & bool(learner.vocabulary.rows("verdict"))
    return Scores(loss, surprise, right, (marks * judged).sum(1))


def _cross_entropy(scores: Tensor, targets: Tensor) -> Tensor:
    return cross_entropy(scores.flatten(0, 1), targets.flatten(), reduction="none").view_as(targets)


def _hub_loss(tokens: Tensor, own_head: Tensor, batch: Batch, vocabulary: Vocabulary) -> Tensor:
    """Every head gets one more choice, "not my token", with a fixed score of 0; all but the right head must take it."""
    loss = _cross_entropy(torch.nn.functional.pad(own_head, (0, 1)), batch.tokens)
    for category in vocabulary.heads:
        scores = tokens[..., vocabulary.head(category, batch.features.shape[1])]
        others = (batch.categories != category) & (batch.categories != IGNORED)
        loss = loss + others * torch.nn.functional.softplus(scores.logsumexp(-1))
    return loss
