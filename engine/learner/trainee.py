"""One training step of the Curious Learner, and its validation."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from random import Random
from typing import Any

import torch
from torch import Tensor, nn

from curious.engine.learner.batches import Batch, Scores, collate, score
from curious.engine.learner.config import EncoderUse
from curious.engine.learner.data.samples import Sample
from curious.engine.learner.network import Learner
from curious.engine.learner.vocabulary import Vocabulary

WARM_UP, HOLD = 0.01, 0.45  # shares of the budget; after them the rate falls in a line to zero
ENCODER_RATE, MATRIX_RATE, OTHER_RATE = 1.2e-4, 1.2e-3, 1e-3
# A batch holds samples of one length, so that little is padding. A step takes two, so that it sees two kinds.
BATCHES_PER_STEP = 2
PIECES_PER_BATCH = {"cpu": 736, "cuda": 4096}
BATCHES_PER_POOL = 60
_TYPICAL_STEPS = 5


def by_length(samples: Sequence[Sample], pieces: int) -> list[list[Sample]]:
    groups: list[list[Sample]] = []
    # Long outputs are padded too, so they keep together among prompts of about the same length.
    for sample in sorted(samples, key=lambda s: (len(s.prompt.pieces) // 3, len(s.steps) > 7, len(s.prompt.pieces))):
        if not groups or (len(groups[-1]) + 1) * max(len(sample.prompt.pieces), 12) > pieces:
            groups.append([])
        groups[-1].append(sample)
    return groups


class Batches(torch.utils.data.IterableDataset[Batch]):
    """`stream` makes a source of samples from a seed; each worker has its own."""

    def __init__(
        self, stream: Callable[[int], Callable[[], Sample]], seed: int, vocabulary: Vocabulary, pieces: int
    ) -> None:
        self.stream, self.seed, self.vocabulary, self.pieces = stream, seed, vocabulary, pieces

    def __iter__(self) -> Iterator[Batch]:
        worker = torch.utils.data.get_worker_info()
        seed = self.seed * 1000 + (worker.id if worker else 0)
        draw, random = self.stream(seed), Random(seed)
        while True:
            groups = by_length([draw() for _ in range(BATCHES_PER_POOL * self.pieces // 24)], self.pieces)
            random.shuffle(groups)
            yield from (collate(group, self.vocabulary) for group in groups)


class LearnerTrainee:
    def __init__(
        self,
        learner: Learner,
        stream: Callable[[int], Callable[[], Sample]],
        validation: Sequence[Sample],
        device: torch.device,
        seed: int,
        rate: float = 1.0,
    ) -> None:
        self.learner, self.stream, self.validation = learner.to(device), stream, validation
        self.device, self.seed, self.steps = device, seed, 0
        self.batches: Iterator[Batch] | None = None
        # On a CPU, batches side by side keep the cores busier than splitting each small matrix product among them.
        side_by_side = BATCHES_PER_STEP if device.type == "cpu" else 1
        self.cores = torch.get_num_threads()
        torch.set_num_threads(max(1, self.cores // side_by_side))
        self.threads = ThreadPoolExecutor(
            side_by_side, initializer=torch.set_num_threads, initargs=(torch.get_num_threads(),)
        )
        if device.type == "cpu":
            learner.encoder.transformer.set_attn_implementation("eager")  # the fused kernel is slower on short prompts
        use = learner.config.encoder_use
        if use != EncoderUse.ABSENT:
            learner.encoder.transformer.get_input_embeddings().requires_grad_(False)
        if use == EncoderUse.FROZEN:
            learner.encoder.requires_grad_(False)
        pretrained = set(learner.encoder.transformer.parameters()) if use == EncoderUse.TUNED else set()
        matrices = {module.weight for module in learner.decoder.modules() if isinstance(module, nn.Linear)}
        self.trained = [parameter for parameter in learner.parameters() if parameter.requires_grad]
        groups = [
            {"params": [p for p in self.trained if p in pretrained], "lr": ENCODER_RATE * rate},
            {"params": [p for p in self.trained if p not in pretrained and p not in matrices], "lr": OTHER_RATE * rate},
        ]
        self.optimizers: list[torch.optim.Optimizer] = [
            torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True),
            torch.optim.Muon(
                [p for p in self.trained if p in matrices], MATRIX_RATE * rate, 0.05, adjust_lr_fn="match_rms_adamw"
            ),
        ]
        self.peaks = [group["lr"] for group in self._groups()]

    def step(self, progress: float) -> tuple[int, Tensor]:
        share = min(max(progress / WARM_UP, 0.02), 1.0, (1 - progress) / (1 - HOLD))
        for group, peak in zip(self._groups(), self.peaks, strict=True):
            group["lr"] = peak * share
        self.learner.train()
        self.batches = self.batches or self._start_batches()
        batches = [next(self.batches) for _ in range(BATCHES_PER_STEP)]
        samples = sum(len(batch.pieces) for batch in batches)
        total = torch.stack(list(self.threads.map(self._backward, batches))).sum()
        nn.utils.clip_grad_norm_(self.trained, 1.0, foreach=True)
        for optimizer in self.optimizers:
            optimizer.step()
            optimizer.zero_grad()
        self.steps += 1
        return samples, total / samples

    @torch.no_grad()
    def validate(self) -> dict[str, float]:
        """The share of outputs that are right in every token, for each kind of sample."""
        self.learner.eval()
        right = defaultdict(list)
        for samples in by_length(self.validation, 2048):
            wholly = self._score(collate(samples, self.learner.vocabulary)).right.all(1).tolist()
            for sample, is_right in zip(samples, wholly, strict=True):
                right[sample.group].append(is_right)
        return {group: sum(marks) / len(marks) for group, marks in sorted(right.items())}

    def state_dict(self) -> dict[str, Any]:
        optimizers = [optimizer.state_dict() for optimizer in self.optimizers]
        return {"learner": self.learner.state_dict(), "optimizers": optimizers, "steps": self.steps}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self.learner.load_state_dict(state["learner"])
        for optimizer, stored in zip(self.optimizers, state["optimizers"], strict=True):
            optimizer.load_state_dict(stored)
        self.steps = state["steps"]

    def _backward(self, batch: Batch) -> Tensor:
        loss = self._score(batch).loss.sum()
        (loss * 24 / (_TYPICAL_STEPS * BATCHES_PER_STEP * PIECES_PER_BATCH[self.device.type])).backward()
        return loss.detach()

    def _groups(self) -> list[dict[str, Any]]:
        return [group for optimizer in self.optimizers for group in optimizer.param_groups]

    def _start_batches(self) -> Iterator[Batch]:
        # The step count is part of the seed, so a resumed run does not see its first samples again.
        seed = self.seed * 1_000_000 + self.steps
        batches = Batches(self.stream, seed, self.learner.vocabulary, PIECES_PER_BATCH[self.device.type])
        if self.device.type == "cpu":
            return iter(batches)
        workers = max(1, self.cores - 1)
        return iter(torch.utils.data.DataLoader(batches, batch_size=None, num_workers=workers))

    def _score(self, batch: Batch) -> Scores:
        with torch.autocast(self.device.type, torch.bfloat16, enabled=_has_bfloat16(self.device), cache_enabled=False):
            return score(self.learner, batch.to(self.device))


def _has_bfloat16(device: torch.device) -> bool:
    """Without the instructions, bfloat16 is emulated and far slower than float32."""
    return torch.cuda.is_bf16_supported() if device.type == "cuda" else torch.cpu._is_avx512_bf16_supported()
