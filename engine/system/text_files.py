"""Reading the text files that users give us."""

import sys
from collections.abc import Iterator
from pathlib import Path

from curious.engine.system.errors import CuriousError


def read_lines(path: Path | str) -> Iterator[str]:
    """Yield each line without its line end, as soon as it arrives. `-` is standard input."""
    piped = str(path) == "-"
    name = "standard input" if piped else str(path)
    if piped and sys.stdin is None:
        raise CuriousError("Cannot read standard input: it is closed.")
    not_utf8 = f"{name} is not UTF-8 text. Save it with the UTF-8 encoding."
    try:
        with open(sys.stdin.fileno() if piped else path, encoding="utf-8-sig", closefd=not piped) as file:
            for line in file:
                # UTF-16 without a byte-order mark is valid UTF-8, with a NUL beside every letter.
                if "\0" in line:
                    raise CuriousError(not_utf8)
                yield line.removesuffix("\n")
    except UnicodeDecodeError:
        raise CuriousError(not_utf8) from None
    except OSError as error:
        raise CuriousError(f"Cannot read {name}: {error.strerror or error}.") from None
