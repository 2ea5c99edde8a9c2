"""Reads the moments of a line that may have some: dates, clock times and zones, alone or together."""

import re
from datetime import datetime, timedelta
from functools import cached_property

from curious.engine.language.program import Call, Literal, Program, call, with_span
from curious.engine.language.scope import Scope
from curious.engine.parsing import clock_times, named_dates
from curious.engine.parsing.clock_times import Clock, Colons, read_certain_clock, read_clock, read_clock_or_duration
from curious.engine.parsing.moments import WEEKDAY_NUMBERS, ZONE_STARTS
from curious.engine.parsing.named_dates import Found, read_named_date
from curious.engine.parsing.numeric_dates import order_shown, read_numeric_date
from curious.engine.parsing.surroundings import Line
from curious.engine.parsing.tokens import Token, Type
from curious.engine.parsing.zones import zone_named, zone_program
from curious.functions.values.moment import Grain, Moment, local_today
from curious.functions.values.recurrence import WEEKDAYS, Weekly, Yearly
from curious.functions.values.zone import OFFSET, UTC, offset_zone

# Quoted text is matched so that it is passed over.
_START = r'(?<!\w)(?:"[^"]{0,999}"|[0-9]++(?=[-/.:][0-9]|[-/.]? *[a-z])|[a-z]+)'
_TENSE_BEFORE = r"(?:^|(?:day|date|week|year|number|when) )(was|did|will)(?: it)?(?: be)?(?: on)? $"
_TENSE_AFTER = r" (was|fell|will)(?: be| fall)?(?: on)? (?:what|which)\b"


