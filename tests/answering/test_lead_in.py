import pytest

from curious.engine.answering.lead_ins import after_lead_in
from curious.engine.language.scope import Scope


@pytest.mark.parametrize(
    "notation",
    [
        "0.625 in binary",
        "0xe2 as a signed 8-bit integer",
        "cos(60) in degrees",
        "2³²",
        "10⁶",
        "7!!",
        "math.log(100)",
        "5 km to mi to 1 dp",
    ],
)
def test_notation_keeps_its_value_after_a_lead_in(calculator, notation):
    reply = calculator.ask(f"what is {notation}?")
    assert (reply.status, reply.value) == ("answer", calculator.ask(notation).value)


@pytest.mark.parametrize("line", ["what is 401k", "what is half of it", "what is - 3 * 2", "tell me about 2 + 2"])
def test_a_bare_value_or_english_is_left_to_the_network(line):
    assert after_lead_in(line, Scope()) is None


def test_notation_with_two_readings_keeps_them_after_a_lead_in(calculator):
    assert calculator.ask("what is sqrt 3/2").status == "unsure"


@pytest.mark.parametrize(
    ("question", "value"), [("half of 2³²", 2**31), ("add 5 to 10⁶", 1_000_005), ("double 7!!", 210)]
)
def test_english_loses_no_superscript_or_second_mark(calculator, question, value):
    reply = calculator.ask(question)
    assert (reply.candidates[0] if reply.candidates else reply).value == value


def test_a_typed_derivative_is_not_taken_again(calculator):
    assert calculator.ask("please work out d/dx(x^3) - 2x for me").value == calculator.ask("d/dx(x^3) - 2x").value
    reply = calculator.ask("give me the second derivative d^2/dx^2 x^4")
    assert reply.status != "answer" or reply.value == calculator.ask("d^2/dx^2 x^4").value


def test_binary_in_english_stays_as_the_thesis_writes_it(calculator):
    assert calculator.ask("what is 200 in binary, please").value == "11001000"
    assert calculator.ask("convert 200 to base 2, please").value == "11001000"
