import json
import random
import time
from itertools import count
from pathlib import Path

import pytest

from curious.engine import CuriousError, Session
from curious.engine.conversation.notebook import LiveNotebook

EXAMPLES = Path(__file__).parents[2] / "examples"
TRIP = (EXAMPLES / "trip.txt").read_text("utf-8")


def results(session, text):
    """Each answer's value, and the status of any other reply, by line."""
    return {r.line: r.value if r.status == "answer" else str(r.status) for r in session.run(text)}


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_the_trip(session, end):
    text = "\ufeff" + TRIP.replace("\n", end)
    assert results(session, text) == {3: 95, 6: 378, 7: 380, 8: 192.5, 9: 14, 10: 964.5, 11: 482.25}
    assert session.ask("each").unit == "EUR"


@pytest.mark.parametrize(("name", "line", "value"), [("timesheet", 9, 325 / 12), ("patio", 14, 903.16)])
def test_the_other_examples(session, name, line, value):
    found = results(session, (EXAMPLES / f"{name}.txt").read_text("utf-8"))
    assert found[line] == pytest.approx(value)
    assert not {"error", "unsure", "decline", "clarify"} & set(found.values())


NOTEBOOKS = {
    "a total goes back to a blank, a heading or a total": (
        "1\n\n2\n3\ntotal\n4\nTotal:\n5\n# next\n6\nsum so far = total",
        {1: 1, 3: 2, 4: 3, 5: 5, 6: 4, 7: 4, 8: 5, 10: 6, 11: 6},
    ),
    "total stands for the last sum": ("4\n6\ntotal\n\nn = 5\ntotal / n", {1: 4, 2: 6, 3: 10, 5: 5, 6: 2}),
    "or for the sum so far": ("4\n6\ntip: total * 10%", {1: 4, 2: 6, 3: 1}),
    "a variable hides total": ("total = 7\n1\ntotal", {1: 7, 2: 1, 3: 7}),
    "nothing to add": ("total", {1: "error"}),
    "hours": ("Mon: 7:30\nTue: 8:15\ntotal", {1: "07:30:00", 2: "08:15:00", 3: 15.75}),
    "units of one kind": ("1 km\n500 m\ntotal", {1: 1, 2: 500, 3: 1.5}),
    "unlike things": ("5 kg\n3 m\ntotal", {1: 5, 2: 3, 3: "error"}),
    "money and a count": ("€5\n3\ntotal", {1: 5, 2: 3, 3: "unsure"}),
    "a share and a number": ("10%\n100\ntotal", {1: 10, 2: 100, 3: "unsure"}),
    "a date": ("2027-03-01\n3\ntotal", {1: "2027-03-01", 2: 3, 3: "error"}),
    "a failure spreads": (
        "x = 1\nx = 1/0\nx + 1\n5\ntotal\ntotal / 2\n\nx = 3\nx",
        {1: 1, 2: "error", 3: "error", 4: 5, 5: "error", 6: "error", 8: 3, 9: 3},
    ),
    "through the last result": ("5\n1/0\n* 2\nans\n7\n* 2", {1: 5, 2: "error", 3: "error", 4: "error", 5: 7, 6: 14}),
    "through English": ("5\n1/0\ndouble that", {1: 5, 2: "error", 3: "error"}),
    "through a formula": ("k = 1/0\nf(x) = k * x\nf(2)", {1: "error", 3: "error"}),
    "from a broken formula": ("f(x) = x\nf(x) = x +\nf(2)", {2: "error", 3: "error"}),
    "doubt spreads": ("d = 03/04/2027\nweek_number(d)\n* 2\n7", {1: "unsure", 2: "unsure", 3: "unsure", 4: 7}),
    "prose": (
        "Monday\n5\nRemember the passports.\nNo one came.\nWeek 1:\n---\nNote: bring towels\ntotal",
        {2: 5, 8: 5},
    ),
    "a number in prose": ("We left from gate 12\n5\ntotal", {1: "decline", 2: 5, 3: "error"}),
    "going on": ("12\ndouble that\n+ 1", {1: 12, 2: 24, 3: 25}),
    "signed entries": ("pay: 900\nbonus: +50\nrefund: -20\ntotal", {1: 900, 2: 50, 3: -20, 4: 930}),
    "a label that is the request": ("mean of these: 1, 2, 3\n2026: 500", {1: 2, 2: 500}),
    "a misspelt name": ("rent = 5\nhousing: rnet", {1: 5, 2: "error"}),
    "names that are not defined": ("a = 1\nc = a + b\ngas + water\ny = 2x", {1: 1, 2: "unsure", 3: "error", 4: "2*x"}),
    "two entries on a line": ("rent: 950, food: 300\ntotal\nMon: lunch: 12", {1: "unsure", 2: "unsure", 3: 12}),
    "a second value after a name": ("rent = 950 food: 300", {1: "unsure"}),
    "a rough amount": ("taxi: ~40\n\n~40", {1: "unsure", 3: -41}),
    "a variable that comes after its formula": ("f(a) = a + k\nk = 3\nf(1)", {2: 3, 3: "unsure"}),
    "an undefined name of several words": ("hotel: room rate * 4", {1: "error"}),
    "amounts in words": ("a: $5\ntip: one dollar\ntotal\n\neggs: one\nwho: no one", {1: 5, 2: 1, 3: 6, 5: 1}),
    "a converted total is not added again": ("1 km\n500 m\ntotal in m\ntotal", {1: 1, 2: 500, 3: 1500, 4: 1.5}),
    "total after further values": ("1\ntotal\n\n80\n20\ntip: total * 15%", {1: 1, 2: 1, 4: 80, 5: 20, 6: "unsure"}),
    "total after its own shares": ("8\ntotal\na: total / 2\nb: total / 4", {1: 8, 2: 8, 3: 4, 4: 2}),
    "a total under a total": ("150\nnet: total\nvat: total * 20%\ntotal", {1: 150, 2: 150, 3: 30, 4: "unsure"}),
    "a value and its adjustment": ("$40\n$60\n- 10%\ntotal", {1: 40, 2: 60, 3: 54, 4: "unsure"}),
    "a subtotal": ("100\n50\nsubtotal\nvat: subtotal * 20%\ntotal", {1: 100, 2: 50, 3: 150, 4: 30, 5: 180}),
    "two subtotals": ("1\nsubtotal\n\n2\nSubtotal:\n\ntotal", {1: 1, 2: 1, 4: 2, 5: 2, 7: 3}),
    "a grand total": ("1\n2\ntotal\n\n4\ntotal\n5\ngrand total", {1: 1, 2: 2, 3: 3, 5: 4, 6: 4, 7: 5, 8: 12}),
    "a grand total with a gap": ("1\n\n4\ntotal\ngrand total", {1: 1, 3: 4, 4: 4, 5: "unsure"}),
    "average and sum": ("10\n20\naverage\nsum\naverage", {1: 10, 2: 20, 3: 15, 4: 30, 5: 15}),
    "bullets": ("$7\n\n- $3\n- milk $4\ntotal\n- $1\n\n- 2", {1: 7, 3: 3, 4: 4, 5: 7, 6: 6, 8: "unsure"}),
    "words and an amount": ("Groceries $350\nPhone - $45\nGift for Sam $5\ntotal", {1: 350, 2: 45, 3: 5, 4: 400}),
    "a number that may be part of a name": ("€270\nRoom 12", {1: 270, 2: "unsure"}),
    "a name is no label": ("rent = $90\nrent - $5\nrnet - $5", {1: 90, 2: 85, 3: "error"}),
    "a day and its hours": ("Mon 9:00 to 17:30", {1: 8.5}),
    "an unknown in a label": ("solve for y: 2x + y = 2x + 6", {1: 6}),
    "a date in words": ("due: next friday", {1: "2027-03-12"}),
    "a number is no answer to a question": ("gcd(12, ?)\n18", {1: "clarify", 2: 18}),
}


