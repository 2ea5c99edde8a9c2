import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from curious.engine import Calculator, CuriousError
from curious.engine.evaluation.evaluator import evaluate
from curious.engine.learner.checkpoint import Checkpoint
from curious.engine.networks import devices
from curious.engine.packs import store
from curious.engine.packs.source import Source
from curious.engine.training.data.bank import parse_program
from curious.engine.training.loop import Budget
from curious.engine.training.packs import teaching
from curious.engine.training.packs.sentences import templates_for
from curious.functions import REGISTRY

PHYSICS = '''
print("loading")

def kinetic_energy(mass: float, velocity: float) -> float:
    """The kinetic energy of a moving body.

    Args:
        mass: Its mass, in kilograms.
        velocity: Its speed, in metres per second.

    Examples:
        "energy of 2 kg moving at 5 m/s" -> kinetic_energy(2, 5)
    """
    return mass * velocity**2 / 2

def weight(mass: float, gravity: float = 10.0, *, upward: bool = False) -> float:
    """The force of gravity on a body."""
    return mass / (1 / gravity) * (-1 if upward else 1)
'''


@pytest.fixture(scope="module")
def learned(tmp_path_factory, in_process):
    folder = tmp_path_factory.mktemp("learned")
    (folder / "physics.py").write_text(PHYSICS)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CURIOUS_HOME", str(folder / "home"))
        patch.setattr(teaching, "Budget", lambda minutes: Budget(samples=6000))  # alike on any machine
        result = in_process("learn", folder / "physics.py", "--name", "physics", "--minutes", 0.5)
    assert "kinetic_energy" in result.output
    return folder / "home"


@pytest.fixture
def pack(learned, home):
    return shutil.copytree(learned, home) / "packs" / "physics"


def test_a_pack_keeps_the_thresholds_of_its_base(pack):
    assert Calculator(pack="physics").reader.calibration.sure == Calculator().reader.calibration.sure


def test_a_pack_is_used_in_english_beside_the_built_in_functions(pack):
    calculator = Calculator(pack="physics")
    for question, value in {
        "kinetic energy of a 3 kg ball at 4 m/s": 24,
        "kinetic energy of a 500 g ball at 4 m/s": 4,
        "square root of 81": 9,
    }.items():
        reply = calculator.ask(question)
        assert (reply.candidates[0] if reply.candidates else reply).value == value


@pytest.mark.parametrize(
    ("call", "value"),
    {
        "sqrt(kinetic_energy(2, 5))": 5,
        "kinetic_energy(velocity=4, mass=3)": 24,
        "weight(2)": 20,
        "weight(2, upward=true)": -20,
    }.items(),
)
def test_typed_calls(pack, call, value):
    assert Calculator(pack="physics").ask(call).value == value


def test_an_exception_in_the_users_function_is_an_error(pack):
    assert "ZeroDivisionError" in Calculator(pack="physics").ask("weight(2, 0)").text


def test_the_users_code_runs_only_when_named_and_never_prints_among_the_replies(pack, curious):
    assert curious("packs").stderr == ""
    done = curious("ask", "--pack", "physics", "--json", "weight(2)")
    assert (done.replies[0]["value"], done.stderr) == (20, "loading\n")


def test_listing_explaining_loading_and_removing(pack, curious):
    assert curious("packs", "--json").replies[0][0]["functions"] == ["kinetic_energy", "weight"]
    assert "moving body" in curious("functions", "--pack", "physics", "kinetic").stdout
    assert "mass = 2, velocity = 5" in curious("explain", "--pack", "physics", "kinetic_energy(2, 5)").stdout
    assert curious("shell", "--quiet", stdin="/pack physics\nweight(3)\n").stdout.endswith("30\n")
    assert curious("packs", "--remove", "physics").returncode == 0
    assert not pack.exists()


def test_a_pack_for_other_weights_says_so_and_is_relearned_from_its_copy(pack, tiny_checkpoint, in_process):
    assert (
        "curious learn --name physics" in Calculator(pack="physics", checkpoint=tiny_checkpoint).ask("half of 9").text
    )
    in_process("learn", "--name", "physics", "--minutes", 0.01, "--checkpoint", tiny_checkpoint)
    assert Calculator(pack="physics", checkpoint=tiny_checkpoint).ask("half of 9").predictions


