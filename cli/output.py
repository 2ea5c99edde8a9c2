"""Writing styled lines. Text is only ever text: never markup, and never a terminal escape."""

import os
import re
import sys
from collections.abc import Iterator, Sequence
from functools import cache
from typing import TextIO

Line = Sequence[tuple[str, str]]  # pieces of text, each with a style such as "bold red"

USUAL_WIDTH = 80
ASSERTED = "bold"  # the style of a value, which is never broken, so that it can be copied
_CODES = {"bold": 1, "dim": 2, "italic": 3, "underline": 4, "red": 31, "green": 32, "yellow": 33, "cyan": 36}
_UNPRINTABLE = r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"


def printable(text: str) -> str:
    if text.isprintable():
        return text
    return re.sub(_UNPRINTABLE, lambda match: " " if match[0].isspace() else "\ufffd", text)


def cell_width(text: str) -> int:
    """How many of a terminal's columns the text takes."""
    if text.isascii() or max(text) < "\u0300":
        return len(text)
    from unicodedata import category, east_asian_width

    return sum(1 + (east_asian_width(c) in "WF") for c in text if category(c) not in ("Mn", "Me", "Cf"))


def at_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()


def terminal_width(stream: TextIO) -> int:
    if (given := os.environ.get("COLUMNS", "")).isdecimal() and int(given):
        return int(given)
    try:
        return os.get_terminal_size(stream.fileno()).columns or USUAL_WIDTH
    except (OSError, ValueError):
        return USUAL_WIDTH


def write(lines: Sequence[Line], *, error: bool = False, wrap: bool = True) -> None:
    """Only a terminal gets styles and wrapping."""
    stream = sys.stderr if error else sys.stdout
    lines = [[(printable(piece), style) for piece, style in line] for line in lines]
    if wrap and stream.isatty():
        width = terminal_width(stream)
        lines = [row for line in lines for row in wrapped(line, width)]
    if stream.isatty() and _takes_styles():
        lines = [[(_styled(piece, style), "") for piece, style in line] for line in lines]
    stream.write("".join("".join(piece for piece, _ in line) + "\n" for line in lines))
    stream.flush()


def say(text: str, style: str = "", *, error: bool = False) -> None:
    write([[(line, style)] for line in text.split("\n")], error=error)


def say_verbatim(text: str) -> None:
    """For JSON and other output that a program reads."""
    write([[(line, "")] for line in text.split("\n")], wrap=False)


def columns(rows: Sequence[Sequence[str]], styles: Sequence[str], indent: str = "  ") -> list[Line]:
    widths = [max(len(row[column]) for row in rows) for column in range(len(styles) - 1)] if rows else []
    lines: list[Line] = []
    for row in rows:
        last = max((column for column, cell in enumerate(row) if cell), default=0)
        cells = [cell.ljust(width and width + 2) for cell, width in zip(row[:last], widths, strict=False)] + [row[last]]
        lines.append([(indent, ""), *zip(cells, styles, strict=False)])
    return lines


def wrapped(line: Line, width: int) -> Iterator[Line]:
    """Broken at spaces, under its own indent. A word wider than the terminal is cut, unless it is asserted."""
    text = "".join(piece for piece, _ in line)
    if cell_width(text) <= width:
        yield line
        return
    indent = " " * min(len(text) - len(text.lstrip(" ")), width // 2)
    row, used, gap = [(indent, "")], len(indent), ""
    for word, style in _words(line, width - len(indent)):
        if word.isspace():
            gap += word * (len(row) > 1)
            continue
        if len(row) > 1 and used + len(gap) + cell_width(word) > width:
            yield row
            row, used, gap = [(indent, "")], len(indent), ""
        row.append((gap + word, style))
        used, gap = used + len(gap) + cell_width(word), ""
    yield row


def _words(line: Line, width: int) -> Iterator[tuple[str, str]]:
    for piece, style in line:
        for word in re.findall(r" +|[^ ]+", piece):
            fits = style == ASSERTED or cell_width(word) <= width
            size = len(word) if fits else max(1, width if cell_width(word) <= len(word) else width // 2)
            yield from ((word[at : at + size], style) for at in range(0, len(word), size))


def _styled(text: str, style: str) -> str:
    codes = ";".join(str(_CODES[name]) for name in style.split())
    return f"\x1b[{codes}m{text}\x1b[0m" if codes and text else text


def _takes_styles() -> bool:
    return not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb" and _understands_escapes()


@cache
def _understands_escapes() -> bool:
    """A Windows console does once it is asked to."""
    if sys.platform == "win32":
        from ctypes import c_void_p, windll

        output_handle, processed_with_escapes = -11, 7
        console = c_void_p(windll.kernel32.GetStdHandle(output_handle))
        return bool(windll.kernel32.SetConsoleMode(console, processed_with_escapes))
    return True
