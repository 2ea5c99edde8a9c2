"""Packs without training: their names, their units, and when they are relearned."""

import json
import sys
from pathlib import Path

import pytest

from curious.engine import Calculator, CuriousError
from curious.engine.packs import relearning, store
from curious.engine.packs.docstrings import description_of
from curious.engine.packs.source import Source

RELEASED = Path(__file__).with_name("released")
WORKSHOP = b'''
def energy(mass: float, speed: float) -> float:
    """Kinetic energy.

    Args:
        mass: Its mass, in kilograms.
        speed: Its speed,
            in metres per second.
    """
    return mass * speed**2 / 2

def heaviest(loads_lb: list[float]) -> float:
    "The largest load."
    return max(loads_lb)

def same(x: float) -> float:
    "Its argument."
    return x

def odds(chance: float, days: int) -> float:
    """Odds.

    :param chance: The probability, as a fraction.
    """
    return chance * days

def avg(x: float) -> float:
    "Not the built-in one."
    return -x
'''


def installed(code, **settings):
    """A pack with no decoder, which serves typed calls."""
    (folder := store.pack_folder("mine")).mkdir(parents=True)
    signatures = {name: function.signature for name, function in Source("", code).functions("mine").items()}
    (folder / "source.py").write_bytes(code)
    config = {"format": 1, "network": "pack", "signatures": signatures, **settings}
    (folder / "config.json").write_text(json.dumps(config))
    return Calculator(pack="mine")


@pytest.mark.parametrize(
    ("call", "value"),
    {
        "energy(300 g, 36 km/h)": 15,
        "energy(2, 5)": 25,
        "heaviest([16 oz, 1 stone])": 14,
        "odds(25%, 2 weeks)": 3.5,
        "same($5)": 5,
        "same(3 years)": 3,
        "avg(3)": -3,
        "energy(3 m, 5)": None,
        "odds(0.5, 36 hours)": None,
        "same(5 kg)": None,
    }.items(),
)
def test_quantities_are_converted_or_refused(call, value):
    assert installed(WORKSHOP).ask(call).value == value


def test_the_released_examples_hide_the_built_in_functions():
    calculator = installed((RELEASED / "finance.py").read_bytes() + (RELEASED / "stats.py").read_bytes())
    assert calculator.ask("loan_payment(1200, 0, 1)").value == 100
    assert calculator.ask("loan_payment($250000, 6%, 360 months)").value == pytest.approx(1498.876313)
    assert calculator.ask("loan_payment(250000, 6, 30)").text.startswith("loan_payment(250")
    assert calculator.ask("loan_payment(€1200, 0, 1)").status == "unsure"
    assert calculator.ask("percentile([1, 2, 3], 50)").value == 2
    assert "standard_deviation" in store.list_packs()[0].functions


@pytest.mark.parametrize(
    "docstring",
    [
        "Args:\n    mass (float): Its mass,\n        in kg.\n    other: No.",
        "Parameters\n----------\nmass : float\n    Its mass,\n    in kg.\nother : int\n    No.",
        ":param float mass: Its mass,\n    in kg.\n:param other: No.",
    ],
)
def test_docstring_styles(docstring):
    assert description_of("mass", f"A mass.\n\n{docstring}") == "Its mass, in kg."


def test_a_pack_that_lists_no_functions_is_damaged():
    with pytest.raises(CuriousError, match="damaged"):
        installed(WORKSHOP, signatures=None)
    assert "damaged" in store.list_packs()[0].problem


def test_a_pack_is_outdated_by_any_descendant_of_its_weights():
    pack = store.Pack("mine", {"fingerprint": "a"})
    bases = ({"ancestors": ["a", "b"]}, {"ancestors": ["b"]}, {})
    assert [pack.is_outdated(base) for base in bases] == [True, False, False]


@pytest.mark.parametrize(
    ("settings", "enough", "worse"),
    [({"accuracy": {"f": 0.6}}, 0.6, 0.5), ({}, 0.85, 0.75)],
    ids=["stored", "released"],
)
def test_a_worse_pack_is_refused(settings, enough, worse):
    relearning.check_no_worse(store.Pack("mine", settings), {"f": enough})
    with pytest.raises(relearning.WorsePackError, match="earlier one is kept"):
        relearning.check_no_worse(store.Pack("mine", settings), {"f": worse})


@pytest.mark.skipif(sys.platform == "win32", reason="the trainer is a shell script")
def test_a_relearning_that_came_out_worse_is_not_repeated(tmp_path, monkeypatch):
    trainer = tmp_path / "trainer"
    trainer.write_text(f"#!/bin/sh\necho run >> '{tmp_path}/runs'\necho It was worse.\nexit {relearning.WAS_WORSE}\n")
    trainer.chmod(0o700)
    monkeypatch.setattr(sys, "executable", str(trainer))
    pack = installed(WORKSHOP).pack
    for _ in range(2):
        with pytest.raises(CuriousError, match="It was worse"):
            relearning.relearned(pack, "new")
    assert (tmp_path / "runs").read_text() == "run\n"
