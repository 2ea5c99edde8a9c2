"""The shorthand, pipes, terminals, and the command under stress."""

import inspect
import json
import os
import shutil
import signal
import subprocess
import sys

import pexpect
import pytest

from curious.cli import app, command_table
from curious.cli.lazy_flint import _CODE_FLAGS
from curious.cli.output import cell_width, wrapped
from curious.engine.networks.storage import SHIPPED


def run(command, *arguments, **options):
    return subprocess.run([command, *arguments], capture_output=True, stdin=subprocess.DEVNULL, timeout=60, **options)


def test_the_entry_point_knows_every_command():
    names = {command.name or command.callback.__name__ for command in command_table.app.registered_commands}
    assert names | {group.name for group in command_table.app.registered_groups} == app.COMMANDS


@pytest.mark.parametrize(
    ("arguments", "printed"),
    [
        ("5 km in m --quiet", "5000\n"),
        ("--quiet -8+21", "13\n"),
        ("--digits 3 2/3 --quiet", "0.667\n"),
        ("--digits 3 --now=2030-01-31 ask 2/3 --quiet", "0.667\n"),
        ("ask --quiet --digits 3 -3h + 5h", "2\n"),
        ("today + 1 day --now 2030-01-31 --quiet", "2030-02-01\n"),
    ],
)
def test_the_shorthand(curious, arguments, printed):
    done = curious(*arguments.split())
    assert (done.stdout, done.stderr, done.returncode) == (printed, "", 0)


@pytest.mark.parametrize(("typed", "meant"), [("shel", "shell"), ("fucntions", "functions"), ("aks", "ask")])
def test_a_near_miss_gets_a_suggestion(curious, typed, meant):
    done = curious(typed)
    assert (done.returncode, f"`curious {meant}`" in done.stderr) == (2, True)


def test_the_short_help_option(curious):
    assert curious("ask", "-h").stdout.startswith("Usage: curious ask")


def test_a_bare_command_in_a_terminal_opens_the_shell(command):
    shell = pexpect.spawn(command, encoding="utf-8", timeout=60, env=os.environ | {"PROMPT_TOOLKIT_NO_CPR": "1"})
    shell.expect("/help")
    shell.sendline("6*7")
    shell.expect("42")
    shell.close(force=True)


@pytest.mark.parametrize(
    ("question", "value"),
    [
        ("2+2", "4"),
        ("5 km in mi", "3.10685596118667"),
        ("2027-03-15 + 3 weeks", "5 April 2027"),
        ("$5 + 20%", "$6"),
    ],
)
def test_a_plain_question_imports_little_even_in_a_terminal(question, value):
    code = "import atexit, sys; atexit.register(lambda: print(*sys.modules)); from curious.cli.app import main; main()"
    printed = pexpect.spawn(sys.executable, ["-c", code, question], encoding="utf-8").read()
    assert value in printed.splitlines()[0]
    loaded = set(printed.split())
    assert "curious.engine.parsing.typed" in loaded
    assert loaded.isdisjoint("numpy onnxruntime torch typer rich sympy whenever platformdirs tomllib".split())
    assert loaded.isdisjoint({"dataclasses", "inspect", "curious.functions.library.quantities"})
    assert ("curious.engine.parsing.moment_finder" in loaded) == ("weeks" in question)
    assert loaded.isdisjoint({"flint.types.fq_default", "flint.types.fmpq_poly", "curious.engine.parsing.english"})


def test_notation_with_its_readings_does_not_look_for_a_piped_list():
    code = "import atexit, sys; atexit.register(lambda: print(*sys.modules)); from curious.cli.app import main; main()"
    done = subprocess.run([sys.executable, "-c", code, "0110 xor 3"], input="1\n2\n", capture_output=True, text=True)
    assert done.returncode == 3 and "may be binary" in done.stderr
    assert {"onnxruntime", "curious.engine.conversation.piped"}.isdisjoint(done.stdout.split())


def test_the_rest_of_flint_loads_when_it_is_asked_for():
    code = "from curious.cli.lazy_flint import *; defer_flint(); from flint import fmpq, nmod; print(nmod(7, 5))"
    assert run(sys.executable, "-c", code).stdout == b"2\n"


def test_the_flags_that_flint_is_given_are_those_of_inspect():
    assert {name: getattr(inspect, name) for name in _CODE_FLAGS} == _CODE_FLAGS


