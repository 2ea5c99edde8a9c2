"""`curious train learner`: from the phrase bank to a calibrated checkpoint."""

import hashlib
import json
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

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
from curious.engine.learner.model.network import Learner, embedders, new_learner
from curious.engine.learner.model.quantization import Ranges
from curious.engine.learner.reader import Reader
from curious.engine.networks.devices import Device, torch_device
from curious.engine.networks.export import write_checkpoint
from curious.engine.networks.storage import write_files
from curious.engine.training.data.bank import Template, read_bank
from curious.engine.training.data.generator import MIXTURE, Generator, new_vocabulary
from curious.engine.training.data.rows import read_rows
from curious.engine.training.data.samples import Sample
from curious.engine.training.learner.calibration import calibrate, find_cues
from curious.engine.training.learner.exported import input_ranges, tried_as_exported
from curious.engine.training.learner.growth import grown, merged_vocabulary
from curious.engine.training.learner.recipe import Recipe
from curious.engine.training.learner.trainee import LearnerTrainee
from curious.engine.training.loop import (
    STATE_FILE,
    Budget,
    Reporter,
    check_run_folder,
    read_run_settings,
    read_state,
    train,
)
from curious.functions import REGISTRY

RUN_FILE = "run.json"
VALIDATION_SAMPLES = 1200
CUE_SAMPLES, CALIBRATION_SAMPLES, FULL_CALIBRATION_AFTER = 20_000, 6000, 100_000
CUE_MIXTURE = {"single": 5, "compound": 4, "nested": 1, "conversions": 1, "units": 1, "dates": 1, "maths": 4}
CALIBRATION_MIXTURE = {
    **{"single": 12, "compound": 16, "nested": 3, "follow-up": 3, "revision": 2, "decline": 2},
    **{"story": 20, "long story": 6, "given story": 7, "given long story": 6, "given decline": 1},
    **{"conversions": 8, "units": 8, "dates": 8, "maths": 18, "trust": 6, "spoiled": 6, "lacking": 3},
    **{"plain": 5, "common": 4},
}


@dataclass(frozen=True)
class Plan:
    """What a resumed run remembers, beside its network."""

    seed: int = 0
    minutes: float | None = None
    samples: int | None = None
    data: Sequence[str] = ()
    recipe: Recipe = field(default_factory=Recipe)


class Tally(NamedTuple):
    rows: int
    unusable_rows: int
    unusable_draws: Counter[str]  # by group; each was drawn again


def train_learner(
    folder: Path,
    config: LearnerConfig,
    plan: Plan,
    *,
    start: Path | None = None,
    resume: bool = False,
    device: Device = Device.AUTO,
    report: Reporter = lambda _: None,
) -> Tally:
    """A resumed run keeps its own network whatever `config` says. `start` is a checkpoint to grow from."""
    check_run_folder(folder, resume=resume)
    budget, seed = Budget(plan.minutes, plan.samples), plan.seed
    chosen_device, templates, rows = torch_device(device), read_bank(), read_rows([Path(path) for path in plan.data])
    torch.manual_seed(seed)
    if resume:
        stored = _stored_run(folder)
        learner, ancestors = Learner.from_settings(stored, read_tokenizer(folder)), stored.get("ancestors", [])
    elif start:
        learner, ancestors = _grown_learner(Checkpoint.find(start), templates)
    else:
        learner, ancestors = _fresh_learner(config, templates), []
    run = json.dumps(learner.settings() | {"plan": asdict(plan), "ancestors": ancestors})
    write_files(folder, {RUN_FILE: run.encode(), TOKENIZER_FILE: learner.prompts.tokenizer.to_str().encode()})
    mixture, unusable = MIXTURE | dict(plan.recipe.mixture), Counter[str]()

    def stream(seed: int) -> Callable[[], Sample]:
        return partial(Generator(templates, rows, learner.prompts, seed, unusable=unusable).sample, mixture)

    held_out = Generator(templates, rows, learner.prompts, seed, held_out=True, unusable=unusable)
    count = min(VALIDATION_SAMPLES, budget.samples or VALIDATION_SAMPLES)
    validation = [held_out.sample(mixture) for _ in range(count)]
    trainee = LearnerTrainee(learner, stream, validation, chosen_device, seed, plan.recipe)
    final = train(trainee, budget, folder, resume=resume, report=report, validate_seconds=300)
    trainee.move_back(plan.recipe.average)
    scale = min(1.0, final.samples / FULL_CALIBRATION_AFTER)
    seen = Generator(templates, rows, learner.prompts, seed)
    cues = find_cues((seen.sample(CUE_MIXTURE) for _ in range(int(CUE_SAMPLES * scale))), learner.vocabulary)
    unseen = [held_out.sample(CALIBRATION_MIXTURE) for _ in range(int(CALIBRATION_SAMPLES * scale))]
    ranges = input_ranges(learner, seen.sample)
    export_learner(learner, ranges, folder, unseen, Calibration(cues=cues, sure=plan.recipe.sure), ancestors)
    given = [(generator, group) for generator in (seen, held_out) for group in MIXTURE if group.startswith("given")]
    return Tally(len(rows), len(rows) - sum(len(generator.each_once(group)) for generator, group in given), unusable)


def export_learner(
    learner: Learner,
    ranges: Ranges,
    folder: Path,
    unseen: Sequence[Sample],
    unfitted: Calibration,
    ancestors: Sequence[str],
) -> None:
    files, settings = encoder_files(learner, ranges) | decoder_files(learner, ranges), learner.settings()

    def fit(reader: Reader) -> Calibration:
        return calibrate(reader, unseen, unfitted.cues, REGISTRY)

    calibration = replace(tried_as_exported(fit, learner.prompts, files, settings, folder), sure=unfitted.sure)
    fingerprint = hashlib.sha256(files[ENCODER_WEIGHTS] + files[DECODER_WEIGHTS]).hexdigest()[:16]
    write_checkpoint(
        folder,
        NETWORK,
        settings | {"fingerprint": fingerprint, "ancestors": ancestors, "calibration": asdict(calibration)},
        files,
    )


def _grown_learner(start: Checkpoint, templates: Sequence[Template]) -> tuple[Learner, list[str]]:
    """With the fingerprints that it descends from. A run's float weights are preferred to its int8 ones."""
    learner = load_learner(start)
    if (state := start.decoder_folder / STATE_FILE).is_file():
        learner.load_state_dict(read_state(state)["trainee"]["learner"])
    vocabulary = merged_vocabulary(learner.vocabulary, new_vocabulary(templates))
    readers = embedders(learner.config, learner.encoder.transformer, learner.prompts.tokenizer)
    ancestors = [*start.settings.get("ancestors", ()), start.settings["fingerprint"]]
    return grown(learner, vocabulary, REGISTRY, readers), ancestors


def _fresh_learner(config: LearnerConfig, templates: Sequence[Template]) -> Learner:
    sentences = (template.story + template.text for template in templates)
    return new_learner(config, new_vocabulary(templates), list(REGISTRY.values()), sentences)


def stored_plan(folder: Path) -> Plan:
    check_run_folder(folder, resume=True)
    plan = _stored_run(folder)["plan"]
    return Plan(**plan | {"recipe": Recipe(**plan.get("recipe", {}))})


def _stored_run(folder: Path) -> dict[str, Any]:
    return read_run_settings(folder / RUN_FILE, dict[str, Any])
