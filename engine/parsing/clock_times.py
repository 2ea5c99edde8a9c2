"""Clock times, and the durations that are written like them: 3pm, 14:35, half past 3, 1:23:45."""

import re
from datetime import time, timedelta
from typing import NamedTuple

from flint import fmpq

from curious.engine.language.program import Call, Either, Literal, Program, Span, call, either
from curious.engine.parsing.moments import CLOCK_WORDS, NAMED_HOURS
from curious.engine.parsing.number_words import CURRENCIES
from curious.engine.parsing.surroundings import Line
from curious.engine.system.records import record
from curious.functions import Number
from curious.functions.tables.units import unit_named
from curious.functions.values.moment import Dial, Moment
from curious.functions.values.quantity import Quantity
from curious.functions.values.recurrence import Weekly
from curious.functions.values.timeline import clock_difference
from curious.functions.values.words import SMALL

_HOURS = {SMALL[hour]: hour for hour in range(1, 13)}
_MINUTES = {"half": 30, "quarter": 15, "five": 5, "ten": 10, "twenty": 20, "twenty five": 25, "twenty-five": 25}
FIRST_WORDS = {*NAMED_HOURS, *_HOURS, *_MINUTES, "a"}

_CERTAIN_SIGNS = (*CLOCK_WORDS, ".m")
_COLONS = r"(?<![:.^])(\d{1,4}):([0-5]\d)(?::([0-5]\d)(\.\d{1,6})?|(\.\d{1,3}))?(?!\d|[:.]\d)"
_HALF_OF_DAY = r" ?([ap])(?:m\b|\.m\b\.?)| +(?:in the (morning|afternoon|evening)|at (night))\b"
_HOUR = rf"(\d\d?|{'|'.join(_HOURS)})"
_SHORTEST_RACE_MINUTES = 10
_FEW = 4
_HALF_A_DAY = timedelta(hours=12)
_BEFORE_A_RANGE = r" *(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]* +)?(?:from +)?"
_DOTTED = r"([01]?\d|2[0-3])\.([0-5]\d)"
_DOTTED_RANGE = rf"{_DOTTED}(?: ?([ap])m)? +(?:to|until|till) +{_DOTTED}(?: ?([ap])m)?(?![\w%]|\.\d)"


class Clock(NamedTuple):
    program: Program
    end: int


@record()
class Colons:
    """What a whole line suggests about its `7:30`s."""

    are_ratios: bool
    are_alike: bool  # a long list holds only times of day, or only durations
    is_scale_open: bool  # minutes and seconds are as likely as hours and minutes

    @staticmethod
    def of(text: str) -> "Colons":
        if ":" not in text:
            return Colons(False, False, False)
        ratios = r"\b(?:ratios?|simplif[a-z]*|simplest|lowest terms|proportion|odds|scale|aspect)\b"
        is_proportion = re.search(r"\w:\w{1,9} ?(?:=|::) ?\w{1,9}:\w", text)
        largest = max(map(int, re.findall(r"(?<![\d:])(\d\d):\d\d(?![\d:])", text)), default=0)
        is_race = largest >= _SHORTEST_RACE_MINUTES and re.search(r"\d ?(?:k|km|m|mi|miles?)\b", text)
        is_open = is_race or (largest > 24 and CURRENCIES.isdisjoint(text))
        are_alike = text.count(":") > _FEW and not re.search("[-+]", text)
        return Colons(bool(is_proportion or re.search(ratios, text)), are_alike, bool(is_open))


def read_clock(line: Line, at: int) -> Clock | None:
    """A time of day, where a date or a zone beside it rules out a duration."""
    if found := read_certain_clock(line, at):
        return found
    digits = line.match(_COLONS, at) if line.holds(":") else None
    if not digits or len(digits[1]) > 2 or digits[5] or _duration_unit(line, digits.end()):
        return None
    return Clock(_clock(digits[1], int(digits[2]), int(digits[3] or 0), digits[4]), digits.end())


