"""Arithmetic on dates and times: moving them, comparing them, and the spans between them."""

import datetime
from functools import cmp_to_key

from curious.functions.context import doubt, remark
from curious.functions.errors import DomainError, MismatchError
from curious.functions.registry import Topic
from curious.functions.tables.units import unit_named
from curious.functions.values.moment import Dial, Grain, Moment
from curious.functions.values.number import Number
from curious.functions.values.period import Period
from curious.functions.values.quantity import Quantity
from curious.functions.values.recurrence import Weekly, month_length
from curious.functions.values.timeline import (
    DAY,
    clock_difference,
    date_of,
    elapsed,
    in_sequence,
    measured,
    present,
    settled,
    shifted,
)

topic = Topic("Spans of time")

_NO_TIME = datetime.timedelta()
_HALF_A_DAY = DAY / 2
_HALF_A_YEAR = DAY * 183
_LIKELY_YEARS = range(1900, 2100)


@topic.function(
    ("days between 20 March 2027 and 5 April 2027", "2027-03-20, 2027-04-05", "16 days"),
    ("how long is a shift from 22:30 to 06:15", "22:30, 06:15", "7 h 45 min"),
    aliases="days_between",
    shown="{0} to {1}",
)
def time_between(start: Moment | Number, end: Moment | Number) -> Quantity:
    """Measure the span between two dates, or forward from one clock time to another."""
    start, end = in_sequence(_completed(start, end), _completed(end, start))
    if start.has_date and end.has_date:
        return Period.of(end, start) if elapsed(start, end) < _NO_TIME else Period.of(start, end)
    length = elapsed(start, end) % DAY
    if length > _HALF_A_DAY and _may_be_afternoon(start, end):
        length -= _HALF_A_DAY
        remark("the shorter way round the clock")
    elif not length and not (start.has_date or end.has_date or start.zone or end.zone):
        length = _HALF_A_DAY if _may_be_afternoon(start, end) else DAY
        doubt("The two times are the same. Give their dates to tell how far apart they are.")
    return measured(length, "hour")


def _may_be_afternoon(start: Moment, end: Moment) -> bool:
    return Dial.OPEN in (start.dial, end.dial) and Dial.FULL not in (start.dial, end.dial)


def _completed(end: Moment | Number, other: Moment | Number) -> Moment:
    """The 9 of "9 to 5:30pm" is an hour, and the 3 of "3 to 15 March" a day."""
    if isinstance(end, Moment):
        return end
    number = -1 if end.whole is None else int(end.whole)
    if isinstance(other, Moment) and other.grain is Grain.DATE:
        if 1 <= number <= month_length(other.day.year, other.day.month):
            return Moment.of_date(other.day.replace(day=number))
    elif 0 <= number <= 24:
        return Moment.of_clock(datetime.time(number % 24), Dial.OPEN if 0 < number <= 12 else Dial.FULL)
    raise MismatchError(f"{end.brief(6)} is neither a date nor a time of day.")


@topic.function(("how long until Christmas", "Christmas", "290 days"), aliases="days_until")
def time_until(moment: Moment) -> Quantity:
    """Measure the time from now to a date or a clock time. One with no year is the next."""
    return _span_with_now(present(), moment, f"{moment} has passed.")


@topic.function(("how long since 1 January 2027", "2027-01-01", "68 days"), aliases="days_since")
def time_since(moment: Moment) -> Quantity:
    """Measure the time from a date or a clock time to now. One with no year is the last."""
    return _span_with_now(moment, present(), f"{moment} is still to come.")


def _span_with_now(start: Moment, end: Moment, if_reversed: str) -> Quantity:
    if not (start.has_date and end.has_date):
        length = elapsed(start, end) % DAY
        is_open = Dial.OPEN in (start.dial, end.dial)
        if is_open and length > _HALF_A_DAY:
            remark("the shorter way round the clock")
        return measured(length % _HALF_A_DAY if is_open else length, "hour")
    period = Period.of(*in_sequence(start, end))
    if period.sign() < 0:
        doubt(if_reversed)
    return period


@topic.function(
    ("how old is someone born on 15 June 1990", "1990-06-15, 2027-03-10", "36 years"),
    defaults={"on": "today()"},
    domain="someone born on 29 February is a year older on 1 March",
)
def age(birth: Moment | Number, on: Moment) -> Quantity:
    """Find someone's age in whole years, today or on a date."""
    if isinstance(birth, Number):
        if birth.whole is None or not 1000 <= birth.whole <= datetime.MAXYEAR:
            raise MismatchError("must be a date or a year", "birth")
        birth = Moment.of_date(datetime.date(int(birth.whole), 1, 1))
        doubt("It is a year less before the birthday. Give the date of birth in full.")
    elif birth.recurrence:
        raise DomainError(f"An age needs the year of birth, and {birth.source()} has none.")
    born, day = birth.day if birth.grain is Grain.MONTH else date_of(birth), date_of(on)
    if birth.grain is Grain.MONTH and born.month == day.month:
        doubt("It is a year less before the birthday. Give the date of birth in full.")
    if day < born:
        raise DomainError(f"{birth} is after {on}, so there is no age yet.")
    years = day.year - born.year - ((day.month, day.day) < (born.month, born.day))
    return Period(Number.of(years), unit_named("year"), Moment.of_date(born), Moment.of_date(day))


