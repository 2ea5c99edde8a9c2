"""The grammar of a unit: names, their powers, products and rates, and every reading of an ambiguous one."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from curious.engine.language.program import Literal, Program, Span, either, with_span
from curious.engine.language.scope import Scope
from curious.engine.parsing.lexer import FROM_SUPERSCRIPT, SUPERSCRIPTS
from curious.engine.parsing.tokens import Token
from curious.engine.parsing.unit_names import NameReader, can_name
from curious.engine.parsing.unit_words import (
    AFTER_INCHES,
    CUSTOMARY,
    PER,
    POWERS_AFTER,
    POWERS_BEFORE,
    REGION_STARTS,
    STICKS,
    TOWARDS,
    WEAK,
)
from curious.functions.tables.misspellings import corrected
from curious.functions.tables.units import Readings, opens_phrase, readings_of, unit_named
from curious.functions.values.unit import BRITISH, Unit

Found = tuple[Program, int]

FOOT_MARKS = frozenset("'′’")
QUOTES = frozenset("'\"′″’”")
JOINTS = PER | {"to", "·", "*"}  # with which a unit may go on
_LONGEST_SPELLING = 100  # in characters
_LONGEST_SYMBOL = 3
_MOST_FACTORS = 8
_MOST_PARTS = 6
_HIGHEST_POWER = 99
_POWER_STARTS = frozenset("23^*⁻" + SUPERSCRIPTS)


class Factor(NamedTuple):
    readings: Readings
    power: int


class Phrase(NamedTuple):
    factors: tuple[Factor, ...]
    end: int


def read_unit(tokens: Sequence[Token], at: int, scope: Scope) -> Found | None:
    """A unit with no number before it. A lone letter or an everyday word is one only where a unit is expected."""
    if at >= len(tokens) or not can_name(tokens[at]):
        return None
    reader = UnitReader(tokens, scope)
    if "_and_" in tokens[at].text:
        return reader.mixed_name(at)
    phrase = reader.phrase(at)
    if phrase is None or tokens[at].text in QUOTES:
        return None
    if (phrase.end == at + 1 or reader.word(at + 1) in ("a", "an")) and not reader.stands_alone(at):
        return None
    return program_of(phrase.factors, Literal, reader.span(at, phrase.end)), phrase.end


def read_target(tokens: Sequence[Token], at: int, scope: Scope) -> Found | None:
    """What follows `in` or `to`: any unit, or several of falling size, as in `hours, minutes and seconds`."""
    reader = UnitReader(tokens, scope)
    phrase = reader.phrase(at)
    if phrase is None:
        return read_unit(tokens, at, scope)
    if mixed := reader.mixed(at, phrase):
        return mixed
    if reader.word(at - 1) in TOWARDS:
        phrase = reader.side_by_side(at, phrase)
    return program_of(phrase.factors, Literal, reader.span(at, phrase.end)), phrase.end


def program_of(factors: Sequence[Factor], literal: Callable[[Unit], Program], span: Span | None) -> Program:
    """One mark for each ambiguous name, so that "pounds" and "a pound" in one line mean the same."""
    for at, (readings, power) in enumerate(factors):
        if len(readings) > 1:
            options = [
                (program_of([*factors[:at], Factor(((name, 0),), power), *factors[at + 1 :]], literal, None), rank, "")
                for name, rank in readings
            ]
            return either(" or ".join([name for name, _ in readings]), *options, span=span)
    return with_span(literal(usual_unit(factors)), span)


def usual_unit(factors: Sequence[Factor]) -> Unit:
    """By each name's first reading. In a product, degrees of temperature are differences."""
    if len(factors) == 1 and factors[0].power == 1:
        return unit_named(factors[0].readings[0][0])
    terms: list[tuple[str, int]] = []
    for readings, power in factors:
        unit = unit_named(readings[0][0])
        terms += ((unit if unit.name == "kelvin" else unit.difference) ** power).terms
    return Unit.product(terms)


@lru_cache(maxsize=4096)
def _may_open_unit(text: str) -> bool:
    """A quick test, which most words of a sentence fail."""
    word = text.lower()
    qualifies = word in REGION_STARTS or word in STICKS or "_" in word
    return qualifies or opens_phrase(word) or bool(readings_of(text)) or corrected(text) in POWERS_BEFORE


