"""Dates and times in notation, from the line to the reply."""

import time
from datetime import datetime

import pytest

from curious.engine import Calculator
from curious.engine.language.scope import Scope
from curious.engine.parsing.moments import find_moments
from curious.functions.context import Context, context


@pytest.fixture(scope="module")
def ask():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "America/New_York")
        time.tzset()
        yield Calculator(now="2027-03-10T09:30:00").ask
    time.tzset()


@pytest.mark.parametrize(
    ("question", "value", "unit"),
    [
        ("2024-03-01 - 2024-01-15", 46, "day"),
        ("12/25/2024 - 12/01/2024", 24, "day"),
        ("25/12/2024 - 1/12/2024", 24, "day"),
        ("2024-03-15 + 30", "2024-04-14", None),
        ("31 August 2027 + 1 month", "2027-09-30", None),
        ("today + 1 year 2 months 3 days", "2028-05-13", None),
        ("Feb 2028 + 3 months", "2028-05", None),
        ("20 Dec to 5 Jan", 16, "day"),
        ("(2027-03-01 - 2027-02-01) in months", 1, "month"),
        ("((2027-03-01 - 2027-02-01) in months) in weeks", 4, "week"),
        ("time_until(1 January)", 297, "day"),
        ("time_since(Christmas)", 75, "day"),
        ("time_until(Wednesday)", 7, "day"),
        ("time_until(tomorrow) in hours", 14.5, "hour"),
        ("time_until(9am)", 23.5, "hour"),
        ("age(29 February 2000, 28 February 2027)", 26, "year"),
        ("age(15 June 1990) in days", 13417, "day"),
        ("working_days(March 2027, March 2027)", 23, None),
        ("14:35 - 09:50", 4.75, "hour"),
        ("Mon 9:00 - 17:00", 8, "hour"),
        ("15 March 9:00 - 17:00", 8, "hour"),
        ("Mon 9am-5pm", 8, "hour"),
        ("Mon 9am - 5pm EST", 8, "hour"),
        ("Mon 22:00 - 06:00", 8, "hour"),
        ("17:00 - Mon 9:00", 8, "hour"),
        ("Mon 9:00 - 17:00 - 0:30 + Tue 9am - 5pm", 15.5, "hour"),
        ("Mon 9:00 < 17:00", True, None),
        ("9.30 to 17.15", 7.75, "hour"),
        ("Mon 9.30 to 17.15", 7.75, "hour"),
        ("40 weeks from last 5 November", "2027-08-12", None),
        ("time_until(the 15th)", 5, "day"),
        ("time_since(the 15th)", 23, "day"),
        ("the monday before christmas", "2027-12-20", None),
        ("black friday 2030", "2030-11-29", None),
        ("cyber monday 2030", "2030-12-02", None),
        ("1 May 2027 == Saturday", True, None),
        ("2 May 2027 == Saturday", False, None),
        ("10:30 + 45", "11:15:00", None),
        ("10:45 + 1:30", "12:15:00", None),
        ("1:30 * 2", 3, "hour"),
        ("7:30 + 8:15 + 9:45", 25.5, "hour"),
        ("17:30 - 9:00 - 0:45", 7.75, "hour"),
        ("22:30 to 06:15", 7.75, "hour"),
        ("(9:00 to 12:00) + (13:00 to 17:00)", 7, "hour"),
        ("9:00 to 5:30", 8.5, "hour"),
        ("time_between(9, 5:30pm)", 8.5, "hour"),
        ("time_between(3, 15 March)", 12, "day"),
        ("sum(7:30, 8:15, 6:45, 7:00, 8:00, 7:15, 6:00, 9:00, 7:30, 8:00)", 75.25, "hour"),
        ("14:15 CEST in UTC", "12:15:00+00:00", None),
        ("3pm in Tokyo", "05:00:00+09:00", None),
        ("now + 4 days in UTC", "2027-03-14T13:30:00+00:00", None),
        ("2027-03-14 00:00 to 2027-03-14 06:00", 5, "hour"),
        ("on_date(3pm London in Tokyo, 1 July 2027)", "2027-07-01T23:00:00+09:00", None),
        ("to_unix(2027-01-01)", 1798779600, None),
        ("from_unix(1800000000000)", "2027-01-15T08:00:00+00:00", None),
        ("today < Christmas", True, None),
        ("max(1 March 2027, 5 May 2026)", "2027-03-01", None),
    ],
)
def test_an_answer_and_its_call_agree(ask, question, value, unit):
    reply = ask(question)
    for found in (reply, ask(reply.call)):
        assert (found.status, found.value, found.unit) == ("answer", value, unit)


@pytest.mark.parametrize(
    "question",
    "3/4/2025|05/06/2027 + 10 days|3pm + 2|today + 1.5 months|today + 3m|today - 1990|March 3-10|10pm-6am|9:00-17:30|"
    "10 km / 42:10|9am PT in Australia|age(1990)|time_until(2020-01-01)|2027-11-07 01:30 in UTC".split("|"),
)
def test_what_is_open_is_offered(ask, question):
    assert ask(question).status == "unsure"


@pytest.mark.parametrize(
    ("question", "readings"),
    [
        ("22:00 - 06:00", ("22:00 to 06:00 = 8 h", "22:00 − 06:00 = 16 h")),
        ("10pm - 6am", ("22:00 to 06:00 = 8 h", "22:00 − 06:00 = 16 h")),
        ("9:00 - 17:00", ("9:00 to 17:00 = 8 h", "9:00 − 17:00 = -8 h")),
        ("Mon 9am - Fri 5pm", ("Friday, 17:00 = 4 days 8 h",)),
    ],
)
def test_a_dash_is_offered_as_a_range_and_as_a_minus(ask, question, readings):
    reply = ask(question)
    assert reply.status == "unsure" and all(reading in reply.text for reading in readings)


@pytest.mark.parametrize(
    ("line", "days"),
    [
        ("what day was 25 December", ["2026-12-25"]),
        ("what day was it on 1 November", ["2026-11-01"]),
        ("what date was thanksgiving", ["2026-11-26"]),
        ("what day is 25 December", ["2027-12-25"]),
        ("what day will 1 January be", ["2028-01-01"]),
        ("what day will 4 July be in 2030", ["2030-07-04"]),
        ("days left in this month", ["2027-03-31"]),
        ("days left in the year", ["2027-12-31"]),
        ("money left in the year", []),
        ("count until the 15th term", []),
        ("a rise from 9.30 to 17.15 dollars", []),
    ],
)
def test_the_words_around_a_day_place_it(line, days):
    token = context.set(Context(datetime(2027, 3, 10, 12).timestamp()))
    try:
        assert [found.program.value.python_value() for found in find_moments(line, Scope())] == days
    finally:
        context.reset(token)


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        ("29 February 2027 + 10 days", "28 days"),
        ("2027-03-14 02:30 in UTC", "skip"),
        ("3pm + 4pm", "cannot be added"),
        ("today + 5 kg", "5 kg"),
        ("today + 1e30 days", "1 to 9999"),
        ("0001-01-01 - 1 day", "1 to 9999"),
        ('in_zone(3pm, "Narnia")', "Narnia"),
        ("weekday(May 2027)", "whole month"),
        ("age(15 June)", "year of birth"),
    ],
)
def test_a_refusal_names_its_cause(ask, question, reason):
    reply = ask(question)
    assert reply.status == "error" and reason in reply.text


def test_a_change_of_day_is_named(ask):
    assert ask("11pm + 3 hours").text.endswith("02:00, the next day")
    assert ask("6am Tokyo in London").text.endswith("21:00 Europe/London, the day before")
