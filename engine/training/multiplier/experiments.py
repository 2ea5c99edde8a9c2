"""Training a table's rows at one budget, each into a checkpoint of its own, which one process holds at a time."""

import json
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import torch

from curious.engine.multiplier.checkpoint import SavedNetworks, weights_file
from curious.engine.multiplier.solver import Multiplier
from curious.engine.networks.devices import Device
from curious.engine.networks.graphs import stored_checksums
from curious.engine.networks.storage import write_files
from curious.engine.system.errors import CuriousError
from curious.engine.training.loop import Budget, PausedError, Reporter, check_run_folder, read_run_settings
from curious.engine.training.multiplier import runs
from curious.engine.training.multiplier.evaluation import held_out_errors
from curious.engine.training.multiplier.figure import figure_3
from curious.engine.training.multiplier.recipes import SEQ2SEQ_RECIPES, Seq2SeqRecipe
from curious.engine.training.multiplier.tables import Row, table_rows

SETTINGS_FILE, RESULT_FILE, FIGURE_FILE, LOCK_FILE = "row.json", "result.json", "figure-3.svg", ".lock"
Display = Callable[[str], AbstractContextManager[Reporter]]


@dataclass(frozen=True)
class Result:
    errors: int
    cases: int
    pairs: int  # asked for; small operands have fewer held-out ones
    training_error: float  # of the last task, on pairs that were trained on
    samples: int
    seconds: int
    hardware: str

    @property
    def error(self) -> float:
        return self.errors / self.cases


