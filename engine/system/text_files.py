"""Reading the text files that users give us."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from curious.engine.system.errors import CuriousError, not_utf8

# UTF-16 opens with its own byte-order mark, or has a NUL beside every letter.
_UTF16_START = r"\udcff\udcfe|\udcfe\udcff|\0?[^\0]\0[^\0]\0"


def read_lines(path: Path | str, *, strict: bool = False) -> Iterator[str]:
    """Yield each line without its line end, as soon as it arrives. `-` is standard input.

    Unless `strict`, a byte that is not UTF-8 becomes a lone surrogate, so that it spoils only its own line.
    """
    piped = str(path) == "-"
    name = "standard input" if piped else str(path)
    if piped and sys.stdin is None:
        raise CuriousError("Cannot read standard input: it is closed.")
    source, errors = sys.stdin.fileno() if piped else path, "strict" if strict else "surrogateescape"
    try:
        with open(source, encoding="utf-8-sig", errors=errors, closefd=not piped) as file:
            for number, line in enumerate(file):
                if number == 0 and re.match(_UTF16_START, line):
                    raise not_utf8(name)
                yield line.removesuffix("\n")
    except UnicodeDecodeError:
        raise not_utf8(name) from None
    except OSError as error:
        raise CuriousError(f"Cannot read {name}: {error.strerror or error}.") from None
