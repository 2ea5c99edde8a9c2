"""Slips of the network that the parser can see. Each question is answered rightly or not asserted."""

import pytest

RIGHT = {
    "add 3 cups and 2 pints and 1 quart, in cups": 11,
    "add 5 feet and 2 yards and 10 inches, in inches": 142,
    "11101100 as a signed 8-bit two's complement number, in decimal": -20,
    "median of 3, 9, 4 after doubling each": 8,
    "largest of 3, 9, 4 once they are halved": 4.5,
}


@pytest.mark.parametrize(("question", "value"), RIGHT.items())
def test_a_reading_that_passes_something_over_is_not_asserted(calculator, question, value):
    reply = calculator.ask(question)
    assert reply.status != "answer" or reply.value == value


@pytest.mark.parametrize("question", ["greatest common multiple of 4 and 6", "lowest common factor of 12 and 18"])
def test_a_mixture_of_two_names_is_not_asserted(calculator, question):
    assert calculator.ask(question).status != "answer"
