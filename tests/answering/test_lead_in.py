import pytest

from curious.engine.answering.lines import after_lead_in
from curious.engine.language.scope import Scope


@pytest.mark.parametrize("notation", ["0.625 in binary", "0xe2 as a signed 8-bit integer", "cos(60) in degrees"])
def test_notation_keeps_its_value_after_a_lead_in(calculator, notation):
    reply = calculator.ask(f"what is {notation}?")
    assert (reply.status, reply.value) == ("answer", calculator.ask(notation).value)


@pytest.mark.parametrize("line", ["what is 401k", "what is half of it", "what is - 3 * 2", "tell me about 2 + 2"])
def test_a_bare_value_or_english_is_left_to_the_network(line):
    assert after_lead_in(line, Scope()) is None
