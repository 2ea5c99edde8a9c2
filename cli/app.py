"""The `curious` command. A plain question goes straight to the calculator, since typer would double its time."""

import atexit
import gc
import os
import sys
from io import TextIOWrapper

from curious.engine.system.memory import collect_seldom

COMMANDS = frozenset("ask edit eval explain functions learn multiply packs rates rewrite run shell train".split())
_OWN_OPTIONS = frozenset({"--help", "--version", "--install-completion", "--show-completion"})
_PLAIN_OPTIONS = frozenset({"--json", "--quiet"})
_OPTIONS_WITH_A_VALUE = frozenset({"--checkpoint", "--device", "--digits", "--now", "--pack"})
WRONG_USAGE, INTERRUPTED = 2, 130


def main() -> None:
    try:
        _prepare_process()
        code = _run_safely(sys.argv[1:])
    except KeyboardInterrupt:
        code = INTERRUPTED
    gc.freeze()  # spares the exit a last walk over every object
    if "typer" not in sys.modules:
        # A plain question has no files open, and taking the interpreter apart would add a tenth to its time.
        atexit._run_exitfuncs()
        sys.stdout.flush()
        os._exit(code)
    sys.exit(code)


def _prepare_process() -> None:
    # numpy would start a thread for each core, for matrices far too small to need them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    collect_seldom()
    if sys.stderr is None:
        sys.stderr = open(os.devnull, "w")  # noqa: PTH123, SIM115
    if sys.stdout is None:
        sys.exit("Cannot go on: standard output is closed.")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")


def _run_safely(arguments: list[str]) -> int:
    from curious.cli.lazy_flint import defer_flint
    from curious.cli.output import say
    from curious.engine.system.errors import CuriousError

    defer_flint()
    try:
        return _run(arguments)
    except CuriousError as error:
        say(str(error), error=True)
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            say(f"Cannot go on: {error.strerror or error}.", error=True)
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the exit would flush the same output again
    return 1


def _run(arguments: list[str]) -> int:
    # To typer, a short option -h would also be in the question "-3h + 5h".
    arguments = ["--help" if word == "-h" or arguments == ["help"] else word for word in arguments]
    if not arguments:
        from curious.cli.output import at_terminal

        return _run_command(["shell"] * at_terminal())
    at = _after_shared_options(arguments)
    first = arguments[at] if at < len(arguments) else ""
    if first in COMMANDS:
        del arguments[at]
        return _ask(arguments) if first == "ask" else _run_command([first, *arguments])
    if first.partition("=")[0] in _OWN_OPTIONS:
        return _run_command(arguments)
    return _ask_or_suggest(first, arguments)


def _after_shared_options(arguments: list[str]) -> int:
    """They may stand before the command, as in `curious --digits 5 run FILE`."""
    at = 0
    while at < len(arguments) and arguments[at].partition("=")[0] in _PLAIN_OPTIONS | _OPTIONS_WITH_A_VALUE:
        at += 2 if arguments[at] in _OPTIONS_WITH_A_VALUE else 1
    return at


def _ask_or_suggest(first: str, arguments: list[str]) -> int:
    """A near miss may also open a question, as in "multiple of 6 nearest 40", so it is asked unless it is alone."""
    meant = next((name for name in sorted(COMMANDS) if _is_one_slip_from(first.lower(), name)), None)
    if meant is None:
        return _ask(arguments)
    from curious.cli.output import say

    alone = all(word == first or _is_option(word) for word in arguments)
    code = WRONG_USAGE if alone else _ask(arguments)
    if code or len(arguments) <= 3:
        say(f"There is no command “{first}”. Did you mean `curious {meant}`?", "yellow", error=True)
    return code


def _is_one_slip_from(word: str, name: str) -> bool:
    """A letter added, left out, changed or moved."""
    if not word.isalpha() or abs(len(word) - len(name)) > 1:
        return False
    shortened, names = ({text, *(text[:at] + text[at + 1 :] for at in range(len(text)))} for text in (word, name))
    return word[0] == name[0] and not shortened.isdisjoint(names)


def _ask(arguments: list[str]) -> int:
    words = [word for word in arguments if word not in _PLAIN_OPTIONS]
    if not words or any(map(_is_option, words)):
        return _run_command(["ask", *arguments])
    from curious.cli.asking import answer
    from curious.cli.render import Layout
    from curious.engine.answering.calculator import Calculator

    layout = Layout(json="--json" in arguments, quiet="--quiet" in arguments)
    return answer(" ".join(words), Calculator(sentences=layout.shows_sentences), layout)


def _is_option(word: str) -> bool:
    return word == "--" or (word.startswith("--") and word[2].isalpha())


def _run_command(arguments: list[str]) -> int:
    from curious.cli.command_table import app

    try:
        # On Windows, typer would otherwise turn "2*3" into the name of a folder such as 2023.
        app(arguments, prog_name="curious", windows_expand_args=False)
    except SystemExit as ending:
        return int(ending.code or 0)
    return 0
