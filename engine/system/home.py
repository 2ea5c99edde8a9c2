"""Where the user's settings, history, packs and trained models live."""

import os
import sys
from pathlib import Path

from curious.engine.system.errors import CuriousError


def data_folder() -> Path:
    """The folder is not created here, so that a read-only home stops only what writes to it."""
    if home := os.environ.get("CURIOUS_HOME"):
        try:
            return Path(home).expanduser()
        except RuntimeError:
            raise CuriousError(f"CURIOUS_HOME is {home}, but there is no such home folder.") from None
    if sys.platform == "linux":  # every question looks for the settings, and importing platformdirs takes 10 ms
        shared = os.environ.get("XDG_DATA_HOME", "").strip() or os.path.expanduser("~/.local/share")  # noqa: PTH111
        return Path(shared, "curious")
    import platformdirs

    return platformdirs.user_data_path("curious", appauthor=False)