def read_certain_clock(line: Line, at: int) -> Clock | None:
    """A time of day that can be nothing else."""
    if not line.holds(*_CERTAIN_SIGNS) or line.text[max(at - 1, 0) : at] in (".", "^", *CURRENCIES):
        return None
    if named := line.match(r"(?:12(?::00)? ?)?(noon|midday|midnight)\b", at):
        return Clock(Literal(Moment.of_clock(time(NAMED_HOURS[named[1]]), Dial.TWELVE)), named.end())
    if spoken := _past_or_to(line, at):
        return spoken
    found = line.match(r"(\d\d?)(?:[:.]?(\d\d)(?::(\d\d)(\.\d{1,6})?)?)?(?!\d)|([a-z]+)(?: (thirty|fifteen))?\b", at)
    if not found or (found[5] and found[5] not in _HOURS):
        return None
    oclock = line.match(r" ?o['’ ]?clock\b", found.end())
    end = (oclock or found).end()
    half = line.match(_HALF_OF_DAY, end)
    if half and half[1] and line.is_users(half.start(1), half.end()):
        return None
    # "sold 7 in the morning" is no time.
    if not oclock and not (half and (half[1] or ":" in found[0] or line.before(at) in ("at", "until", "till"))):
        return None
    hour, minute = found[1] or str(_HOURS[found[5]]), int(found[2] or {"thirty": 30, "fifteen": 15}.get(found[6], 0))
    if found[0].isdigit() and int(hour) > 24:
        return None  # picometres
    return Clock(_clock(hour, minute, int(found[3] or 0), found[4], half), half.end() if half else end)


def _past_or_to(line: Line, at: int) -> Clock | None:
    if not line.holds("past", "quarter"):
        return None
    minutes = r"(?:a +)?(half|quarter|twenty[- ]five|twenty|five|ten|[12]?\d)( +min(?:ute)?s?)?"
    found = line.match(rf"{minutes}[ -](past|to|after) +(?:{_HOUR}|(noon|midnight))\b(?![:./]\d)(?: ?o['’]?clock)?", at)
    if not found or (found[3] != "past" and found[1] != "quarter"):
        return None
    half = line.match(_HALF_OF_DAY, found.end())
    hour = NAMED_HOURS[found[5]] if found[5] else _HOURS.get(found[4]) or int(found[4])
    if hour > (12 if half else 23):
        return None
    minute = _MINUTES.get(found[1]) or int(found[1])
    total = (_hour_of_day(hour, half) * 60 + (-minute if found[3] == "to" else minute)) % (24 * 60)
    dial = Dial.TWELVE if half or found[5] else Dial.OPEN if hour <= 12 else Dial.FULL
    total += 12 * 60 if dial is Dial.OPEN and total < 60 else 0
    return Clock(Literal(Moment.of_clock(time(*divmod(total, 60)), dial)), (half or found).end())


def _hour_of_day(hour: int, half: re.Match[str] | None) -> int:
    if not half or hour > 12:
        return hour
    is_morning = half[1] == "a" or half[2] == "morning" or (half[3] and hour % 12 < 5)
    return hour % 12 + (0 if is_morning else 12)


def _clock(hours: str, minute: int, second: int, decimals: str | None, half: re.Match[str] | None = None) -> Program:
    hour = int(hours)
    if half and half[1] == ("a" if hour > 12 else "p" if hour == 0 else None) and half[1]:
        return call("clock_time", hour, minute, second, Literal(f"{half[1]}m"))
    if (hour, minute, second) == (24, 0, 0):
        hour = 0
    if hour > 23 or minute > 59 or second > 59:
        return call("clock_time", hour, minute, second, Literal(""))
    dial = Dial.TWELVE if half else Dial.OPEN if hours[0] != "0" and 0 < hour <= 12 else Dial.FULL
    microsecond = int((decimals or ".")[1:].ljust(6, "0"))
    return Literal(Moment.of_clock(time(_hour_of_day(hour, half), minute, second, microsecond), dial))


def read_clock_or_duration(line: Line, at: int, colons: Colons) -> Clock | None:
    found = line.match(_COLONS, at) if line.holds(":") else None
    if not found or colons.are_ratios:
        return None
    lead, end = int(found[1]), found.end()
    decimals = (found[4] or found[5] or ".")[1:]
    last = fmpq(int((found[3] or found[2]) + decimals), 10 ** len(decimals))
    size = lead + (int(found[2]) + last / 60 if found[3] else last) / 60
    parts = tuple(map(unit_named, ("hour", "minute", "second")))
    hours, minutes = (Literal(Quantity(Number(size), parts[n], parts[n:])) for n in (0, 1))
    if unit := _duration_unit(line, end):
        if unit[1] and found[1][0] == "0" and len(found[0]) == 5:  # "09:30 hrs"
            clock = _clock(found[1], int(found[2]), 0, None)
            return Clock(either(found[0], (clock, 0, ""), (hours, 1, "")), unit.end())
        return Clock(hours if unit[1] or found[3] else minutes, unit.end())
    if found[3] or found[5]:
        duration: Program = hours if found[3] else minutes
    elif len(found[1]) > 2:
        return None
    else:
        # One mark for all, so that a line's durations are read on one scale.
        duration = (
            either("a:bb", (minutes, 0, "as minutes and seconds"), (hours, 0, "as hours and minutes"))
            if colons.is_scale_open
            else either("a:bb", (hours, 0, ""), (minutes, 1, ""))
        )
    if size > 24 and line.text.strip() == found[0] and not (found[3] or found[5]) and last:
        ratio = call("division", lead, int(found[2]))
        return Clock(either(found[0], (duration, 0, ""), (ratio, 0, "as a ratio")), end)
    if size > 24 or found[5] or len(found[1]) > 2 or _is_a_term(line, at):
        return Clock(duration, end)
    clock = _clock(found[1], int(found[2]), int(found[3] or 0), found[4])
    return Clock(either("h:mm" if colons.are_alike else found[0], (clock, 0, ""), (duration, 1, "")), end)


