"""Times each feature through each interface, beside baselines taken in the same run, and prints a Markdown table.

    python benchmarks/speed.py [--quick] [--baseline DIR] [--language-model] [--large] [--cuda]

Linux only; qalc is timed if it is installed. A baseline is left out of a feature that it does not have.
"""

import argparse
import os
import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import workloads
from checkouts import Checkout, Timing, typical, whole_process

from curious.functions import REGISTRY

LANGUAGE_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
ROOT = Path(__file__).parents[1]
# A question for each feature, and the same for qalc.
ONE_SHOT = {
    "arithmetic": ("sqrt(2) * (3 + 4)^2", "sqrt(2) * (3 + 4)^2"),
    "units": ("5 km to miles", "5 km to miles"),
    "money": ("$5 + 20%", "$5 + 20%"),
    "dates": ("2027-03-15 + 3 weeks", '"2027-03-15" + 3 weeks'),
    "algebra": ("x^2 - 3x = 4", "x^2 - 3x = 4"),
}


class Sizes(NamedTuple):
    repeats: int
    long_repeats: int
    typed: int
    algebra: int
    english: int
    stories: int
    in_shell: int


FULL, QUICK = Sizes(15, 3, 10_000, 100, 2000, 150, 40), Sizes(3, 1, 1500, 12, 200, 30, 5)


