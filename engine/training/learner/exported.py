"""Confidence and accuracy are measured on the exported graphs, since those are what answers."""

from collections.abc import Callable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

from curious.engine.learner.checkpoint import Checkpoint
from curious.engine.learner.confidence import Calibration
from curious.engine.learner.prompt import PromptEncoder
from curious.engine.learner.reader import Reader
from curious.engine.learner.runtime import GraphRuntime
from curious.engine.networks.storage import write_files

_Found = TypeVar("_Found")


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
