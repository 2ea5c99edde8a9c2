"""Bringing a pack up to new weights. The training runs in a child process, so answering never imports it."""

import logging
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from statistics import fmean

from curious.engine.networks.devices import require_train_extra
from curious.engine.packs import store
from curious.engine.packs.store import Pack
from curious.engine.system.errors import CuriousError, SetupError

TRAINER = "curious.engine.training.packs.relearn"
WAS_WORSE = 3  # the trainer's exit code
UNRECORDED_ACCURACY = 0.85  # what is assumed of a pack that stored none
# Accuracy is measured on a few dozen sentences for each function, so two equal packs differ by about this much.
NOISE_OF_MEAN, NOISE_OF_ONE = 0.05, 0.2


class WorsePackError(CuriousError):
    """Relearning gave a less accurate pack, which was not saved."""


def check_no_worse(earlier: Pack, accuracy: Mapping[str, float]) -> None:
    recorded = earlier.settings.get("accuracy") or {}
    before = {name: recorded.get(name, UNRECORDED_ACCURACY) for name in accuracy}
    old, new = fmean(before.values()), fmean(accuracy.values())
    weakest = min(accuracy, key=lambda name: accuracy[name] - before[name])
    if new < old - NOISE_OF_MEAN or accuracy[weakest] < before[weakest] - NOISE_OF_ONE:
        raise WorsePackError(
            f"Relearning gave a worse pack: {new:.0%} right, and {accuracy[weakest]:.0%} for {weakest}. "
            f"The earlier one is kept. Give it longer with: curious learn --name {earlier.name} --minutes 10"
        )


def relearned(pack: Pack, fingerprint: str) -> Pack:
    """For the shipped weights, whose fingerprint is given. An attempt that came out worse is not repeated."""
    cannot = f"The pack {pack.name} must be relearned for this release's weights."
    last_failure = store.failure_note(pack.name, fingerprint)
    if last_failure.exists():
        raise SetupError(f"{cannot} {last_failure.read_text(encoding='utf-8')}")
    try:
        require_train_extra()
    except CuriousError as error:
        raise SetupError(f"{cannot} {error}") from None
    logging.getLogger("curious").warning(
        f"Relearning the pack {pack.name} for this release's weights. This takes a few minutes, once."
    )
    command = [sys.executable, "-P", "-X", "utf8", "-m", TRAINER, pack.name, str(store.DEFAULT_MINUTES)]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, encoding="utf-8", check=False)
    if done.returncode == WAS_WORSE:
        with suppress(OSError):
            last_failure.write_text(done.stdout.strip(), encoding="utf-8")
    if done.returncode:
        raise SetupError(f"{cannot} {done.stdout.strip() or 'The training was stopped, and the pack is as it was.'}")
    return store.open_pack(pack.name)
