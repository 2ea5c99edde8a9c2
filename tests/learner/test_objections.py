"""Slips of the network that the parser can see. Each question is answered rightly or not asserted."""

import pytest

from curious.engine import Session

RIGHT = {
    "add 3 cups and 2 pints and 1 quart, in cups": 11,
    "add 5 feet and 2 yards and 10 inches, in inches": 142,
    "11101100 as a signed 8-bit two's complement number, in decimal": -20,
    "median of 3, 9, 4 after doubling each": 8,
    "largest of 3, 9, 4 once they are halved": 4.5,
    "hotel is £80 per night, how much for 2 weeks": 1120,
    "$50 nightly for 2 weeks": 700,
    "how many Fridays in April 2027": 5,
    "a 100 watt bulb runs for 10 hours at 15 cents a unit, what is the cost": 0.15,
    "5 gpm for 2 hours": 600,
    "7.9b divided by 2": 3_950_000_000,
    "what is 10% of 1.5 mil": 150_000,
    "convert 100m yards to 1 dp": 109.4,
    "half of 3000 m km": 1.5,
    "If f(x) = 2x + 5, what's f(f(3))?": 27,
    "half marathon in km": 21.0975,
    "divide 200 in the ratio 3:5": [75, 125],
    "2 gross plus 10": 298,
    "2 baker's dozen plus 5": 31,
    "3pm CST China in UTC": "07:00:00+00:00",
}
NO_ANSWER = [
    "greatest common multiple of 4 and 6",
    "lowest common factor of 12 and 18",
    "Polly baked 5 trays of 12 biscuits. Her family ate 14. How many more biscuits than",
    "$5 a bag for 20 kg",
    "There are -6 birds on a fence. Then 15 more birds join them. How many birds are on the fence?",
    "A class has 22.5 students. Each student gets 4 pencils. How many pencils are handed out?",
    "A teacher splits 29 pupils into 4 teams of equal size. How many pupils are on each team?",
    "Wanda works 27 hours every day. She is paid $10 per hour. How much does she earn in 5 days?",
    "What time is it there when it's 3 pm in London?",
]
INNOCENT = {
    "how many 2m chains can be cut from 10 m": 5,
    "1.5B / 2 KB": 0.00075,
    "what is 4000 gross times 12": 48_000,
    "A factory makes 7.5 cars each day. How many does it make in 4 days?": 30,
    "our team logs 30 hours a day, how many hours in 20 days": 600,
    "rent is £200 pw, how much for 6 wks": 1200,
}
SURE = {
    "10% of 5 lakhs": 50_000,
    "3 crores + 20 lacs": 32_000_000,
    "mean of " + ", ".join(["1.5B", "2.5B", "3.5B"] * 3): 2_500_000_000,
    "mean of " + ", ".join(["1M", "2M", "3M"] * 3): 2_000_000,
    "7.9B / 2": 3_950_000_000,
    "1m miles in km": 1_609_344,
    "how many days is 864m seconds": 10_000,
    "100m meters to km": 100_000,
}


@pytest.mark.parametrize(("question", "value"), RIGHT.items())
def test_a_reading_that_passes_something_over_is_not_asserted(calculator, question, value):
    reply = calculator.ask(question)
    assert reply.status != "answer" or reply.value == value


@pytest.mark.parametrize("question", NO_ANSWER)
def test_a_question_with_no_answer_gets_none(calculator, question):
    assert calculator.ask(question).status != "answer"


@pytest.mark.parametrize(("question", "value"), SURE.items())
def test_a_scale_is_part_of_its_number(calculator, question, value):
    assert calculator.ask(question).value == value


@pytest.mark.parametrize(("question", "value"), INNOCENT.items())
def test_what_only_looks_like_a_slip_is_still_read(calculator, question, value):
    reply = calculator.ask(question)
    assert reply.closest.value == pytest.approx(value)
    assert "cannot be" not in reply.text and "may mean" not in reply.text and "for each week." not in reply.text


def test_a_count_is_not_asserted_in_money(calculator):
    reply = calculator.ask("I have 20 dollars, pens cost 3, how many can I buy")
    assert (reply.value, reply.unit) in ((None, None), (6, None))


def test_a_new_time_is_not_taken_for_local_after_another_zone():
    session = Session()
    *_, reply = map(session.ask, ["9am Chicago in London", "and in Tokyo", "what about 11am"])
    assert reply.status != "answer" or "Chicago" in reply.text


def test_a_sentence_does_not_end_in_the_verb_of_its_question(calculator):
    assert "7 have" not in calculator.ask("Tom has 12 apples, 5 more than Ann. How many does Ann have?").text


def test_a_price_is_never_per_its_own_currency(calculator):
    reply = calculator.ask("1.08 dollarsseconds per euro")
    assert all(candidate.unit != "" for candidate in reply.candidates)
    assert reply.text