@pytest.fixture
def outdated(pack, monkeypatch):
    config = json.loads((pack / "config.json").read_text()) | {"fingerprint": "earlier", "minutes": 0.01}
    config["accuracy"] = dict.fromkeys(config["accuracy"], 0.0)  # so that a moment's relearning is no worse
    (pack / "config.json").write_text(json.dumps(config))
    shipped = Checkpoint.find()
    descendant = replace(shipped, settings=shipped.settings | {"ancestors": ["earlier"]})
    monkeypatch.setattr(Checkpoint, "find", lambda path=None: descendant)
    monkeypatch.setattr(store, "DEFAULT_MINUTES", 0.01)
    return pack


def test_a_pack_from_an_earlier_release_is_relearned_once_and_only_for_english(outdated, caplog):
    calculator = Calculator(pack="physics")
    assert (calculator.ask("weight(2)").value, caplog.text) == (20, "")
    assert calculator.ask("square root of 81").value == 9
    assert Calculator(pack="physics").ask("half of 9").value == 4.5
    assert caplog.text.count("Relearning the pack physics") == 1
    assert (outdated / "source.py").read_text() == PHYSICS


def test_relearning_keeps_a_better_pack(pack, in_process):
    # How well half a minute taught it depends on the machine.
    settings = json.loads((pack / "config.json").read_text())
    (pack / "config.json").write_text(json.dumps(settings | {"accuracy": dict.fromkeys(settings["accuracy"], 1.0)}))
    before = {path: path.read_bytes() for path in pack.iterdir()}
    with pytest.raises(CuriousError, match="earlier one is kept"):
        in_process("learn", "--name", "physics", "--minutes", 0.001)
    assert {path: path.read_bytes() for path in pack.iterdir()} == before


def test_without_torch_such_a_pack_keeps_its_typed_calls_and_names_what_is_missing(outdated, monkeypatch):
    monkeypatch.setattr(devices, "TRAIN_MODULES", ["a_module_that_is_missing"])
    calculator = Calculator(pack="physics")
    assert ".[train]" in calculator.ask("half of 9").text
    assert calculator.ask("weight(2)").value == 20


def test_the_time_limit_stops_a_users_function():
    code = b'def spin(x: int) -> int:\n "Doc."\n while x:\n  try: x += 1\n  except Exception: pass\n return x'
    functions = dict(REGISTRY) | Source("spin.py", code).functions("spin")
    with pytest.raises(CuriousError, match="time limit"):
        evaluate(parse_program("spin(1)", functions), functions, seconds=0.2)
    assert evaluate(parse_program("spin(0)", functions), functions).value.whole == 0


@pytest.mark.parametrize(
    ("name", "code", "cause"),
    [
        ("../up", PHYSICS, "plain word"),
        ("physics", 'def f(x) -> int:\n "Doc."', "x of f has no type annotation"),
        ("physics", "def f(x: int) -> int: ...", "no docstring"),
        ("physics", 'def f(x: dict) -> int:\n "Doc."', "must be int, float"),
        ("physics", 'def addition(x: int) -> int:\n "Doc."', "clashes"),
        ("physics", 'def f(x: int) -> int:\n """Doc.\n\n "f of 2" -> f(2, 3)\n"""', "broken call"),
        ("physics", "1 / 0", "ZeroDivisionError"),
        ("physics", "def", "SyntaxError"),
        ("physics", "", "no public functions"),
    ],
)
def test_a_bad_source_is_named_and_leaves_the_pack_whole(pack, in_process, tmp_path, name, code, cause):
    before = json.loads((pack / "config.json").read_text())
    (tmp_path / "new.py").write_text(code)
    with pytest.raises(CuriousError, match=cause):
        in_process("learn", tmp_path / "new.py", "--name", name)
    assert (json.loads((pack / "config.json").read_text()), (pack / "source.py").read_text()) == (before, PHYSICS)


@pytest.mark.parametrize(
    "path", sorted((Path(__file__).parents[2] / "examples").glob("*.py")), ids=lambda path: path.name
)
def test_the_example_files_run_and_give_templates(path):
    source = Source(path.name, path.read_bytes())
    added = source.functions("example")
    for name, definition in source.definitions().items():
        assert len(added[name].examples) == 3
        assert all(
            evaluate(parse_program(e.call, dict(REGISTRY) | added), dict(REGISTRY) | added).steps
            for e in added[name].examples
        )
        assert {
            template.program.name for template in templates_for(added[name], definition.__doc__, dict(REGISTRY) | added)
        } == {name}
