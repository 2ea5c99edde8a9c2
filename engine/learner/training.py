"""`curious train learner`: from the phrase bank to a calibrated checkpoint."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path

import torch

from curious.engine.errors import CuriousError
from curious.engine.learner.checkpoint import NETWORK, TOKENIZER_FILE, Checkpoint, read_tokenizer
from curious.engine.learner.config import LearnerConfig
from curious.engine.learner.data.bank import Template, read_bank
from curious.engine.learner.data.generator import Generator, new_vocabulary
from curious.engine.learner.data.rows import read_rows
from curious.engine.learner.data.samples import Sample
from curious.engine.learner.export import load_learner
from curious.engine.learner.network import Learner, new_learner
from curious.engine.learner.trainee import LearnerTrainee
from curious.engine.networks.devices import Device, torch_device
from curious.engine.networks.storage import write_files
from curious.engine.networks.training import Budget, Report, Reporter, check_run_folder, train
from curious.functions import REGISTRY

RUN_FILE = "run.json"
VALIDATION_SAMPLES = 1200


def train_learner(
    folder: Path,
    config: LearnerConfig,
    budget: Budget,
    *,
    data: Sequence[Path] = (),
    start: Path | None = None,
    seed: int = 0,
    resume: bool = False,
    device: Device = Device.AUTO,
    report: Reporter = lambda _: None,
) -> Report:
    """A resumed run keeps its own network whatever `config` says. `start` is a checkpoint to go on from."""
    check_run_folder(folder, resume=resume)
    chosen_device, templates, rows = torch_device(device), read_bank(), read_rows(data)
    torch.manual_seed(seed)
    if resume:
        learner = _stored_learner(folder)
    else:
        learner = load_learner(Checkpoint.find(start)) if start else _fresh_learner(config, templates)
        files = {RUN_FILE: json.dumps(learner.settings()), TOKENIZER_FILE: learner.prompts.tokenizer.to_str()}
        write_files(folder, {name: text.encode() for name, text in files.items()})

    def stream(seed: int) -> Callable[[], Sample]:
        return Generator(templates, rows, learner.prompts, seed).sample

    held_out = Generator(templates, rows, learner.prompts, seed, held_out=True)
    validation = [held_out.sample() for _ in range(min(VALIDATION_SAMPLES, budget.samples or VALIDATION_SAMPLES))]
    trainee = LearnerTrainee(learner, stream, validation, chosen_device, seed)
    final = train(trainee, budget, folder, resume=resume, report=report, validate_seconds=300)
    return final


def _fresh_learner(config: LearnerConfig, templates: Sequence[Template]) -> Learner:
    sentences = (template.story + template.text for template in templates)
    return new_learner(config, new_vocabulary(templates), list(REGISTRY.values()), sentences)


def _stored_learner(folder: Path) -> Learner:
    try:
        return Learner.from_settings(json.loads((folder / RUN_FILE).read_bytes()), read_tokenizer(folder))
    except (OSError, ValueError, KeyError):
        raise CuriousError(f"Cannot resume: {folder / RUN_FILE} is missing or damaged.") from None