@pytest.mark.parametrize(("text", "expected"), NOTEBOOKS.values(), ids=NOTEBOOKS)
def test_notebook(session, text, expected):
    assert results(session, text) == expected


def test_the_last_result_is_not_taken_for_a_name(session):
    assert session.run("4\n6\ntotal\n3\nsplit the total between 2 people")[-1].value in (5, None)


def test_a_mark_names_the_line_at_fault(session):
    reply = session.run("# Costs\nx = 1/0\ny = x\ny + 1")[-1]
    assert "line 2" in reply.text
    assert json.loads(reply.to_json())["line"] == 4


def test_a_notebook_has_one_clock(monkeypatch):
    monkeypatch.delenv("CURIOUS_NOW", raising=False)
    ticks = count(1_800_000_000, 3600)
    monkeypatch.setattr(time, "time", lambda: next(ticks))
    session = Session()
    first, second = session.run("now\nnow")
    assert first.value == second.value != session.ask("now").value


def test_the_limit_on_lines(session):
    with pytest.raises(CuriousError, match="100,000 lines"):
        session.run("\n" * 100_001)


def test_the_limit_on_formulas_inside_formulas(session):
    text = "f0(x) = x\n" + "".join(f"f{n}(x) = f{n - 1}(x)\n" for n in range(1, 210))
    found = results(session, text + "f199(7)\nf209(7)")
    assert (found[211], found[212]) == (7, "error")


