"""Runs a checkout as if it were installed, so that two of them can be timed alike."""

import compileall
import json
import os
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

CURIOUS = str(Path(sys.executable).with_name("curious"))
# A child's peak memory starts at its parent's, so each command is started from a bare interpreter.
_LAUNCHER = """
import os, sys, time
started = time.perf_counter()
silence = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=silence), 0)[2]
print(time.perf_counter() - started, usage.ru_maxrss / 1024)
"""
# The first lines load what the rest need, and are not timed.
_WARM = """
import sys, time
from curious.engine import Calculator, Session, explain, multiply, rewrite
calculator, session = Calculator(), Session()
work = {
    "ask": lambda line: calculator.ask(line).text,
    "Session.ask": lambda line: session.ask(line).text,
    "explain": explain,
    "rewrite": rewrite,
    "multiply": lambda line: multiply(*line.split()),
}[sys.argv[1]]
lines, first = sys.stdin.read().splitlines(), int(sys.argv[2])
for line in lines[:first]:
    work(line)
started = time.perf_counter()
for line in lines[first:]:
    work(line)
print((time.perf_counter() - started) / (len(lines) - first))
"""


class Timing(NamedTuple):
    seconds: float
    mebibytes: float | None = None  # the peak of the largest process


def typical(runs: Sequence[Timing]) -> Timing:
    """The median time, and the most memory."""
    return Timing(statistics.median(run.seconds for run in runs), max(run.mebibytes or 0 for run in runs))


def whole_process(command: Sequence[str], piped: str = "", environment: dict[str, str] | None = None) -> Timing:
    launch = [sys.executable, "-S", "-c", _LAUNCHER, *command]
    return Timing(*map(float, subprocess.check_output(launch, input=piped.encode(), env=environment).split()))


class Checkout:
    def __init__(self, source: Path, folder: Path) -> None:
        """It is copied to `folder` and compiled there, since an installed package never starts from source."""
        package = folder / "curious"
        for part in ("cli", "engine", "functions"):
            shutil.copytree(source / part, package / part, ignore=shutil.ignore_patterns("__pycache__"))
        (package / "checkpoints").symlink_to(source.resolve() / "checkpoints")
        compileall.compile_dir(package, quiet=1)
        self._environment = {**os.environ, "PYTHONPATH": str(folder), "CURIOUS_HOME": str(folder / "home")}

    def answers(self, arguments: Sequence[str], piped: str = "") -> list[tuple[object, object]]:
        """Each value with its unit."""
        command = [CURIOUS, *arguments, "--json"]
        done = subprocess.run(command, input=piped.encode(), env=self._environment, capture_output=True)
        return [(reply["value"], reply.get("unit")) for reply in map(json.loads, done.stdout.splitlines())]

    def command(self, arguments: Sequence[str], piped: str = "") -> Timing:
        return whole_process([CURIOUS, *arguments], piped, self._environment)

    def warm(self, work: str, warming: Sequence[str], lines: Sequence[str]) -> Timing:
        """The mean for a line, through the Python interface."""
        command = [sys.executable, "-P", "-c", _WARM, work, str(len(warming))]
        given = "\n".join([*warming, *lines]).encode()
        return Timing(float(subprocess.check_output(command, input=given, env=self._environment)))

    def shell(self, lines: Sequence[str]) -> tuple[Timing, Timing]:
        """From the start to the prompt, and the median from Enter to the reply."""
        import pexpect

        environment = {**self._environment, "TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
        started, waits = time.perf_counter(), []
        shell = pexpect.spawn(CURIOUS, ["shell"], env=environment, encoding="utf-8")
        shell.delaybeforesend = shell.delayafterread = None
        shell.expect_exact("›")
        start = time.perf_counter() - started
        for line in lines:
            shell.send(line)
            shell.expect(pexpect.TIMEOUT, timeout=0.15)
            started = time.perf_counter()
            shell.send("\r")
            shell.expect(r"\x1b\[\?2004l[^\n]*\n")  # the prompt hands back the terminal, then a line is printed
            waits.append(time.perf_counter() - started)
            shell.expect_exact("›")
        shell.close(force=True)
        return Timing(start), Timing(statistics.median(waits))
