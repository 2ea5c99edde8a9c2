"""Keeping the garbage collector out of the way."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


def collect_seldom() -> None:
    """Importing makes many objects and little garbage, so the collector's usual pace only slows a process's start."""
    gc.set_threshold(100_000)


@contextmanager
def without_collecting() -> Iterator[None]:
    """A long line or notebook makes many objects and no cycles, and walking them again and again is slow."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
