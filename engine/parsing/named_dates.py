"""Dates with words in them: 15 March, Feb 2028, tomorrow, next Friday, Easter 2030, the last day of February."""

import re
from datetime import MAXYEAR, date, timedelta

from curious.engine.language.program import Literal, Program, call, either
from curious.engine.parsing.moments import DATE_WORDS, EDGES, HOLIDAY_STARTS, MONTH_NUMBERS, UP_TO, WEEKDAY_NUMBERS
from curious.engine.parsing.number_words import CURRENCIES
from curious.engine.parsing.numeric_dates import date_program, full_year
from curious.engine.parsing.surroundings import Line
from curious.functions.tables.holidays import HOLIDAYS
from curious.functions.values.moment import Grain, Moment, local_today
from curious.functions.values.recurrence import MONTHS, WEEKDAYS, Monthly, Weekly, Yearly, months_later
from curious.functions.values.words import ordinal

Found = tuple[Program, int] | None

_PLACES = {ordinal(n): n for n in (*range(1, 21), 30)}
_TENS = {"twenty": 20, "thirty": 30}
_STEPS = {"this": 0, "the": 0, "next": 1, "last": -1, "coming": 1, "this coming": 1}
# Every date in words starts with a digit or one of these.
FIRST_WORDS = {*DATE_WORDS, *_PLACES, *_TENS, *_STEPS, "day", "right"} - {"left", *UP_TO}

_MONTH_STARTS = tuple([month[:3].lower() for month in MONTHS])
_ONLY_MONTHS = {"january", "february", "july", "september", "october", "november", "december", "feb", "sept", "nov"}
_VERBS = ("may", "march", "mar")
_BEFORE_A_DATE = frozenset("on from until till til since between by before after born".split())
_BEFORE_A_MONTH = frozenset("in until till til since during".split())
_AROUND_A_MONTH = {("does", "have"), ("between", "and"), ("from", "to")}
_DAY = r"(?:(\d\d?)(st|nd|rd|th)?(?![\d])|(?:(twenty|thirty)[- ])?([a-z]+(?:st|nd|rd|th))\b)"
_STEP = r"(this coming|this|next|last|coming) +"
_BEFORE_A_PERIOD = ("left", "remain", "remaining", "in", "of")
_TIME_LEFT = (
    r"\b(?:(?:work|week)?days|weeks|months|hours|time|long)(?: (?:are|is|there|do|i|we|have))*"
    r" (?:left|remain|remaining)(?: in| of)? $"
)


def read_named_date(line: Line, at: int) -> Found:
    if line.text[at].isdigit():
        return _day_first(line, at) or _part_of_period(line, at) or _what_is_left(line, at)
    return next((found for read in _READERS if (found := read(line, at))), None)


def _what_is_left(line: Line, at: int) -> Found:
    """The days left in this month or this year run to its last day."""
    if line.before(at) not in _BEFORE_A_PERIOD or not re.search(_TIME_LEFT, line.text[max(0, at - 48) : at]):
        return None
    today = local_today()
    month = f"(?:(?:the|this) month|{MONTHS[today.month - 1].lower()}(?: {today.year})?)"
    found = line.match(rf"(?:({month})|(?:the|this) year(?: {today.year})?|{today.year})\b(?! \d| of\b)", at)
    last = Yearly("", today.month if found and found[1] else 12, -1).in_year(today.year)
    return (Literal(Moment.of_date(last)), found.end()) if found and last else None


def _day_alone(line: Line, at: int) -> Found:
    """Until the 15th."""
    number = _day_number(line, at) if line.before(at) in (*UP_TO, "(") and line.after(at) == "the" else None
    if not number or not number[1] or not 1 <= number[0] <= 31 or line.after(number[2]) not in ("", *"?.,)", "in"):
        return None
    if line.after(number[2]) == "in" and not line.match(r" in (?:days|weeks|hours)\b", number[2]):
        return None
    rule = Monthly(line.text[at : number[2]], number[0])
    try:
        return Literal(Moment.of_date(rule.nearest(local_today(), 1), rule)), number[2]
    except OverflowError:
        return None


