import time

import pytest

from curious.engine.evaluation.evaluator import evaluate
from curious.engine.language.program import Literal
from curious.engine.language.scope import Binding, Scope
from curious.engine.parsing.moments import find_moments
from curious.engine.parsing.zones import zone_named
from curious.engine.system.errors import CuriousError
from curious.functions import Kind
from curious.functions.context import Context, Settings, context

WEDNESDAY_10_MARCH_2027 = 1804671000.0


@pytest.fixture(autouse=True)
def _clock():
    earlier = context.set(Context(WEDNESDAY_10_MARCH_2027))
    yield
    context.reset(earlier)


def evaluated(text):
    [token] = find_moments(text, Scope())
    assert token.text == text
    return evaluate(token.program)


SPELLINGS = {
    "2027-03-15": "2027-03-15|2027-3-15|2027/03/15|15/03/2027|"
    "3/15/2027|15.3.2027|15-03-27|15/03|03/15|Mar-15-27|15/3/27|15 March 2027|"
    "March 15, 2027|Mar 15|Mar. 15th|15-Mar-27|15Mar2027|the 15th of March|fifteenth of March|March the 15th|"
    "Monday 15 March 2027|Mon, March 15th, 2027|next Monday|Monday|Monday next week|the third Monday of March",
    "2027-03-12": "the day after tomorrow|next Friday|this Friday",
    "2027-03-03": "last Wednesday",
    "1985-06-21": "21/06/85|twenty-first of June 1985|21 June '85",
    "2027-12-31": "end of the year|New Year's Eve|the last day of December|the end of 2027",
    "2028-04-16": "Easter 2028|Easter Sunday next year",
    "2027-11-25": "Thanksgiving",
    "2026-12-25": "last Christmas|Xmas 2026",
    "2028-02-29": "29 February|last day of February 2028",
    "2028-02": "Feb 2028|2028-02|02/2028|next February",
    "15:00:00": "3pm|3 p.m.|3:00 PM|15:00|3 o'clock in the afternoon|three pm",
    "14:30:00": "2.30pm|230pm|half past 2 pm",
    "00:00:00": "12am|midnight|12 midnight|24:00",
    "12:45:00": "quarter to 1|12:45pm",
    "2027-03-15T17:45:00": "2027-03-15T17:45|15 March at 5:45pm|17:45 on 15/03/2027|March 15, 2027, 5:45 pm",
    "2027-03-16T00:00:00": "2027-03-15 24:00",
    "2027-07-01T15:00:00+01:00": "2027-07-01T15:00+01:00|3pm BST on 1 July|1 July 3pm Europe/London|"
    "2027-07-01 15:00:00 +0100|2027-07-01 15:00 UTC+1",
}


@pytest.mark.parametrize(
    ("text", "value"), [(t, value) for value, texts in SPELLINGS.items() for t in texts.split("|")]
)
def test_a_spelling_is_one_token_whose_source_reads_back(text, value):
    found = evaluated(text)
    assert (found.value.python_value(), found.rivals, found.doubts) == (value, (), ())
    if found.value.zone is None:
        assert evaluated(found.value.source()).value.python_value() == value


@pytest.mark.parametrize(
    "line",
    "16:9|25/12|2027-12|20 : 2|3/4|2027 - 3 - 15|100/5/2|10-5-20|2000-50-25|100:25|"
    "1.2.3|192.168.1.10|5 amps|I am 5|May has 5|"
    "5 may be red|she gave June 5 apples|he sold 7 in the morning|the ratio 20:30|2:3 = 10:15|today()|the 2nd of 5|"
    'the sun sat|len("15 March")'.split("|"),
)
def test_other_things_are_left_alone(line):
    assert find_moments(line, Scope()) == []


@pytest.mark.parametrize(
    ("line", "texts"),
    [
        ("On Monday he sold 5 and in May 20 more", ["Monday", "May"]),
        ("On 3 March 1500 people came", ["3 March"]),
        ("2027-03-15-2027-01-01", ["2027-03-15", "2027-01-01"]),
        ("10:45+01:30", ["10:45", "01:30"]),
        ("on_date(1 July, 3pm)", ["1 July", "3pm"]),
        ("15:00 UTC -5 hours", ["15:00 UTC"]),
    ],
)
def test_a_token_stops_where_its_moment_does(line, texts):
    assert [token.text for token in find_moments(line, Scope())] == texts


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("30 February", "28 days"),
        ("2027-02-29", "no 29 February 2027"),
        ("2027-13-01", "no month 13"),
        ("Tuesday 15 March 2027", "is a Monday"),
        ("fifth Monday of February 2027", "5 Mondays"),
        ("13am", "no 13:00am"),
        ("2027-03-28 01:30 Europe/London", "skip"),
    ],
)
def test_what_does_not_exist_says_why(text, reason):
    with pytest.raises(CuriousError, match=reason):
        evaluated(text)


@pytest.mark.parametrize("text", ["03/04/2027", "42:10", "25-12-27", "3pm IST", "2027-10-31 01:30 Europe/London"])
def test_what_is_open_is_not_asserted(text):
    found = evaluated(text)
    assert found.rivals or found.doubts


def test_the_settings_give_the_order_of_day_and_month():
    context.set(Context(WEDNESDAY_10_MARCH_2027, Settings(dates="mdy")))
    found = evaluated("03/04/2027")
    assert (found.value.python_value(), found.rivals) == ("2027-03-04", ())


def test_variables_hide_names():
    scope = Scope(variables=dict.fromkeys(("today", "pm", "march"), Binding(Literal("x"), Kind.STRING)))
    assert find_moments("today + 3pm + 2 march", scope) == []


@pytest.mark.parametrize(
    ("name", "zones"),
    [
        ("tokyo", ["Asia/Tokyo"]),
        ("São Paulo", ["America/Sao_Paulo"]),
        ("the UK", ["Europe/London"]),
        ("Spain", ["Europe/Madrid"]),
        ("Pacific time", ["America/Los_Angeles"]),
        ("Portland, Maine", ["America/New_York"]),
        ("Paris France", ["Europe/Paris"]),
        ("Austin TX", ["America/Chicago"]),
        ("america/new_york", ["America/New_York"]),
        ("gmt-3:30", ["UTC-03:30"]),
        ("Georgia", ["America/New_York", "Asia/Tbilisi"]),
        ("Australia", ["Australia/Sydney", "Australia/Brisbane", "Australia/Perth", "Australia/Adelaide"]),
    ],
)
def test_a_place_gives_its_zones(name, zones):
    found = evaluate(zone_named(name))
    assert [reading.value.name for reading in (found, *found.rivals)] == zones


@pytest.mark.parametrize("name", ["Narnia", "Paris, Japan", "UTC+25", "Europe/Atlantis", "../etc/passwd", ""])
def test_an_unknown_place_has_no_zone(name):
    assert zone_named(name) is None


def test_a_long_line_takes_linear_time():
    started = time.process_time()
    assert len(find_moments("1:30 + " * 5000 + "today", Scope())) == 5001
    assert time.process_time() - started < 3
