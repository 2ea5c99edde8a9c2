"""Work that must be stopped at the time limit.

flint holds the interpreter lock and ignores signals, so its long work runs in a child process. That is a fresh
interpreter, not a fork, so the parent may have other threads.
"""

import ctypes
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from math import ceil
from pathlib import Path

from curious.functions import REGISTRY, DomainError, LimitError, Value

_PR_SET_PDEATHSIG = 1


def run_in_child(name: str, arguments: tuple[Value, ...], seconds: float) -> Value:
    """Raises TimeoutError after `seconds`. No child outlives the call, however it ends."""
    command = [sys.executable, "-P", "-m", __name__]
    request = pickle.dumps((os.getpid(), seconds, name, arguments))
    try:
        child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    except OSError as error:
        raise LimitError(f"no process could be started for this long calculation ({error.strerror})") from error
    with child:
        try:
            reply, _ = child.communicate(request, timeout=seconds)
        except subprocess.TimeoutExpired:
            raise TimeoutError from None
        finally:
            scratch = _sieve_files(child.pid) if child.poll() is None else []
            child.kill()
            child.wait()
            for path in scratch:
                path.unlink(missing_ok=True)
    if child.returncode != 0:
        raise LimitError(f"the process doing this long calculation was stopped (exit status {child.returncode})")
    outcome: Value | DomainError = pickle.loads(reply)
    if isinstance(outcome, DomainError):
        raise outcome
    return outcome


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


def _arrange_to_die(parent: int, seconds: float) -> None:
    """Leave it to the kernel, as no Python handler or thread can run while flint works."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent tidies up, then kills it
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
        if os.getppid() != parent:
            sys.exit(1)
    if sys.platform != "win32":
        signal.alarm(ceil(seconds) + 1)


def _serve() -> None:
    parent, seconds, name, arguments = pickle.load(sys.stdin.buffer)
    _arrange_to_die(parent, seconds)
    outcome: Value | DomainError
    try:
        outcome = REGISTRY[name].fitting(arguments).implementation(*arguments)
    except DomainError as error:
        outcome = error
    pickle.dump(outcome, sys.stdout.buffer)


if __name__ == "__main__":
    _serve()
