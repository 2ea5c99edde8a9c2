"""Work that must be stopped at the time limit.

flint holds the interpreter lock and ignores signals, and sympy can use any amount of memory, so their long work runs
in a child process. That is a fresh interpreter, not a fork, so the parent may have other threads. It is kept for the
next call, as starting it and importing sympy take far longer than most of its jobs.
"""

import copyreg
import ctypes
import gc
import os
import pickle
import signal
import subprocess
import sys
import threading
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from math import ceil
from pathlib import Path
from time import monotonic
from typing import Any, NamedTuple

from flint import arb

from curious.functions import REGISTRY, DomainError, LimitError, Number, Value
from curious.functions.context import Asides, Context, asides, context, current_context, doubt, remark
from curious.functions.values.exact_forms import exact_form
from curious.functions.values.precision import Precision, UndecidedError

CHILD_MEGABYTES = 2048

_PR_SET_PDEATHSIG = 1
_LONGEST_ALARM = 10**6
_ENDING_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]

# Linux ends a child with the thread that started it, so each thread has its own.
_kept = threading.local()


class _Request(NamedTuple):
    name: str
    arguments: tuple[Value, ...]
    seconds: float
    bits: int
    context: Context


def run_in_child(name: str, arguments: tuple[Value, ...], seconds: float, bits: int) -> Value:
    """Raises TimeoutError after `seconds`. However the call ends, no work goes on after it."""
    child: _Child | None = getattr(_kept, "child", None)
    if child is None or not child.is_usable():
        child = _kept.child = _Child()
    outcome, said = child.answer(_Request(name, arguments, seconds, bits, current_context()))
    for note in said.notes:
        remark(note)
    for reason in said.doubts:
        doubt(reason)
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


class _Child:
    def __init__(self) -> None:
        self._parent = os.getpid()
        command = [sys.executable, "-P", "-m", __name__, str(self._parent)]
        steady = {**os.environ, "PYTHONHASHSEED": "0"}  # the order of sets can change what sympy finds
        try:
            self._process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=steady
            )
        except OSError as error:
            raise LimitError(f"no process could be started for this long calculation ({error.strerror})") from error
        self._close = weakref.finalize(self, _close, self._process, self._parent)

    def is_usable(self) -> bool:
        return self._parent == os.getpid() and self._process.poll() is None

    def answer(self, request: _Request) -> tuple[Value | Exception, Asides]:
        process, deadline, message = self._process, monotonic() + request.seconds, _pickled(tuple(request))
        assert process.stdin and process.stdout
        timer = threading.Timer(min(request.seconds, _LONGEST_ALARM), _kill, [process])
        try:
            with _tidying_when_ended(process):
                timer.start()
                process.stdin.write(message)
                process.stdin.flush()
                reply: tuple[Value | Exception, Asides] = pickle.load(process.stdout)
                return reply
        except (OSError, EOFError, pickle.UnpicklingError):
            self._close()
            if monotonic() >= deadline:
                raise TimeoutError from None
            if process.returncode == -signal.SIGABRT:  # as flint and GMP do when they get no more memory
                raise _out_of_memory() from None
            status = process.returncode
            raise LimitError(f"the process doing this long calculation was stopped (exit status {status})") from None
        except BaseException:
            self._close()
            raise
        finally:
            timer.cancel()
            if timer.is_alive():
                timer.join()  # so that a kill which is under way finishes tidying up


def _kill(process: "subprocess.Popen[bytes]") -> None:
    scratch = _sieve_files(process.pid) if process.returncode is None else []
    process.kill()
    for path in scratch:
        path.unlink(missing_ok=True)


def _close(process: "subprocess.Popen[bytes]", parent: int) -> None:
    if parent == os.getpid():
        with suppress(OSError), process:
            _kill(process)