@topic.overload("addition")
def _later(x: Moment, y: Quantity | Number) -> Moment:
    return shifted(x, _duration(y, x))


@topic.overload("addition")
def _later_than(x: Quantity, y: Moment) -> Moment:
    return shifted(y, x)


@topic.overload("subtraction")
def _earlier(x: Moment, y: Quantity | Number) -> Moment:
    if x.recurrence and isinstance(y, Number) and y.whole is not None and x.day.day < y.whole <= 31:
        doubt(f"This may be a range of days. Write “{x} to {y.whole}” for that, or give {y.whole} its unit.")
    return shifted(x, -_duration(y, x))


def _duration(amount: Quantity | Number, moment: Moment) -> Quantity:
    """A bare number is days beside a date, and minutes beside a clock time."""
    if isinstance(amount, Quantity):
        return amount
    if amount.whole is None or moment.grain is Grain.MONTH:
        raise MismatchError(f"Say what {amount.brief(6)} measures, such as hours or days, to move {moment} by it.")
    unit = "day" if moment.has_date else "minute"
    if moment.has_clock and (moment.has_date or abs(amount.whole) <= 12):
        doubt(f"{amount.whole} may be {unit}s or hours. Write its unit.")
    elif int(amount.whole) in _LIKELY_YEARS:
        doubt(f"{amount.whole} may be a year or a number of days. Write a whole date, or the unit.")
    remark(f"{amount.whole} as {unit}s")
    return Quantity(amount, unit_named(unit))


@topic.overload("addition")
def _joined(x: Moment, y: Moment) -> Moment:
    raise MismatchError(f"{x} and {y} cannot be added: add a length of time, or subtract to find the span.")


@topic.overload("subtraction")
def _span_back_to(x: Moment, y: Moment) -> Quantity:
    if x.has_date and y.has_date:
        is_one_year = x.recurrence and y.recurrence and elapsed(y, x) > -_HALF_A_YEAR
        return Period.of(*((settled(y), settled(x)) if is_one_year else in_sequence(y, x)))
    length = elapsed(y, x)
    if x.has_date or y.has_date or x.zone or y.zone:
        return measured(length, "hour")
    length = clock_difference(x, y)
    if length > _HALF_A_DAY:
        doubt(f"This may be a span over midnight. Write “{x} to {y}” or “{y} to {x}” for the one that you mean.")
    elif length < _NO_TIME:
        doubt(f"{x} is earlier than {y}. Write “{x} to {y}” or “{y} to {x}” for the span that you mean.")
    return measured(length, "hour")


@topic.overload("absolute_difference")
def _apart(x: Moment, y: Moment) -> Quantity:
    return time_between(x, y) if x.has_date and y.has_date else measured(abs(elapsed(x, y)), "hour")


def _order(x: Moment, y: Moment) -> int:
    length = elapsed(settled(y), settled(x))
    return (length > _NO_TIME) - (length < _NO_TIME)


@topic.overload("is_equal")
def _is_same_time(x: Moment, y: Moment) -> bool:
    """A weekday alone equals every date that falls on it."""
    if x.has_date and y.has_date and any(isinstance(m.recurrence, Weekly) and not m.has_clock for m in (x, y)):
        first, second = (m.day if isinstance(m.recurrence, Weekly) else date_of(m) for m in (x, y))
        return first.weekday() == second.weekday()
    return _order(x, y) == 0


@topic.overload("is_less")
def _is_before(x: Moment, y: Moment) -> bool:
    return _order(x, y) < 0


@topic.overload("is_greater")
def _is_after(x: Moment, y: Moment) -> bool:
    return _order(x, y) > 0


@topic.overload("is_at_most")
def _is_not_after(x: Moment, y: Moment) -> bool:
    return _order(x, y) <= 0


@topic.overload("is_at_least")
def _is_not_before(x: Moment, y: Moment) -> bool:
    return _order(x, y) >= 0


@topic.overload("ascending_sort")
def _earliest_first(lst: list[Moment]) -> list[Moment]:
    if not all(isinstance(item, Moment) for item in lst):
        raise MismatchError("Dates and times cannot be put in order among numbers.")
    return sorted(lst, key=cmp_to_key(_order))


@topic.overload("descending_sort")
def _latest_first(lst: list[Moment]) -> list[Moment]:
    return _earliest_first(lst)[::-1]


@topic.overload("min_value")
def _earliest(lst: list[Moment]) -> Moment:
    return _earliest_first(lst)[0]


@topic.overload("max_value")
def _latest(lst: list[Moment]) -> Moment:
    return _earliest_first(lst)[-1]


@topic.overload("smallest_value")
def _earlier_of(x: Moment, y: Moment) -> Moment:
    return _earliest([x, y])


@topic.overload("greatest_value")
def _later_of(x: Moment, y: Moment) -> Moment:
    return _latest([x, y])
