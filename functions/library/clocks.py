"""Clock times, time zones and Unix time."""

import datetime

from flint import fmpz

from curious.functions.context import current_context, doubt, remark
from curious.functions.errors import DomainError, MismatchError
from curious.functions.registry import Topic
from curious.functions.values.moment import Dial, Grain, Moment, local_today
from curious.functions.values.quantity import Quantity
from curious.functions.values.timeline import date_of, measured, moved_to, on_day, present, settled, within_calendar
from curious.functions.values.zone import LOCAL, UTC, Zone
from curious.functions.values.zone_names import zones_named

topic = Topic("Clock times and zones")

_MILLISECOND_STAMPS = range(10**12, 10**13)  # as seconds, these would lie beyond the calendar


@topic.function(
    ("hour 5, minute 30 in the afternoon", '5, 30, 0, "pm"', "17:30"),
    domain='half is "am", "pm", or empty for the 24-hour clock',
    defaults={"second": "0", "half": '""'},
)
def clock_time(hour: fmpz, minute: fmpz, second: fmpz, half: str) -> Moment:
    """Make a time of day from its hour, minute and second."""
    if half not in ("", "am", "pm"):
        raise DomainError('must be "am", "pm" or empty', "half")
    if not (1 <= hour <= 12 if half else 0 <= hour < 24) or not 0 <= minute < 60 or not 0 <= second < 60:
        written = f"{hour}:{int(minute):02}" + (f":{int(second):02}" if second else "") + half
        raise DomainError(f"There is no {written} on the clock.")
    hours = int(hour) % 12 + 12 * (half == "pm") if half else int(hour)
    return Moment.of_clock(datetime.time(hours, int(minute), int(second)), Dial.TWELVE if half else Dial.FULL)


@topic.function(("3pm on 1 July 2027", "3pm, 2027-07-01", "Thursday 1 July 2027, 15:00"), shown="{1}, {0}")
def on_date(time: Moment, date: Moment) -> Moment:
    """Put a clock time on a date."""
    if time.has_date and not date.has_date:
        time, date = date, time
    if time.has_date or not date.has_date:
        raise MismatchError(f"A time of day and a date are needed, not {time} and {date}.")
    day = date.day if date.grain is Grain.DATE and not time.zone else date_of(date)
    moment = on_day(time, day, date.zone)
    recurrence = date.recurrence if moment.day == day and not moment.zone else None
    return moment._replace(grain=Grain.DATE_AND_CLOCK, given=None, recurrence=recurrence)


@topic.function(
    ("3pm in London on 1 July 2027", "2027-07-01 15:00, Europe/London", "Thursday 1 July 2027, 15:00 Europe/London"),
    shown="{0} {1}",
)
def at_zone(moment: Moment, zone: Zone | str) -> Moment:
    """Say which time zone a time is given in."""
    zone = _zone(zone)
    if moment.is_anchored:
        return in_zone(moment, zone)
    if not moment.has_date:
        return on_day(moment, zone.wall_at(current_context().now).date(), zone)
    return moment.on(date_of(moment))._replace(grain=Grain.DATE_AND_CLOCK).placed(zone)


@topic.function(("what is 3pm UTC in Tokyo", "3pm UTC, Asia/Tokyo", "00:00 Asia/Tokyo, the next day"), shown="{0}")
def in_zone(moment: Moment, zone: Zone | str) -> Moment:
    """Find what the clocks of another time zone show at the same instant."""
    zone = _zone(zone)
    if moment.has_clock:
        if not moment.is_anchored:
            remark("from local time")
        return moved_to(moment, zone)
    if date_of(moment) != local_today():
        raise DomainError(f"{moment} needs a time of day before it can be moved to {zone.name}.")
    return Moment.of_date(moved_to(present(), zone).day)


@topic.overload("convert")
def _converted(value: Moment, unit: Zone | str) -> Moment:
    return in_zone(value, unit)


@topic.function(("how far is Tokyo ahead of India", "Asia/Tokyo, Asia/Kolkata", "3 h 30 min"))
def zone_difference(zone: Zone | str, other: Zone | str) -> Quantity:
    """Find how far the clocks of one time zone are ahead of another's, now."""
    first, second, now = _zone(zone), _zone(other), current_context().now
    seconds = first.offset_at(now) - second.offset_at(now)
    relation = "ahead of" if seconds > 0 else "behind" if seconds else "level with"
    remark(f"{first.name} is {relation} {second.name} today")
    return measured(datetime.timedelta(seconds=seconds), "hour")


@topic.overload("subtraction")
def _zone_less_zone(x: Zone, y: Zone) -> Quantity:
    return zone_difference(x, y)


@topic.overload("absolute_difference")
def _zones_apart(x: Zone, y: Zone) -> Quantity:
    return abs(zone_difference(x, y))


@topic.function(("what is my time zone", "", "local time"), shown="local time")
def local_zone() -> Zone:
    """Give the time zone that the system is set to."""
    return LOCAL


@topic.function(("Unix time of 1 January 2027 at midnight UTC", "2027-01-01T00:00Z", "1,798,761,600"), aliases="unix")
def to_unix(moment: Moment) -> fmpz:
    """Find a moment's Unix timestamp: the whole seconds since 1970 began in UTC."""
    if not moment.is_anchored:
        remark("in local time")
    return fmpz(settled(moment).instant() // datetime.timedelta(seconds=1))


@topic.function(("what date is Unix time 1800000000", "1800000000", "Friday 15 January 2027, 08:00 UTC"))
def from_unix(timestamp: fmpz) -> Moment:
    """Find the date and time of a Unix timestamp, in UTC. Thirteen digits are milliseconds."""
    is_fine = int(timestamp) in _MILLISECOND_STAMPS
    if is_fine:
        remark("as milliseconds")
    with within_calendar():
        return Moment.of_instant(datetime.timedelta(milliseconds=int(timestamp) * (1 if is_fine else 1000)), UTC)


@topic.function(("5:45pm on the 24-hour clock", "5:45pm", "17:45"), shown="{0}")
def in_24_hours(time: Moment) -> Moment:
    """Show a time on the 24-hour clock."""
    return _with_clock(time)._replace(dial=Dial.FULL)


@topic.function(("17:45 on the 12-hour clock", "17:45", "5:45 pm"), shown="{0}")
def in_12_hours(time: Moment) -> Moment:
    """Show a time on the 12-hour clock, with am or pm."""
    return _with_clock(time)._replace(dial=Dial.TWELVE, shows_am_pm=True)


def _with_clock(moment: Moment) -> Moment:
    if not moment.has_clock:
        raise MismatchError(f"{moment} has no time of day.")
    return moment


def _zone(given: Zone | str) -> Zone:
    if isinstance(given, Zone):
        return given
    usual = [zone for zone, rank in zones_named(given).items() if rank == 0]
    if not usual:
        raise DomainError(f"I know no place or time zone named {given[:60]}. Try a large city nearby, or UTC+2.")
    if len(usual) > 1:
        doubt(f"{given} may be {' or '.join(zone.name for zone in usual)}. Name the one that you mean.")
    return usual[0]
