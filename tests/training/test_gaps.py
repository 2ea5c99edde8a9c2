import re
from random import Random

import pytest

from curious.engine.language.program import DECLINE, Call
from curious.engine.training.data.bank import parse_program
from curious.engine.training.data.filling import Draft, finish
from curious.engine.training.data.gaps import Gaps
from curious.engine.training.data.recasting import Recaster

BOXES = "Ida is 9 years old. Ida has 17 boxes. Each box holds 23 beads. How many beads does Ida have?"


def twins(text, program):
    random = Random(0)
    gaps = Gaps(random, Recaster(random, ["a bead, 3 beads, a kite, 4 kites, the, each, how, then"] * 3))
    drafts = [gaps(Draft(text, parse_program(program))) for _ in range(400)]
    assert {draft.program for draft in drafts} == {Call(DECLINE, ())}
    return {finish(draft).line for draft in drafts}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("17", "several"),
        ("17", "more than 17"),
        ("17 ", ""),
        ("17", "-17"),
        ("Each box holds 23 beads. ", ""),
        ("many beads", "many kites"),
        ("many beads does Ida have", "many"),
    ],
)
def test_a_story_is_spoiled_in_each_way(old, new):
    assert BOXES.replace(old, new) in twins(BOXES, "multiplication(17, 23)")


def test_a_question_breaks_off_where_none_could_end():
    story = "Ida has 17 beads. Max has 23 beads. How many more beads than Ida does he have?"
    endings = {line.rstrip("?").partition("How many more beads")[2] for line in twins(story, "subtraction(23, 17)")}
    assert {ending for ending in endings if not ending.endswith("have")} == {"", " than", " than Ida does he"}


def test_only_what_cannot_be_cut_comes_in_parts():
    lines = twins("There are 17 pupils. Each eats 23 cakes. How many cakes are eaten?", "multiplication(17, 23)")
    assert any("17.5 pupils" in line for line in lines)
    assert not any("23.5" in line for line in lines)


def test_a_needless_number_and_a_capacity_are_left_alone():
    lines = twins(BOXES, "multiplication(17, 23)")
    assert BOXES not in lines
    assert all(line.startswith("Ida is 9 years old.") for line in lines)
    assert not any(re.search(r"holds (up to|at most) 23", line) for line in lines)


def test_one_of_several_changes_is_never_dropped_since_the_rest_has_an_answer():
    story = "Ida has 17 beads. Then Ida finds 23 beads. Then Ida loses 5 beads. How many beads does Ida have?"
    assert all(line.count("Then") == 2 for line in twins(story, "subtraction(addition(17, 23), 5)"))
