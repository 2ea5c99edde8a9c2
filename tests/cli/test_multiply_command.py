import json
import subprocess
import sys
from dataclasses import replace

import pytest
import typer
from typer.testing import CliRunner

from curious.cli.commands.multiply import multiply as multiply_command
from curious.cli.trace import show_trace
from curious.engine.multiplier import multiply

FIGURE_1 = """\
   0023
 × 0048
 ──────
  (0012)  carries
   0184   8 × 23
  (0010)  carries
 + 0920   4 × 23, shifted 1
 ──────
  (0110)  carries
   1104   sum

23 × 48 = 1104
"""


def run(*arguments):
    app = typer.Typer()
    app.command(context_settings={"ignore_unknown_options": True})(multiply_command)
    return CliRunner().invoke(app, arguments)


def test_trace():
    assert run("23", "48", "--trace").stdout == FIGURE_1


def test_json():
    assert json.loads(run("23", "-48", "--json", "--end-to-end").stdout) == {
        "a": 23,
        "b": -48,
        "product": -1104,
        "network_product": -1104,
        "correct": True,
        "network": "seq2seq",
        "steps": [{"kind": "sum", "carry": "0110", "result": "1104", "correct": True}],
    }


@pytest.mark.parametrize("arguments", [(), ("23",), ("1", "2", "3"), ("23", "--trce"), ("1", "2", "--file", "-")])
def test_wrong_usage(arguments):
    assert run(*arguments).exit_code == 2


def test_a_bad_line_does_not_stop_a_file(tmp_path):
    path = tmp_path / "pairs.txt"
    path.write_bytes(b"\xef\xbb\xbf2 3\r\n\r\n[red]x 4\r\n123456 -2\r\n5\r\n1.5 3")
    result = run("--file", str(path), "--quiet")
    assert (result.exit_code, result.stdout) == (1, "6\n-246912\n4.5\n")
    assert "Line 3: '[red]x' is not a number" in result.stderr
    replies = map(json.loads, run("--file", str(path), "--json").stdout.splitlines())
    assert [reply.get("line") for reply in replies] == [None, 3, None, 5, None]


def test_a_wrong_digit_is_marked(capsys):
    right = multiply(23, 48)
    show_trace(replace(right, steps=(replace(right.steps[0], result="0194"), *right.steps[1:])))
    out, err = capsys.readouterr()
    assert "   0194   8 × 23\n     ^    wrong\n   0184   exact\n" in out
    assert "1 of 3 steps wrong" in err


def test_a_wide_trace_comes_in_blocks_of_columns(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "60")
    result = multiply(7**45, 3**70)
    show_trace(result)
    trace = capsys.readouterr().out.splitlines()[:-1]
    assert max(map(len, trace)) <= 60
    assert int("".join(line.split()[0] for line in reversed(trace) if line.endswith(" sum"))) == result.product


def test_a_pipe_is_answered_line_by_line_without_torch():
    script = (
        "import sys; from pathlib import Path; from curious.cli.commands.multiply import multiply;"
        "assert 'numpy' not in sys.modules; multiply(file=Path('-'), quiet=True); assert 'torch' not in sys.modules"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        for line, product in ((b"23 48\n", b"1104"), (b"100000 7\n", b"700000")):
            child.stdin.write(line)
            child.stdin.flush()
            assert child.stdout.readline().strip() == product
    assert child.returncode == 0