def test_a_long_chain(session):
    text = "v0 = 1\n" + "".join(f"v{n} = v{n - 1} + 1\n" for n in range(1, 3000))
    assert session.run(text)[-1].value == 3000


def test_only_lines_whose_inputs_changed_are_worked_out_again(session):
    live, lines = LiveNotebook(session.calculator), ["a = 1", "b = 2", "c = a * 10", "d = b * 10", "total", "", "c + 1"]
    list(live.update(lines))
    before, lines[1] = live.worked_out, "b = 3"
    outcomes = list(live.update(["# moved down", *lines]))
    assert live.worked_out - before == 4  # the heading, b, d and the total
    assert outcomes[5].reply.value == 44


def test_an_edited_notebook_equals_a_fresh_one(session):
    pool = [
        *("a = 1", "a = 2 km", "b = a * 2", "a = 1/0", "a + b", "* 3", "ans", "total", "total / 2", "", "h = 5", "3h"),
        *("f(x) = x * a", "f(3)", "a b = 4", "a b + 1", "total = 9", "-2", "+ 2", "x = 2x - 3", "x = 1", "sum: total"),
        *("subtotal", "grand total", "average", "- $3", "subtotal: total", "b: total * 2"),
    ]
    chance, live, lines = random.Random(1), LiveNotebook(session.calculator), []

    def said(outcomes):
        return [outcome.reply and outcome.reply.text for outcome in outcomes]

    for _ in range(300):
        at = chance.randint(0, len(lines))
        lines[at : at + chance.randint(0, 1 + (len(lines) > 8))] = [chance.choice(pool)]
        assert said(live.update(lines)) == said(LiveNotebook(session.calculator).update(lines)), lines


def test_a_label_that_is_an_operation_is_not_dropped(session):
    lines = ["half: 10", "sqrt: 16", "in feet: 3 m", "double room: 120", "power: 40", "to London: 30"]
    assert [outcome.reply.status for outcome in session.read(lines)] == ["unsure"] * 3 + ["answer"] * 3


def test_a_labelled_line_says_that_it_goes_on(session):
    reply = session.run("pay: 100\nrefund: - 20")[-1]
    assert reply.value == 80
    assert "going on from the last value" in reply.text
