"""One training step of the Curious Learner, and its validation."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import chain, islice
from multiprocessing import get_all_start_methods
from random import Random
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from curious.engine.learner.config import EncoderUse
from curious.engine.learner.model.network import Learner
from curious.engine.learner.vocabulary import Vocabulary
from curious.engine.system.cores import usable_cores
from curious.engine.training.data.samples import Sample
from curious.engine.training.learner.batches import Batch, Scores, batched, collate, score
from curious.engine.training.learner.growth import growing_tensors
from curious.engine.training.learner.practice import Practice
from curious.engine.training.learner.recipe import Recipe
from curious.engine.training.precision import Muon, has_bfloat16

WARM_UP, HOLD = 0.01, 0.45  # shares of the budget; after them the rate falls in a line to zero
ENCODER_RATE, MATRIX_RATE, OTHER_RATE = 1.2e-4, 1.2e-3, 1e-3
VERDICT_WEIGHT = 0.3
MOST_WORKERS = 14
ECHO_BATCHES = 150
_TYPICAL_PIECES, _TYPICAL_STEPS = 24, 5


class Pace(NamedTuple):
    pieces_per_batch: int
    batches_per_pool: int  # samples are sorted by length within a pool
    rate: float
    dropout: float


# A GPU's step takes as long to launch whatever its size, so its batches are large. It also comes round to each template
# a hundred times or more, which a CPU never does, so only there is dropout worth its time.
PACES = {"cpu": Pace(736, 60, 1.0, 0.0), "cuda": Pace(16_384, 8, 1.5, 0.1)}


class Batches(torch.utils.data.IterableDataset[Batch]):
    """`stream` makes a source of samples from a seed; each worker has its own."""

    def __init__(
        self, stream: Callable[[int], Callable[[], Sample]], seed: int, vocabulary: Vocabulary, pace: Pace
    ) -> None:
        self.stream, self.seed, self.vocabulary, self.pace = stream, seed, vocabulary, pace

    def __iter__(self) -> Iterator[Batch]:
        return (collate(group, self.vocabulary) for group in self.groups())

    def groups(self) -> Iterator[list[Sample]]:
        worker = torch.utils.data.get_worker_info()
        seed = self.seed * 1000 + (worker.id if worker else 0)
        draw, random = self.stream(seed), Random(seed)
        pieces = self.pace.pieces_per_batch
        while True:
            groups = batched([draw() for _ in range(self.pace.batches_per_pool * pieces // _TYPICAL_PIECES)], pieces)
            random.shuffle(groups)
            yield from groups

    def in_workers(self) -> Iterator[Batch]:
        loader = torch.utils.data.DataLoader(
            self,
            batch_size=None,
            num_workers=min(max(1, usable_cores() - 2), MOST_WORKERS),
            prefetch_factor=2 * self.pace.batches_per_pool,  # so that a worker goes straight on to its next pool
            pin_memory=torch.cuda.is_available(),
            multiprocessing_context="fork",  # the workers inherit the templates, and the handler that defers Ctrl-C
        )
        return echoed(loader, Random(self.seed))


def echoed(batches: Iterable[Batch], random: Random) -> Iterator[Batch]:
    """Each batch, and much later the same again: a GPU learns faster than samples are made."""
    waiting: list[Batch] = []
    for batch in batches:
        yield batch
        waiting.append(batch)
        if len(waiting) > ECHO_BATCHES:
            yield waiting.pop(random.randrange(len(waiting)))


class LearnerTrainee:
    def __init__(
        self,
        learner: Learner,
        stream: Callable[[int], Callable[[], Sample]],
        validation: Sequence[Sample],
        device: torch.device,
        seed: int,
        recipe: Recipe,
    ) -> None:
        self.learner, self.stream, self.validation = learner.to(device), stream, validation
        self.device, self.seed, self.steps, self.pace = device, seed, 0, PACES[device.type]
        self.recipe, rate = recipe, recipe.rate * self.pace.rate
        self.batches: Iterator[tuple[Sequence[Sample], Batch]] | None = None
        self.practice = Practice(recipe.practice, seed)
        # On a CPU, batches side by side keep the cores busier than splitting each small matrix product among them.
        side_by_side = min(recipe.batches_per_step, torch.get_num_threads()) if device.type == "cpu" else 1
        torch.set_num_threads(max(1, torch.get_num_threads() // side_by_side))
        self.threads = ThreadPoolExecutor(
            side_by_side, initializer=torch.set_num_threads, initargs=(torch.get_num_threads(),)
        )
        if device.type == "cpu":
            learner.encoder.transformer.set_attn_implementation("eager")  # the fused kernel is slower on short prompts
        else:
            torch.backends.cuda.enable_cudnn_sdp(False)  # it plans anew for every shape, and each batch has its own
        for module in learner.modules():
            if isinstance(module, nn.Dropout):
                module.p = self.pace.dropout
        use = learner.config.encoder_use
        if use != EncoderUse.ABSENT:
            learner.encoder.transformer.get_input_embeddings().requires_grad_(False)
        if use == EncoderUse.FROZEN:
            learner.encoder.requires_grad_(False)
        elif recipe.frozen_layers:
            for name, parameter in learner.encoder.named_parameters():
                layer = re.search(r"\.layer\.(\d+)\.", name)
                parameter.requires_grad_(layer is not None and int(layer[1]) >= recipe.frozen_layers)
        pretrained = set(learner.encoder.transformer.parameters()) if use == EncoderUse.TUNED else set()
        matrices = {module.weight for module in learner.decoder.modules() if isinstance(module, nn.Linear)}
        self.trained = [parameter for parameter in learner.parameters() if parameter.requires_grad]
        groups = [
            {"params": [p for p in self.trained if p in pretrained], "lr": ENCODER_RATE * rate},
            {"params": [p for p in self.trained if p not in pretrained and p not in matrices], "lr": OTHER_RATE * rate},
        ]
        self.optimizers: list[torch.optim.Optimizer] = [
            torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True),
            Muon([p for p in self.trained if p in matrices], MATRIX_RATE * rate, 0.05 * (not recipe.anchor)),
        ]
        self.peaks = [group["lr"] for group in self._groups()]
        growing = growing_tensors(learner.vocabulary)
        self._anchored = [p for name, p in learner.named_parameters() if p.requires_grad and name not in growing]
        self._anchors = [parameter.detach().clone() for parameter in self._anchored]

    def step(self, progress: float) -> tuple[int, Tensor]:
        share = min(max(progress / WARM_UP, 0.02), 1.0, (1 - progress) / (1 - HOLD))
        for group, peak in zip(self._groups(), self.peaks, strict=True):
            group["lr"] = peak * share
        self.learner.train()
        if self.batches is None:
            self.batches = self._start_batches()
        groups, batches = zip(*islice(self.batches, self.recipe.batches_per_step), strict=True)
        losses = torch.cat(list(self.threads.map(self._backward, batches)))
        if samples := list(chain(*groups)):
            self.practice.mark(samples, losses.tolist())
        nn.utils.clip_grad_norm_(self.trained, 1.0, foreach=True)
        for optimizer in self.optimizers:
            optimizer.step()
            optimizer.zero_grad()
        self.move_back(self.recipe.anchor * share)
        self.steps += 1
        return len(losses), losses.mean()

    @torch.no_grad()
    def move_back(self, share: float) -> None:
        """Towards the weights that the run started from. Tables stay, since their new rows started at random."""
        if share:
            torch._foreach_lerp_(list(self._anchored), self._anchors, share)

    @torch.no_grad()
    def validate(self) -> dict[str, float]:
        """The share of outputs that are right in every token, for each kind of sample."""
        self.learner.eval()
        right = defaultdict(list)
        for samples in batched(self.validation, 2048):
            wholly = self._score(collate(samples, self.learner.vocabulary)).right.all(1).tolist()
            for sample, is_right in zip(samples, wholly, strict=True):
                right[sample.group].append(is_right)
        return {group: sum(marks) / len(marks) for group, marks in sorted(right.items())}

    def state_dict(self) -> dict[str, Any]:
        optimizers = [optimizer.state_dict() for optimizer in self.optimizers]
        return {
            "learner": self.learner.state_dict(),
            "optimizers": optimizers,
            "steps": self.steps,
            "anchors": self._anchors,
        }

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self.learner.load_state_dict(state["learner"])
        for optimizer, stored in zip(self.optimizers, state["optimizers"], strict=True):
            optimizer.load_state_dict(stored)
        self.steps = state["steps"]
        self._anchors = [anchor.to(self.device) for anchor in state.get("anchors", self._anchored)]

    def _backward(self, batch: Batch) -> Tensor:
        scores = self._score(batch)
        losses = scores.loss.sum(1) + VERDICT_WEIGHT * scores.verdict_loss
        typical_steps = _TYPICAL_STEPS * self.recipe.batches_per_step * self.pace.pieces_per_batch / _TYPICAL_PIECES
        (losses.sum() / typical_steps).backward()
        return losses.detach()

    def _groups(self) -> list[dict[str, Any]]:
        return [group for optimizer in self.optimizers for group in optimizer.param_groups]

    def _start_batches(self) -> Iterator[tuple[Sequence[Sample], Batch]]:
        """Each with its samples, unless those stay in a worker."""
        # The step count is part of the seed, so a resumed run does not see its first samples again.
        seed = self.seed * 1_000_000 + self.steps
        vocabulary = self.learner.vocabulary
        batches = Batches(lambda seed: partial(self.practice.draw, self.stream(seed)), seed, vocabulary, self.pace)
        if self.device.type != "cpu" and "fork" in get_all_start_methods():
            return (((), batch) for batch in batches.in_workers())
        return ((group, collate(group, vocabulary)) for group in batches.groups())

    def _score(self, batch: Batch) -> Scores:
        with torch.autocast(self.device.type, torch.bfloat16, enabled=has_bfloat16(self.device), cache_enabled=False):
            return score(self.learner, batch.to(self.device))
