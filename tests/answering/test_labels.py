import pytest

CASES = {
    "flights: 2 * €189": 378,
    "Week 2: 40 * 15": 600,
    "total: 200 + 10%": 220,
    "rent\t950": 950,
    "5 + 3  # a comment with 7 in it": 8,
    "quick question: half of 9": 4.5,
    "mean of these: 1, 2, 3": 2,
    "solve for x: 2x = 4": 2,
    "half: 9": 4.5,
    "20 : 2": 10,
    "20: 2": 10,
    "14:35": "14:35:00",
    "sqrt\t16": 4,
    'reverse_string("a # b: c")': "c :b # a",
    "rent: 1200 +": None,
    "# only a comment": None,
}


@pytest.mark.parametrize(("question", "value"), CASES.items())
def test_a_label_is_set_aside_unless_it_is_the_request(calculator, question, value):
    reply = calculator.ask(question)
    assert (reply.question, reply.value) == (question, value)


def test_many_questions_are_read_as_one_is(calculator):
    assert [reply.value for reply in calculator.ask_all(CASES)] == list(CASES.values())


def test_an_error_points_into_the_line_as_typed(calculator):
    question = "rent: 5 + factorial(-3)"
    assert question[slice(*calculator.ask(question).span)] == "-3"


@pytest.mark.parametrize(("question", "value"), [("double: 3+4", 14), ("negate: 3+4", -7), ("in hex: 255", "0xff")])
def test_an_operation_is_no_mere_label(calculator, question, value):
    reply = calculator.ask(question)
    assert value in (reply.value, *(candidate.value for candidate in reply.candidates))


def test_a_function_s_name_is_not_dropped_in_silence(calculator):
    assert "“length” as a label" in calculator.ask("length: 2 m + 3 m").text