class Bench:
    def __init__(self, ours: Checkout, baseline: Checkout | None, sizes: Sizes, folder: Path) -> None:
        self.ours, self.baseline, self.sizes, self.file = ours, baseline, sizes, folder / "lines.txt"
        self.lines = {
            **{feature: workloads.typed(feature, sizes.typed) for feature in workloads.TYPED},
            "algebra": workloads.typed("algebra", sizes.algebra),
            "English": workloads.english("single", sizes.english),
            "stories": workloads.english("story", sizes.stories),
        }
        self.calls = [function.examples[0].call for function in REGISTRY.values() if function.from_thesis]
        self.products = [f"{n} {n * 37 % 10_000}" for n in range(1000, 1000 + sizes.english)]
        samples = {name: "\n".join(self.lines[name][: len(forms)]) for name, forms in workloads.TYPED.items()}
        self.new = {name for name, text in samples.items() if not self._agree(["ask", "--file", "-"], text)}

    def _agree(self, arguments: Sequence[str], piped: str = "") -> bool:
        if not (answer := self.ours.answers(arguments, piped)):
            sys.exit(f"There is no answer to time for: curious {' '.join(arguments)}")
        return self.baseline is not None and self.baseline.answers(arguments, piped) == answer

    def row(
        self, name: str, measure: Callable[[Checkout], Timing], repeats: int, *, is_new: bool = False, qalc: str = ""
    ) -> None:
        """The three take turns, so that a slow spell of the machine falls on them alike."""
        rivals = (
            partial(measure, self.ours),
            partial(measure, self.baseline) if self.baseline and not is_new else None,
            partial(whole_process, ["qalc", qalc]) if qalc and shutil.which("qalc") else None,
        )
        rounds = [[run and run() for run in rivals] for _ in range(repeats)]
        print_row(name, *(runs[0] and typical(runs) for runs in zip(*rounds, strict=True)))

    def commands(self) -> None:
        def command(name: str, *arguments: str, piped: str = "", is_new: bool = False, qalc: str = "") -> None:
            measure = partial(Checkout.command, arguments=arguments, piped=piped)
            self.row(f"Command: {name}", measure, self.sizes.repeats, is_new=is_new, qalc=qalc)

        print_row("`import torch`", typical([whole_process([sys.executable, "-c", "import torch"]) for _ in range(3)]))
        for feature, (line, for_qalc) in ONE_SHOT.items():
            command(f"`{line}`", "ask", line, is_new=feature in self.new, qalc=for_qalc)
        command("English", "ask", self.lines["English"][0])
        command("a story", "ask", self.lines["stories"][0])
        column = "\n".join(workloads.numbers(10_000))
        is_new = not self._agree(["ask", "median"], column)
        command("median of 10,000 piped numbers", "ask", "median", piped=column, is_new=is_new)
        notebook = ["run", str(ROOT / "examples" / "trip.txt")]
        command("a notebook", *notebook, is_new=not self._agree(notebook))
        command("`--help`", "--help")
        command("`explain`", "explain", "circle_area(division(10, 2))")
        command("`rewrite`", "rewrite", "mean([18, 57, 72, 39])")
        command("`multiply --trace`, 100 digits", "multiply", str(7**118), str(3**209), "--trace")

    def from_file(self, name: str, lines: Sequence[str], *arguments: str) -> None:
        self.file.write_text("\n".join(lines), encoding="utf-8")
        measure = partial(Checkout.command, arguments=[*arguments, "--json", "--file", str(self.file)])
        self.row(f"`--file`: {name}, {len(lines):,} lines", measure, self.sizes.long_repeats, is_new=name in self.new)

    def files(self) -> None:
        for feature, lines in self.lines.items():
            self.from_file(feature, lines, "ask")
        self.from_file("multiply", self.products, "multiply")

    def shell(self) -> None:
        features = ("arithmetic", "units", "money", "dates")
        kinds = {"English": self.lines["English"], "typed": [self.lines[feature][0] for feature in features] * 10}
        for name, lines in kinds.items():
            lines = lines[: self.sizes.in_shell]
            start, reply = self.ours.shell(lines)
            earlier = self.baseline.shell(lines) if self.baseline and name == "English" else (None, None)
            if name == "English":
                print_row("Shell: until the prompt", start, earlier[0])
            print_row(f"Shell: Enter to reply, {name}", reply, earlier[1])

    def python(self) -> None:
        def warm(name: str, work: str, lines: Sequence[str], *, is_new: bool = False) -> None:
            first = min(len(lines) // 2, 5)
            measure = partial(Checkout.warm, work=work, warming=lines[:first], lines=lines[first:])
            self.row(f"Python, warm: {name}", measure, self.sizes.long_repeats, is_new=is_new)

        for name, lines in self.lines.items():
            warm(name, "ask", lines, is_new=name in self.new)
        warm("`Session.ask`, arithmetic", "Session.ask", self.lines["arithmetic"])
        for work in ("explain", "rewrite"):
            warm(f"`{work}`", work, self.calls[: self.sizes.stories])
        warm("`multiply`, 4 digits", "multiply", self.products[: self.sizes.stories])
        for name, line in workloads.long_lines().items():
            warm(name, "ask", ["mean of 1, 2 and 3", line])


def print_row(name: str, ours: Timing, baseline: Timing | None = None, qalc: Timing | None = None) -> None:
    def duration(timing: Timing | None) -> str:
        if timing is None:
            return ""
        return f"{timing.seconds:.2f} s" if timing.seconds >= 0.9995 else f"{timing.seconds * 1000:.3g} ms"

    ratio = f"{ours.seconds / baseline.seconds:.2f}" if baseline else ""
    memory = f"{ours.mebibytes:.0f}" if ours.mebibytes else ""
    print(f"| {name} | {duration(ours)} | {duration(baseline)} | {ratio} | {duration(qalc)} | {memory} |", flush=True)


def language_model(lines: Sequence[str]) -> Timing:
    from transformers import pipeline

    chat, times = pipeline("text-generation", LANGUAGE_MODEL, device="cpu", dtype="float32"), []
    for line in lines:
        started = time.perf_counter()
        chat([{"role": "user", "content": line}], max_new_tokens=64, do_sample=False)
        times.append(time.perf_counter() - started)
    return Timing(statistics.median(times))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--quick", action="store_true", help="fewer repeats and shorter files: about a minute")
    parser.add_argument("--baseline", type=Path, metavar="DIR", help="another checkout, to time beside this one")
    parser.add_argument("--language-model", action="store_true", help=f"also time {LANGUAGE_MODEL} (a download)")
    parser.add_argument("--large", action="store_true", help="also answer a file of 100,000 questions")
    parser.add_argument("--cuda", action="store_true", help="time only `ask --file --device cuda`")
    options = parser.parse_args()
    if options.baseline and not (options.baseline / "engine").is_dir():
        parser.error(f"{options.baseline} is not a checkout: it has no folder named engine")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        os.environ["CURIOUS_HOME"] = scratch
        baseline = options.baseline and Checkout(options.baseline, folder / "baseline")
        bench = Bench(Checkout(ROOT, folder / "ours"), baseline, QUICK if options.quick else FULL, folder)
        english, device = bench.lines["English"], ["--device", "cuda"] * options.cuda
        print("| Work | Time | Baseline | Ratio | qalc | Peak MiB |\n|---|--:|--:|--:|--:|--:|")
        if options.cuda:
            bench.from_file("English", english, "ask", *device)
        else:
            bench.commands()
            bench.files()
            bench.shell()
            bench.python()
        if options.large:
            bench.from_file("English, repeated", english * (100_000 // len(english)), "ask", *device)
        if options.language_model:
            print_row("SmolLM2-135M, warm, up to 64 tokens", language_model(english[:11]))


if __name__ == "__main__":
    main()
