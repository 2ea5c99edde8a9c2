import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from curious.engine.evaluation import long_work
from curious.engine.evaluation.evaluator import MisfitError, evaluate
from curious.engine.language.program import Literal, call
from curious.engine.system.errors import CuriousError
from curious.functions.values.expression import unknown
from curious.functions.values.showing import display

X = Literal(unknown("x"))
TWICE_X = call("addition", X, X)
SEMIPRIME = (10**30 + 57) * (7 * 10**31 + 121)

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


def child_pid():
    return long_work._kept.child._process.pid


def test_the_child_is_kept_between_calls_and_replaced_after_a_timeout():
    evaluate(TWICE_X)
    first = child_pid()
    evaluate(TWICE_X)
    assert child_pid() == first
    with pytest.raises(CuriousError, match="time limit"):
        evaluate(call("prime_factors", SEMIPRIME), seconds=0.2)
    assert display(evaluate(TWICE_X).value) == "2x"
    assert child_pid() != first


def test_a_child_that_died_while_idle_is_replaced():
    evaluate(call("is_prime", 2**521 - 1))
    os.kill(child_pid(), signal.SIGKILL)
    long_work._kept.child._process.wait()
    assert evaluate(call("is_prime", 2**521 - 1)).value is True


def test_threads_do_not_share_a_child():
    def is_prime(offset):
        return evaluate(call("is_prime", 2**521 + offset)).value

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(is_prime, [-1, 1, -1, 3])) == [True, False, True, False]


def test_notes_doubts_and_errors_come_back_from_the_child():
    assert evaluate(call("division", X, X)).notes == ("for x ≠ 0",)
    assert "infinitely many" in evaluate(call("equation", call("sine", X), 0)).doubts[0]
    with pytest.raises(MisfitError, match="not an equation"):
        evaluate(call("expand", call("equation", X, 1)))
    with pytest.raises(CuriousError, match="1,000,000 digits"):
        evaluate(call("exponentiation", TWICE_X, 10**9))


@on_linux
def test_the_childs_memory_is_capped():
    evaluate(TWICE_X)
    [limit] = [line for line in Path(f"/proc/{child_pid()}/limits").read_text().splitlines() if "address" in line]
    assert str(long_work.CHILD_MEGABYTES * 2**20) in limit


@on_linux
def test_a_terminated_command_leaves_no_sieve_file():
    script = (
        "from curious.engine.evaluation.evaluator import evaluate;"
        "from curious.engine.language.program import call;"
        f"evaluate(call('prime_factors', {SEMIPRIME}), seconds=60)"
    )
    with subprocess.Popen([sys.executable, "-c", script]) as parent:
        files = []
        while not files and parent.poll() is None:
            time.sleep(0.05)
            children = Path(f"/proc/{parent.pid}/task/{parent.pid}/children").read_text().split()
            files = [path for child in children for path in long_work._sieve_files(int(child))]
        parent.terminate()
    assert parent.returncode == -signal.SIGTERM
    assert files
    assert not any(path.exists() for path in files)


def test_sympy_is_imported_only_by_the_child():
    script = (
        "import sys; from curious.engine.evaluation.evaluator import evaluate;"
        "from curious.engine.language.program import Literal, call;"
        "from curious.functions.values.expression import unknown;"
        "print(evaluate(call('equation', call('square', Literal(unknown('x'))), 2)).value.display(5));"
        "print('sympy' in sys.modules)"
    )
    output = subprocess.run([sys.executable, "-c", script], capture_output=True, encoding="utf-8", check=True).stdout
    assert output.splitlines() == ["x = −√2 ≈ −1.4142 or x = √2 ≈ 1.4142", "False"]