def test_a_piped_column_is_the_missing_list(curious):
    (reply,) = curious("ask", "--json", "median", stdin="latency\r\n120ms\r\n\r\n0.3 s\r\n95ms\r\n").replies
    assert (reply["question"], reply["value"], reply["unit"]) == ("median", 120, "millisecond")


@pytest.mark.parametrize("question", ["2+2", "1/0", "2 +", "area of a circle", "what's the weather like in Oslo"])
def test_a_question_that_lacks_no_list_never_waits_for_input(command, question):
    with subprocess.Popen([command, question], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as process:
        assert process.wait(timeout=60) in (0, 1, 3)


def test_pipes_get_utf8_in_any_locale(command):
    done = run(command, "2*pi", env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert "2π ≈" in done.stdout.decode()


def test_wildcards_are_not_expanded_on_windows(monkeypatch):
    given = {}
    monkeypatch.setattr(command_table, "app", lambda arguments, **options: given.update(options, arguments=arguments))
    app._run(["2*3", "--steps"])
    assert (given["arguments"], given["windows_expand_args"]) == (["ask", "2*3", "--steps"], False)


def test_a_closed_output_and_a_missing_home_are_named(command):
    closed = run("sh", "-c", f"'{command}' 2+2 >&-")
    assert (closed.returncode, closed.stderr) == (1, b"Cannot go on: standard output is closed.\n")
    homeless = run(command, "2+2", env=os.environ | {"CURIOUS_HOME": "~nosuchuser/x"})
    assert (homeless.returncode, homeless.stderr.count(b"\n"), b"CURIOUS_HOME" in homeless.stderr) == (1, 1, True)


def test_ctrl_c_during_start_up_is_quiet():
    code = """
import sys
from curious.cli.app import main
class Interrupting:
    def find_spec(self, name, *_):
        if name == "curious.functions":
            raise KeyboardInterrupt
sys.meta_path.insert(0, Interrupting())
main()"""
    done = run(sys.executable, "-c", code, "2+2")
    assert (done.returncode, done.stderr) == (130, b"")


def test_a_bad_byte_spoils_only_its_line(curious):
    done = curious("ask", "--file", "-", "--json", stdin=b"1+1\n2\xd73\n4\x00\n5+5\n")
    assert ([reply["value"] for reply in done.replies], done.returncode) == ([2, None, None, 10], 1)


@pytest.mark.parametrize("typed_lines", [0, 150])
def test_zeroed_weights_are_called_damaged_once(curious, tmp_path, typed_lines):
    weights = shutil.copytree(SHIPPED / "learner", tmp_path / "learner") / "encoder.safetensors"
    content = weights.read_bytes()
    weights.write_bytes(content[: len(content) // 2].ljust(len(content), b"\0"))
    done = curious("ask", "--file", "-", "--checkpoint", tmp_path, stdin="1+1\n" * typed_lines + "half of nine\n" * 999)
    assert (done.returncode, done.stdout.count("\n"), done.stderr.count("is damaged")) == (1, typed_lines, 1)


def test_a_terminated_file_leaves_no_warning(command):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([command, "ask", "--file", "-", "--quiet"], text=True, **pipes) as process:
        print("1+1\n" * 150, file=process.stdin, flush=True)
        assert [process.stdout.readline() for _ in range(150)] == ["2\n"] * 150
        process.terminate()
        assert (process.wait(timeout=60), process.stderr.read()) == (128 + signal.SIGTERM, "")


def test_a_product_beyond_a_double_is_text_in_json(curious):
    reply = json.loads(curious("multiply", "--json", "9" * 200, "1" + "0" * 200).stdout)
    assert (reply["a"], reply["product"]) == (int("9" * 200), "9" * 200 + "0" * 200)


@pytest.mark.parametrize("question", ["273K + 10^300", f"{'1 + ' * 60}1/0", f"{'界' * 50}(3"])
def test_no_line_is_longer_than_the_terminal(command, question):
    environment = {name: value for name, value in os.environ.items() if name != "COLUMNS"} | {"NO_COLOR": "1"}
    printed = pexpect.spawn(command, [question], dimensions=(24, 40), env=environment, encoding="utf-8").read()
    assert 0 < max(map(cell_width, printed.splitlines())) <= 40


def test_wrapping_keeps_an_asserted_value_whole():
    rows = wrapped([("  2 ^ 100 = ", "cyan"), ("1" * 30, "bold"), (" " + "x" * 20, "")], 12)
    texts = ["".join(piece for piece, _ in row) for row in rows]
    assert texts == ["  2 ^ 100 =", "  " + "1" * 30, "  " + "x" * 10, "  " + "x" * 10]
