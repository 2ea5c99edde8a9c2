"""Where the user's settings, history, packs and trained models live."""

import os
import sys
from typing import TYPE_CHECKING

from curious.engine.system.errors import CuriousError

if TYPE_CHECKING:
    from pathlib import Path


def data_folder() -> "Path":
    """The folder is not created here, so that a read-only home stops only what writes to it."""
    from pathlib import Path

    return Path(_folder())


def data_file(name: str) -> str:
    """As text, since every question looks for the settings, and importing pathlib takes 3 ms."""
    return os.path.join(_folder(), name)  # noqa: PTH118


def _folder() -> str:
    if home := os.environ.get("CURIOUS_HOME"):
        if (folder := os.path.expanduser(home)).startswith("~"):  # noqa: PTH111
            raise CuriousError(f"CURIOUS_HOME is {home}, but there is no such home folder.")
        return folder
    if sys.platform == "linux":  # importing platformdirs takes 10 ms
        shared = os.environ.get("XDG_DATA_HOME", "").strip() or os.path.expanduser("~/.local/share")  # noqa: PTH111
        return f"{shared.rstrip('/')}/curious"
    import platformdirs

    return platformdirs.user_data_dir("curious", appauthor=False)
