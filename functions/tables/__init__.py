"""Data, each table with its source; `scripts/` holds what makes them."""

import os


def beside(module_file: str, name: str) -> str:
    """The path of a data file. Every question reads some, and importing pathlib would add 3 ms to each."""
    return os.path.join(os.path.dirname(module_file), name)  # noqa: PTH118, PTH120


def read_text(path: str | os.PathLike[str], encoding: str = "utf-8") -> str:
    with open(path, encoding=encoding) as file:  # noqa: PTH123
        return file.read()
