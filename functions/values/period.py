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
        return Period(measured(length, unit).number, unit_named(unit), start, end)

    def in_unit(self, unit: Unit) -> Number:
        if unit == self.unit or not unit.measures(self.unit):
            return super().in_unit(unit)
        if months := months_in(unit.parts[0] if unit.parts else unit):
            step = 12 if all((months_in(part) or 0) % 12 == 0 for part in unit.parts or (unit,)) else 1
            whole, rest, following = _calendar_steps(self.start, self.end, step)
            # A mixed unit shows the days that are left over, and it splits its number by average months.
            if unit.parts and not months_in(unit.parts[-1]):
                return Number.of(whole * step) / months + _days(rest).in_unit(unit)
            return (_days(rest).number / _days(following).number + whole) * step / months
        length = _in_whole_days(self.start, self.end)
        is_fine = is_shorter_than_a_day(unit.parts[-1] if unit.parts else unit)
        if is_fine and length != elapsed(self.start, self.end):
            length = elapsed(self.start, self.end)
            remark("between now and the start of that day")
        return _days(length).in_unit(unit)

    def to(self, unit: Unit) -> "Period":
        return Period(self.in_unit(unit), unit, self.start, self.end)

    def asked_in(self, unit: Unit) -> "Period":
        asked = self.to(unit)
        asked.shown_in = unit.parts or (unit,)
        return asked


def _days(length: timedelta) -> Quantity:
    return measured(length, "day")


def _is_day_and_now(start: Moment, end: Moment) -> bool:
    return any(not a.has_clock and b.is_anchored and not b.zone for a, b in ((start, end), (end, start)))


def _in_whole_days(start: Moment, end: Moment) -> timedelta:
    """From now to a date, people count from today."""
    return end.day - start.day if _is_day_and_now(start, end) else elapsed(start, end)


def _calendar_steps(start: Moment, end: Moment, months: int) -> tuple[int, timedelta, timedelta]:
    """Whole steps of so many months, what is left over, and the length of the step that follows."""
    if _in_whole_days(start, end) < timedelta():
        whole, rest, following = _calendar_steps(end, start, months)
        return -whole, -rest, following
    if _is_day_and_now(start, end):
        start, end = Moment.of_date(start.day), Moment.of_date(end.day)
    last = moved_to(end, start.zone or LOCAL).wall if end.zone else end.wall

    def after(steps: int) -> datetime:
        return datetime.combine(months_later(start.day, steps * months), start.wall.time())

    whole = ((last.year - start.wall.year) * 12 + last.month - start.wall.month) // months
    whole -= after(whole) > last
    with within_calendar():
        rest = last - after(whole)
        return whole, rest, after(whole + 1) - after(whole) if rest else DAY
