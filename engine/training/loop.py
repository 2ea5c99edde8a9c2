"""The one resumable training loop that every network uses."""

import io
import json
import pickle
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Protocol, SupportsFloat, TypeVar

from curious.engine.networks.storage import SHIPPED, write_files
from curious.engine.system.errors import CuriousError

STATE_FILE = "training.pt"
REPORT_SECONDS = 0.5

_Settings = TypeVar("_Settings")


@dataclass(frozen=True)
class Budget:
    """Training ends at whichever limit comes first. Both count from the start of the run, across resumes."""

    minutes: float | None = None
    samples: int | None = None

    def __post_init__(self) -> None:
        limits = [limit for limit in (self.minutes, self.samples) if limit is not None]
        if not limits or not all(limit > 0 for limit in limits):
            raise CuriousError("A training budget needs a positive number of minutes or of samples.")

    def progress(self, seconds: float, samples: int) -> float:
        by_time = seconds / (60 * self.minutes) if self.minutes else 0.0
        by_samples = samples / self.samples if self.samples else 0.0
        return min(1.0, max(by_time, by_samples))


class PausedError(CuriousError):
    def __init__(self, state: str, advice: str = "Continue with --resume.") -> None:
        super().__init__(f"{state} {advice}")
        self.state = state


class Trainee(Protocol):
    def step(self, progress: float) -> tuple[int, SupportsFloat]:
        """Train on one batch; return its size and loss. A detached tensor spares CUDA a wait at every step."""

    def validate(self) -> dict[str, float]:
        """Named fractions from 0 to 1. Names such as `error/sum` and `share/sum` are shown as one table."""

    def state_dict(self) -> dict[str, Any]:
        """Tensors and plain Python values only, since the state is loaded with `weights_only`."""

    def load_state_dict(self, state: dict[str, Any]) -> None: ...


@dataclass(frozen=True)
class Report:
    progress: float = 0.0
    seconds: float = 0.0
    samples: int = 0
    loss: float | None = None
    metrics: dict[str, float] = field(default_factory=dict)
    validated: bool = False  # `metrics` were measured just now


Reporter = Callable[[Report], None]


def check_run_folder(folder: Path, *, resume: bool) -> None:
    """`train` calls this too; call it first where the trainee is slow to build."""
    if folder.resolve().is_relative_to(SHIPPED):
        raise CuriousError(f"{folder} is among the shipped checkpoints. Train into another folder.")
    write_files(folder, {})
    if resume and not (folder / STATE_FILE).is_file():
        raise CuriousError(f"There is no run to resume in {folder}.")
    if not resume and any((folder / name).exists() for name in (STATE_FILE, "config.json")):
        raise CuriousError(f"{folder} already holds a run. Continue it with --resume, or train into another folder.")


def train(
    trainee: Trainee,
    budget: Budget,
    folder: Path,
    *,
    resume: bool = False,
    resumable: bool = True,
    report: Reporter = lambda _: None,
    validate_seconds: float = 60.0,
    save_seconds: float = 120.0,
) -> Report:
    """Train until the budget is spent, and return the last report.

    Ctrl-C or SIGTERM ends the current step, saves, and raises a CuriousError that says how to go on.
    """
    check_run_folder(folder, resume=resume)
    latest = _load(trainee, folder) if resume else Report()
    if resumable and not resume:
        write_files(folder, {STATE_FILE: _serialise(trainee, latest)})  # a full disk shows now, not minutes later
    seconds, samples = latest.seconds, latest.samples
    started = time.monotonic() - seconds
    reported = validated = saved = seconds
    losses: list[SupportsFloat] = []
    with _stop_requests() as stop:
        while True:
            if (progress := budget.progress(seconds, samples)) < 1:
                count, loss = trainee.step(progress)
                samples += count
                losses.append(loss)
            seconds = time.monotonic() - started
            progress = budget.progress(seconds, samples)
            done, stopped = progress >= 1, stop.is_set()
            if not (done or stopped or seconds - reported >= min(REPORT_SECONDS, validate_seconds)):
                continue
            mean_loss = sum(map(float, losses)) / len(losses) if losses else None
            latest = Report(progress, seconds, samples, mean_loss, latest.metrics)
            reported, losses = seconds, []
            if done or (not stopped and seconds - validated >= validate_seconds):
                latest = replace(latest, metrics=trainee.validate(), validated=True)
                validated = time.monotonic() - started
            if resumable and (done or stopped or seconds - saved >= save_seconds):
                write_files(folder, {STATE_FILE: _serialise(trainee, latest)})
                saved = seconds
            report(latest)
            if done:
                return latest
            if stopped:
                if resumable:
                    raise PausedError(f"Training stopped at {progress:.0%}, saved in {folder}.")
                raise CuriousError(f"Training stopped at {progress:.0%}, and nothing was changed.")


def _serialise(trainee: Trainee, report: Report) -> memoryview:
    import torch

    # Through memory, because torch reports a full disk as an internal error that does not name it.
    buffer = io.BytesIO()
    torch.save({"trainee": trainee.state_dict(), "seconds": report.seconds, "samples": report.samples}, buffer)
    return buffer.getbuffer()


def read_state(path: Path) -> Any:
    import torch

    try:
        return torch.load(path, map_location="cpu", weights_only=True)
    except (OSError, EOFError, RuntimeError, LookupError, ValueError, pickle.UnpicklingError):
        raise _unreadable(path) from None


def read_run_settings(path: Path, build: Callable[..., _Settings]) -> _Settings:
    """What a run was started with. `build` takes the keys of the JSON file as keywords."""
    try:
        return build(**json.loads(path.read_bytes()))
    except (OSError, ValueError, TypeError):
        raise _unreadable(path) from None


def _unreadable(path: Path) -> CuriousError:
    return CuriousError(f"Cannot resume: {path} is damaged or unreadable.")


def _load(trainee: Trainee, folder: Path) -> Report:
    state = read_state(path := folder / STATE_FILE)
    try:
        trainee.load_state_dict(state["trainee"])
        return Report(seconds=state["seconds"], samples=state["samples"])
    except (KeyError, RuntimeError, ValueError):
        raise CuriousError(f"Cannot resume: {path} was saved with other settings.") from None


@contextmanager
def _stop_requests() -> Iterator[threading.Event]:
    """Turn Ctrl-C and SIGTERM into a flag, so that the state is never saved halfway through an update."""
    stop = threading.Event()
    catchable = (signal.SIGINT, signal.SIGTERM) if threading.current_thread() is threading.main_thread() else ()
    earlier = {number: signal.signal(number, lambda *_: stop.set()) for number in catchable}
    try:
        yield stop
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)