class MomentFinder:
    def __init__(self, typed: str, lower_case: str, scope: Scope, has_words: bool) -> None:
        self._line = Line(typed, lower_case, scope)
        self._has_words = has_words

    @cached_property
    def _order(self) -> str | None:
        return order_shown(self._line.text)

    @cached_property
    def _colons(self) -> Colons:
        return Colons.of(self._line.text)

    @cached_property
    def _dotted(self) -> set[int]:
        return clock_times.dotted_clocks(self._line.text)

    def tokens(self) -> list[Token]:
        tokens: list[Token] = []
        end = 0
        for word in re.finditer(_START, self._line.text):
            if word.start() >= end and (token := self._token(word.start(), word[0])):
                end = token.span[1]
                if not self._line.is_users(*token.span) or word[0].isdigit():
                    tokens.append(token)
        return tokens

    def _token(self, at: int, word: str) -> Token | None:
        line = self._line
        if word in ZONE_STARTS and (zone := self._written_zone(at)):
            return self._spanning(at, *zone, Type.STRING)
        if not (word.isdigit() or word in named_dates.FIRST_WORDS or word in clock_times.FIRST_WORDS):
            return None
        if line.typed[at : at + len(word)] in line.scope.variables:
            return None
        found = self._date_then_clock(at) or self._clock_then_date(at) or self._dotted_clock(at)
        if not found or line.match(r"[\w]", found[1]):
            return None
        program, end = found
        if line.text.endswith(("day", "tomorrow"), 0, end) and (owning := line.match(r"['’]s(?: date)?\b", end)):
            opening = line.typed[at:end] + "'s"
            if any(name.startswith(opening) for name in line.scope.variables):
                return None
            end = owning.end()
        return self._spanning(at, program, end, Type.MOMENT)

    def _spanning(self, start: int, program: Program, end: int, kind: Type) -> Token:
        text = self._line.typed[start:end]
        # A story mentions Monday or today without calculating with it.
        incidental = not any(map(str.isdigit, text))
        return Token(text, (start, end), kind, program=with_span(program, (start, end)), incidental=incidental)

    def _date_then_clock(self, at: int) -> Found:
        found = self._date(at)
        if not found:
            return None
        day, end = found
        joint = self._line.match(r"t(?=\d)|,? +(?:at +|@ *)?", end)
        start = joint.end() if joint and _takes_a_clock(day) else None
        clock = None if start is None else read_clock(self._line, start) or self._dotted_clock(start)
        # In a call, a comma parts arguments.
        if not joint or not clock or ("," in joint[0] and self._is_in_brackets(at)):
            return found
        moment = self._combined(clock, day)
        return self._zoned(moment, clock.end, is_stamp=joint[0] == "t") or (moment, clock.end)

    def _clock_then_date(self, at: int) -> Found:
        line = self._line
        certain = read_certain_clock(line, at) if self._has_words or ".m" in line.text[at : at + 16] else None
        clock = certain or (read_clock(line, at) if line.match(r"\d+:", at) else None)
        if not clock:
            return read_clock_or_duration(line, at, self._colons)
        zone = self._zone_after(clock.end, is_stamp=False)
        end = zone[1] if zone else clock.end
        joint = line.match(r",? +(?:on +)?", end)
        day = self._date(joint.end()) if joint and not ("," in joint[0] and self._is_in_brackets(at)) else None
        if day and _takes_a_clock(day[0]):
            moment = self._combined(clock, day[0])
            if zone:
                return call("at_zone", moment, zone[0]), day[1]
            return self._zoned(moment, day[1], is_stamp=False) or (moment, day[1])
        if zone:
            return call("at_zone", clock.program, zone[0]), end
        return certain or read_clock_or_duration(line, at, self._colons)

    def _dotted_clock(self, at: int) -> Clock | None:
        clock = clock_times.read_dotted_clock(self._line, at) if self._line.holds(".") else None
        return clock if clock and at in self._dotted else None

    def _is_in_brackets(self, at: int) -> bool:
        before = self._line.text[max(0, at - 200) : at]
        return before.count("(") + before.count("[") > before.count(")") + before.count("]")

    def _combined(self, clock: Clock, day: Program) -> Program:
        if self._line.text.endswith(("24:00", "24:00:00"), 0, clock.end):
            day = call("addition", day, 1)
        time, date = _moment_of(clock.program), _moment_of(day)
        if not time or not date:
            return call("on_date", clock.program, day)
        wall = datetime.combine(date.day, time.wall.time())
        return Literal(date._replace(wall=wall, grain=Grain.DATE_AND_CLOCK, dial=time.dial))

    def _date(self, at: int) -> Found:
        if found := self._weekday_beside_date(at):
            return found
        prefix = self._line.match(r"([a-z]{3,9})\.?(,?) +", at)
        if prefix and prefix[1] in WEEKDAY_NUMBERS and not (prefix[2] and self._is_in_brackets(at)):
            found = self._bare_date(prefix.end())
            if found and _takes_a_clock(found[0]) and any(map(str.isdigit, self._line.text[at : found[1]])):
                return _on_weekday(found[0], WEEKDAY_NUMBERS[prefix[1]]), found[1]
        found = self._bare_date(at)
        return found and (self._in_its_tense(at, *found), found[1])

    def _weekday_beside_date(self, at: int) -> Found:
        """The Monday before Christmas."""
        if not self._line.holds("before", "after"):
            return None
        phrase = self._line.match(r"(?:the +(?:first +|last +)?)?([a-z]{3,6}day) +(before|after) +", at)
        found = self._bare_date(phrase.end()) if phrase and phrase[1] in WEEKDAY_NUMBERS else None
        moment = _moment_of(self._in_its_tense(at, *found)) if found else None
        if not phrase or not found or not moment or moment.grain is not Grain.DATE:
            return None
        direction = 1 if phrase[2] == "after" else -1
        try:
            day = Weekly("", WEEKDAY_NUMBERS[phrase[1]]).nearest(moment.day + timedelta(direction), direction)
        except OverflowError:
            return None
        return Literal(Moment.of_date(day)), found[1]

    def _in_its_tense(self, at: int, day: Program, end: int) -> Program:
        """A day with no year is the last such if the line asks what it was, and the next if what it will be."""
        moment = _moment_of(day)
        if not moment or not moment.recurrence or moment.grain is not Grain.DATE:
            return day
        tense = re.search(_TENSE_BEFORE, self._line.text[max(0, at - 32) : at]) or self._line.match(_TENSE_AFTER, end)
        if not tense or self._line.match(r" *(?:-|(?:to|minus|until|till|before|after)\b)", end):
            return day
        try:
            taken = moment.recurrence.nearest(local_today(), 1 if tense[1] == "will" else -1)
        except OverflowError:
            return day
        return Literal(Moment.of_date(taken, moment.recurrence))

    def _bare_date(self, at: int) -> Found:
        line = self._line
        if line.match(r"\d+[-/.]\d", at) and (found := read_numeric_date(line, at, self._order)):
            return found
        return read_named_date(line, at) if self._has_words and at < len(line.text) else None

    def _zoned(self, moment: Program, at: int, is_stamp: bool) -> Found:
        zone = self._zone_after(at, is_stamp)
        return (call("at_zone", moment, zone[0]), zone[1]) if zone else None

    def _zone_after(self, at: int, is_stamp: bool) -> Found:
        """The zone straight after a time. `10:45+01:30` is a sum, unless a T or the seconds make it a timestamp."""
        line = self._line
        if line.match(r"(?<=\d)z\b", at):
            return Literal(UTC), at + 1
        start = "" if is_stamp else r"(?<=:\d\d:\d\d)(?: (?=[-+]\d{4}))?"
        offset = line.match(rf"{start}(?=[-+]\d\d(?::?\d\d)?(?![\w:.]| [a-z])|[-+]\d\d:?\d\d ){OFFSET}", at)
        if offset and (is_stamp or offset[3]) and (fixed := offset_zone(*offset.groups())):
            return Literal(fixed), offset.end()
        word = line.match(r" ?([a-z]+)\b", at)
        if not word or line.is_users(*word.span(1)):
            return None
        if word[1] in ZONE_STARTS and (written := self._written_zone(word.start(1))):
            return written
        from curious.functions.tables.places import ALSO_WORDS  # A line with only dates need not import these.
        from curious.functions.values.zone_names import abbreviated_zones

        is_a_word = word[1].upper() in ALSO_WORDS and not line.typed[word.start(1) : word.end()].isupper()
        zone = None if is_a_word else zone_program(word[1].upper(), abbreviated_zones(word[1]))
        return (zone, word.end()) if zone else None

    def _written_zone(self, at: int) -> Found:
        """An offset or an IANA name, either of which would otherwise be cut up as arithmetic."""
        line = self._line
        offset = rf"(?:utc|gmt)(?: (?=[-+]\d))?{OFFSET}(?![\w:]|\.\d| (?:h|hours?|hrs?|min|minutes?|days?)\b)"
        found = line.match(offset, at) or line.match(r"[a-z]+(?:/[a-z_]+(?:-[a-z]+)*){1,2}(?:(?<=gmt)[-+]\d\d?)?", at)
        zone = zone_named(found[0]) if found else None
        return (zone, found.end()) if found and zone else None


def _moment_of(program: Program) -> Moment | None:
    return program.value if isinstance(program, Literal) and isinstance(program.value, Moment) else None


def _takes_a_clock(day: Program) -> bool:
    moment = _moment_of(day)
    return moment.grain is Grain.DATE if moment else not (isinstance(day, Call) and day.name == "now")


def _on_weekday(day: Program, weekday: int) -> Program:
    """The date, checked against the weekday written before it. That may also tell that next year is meant."""
    if moment := _moment_of(day):
        if moment.day.weekday() == weekday:
            return Literal(moment._replace(recurrence=None))
        rule = moment.recurrence
        later = rule.in_year(moment.day.year + 1) if isinstance(rule, Yearly) else None
        if later and later.weekday() == weekday and later - local_today() < timedelta(365):
            return Literal(Moment.of_date(later))
    return call("on_weekday", day, Literal(WEEKDAYS[weekday]))
