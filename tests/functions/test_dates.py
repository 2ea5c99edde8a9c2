"""Dates and zones against the standard library, across month ends and clock changes."""

import calendar
import random
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from curious.functions import DomainError, Number
from curious.functions.context import Asides, asides
from curious.functions.library import clocks, dates, spans
from curious.functions.tables import places
from curious.functions.tables.units import unit_named
from curious.functions.values.moment import Grain, Moment
from curious.functions.values.quantity import Quantity
from curious.functions.values.recurrence import easter
from curious.functions.values.timeline import shifted
from curious.functions.values.zone import Zone

ZONES = "Europe/London America/New_York Australia/Lord_Howe Asia/Kathmandu America/Santiago Pacific/Auckland".split()


def some_days(seed, count=300):
    """Half of them at a month's end."""
    chance = random.Random(seed)
    for _ in range(count):
        day = date(1900, 1, 1) + timedelta(chance.randrange(100_000))
        yield chance, day.replace(day=1) - timedelta(chance.randrange(3)) if chance.random() < 0.5 else day


def amount(count, unit):
    return Quantity(Number.of(count), unit_named(unit))


def months_on(day, months):
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, min(day.day, calendar.monthrange(year, month + 1)[1]))


def test_days_are_added_and_counted():
    for chance, day in some_days(1):
        days = chance.randrange(-5000, 5000)
        later = shifted(Moment.of_date(day), amount(days, "day"))
        assert later.python_value() == (day + timedelta(days)).isoformat()
        assert spans.time_between(Moment.of_date(day), later) == amount(abs(days), "day")


def test_months_are_calendar_steps_in_compounds_too():
    for chance, day in some_days(2):
        years, months, days, sign = (
            chance.randrange(9),
            chance.randrange(1, 30),
            chance.randrange(90),
            chance.choice((1, -1)),
        )
        compound = (amount(years, "year") + amount(months, "month") + amount(days, "day")) * sign
        expected = months_on(day, sign * (12 * years + months)) + timedelta(sign * days)
        assert shifted(Moment.of_date(day), compound).day == expected


def test_a_span_in_months_or_years_is_by_the_calendar():
    for chance, day in some_days(3):
        count = chance.randrange(1, 200)
        for unit, months in (("month", count), ("year", 12 * count)):
            span = spans.time_between(Moment.of_date(day), Moment.of_date(months_on(day, months)))
            assert span.to(unit_named(unit)) == amount(count, unit)
            assert span.to(unit_named(unit)).to(unit_named("day")) == span


def test_working_days_agree_with_counting_one_by_one():
    for chance, day in some_days(4):
        count = chance.choice((1, -1)) * chance.randrange(1, 40)
        way = [day + timedelta(n if count > 0 else -n) for n in range(1, 70)]
        expected = [step for step in way if step.weekday() < 5][abs(count) - 1]
        assert dates.add_working_days(Moment.of_date(day), Number.of(count)).day == expected
        end = day + timedelta(abs(count))
        counted = sum((day + timedelta(n + 1)).weekday() < 5 for n in range(abs(count)))
        assert dates.working_days(Moment.of_date(day), Moment.of_date(end)) == counted


def test_facts_about_a_date():
    for _, day in some_days(5):
        moment = Moment.of_date(day)
        assert dates.weekday(moment) == calendar.day_name[day.weekday()]
        assert dates.week_number(moment) == int(day.strftime("%V"))
        assert dates.days_in_month(moment) == calendar.monthrange(day.year, day.month)[1]
        assert dates.is_leap_year(moment) == calendar.isleap(day.year)


@pytest.mark.parametrize("day", "1818-03-22 1943-04-25 1954-04-18 1981-04-19 2000-04-23 2024-03-31 2038-04-25".split())
def test_easter(day):
    assert easter(int(day[:4])).isoformat() == day


@pytest.mark.parametrize("name", ZONES)
def test_times_around_clock_changes(name):
    zone, oracle = Zone(name), ZoneInfo(name)
    noons = [datetime(2027, 1, 1, 12) + timedelta(days) for days in range(365)]
    changes = [noon for noon in noons if oracle.utcoffset(noon) != oracle.utcoffset(noon + timedelta(1))]
    for wall in (noon + timedelta(minutes=15 * n) for noon in [*changes, noons[0]] for n in range(96)):
        early, late = wall.replace(tzinfo=oracle), wall.replace(tzinfo=oracle, fold=1)
        if early.utcoffset() < late.utcoffset():
            with pytest.raises(DomainError, match="skip"):
                clocks.at_zone(Moment(wall, Grain.DATE_AND_CLOCK), zone)
            continue
        said = Asides([], [])
        earlier = asides.set(said)
        moment = clocks.at_zone(Moment(wall, Grain.DATE_AND_CLOCK), zone)
        asides.reset(earlier)
        assert bool(said.doubts) == (early.utcoffset() != late.utcoffset())
        assert clocks.to_unix(moment) == int(early.timestamp())
        elsewhere = early.astimezone(ZoneInfo("Europe/Berlin"))
        assert clocks.in_zone(moment, Zone("Europe/Berlin")).python_value() == elsewhere.isoformat()
        later = (early.astimezone(UTC) + timedelta(hours=5)).astimezone(oracle)
        assert shifted(moment, amount(5, "hour")).python_value() == later.isoformat()


def test_every_alias_and_row_leads_to_a_zone():
    for name in set(places.ALIASES.values()):
        assert name in places.ABBREVIATIONS or name in places.SHORT_NAMES or places.places_named(name), name
    zones = {place.zone for name in places._rows() for place in places.places_named(name)}
    assert all(map(places.iana_name, zones))