@contextmanager
def _tidying_when_ended(process: "subprocess.Popen[bytes]") -> Iterator[None]:
    """A signal that would end the program at once still does, but after the child's files are removed."""

    def end(number: int, frame: object) -> None:
        _kill(process)
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    is_main = threading.current_thread() is threading.main_thread()
    caught = [number for number in _ENDING_SIGNALS if is_main and signal.getsignal(number) == signal.SIG_DFL]
    for number in caught:
        signal.signal(number, end)
    try:
        yield
    finally:
        for number in caught:
            signal.signal(number, signal.SIG_DFL)


def _pickled(value: object) -> bytes:
    pickler = pickle.Pickler(buffer := BytesIO())
    pickler.dispatch_table = {**copyreg.dispatch_table, arb: _reduced_ball, Number: _reduced_number}
    pickler.dump(value)
    return buffer.getvalue()


def _reduced_ball(ball: arb) -> Any:
    return arb, (ball.mid().man_exp(), ball.rad().man_exp())


def _reduced_number(number: Number) -> Any:
    """The chain of calls behind a ball may be of any length, so only its exact form goes with it."""
    state = {}
    if number.ball is not None and (form := exact_form(number)):
        state["origin"] = "simplify", (form,)
    return Number, (number.coefficient, number.pi_power, number.ball, number.is_exact), (None, state)


def _out_of_memory() -> LimitError:
    return LimitError(f"the calculation is past the memory limit of {CHILD_MEGABYTES:,} MB")


def _sieve_files(pid: int) -> list[Path]:
    """flint's quadratic sieve keeps a file in /tmp, whatever TMPDIR says. Only Linux shows which is the child's."""
    try:
        opened = [link.readlink() for link in Path(f"/proc/{pid}/fd").iterdir()]
    except OSError:
        return []
    return [path for path in opened if path.name.startswith("siqs")]


class _Stop(BaseException):
    """Passes through a user's `except Exception`."""


def run_in_time(work: Callable[[], Value], seconds: float) -> Value:
    """Raises TimeoutError after `seconds` of Python code, in any thread. A call into C is let finish."""
    thread, stoppable = threading.get_ident(), threading.Lock()

    def stop() -> None:
        if stoppable.acquire(blocking=False):
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(_Stop))

    timer = threading.Timer(seconds, stop)
    try:
        try:
            timer.start()
            return work()
        finally:
            timer.cancel()
            if not stoppable.acquire(blocking=False):
                timer.join()  # so that a stop which is under way lands here
    except _Stop:
        raise TimeoutError from None


def _confine(parent: int) -> None:
    """Leave it to the kernel, as no Python handler or thread can run while flint works."""
    for number in (signal.SIGINT, *_ENDING_SIGNALS):
        signal.signal(number, signal.SIG_IGN)  # the parent tidies up, then kills it
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
        if os.getppid() != parent:
            sys.exit(1)
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError, OSError):  # the limit is lower already, or the system has none
            resource.setrlimit(resource.RLIMIT_AS, (CHILD_MEGABYTES * 2**20,) * 2)


def _set_alarm(seconds: int) -> None:
    if sys.platform != "win32":
        signal.alarm(seconds)


def _outcome(request: _Request) -> Value | Exception:
    try:
        with Precision(request.bits):
            return REGISTRY[request.name].fitting(request.arguments).implementation(*request.arguments)
    except (DomainError, LimitError, UndecidedError) as error:
        return error
    except MemoryError:
        return _out_of_memory()


def _serve() -> None:
    _confine(int(sys.argv[1]))
    gc.set_threshold(100_000)  # importing sympy makes many objects and little garbage
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # what a library prints must not pass for a reply
    with suppress(EOFError):
        while True:
            request = _Request(*pickle.load(sys.stdin.buffer))
            _set_alarm(ceil(min(max(request.seconds, 0), _LONGEST_ALARM)) + 1)
            context.set(request.context)
            asides.set(said := Asides([], []))
            replies.write(_pickled((_outcome(request), said)))
            replies.flush()
            _set_alarm(0)


if __name__ == "__main__":
    _serve()
