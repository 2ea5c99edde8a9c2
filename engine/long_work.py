"""Runs one of the registry's functions in a child process, since flint holds the interpreter lock and ignores signals.

The child is a fresh interpreter, not a fork, so the parent may have other threads.
"""

import ctypes
import os
import pickle
import signal
import subprocess
import sys
from math import ceil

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
            child.kill()
            child.wait()
    if child.returncode != 0:
        raise LimitError(f"the process doing this long calculation was stopped (exit status {child.returncode})")
    outcome: Value | DomainError = pickle.loads(reply)
    if isinstance(outcome, DomainError):
        raise outcome
    return outcome


def _arrange_to_die(parent: int, seconds: float) -> None:
    """Leave it to the kernel, as no Python handler or thread can run while flint works."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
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
        outcome = REGISTRY[name].implementation(*arguments)
    except DomainError as error:
        outcome = error
    pickle.dump(outcome, sys.stdout.buffer)


if __name__ == "__main__":
    _serve()
