"""A text file that is read and saved as the user's other tools expect to find it."""

import os
import re
import shutil
import tempfile
from codecs import BOM_UTF8
from collections import Counter
from contextlib import suppress
from pathlib import Path

from curious.engine.system.errors import CuriousError, not_utf8

_LINE_END = r"(\r\n?|\n)"


class TextFile:
    """`text` is what was last read or saved, with `\\n` for every line end."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._stored = self._read()
        try:
            parts = re.split(_LINE_END, self._stored.decode("utf-8-sig"))
        except UnicodeDecodeError:
            raise not_utf8(path) from None
        if b"\0" in self._stored:
            raise not_utf8(path)
        self.text = "\n".join(parts[::2])
        self._encoding = "utf-8-sig" if self._stored.startswith(BOM_UTF8) else "utf-8"
        self._usual_end = Counter(parts[1::2] or [os.linesep]).most_common(1)[0][0]
        self._ends = dict(zip(parts[::2], parts[1::2], strict=False))  # a file may mix them

    @property
    def changed_outside(self) -> bool:
        return self.path.exists() and self._read() != self._stored

    def save(self, text: str) -> None:
        *lines, last = text.split("\n")
        ended = "".join(line + self._ends.get(line, self._usual_end) for line in lines) + last
        content = ended.encode(self._encoding, "replace")
        try:
            _replace(Path(os.path.realpath(self.path)), content)
        except OSError as error:
            raise CuriousError(f"Cannot save {self.path}: {error.strerror or error}.") from None
        self._stored, self.text = content, text

    def _read(self) -> bytes:
        try:
            if self.path.exists() and not self.path.is_file():
                raise CuriousError(f"{self.path} is not a plain file.")
            return self.path.read_bytes()
        except FileNotFoundError:
            return b""
        except OSError as error:
            raise CuriousError(f"Cannot read {self.path}: {error.strerror or error}.") from None


def _replace(path: Path, content: bytes) -> None:
    """A whole new file takes the old one's place, so that a failure leaves the old one as it was."""
    with path.open("ab"):  # refuses a read-only file, and gives a new one the usual permissions
        old = path.stat()
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name[:100]}.")
    draft = Path(name)
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(handle)
        with suppress(OSError, AttributeError):
            os.chown(draft, old.st_uid, old.st_gid)
        shutil.copystat(path, draft)
        draft.touch()
        if old.st_nlink == 1:
            draft.replace(path)
            return
    except OSError:
        draft.unlink()
        raise
    # Renaming would part the file from its other hard links. If this copy fails, the draft stays behind.
    shutil.copyfile(draft, path)
    draft.unlink()
