"""The shell's history file."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from prompt_toolkit.history import FileHistory


class SafeHistory(FileHistory):
    """A history file that cannot be used costs only the history. Entries are appended, so shells can share it."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.problem = ""
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(mode=0o600)
            path.open("ab").close()
        except OSError as error:
            self.problem = f"History will not be saved: cannot write {path} ({error.strerror})."

    def load_history_strings(self) -> Iterable[str]:
        try:
            return super().load_history_strings()
        except OSError:
            return []

    def store_string(self, string: str) -> None:
        with suppress(OSError, UnicodeError):
            super().store_string(string)
