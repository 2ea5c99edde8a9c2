"""`ask --file`: replies stream out in order, from a worker on each core once the file proves long."""

import os
import signal
import threading
from collections.abc import Callable, Iterator
from itertools import chain, islice
from pathlib import Path
from queue import Queue
from typing import TYPE_CHECKING

from curious.cli.output import say
from curious.cli.render import Layout, Rendered
from curious.engine.calculator import Calculator
from curious.engine.errors import CuriousError
from curious.engine.text_files import read_lines

if TYPE_CHECKING:
    from concurrent.futures import Future

BEFORE_WORKERS = 100
AHEAD_PER_WORKER = 8

_worker: tuple[Calculator, Layout]


def answer_file(
    path: Path, calculator: Callable[[], Calculator], layout: Layout, *, in_parallel: bool
) -> Iterator[Rendered]:
    questions = (line for line in read_lines(path) if line.strip(" \t\ufeff\u00a0"))
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    here = calculator()
    if (first := next(questions, None)) is None:
        say("There are no questions in the input.", error=True)
        return
    for question in islice(chain([first], questions), BEFORE_WORKERS if in_parallel and cores > 1 else None):
        yield layout(here.ask(question))
    if (following := next(questions, None)) is not None:
        del here
        yield from _in_workers(chain([following], questions), cores, calculator, layout)


def _in_workers(
    questions: Iterator[str], cores: int, calculator: Callable[[], Calculator], layout: Layout
) -> Iterator[Rendered]:
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
    from multiprocessing import active_children, get_context

    pool = ProcessPoolExecutor(cores, get_context("spawn"), _start_worker, (calculator, layout))
    pending: Queue[Future[Rendered] | Exception | None] = Queue(cores * AHEAD_PER_WORKER)

    # A thread of its own, so that waiting for a slow pipe's next line never holds back a reply.
    def submit() -> None:
        try:
            for question in questions:
                pending.put(pool.submit(_answer, question))
            pending.put(None)
        except Exception as error:
            pending.put(error)

    threading.Thread(target=submit, daemon=True).start()
    try:
        while (item := pending.get()) is not None:
            if isinstance(item, Exception):
                raise item
            yield item.result()
    except BrokenExecutor:
        raise CuriousError("A worker process was stopped, perhaps for lack of memory.") from None
    finally:
        for worker in active_children():
            worker.kill()
        pool.shutdown(cancel_futures=True)


def _start_worker(calculator: Callable[[], Calculator], layout: Layout) -> None:
    global _worker
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    _worker = (calculator(), layout)


def _leave_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _answer(question: str) -> Rendered:
    calculator, layout = _worker
    return layout(calculator.ask(question))
