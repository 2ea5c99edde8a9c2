"""Moments: a month, a date, a clock time, or a date with a time; local unless they have a zone."""

from datetime import date, datetime, time, timedelta
from enum import Enum, auto
from typing import NamedTuple

from curious.functions.context import current_context, doubt
from curious.functions.errors import DomainError
from curious.functions.values.protocol import DEFAULT_DIGITS, Datum, Kind
from curious.functions.values.recurrence import MONTHS, WEEKDAYS, Recurrence
from curious.functions.values.zone import EPOCH, LOCAL, Zone, offset_text

_ANY_DAY = date(2000, 1, 1)


class Grain(Enum):
    MONTH = auto()
    DATE = auto()
    CLOCK = auto()
    DATE_AND_CLOCK = auto()


class Dial(Enum):
    """How a clock time was written."""

    FULL = auto()  # 17:30, 05:30
    TWELVE = auto()  # 5:30pm
    OPEN = auto()  # 5:30, which is the morning unless the other end of a span says otherwise


class _Fields(NamedTuple):
    wall: datetime  # what the calendar and the clock show; a clock time with a zone is held on the day it is meant for
    grain: Grain
    zone: Zone | None = None
    offset: int | None = None  # from UTC, in seconds; always known for a time with a zone
    recurrence: Recurrence | None = None  # where the year or the week was not given
    dial: Dial = Dial.FULL
    given: tuple[date, Zone | None] | None = None  # the day and zone of a clock time, before it was moved
    shows_am_pm: bool = False


class Moment(_Fields, Datum):
    __slots__ = ()
    kind = Kind.MOMENT

    @staticmethod
    def of_date(day: date, recurrence: Recurrence | None = None, grain: Grain = Grain.DATE) -> "Moment":
        return Moment(datetime.combine(day, time()), grain, recurrence=recurrence)

    @staticmethod
    def of_clock(clock: time, dial: Dial = Dial.FULL) -> "Moment":
        return Moment(datetime.combine(_ANY_DAY, clock), Grain.CLOCK, dial=dial)

    @staticmethod
    def of_instant(since_epoch: timedelta, zone: Zone | None, grain: Grain = Grain.DATE_AND_CLOCK) -> "Moment":
        offset = (zone or LOCAL).offset_at(since_epoch // timedelta(seconds=1))
        return Moment(EPOCH + (since_epoch + timedelta(seconds=offset)), grain, zone, offset)

    @property
    def day(self) -> date:
        return self.wall.date()

    @property
    def has_date(self) -> bool:
        return self.grain is not Grain.CLOCK

    @property
    def has_clock(self) -> bool:
        return self.grain in (Grain.CLOCK, Grain.DATE_AND_CLOCK)

    @property
    def is_anchored(self) -> bool:
        """Whether it is one instant wherever it is read, as "now" is."""
        return self.offset is not None

    def on(self, day: date) -> "Moment":
        """The same clock time on another day."""
        moved = self._replace(wall=datetime.combine(day, self.wall.time()), offset=None, recurrence=None)
        return moved.placed(self.zone or LOCAL)._replace(zone=self.zone) if self.is_anchored else moved

    def remembering(self, earlier: "Moment") -> "Moment":
        """A clock time knows where it started, so that it can show a change of day or be given a date later."""
        return self if self.has_date else self._replace(given=earlier.given or (earlier.day, earlier.zone))

    def placed(self, zone: Zone) -> "Moment":
        """What it shows, read on the clocks of a zone."""
        offsets = zone.offsets_of(self.wall)
        if len(offsets) != 1:
            said = f"{self._clock_text()} on {self._date_text()}"
            if not offsets:
                raise DomainError(f"There is no {said} in {zone.name}: the clocks go forward and skip it.")
            first, second = (Zone.at_offset(offset).name for offset in offsets)
            doubt(f"{said} comes twice in {zone.name}, as the clocks go back. Write {first} or {second} after it.")
        return self._replace(zone=zone, offset=offsets[0])

    def instant(self) -> timedelta:
        """The time since the Unix epoch. A date stands for its start, and a local clock time is today's."""
        if self.offset is None:
            return (self if self.has_date else self.on(local_today())).placed(self.zone or LOCAL).instant()
        return self.wall - EPOCH - timedelta(seconds=self.offset)

    def brief(self, digits: int) -> str:
        parts = [self.recurrence.name if self.recurrence else self._date_text()] if self.has_date else []
        parts += [self._clock_text()] if self.has_clock else []
        return ", ".join(parts) + (f" {self.zone.name}" if self.zone else "")

    def display(self, digits: int) -> str:
        has_weekday = self.grain in (Grain.DATE, Grain.DATE_AND_CLOCK)
        text = (self._replace(recurrence=None) if self.recurrence else self).brief(digits)
        return f"{WEEKDAYS[self.wall.weekday()]} " * has_weekday + text + self._change_of_day()

    def python_value(self) -> str:
        if not self.has_clock:
            return self.day.isoformat()[: 7 if self.grain is Grain.MONTH else None]
        offset = offset_text(self.offset) if self.zone and self.offset is not None else ""
        return (self.wall if self.has_date else self.wall.time()).isoformat() + offset

    def source(self) -> str:
        if self.recurrence:
            day = self.recurrence.name
        else:
            day = self._date_text() if self.grain is Grain.MONTH else self.day.isoformat()
        clock = self._twelve_hours("") if self.dial is Dial.TWELVE else self._twenty_four_hours()
        text = " ".join([day] * self.has_date + [clock] * self.has_clock)
        if self.zone is None:
            return text
        # Only its offset tells a repeated hour from its twin.
        is_plain = self.offset is None or self.zone.offsets_of(self.wall) == [self.offset]
        return f"at_zone({text}, {(self.zone if is_plain else Zone.at_offset(self.offset or 0)).source()})"

    def same(self, other: Datum) -> bool:
        return isinstance(other, Moment) and self.python_value() == other.python_value()

    def operand(self) -> "Moment":
        return self._replace(shows_am_pm=False) if self.shows_am_pm else self

    def __str__(self) -> str:
        return self.brief(DEFAULT_DIGITS)

    def _change_of_day(self) -> str:
        days = (self.day - self.given[0]).days if self.given and not self.has_date else 0
        named = {0: "", 1: ", the next day", -1: ", the day before"}
        return named[days] if days in named else f", {abs(days):,} days {'later' if days > 0 else 'earlier'}"

    def _date_text(self) -> str:
        month = f"{MONTHS[self.wall.month - 1]} {self.wall.year:04}"
        return month if self.grain is Grain.MONTH else f"{self.wall.day} {month}"

    def _clock_text(self) -> str:
        return self._twelve_hours(" ") if self.shows_am_pm else self._twenty_four_hours()

    def _twenty_four_hours(self) -> str:
        text = self.wall.time().isoformat().removeprefix("0" if self.dial is Dial.OPEN else "")
        return text.rstrip("0") if self.wall.microsecond else text.removesuffix(":00")

    def _twelve_hours(self, gap: str) -> str:
        minutes = self._twenty_four_hours().partition(":")[2]
        return f"{self.wall.hour % 12 or 12}:{minutes}{gap}{'am' if self.wall.hour < 12 else 'pm'}"


def local_today() -> date:
    return LOCAL.wall_at(current_context().now).date()
