import math

import pytest

from curious.engine import Session
from curious.functions import REGISTRY

DIALOGUES = {
    "references": {"6 * 7": 42, "double that": 84, "is it prime?": False, "ans + 1": 85, "* 2": 170, "minus 70": 100},
    "full precision": {"sqrt(2)": pytest.approx(2**0.5), "ans^2": 2, "1/3": 1 / 3, "ans * 3": 1},
    "after a test": {"is 91 prime": False, "prime factors of it": [7, 13]},
    "lists": {"prime factors of 60": [2, 2, 3, 5], "which of those is the largest": 5},
    "variables": {
        "r = 4": 4,
        "total = sum of 3, 4 and 9": 16,
        "total * r": 64,
        "square root of total": 4,
        "r = -r": -4,
    },
    "list variable": {"xs = 1, 2, 9": [1, 2, 9], "mean of xs": 4},
    "names": {"room rate = 95": 95, "4 * room rate": 380, "h = 5": 5, "3h": 15, "e = 2": 2, "e^3": 8},
    "equations": {"2x = 10": 5, "x = 2x - 3": 3, "x = 5": 5, "x = 2x - 4": 6},
    "formulas": {"f(t) = t^2": None, "f(3)": 9, "g(a, b) = f(a) + b": None, "g(2, 1)": 5, "g(1)": None},
    "a formula in English": {"h(n) = half of n": None, "h(9)": 4.5},
    "a long list": {"xs = " + "1, " * 30 + "2": [1] * 30 + [2], "sum(xs)": 32},
    "a word that is also an operator": {"rem = 3": 3, "rem * 2": 6},
    "kinds": {"vat = 20%": 20, "450 + vat": 540, "d = 2027-03-01": "2027-03-01", "+ 3 days": "2027-03-04"},
    "quantities": {"ds = 1 km, 500 m": [1, 0.5], "sum(ds) in m": 1500, "circle_area(?)": None, "1 m": math.pi},
    "totals": {"a: 5  # 3": 5, "b = 7": 7, "total": 12, "total / 2": 6, "# next": None, "1": 1, "Total": 1},
    "missing": {"gcd of 12": None, "18": 6, "what is the factorial of": None, "it's 5": 120},
    "missing list": {"find the median": None, "1, 9, 5": 5},
    "moving on": {"area of a circle": None, "2 + 3": 5, "7": 7},
    "values for an expression": {"diff(x^3)": "3*x^2", "at x = 2": 12, "when x = 3": 27},
    "binary": {"b = decimal_to_binary(10)": "1010", "* 2": 20, "b in hex": "0xa", "binary_to_decimal(b)": 10},
    "an unknown in a label": {"solve for y: 2x + y = 2x + 6": 6},
    "failure": {"x = 5": 5, "x = 1/0": None, "x + ans": 10},
}


@pytest.mark.parametrize("turns", DIALOGUES.values(), ids=DIALOGUES)
def test_dialogue(session, turns):
    assert {line: session.ask(line).value for line in turns} == turns


def test_a_reading_is_picked_by_number_but_a_bare_number_is_a_question(session):
    doubtful = "pace for 5k in 25 minutes"
    offered = session.ask(doubtful).candidates
    assert session.ask("#9").status == "error"
    assert session.ask("#2").value == offered[1].value
    session.ask(doubtful)
    assert session.ask("2").value == 2


def test_a_preview_changes_nothing_and_skips_long_work(session):
    session.ask("5")
    assert session.preview("y = ans * 2").value == 10
    assert session.preview(f"prime_factors({10**70 + 1})").status == "error"
    assert (list(session.variables), session.ask("ans").value) == (["ans"], 5)


def test_a_long_chain_of_irrational_results_stays_small(session):
    session.ask("sqrt(2)")
    for _ in range(40):
        reply = session.ask("(ans + ans) / 2")
    assert reply.value == pytest.approx(2**0.5, rel=1e-15)


