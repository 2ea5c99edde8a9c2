"""The Gregorian calendar, and days that come round in it: 15 March, Easter, the first Monday of May, Friday."""

from datetime import MAXYEAR, MINYEAR, date, timedelta
from typing import NamedTuple

MONTHS = "January February March April May June July August September October November December".split()
WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()
EASTER = 0
_LONGEST_WAIT_YEARS = 40  # for a fifth Monday in February


def month_length(year: int, month: int) -> int:
    return 31 if month == 12 else (date(year, month + 1, 1) - date(year, month, 1)).days


def months_later(day: date, months: int) -> date:
    """It stops at the month's last day."""
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    if not MINYEAR <= year <= MAXYEAR:
        raise OverflowError
    return date(year, month + 1, min(day.day, month_length(year, month + 1)))


def easter(year: int) -> date:
    """Western Easter Sunday, by Lichtenberg's form of Gauss's rule."""
    century, golden = year // 100, year % 19
    solar = (3 * century + 3) // 4
    moon = (19 * golden + 15 + solar - (8 * century + 13) // 25) % 30
    full_moon = date(year, 3, 21) + timedelta(moon - (moon + golden // 11) // 29)
    return full_moon + timedelta(7 - full_moon.isoweekday() % 7)


class Yearly(NamedTuple):
    """`place` counts the month's days, or those that are the `weekday`; -1 is the last. Or it counts from EASTER."""

    name: str
    month: int
    place: int
    weekday: int | None = None
    days_after: int = 0

    def in_year(self, year: int) -> date | None:
        if not MINYEAR <= year <= MAXYEAR:
            return None
        if self.month == EASTER:
            return easter(year) + timedelta(self.place)
        days = range(1, month_length(year, self.month) + 1)
        if self.weekday is not None:
            days = days[(self.weekday - date(year, self.month, 1).weekday()) % 7 :: 7]
        if not 0 < abs(self.place) <= len(days):
            return None
        return date(year, self.month, days[self.place - (self.place > 0)]) + timedelta(self.days_after)

    def nearest(self, start: date, direction: int) -> date:
        """The first on or after `start`, or with a direction of -1 the last on or before it."""
        for years in range(_LONGEST_WAIT_YEARS + 1):
            day = self.in_year(start.year + years * direction)
            if day and (day - start).days * direction >= 0:
                return day
        raise OverflowError


class Monthly(NamedTuple):
    name: str
    place: int

    def nearest(self, start: date, direction: int) -> date:
        while start.day != self.place:
            start += timedelta(direction)
        return start


class Weekly(NamedTuple):
    name: str
    weekday: int

    def nearest(self, start: date, direction: int) -> date:
        return start + timedelta((self.weekday - start.weekday()) * direction % 7 * direction)


Recurrence = Yearly | Monthly | Weekly
