"""Writing styled lines. Text is only ever text: never markup, and never a terminal escape."""

import re
import sys
from collections.abc import Sequence

Line = Sequence[tuple[str, str]]  # pieces of text, each with a rich style

_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(lambda match: " " if match[0].isspace() else "\ufffd", text)


def write(lines: Sequence[Line], *, error: bool = False) -> None:
    stream = sys.stderr if error else sys.stdout
    if stream.isatty():
        from rich.console import Console
        from rich.text import Text

        console = Console(file=stream, highlight=False)
        for line in lines:
            text = Text.assemble(*((printable(piece), style) for piece, style in line))
            # Only prose is wrapped at its spaces; a long number is left whole, so that it can be copied.
            console.print(text, soft_wrap=max(map(len, text.plain.split()), default=0) > console.width)
    else:
        stream.write("".join("".join(printable(piece) for piece, _ in line) + "\n" for line in lines))
    stream.flush()


def say(text: str, style: str = "", *, error: bool = False) -> None:
    write([[(line, style)] for line in text.split("\n")], error=error)


def columns(rows: Sequence[Sequence[str]], styles: Sequence[str], indent: str = "  ") -> list[Line]:
    widths = [max(len(row[column]) for row in rows) for column in range(len(styles) - 1)] if rows else []
    lines: list[Line] = []
    for row in rows:
        last = max((column for column, cell in enumerate(row) if cell), default=0)
        cells = [cell.ljust(width and width + 2) for cell, width in zip(row[:last], widths, strict=False)] + [row[last]]
        lines.append([(indent, ""), *zip(cells, styles, strict=False)])
    return lines