@pytest.mark.parametrize("name", ["ans", "mod", "two"])
def test_the_grammars_own_words_cannot_be_variables(session, name):
    assert "cannot be a variable" in session.ask(f"{name} = 3").text


@pytest.mark.parametrize(
    ("line", "meant"), [("salary - room rat", "room rate"), ("salry", "salary"), ("Salary * 2", "salary")]
)
def test_an_undefined_name_suggests_the_nearest(session, line, meant):
    session.run("salary = 3200\nroom rate = 95")
    reply = session.ask(line)
    assert reply.status == "error" and f"did you mean {meant}?" in reply.text


def test_what_builds_on_an_unsure_reading_is_not_asserted_until_one_is_picked(session):
    session.ask("d = 03/04/2027")
    assert [session.ask(line).status for line in ("day_of_year(d)", "+ 1")] == ["unsure", "unsure"]
    session.ask("d = 03/04/2027")
    assert session.ask("#2").value == "2027-03-04"
    assert session.ask("day_of_year(d)").value == 63


def test_a_total_admits_an_item_that_failed(session):
    for line in ("a: 5", "b: 1/0", "c: 7"):
        session.ask(line)
    assert session.ask("total").status == "unsure"
    session.ask("b: 2")
    assert session.ask("total").value == 14


def test_a_saved_conversation_gives_the_same_values(session):
    lines = [
        *("# Sums", "r = sqrt(2)", "1/0", "ans^2", "gcd(12, ?)", "18", "half: 9", "total", "d = 03/04/2027", "#2"),
        *("f(x) = x * r", "f(r)", "3 + 4", "what about 10?", "#2", "d + 1 day"),
    ]
    said = [reply.value for line in lines if (reply := session.ask(line)).value is not None]
    text = session.notebook()
    session.clear()
    assert [reply.value for reply in session.run(text)] == said
    assert text.startswith("# Sums\nr = sqrt(2)\nans^2\n")


@pytest.mark.parametrize(
    ("lines", "joined"),
    [
        (["price", "3", "", "4.5"], "[3, 4.5]"),
        (["xs = 1", "2"], "xs = [1, 2]"),
        (["mean of 1", "2"], "mean of [1, 2]"),
        (["1 + 2", "3"], None),
        (["x = 1", "y = 2"], None),
        (["7"], None),
    ],
)
def test_a_pasted_column_is_one_list(session, lines, joined):
    assert (session.column_in(lines) or [None])[0] == joined


def test_a_preview_does_not_run_a_packs_code(monkeypatch):
    calls = []
    spy = REGISTRY["square"]._replace(name="spy", implementation=lambda x: calls.append(x) or x, overloads=())
    own = Session()
    monkeypatch.setattr(own.calculator, "functions", {**REGISTRY, "spy": spy})
    assert (own.preview("spy(3)").call, calls) == ("spy(3)", [])
    assert (own.ask("spy(3)").value, len(calls)) == (3, 1)


@pytest.mark.parametrize(("line", "value"), [("x = 2x - 3", 3), ("a = 2a - 3", 3), ("let t = t/2 + 1", 2)])
def test_an_unknown_on_both_sides_makes_an_equation(session, line, value):
    assert session.ask(line).value == value and set(session.variables) == {"ans"}


def test_a_variable_may_hide_a_rare_operator(session):
    assert [session.ask(line).value for line in ("rem = 3", "rem + 1")] == [3, 4]


def test_a_reading_shows_no_raw_parts(session):
    assert session.ask('derivative(x^3, "", 2)').text.startswith("derivative(x^3, x, 2)")
    session.ask("loan_payment(320000, 4.25%, 25 years)")
    assert session.ask("* 12").text.startswith("1,733.56")


def test_a_formula_is_called_inside_english(session):
    session.ask("f(x) = x^2")
    assert session.ask("what is f(4) plus 1").value == 17


def test_a_new_value_clears_the_doubt_about_a_variable(session):
    assert session.ask("x = 273K + 25").status == "unsure"
    assert [session.ask(line).value for line in ("x = 4", "x * 2")] == [4, 8]
