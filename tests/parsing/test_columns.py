import pytest

from curious.engine import CuriousError
from curious.engine.evaluation.evaluator import evaluate
from curious.engine.language.scope import Scope
from curious.engine.parsing.columns import read_column
from curious.functions.values.showing import brief


def read(text):
    return read_column(text.split("\n"), Scope())


@pytest.mark.parametrize(
    ("text", "values"),
    {
        "p95 latency\n1\n\n-2.5\n+3e2": ["1", "-2.5", "300"],
        "1 2\t3;4, 5": ["1", "2", "3", "4", "5"],
        "1,2,3": ["1", "2", "3"],
        "100,200,300": ["100", "200", "300"],
        '"1,200"\n""\n"30"': ["1200", "30"],
        "3,5\n1.200,5": ["3.5", "1200.5"],
        "120ms 1.5 s": ["120 ms", "1.5 s"],
        "$4.50\n-$2\n3 USD": ["$4.50", "-$2", "$3"],
        "3/4\n2 3/8": ["0.75", "2.375"],
    }.items(),
)
def test_columns(text, values):
    assert [brief(value).replace(",", "") for value in evaluate(read(text).values).value] == values


def test_what_was_assumed_is_said():
    assert read("Preis\n3,5").notes == ("under the header “Preis”", "the comma in 3,5 was read as a decimal point")


@pytest.mark.parametrize(
    ("text", "line"),
    {
        "1\n\nN/A": 3,
        "12abc\n1": 1,
        "NaN\n1": 1,
        "-inf\n1": 1,
        "#DIV/0!\n1": 1,
        "name\nunit\n1": 2,
        "1\n5 apples": 2,
        "5-10": 1,
        "1\n(45.00)": 2,
        "1\n2\udcff": 2,
        "id\ttime\n1\t20": 1,
        "id,time\n1,20": 1,
        "1,5\n1.234": 2,
        "1,2,3\n4,500": 2,
        "5\n1 234": 2,
    }.items(),
)
def test_any_other_line_is_named(text, line):
    with pytest.raises(CuriousError, match=f"Line {line} of the input"):
        read(text)
