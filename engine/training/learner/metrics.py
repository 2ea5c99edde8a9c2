"""The thesis's measures for each task, taken on the output tokens alone."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import sacrebleu
import torch

from curious.engine.learner.checkpoint import Checkpoint
from curious.engine.learner.model.export import load_learner
from curious.engine.learner.model.network import Learner
from curious.engine.learner.outputs import describe
from curious.engine.learner.reader import Reader
from curious.engine.learner.search import search
from curious.engine.learner.vocabulary import Step
from curious.engine.networks.devices import Device, torch_device
from curious.engine.training.data.bank import read_bank
from curious.engine.training.data.generator import MIXTURE, Generator
from curious.engine.training.data.samples import Sample
from curious.engine.training.learner.batches import IGNORED, batched, collate, score

_OWN_TASKS = ("explain", "rewrite", "answer")
TASKS = {"ask": {group: share for group, share in MIXTURE.items() if group not in (*_OWN_TASKS, "named", "common")}}
TASKS |= {task: {task: 1} for task in _OWN_TASKS}


def measure_tasks(path: Path | None, device: Device, count: int) -> list[dict[str, Any]]:
    checkpoint = Checkpoint.find(path)
    reader, learner = Reader.load(checkpoint, device), load_learner(checkpoint).to(torch_device(device))
    generator = Generator(read_bank(), [], learner.prompts, seed=1, held_out=True)
    rows = []
    for task, mixture in TASKS.items():
        # Each function has just one explanation and one rewrite, so those two tasks measure recall.
        samples = (
            generator.each_once(task)
            if task in ("explain", "rewrite")
            else [generator.sample(mixture) for _ in range(count)]
        )
        accuracy, perplexity = _teacher_forced(learner, samples)
        found = search(reader.runtime, [sample.prompt for sample in samples], reader.vocabulary, width=1)
        written = [
            _text(outputs[0].cursor.steps if outputs else (), s, reader)
            for outputs, s in zip(found, samples, strict=True)
        ]
        wanted = [_text(sample.steps, sample, reader) for sample in samples]
        rows.append(
            {
                "task": task,
                "samples": len(samples),
                "token accuracy": accuracy,
                "BLEU": sacrebleu.corpus_bleu(written, [wanted], tokenize="none", force=True).score / 100,
                "perplexity": perplexity,
                "whole output": sum(map(str.__eq__, written, wanted)) / len(samples),
            }
        )
    return rows


@torch.no_grad()
def _teacher_forced(learner: Learner, samples: Sequence[Sample]) -> tuple[float, float]:
    right = loss = tokens = 0.0
    for group in batched(samples, 2048):
        batch = collate(group, learner.vocabulary).to(next(learner.parameters()).device)
        scores, real = score(learner, batch), batch.categories != IGNORED
        right, loss, tokens = (
            right + scores.right[real].sum().item(),
            loss + scores.surprise.sum().item(),
            tokens + real.sum().item(),
        )
    return right / tokens, math.exp(loss / tokens)


def _text(steps: Sequence[Step], sample: Sample, reader: Reader) -> str:
    words = (describe(step, sample.prompt.tokens, reader.vocabulary) or step.category.name for step in steps)
    return " ".join(word.replace(" ", "_") for word in words)
