"""`released/` is a tiny checkpoint that version 0.2.0 trained."""

from pathlib import Path

import pytest

from curious.engine import Calculator
from curious.engine.learner.checkpoint import Checkpoint

RELEASED = Path(__file__).with_name("released")


def test_it_answers_as_it_did():
    reply = Calculator(checkpoint=RELEASED).ask("add 2 and 9")
    assert (reply.status, reply.confidence) == ("decline", pytest.approx(0.0785, abs=0.003))


def test_it_takes_tokens_that_it_has_no_rows_for():
    assert Calculator(checkpoint=RELEASED).ask("grams in 2 cups of flour by 5 May if 2x + 1 = 3").predictions


def test_it_grows_to_know_the_newer_functions(in_process, tmp_path):
    in_process("train", "learner", "--start", RELEASED, "--samples", 100, "--out", tmp_path)
    grown = Calculator(checkpoint=tmp_path)
    assert "loan_payment" in grown.reader.vocabulary.function_ids
    assert Checkpoint.find(tmp_path).settings["ancestors"] == [Checkpoint.find(RELEASED).settings["fingerprint"]]
    assert grown.ask("add 2 and 9").predictions
