"""Where the user's history, packs and trained models live."""

import os
from pathlib import Path


def data_folder() -> Path:
    """The folder is not created here, so that a read-only home stops only what writes to it."""
    if home := os.environ.get("CURIOUS_HOME"):
        return Path(home).expanduser()
    import platformdirs

    return platformdirs.user_data_path("curious", appauthor=False)