def _stepped_date(line: Line, at: int) -> Found:
    """Last 5 November, next March 3rd."""
    step = line.match(_STEP, at)
    if not step or line.after(step.end()) == "" or line.before(at) == "the":
        return None
    found = _day_first(line, step.end()) or _month_first(line, step.end())
    moment = found[0].value if found and isinstance(found[0], Literal) else None
    if not found or not isinstance(moment, Moment) or not isinstance(moment.recurrence, Yearly):
        return None
    return _stepped(moment.recurrence, step[1], Grain.DATE, found[1])


def _relative_day(line: Line, at: int) -> Found:
    if found := line.match(r"(?:the )?day (?:after (tomorrow)|before yesterday)\b", at):
        return Literal(Moment.of_date(local_today() + timedelta(2 if found[1] else -2))), found.end()
    found = line.match(r"(?:right (?=now))?(today|tomorrow|yesterday|now)\b(?!(?<=now)['’])", at)
    return (call(found[1]), found.end()) if found else None


def _holiday(line: Line, at: int) -> Found:
    step = line.match(_STEP, at)
    start = step.end() if step else at
    if line.after(start) not in HOLIDAY_STARTS:
        return None
    for words in (2, 1, 0):
        found = line.match(rf"(?:[a-z'’.]{{1,12}} ){{{words}}}[a-z]+(?:['’]s)?\b", start)
        rule = found and HOLIDAYS.get(found[0].translate(str.maketrans("", "", "'’.")))
        if found and rule and line.before(at) not in ("orthodox", "chinese", "lunar", "jewish", "indian"):
            return _stepped(rule, step[1], Grain.DATE, found.end()) if step else _in_its_year(line, rule, found.end())
    return None


def _day_number(line: Line, at: int) -> tuple[int, bool, int] | None:
    """The day, whether it is an ordinal, and where it ends."""
    found = line.match(rf"(?:the +)?{_DAY}", at)
    if not found or not (found[1] or found[4] in _PLACES):
        return None
    day = int(found[1]) if found[1] else _TENS.get(found[3], 0) + _PLACES[found[4]]
    return day, bool(found[2] or found[4]), found.end()


def _day_first(line: Line, at: int) -> Found:
    number = _day_number(line, at) if line.holds(*_MONTH_STARTS) else None
    if not number or line.text[at - 1 : at] in (".", "^", *CURRENCIES) or line.match(r"(?<=\d[,/:])", at):
        return None
    day, is_ordinal, end = number
    found = line.match(r"( +(?:day +)?of +|[-/ ]?|\. ?| +)([a-z]{3,9})(?![a-z'’])", end)
    if not found or found[2] not in MONTH_NUMBERS or line.is_users(*found.span(2)):
        return None
    has_year = _year(line, found.end(), is_short_allowed=True) is not None
    is_unclear = found[2] in _VERBS and line.typed[found.start(2)].islower()
    if is_unclear and not has_year and (line.after(found.end()) in ("be", "have") or not line.ends_phrase(found.end())):
        return None
    if not has_year and (
        day > 39 or "." in found[1] or ("of" in found[1] and not (is_ordinal or line.ends_phrase(found.end())))
    ):
        return None
    return _day_of_month(line, MONTH_NUMBERS[found[2]], day, found.end())


def _month_first(line: Line, at: int) -> Found:
    found = line.match(r"([a-z]{3,9})(?:[-/]|\.? *)", at)
    number = found and found[1] in MONTH_NUMBERS and _day_number(line, found.end())
    if not found or not number or (found[0][-2:] == ". " and len(found[1]) > 4):
        return None
    day, is_ordinal, end = number
    if found[0][-1] in "-/" and (short := line.match(r"[-/](\d\d)\b", end)):
        return date_program(full_year(short[1]), MONTH_NUMBERS[found[1]], day), short.end()
    if _year(line, end) is None:
        before = line.before(at)
        is_clear = line.ends_phrase(end) or (before in _BEFORE_A_DATE and line.after(end).isalpha())
        has_digits = line.text[end - 1].isdigit() or line.text[end - 3].isdigit()
        is_clear = (is_ordinal and has_digits) or (is_clear and before != "in")
        if not is_clear or day > 39 or line.match(r"[a-z]| ?[ap]m\b", end):
            return None
    return _day_of_month(line, MONTH_NUMBERS[found[1]], day, end)


