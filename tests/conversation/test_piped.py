import pytest

from curious.engine.conversation.piped import with_column


@pytest.mark.parametrize(
    ("question", "value"),
    {"mean": 4, "sum": 12, "max": 9, "var": 19, "p75": 5.5, "percentile(?, 50)": 2, "what is the median?": 2}.items(),
)
def test_the_column_completes_the_question(calculator, question, value):
    reply = with_column(calculator.ask(question), calculator, ["1", "2", "9"])
    assert (reply.question, reply.value) == (question, value)


def test_no_lines_leave_the_request_and_a_bad_line_is_an_error(calculator):
    request = calculator.ask("mean(?)")
    assert with_column(request, calculator, [""]) == request
    assert "“x”" in with_column(request, calculator, ["1", "x"]).text