def following_part(readings: Readings, larger: Unit) -> Unit | None:
    """The reading that can come after `larger` in a mixed unit."""
    units = (unit_named(name) for name, _ in readings)
    return next((u for u in units if u.measures(larger) and u.factor < larger.factor and not u.is_temperature), None)


class UnitReader(NameReader):
    def stands_alone(self, at: int) -> bool:
        text, before, after = self.word(at), self.word(at - 1), self.word(at + 1)
        if text not in WEAK and (len(text) > 1 or not text.isalpha()):
            return text != "%"
        ends = not self.is_word(at + 1) and not self.is_number(at + 1) and after in ("", ")", "?", ".", ",", "!", "=")
        if after == "/" and self.touches(at + 1) and self.name(at + 2) is not None:
            return True
        if text in ("a", "in"):
            return self.text(at) != "a" and ((before in TOWARDS and ends) or (at == 0 and after in ("to", "into")))
        if before in ("many", "per") or (before == "," and after == ")"):
            return True
        if before in TOWARDS and after == "per" and self.name(at + 2) is not None:
            return True
        if before in TOWARDS or before in ("a", "an"):
            return text != "us" and (ends or (len(text) == 1 if before in TOWARDS else after in TOWARDS))
        return after in ("to", "in", "into") and self.name(at + 2 + (self.word(at + 2) in ("a", "an"))) is not None

    def leads_on(self, at: int) -> bool:
        """Whether the word `in`, after a number, is a preposition."""
        if self.text(at) != "in" or self.touches(at) or at + 1 == len(self.tokens):
            return False
        following = self.tokens[at + 1]
        if following.is_symbol:
            return following.text in "([°%" or (following.text not in QUOTES and bool(readings_of(following.text)))
        if self.touches(at + 1):
            return False
        return self.word(at + 1) not in AFTER_INCHES or self.word(at + 2) == "cent"

    def phrase(self, at: int) -> Phrase | None:
        first = self.factor(at)
        may_be_regional = (first is None or first.end == at + 1) and self.word(at) in REGION_STARTS
        if may_be_regional and (regional := self._regional_phrase(at)):
            return regional
        if first is None or unit_named(first.factors[0].readings[0][0]).is_share:
            return first
        return self.continued(list(first.factors), first.end) if self.word(first.end) in JOINTS else first

    def _regional_phrase(self, at: int) -> Phrase | None:
        """`UK miles per gallon` and `US miles`. The "us" of "saves us miles" names no country."""
        region, start = self._region(at)
        if not region or self.region or self.is_hidden(at):
            return None
        phrase = UnitReader(self.tokens, self.scope, region).phrase(start)
        if phrase is None or self.text(start) in QUOTES or self.word(start) == "in":
            return None
        names = {name for name, _ in usual_unit(phrase.factors).terms}
        is_regional = not names.isdisjoint({*BRITISH, *BRITISH.values()})
        is_country = self.text(at) != "us" or self.is_number(at - 1)
        return phrase if is_regional or (is_country and names & CUSTOMARY) else None

    def continued(self, factors: list[Factor], end: int) -> Phrase:
        """The factors so far, and those that follow a `·`, a `/`, "per", "an", "each" or "to the"."""
        sign = 1
        while len(factors) < _MOST_FACTORS:
            joint = self.word(end)
            if joint in ("/", "per", "a", "an"):
                following, sign = self._divisor(end + 1, factors), -1
            elif joint in ("each", "every"):
                following, sign = self._period(end + 1, factors), -1
            elif joint == "to" and self.word(end + 1) == "the":
                following, sign = self._fuel(end + 2, factors), -1
            elif joint == "·" or (joint == "*" and sign > 0 and self.touches(end) and self.touches(end + 1)):
                following = self.factor(end + 1)
            else:
                break
            if (
                following is None
                or not usual_unit([*factors, *(f._replace(power=f.power * sign) for f in following[0])]).terms
            ):
                break
            if sign < 0:
                following = Phrase(tuple(map(_as_divisor, following.factors)), following.end)
            if sign < 0 and _asks_for_another_period(factors, usual_unit(following.factors)):
                break
            factors += [Factor(readings, power * sign) for readings, power in following.factors]
            end = following.end
        if len(factors) > 1:
            factors = [_in_product(factor, is_first=at == 0) for at, factor in enumerate(factors)]
        return Phrase(tuple(factors), end)

    def _period(self, at: int, above: Sequence[Factor]) -> Phrase | None:
        """The day of "600 mg each day". "Every second day" and "each day's pay" give no rate."""
        is_ordinal = self.word(at) == "second" and self.is_word(at + 1) and self.word(at + 1) not in (*TOWARDS, "for")
        period = None if is_ordinal or len(self.text(at)) < 2 or usual_unit(above).is_temperature else self.factor(at)
        return period if period and usual_unit(period.factors).is_duration else None

    def _fuel(self, at: int, above: Sequence[Factor]) -> Phrase | None:
        """The gallon of "miles to the gallon"."""
        fuel = self.factor(at) if usual_unit(above).is_length else None
        return fuel if fuel and usual_unit(fuel.factors).measures(unit_named("liter")) else None

    def side_by_side(self, at: int, first: Phrase) -> Phrase:
        """A target such as `kg m/s` or `N s`: symbols of unlike units, with nothing after them."""
        factors, end = list(first.factors), first.end
        while len(factors) < _MOST_FACTORS and self._is_symbol_of_unit(at) and self._is_symbol_of_unit(end):
            following = self.phrase(end)
            if (
                following is None
                or factors[-1].power < 0
                or usual_unit(following.factors).measures(usual_unit(factors))
            ):
                break
            factors, end = [*factors, *following.factors], following.end
        is_last = self.word(end) in ("", ")", "?", ".", ",", *TOWARDS)
        return (
            Phrase(tuple(f._replace(readings=f.readings[:1]) for f in factors), end)
            if is_last and end > first.end
            else first
        )

    def _is_symbol_of_unit(self, at: int) -> bool:
        return self.is_word(at) and len(self.text(at)) <= _LONGEST_SYMBOL and self.text(at) not in (*WEAK, "a")

    def _divisor(self, at: int, above: Sequence[Factor]) -> Phrase | None:
        joint = self.word(at - 1)
        if joint in ("a", "an"):
            is_weak = self.word(at) in WEAK and self.is_word(at + 1) and self.word(at + 1) not in AFTER_INCHES
            return None if is_weak or len(self.text(at)) < 2 or self.word(at) == "in" else self.factor(at)
        if self.is_number(at) and self.tokens[at].number == 100 and (below := self.factor(at + 1)):
            is_fuel = any(usual_unit(above).measures(unit_named(name)) for name in ("liter", "joule"))
            is_distance = usual_unit(below.factors) == unit_named("kilometer")
            return Phrase((Factor((("hundred_kilometers", 0),), 1),), below.end) if is_fuel and is_distance else None
        if self.text(at) != "(":
            return None if joint == "per" and self.word(at) == "cent" else self.factor(at)
        factors: list[Factor] = []
        while len(factors) < _MOST_FACTORS and (inner := self.factor(at + 1)):
            factors += inner.factors
            if self.text(inner.end) == ")":
                return Phrase(tuple(factors), inner.end + 1)
            at = inner.end - (self.text(inner.end) not in ("*", "·"))
        return None

    def factor(self, at: int) -> Phrase | None:
        if not _may_open_unit(self.text(at)[:_LONGEST_SPELLING]):
            return None
        found, power = self.name(at), 1
        if found is None and (power := POWERS_BEFORE.get(corrected(self.text(at)), 0)) and not self.is_hidden(at):
            found = self.name(at + 1 + (self.text(at + 1) in (".", "-") and self.touches(at + 1)))
        if found is None:
            return None
        readings, end = found
        if power == 1:
            power, end = self._power(end, unit_named(readings[0][0]))
            if power != 1 and (pair := self._raised_pair(at, found, power)):
                return Phrase(pair, end)
        if power != 1:
            readings = readings[:1]
        if readings[0][0] == "kilogram" and power == 1 and (metres := self._metres_of_product(end)):
            return Phrase((Factor(readings, 1), *metres.factors), metres.end)
        return Phrase((Factor(readings, power),), end)

    def _raised_pair(self, at: int, found: tuple[Readings, int], power: int) -> tuple[Factor, Factor] | None:
        """`N m` and `Nm` are one name each, but the power of `N m^2` and `Nm^2` is the metre's alone."""
        (readings, end), text = found, self.text(at)
        terms = unit_named(readings[0][0]).terms
        if len(terms) != 2 or (end - at > 1 and terms[1][1] != 1):
            return None
        first, last = map(readings_of, (text, self.text(end - 1)) if end - at > 1 else (text[:-1], text[-1]))
        if not (first and last) or (end - at == 1 and (first[0][0], last[0][0]) != (terms[0][0], terms[1][0])):
            return None
        return (Factor(first[:1], 1), Factor(last[:1], power)) if terms[1][1] * power > 0 or terms[1][1] == 1 else None

    def _metres_of_product(self, at: int) -> Phrase | None:
        """The m of `kg m/s` and `kg m^2`."""
        if self.text(at - 1) != "kg" or self.text(at) != "m" or not self.touches(at + 1) or self.is_hidden(at):
            return None
        power, end = self._power(at + 1, unit_named("meter"))
        is_rate = self.text(end) == "/" and self.word(end + 1) in ("s", "sec")
        return Phrase((Factor((("meter", 0),), power),), end) if is_rate or power != 1 else None

    def _power(self, at: int, unit: Unit) -> tuple[int, int]:
        text = self.word(at)
        if not (text in POWERS_AFTER or text[:1] in _POWER_STARTS) or unit.is_money or unit.is_share:
            return 1, at
        if text in POWERS_AFTER:
            return POWERS_AFTER[text], at + 1
        if text in ("2", "3"):
            is_followed = self.touches(at + 1) and (self.is_word(at + 1) or self.text(at + 1) in QUOTES)
            can_rise = unit.is_length or (unit.name == "second" and self.text(at - 2) == "/")
            is_power = can_rise and self.touches(at) and self.is_word(at - 1) and not is_followed
            return (int(text), at + 1) if is_power else (1, at)
        end = at + 1
        if text in ("^", "**"):
            end += 1 + (self.text(at + 1) == "-")
            text = "".join([self.text(position) for position in range(at + 1, end)])
        elif text[0] not in "⁻" + SUPERSCRIPTS:
            return 1, at
        digits = text.translate(FROM_SUPERSCRIPT)
        is_whole = digits.removeprefix("-").isdecimal() and len(digits) < 4 and 0 < abs(int(digits)) <= _HIGHEST_POWER
        return (int(digits), end) if is_whole and self.text(end) not in ("^", "**", "!") else (1, at)

    def mixed(self, at: int, first: Phrase) -> Found | None:
        if len(first.factors) > 1 or first.factors[0].power != 1:
            return None
        for name, _ in first.factors[0].readings:
            parts, end = [unit_named(name)], first.end
            while len(parts) < _MOST_PARTS and not parts[0].is_temperature:
                start = end + (self.text(end) in (",", "+", "&", ":"))
                start += self.word(start) == "and"
                found = None if start == end and self.leads_on(start) else self.name(start)
                if not found or not (part := following_part(found[0], parts[-1])):
                    break
                parts, end = [*parts, part], found[1]
            if len(parts) > 1:
                return Literal(Unit(parts[0].terms, tuple(parts)), self.span(at, end)), end
        return None

    def mixed_name(self, at: int) -> Found | None:
        """`foot_and_inch`, as a call spells it."""
        span = self.tokens[at].span
        words = [Token(word, span) for word in self.text(at).split("_and_")[: _MOST_PARTS + 1]]
        spelled = [token for word in words for token in (Token("and", span), word)][1:]
        found = None if self.is_hidden(at) else read_target(spelled, 0, Scope())
        return (found[0], at + 1) if found and found[1] == len(spelled) else None


def _asks_for_another_period(factors: Sequence[Factor], divisor: Unit) -> bool:
    """`$3 a year per month` is a conversion, but metres per second per second is one unit."""
    is_repeated = any(f.power < 0 and unit_named(f.readings[0][0]).measures(divisor) for f in factors)
    return is_repeated and not ((first := usual_unit(factors[:1])).is_length or first.is_angle)


def _as_divisor(factor: Factor) -> Factor:
    """What is paid per quarter is paid every three months, and not for each coin."""
    is_quarter = "quarter_year" in dict(factor.readings)
    return factor._replace(readings=(("quarter_year", 0),)) if is_quarter else factor


def _in_product(factor: Factor, is_first: bool) -> Factor:
    """The m of m/s is never a minute."""
    usual = factor.readings[0][0]
    return factor if usual != "meter" or not is_first else Factor(factor.readings[:1], factor.power)
