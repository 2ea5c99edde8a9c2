"""The shipped weights on `cases.jsonl`: model-written questions with computed answers, which are never trained on."""

import json
from pathlib import Path

import pytest

CASES = Path(__file__).with_name("cases.jsonl")
# In per cent, a few cases from what the shipped weights score, since processors round differently.
LEAST_RIGHT, LEAST_SURE, MOST_WRONG = 98, 87, 0.7


def test_accuracy_has_not_dropped(curious, monkeypatch):
    monkeypatch.setenv("CURIOUS_NOW", "2027-03-10T09:30:00")
    row = json.loads(curious("eval", "learner", CASES, "--json").stdout)
    assert row["cases"] > 300
    assert row["right"] >= LEAST_RIGHT
    assert row["sure"] >= LEAST_SURE
    assert row["wrong"] <= MOST_WRONG


@pytest.mark.parametrize(
    ("question", "value"),
    [
        ("what is 2+3*4", 14),
        ("2 to the power of 8", 256),
        ("sum of 1 to 100", 5050),
        ("what is 10% of 100", 10),
        ("half of 3/4 cup", 0.375),
        ("how many feet in a mile", 5280),
        ("yards in a furlong", 220),
        ("is 15 divisible by 3", True),
        ("is 7 not prime", False),
        ("factors of 12", [1, 2, 3, 4, 6, 12]),
        ("average of 120,135,140 and 128", 130.75),
        ("sum of 1,5; 2,5", 4),
        ("5 minus - 3", 8),
        ("what is $10 plus 50 cents", 10.5),
        ("volume of a slab 10ft x 12ft x 4in in cubic feet", 40),
        ("area of a 10 by 12 foot room", 120),
        ("1 gallon in ounzes", 128),
        ("0xff in base 10", 255),
        ("what day of the week is 15 March 2027", "Monday"),
    ],
)
def test_plain_questions_are_sure(calculator, question, value):
    assert calculator.ask(question).value == value


def test_a_stated_total_is_not_asserted_as_the_sum_of_its_groups(calculator):
    reply = calculator.ask("total 1,200")
    assert reply.status != "answer" or reply.value == 1200
