"""`ask --file`: replies stream out in order, from a worker on each core once the file proves long."""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, suppress
from itertools import chain
from pathlib import Path
from queue import Empty, Queue
from typing import TypeVar

from curious.cli.commands.packs import update_pack
from curious.cli.output import say
from curious.cli.render import Layout, Rendered
from curious.engine.answering.calculator import Calculator
from curious.engine.system.cores import usable_cores
from curious.engine.system.errors import CuriousError
from curious.engine.system.memory import collect_seldom
from curious.engine.system.text_files import read_lines

LINES_PER_TURN, LINES_PER_TURN_ON_GPU = 300, 512
FEWEST_FOR_A_WORKER = 64
SECONDS_BEFORE_WORKERS = 0.2  # about what they take to start
LINES_AT_FIRST = 8  # enough to tell whether the network is needed
CHARACTERS_PER_TURN = 100_000
MOST_WORKERS_ON_GPU = 12  # each holds the network, and about 2 GiB of the GPU
TURNS_AHEAD_PER_WORKER = 2
_STOPPED = "Any further lines were not answered."
_MOMENT = 0.002  # seconds, for the reading thread to have its turn

Item = TypeVar("Item")
_worker: tuple[Calculator, Layout]


def answer_file(path: Path, calculator: Callable[..., Calculator], layout: Layout, *, on_gpu: bool) -> int:
    """Shows every reply and gives the highest of their exit codes."""
    # Ending by an exception lets the pool clear away its semaphores.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    exit_code = 0
    with closing(_replies(path, calculator, layout, on_gpu)) as replies:
        for rendered in replies:
            rendered.show()
            exit_code = max(exit_code, rendered.exit_code)
    return exit_code


def _replies(
    path: Path, calculator: Callable[..., Calculator], layout: Layout, on_gpu: bool
) -> Generator[Rendered, None, None]:
    questions: Iterator[str] = (line for line in read_lines(path) if line.strip(" \t\ufeff\u00a0"))
    cores, here = usable_cores(), calculator()
    if (first := next(questions, None)) is None:
        say("There are no questions in the input.", error=True)
        return
    workers, lines = (min(cores, MOST_WORKERS_ON_GPU), LINES_PER_TURN_ON_GPU) if on_gpu else (cores, LINES_PER_TURN)
    arriving, started = _Ahead(chain([first], questions), lines * workers), time.process_time()
    for turn in (turns := _turns(arriving, lines, workers)):
        is_long = cores > 1 and len(turn) + arriving.waiting() > 2 * FEWEST_FOR_A_WORKER
        is_late = time.process_time() - started > SECONDS_BEFORE_WORKERS
        if on_gpu or (is_long and (is_late or any(map(here.is_english, turn[:LINES_AT_FIRST])))):
            update_pack(here)
            del here
            yield from _in_workers(chain([turn], turns), workers, calculator, layout)
            return
        yield from _answered(turn, here, layout)
        if here.setup_error:
            raise CuriousError(_STOPPED)


def _answered(questions: list[str], calculator: Calculator, layout: Layout) -> Iterator[Rendered]:
    """A fault in the set-up is told once, not for every line."""
    for reply in calculator.ask_all(questions):
        yield layout(reply)
        if calculator.setup_error:
            return


def _in_workers(
    turns: Iterator[list[str]], workers: int, calculator: Callable[..., Calculator], layout: Layout
) -> Iterator[Rendered]:
    """The pool starts another worker only when all are busy."""
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
    from multiprocessing import active_children, get_context

    pool = ProcessPoolExecutor(workers, get_context("spawn"), _start_worker, (calculator, layout))
    submitted = (pool.submit(_answer, turn) for turn in turns)
    try:
        for future in _Ahead(submitted, workers * TURNS_AHEAD_PER_WORKER):
            replies, may_go_on = future.result()
            yield from replies
            if not may_go_on:
                raise CuriousError(_STOPPED)
    except BrokenExecutor:
        raise CuriousError("A worker process was stopped, perhaps for lack of memory.") from None
    finally:
        for worker in active_children():
            worker.kill()
        pool.shutdown(cancel_futures=True)


def _turns(arriving: "_Ahead[str]", lines: int, workers: int) -> Iterator[list[str]]:
    """Whatever has arrived, up to so many lines. The last turns are shorter, so that the workers end together."""
    most = LINES_AT_FIRST
    for question in arriving:
        turn, characters = [question], len(question)
        while len(turn) < most and characters < CHARACTERS_PER_TURN and arriving.has_next():
            turn.append(next(arriving))
            characters += len(turn[-1])
        yield turn
        most = min(lines, max(arriving.waiting() // workers, FEWEST_FOR_A_WORKER)) if arriving.has_ended else lines


class _Ahead(Iterator[Item]):
    """Draws items in a thread of its own, so that waiting for a slow pipe's next line never holds back a reply."""

    def __init__(self, items: Iterable[Item], most: int) -> None:
        self._drawn: Queue[tuple[Item] | Exception] = Queue(most)
        self._next: tuple[Item] | Exception | None = None
        self.has_ended = False
        threading.Thread(target=self._draw, args=(items,), daemon=True).start()

    def _draw(self, items: Iterable[Item]) -> None:
        try:
            for item in items:
                self._drawn.put((item,))
            self.has_ended = True
            self._drawn.put(StopIteration())
        except Exception as error:
            self._drawn.put(error)

    def waiting(self) -> int:
        return self._drawn.qsize()

    def has_next(self) -> bool:
        """Whether an item is there now."""
        if self._next is None:
            with suppress(Empty):
                self._next = self._drawn.get(timeout=_MOMENT)
        return isinstance(self._next, tuple)

    def __next__(self) -> Item:
        drawn, self._next = self._next or self._drawn.get(), None
        if isinstance(drawn, Exception):
            raise drawn
        return drawn[0]


def _start_worker(calculator: Callable[..., Calculator], layout: Layout) -> None:
    global _worker
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    collect_seldom()
    os.environ["OMP_NUM_THREADS"] = "1"  # the workers are the parallelism
    _worker = (calculator(may_update_pack=False), layout)


def _leave_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _answer(questions: list[str]) -> tuple[list[Rendered], bool]:
    """The replies, and whether to go on."""
    calculator, layout = _worker
    return list(_answered(questions, calculator, layout)), not calculator.setup_error
