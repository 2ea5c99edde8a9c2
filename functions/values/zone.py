"""Time zones: a region with its clock changes, a fixed offset, or whatever the system is set to."""

import time
from datetime import datetime, timedelta

from curious.functions.errors import DomainError
from curious.functions.values.protocol import Datum, Kind

EPOCH = datetime(1970, 1, 1)
DAY_SECONDS = 86_400
OFFSET = r"([-+])(\d\d?)(?::?([0-5]\d)|\.(5|75))?"
_FURTHEST_OFFSET_HOURS = 14
# No clock changed in the calendar's first or last days, and libraries refuse to look beyond them.
_EARLIEST, _LATEST = -62_135_000_000, 253_402_000_000


class Zone(Datum):
    """`name` is an IANA name unless there is a `fixed` offset. Offsets are in seconds east of Greenwich."""

    __slots__ = ("fixed", "name")
    kind = Kind.ZONE

    def __init__(self, name: str, fixed: int | None = None) -> None:
        self.name, self.fixed = name, fixed

    @staticmethod
    def at_offset(seconds: int) -> "Zone":
        return Zone(f"UTC{offset_text(seconds)}" if seconds else "UTC", seconds)

    def offset_at(self, timestamp: float) -> int:
        if self.fixed is not None:
            return self.fixed
        second = min(max(int(timestamp // 1), _EARLIEST), _LATEST)
        if self == LOCAL:
            return time.localtime(second).tm_gmtoff
        from whenever import Instant, TimeZoneNotFoundError

        try:
            return int(Instant.from_timestamp(second).to_tz(self.name).offset.total("seconds"))
        except TimeZoneNotFoundError:
            raise DomainError(f"The time zone {self.name} is not installed; updating tzdata adds it.") from None

    def offsets_of(self, wall: datetime) -> list[int]:
        """The offsets at which its clocks show this: none if a clock change skips it, two if one repeats it."""
        shown = (wall - EPOCH) // timedelta(seconds=1)
        nearby = dict.fromkeys([self.offset_at(shown - DAY_SECONDS), self.offset_at(shown + DAY_SECONDS)])
        return [offset for offset in nearby if self.offset_at(shown - offset) == offset]

    def wall_at(self, timestamp: float) -> datetime:
        return EPOCH + timedelta(seconds=timestamp + self.offset_at(timestamp))

    def brief(self, digits: int) -> str:
        return self.name

    def source(self) -> str:
        if self.fixed is not None:
            return f"UTC{offset_text(self.fixed)}"
        return "local_zone()" if self == LOCAL else self.name

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Zone) and (self.name, self.fixed) == (other.name, other.fixed)

    def __hash__(self) -> int:
        return hash((self.name, self.fixed))

    def __repr__(self) -> str:
        return f"Zone({self.name!r}, {self.fixed})"


LOCAL = Zone("local time")
UTC = Zone.at_offset(0)


def offset_text(seconds: int) -> str:
    minutes, second = divmod(abs(seconds), 60)
    return f"{'-' if seconds < 0 else '+'}{minutes // 60:02}:{minutes % 60:02}" + (f":{second:02}" if second else "")


def offset_zone(sign: str, hours: str, minutes: str | None, decimals: str | None) -> Zone | None:
    """From the groups of OFFSET."""
    seconds = int(float(f"{hours}.{decimals or 0}") * 3600) + int(minutes or 0) * 60
    return Zone.at_offset(-seconds if sign == "-" else seconds) if seconds <= _FURTHEST_OFFSET_HOURS * 3600 else None
