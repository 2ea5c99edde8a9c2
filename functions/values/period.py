"""A length of time that remembers its two ends, so that its months and years are the calendar's."""

from datetime import datetime, timedelta

from curious.functions.context import remark
from curious.functions.tables.units import unit_named
from curious.functions.values.moment import Moment
from curious.functions.values.number import Number
from curious.functions.values.quantity import Quantity
from curious.functions.values.recurrence import months_later
from curious.functions.values.timeline import (
    DAY,
    elapsed,
    is_shorter_than_a_day,
    measured,
    months_in,
    moved_to,
    within_calendar,
)
from curious.functions.values.unit import Unit
from curious.functions.values.zone import LOCAL

_LONGEST_IN_HOURS = 2 * DAY


class Period(Quantity):
    __slots__ = ("end", "start")

    def __init__(self, number: Number, unit: Unit, start: Moment, end: Moment) -> None:
        super().__init__(number, unit)
        self.start, self.end = start, end

    @staticmethod
    def of(start: Moment, end: Moment) -> "Period":
        length = _in_whole_days(start, end)
        unit = "hour" if length % DAY and abs(length) < _LONGEST_IN_HOURS else "day"
        return Period(measured(length, unit), unit_named(unit), start, end)

    def to(self, unit: Unit) -> Quantity:
        if unit == self.unit or not unit.measures(self.unit):
            return super().to(unit)
        if months := months_in(unit):
            step = 12 if months % 12 == 0 else 1
            number = _calendar_steps(self.start, self.end, step) * step / months
        else:
            length = _in_whole_days(self.start, self.end)
            if is_shorter_than_a_day(unit) and length != elapsed(self.start, self.end):
                length = elapsed(self.start, self.end)
                remark("between now and the start of that day")
            number = Quantity(measured(length, "second"), unit_named("second")).in_unit(unit)
        return Period(number, unit, self.start, self.end)


def _is_day_and_now(start: Moment, end: Moment) -> bool:
    return any(not a.has_clock and b.is_anchored and not b.zone for a, b in ((start, end), (end, start)))


def _in_whole_days(start: Moment, end: Moment) -> timedelta:
    """From now to a date, people count from today."""
    return end.day - start.day if _is_day_and_now(start, end) else elapsed(start, end)


def _calendar_steps(start: Moment, end: Moment, months: int) -> Number:
    """Whole steps of so many months, and the share of the next one that is left over."""
    if _in_whole_days(start, end) < timedelta():
        return -_calendar_steps(end, start, months)
    if _is_day_and_now(start, end):
        start, end = Moment.of_date(start.day), Moment.of_date(end.day)
    last = moved_to(end, start.zone or LOCAL).wall if end.zone else end.wall

    def after(steps: int) -> datetime:
        return datetime.combine(months_later(start.day, steps * months), start.wall.time())

    whole = ((last.year - start.wall.year) * 12 + last.month - start.wall.month) // months
    whole -= after(whole) > last
    if after(whole) == last:
        return Number.of(whole)
    with within_calendar():
        return measured(last - after(whole), "day") / measured(after(whole + 1) - after(whole), "day") + whole
