"""Steps, messages, sizes, long work and users' functions."""

import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from flint import ctx, fmpq

from curious.engine.evaluation.evaluator import evaluate
from curious.engine.language.program import Call, Hole, ListOf, Literal, call
from curious.engine.system.errors import CuriousError
from curious.functions import REGISTRY, Function, Kind, Parameter
from curious.functions.values.conversion import from_python, to_python
from curious.functions.values.showing import brief, display, exact_text

HARD_TO_FACTOR = (2**521 - 1) * (2**607 - 1)
WHOLE_CALL = (0, 20)
ARGUMENT = (10, 12)


def failure(program, *arguments, **options):
    with pytest.raises(CuriousError) as caught:
        evaluate(program, *arguments, **options)
    return str(caught.value), caught.value.span


def with_users_function(definition):
    def implementation(x):
        return from_python(definition(to_python(x)))

    parameters = (Parameter("x", Kind.NUMBER),)
    return dict(REGISTRY) | {
        "mine": Function("mine", parameters, Kind.NUMBER, "Mine.", "any", "Mine", (), implementation)
    }


def test_steps_come_innermost_first_and_once_despite_a_second_pass():
    steps = evaluate(call("multiplication", call("square_root", call("addition", 1, 1)), call("square_root", 8))).steps
    assert [(step.name, [brief(a, 3) for a in step.arguments], brief(step.value, 3)) for step in steps] == [
        ("addition", ["1", "1"], "2"),
        ("square_root", ["2"], "1.41"),
        ("square_root", ["8"], "2.83"),
        ("multiplication", ["1.41", "2.83"], "4"),
    ]


@pytest.mark.parametrize(
    ("name", "argument", "message", "span"),
    [
        ("factorial", Literal(fmpq(-3), ARGUMENT), "factorial is undefined for x = -3: x must be 0 or more", ARGUMENT),
        ("factorial", Literal(fmpq(-3)), "x must be 0 or more", WHOLE_CALL),
        ("factorial", Literal(fmpq(10**9), ARGUMENT), "limit of 1,000,000 digits", WHOLE_CALL),
        ("factorial", Hole("@n", ARGUMENT), "@n is only a placeholder", ARGUMENT),
        ("factorail", Literal(fmpq(3)), "no function named factorail; did you mean factorial?", WHOLE_CALL),
        ("gcd", Literal(fmpq(3)), "gcd(x: integer, y: integer) -> integer takes 2 arguments, not 1", WHOLE_CALL),
        ("mean", Literal(fmpq(3), ARGUMENT), "numbers must be a list", ARGUMENT),
        ("square", Literal(True, ARGUMENT), "x must be a number", ARGUMENT),
        ("mean", ListOf((Literal("a", ARGUMENT),)), 'a list holds only numbers, not "a"', ARGUMENT),
    ],
)
def test_errors_point_at_their_cause(name, argument, message, span):
    text, at = failure(Call(name, (argument,), WHOLE_CALL))
    assert message in text
    assert at == span


def test_a_chain_of_any_depth_works():
    program = Literal(fmpq(0))
    for _ in range(100_000):
        program = call("addition", program, 1)
    assert display(evaluate(program).value) == "100,000"


def test_steps_cannot_fill_the_memory():
    program = call("power_of_ten", 999_999)
    for _ in range(1000):
        program = call("addition", program, 1)
    assert "memory limit" in failure(program)[0]


@pytest.mark.parametrize(
    ("name", "printed"), [("mean", "10,000.5"), ("median", "10,000.5"), ("geometric_mean", "≈ 7,359.74884529375")]
)
def test_long_lists(name, printed):
    numbers = ListOf(tuple(Literal(fmpq(n)) for n in range(20_000, 0, -1)))
    assert display(evaluate(call(name, numbers)).value) == printed


def test_digits_are_limited():
    assert len(display(evaluate(call("get_e"), digits=10_000).value, 10_000)) > 9_990
    assert "limit" in failure(call("get_e"), digits=10_001)[0]


def test_threads_keep_their_own_precision():
    def root_of_two(digits):
        return display(evaluate(call("square_root", 2), digits=digits).value, digits)

    before, requests = ctx.prec, [5, 500] * 50
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(root_of_two, requests)) == list(map(root_of_two, requests))
    assert ctx.prec == before


def test_long_work_gives_values_and_domain_errors():
    assert display(evaluate(call("prime_factors", 2**67 - 1)).value) == "[193707721, 761838257287]"
    assert "must share no factor" in failure(call("pow_mod", 2, -(2**3000), 2**3000))[0]


def test_long_work_is_stopped_at_the_time_limit():
    assert "time limit of 0.3 seconds" in failure(call("euler_totient", HARD_TO_FACTOR), seconds=0.3)[0]


def test_previews_skip_only_long_work():
    assert "not previewed" in failure(call("prime_factors", HARD_TO_FACTOR), long_work=False)[0]
    assert evaluate(call("is_prime", 97), long_work=False).value is True


def eventually(condition):
    for _ in range(500):
        if result := condition():
            return result
        time.sleep(0.01)
    raise AssertionError("the condition never held")


def children_of(parent):
    statuses = (status_of(int(entry.name)) for entry in Path("/proc").glob("[0-9]*"))
    return [pid for pid, state, parent_pid in filter(None, statuses) if parent_pid == parent]


def status_of(pid):
    try:
        state, parent = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[:2]
    except OSError:
        return None
    return None if state == "Z" else (pid, state, int(parent))


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_the_child_dies_with_its_parent(stop):
    script = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler);"
        "from curious.engine.evaluation.evaluator import evaluate;"
        "from curious.engine.language.program import call;"
        f"evaluate(call('prime_factors', {HARD_TO_FACTOR}))"
    )
    with subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.DEVNULL) as parent:
        [child] = eventually(lambda: children_of(parent.pid))
        time.sleep(0.4)
        os.kill(parent.pid, stop)
        eventually(lambda: status_of(child) is None)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_stopped_sieve_leaves_no_file():
    before, semiprime = set(Path("/tmp").glob("siqs*")), (10**37 + 43) * (7 * 10**38 + 27)
    assert "time limit" in failure(call("prime_factors", semiprime), seconds=3)[0]
    assert set(Path("/tmp").glob("siqs*")) <= before


def test_a_users_float_has_no_false_digits_and_is_computed_once():
    calls = []
    functions = with_users_function(lambda x: calls.append(x) or x / 3)
    value = evaluate(call("addition", call("mine", 1), 1), functions, digits=40).value
    assert (display(value, 40), exact_text(value), calls) == ("≈ 1.333333333333333", None, [1])


def test_a_users_whole_float_serves_as_an_integer_but_is_not_exact():
    value = evaluate(call("factorial", call("mine", 3)), with_users_function(float)).value
    assert (display(value), exact_text(value)) == ("6", None)


@pytest.mark.parametrize(
    ("definition", "message"), [(lambda x: 1 / x, "ZeroDivisionError"), (lambda x: float("nan"), "finite")]
)
def test_a_users_failure_is_a_message(definition, message):
    assert message in failure(call("mine", 0), with_users_function(definition))[0]