@dataclass(frozen=True)
class Experiment:
    folder: Path
    preset: str
    budget: Budget  # of each row
    options: Mapping[str, Any]  # those that are not None change the preset
    start: Path | None  # stands in for the row that the fine-tuned ones start from
    pairs: int  # to test on
    device: torch.device

    @property
    def fixed_pairs(self) -> int:
        usual = SEQ2SEQ_RECIPES["tiny"].epoch_samples if self.preset == "tiny" else SEQ2SEQ_RECIPES["paper"].fixed_pairs
        return self.options.get("fixed_pairs") or usual

    def rows(self, table: int, digits: int | None, names: Sequence[str]) -> list[Row]:
        """The named rows in the order given, or all of them."""
        if self.start:
            rows = _fine_tuned_rows(table, digits, SavedNetworks.find(self.start))
        else:
            rows = table_rows(table, digits or (SEQ2SEQ_RECIPES["tiny"].digits if self.preset == "tiny" else None))
        known = {row.name: row for row in rows}
        if unknown := [name for name in names if name not in known]:
            raise CuriousError(f"Table {table} has no row {unknown[0]}. Its rows are {', '.join(known)}.")
        return [known[name] for name in dict.fromkeys(names)] or rows

    def run(self, rows: Sequence[Row], display: Display) -> dict[Row, Result | None]:
        """Finish each row, after the one that it starts from. None is for a row that is left to another process."""
        check_run_folder(self.folder, resume=False)
        needed = dict.fromkeys(each for row in rows for each in (self._base(row), row) if each)
        for row in needed:
            self._check_settings(row)  # now, and not after hours on the rows before it
        for row in needed:
            if self._result(row) or ((base := self._base(row)) and not self._result(base)):
                continue
            with _claim(self.folder / row.name) as ours:
                if ours:
                    self._finish(row, display)
        return {row: self._result(row) for row in rows}

    def _base(self, row: Row) -> Row | None:
        return None if self.start else row.base

    def _recipe(self, row: Row) -> Seq2SeqRecipe:
        given = {name: value for name, value in self.options.items() if value is not None} | asdict(self.budget)
        given |= {name: getattr(row, name) for name in ("digits", "tasks", "empty_lines", "restricted")}
        given |= {"fixed_pairs": self.fixed_pairs, "special_share": 0}  # uniform pairs, as in the paper
        if row.base:
            given["start"] = self.start or self.folder / row.base.name
        return runs.new_seq2seq(self.preset, given, self.device)

    def _check_settings(self, row: Row) -> None:
        """Rows can be compared only if each keeps its settings, the budget too, from start to end."""
        folder = self.folder / row.name
        if not (runs.has_state(folder, "seq2seq") or (folder / RESULT_FILE).exists()):
            return
        saved = read_run_settings(folder / SETTINGS_FILE, dict[str, Any])
        if saved.get("start") and (base := self._base(row)) and not (self.folder / base.name / RESULT_FILE).exists():
            raise CuriousError(f"{folder} was started from another checkpoint. Give its --start, or another --out.")
        for name, value in _settings(self._recipe(row)).items():
            if value != (earlier := saved.get(name)):
                was = "from another checkpoint" if name == "start" else f"with {name} = {earlier}, not {value}"
                raise CuriousError(f"{folder} was started {was}. Give the same options, or another --out.")

    def _result(self, row: Row) -> Result | None:
        path = self.folder / row.name / RESULT_FILE
        result = read_run_settings(path, Result) if path.exists() else None
        return result if result and result.pairs == self.pairs else None

    def _finish(self, row: Row, display: Display) -> None:
        self._check_settings(row)  # another process may have begun it meanwhile
        folder = self.folder / row.name
        if not (folder / RESULT_FILE).exists():
            self._train(row, display)
        multiplier = Multiplier(Device(self.device.type), folder)
        training = multiplier.checkpoint.config["seq2seq"]["training"]
        history = read_run_settings(runs.run_folder(folder, "seq2seq") / runs.HISTORY_FILE, dict[str, Any])["moments"]
        *_, training_error = history[-1]["errors"].values()
        spent = (training[name] for name in ("samples", "seconds", "hardware"))
        result = Result(*held_out_errors(multiplier, self.pairs), self.pairs, training_error, *spent)
        title = f"{row.name}, on {self.fixed_pairs:,} fixed pairs"
        # The result comes last, since it marks the row as finished.
        write_files(folder, {FIGURE_FILE: figure_3(title, history).encode(), RESULT_FILE: _json(asdict(result))})

    def _train(self, row: Row, display: Display) -> None:
        folder, recipe = self.folder / row.name, self._recipe(row)
        if not runs.has_state(folder, "seq2seq"):
            check_run_folder(folder, resume=False)
            write_files(folder, {SETTINGS_FILE: _json(_settings(recipe))})
            runs.save_recipe(folder, "seq2seq", recipe)
        try:
            runs.run(folder, {"seq2seq": recipe}, self.device, lambda _: display(row.name))
        except PausedError as paused:
            raise PausedError(paused.state, "Run the same command to go on.") from None


def _fine_tuned_rows(table: int, digits: int | None, start: SavedNetworks) -> list[Row]:
    size, tasks = start.sizes("seq2seq")["digits"], start.config["seq2seq"]["training"].get("tasks")
    if digits not in (None, size):
        raise CuriousError(f"The starting checkpoint has {size} digits, so --digits cannot differ.")
    if rows := [row for row in table_rows(table, size) if row.base and row.base.tasks == tasks]:
        return rows
    raise CuriousError(f"No row of table {table} is fine-tuned from a checkpoint trained with --tasks {tasks}.")


def _settings(recipe: Seq2SeqRecipe) -> dict[str, Any]:
    """The starting weights are known by their checksum, so that the folders may move."""
    start = recipe.start and stored_checksums(Path(recipe.start)).get(weights_file("seq2seq"), recipe.start)
    return asdict(recipe) | {"start": start}


def _json(values: Mapping[str, Any]) -> bytes:
    return f"{json.dumps(values, indent=2)}\n".encode()


@contextmanager
def _claim(folder: Path) -> Iterator[bool]:
    """Whether this process now holds the folder. The system lets go of it however the process ends."""
    write_files(folder, {})
    try:
        file = (folder / LOCK_FILE).open("ab")
    except OSError as error:
        raise CuriousError(f"Cannot write to {folder}: {error.strerror}.") from None
    with file:
        yield _lock(file.fileno())


def _lock(descriptor: int) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True
