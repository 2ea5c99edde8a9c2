"""Times each feature through each interface, beside baselines taken in the same run.

    python benchmarks/speed.py [--language-model] [--large] [--cuda]

The questions come from templates that training never saw. Linux only; qalc is timed if it is installed.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path

from curious.engine import Calculator, Session, explain, multiply, rewrite
from curious.engine.training.data.bank import read_bank
from curious.engine.training.data.generator import Generator
from curious.functions import REGISTRY

CURIOUS = str(Path(sys.executable).with_name("curious"))
LANGUAGE_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
REPEATS = 9
# A child's peak memory starts at its parent's, so each command is started from a bare interpreter.
LAUNCHER = """
import os, sys, time
started = time.perf_counter()
silence = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=silence), 0)[2]
print(time.perf_counter() - started, usage.ru_maxrss / 1024)
"""


def questions(group: str, count: int) -> list[str]:
    generator = Generator(read_bank(), [], Calculator().reader.prompts, seed=2027, held_out=True)
    distinct: dict[str, None] = {}
    while len(distinct) < count:
        line = generator.sample({group: 1}).line
        if group == "story" or len(line.split()) <= 12:
            distinct[line] = None
    return list(distinct)


def whole_process(*command: str, repeats: int = REPEATS) -> tuple[float, float]:
    """Median seconds, and the peak MiB of the largest process."""
    runs = [subprocess.check_output([sys.executable, "-S", "-c", LAUNCHER, *command]).split() for _ in range(repeats)]
    return statistics.median(float(run[0]) for run in runs), max(float(run[1]) for run in runs)


def median_seconds(work: Callable[[str], object], inputs: Iterable[str]) -> float:
    times = []
    for item in inputs:
        started = time.perf_counter()
        work(item)
        times.append(time.perf_counter() - started)
    return statistics.median(times)


def one_shot(torch: float, short: str, story: str) -> None:
    commands = {
        "--help": [CURIOUS, "--help"],
        "ask, typed expression": [CURIOUS, "ask", "sqrt(2) * (3 + 4)^2"],
        "ask, English": [CURIOUS, "ask", short],
        "ask, story": [CURIOUS, "ask", story],
        "explain": [CURIOUS, "explain", "circle_area(division(10, 2))"],
        "rewrite": [CURIOUS, "rewrite", "mean([18, 57, 72, 39])"],
        "functions": [CURIOUS, "functions"],
        "multiply 23 48 --trace": [CURIOUS, "multiply", "23", "48", "--trace"],
        "multiply --trace, 100 digits": [CURIOUS, "multiply", str(7**118), str(3**209), "--trace"],
    }
    if shutil.which("qalc"):
        commands["qalc, typed expression"] = ["qalc", "sqrt(2) * (3 + 4)^2"]
    for name, command in commands.items():
        seconds, memory = whole_process(*command)
        print(f"{name:40}{seconds * 1000:8.0f} ms  {seconds / torch:.2f} of import torch  {memory:.0f} MiB")


def in_shell(torch: float, lines: list[str]) -> None:
    import pexpect

    environment = {**os.environ, "TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    shells = []

    def start(_: str) -> None:
        shells.append(pexpect.spawn(CURIOUS, ["shell"], env=environment, encoding="utf-8"))
        shells[-1].expect_exact("›")

    starts = []
    for _ in range(REPEATS):
        starts.append(median_seconds(start, [""]))
        time.sleep(0.5)
    seconds = statistics.median(starts)
    print(f"{'shell, until the prompt':40}{seconds * 1000:8.0f} ms  {seconds / torch:.2f} of import torch")
    shell, waits = shells[-1], []
    shell.delaybeforesend = shell.delayafterread = None

    def enter(_: str) -> None:
        shell.send("\r")
        shell.expect(r"\x1b\[\?2004l[^\n]*\n")  # the prompt hands back the terminal, then a line is printed

    for line in lines:
        shell.send(line)
        shell.expect(pexpect.TIMEOUT, timeout=0.15)
        waits.append(median_seconds(enter, [line]))
        shell.expect_exact("›")
    print(f"{'shell, Enter to reply':40}{statistics.median(waits) * 1000:8.1f} ms")
    for shell in shells:
        shell.close(force=True)


def from_files(files: dict[str, list[str]], folder: Path, *options: str) -> None:
    for name, lines in files.items():
        path = folder / "lines.txt"
        path.write_text("\n".join(lines), encoding="utf-8")
        seconds, memory = whole_process(CURIOUS, name.split(",")[0], "--json", "--file", str(path), *options, repeats=1)
        print(f"{f'--file: {name} ({len(lines):,})':40}{len(lines) / seconds:8.0f} a second  {memory:.0f} MiB")


def from_python(short: list[str], stories: list[str], calls: list[str]) -> float:
    ask = Calculator().ask
    lists = {size: ["mean of " + ", ".join(str(n * 7 % 1000) for n in range(size))] * 3 for size in (10_000, 100_000)}
    timings = {
        "ask, typed expression": median_seconds(ask, calls),
        "ask, English": median_seconds(ask, short),
        "ask, story": median_seconds(ask, stories),
        "Session.ask, English": median_seconds(Session().ask, short),
        "explain": median_seconds(explain, calls),
        "rewrite": median_seconds(rewrite, calls),
        "multiply, 4 digits": median_seconds(lambda a: multiply(a, 4817), map(str, range(1000, 9999, 200))),
        **{f"mean of {size:,} numbers": median_seconds(ask, lines) for size, lines in lists.items()},
    }
    for name, seconds in timings.items():
        print(f"{'Python: ' + name:40}{seconds * 1000:8.2f} ms")
    return timings["ask, English"]


def language_model(lines: list[str], ours: float) -> None:
    from transformers import pipeline

    chat = pipeline("text-generation", LANGUAGE_MODEL, device="cpu", dtype="float32")
    seconds = median_seconds(
        lambda line: chat([{"role": "user", "content": line}], max_new_tokens=64, do_sample=False), lines
    )
    print(f"{'SmolLM2-135M, up to 64 tokens':40}{seconds * 1000:8.0f} ms  {seconds / ours:.0f} times as long")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--language-model", action="store_true", help=f"also time {LANGUAGE_MODEL} (a download)")
    parser.add_argument("--large", action="store_true", help="also answer a file of 100,000 questions")
    parser.add_argument("--cuda", action="store_true", help="time only `ask --file --device cuda`")
    options = parser.parse_args()
    short, stories = questions("single", 10_000), questions("story", 500)
    large = {"ask, large": short * 10} if options.large else {}
    calls = [function.examples[0].call for function in REGISTRY.values()]
    with tempfile.TemporaryDirectory() as folder:
        os.environ["CURIOUS_HOME"] = folder
        if options.cuda:
            from_files({"ask": short} | large, Path(folder), "--device", "cuda")
            return
        torch, _ = whole_process(sys.executable, "-c", "import torch")
        print(f"{'import torch':40}{torch * 1000:8.0f} ms")
        one_shot(torch, short[0], stories[0])
        in_shell(torch, short[:40])
        pairs = [f"{n} {n * 37 % 10_000}" for n in range(1000)]
        files = {"ask": short, "ask, stories": stories, "explain": calls, "rewrite": calls, "multiply": pairs}
        from_files(files | large, Path(folder))
    ours = from_python(short[:500], stories[:100], calls)
    if options.language_model:
        language_model(short[:11], ours)


if __name__ == "__main__":
    main()
