"""What exporting measures: the ranges that inputs are rounded in, then confidence and accuracy on the graphs."""

from collections.abc import Callable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

import torch

from curious.engine.learner.checkpoint import Checkpoint
from curious.engine.learner.confidence import Calibration
from curious.engine.learner.model.network import Learner
from curious.engine.learner.model.quantization import Ranges, recording_ranges
from curious.engine.learner.prompt import PromptEncoder
from curious.engine.learner.reader import Reader
from curious.engine.learner.runtime import GraphRuntime
from curious.engine.networks.storage import write_files
from curious.engine.training.data.samples import Sample
from curious.engine.training.learner.batches import batched, collate, score

RANGE_SAMPLES = 400
_Found = TypeVar("_Found")


@torch.no_grad()
def input_ranges(learner: Learner, draw: Callable[[], Sample]) -> Ranges:
    device = next(learner.parameters()).device
    with recording_ranges(learner.eval()) as ranges:
        for samples in batched([draw() for _ in range(RANGE_SAMPLES)], 1024):
            score(learner, collate(samples, learner.vocabulary).to(device))
    return ranges


def tried_as_exported(
    measure: Callable[[Reader], _Found],
    prompts: PromptEncoder,
    files: Mapping[str, bytes],
    settings: dict[str, Any],
    beside: Path,
    encoder_folder: Path | None = None,
) -> _Found:
    """A pack's files hold no encoder, so it names its base's.

    The reader lives no longer than `measure` runs, because Windows cannot delete weights that are still mapped.
    """
    with TemporaryDirectory(prefix=".exported-", dir=beside, ignore_cleanup_errors=True) as name:
        write_files(staging := Path(name), files)
        checkpoint = Checkpoint(encoder_folder or staging, staging, settings)
        return measure(Reader(GraphRuntime(checkpoint), prompts, Calibration()))
