import pytest

from curious.engine.language.scope import Scope
from curious.engine.parsing.statements import Form, read_statement


def parts(line):
    statement = read_statement(line, Scope())
    return statement.label, statement.name, statement.body


@pytest.mark.parametrize(
    ("line", "label", "name", "body"),
    [
        ("flights: 2 * 189  # both ways", "flights", "", "2 * 189"),
        ("Week 2: 40 * 15", "Week 2", "", "40 * 15"),
        ("1 Mar\t3.50", "1 Mar", "", "3.50"),
        ("\t3.50\t", "", "", "3.50"),
        ("shift: 17:30 - 9:00", "shift", "", "17:30 - 9:00"),
        ("rent : 950", "rent", "", "950"),
        ("room  rate = 95", "", "room rate", "95"),
        ("let Sam’s share = 4", "", "Sam's share", "4"),
        ("week 1 pay = 4", "", "week 1 pay", "4"),
        ("price with tax = 4", "", "price with tax", "4"),
        ("rent\t= 950", "", "rent", "950"),
        ("note: x = 5", "note", "x", "5"),
        ("x = 8 x 7", "", "x", "8 x 7"),
        ("m = mean of these: 1, 2", "", "m", "mean of these: 1, 2"),
        ("ok = 5 >= 3", "", "ok", "5 >= 3"),
        ("n = logarithm(base=2, x=8)", "", "n", "logarithm(base=2, x=8)"),
        ("solve for y: y = 3x", "solve for y", "", "y = 3x"),
        ("bmi(w, h) = w / h^2", "", "bmi", "w / h^2"),
    ],
)
def test_parts(line, label, name, body):
    assert parts(line) == (label, name, body)


@pytest.mark.parametrize(
    "line",
    [
        *("14:35", "20 : 2", "16:9", "2 +\t3", "#2", "##add(3, 4)", 'reverse_string("a # b: c")', "3#120"),
        *("2x = 10", "x + 1 = 3", "x = 2x - 3", "x squared = 49", "sin x = 0.5", "sqrt(x) = x - 2", "solve x = 2y"),
        *("x = 5, what is x squared", "x = 5, y = 3", "adding 3 plus 4 = ##add(3,4)", "x == 5", "x = ?"),
    ],
)
def test_lines_that_are_all_question(line):
    assert parts(line) == ("", "", line)


@pytest.mark.parametrize("line", ["# Trip", "## Costs: 2027", "  #", "\ufeff# x = 5"])
def test_headings(line):
    assert read_statement(line, Scope()).form is Form.HEADING


def test_a_question_keeps_its_place_in_the_line():
    assert read_statement("a: 1 + 2 # c", Scope()).question == "   1 + 2 "
