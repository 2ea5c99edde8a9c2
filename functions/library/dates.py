"""Days of the calendar, and facts about them."""

import datetime

from flint import fmpz

from curious.functions.context import remark
from curious.functions.errors import DomainError, MismatchError
from curious.functions.registry import Topic
from curious.functions.tables.units import unit_named
from curious.functions.values.moment import Grain, Moment, local_today
from curious.functions.values.number import Number
from curious.functions.values.quantity import Quantity
from curious.functions.values.recurrence import MONTHS, WEEKDAYS, Yearly, month_length
from curious.functions.values.timeline import DAY, date_of, in_sequence, present, settled, within_calendar

topic = Topic("Dates")

_WORKING_WEEK = "Monday to Friday, with no holidays"


@topic.function(("what is the date today", "", "Wednesday 10 March 2027"), shown="today")
def today() -> Moment:
    """Give today's date."""
    return Moment.of_date(local_today())


@topic.function(("what is the date tomorrow", "", "Thursday 11 March 2027"), shown="tomorrow")
def tomorrow() -> Moment:
    """Give tomorrow's date."""
    with within_calendar():
        return Moment.of_date(local_today() + DAY)


@topic.function(("what was the date yesterday", "", "Tuesday 9 March 2027"), shown="yesterday")
def yesterday() -> Moment:
    """Give yesterday's date."""
    with within_calendar():
        return Moment.of_date(local_today() - DAY)


@topic.function(("what time is it", "", "Wednesday 10 March 2027, 09:30"), shown="now")
def now() -> Moment:
    """Give the present date and time."""
    return present()


@topic.function(("day 15 of month 3 in 2027", "2027, 3, 15", "Monday 15 March 2027"), domain="years 1 to 9999")
def calendar_date(year: fmpz, month: fmpz, day: fmpz) -> Moment:
    """Make a date from its year, month and day."""
    _check_year(year)
    if not 1 <= month <= len(MONTHS):
        raise DomainError(f"There is no month {month}. If this is arithmetic, put spaces around its signs.")
    name, length = f"{MONTHS[int(month) - 1]} {year}", month_length(int(year), int(month))
    if not 1 <= day <= length:
        raise DomainError(f"There is no {day} {name}: that month has {length} days.")
    return Moment.of_date(datetime.date(int(year), int(month), int(day)))


@topic.function(
    ("the second Monday of May 2027", 'May 2027, "Monday", 2', "Monday 10 May 2027"), domain="-1 is the last"
)
def nth_weekday(month: Moment, name: str, place: fmpz) -> Moment:
    """Find a month's first, second or last Monday, or any other weekday."""
    first = _day_or_month(month)
    day = Yearly(name, first.month, int(place), _weekday_number(name)).in_year(first.year)
    if day is None:
        raise DomainError(f"{MONTHS[first.month - 1]} {first.year} does not have {abs(place)} {name.title()}s.")
    return Moment.of_date(day)


@topic.function(("Monday 15 March 2027", '2027-03-15, "Monday"', "Monday 15 March 2027"), shown="{0}")
def on_weekday(date: Moment, name: str) -> Moment:
    """Check a date against the weekday that it is said to fall on."""
    if date_of(date).weekday() != _weekday_number(name):
        raise MismatchError(f"{date.on(date.day)} is a {weekday(date)}, not a {name.title()}.")
    return date


@topic.function(("what day of the week is 4 July 2027", "2027-07-04", "Sunday"), aliases="day_of_week")
def weekday(date: Moment) -> str:
    """Name the day of the week that a date falls on."""
    return WEEKDAYS[date_of(date).weekday()]


@topic.function(("which week is 15 March 2027 in", "2027-03-15", "11"), aliases="weeknum iso_week")
def week_number(date: Moment) -> fmpz:
    """Find the ISO week of a date: weeks start on Monday, and week 1 holds 4 January."""
    year, week, _ = date_of(date).isocalendar()
    if year != date.day.year:
        remark(f"an ISO week of {year}")
    return fmpz(week)


@topic.function(("which day of the year is 1 March 2028", "2028-03-01", "61"))
def day_of_year(date: Moment) -> fmpz:
    """Count a date's place in its year, from 1 for 1 January."""
    return fmpz(date_of(date).timetuple().tm_yday)


@topic.function(("how many days are in February 2028", "February 2028", "29"))
def days_in_month(date: Moment) -> fmpz:
    """Count the days of a month, or of the month that a date lies in."""
    day = _day_or_month(date)
    return fmpz(month_length(day.year, day.month))


@topic.function(("how many days are in 2028", "2028", "366"), domain="years 1 to 9999")
def days_in_year(year: fmpz | Moment) -> fmpz:
    """Count the days of a year."""
    return fmpz(365 + is_leap_year(year))


@topic.function(("is 2100 a leap year", "2100", "no"), domain="years 1 to 9999", aliases="is_leap")
def is_leap_year(year: fmpz | Moment) -> bool:
    """Tell whether a year has a 29 February."""
    number = fmpz(_day_or_month(year).year) if isinstance(year, Moment) else year
    _check_year(number)
    return month_length(int(number), 2) == 29


@topic.function(
    ("working days from 1 March 2027 to 31 March 2027", "2027-03-01, 2027-03-31", "22"),
    aliases="workdays business_days",
)
def working_days(start: Moment, end: Moment) -> fmpz:
    """Count the days from Monday to Friday after one date and up to another."""
    if start.grain is Grain.MONTH and start == end:
        first = settled(start).day
        before, last = first.toordinal() - 1, first.toordinal() - 1 + month_length(first.year, first.month)
    else:
        before, last = sorted(date_of(moment).toordinal() for moment in in_sequence(start, end))
    remark(_WORKING_WEEK)
    return fmpz(_working_days_up_to(last) - _working_days_up_to(before))


@topic.function(
    ("10 working days after 15 March 2027", "2027-03-15, 10", "Monday 29 March 2027"),
    domain="whole days; a negative number goes back",
    aliases="workday add_business_days",
)
def add_working_days(date: Moment, days: Number | Quantity) -> Moment:
    """Find the date that lies a number of working days, Monday to Friday, after another."""
    if isinstance(days, Quantity):
        if days.unit not in (unit_named("day"), unit_named("week")):
            raise MismatchError("must be a number of days or weeks", "days")
        days = days.number * (5 if days.unit == unit_named("week") else 1)
    if days.whole is None:
        raise DomainError("must be a whole number", "days")
    start, count = date_of(date), int(days.whole)
    if not count:
        return date
    # Going back from a weekend, Friday is the first step.
    weeks, day = divmod(_working_days_up_to(start.toordinal()) + count + (count < 0 and start.weekday() > 4) - 1, 5)
    remark(_WORKING_WEEK)
    with within_calendar():
        return date.on(datetime.date.min + datetime.timedelta(weeks * 7 + day))


def _working_days_up_to(ordinal: int) -> int:
    """The calendar's first day is a Monday."""
    weeks, days = divmod(ordinal, 7)
    return weeks * 5 + min(days, 5)


def _day_or_month(moment: Moment) -> datetime.date:
    return settled(moment).day if moment.grain is Grain.MONTH else date_of(moment)


def _weekday_number(name: str) -> int:
    if name.title() not in WEEKDAYS:
        raise DomainError("must be a day of the week", "name")
    return WEEKDAYS.index(name.title())


def _check_year(year: fmpz) -> None:
    if not datetime.MINYEAR <= year <= datetime.MAXYEAR:
        raise DomainError("That year is past the limit of the calendar: dates lie in the years 1 to 9999.")
