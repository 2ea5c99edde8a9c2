"""The rows of the paper's tables 2 to 5: what each trains on, and the paper's error for it."""

from dataclasses import dataclass

from curious.engine.training.multiplier.evaluation import TABLE_2, TABLE_3, TABLE_4, TABLE_5
from curious.engine.training.multiplier.recipes import Tasks

PAPER_DIGITS = 4
_SUFFIXES: dict[Tasks, str] = {"all": "", "end-to-end": "-alone", "sub-tasks": "-steps"}


@dataclass(frozen=True)
class Row:
    """A row that stands in two tables has one name, so it is trained once."""

    name: str
    digits: int
    tasks: Tasks
    empty_lines: int
    restricted: bool = False
    base: "Row | None" = None  # the row that this one fine-tunes
    paper: float | None = None
    paper_digits: int = PAPER_DIGITS  # the size at which the paper measured that


def table_rows(table: int, digits: int | None = None) -> list[Row]:
    """With `digits`, the same experiments on operands of that size."""
    size = digits or PAPER_DIGITS
    if table == 2:
        columns = [*([] if digits else [(3, False)]), (size, True), (size, False)]
        bundles: list[Tasks] = ["all", "end-to-end"]
        return [_from_scratch(n, tasks, restricted) for n, restricted in columns for tasks in bundles]
    whole, steps = _from_scratch(size, "all"), _from_scratch(size, "sub-tasks")
    if table == 3:
        return [whole, *(_fine_tuned(base, size, TABLE_3[base.tasks]) for base in (whole, steps))]
    if table == 4:
        return [_fine_tuned(whole, empty_lines, paper) for empty_lines, paper in TABLE_4.items()]
    return [_from_scratch(size, "sub-tasks", restricted=True)]


def _from_scratch(digits: int, tasks: Tasks, restricted: bool = False) -> Row:
    name = f"{digits}x{digits}{'-restricted' * restricted}{_SUFFIXES[tasks]}"
    paper_digits = digits if (tasks, digits, restricted) in TABLE_2 else PAPER_DIGITS
    paper = TABLE_5 if tasks == "sub-tasks" and restricted else TABLE_2.get((tasks, paper_digits, restricted))
    return Row(name, digits, tasks, digits, restricted, paper=paper, paper_digits=paper_digits)


def _fine_tuned(base: Row, empty_lines: int, paper: float) -> Row:
    return Row(f"{base.name}-empty-{empty_lines}", base.digits, "end-to-end", empty_lines, base=base, paper=paper)
