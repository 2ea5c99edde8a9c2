"""How many workers the machine can keep busy."""

import os
import sys
from math import ceil
from pathlib import Path

CONTROL_GROUP = Path("/sys/fs/cgroup")
MOST_WORKERS_ON_WINDOWS = 61  # a larger process pool raises
_QUOTA_FILES = (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"])  # of versions 2 and 1


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, MOST_WORKERS_ON_WINDOWS if sys.platform == "win32" else _quota() or cores)


def _quota() -> int | None:
    """A container may see every core and be allowed the time of only a few."""
    for names in _QUOTA_FILES:
        try:
            quota, period = (int(word) for name in names for word in (CONTROL_GROUP / name).read_text().split())
        except (OSError, ValueError):  # no such file, or "max"
            continue
        if quota > 0:
            return ceil(quota / period)
    return None
