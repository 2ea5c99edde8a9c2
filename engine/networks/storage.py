"""Where checkpoints live, and writing their files so that a crash never leaves half of one."""

import os
from collections.abc import Mapping
from pathlib import Path

import curious.checkpoints
from curious.engine.system.errors import CuriousError

SHIPPED = Path(curious.checkpoints.__file__).resolve().parent


def write_files(folder: Path, files: Mapping[str, bytes | memoryview]) -> None:
    """Replace the named files only once all of them are on disk, so a full disk keeps the earlier ones."""
    partials = {name: folder / f".{name}.partial" for name in files}
    try:
        folder.mkdir(parents=True, exist_ok=True)
        try:
            for name, partial in partials.items():
                with partial.open("wb") as file:
                    file.write(files[name])
                    file.flush()
                    os.fsync(file.fileno())
            for name, partial in partials.items():
                partial.replace(folder / name)
        finally:
            for partial in partials.values():
                partial.unlink(missing_ok=True)
    except OSError as error:
        raise CuriousError(f"Cannot write to {folder}: {error.strerror}. Anything saved earlier is kept.") from None
