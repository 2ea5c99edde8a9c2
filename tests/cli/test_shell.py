import os
import subprocess

import pexpect
import pytest
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document

from curious.cli.shell.editing import NameCompleter
from curious.engine import Session

SEMIPRIME = (2**521 - 1) * (2**607 - 1)


@pytest.fixture
def open_shell(command):
    opened = []

    def start(**variables):
        environment = {**os.environ, "TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1", "NO_COLOR": "1", **variables}
        shell = pexpect.spawn(command, ["shell"], env=environment, encoding="utf-8", timeout=60, dimensions=(30, 100))
        opened.append(shell)
        shell.expect("›")
        return shell

    yield start
    for shell in opened:
        shell.close(force=True)


def answered(shell, keys, expected):
    shell.send(keys)
    shell.expect_exact(expected)
    shell.expect("›")


def test_preview_then_answer_then_ctrl_d(open_shell):
    shell = open_shell()
    shell.send("factorial of 6")
    shell.expect("720")
    answered(shell, "\r", "factorial(6) = ")
    shell.sendeof()
    shell.expect(pexpect.EOF)
    assert shell.wait() == 0


def test_tab_completes_functions_variables_and_commands(open_shell):
    shell = open_shell()
    shell.send("euler_t\t")
    shell.expect("otient")
    answered(shell, "9)\r", "euler_totient(9) = ")
    shell.send("/fun\t")
    shell.expect("ctions")
    shell.send("\r")
    shell.expect("hypotenuse")


def test_ctrl_c_stops_long_work_and_keeps_the_session(open_shell):
    shell = open_shell()
    answered(shell, "x = 617\r", "x = ")
    shell.send(f"prime_factors({SEMIPRIME})\r")
    while subprocess.run(["pgrep", "-P", str(shell.pid)], capture_output=True).returncode:
        shell.expect([pexpect.TIMEOUT], timeout=0.05)
    shell.sendintr()
    shell.expect("Cancelled")
    shell.expect("›")
    answered(shell, "half typed\x03", "half")
    answered(shell, "x * 2\r", "1234")


def test_two_shells_share_the_history(open_shell, home):
    first, second = open_shell(), open_shell()
    answered(first, "111 + 222\r", "333")
    answered(second, "400 + 44\r", "444")
    answered(open_shell(), "\x1b[A\x1b[A\r", "333")
    assert "400 + 44" in (home / "history").read_text()


def test_an_unwritable_history_does_no_harm(open_shell, tmp_path):
    (tmp_path / "file").touch()
    answered(open_shell(CURIOUS_HOME=str(tmp_path / "file" / "home")), "6 * 7\r", "42")


def test_text_is_never_markup(open_shell):
    answered(open_shell(), 'reverse_string("]der/[x]der[")\r', "[red]x[/red]")


def test_piped_input_gets_one_reply_a_line(curious):
    done = curious("shell", "--json", stdin="6*7\n\n/digits 3\n/9\n/nope\nexit\n1+1\n")
    assert [reply["status"] for reply in done.replies] == ["answer", "answer", "answer", "error"]
    assert done.replies[2]["text"] == "42 ÷ 9 = 14/3 ≈ 4.67"


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("help", "/plot"),
        ("/steps", "multiplication(23, 48)"),
        ("/tokens", "integer"),
        ("/vars", "ans  = 1104"),
        ("/multiply", "0184"),
        ("/explain", "The product of 23 and 48."),
        ("/functions prime", "is_prime"),
        ("/plot x^2 from 0 to 3", "9 ┤"),
        ("/plot x * 3 m from 0 to 2 m", "x in m, y in m²"),
    ],
)
def test_commands(curious, line, shown):
    assert shown in curious("shell", stdin=f"23 * 48\n{line}\n").stdout


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish"])
def test_completion_scripts(command, shell):
    environment = {**os.environ, "_CURIOUS_COMPLETE": f"source_{shell}"}
    assert f"complete_{shell}" in subprocess.check_output([command], env=environment, text=True)


def test_a_pasted_column_is_one_list(open_shell):
    shell = open_shell()
    answered(shell, "\x1b[200~12\r30\r\r600\r\x1b[201~\r", "[12, 30, 600]")
    answered(shell, "sum(ans)\r", "642")


def test_save_and_load(curious, tmp_path):
    path = tmp_path / "trip notes.txt"
    curious(
        "shell", stdin=f"room rate = 95\ntwice(x) = 2x\n# Costs\nhotel: twice(room rate)\n10\ntotal\n/save {path}\n"
    )
    assert path.read_text().endswith("10\ntotal\n")
    assert curious("shell", "--quiet", stdin=f"/load {path}\ntwice(total)\n").stdout == "400\n"


def test_save_asks_before_it_replaces_other_text(curious, tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("keep me")
    assert "holds other text" in curious("shell", stdin=f"1 + 1\n/save {path}\n").stderr
    assert path.read_text() == "keep me"


def test_now_can_be_fixed(curious):
    assert curious("shell", "--quiet", "--now", "2030-01-02", stdin="today\n").stdout == "2030-01-02\n"


@pytest.mark.parametrize(
    ("typed", "offered"), [("5 kilom", "kilometer"), ("2 * room r", "room rate"), ("with", "with_tip(")]
)
def test_completion(typed, offered):
    session = Session()
    session.run("room rate = 95\nwith_tip(x) = x + 10%")
    completions = NameCompleter(lambda: session.scope).get_completions(Document(typed), CompleteEvent())
    assert offered in [completion.text for completion in completions]


def test_a_control_character_spoils_only_its_command(curious):
    done = curious("shell", "--quiet", stdin="/load a\0b\n1 + 1\n")
    assert (done.stdout, "control character" in done.stderr) == ("2\n", True)
