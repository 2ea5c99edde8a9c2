"""The thesis's baseline: torch's own Transformer over one flat vocabulary of (category, token) pairs.

It has no category signal, docstrings, towers or heads. A number is copied by naming its position in the prompt.
It answers to the same `read` and `write` as the Curious Learner, so that both share the data, trainer and search.
"""

import torch
from torch import Tensor, nn

from curious.engine.learner.config import LearnerConfig
from curious.engine.learner.model.layers import EXCLUDED, Cache
from curious.engine.learner.prompt import MAX_PIECES
from curious.engine.learner.vocabulary import Task, Vocabulary


class VanillaDecoder(nn.Module):
    sinusoids: Tensor

    def __init__(
        self, config: LearnerConfig, vocabulary: Vocabulary, sentence_width: int, signature_width: int
    ) -> None:
        super().__init__()
        self.vocabulary, self.heads = vocabulary, config.heads
        width = config.width
        phase = torch.arange(MAX_PIECES)[:, None] / 10_000 ** (torch.arange(0, width, 2) / width)
        self.register_buffer("sinusoids", torch.cat([phase.sin(), phase.cos()], -1))
        self.project = nn.Linear(sentence_width, width)
        self.symbols = nn.Embedding(vocabulary.size + vocabulary.rows("category"), width)
        self.pointed = nn.Embedding(MAX_PIECES + 1, width)
        self.tasks = nn.Embedding(len(Task), width)
        layer = nn.TransformerDecoderLayer(
            width, config.heads, config.feed_forward, 0, batch_first=True, norm_first=True
        )
        self.layers = nn.TransformerDecoder(layer, config.common_blocks + config.tower_blocks, nn.LayerNorm(width))
        headless = [category for category in range(vocabulary.rows("category")) if category not in vocabulary.heads]
        self.widths = [vocabulary.size, len(vocabulary.pointers) * MAX_PIECES, len(headless)]
        self.in_order = torch.tensor([*vocabulary.heads, *headless]).argsort().tolist()
        self.head = nn.Linear(width, sum(self.widths))
        verdicts = vocabulary.rows("verdict")
        self.verdicts = nn.Linear(width, verdicts) if verdicts else None

    def read(self, encoded: Tensor, features: Tensor, padding: Tensor | None = None) -> tuple[Tensor, Cache]:
        words = self.project(encoded.gather(1, features[..., :1].expand(-1, -1, encoded.shape[-1])))
        prompt = words + self.sinusoids[: words.shape[1]].flip(0)
        # The cache holds the output's embeddings, after one row for each token of the prompt.
        verdicts = [] if self.verdicts is None else [self.verdicts(prompt)]
        return torch.cat([prompt, *verdicts], -1), [torch.zeros_like(prompt)]

    def write(
        self, prompt: Tensor, cache: Cache, steps: Tensor, used: Tensor, padding: Tensor | None = None
    ) -> tuple[Tensor, Tensor, Cache]:
        length, pointer = prompt.shape[1], steps[..., 1]
        # Positions count from the end of the prompt, which padding on the left does not move.
        embedded = self.symbols(steps[..., 0]) + self.pointed((length + 1 - pointer) * (pointer > 0))
        longer = torch.cat([*cache, embedded + self.tasks(steps[..., 5])], 1)
        output = longer[:, length:]
        order = torch.arange(output.shape[1], device=prompt.device)
        absent = None if padding is None else torch.arange(length).to(padding) < padding[:, None]
        states = self.layers(
            output + self.sinusoids[order],
            prompt[..., : output.shape[-1]].expand(output.shape[0], -1, -1),
            tgt_mask=order > order[:, None],
            tgt_is_causal=True,
            memory_mask=None if absent is None else self._for_each_head(absent, output.shape[1]),
        )
        flat = self.head(states[:, -steps.shape[1] :]).float()
        named, pointers, others = flat.split(self.widths, -1)
        pointers = pointers.unflatten(-1, (-1, MAX_PIECES))[..., :length].flip(-1)
        if absent is not None:
            pointers = pointers.masked_fill(absent[:, None, None], EXCLUDED)
        tokens = torch.cat([named, pointers.flatten(2)], -1)
        # One softmax over everything, written as the share of each category times the share within it.
        totals = [
            tokens[..., self.vocabulary.head(category, length)].logsumexp(-1, keepdim=True)
            for category in self.vocabulary.heads
        ]
        return torch.cat([*totals, others], -1)[..., self.in_order], tokens, [longer]

    def _for_each_head(self, absent: Tensor, outputs: int) -> Tensor:
        """In full, since onnxruntime does not spread a mask over the outputs."""
        return absent[:, None, None].expand(-1, self.heads, outputs, -1).flatten(0, 1)
