import pytest
from flint import fmpq

from curious.engine.language.scope import Scope
from curious.engine.parsing.english import english_tokens
from curious.engine.parsing.lexer import lex
from curious.engine.parsing.tokens import Subtype, Type


def tokens(line):
    return english_tokens(line, lex(line), Scope())


def numbers(line):
    return [str(token.number) for token in tokens(line) if token.number is not None]


@pytest.mark.parametrize(
    ("text", "value"),
    {
        **{"1,234.5": "2469/2", "1e3": "1000", ".5": "1/2", "−7": "-7", "2 3/8": "19/8", "½": "1/2", "2½": "5/2"},
        **{"15%": "15", "$4.50": "9/2", "-$3": "-3", "2.3 million": "2300000", "5th": "5", "0b101010": "42"},
        **{"50k": "50000", "1 000 000": "1000000", "1\u202f234": "1234", "１２": "12", "1.234,56": "30864/25"},
        **{"three hundred and six": "306", "point five": "1/2", "two thirds": "2/3", "seven and a half": "15/2"},
        **{"a dozen": "12", "half a dozen": "6", "minus four": "-4", "negative two point five": "-5/2"},
        **{"point five million": "500000", "three trillion": "3000000000000", "twenty-first": "21"},
        **{"one hundred and two thousand": "102000", "twelve hundred": "1200", "a quarter of a million": "250000"},
        **{"two million three hundred thousand and one": "2300001", "one and a half million": "1500000"},
    }.items(),
)
def test_each_form_is_one_exact_number(text, value):
    assert numbers(f"what is {text} doubled") == [value]


@pytest.mark.parametrize(
    ("line", "found"),
    [
        ("which one is bigger", []),
        ("ten minus four", ["10", "4"]),
        ("add one hundred and two hundred", ["100", "200"]),
        ("mean of 120ms 135ms 98ms", ["120", "135", "98"]),
        ("max 5,100,200,3000", ["5", "100", "200", "3000"]),
        ("halve 30, minus 6", ["30", "6"]),
        ("sort 3, minus 6, 2", ["3", "-6", "2"]),
        ("pace for a 5k in 23 minutes", ["5000", "23"]),
        ("heat it by 80K", ["80000"]),
        ("ages 5-10", ["5", "10"]),
        ("remainder of 85/9", ["85", "85/9", "9"]),
    ],
)
def test_numbers_are_told_apart(line, found):
    assert numbers(line) == found


def test_a_token_keeps_its_source_text_span_and_category():
    *_, binary, _, share, _ = tokens("decode 00010110 or 15%")
    assert (binary.text, binary.span, binary.type) == ("00010110", (7, 15), Type.INTEGER)
    assert (share.number, share.subtype) == (fmpq(15), Subtype.PERCENT)


@pytest.mark.parametrize(
    ("line", "grouped"),
    [
        ("root of (9+4/5)^2 please", ["(9+4/5)^2"]),
        ("what is -2^2", ["-2^2"]),
        ("sort [3, 1, 2]", ["[3, 1, 2]"]),
        ("sum of 1 2 3 4 5 6 7 8 and 9", ["1 2 3 4 5 6 7 8 and 9"]),
        ("sum of 1 2 3 4 5 6 7 8", []),
        ("dot 1, 2, 3, 4, 5 and 6, 7, 8, 9, 10", []),
        ("2 + 3 + 4 times 5", []),
        ("sin 30 + cos 60 in degrees", []),
    ],
)
def test_lists_and_runs_of_symbols_are_one_token(line, grouped):
    assert [token.text for token in tokens(line) if token.type in (Type.LIST, Type.EXPRESSION)] == grouped
