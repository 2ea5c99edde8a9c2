"""Showing a training run: live in a terminal, as plain lines in a log."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from rich.console import Console, Group
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from curious.engine.training.loop import Report, Reporter

LOG_SECONDS = 30
HISTORY = 16
BARS = "▁▂▃▄▅▆▇█"


@contextmanager
def training_progress(title: str) -> Iterator[Reporter]:
    """Yield the callback for the training loop's `report`. Everything goes to standard error."""
    console = Console(stderr=True, markup=False, highlight=False, emoji=False)
    if not console.is_interactive:
        yield _log(title, console)
        return
    history: list[dict[str, float]] = []
    with Live(Text(f"{title}: starting"), console=console, auto_refresh=False) as live:
        live.refresh()

        def show(report: Report) -> None:
            if report.validated:
                history.append(report.metrics)
            bar = ProgressBar(total=1, completed=report.progress, width=60)
            live.update(Group(Text(_summary(title, report)), bar, Text(), _metrics_table(history)), refresh=True)

        yield show


def _log(title: str, console: Console) -> Reporter:
    logged = float("-inf")

    def show(report: Report) -> None:
        nonlocal logged
        if report.validated or report.seconds - logged >= LOG_SECONDS:
            logged = report.seconds
            metrics = [f"{name} {value:.2%}" for name, value in report.metrics.items()] if report.validated else []
            console.print("  ".join([_summary(title, report), *metrics]), soft_wrap=True)

    return show


def _summary(title: str, report: Report) -> str:
    parts = [f"{title}: {report.progress:.0%}", str(timedelta(seconds=round(report.seconds)))]
    parts.append(f"{report.samples:,} samples ({report.samples / max(report.seconds, 1e-3):,.0f}/s)")
    if report.loss is not None:
        parts.append(f"loss {report.loss:.4f}")
    return "  ".join(parts)


def _metrics_table(history: list[dict[str, float]]) -> Table:
    """A metric named `column/row` goes in that cell, beside its course over the run."""
    rows: dict[str, dict[str, str]] = {}
    for name, value in (history[-1] if history else {}).items():
        column, _, row = name.rpartition("/")
        course = _sparkline([metrics[name] for metrics in history if name in metrics])
        rows.setdefault(row, {})[column] = f"{value:7.2%} {course}"
    columns = list(dict.fromkeys(column for cells in rows.values() for column in cells))
    table = Table("", *columns, box=None, show_header=any(columns), pad_edge=False)
    for row, cells in rows.items():
        table.add_row(row, *(cells.get(column, "") for column in columns))
    return table


def _sparkline(values: list[float]) -> str:
    count = min(len(values), HISTORY)
    picked = [values[round(i * (len(values) - 1) / max(count - 1, 1))] for i in range(count)]
    top = max(picked) or 1.0
    return "".join(BARS[round(max(value / top, 0) * (len(BARS) - 1))] for value in picked)