def dotted_clocks(text: str) -> set[int]:
    """Where the times of "9.30 to 17.15" start, if the line has no other use for two such numbers."""
    starts: set[int] = set()
    for found in re.finditer(rf"(?<![\w.,$£€]){_DOTTED_RANGE}", text):
        is_alone = re.fullmatch(_BEFORE_A_RANGE, text[: found.start()]) and not text[found.end() :].strip(" ?")
        is_a_day = 5 <= int(found[1]) <= 12 < int(found[4]) or int(found[4]) < 10 < 17 < int(found[1])
        is_asked = re.search(r"\b(?:how long|how many hours|worked|shift|in hours|in minutes)\b", text)
        is_counted = re.match(r" *(?!(?:in|and|with|minus|less|how|is|on)\b)[a-z]", text[found.end() :])
        if found[3] or found[6] or (not is_counted and (is_asked or (is_alone and is_a_day))):
            starts |= {found.start(1), found.start(4)}
    return starts


def read_dotted_clock(line: Line, at: int) -> Clock | None:
    found = line.match(_DOTTED, at)
    return Clock(_clock(found[1], int(found[2]), 0, None), found.end()) if found else None


def dashed_range(left: Program, right: Program, span: Span) -> Program | None:
    """Two times around a dash, unless they are plainly a subtraction. A date on one of them speaks for a range."""
    local = right.arguments[0] if isinstance(right, Call) and right.name == "at_zone" else right
    (start, starts_dated), (end, ends_dated) = _time_of_day(left), _time_of_day(local)
    if not start or not end or (starts_dated and ends_dated and not isinstance(end.recurrence, Weekly)):
        return None
    length = clock_difference(start, end)
    is_forward, is_overnight = length < timedelta(), length > _HALF_A_DAY
    between, less = (Call(name, (left, right), span) for name in ("time_between", "subtraction"))
    is_night_shift = is_overnight and starts_dated and end.dial is not Dial.OPEN
    if starts_dated != ends_dated and (is_forward or is_night_shift):
        return between
    if is_forward or is_overnight or starts_dated:
        return either("time - time", (between, 0, ""), (less, 0, ""), span=span)
    return None


def _time_of_day(program: Program) -> tuple[Moment | None, bool]:
    """A local time as it was written, and whether a date was written with it."""
    match program:
        case Either():
            return _time_of_day(program.options[0])
        case Call("on_date", (clock, _)):
            return _time_of_day(clock)[0], True
        case Literal(Moment() as moment) if moment.has_clock:
            return moment, moment.has_date
    return None, False


def _duration_unit(line: Line, at: int) -> re.Match[str] | None:
    return line.match(r" ?(?:(h|hrs?|hours?)|min|mins|minutes?)\b(?! ?/| per\b)", at)


def _is_a_term(line: Line, at: int) -> bool:
    """Only the first term of a sum can be a time of day, and not even that in a column of hours longer than a day."""
    if re.search(r"\d:\d\d *\+ *$", line.text[max(0, at - 12) : at]):
        return not line.match(r"[\d:]+ *(?:-|(?:to|until|till|til)\b)", at)
    if re.search(r"\d:\d\d *- *\d+:\d\d *- *$", line.text[max(0, at - 24) : at]):
        return True  # a break, taken from a shift
    column = line.match(r"\d\d?:\d\d(?::\d\d)?(?: *\+ *\d\d?:\d\d(?::\d\d)?){2,}", at)
    terms = re.findall(r"(\d+):(\d\d)(?::\d\d)?", column[0]) if column else []
    return sum(int(hours) * 60 + int(minutes) for hours, minutes in terms) >= 24 * 60
