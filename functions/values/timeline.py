"""Moving along the calendar and the clock, and measuring the way between two moments."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, timedelta

from flint import fmpq

from curious.functions.context import current_context, doubt, remark
from curious.functions.errors import DomainError, MismatchError
from curious.functions.tables.units import unit_named
from curious.functions.values.moment import Dial, Grain, Moment, local_today
from curious.functions.values.number import ONE, Number
from curious.functions.values.quantity import Quantity
from curious.functions.values.recurrence import Weekly, months_later
from curious.functions.values.unit import Unit
from curious.functions.values.zone import LOCAL, Zone

DAY = timedelta(days=1)
MICROSECOND = timedelta(microseconds=1)


@contextmanager
def within_calendar() -> Iterator[None]:
    try:
        yield
    except OverflowError:
        raise DomainError("The result is past the limit of the calendar: dates lie in the years 1 to 9999.") from None


def present() -> Moment:
    return Moment.of_instant(timedelta(seconds=current_context().now // 1), None)


def date_of(moment: Moment) -> date:
    """The one day that it falls on. The reply says which was taken, if that was left open."""
    if moment.grain is Grain.MONTH:
        raise MismatchError(f"{moment} is a whole month: give a day in it.")
    if not moment.has_date and not moment.zone:
        raise MismatchError(f"{moment} is a time of day, and a date is needed.")
    return settled(moment).day


def settled(moment: Moment, start: date | None = None, direction: int = 1) -> Moment:
    """A day that comes round, as it stands or as it next falls from `start`. The reply says which was taken."""
    rule = moment.recurrence
    if rule is None:
        return moment
    with within_calendar():
        day = rule.nearest(start, direction) if start else moment.day
    taken = Moment.of_date(day, grain=Grain.MONTH if moment.grain is Grain.MONTH else Grain.DATE)
    this_year = local_today().year
    remark(f"in {this_year}" if str(taken) == f"{rule.name} {this_year}" else f"{rule.name} as {taken}")
    return moment.on(day)


def months_in(unit: Unit) -> int | None:
    """For months, years, decades and the like."""
    whole = Quantity(ONE, unit).in_unit(unit_named("month")).whole
    return None if whole is None else int(whole)


def is_shorter_than_a_day(unit: Unit) -> bool:
    return Quantity(ONE, unit).in_unit(unit_named("day")) < ONE


def measured(length: timedelta, unit: str) -> Quantity:
    return Quantity(Number(fmpq(length // MICROSECOND, 10**6)), unit_named("second")).to(unit_named(unit))


def _length_of(seconds: Number) -> timedelta:
    """To the nearest microsecond."""
    return int((seconds * 10**6 + fmpq(1, 2)).floor()) * MICROSECOND


def shifted(moment: Moment, duration: Quantity) -> Moment:
    """Months and days are steps on the calendar, taken in that order; hours are time that passes."""
    if not duration.unit.is_duration:
        raise MismatchError(f"Only a length of time can be added to or taken from {moment}, not {duration.brief(6)}.")
    with within_calendar():
        months, days, rest = _steps(Quantity(duration.number, duration.unit))
        if not moment.has_date and months:
            raise MismatchError(f"{moment} is a time of day, and months and years can only move a date.")
        if moment.grain is Grain.MONTH and (days or rest):
            raise MismatchError(f"{moment} is a whole month: give a day in it.")
        start = moved = settled(moment)
        if not moment.has_clock and not rest % DAY:
            days, rest = days + rest.days, timedelta()
        elif not moment.has_clock and is_shorter_than_a_day(duration.unit):
            remark("from midnight")
            if start.day == local_today() or abs(rest) <= timedelta(hours=1):  # "today + 3m" may mean months
                doubt(f"{moment} has no time of day. Give one, or write now, or spell out a longer unit.")
        if months or days:
            moved = start.on(months_later(start.day, months) + timedelta(days))
        if rest or moved.has_clock:
            moved = _after(moved, rest)
        return moved.remembering(start)


def _steps(duration: Quantity) -> tuple[int, int, timedelta]:
    length = _length_of(duration.in_unit(unit_named("second")))
    if length < timedelta():
        months, days, rest = _steps(-duration)
        return -months, -days, -rest
    if is_shorter_than_a_day(duration.unit):
        return 0, 0, length
    months = 0
    if months_in(duration.unit):
        # "1 month 5 weeks" arrives as one number of average months. Only one way to split it leaves whole days.
        month = _length_of(Quantity(ONE, unit_named("month")).in_unit(unit_named("second")))
        most = length // month
        splits = (
            n for n in (most, most + 1, *range(most - 1, max(most - 11, 0), -1)) if not (length - n * month) % DAY
        )
        months = next(splits, most)
        length -= months * month
        if length % DAY:
            doubt("Months differ in length, so a part of one is uncertain. Give it in days.")
    elif length > 30 * DAY and length % (DAY / 4) and not length % timedelta(hours=2):
        doubt("Months differ in length. If there is one among these days, add it to the date by itself.")
    return months, length.days, length % DAY


def _after(moment: Moment, length: timedelta) -> Moment:
    if not moment.has_date and not moment.zone:
        return moment._replace(wall=moment.wall + length, dial=Dial.FULL)
    later = Moment.of_instant(moment.instant() + length, moment.zone, _with_clock(moment))
    is_plain = not moment.is_anchored and len(LOCAL.offsets_of(later.wall)) == 1
    return later._replace(offset=None) if is_plain else later


def _with_clock(moment: Moment) -> Grain:
    return Grain.DATE_AND_CLOCK if moment.has_date else Grain.CLOCK


def moved_to(moment: Moment, zone: Zone) -> Moment:
    """The same instant on other clocks."""
    start = settled(moment) if moment.has_date or moment.zone else on_day(moment, local_today(), LOCAL)
    with within_calendar():
        return Moment.of_instant(start.instant(), zone, _with_clock(start)).remembering(start)


def on_day(clock: Moment, day: date, zone: Zone | None = None) -> Moment:
    """A clock time as it falls when it is given on that day. It keeps its own zone if it has one."""
    first_day, home = clock.given or (clock.day, clock.zone)
    with within_calendar():
        if home and clock.zone and home != clock.zone:
            return moved_to(on_day(moved_to(clock, home), day), clock.zone)
        moved = clock.on(clock.day + (day - first_day))
    zone = clock.zone or zone
    return (moved.placed(zone) if zone else moved)._replace(given=(day, zone))


def position(moment: Moment, beside: Moment) -> timedelta:
    """Where it lies on a line that it shares with the other. Two dates are whole days apart, whatever the clocks do."""
    if not moment.has_clock and not beside.has_clock:
        return timedelta(moment.day.toordinal())
    if not (moment.has_date or beside.has_date or moment.zone or beside.zone):
        return _since_midnight(moment)
    if not (moment.has_clock or beside.has_date) or not (beside.has_clock or moment.has_date):
        raise MismatchError(f"{moment} and {beside} cannot be set against each other: one is a date, and one a time.")
    with within_calendar():
        if not moment.has_date and (beside.has_date or not moment.zone):
            return on_day(moment, beside.day, beside.zone)._replace(grain=Grain.DATE_AND_CLOCK).instant()
        return (moment.placed(beside.zone) if beside.zone and not moment.is_anchored else moment).instant()


def _since_midnight(moment: Moment) -> timedelta:
    return moment.wall - moment.wall.replace(hour=0, minute=0, second=0, microsecond=0)


def elapsed(start: Moment, end: Moment) -> timedelta:
    return position(end, start) - position(start, end)


def clock_difference(x: Moment, y: Moment) -> timedelta:
    """One time of day less another, whatever their dates. A midnight that is taken from ends the day."""
    first, second = _since_midnight(x), _since_midnight(y)
    return (first or (DAY if second else first)) - second


def in_sequence(start: Moment, end: Moment) -> tuple[Moment, Moment]:
    """The ends of a span. An end with no year is the first after the start, and a start the last before the end."""
    if end.recurrence and start.has_date:
        start = settled(start)
        return start, _first_beyond(end, start, 1)
    return (_first_beyond(start, end, -1) if start.recurrence and end.has_date else start), end


def _first_beyond(moment: Moment, other: Moment, direction: int) -> Moment:
    """The same day will do for a birthday, but not for a weekday or for a time that is on the wrong side."""
    assert moment.recurrence is not None
    with within_calendar():
        is_spent = moment.recurrence.nearest(other.day, direction) == other.day and (
            elapsed(other, moment.on(other.day)) * direction < timedelta()
            if moment.has_clock
            else isinstance(moment.recurrence, Weekly)
        )
        return settled(moment, other.day + DAY * direction * is_spent, direction)
