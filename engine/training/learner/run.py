"""`curious train learner`: from the phrase bank to a calibrated checkpoint."""

import hashlib
import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import torch

from curious.engine.learner.checkpoint import (
    DECODER_WEIGHTS,
    ENCODER_WEIGHTS,
    NETWORK,
    TOKENIZER_FILE,
    Checkpoint,
    read_tokenizer,
)
from curious.engine.learner.confidence import Calibration
from curious.engine.learner.config import LearnerConfig
from curious.engine.learner.model.export import decoder_files, encoder_files, load_learner
from curious.engine.learner.model.network import Learner, new_learner
from curious.engine.learner.reader import Reader
from curious.engine.learner.runtime import GraphRuntime
from curious.engine.networks.devices import Device, torch_device
from curious.engine.networks.export import write_checkpoint
from curious.engine.networks.storage import write_files
from curious.engine.system.errors import CuriousError
from curious.engine.training.data.bank import Template, read_bank
from curious.engine.training.data.generator import MIXTURE, Generator, new_vocabulary
from curious.engine.training.data.rows import read_rows
from curious.engine.training.data.samples import Sample
from curious.engine.training.learner.calibration import calibrate, find_cues
from curious.engine.training.learner.trainee import LearnerTrainee
from curious.engine.training.loop import Budget, Reporter, check_run_folder, train
from curious.functions import REGISTRY

RUN_FILE = "run.json"
VALIDATION_SAMPLES = 1200
CUE_SAMPLES, CALIBRATION_SAMPLES, FULL_CALIBRATION_AFTER = 30_000, 6000, 200_000
CUE_MIXTURE = {"single": 5, "compound": 4, "nested": 1}
CALIBRATION_MIXTURE = {
    **{"single": 16, "compound": 24, "nested": 4, "follow-up": 4, "decline": 4},
    **{"story": 30, "given story": 9, "given long story": 7, "given decline": 2},
}


@dataclass(frozen=True)
class Plan:
    """What a resumed run remembers, beside its network."""

    seed: int = 0
    minutes: float | None = None
    samples: int | None = None
    data: Sequence[str] = ()


def train_learner(
    folder: Path,
    config: LearnerConfig,
    plan: Plan,
    *,
    start: Path | None = None,
    resume: bool = False,
    device: Device = Device.AUTO,
    report: Reporter = lambda _: None,
) -> tuple[int, int]:
    """Returns how many rows of the data could not be aligned with their programs, and how many there were.

    A resumed run keeps its own network whatever `config` says. `start` is a checkpoint to go on from.
    """
    check_run_folder(folder, resume=resume)
    budget, seed = Budget(plan.minutes, plan.samples), plan.seed
    chosen_device, templates, rows = torch_device(device), read_bank(), read_rows([Path(path) for path in plan.data])
    torch.manual_seed(seed)
    if resume:
        learner = Learner.from_settings(_stored_run(folder), read_tokenizer(folder))
    else:
        learner = load_learner(Checkpoint.find(start)) if start else _fresh_learner(config, templates)
    run = json.dumps(learner.settings() | {"plan": asdict(plan)})
    write_files(folder, {RUN_FILE: run.encode(), TOKENIZER_FILE: learner.prompts.tokenizer.to_str().encode()})

    def stream(seed: int) -> Callable[[], Sample]:
        return Generator(templates, rows, learner.prompts, seed).sample

    held_out = Generator(templates, rows, learner.prompts, seed, held_out=True)
    validation = [held_out.sample() for _ in range(min(VALIDATION_SAMPLES, budget.samples or VALIDATION_SAMPLES))]
    trainee = LearnerTrainee(learner, stream, validation, chosen_device, seed)
    final = train(trainee, budget, folder, resume=resume, report=report, validate_seconds=300)
    scale = min(1.0, final.samples / FULL_CALIBRATION_AFTER)
    seen = Generator(templates, rows, learner.prompts, seed)
    cues = find_cues((seen.sample(CUE_MIXTURE) for _ in range(int(CUE_SAMPLES * scale))), learner.vocabulary)
    unseen = [held_out.sample(CALIBRATION_MIXTURE) for _ in range(int(CALIBRATION_SAMPLES * scale))]
    export_learner(learner, folder, unseen, cues)
    given = [(generator, group) for generator in (seen, held_out) for group in MIXTURE if group.startswith("given")]
    return len(rows) - sum(len(generator.each_once(group)) for generator, group in given), len(rows)


def export_learner(learner: Learner, folder: Path, unseen: Sequence[Sample], cues: Mapping[str, Sequence[str]]) -> None:
    """Confidence is fitted on the exported graphs, since those are what answers."""
    files, settings = encoder_files(learner) | decoder_files(learner), learner.settings()
    with TemporaryDirectory(dir=folder) as staging:
        write_files(Path(staging), files)
        reader = Reader(
            GraphRuntime(Checkpoint(Path(staging), Path(staging), settings)), learner.prompts, Calibration()
        )
        calibration = calibrate(reader, unseen, cues, REGISTRY)
    fingerprint = hashlib.sha256(files[ENCODER_WEIGHTS] + files[DECODER_WEIGHTS]).hexdigest()[:16]
    write_checkpoint(
        folder, NETWORK, settings | {"fingerprint": fingerprint, "calibration": asdict(calibration)}, files
    )


def _fresh_learner(config: LearnerConfig, templates: Sequence[Template]) -> Learner:
    sentences = (template.story + template.text for template in templates)
    return new_learner(config, new_vocabulary(templates), list(REGISTRY.values()), sentences)


def stored_plan(folder: Path) -> Plan:
    check_run_folder(folder, resume=True)
    return Plan(**_stored_run(folder)["plan"])


def _stored_run(folder: Path) -> dict[str, Any]:
    try:
        return dict(json.loads((folder / RUN_FILE).read_bytes()))
    except (OSError, ValueError):
        raise CuriousError(f"Cannot resume: {folder / RUN_FILE} is missing or damaged.") from None