def _day_of_month(line: Line, month: int, day: int, end: int) -> Found:
    if year := _year(line, end, is_short_allowed=True):
        return date_program(year[0], month, day), year[1]
    return date_program(None, month, day), end


def _year(line: Line, at: int, is_short_allowed: bool = False) -> tuple[int, int] | None:
    """The year that follows a day or a month, and where it ends."""
    if found := line.match(r"(?: (?:be|fall|land))?(?: on)?,? +(?:of +|in +)?(this|next|last) year\b", at):
        return local_today().year + _STEPS[found[1]], found.end()
    if found := line.match(
        r"(?:\.?,? *|[-/]| of |(?: (?:be|fall|land))?(?: on)? in )(\d{4})(?![\d%]|[.,:]\d|-\d\d?-\d)", at
    ):
        is_counting = line.match(r" *(?:days|weeks|hours|minutes)\b", found.end())
        is_sentence_end = found[0][0] == "." and not line.match(r"(?<=\b[a-z]{3})|(?<=sept)", at)
        if not (is_counting or is_sentence_end) and (found[1][:2] in ("19", "20") or line.ends_phrase(found.end())):
            return int(found[1]), found.end()
    short = r"(?:,? ?['’]|(?<=[-/][a-z]{3})[-/]|(?<=\d[a-z]{3})|(?<=[a-z]) (?=\d\d *(?:$|[-+?)])))(\d\d)\b(?![:.]\d)"
    found = line.match(short if is_short_allowed else r",? ?['’](\d\d)\b", at)
    return (full_year(found[1]), found.end()) if found else None


def _in_its_year(line: Line, rule: Yearly, end: int, grain: Grain = Grain.DATE) -> Found:
    """In the year that follows, or else in this one while remembering that none was given."""
    year = _year(line, end)
    if year is None:
        try:
            return Literal(Moment.of_date(rule.nearest(date(local_today().year, 1, 1), 1), rule, grain)), end
        except OverflowError:
            return None
    if day := rule.in_year(year[0]):
        return Literal(Moment.of_date(day, grain=grain)), year[1]
    return _missing(rule, year[0]), year[1]


def _missing(rule: Yearly, year: int) -> Program:
    if rule.weekday is None or not 0 < year <= MAXYEAR:
        return call("calendar_date", year, rule.month, rule.place)
    month = Literal(Moment.of_date(date(year, rule.month, 1), grain=Grain.MONTH))
    return call("nth_weekday", month, Literal(WEEKDAYS[rule.weekday]), rule.place)


def _stepped(rule: Yearly, step: str, grain: Grain, end: int) -> Found:
    today, direction = local_today(), _STEPS[step]
    if grain is Grain.MONTH:
        today = today.replace(day=1)
    try:
        day = rule.nearest(today + timedelta(direction), direction) if direction else rule.in_year(today.year)
    except OverflowError:
        return None
    return (Literal(Moment.of_date(day, grain=grain)), end) if day else None


