"""The Curious Learner in torch.

Shapes: B samples, L word pieces, P prompt tokens (padded on the left), T new output tokens, S tokens already read
or written, D width, H heads, F functions. The prompt never attends to the output, so the thesis's one stream is
computed in two parts: `read` for the prompt, and `write` for any number of output tokens after it.
"""

import math
from collections.abc import Iterator, Sequence

import torch
from torch import Tensor, nn
from transformers import PreTrainedModel

from curious.engine.learner.config import LearnerConfig
from curious.engine.learner.vocabulary import DESCRIBED_PARAMETERS, Task, Vocabulary
from curious.engine.parsing.tokens import VALUE_TYPES

FEWEST_WAVES = 10
POINTER_WIDTH = 64
REACH = 8  # a pointer tells apart this many positions either side of the last one
POINTER_ROWS = POINTER_WIDTH + 1 + 2 * REACH + 1
EXCLUDED = -1e4

Cache = Sequence[Tensor]


class SentenceEncoder(nn.Module):
    """The pretrained encoder. It is also told each piece's type, so that it can tell a variable from a word."""

    def __init__(self, transformer: PreTrainedModel, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.transformer = transformer
        self.types = nn.Embedding(vocabulary.rows("type"), transformer.config.hidden_size)
        self.subtypes = nn.Embedding(vocabulary.rows("subtype"), transformer.config.hidden_size)
        nn.init.zeros_(self.types.weight)
        nn.init.zeros_(self.subtypes.weight)

    def forward(self, pieces: Tensor, present: Tensor | None = None) -> Tensor:
        ids, types, subtypes = pieces.unbind(-1)  # (B, L) each
        embedded = self.transformer.get_input_embeddings()(ids) + self.types(types) + self.subtypes(subtypes)
        states: Tensor = self.transformer(inputs_embeds=embedded, attention_mask=present).last_hidden_state
        return states


class CategoryAndTaskEncoder(nn.Module):
    """One fixed sinusoid each for type, subtype, sub-subtype and task, summed and scaled to peak 1."""

    waves: Tensor
    first_rows: Tensor

    def __init__(self, width: int, rows: Sequence[int] = (0, 0, 0, 0)) -> None:
        """Each axis has a wave for each of its `rows`. The thesis's modulations go on as the triangular numbers."""
        super().__init__()
        time, counts = torch.arange(width) / 1024, [max(count, FEWEST_WAVES) for count in rows]
        modulations = torch.tensor([5, 9, *(n * (n + 1) // 2 for n in range(5, max(counts) + 3))])
        phase = [2 * math.pi * (100 * axis + modulations[:n])[:, None] * time for axis, n in enumerate(counts, 1)]
        waves = torch.cat([phase[0].sin(), 0.8 * phase[1].cos(), 0.6 * phase[2].sin(), 0.4 * phase[3].cos()])
        self.register_buffer("waves", waves)
        self.register_buffer("first_rows", torch.tensor([0, *counts[:-1]]).cumsum(0))

    def forward(self, maps: Tensor) -> Tensor:
        signal = nn.functional.embedding(maps + self.first_rows, self.waves).sum(-2)  # (B, T, 4) -> (B, T, D)
        return signal / signal.abs().amax(-1, keepdim=True)


class Attention(nn.Module):
    def __init__(self, heads: int) -> None:
        super().__init__()
        self.heads = heads

    def forward(self, query: Tensor, keys: Tensor, values: Tensor, bias: Tensor) -> Tensor:
        query, keys, values = (part.unflatten(-1, (self.heads, -1)).transpose(1, 2) for part in (query, keys, values))
        weights = (query @ keys.transpose(2, 3) * query.shape[-1] ** -0.5 + bias).softmax(-1)  # (B, H, T, S)
        mixed: Tensor = weights @ values
        return mixed.transpose(1, 2).flatten(2)


class Block(nn.Module):
    """Attention, then a feed-forward layer. The thesis normalises after each; before is steadier in a short run."""

    def __init__(self, config: LearnerConfig) -> None:
        super().__init__()
        self.attention = Attention(config.heads)
        self.norm = nn.RMSNorm(config.width, eps=1e-6)
        self.query = nn.Linear(config.width, config.width)
        self.key_value = nn.Linear(config.width, 2 * config.width)
        self.mix = nn.Linear(config.width, config.width)
        self.feed_forward = nn.Sequential(
            nn.RMSNorm(config.width, eps=1e-6),
            nn.Linear(config.width, config.feed_forward),
            nn.PReLU(),
            nn.Linear(config.feed_forward, config.width),
        )
        self.dropout = nn.Dropout(0)  # the trainer sets the share

    def remember(self, states: Tensor) -> list[Tensor]:
        """Keys and values, (B, T, D) each."""
        return list(self.key_value(self.norm(states)).chunk(2, -1))

    def forward(self, states: Tensor, keys: Tensor, values: Tensor, bias: Tensor) -> Tensor:
        states = states + self.dropout(self.mix(self.attention(self.query(self.norm(states)), keys, values, bias)))
        result: Tensor = states + self.dropout(self.feed_forward(states))
        return result


def _blocks(stack: nn.ModuleList) -> Iterator[Block]:
    return (block for block in stack if isinstance(block, Block))


class FunctionTable(nn.Module):
    """Functions are known by their docstrings and signatures, so a new one needs a row here and nothing else."""

    docstrings: Tensor  # (F, sentence width)
    signatures: (
        Tensor  # (F + 1, 1 + DESCRIBED_PARAMETERS, signature width): the whole, then each parameter; row 0 is none
    )

    def __init__(self, functions: int, sentence_width: int, signature_width: int, width: int) -> None:
        super().__init__()
        self.register_buffer("docstrings", torch.zeros(functions, sentence_width))
        self.register_buffer("signatures", torch.zeros(functions + 1, 1 + DESCRIBED_PARAMETERS, signature_width))
        self.project = nn.Linear(sentence_width, width)
        self.residual = nn.Parameter(0.3 * torch.randn(functions, width))
        self.norm = nn.RMSNorm(width, eps=1e-6)
        self.signature_query = nn.Linear(width, signature_width)
        self.signature_mix = nn.Linear(signature_width, width)

    def embeddings(self) -> Tensor:
        vectors: Tensor = self.project(self.docstrings) + self.residual
        return vectors

    def attend(self, states: Tensor, function: Tensor) -> Tensor:
        """Cross-attention to the signature of each position's open function."""
        rows = self.signatures[function]  # (B, T, 6, signature width)
        query = self.signature_query(self.norm(states)).unsqueeze(2)
        weights = (query * rows).sum(-1, keepdim=True).mul(rows.shape[-1] ** -0.5).softmax(2)
        result: Tensor = states + self.signature_mix((weights * rows).sum(2))
        return result


class Decoder(nn.Module):
    slopes: Tensor

    def __init__(
        self, config: LearnerConfig, vocabulary: Vocabulary, sentence_width: int, signature_width: int
    ) -> None:
        super().__init__()
        width = config.width
        self.project = nn.Linear(sentence_width, width)
        self.project_norm = nn.RMSNorm(width, eps=1e-6)
        self.signal = CategoryAndTaskEncoder(width, [*map(vocabulary.rows, ("type", "subtype", "role")), len(Task)])
        self.functions = FunctionTable(len(vocabulary.functions), sentence_width, signature_width, width)
        self.symbols = nn.Parameter(
            0.5 * torch.randn(vocabulary.size - len(vocabulary.functions) + vocabulary.rows("category"), width)
        )
        self.wants = nn.Embedding(vocabulary.rows("want"), width)
        self.roles = nn.Embedding(vocabulary.rows("role"), width)
        for table in (self.wants, self.roles):
            nn.init.normal_(table.weight, std=0.3)
        self.context = nn.Linear(3 * width, width)
        self.register_buffer("slopes", 2.0 ** -torch.arange(1.0, config.heads + 1)[:, None, None])
        self.common = nn.ModuleList(Block(config) for _ in range(config.common_blocks))
        self.category_tower = nn.ModuleList(Block(config) for _ in range(config.tower_blocks))
        self.token_tower = nn.ModuleList(Block(config) for _ in range(config.tower_blocks))
        self.prompt_norm, self.category_norm, self.token_norm = (nn.RMSNorm(width, eps=1e-6) for _ in range(3))
        self.category_head = nn.Linear(width, vocabulary.rows("category"))
        self.function_head = nn.Linear(width, width)
        self.constant_and_word_heads = nn.Linear(width, len(vocabulary.constants) + len(vocabulary.words))
        self.pointer_keys = nn.Linear(width, POINTER_WIDTH)
        self.pointer_heads = nn.Linear(width, len(vocabulary.pointers) * POINTER_ROWS)
        self.tags = nn.Parameter(torch.zeros(vocabulary.rows("tag"), width)) if vocabulary.rows("tag") else None
        self.verdicts = nn.Linear(width, vocabulary.rows("verdict")) if vocabulary.rows("verdict") else None
        self.widths = [width, POINTER_WIDTH, 1]

    def read(self, encoded: Tensor, features: Tensor, padding: Tensor | None = None) -> tuple[Tensor, Cache]:
        """What `write` needs of the prompt: its states, and a cache of each block's keys and values, (B, P, D).

        The states are (B, P, D + pointer key + 1 + verdicts). A verdict is a logit for each token.
        """
        first_pieces, kinds, function = features[..., :1], features[..., 1], features[..., 5]
        words = self.project_norm(
            self.project(encoded.gather(1, first_pieces.expand(-1, -1, encoded.shape[-1]))).float()
        )
        states = words + self._row_or_none(self.functions.embeddings(), function) + self.signal(features[..., 1:5])
        if self.tags is not None:
            states = states + nn.functional.embedding(features[..., 6], self.tags)
        bias = self._alibibi(states.shape[1], states.shape[1], padding, causal=False)
        cache = []
        for block in _blocks(self.common):
            cache += block.remember(states)
            states = block(states, *cache[-2:], bias)
        for tower in (self.category_tower, self.token_tower):
            climbing = states
            for height, block in enumerate(_blocks(tower), 1):
                cache += block.remember(climbing)
                if height < len(tower):
                    climbing = block(climbing, *cache[-2:], bias)
        states = self.prompt_norm(states)
        is_value = torch.stack([kinds == value_type for value_type in VALUE_TYPES], -1).to(states.dtype).sum(-1, True)
        verdicts = [] if self.verdicts is None else [self.verdicts(states)]
        prompt = torch.cat([states, self.pointer_keys(states), is_value, *verdicts], -1)
        return prompt, cache

    def write(
        self, prompt: Tensor, cache: Cache, steps: Tensor, used: Tensor, padding: Tensor | None = None
    ) -> tuple[Tensor, Tensor, Cache]:
        """Scores for each next category (E1) and, for every head, token (E2); and the cache, T longer.

        `steps` (B, T, 10) are `Cursor.features`; `used` (B, T, P) marks what has been pointed at.
        """
        symbol, pointer, function, want, role, anchor = (steps[..., column] for column in (0, 1, 6, 7, 8, 9))
        words, keys, is_number = prompt[..., : sum(self.widths)].split(self.widths, -1)
        functions = self.functions.embeddings()
        positions = torch.arange(prompt.shape[1], device=prompt.device)
        copied = (pointer.unsqueeze(-1) - 1 == positions).to(words.dtype) @ words
        unused = (1 - used) * is_number.transpose(1, 2)
        left_over = unused @ words / (1 + unused.sum(-1, keepdim=True)).sqrt()
        states = nn.functional.embedding(symbol, torch.cat([functions, self.symbols])) + self.signal(steps[..., 2:6])
        states = states + self.wants(want) + self.roles(role)
        states = states + self.context(torch.cat([copied, left_over, self._row_or_none(functions, function)], -1))

        bias = self._alibibi(steps.shape[1], cache[0].shape[1] + steps.shape[1], padding, causal=True)
        earlier, longer = iter(cache), list[Tensor]()

        def climb(blocks: nn.ModuleList, states: Tensor) -> Tensor:
            for block in _blocks(blocks):
                longer.extend([torch.cat([next(earlier), new], 1) for new in block.remember(states)])
                states = block(states, *longer[-2:], bias)
            return states

        states = climb(self.common, states)
        for_category = self.category_norm(climb(self.category_tower, self.functions.attend(states, function)))
        for_token = self.token_norm(climb(self.token_tower, states))
        function_scores = self.function_head(for_token) @ functions.T * functions.shape[-1] ** -0.5
        pointer_scores = self._point(for_token, keys, used, positions - anchor.unsqueeze(-1))
        tokens = torch.cat([function_scores, self.constant_and_word_heads(for_token), pointer_scores], -1)
        return self.category_head(for_category), tokens, longer

    def _point(self, states: Tensor, keys: Tensor, used: Tensor, offsets: Tensor) -> Tensor:
        """Each pointer weighs a token's content, whether it is used, and its distance from the last one copied."""
        heads = self.pointer_heads(states).unflatten(-1, (-1, POINTER_ROWS))
        query, if_used, by_offset = heads.split([POINTER_WIDTH, 1, 2 * REACH + 1], -1)
        content = query @ keys.transpose(1, 2).unsqueeze(1) * POINTER_WIDTH**-0.5  # (B, T, pointers, P)
        buckets = (offsets.clamp(-REACH, REACH) + REACH).unsqueeze(2).expand_as(content)
        scores: Tensor = content + if_used * used.unsqueeze(2) + by_offset.gather(-1, buckets)
        return scores.flatten(2)

    def _alibibi(self, new: int, total: int, padding: Tensor | None, *, causal: bool) -> Tensor:
        """(B or 1, H, T, S): head h loses 2^-h for each position of distance, in either direction."""
        positions = torch.arange(total, device=self.slopes.device, dtype=torch.float32)
        distance = positions[total - new :, None] - positions
        bias = -self.slopes * distance.abs()
        if causal:
            bias = bias.masked_fill(distance < 0, EXCLUDED)
        if padding is not None:
            bias = bias + EXCLUDED * (positions < padding[:, None])[:, None, None]
        return bias

    @staticmethod
    def _row_or_none(table: Tensor, number: Tensor) -> Tensor:
        """Rows count from 1, and 0 gives zeros."""
        return nn.functional.embedding(number, nn.functional.pad(table, (0, 0, 1, 0)))
