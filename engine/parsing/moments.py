"""The words and digits that show a date, a clock time or a zone. A line is searched only if it holds some."""

import re

from curious.engine.language.scope import Scope
from curious.engine.parsing.tokens import Token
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

_KEY_WORDS = DATE_WORDS | CLOCK_WORDS | ZONE_STARTS
_WORD = re.compile("[a-z]+")
_DIGITS_OF_A_MOMENT = re.compile(r"\d(?::\d|([-/.])\d\d?\1\d| ?[ap]\.m|[-/]0\d|\.\d\d +(?:to|until|till) )|0\d/")
_LOWER_CASE = {code: code + 32 for code in range(ord("A"), ord("Z") + 1)}


def find_moments(plain_line: str, scope: Scope) -> list[Token]:
    """In order. A date that does not exist is a token too, whose program fails with the reason."""
    text = plain_line.lower() if plain_line.isascii() else plain_line.translate(_LOWER_CASE)
    has_words = not _KEY_WORDS.isdisjoint(_WORD.findall(text))
    if not has_words and not _DIGITS_OF_A_MOMENT.search(text):
        return []
    from curious.engine.parsing.moment_finder import MomentFinder  # Most lines need not pay for importing it.

    return MomentFinder(plain_line, text, scope, has_words).tokens()