def _part_of_period(line: Line, at: int) -> Found:
    """The end of the year, the last day of February, the first Monday of May 2027."""
    if not line.holds(" of ", " in "):
        return None
    found = line.match(r"(?:the +)?(?:(end|start|beginning)|(\d\d?[a-z]{2}|[a-z]+)(?: +([a-z]+))??) +(?:of|in) +", at)
    if not found:
        return None
    weekday = WEEKDAY_NUMBERS.get(found[3])
    if found[1] or found[2] == "last":
        place = EDGES.get(found[1], -1)
    elif (number := _day_number(line, found.start(2))) and number[1]:
        place = number[0]
    else:
        return None
    if weekday is None and (found[3] not in (None, "day") or " in " in found[0]):
        return None
    name = f"the {found[2] or ('last' if place < 0 else 'first')} {'day' if weekday is None else WEEKDAYS[weekday]}"
    if (word := line.match(r"[a-z]+\b(?!['’])", found.end())) and (month := MONTH_NUMBERS.get(word[0])):
        return _in_its_year(line, Yearly(f"{name} of {MONTHS[month - 1]}", month, place, weekday), word.end())
    period = line.match(r"(?:(the|this|next|last) +)?(month|year)\b(?! \d)|((?:19|20)\d\d)\b(?![-/.,]\d)", found.end())
    if not period or (period[2] != "month" and abs(place) != 1):
        return None
    today, step = local_today(), _STEPS.get(period[1], 0)
    if period[2] == "month":
        year, month = divmod(today.year * 12 + today.month - 1 + step, 12)
        month += 1
    else:
        year, month = int(period[3] or today.year + step), 12 if place < 0 else 1
    rule = Yearly(name, month, place, weekday)
    day = rule.in_year(year)
    return (Literal(Moment.of_date(day)) if day else _missing(rule, year)), period.end()


def _weekday(line: Line, at: int) -> Found:
    found = line.match(rf"(?:{_STEP})?([a-z]+)\b(?!['’](?!s date\b))(?:(?: +of)? +(this|next|last) week\b)?", at)
    if not found or found[2] not in WEEKDAY_NUMBERS or line.before(at) in ("black", "cyber"):
        return None
    if not found[2].endswith("day") and not found[1] and (found[2] in ("sat", "sun", "wed") or line.text == found[2]):
        return None
    today, number = local_today(), WEEKDAY_NUMBERS[found[2]]
    rule = Weekly(WEEKDAYS[number], number)
    try:
        if found[3]:
            day = today + timedelta(number - today.weekday() + 7 * _STEPS[found[3]])
            return Literal(Moment.of_date(day)), found.end()
        direction = _STEPS.get(found[1], 0)
        day = rule.nearest(today + timedelta(direction), direction or 1)
        further = Literal(Moment.of_date(day + timedelta(7 * direction)))
    except OverflowError:
        return None
    nearest = Literal(Moment.of_date(day, None if found[1] else rule))
    if found[1] not in ("next", "last") or day.isocalendar()[:2] != today.isocalendar()[:2]:
        return nearest, found.end()
    note = f"{found[1]} {rule.name} as the one in this week"
    return either(found[0], (nearest, 0, note), (further, 1, "")), found.end()


def _month(line: Line, at: int) -> Found:
    found = line.match(rf"(?:{_STEP})?([a-z]+)(?![a-z_'’])", at)
    if found and found[1] and found[2] == "month" and line.before(at) != "the":
        try:
            first = months_later(local_today().replace(day=1), _STEPS[found[1]])
        except OverflowError:
            return None
        return Literal(Moment.of_date(first, grain=Grain.MONTH)), found.end()
    if not found or found[2] not in MONTH_NUMBERS:
        return None
    month, end = MONTH_NUMBERS[found[2]], found.end()
    rule = Yearly(MONTHS[month - 1], month, 1)
    if found[1]:
        is_verb = found[1] == "this" and found[2] == "may" and line.after(end).isalpha()
        return None if is_verb or _month_first(line, found.start(2)) else _stepped(rule, found[1], Grain.MONTH, end)
    year = _year(line, end)
    if year and line.ends_phrase(year[1]):
        return _in_its_year(line, rule, end, Grain.MONTH)
    before, after = line.before(at), line.after(end)
    stands_alone = before in ("", "(", "[", ",", "-", "of", "to", "and", "from", "is") and not after.isalnum()
    is_clear = found[2] in _ONLY_MONTHS or before in _BEFORE_A_MONTH or (before, after) in _AROUND_A_MONTH
    if year or not (is_clear or stands_alone):
        return None
    return _in_its_year(line, rule, end, Grain.MONTH)


_READERS = (
    _what_is_left,
    _holiday,
    _relative_day,
    _stepped_date,
    _day_first,
    _part_of_period,
    _month_first,
    _weekday,
    _month,
    _day_alone,
)
