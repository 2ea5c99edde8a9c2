"""`curious ask` on the shipped weights."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from curious.engine import Calculator
from curious.engine.networks.storage import SHIPPED
from curious.functions import REGISTRY

KEYS = ["question", "status", "value", "unit", "exact", "call", "text", "confidence", "candidates", "unused"]


@pytest.mark.parametrize(
    ("question", "value"),
    [
        ("what is seventeen times three", 51),
        ("what is 2+3*4", 14),
        ("what is 1/2 + 1/4", 0.75),
        ("what is 100/8", 12.5),
        ("what is 5!", 120),
        ("what is 2 to the power of 8", 256),
        ("2 to the power of -3", 0.125),
        ("sum of 1 to 100", 5050),
        ("add 1 to 100", 101),
        ("take 8 away from 20", 12),
        ("15% of 80", 12),
        ("square root of the sum of 9 and 16", 5),
        ("LCM of 4, 6 and 15", 60),
        ("gcd of [12, 18, 27]", 3),
        ("lcm of 2, 3, 4, 5, 6, 7, 8, 9 and 10", 2520),
        ('reverse "I have 5 hens."', ".sneh 5 evah I"),
        ("is 91 prime?", False),
        ("prime factors of 360", [2, 2, 2, 3, 3, 5]),
        ("reverse the word stressed", "desserts"),
        ("convert 00010110 from binary to decimal", 22),
        ("reverse the string hello123", "321olleh"),
        ("binary 1011b to decimal", 11),
        ("remainder of 85 / 9", 4),
        ("sine of 30 degrees", 0.5),
        ("mean of 100,200,300", 200),
        ("mean of 1,200 and 1,400", 1300),
        ("mean of 120ms 135ms 99ms", 118),
        ("3,5 times 2", 7),
        ("what is $$add(3,4) times 2", 14),
        (f"median of {' '.join(map(str, range(1001)))}", 500),
    ],
    ids=lambda part: str(part)[:30],
)
def test_english(calculator, question, value):
    reply = calculator.ask(question)
    assert reply.value == value
    assert calculator.ask(reply.call).value == value


@pytest.mark.parametrize(
    ("question", "status", "said"),
    [
        ("5 divided by 0", "error", "5 ÷ 0"),
        ("area of a circle", "clarify", "radius"),
        ("gcd of 84", "clarify", "gcd(84, ?)"),
        ("what's the weather like in Oslo", "decline", "curious functions"),
        ("你好", "decline", "cannot"),
        ("", "error", "empty"),
    ],
)
def test_statuses(calculator, question, status, said):
    reply = calculator.ask(question)
    assert (reply.status, reply.value) == (status, None)
    assert said in reply.text


def test_a_curly_apostrophe_reads_as_a_straight_one(calculator):
    straight, curly = (calculator.ask(f"what{mark}s minus 4 times 3") for mark in "'’")
    assert (curly.value, curly.confidence) == (-12, straight.confidence)


def test_a_doubtful_reading_is_offered_and_not_asserted(calculator):
    reply = json.loads(calculator.ask("pace for 5k in 25 minutes").to_json())
    assert (reply["status"], reply["value"]) == ("unsure", None)
    confidences = [candidate["confidence"] for candidate in reply["candidates"]]
    assert confidences == sorted(confidences, reverse=True)
    assert 0 < sum(confidences) <= 1


def test_a_comma_separates_where_whole_numbers_are_wanted(calculator):
    reply = calculator.ask("gcd of 12,18")
    assert (reply.candidates[0] if reply.candidates else reply).call == "gcd(12, 18)"


def test_letters_and_digits_that_touch_are_one_text(calculator):
    reply = calculator.ask("is room42 the same string as room42")
    assert (reply.candidates[0] if reply.candidates else reply).call == 'check_same_string("room42", "room42")'


def test_numbers_in_quoted_speech_are_read(calculator):
    reply = calculator.ask('Lena keeps 14 hens. Her neighbour says, "I keep 5 more than you." How many does he keep?')
    assert (reply.candidates[0] if reply.candidates else reply).call == "addition(14, 5)"


def test_an_ignored_number_is_pointed_out(calculator):
    reply = calculator.ask("For question 7 of my homework I need the square root of 81")
    assert (reply.candidates[0].value if reply.candidates else reply.value, reply.unused) == (9, [7])
    assert "7 not used" in reply.text


def test_the_main_job(curious):
    done = curious("ask", "area of circle radius 3")
    assert (done.stdout, done.stderr, done.returncode) == ("circle_area(3) = 9π ≈ 28.2743338823081\n", "", 0)


def test_json_reply(curious):
    (reply,) = curious("ask", "--json", "area", "of", "circle", "radius", "3").replies
    assert list(reply) == KEYS
    assert (reply["value"], reply["exact"], reply["call"]) == (28.274333882308138, "9*pi", "circle_area(3)")


@pytest.mark.parametrize(
    ("arguments", "printed", "code"),
    [
        (["-8+21", "--quiet"], "13\n", 0),
        (["pi", "--digits", "30", "--quiet"], "3.14159265358979323846264338328\n", 0),
        (["1/0"], "", 1),
        (["2+2", "--jsno"], "", 2),
        ([], "", 2),
        (["area of a circle"], "", 3),
    ],
)
def test_exit_codes_and_streams(curious, arguments, printed, code):
    done = curious("ask", *arguments)
    assert (done.stdout, done.returncode, bool(done.stderr)) == (printed, code, code != 0)


def test_an_error_is_underlined(curious):
    assert curious("ask", "factorial of -3").stderr.splitlines()[1:] == ["  factorial of -3", "               ^^"]


def test_steps_and_tokens(curious):
    rows = [
        line.split()
        for line in curious("ask", "--steps", "--tokens", "square root of the sum of 9 and 16").stdout.splitlines()
    ]
    assert ["9", "integer", "default", "none"] in rows
    assert ["function", "square_root"] in [row[::2] for row in rows]
    assert ["1.", "addition(9,", "16)", "→", "25"] in rows


@pytest.mark.parametrize(
    "content", [b"1+1\n1/0\n\nhalf of 9\n", b"\xef\xbb\xbf1+1\r\n1/0\r\n \r\nhalf of 9", b'"1+1"\r1/0\r"half of 9"\r']
)
def test_files_as_people_save_them(curious, content):
    done = curious("ask", "--file", "-", "--json", stdin=content)
    assert ([reply["value"] for reply in done.replies], done.returncode) == ([2, None, 4.5], 1)


def test_another_encoding_is_named(curious):
    done = curious("ask", "--file", "-", stdin="1+1\n".encode("utf-16"))
    assert (done.returncode, "UTF-8" in done.stderr) == (1, True)


def test_workers_give_the_replies_that_each_question_gets_alone(curious, calculator):
    questions = [f"{('add', 'gcd of', 'split')[n % 3]} {n} and {n + 7}" for n in range(160)]
    questions = questions[:20] + ["2 km + 3 mi"] * 4000 + questions
    done = curious("ask", "--file", "-", "--json", stdin="\n".join(questions))
    assert done.stdout.splitlines() == [calculator.ask(question).to_json() for question in questions]


def test_questions_read_together_get_the_replies_that_each_gets_alone():
    cases = Path(__file__).parents[1] / "learner" / "cases.jsonl"
    questions = [json.loads(line).get("question") for line in cases.read_text(encoding="utf-8").splitlines()]
    questions = list(filter(None, questions))[::3]
    alone, together = Calculator(now="2027-03-10T09:30"), Calculator(now="2027-03-10T09:30")
    assert [r.to_json() for r in together.ask_all(questions)] == [alone.ask(q).to_json() for q in questions]


def test_a_remembered_wording_is_answered_with_its_own_numbers(calculator):
    assert [calculator.ask(f"subtract {n} from 90").value for n in (17, 55, 17)] == [73, 35, 73]


def test_a_bad_line_among_the_workers_spoils_only_itself(curious):
    done = curious("ask", "--file", "-", "--quiet", stdin=b"1+1\n" * 9000 + b"2\xff\n1+1\n")
    assert (done.stdout, done.returncode, "UTF-8" in done.stderr) == ("2\n" * 9001, 1, True)


def test_a_slow_pipe_is_answered_line_by_line_and_may_be_closed(command):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([command, "ask", "--file", "-", "--quiet"], text=True, **pipes) as process:
        for number in range(130):
            print(f"{number}+1", file=process.stdin, flush=True)
            assert process.stdout.readline() == f"{number + 1}\n"
        process.stdout.close()
        print("1+1", file=process.stdin, flush=True)
        process.wait(timeout=60)
        assert process.stderr.read() == ""


def test_a_damaged_checkpoint_is_named(curious, tmp_path):
    shutil.copytree(SHIPPED / "learner", tmp_path / "learner")
    (tmp_path / "learner" / "decoder.safetensors").write_bytes(b"nothing")
    done = curious("ask", "half of 9", "--checkpoint", tmp_path)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "decoder.safetensors" in done.stderr


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a full device")
def test_a_full_disk_is_named(command):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([command, "ask", "1+1"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (1, "Cannot go on: No space left on device.\n")


@pytest.mark.parametrize(
    ("code", "absent"),
    [
        ("import curious.cli.command_table", {"torch", "onnxruntime", "flint", "rich"}),
        ("from curious.engine import ask; ask('1+1')", {"onnxruntime", "numpy"}),
        ("from curious.engine import *; ask('half of 9'); multiply(2, 3); Session()", {"torch", "typer", "rich"}),
    ],
)
def test_imports_stay_light(code, absent):
    loaded = subprocess.check_output([sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"], text=True)
    assert absent.isdisjoint(loaded.split())


def test_functions_are_listed_searched_and_shown(curious):
    (listed,) = curious("functions", "--json").replies
    assert (len(listed), list(listed[0])) == (len(REGISTRY), ["name", "parameters", "returns", "summary"])
    assert "prime_factors(x)" in curious("functions", "prime").stdout
    assert "gcd(12, 18)" in curious("functions", "gcd").stdout
    assert curious("functions", "xyzzy").returncode == 1


def test_a_bare_command_points_the_way(curious):
    assert "curious shell" in curious().stdout
    assert curious("--version").stdout.startswith("curious 0.")
