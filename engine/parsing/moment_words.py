"""The words by which a line may hold a date, a clock time or a zone."""

from curious.functions.tables.holidays import HOLIDAYS
from curious.functions.values.recurrence import MONTHS, WEEKDAYS

MONTH_NUMBERS = {name[:cut].lower(): n for n, name in enumerate(MONTHS, 1) for cut in (3, None)} | {"sept": 9}
WEEKDAY_NUMBERS = {name[:cut].lower(): n for n, name in enumerate(WEEKDAYS) for cut in (3, None)}
WEEKDAY_NUMBERS |= {"tues": 1, "weds": 2, "thur": 3, "thurs": 3}
EDGES = {"end": -1, "start": 1, "beginning": 1}
_RELATIVE = ("today", "tomorrow", "yesterday", "now")
UP_TO = ("until", "till", "til", "since")
HOLIDAY_STARTS = {spelling.split()[0] for spelling in HOLIDAYS} | {"valentine"}
NAMED_HOURS = {"noon": 12, "midday": 12, "midnight": 0}

# Every moment in words holds one of these.
DATE_WORDS = {*MONTH_NUMBERS, *WEEKDAY_NUMBERS, *_RELATIVE, *EDGES, *HOLIDAY_STARTS, "month", "year", "left", *UP_TO}
CLOCK_WORDS = {*NAMED_HOURS, *"am pm clock oclock past quarter morning afternoon evening night".split()}
ZONE_STARTS = frozenset(
    "utc gmt africa america antarctica asia atlantic australia europe indian pacific us etc".split()
)
