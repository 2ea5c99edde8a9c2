import pytest

from curious.engine import Session


@pytest.fixture(scope="module")
def shared():
    return Session()


@pytest.fixture
def session(shared):
    shared.clear()
    return shared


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
    "again": {"15% of 80": 12, "what about 200?": 30, "what about 20%?": 40},
    "missing": {"gcd of 12": None, "18": 6, "what is the factorial of": None, "it's 5": 120},
    "missing list": {"find the median": None, "1, 9, 5": 5},
    "moving on": {"area of a circle": None, "2 + 3": 5, "7": 7},
    "failure": {"x = 5": 5, "x = 1/0": None, "x + ans": 10},
}


@pytest.mark.parametrize("turns", DIALOGUES.values(), ids=DIALOGUES)
def test_dialogue(session, turns):
    assert {line: session.ask(line).value for line in turns} == turns


def test_a_reading_is_picked_by_number_but_a_bare_number_is_a_question(session):
    doubtful = "Kim has 14 of them, 9 went, and 6 or so by 5. So how is it with the rest?"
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


@pytest.mark.parametrize("name", ["pi", "ans", "sin", "two"])
def test_names_with_a_meaning_cannot_be_variables(session, name):
    assert "cannot be a variable" in session.ask(f"{name} = 3").text
