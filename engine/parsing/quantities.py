"""Reads a number with its unit: `$4.50`, `5 ft 3 in`, `1-1/2 in`, `20%`, `50k`, `8:30 per mile`."""

import re
from collections.abc import Sequence
from functools import partial

from flint import fmpq

from curious.engine.language.program import Literal, Program, call, either
from curious.engine.language.scope import Scope
from curious.engine.parsing.number_words import CURRENCIES
from curious.engine.parsing.tokens import MOMENT, ORDINAL, WORD, Subtype, Token
from curious.engine.parsing.unit_words import COUNTABLE, TOWARDS
from curious.engine.parsing.units import (
    FOOT_MARKS,
    JOINTS,
    QUOTES,
    Factor,
    Found,
    Phrase,
    UnitReader,
    following_part,
    program_of,
    usual_unit,
)
from curious.functions import Number
from curious.functions.tables.unit_rows import currencies
from curious.functions.tables.units import Readings, readings_of, unit_named
from curious.functions.values.quantity import Guess, Quantity
from curious.functions.values.unit import Unit

_SCALES = {"k": 10**3, "m": 10**6, "mm": 10**6, "mn": 10**6, "mil": 10**6, "b": 10**9, "bn": 10**9, "tn": 10**12}
_SCALE_NAMES = {10**3: "thousand", 10**6: "million", 10**9: "billion", 10**12: "trillion"}
_SCALED = re.compile(r"[\d.] ?(k|m|bn|b)$", re.IGNORECASE)
_MINUTES = ("min", "mins", "minute", "minutes")
_AFTER_A_PACE = JOINTS.union(_MINUTES)
_SCALING = ("/", "÷", "*", "×", "divided", "times")
_TALLEST_FEET = 8
_NEIGHBOURHOOD = 4  # tokens
# Units that people write one after another. Only the first four kinds are ever joined by "and".
_LADDERS = [
    frozenset(ladder.split())
    for ladder in (
        "century decade year month week day hour minute second",
        "yard foot inch",
        "stone pound ounce",
        "USD cent EUR euro_cent GBP british_penny INR paisa CAD CAD_cent AUD AUD_cent NZD NZD_cent",
        "mile furlong yard foot",
        "ton hundredweight pound",
        "gallon quart pint cup fluid_ounce tablespoon teaspoon",
        "imperial_gallon imperial_quart imperial_pint imperial_fluid_ounce",
        "degree arcminute arcsecond",
        "kilometer meter centimeter millimeter",
        "kilogram gram",
        "liter milliliter",
    )
]
_JOINED_BY_AND = 4
_HYPHENATED = ("foot", "stone", "pound")
# What a bare number means after these: `5 foot 11`, `11 stone 4`, `1h30`.
_IMPLIED = {"foot": "inch", "stone": "pound", "hour": "minute"}


def read_quantity(tokens: Sequence[Token], at: int, scope: Scope) -> Found | None:
    """From a number, or the currency before one, to the end of its unit. None for a bare number."""
    if at >= len(tokens):
        return None
    token = tokens[at]
    if token.number is None:
        if token.type is MOMENT:
            return _QuantityReader(tokens, scope).pace(at)
        return _QuantityReader(tokens, scope).price(at) if token.type is WORD else None
    if token.subtype is ORDINAL:
        return _QuantityReader(tokens, scope).stones(at)
    if token.subtype in (Subtype.VARIABLE, Subtype.RETURN_VALUE):
        return None
    if not token.text[-1:].isalpha() and (at + 1 == len(tokens) or tokens[at + 1].text in ("+", "*", ",", ")", "]")):
        return None
    return _QuantityReader(tokens, scope).quantity(at)


def _literal(number: fmpq, unit: Unit) -> Program:
    return Literal(Quantity(Number.of(number), unit))


def _guess(number: fmpq, unit: Unit) -> Program:
    return Literal((Guess if unit.is_temperature or unit.name == "nanometer" else Quantity)(Number.of(number), unit))


class _QuantityReader(UnitReader):
    def value(self, at: int) -> fmpq:
        number = self.tokens[at].number
        assert number is not None
        return number

    def price(self, at: int) -> Found | None:
        text = self.text(at)
        has_sign = self.tokens[at].is_symbol or (self.tokens[at].is_word and self.text(at + 1) in ("$", "¥"))
        if not (has_sign or text.upper() in currencies() or text == "Rs") or (
            self.is_number(at - 1) and self.touches(at)
        ):
            return None
        found = self.name(at)
        if found is None or found[0][0][0] not in currencies():
            return None
        readings, start = found
        start += self.text(start) == "." and text == "Rs"
        sign = -1 if self.text(start) == "-" and self.touches(start) and self.touches(start + 1) else 1
        if not self.is_number(start := start + (sign < 0)):
            return None
        number, end = self.value(start) * sign, start + 1
        if self.word(end) in _SCALES and not self.is_hidden(end) and (self.touches(end) or self.word(end) != "m"):
            number, end = number * _SCALES[self.word(end)], end + 1
        # `$5 CAD` and `$5 dollars` say the currency twice.
        if self.is_word(end) and (again := self.name(end)) and not self.is_number(again[1]):
            named = [(name, 0) for name, _ in again[0] if name in currencies()]
            if named and (named[0] in readings or (text == "$" and currencies()[named[0][0]].sign.endswith("$"))):
                readings, end = tuple(named[:1]), again[1]
        return self._finished(at, number, self.continued([Factor(readings, 1)], end))

    def pace(self, at: int) -> Found | None:
        """`8:30 per mile` and `5:30 min/km` count minutes and seconds."""
        if self.word(at + 1) not in _AFTER_A_PACE:
            return None
        match = re.fullmatch(r"(\d{1,2}):([0-5]\d)(?: ?min(?:ute)?s?)?", self.text(at))
        if match is None:
            return None
        minutes = [Factor((("minute", 0),), 1)]
        phrase = self.continued(minutes, at + 1 + (self.word(at + 1) in _MINUTES))
        if not usual_unit(phrase.factors).measures(unit_named("second meter^-1")):
            return None
        return self._finished(at, int(match[1]) + fmpq(int(match[2]), 60), phrase)

    def stones(self, at: int) -> Found | None:
        """The lexer takes `11st` for an ordinal. So is `21st`, unless pounds follow."""
        if not re.fullmatch(r"\d+st", self.word(at)):
            return None
        number, stone = self.value(at), (("stone", 0),)
        is_ordinal = number.p % 10 == 1 and number.p % 100 != 11
        if is_ordinal and self.word(at + 2) not in ("lb", "lbs"):
            return None
        return self._compound(at, number, stone, at + 1) or self._finished(
            at, number, Phrase((Factor(stone, 1),), at + 1)
        )

    def quantity(self, at: int) -> Found | None:
        number, start = self._fraction(at) or (self.value(at), at + 1)
        if (
            self.text(start) == "-"
            and self.touches(start)
            and self.touches(start + 1)
            and len(self.text(start + 1)) > 1
        ):
            start += 1
        phrase = self._periodic_argument(at, start) or self._unit_after_number(start)
        if self.word(start) in ("m", "mm", "mn") and self.touches(start) and self._is_counted(start + 1):
            number, phrase = number * _SCALES[self.word(start)], self._unit_after_number(start + 1)
        if phrase is None:
            return self._scaled(at)
        if start == at + 5 and self.text(start) == "%" and self._may_be_reduced(at):
            return self._mixed_or_reduced(at, number, phrase)
        if len(phrase.factors) == 1 and phrase.factors[0].power == 1:
            readings = phrase.factors[0].readings
            if compound := self._compound(at, number, readings, phrase.end):
                return compound
            if phrase.end == at + 2 and self.text(start) in ("m", "M", "B", "k", "K"):
                return self._scale_or_unit(at, self.text(start), number, phrase.end)
        elif self.word(start) == "ft" and phrase.end == start + 2 and self.is_number(start + 1):
            return self._power_or_height(at, number, phrase)
        return self._finished(at, number, phrase)

    def _may_be_reduced(self, at: int) -> bool:
        """As the first number of `200-1/2%` and of `(1-1/2%)` may be."""
        is_factor = self.value(at) == 1 and self.text(at - 1) == "(" and self.text(at + 6) == ")"
        return is_factor or self.value(at) >= 100

    def _mixed_or_reduced(self, at: int, number: fmpq, phrase: Phrase) -> Found:
        mixed, end = self._finished(at, number, phrase)
        reduced = call(
            "subtraction", Literal(self.value(at)), _literal(number - self.value(at), usual_unit(phrase.factors))
        )
        return either("-", (reduced, 0, ""), (mixed, 0, ""), span=self.span(at, end)), end

    def _periodic_argument(self, at: int, start: int) -> Phrase | None:
        """`2% per month` and `300 a week`, as a whole argument of a call."""
        joint = start + (self.text(start) == "%")
        if self.word(joint) not in ("per", "a", "/") or self.text(joint + 2) not in (",", ")"):
            return None
        opens = self.text(at - 1) == "," or (self.text(at - 1) == "(" and self.touches(at - 1))
        bracket = next((token.text for token in self.tokens[joint:] if token.text in ("(", ")")), "")
        period = self.name(joint + 1) if opens and bracket == ")" and len(self.text(joint + 1)) > 1 else None
        times = [name for name, _ in period[0] if unit_named(name).is_duration] if period else []
        if not (period and times):
            return None
        shares = [Factor((("percent", 0),), 1)] * (joint - start)
        return Phrase((*shares, Factor(((times[0], 0),), -1)), period[1])

    def _power_or_height(self, at: int, number: fmpq, phrase: Phrase) -> Found:
        """`6ft2` is an area, unless only a length fits."""
        power, end = self._finished(at, number, phrase)
        height = self._compound(at, number, (("foot", 0),), end - 1)
        if height is None or height[1] != end or number > _TALLEST_FEET:
            return power, end
        return either("ft2", (power, 0, ""), (height[0], 1, ""), span=self.span(at, end)), end

    def _finished(self, at: int, number: fmpq, phrase: Phrase) -> Found:
        readings = phrase.factors[0].readings
        literal = _guess if len(readings) > 1 and readings[0][0] in ("degree", "nanometer") else _literal
        return program_of(phrase.factors, partial(literal, number), self.span(at, phrase.end)), phrase.end

    def _unit_after_number(self, at: int) -> Phrase | None:
        text = self.text(at)
        if text in QUOTES and not self._is_measuring_mark(at):
            return None
        if text == "%" and self._is_operand(at + 1) and self.touches(at) == self.touches(at + 1):
            return None  # a remainder
        opens_price = text in CURRENCIES and self.is_number(at + 1) and self.touches(at + 1) and not self.touches(at)
        return None if opens_price or self.leads_on(at) else self.phrase(at)

    def _is_measuring_mark(self, at: int) -> bool:
        """Apart from its number, a quote mark is a unit only in feet and inches together: `5 ' 2 "`."""
        if self.touches(at):
            return not (self.touches(at + 1) and self.word(at + 1) == "s")
        if self.text(at) in FOOT_MARKS and self.is_number(at + 1):
            return True
        return self.text(at - 2) in FOOT_MARKS and self.is_number(at - 3)

    def _is_operand(self, at: int) -> bool:
        return self.is_number(at) or self.text(at) == "(" or self.text(at) in self.scope.variables

    def _is_counted(self, at: int) -> bool:
        """Whether the m before this is a million of it: `1.2m euros`, `3m tonnes / 365`. `5m yards` converts."""
        if not (found := self.name(at) if self.is_word(at) else None):
            return False
        (readings, end), word = found, self.word(at)
        if readings[-1][0] in currencies():
            return True
        if self.word(at - 1) != "m" or len(word) < 5 or not word.endswith("s") or word in COUNTABLE:
            return False
        asked = self.name(end + 1) if self.word(end) in TOWARDS else self.name(2) if self.word(1) == "many" else None
        if asked:
            return asked[0] != readings and unit_named(asked[0][0][0]).measures(unit_named(readings[0][0]))
        return self.word(end) in _SCALING

    def _fraction(self, at: int) -> tuple[fmpq, int] | None:
        """`3/4` and `1-1/2`, where a unit follows. One over a frequency is a period, and is left to division."""
        if self.text(at + 1) not in ("/", "-"):
            return None
        has_whole = self.text(at + 1) == "-" and self.text(at + 3) == "/"
        top = at + 2 * has_whole
        is_divisor = self.text(at - 1) in ("/", "÷") and not (has_whole and not self.is_number(at - 2))
        if self.text(top + 1) != "/" or is_divisor or self.text(at - 1) in ("^", "**"):
            return None
        if not all(map(self.touches, range(at + 1, top + 3))):
            return None
        if not all(self.is_number(p) and self.text(p).lstrip("-").isdecimal() for p in (at, top, top + 2)):
            return None
        phrase = self._unit_after_number(top + 3 + (self.text(top + 3) == "-" and self.touches(top + 4)))
        if phrase is None or self.value(top + 2) == 0 or not (has_whole or usual_unit(phrase.factors).dimension):
            return None
        fraction = self.value(top) / self.value(top + 2)
        if abs(fraction) >= 1 or usual_unit(phrase.factors).measures(unit_named("hertz")):
            return None
        return self.value(at) + fraction * (-1 if self.value(at) < 0 else 1) if has_whole else fraction, top + 3

    def _scaled(self, at: int) -> Found | None:
        """The lexer has made 50k a number; it may be a distance or a temperature too."""
        text = self.text(at)
        if text[-1] not in "kK" or not _SCALED.search(text):
            return None
        return self._scale_or_unit(at, text[-1], self.value(at) / _SCALES["k"], at + 1)

    def _scale_or_unit(self, at: int, letter: str, number: fmpq, end: int) -> Found:
        scale, is_touching = _SCALES[letter.lower()], self.touches(end - 1) or end == at + 1
        readings = readings_of(letter)
        if letter == "m" and not is_touching:
            return self._finished(at, number, Phrase((Factor(readings, 1),), end))
        is_billion = letter == "B" and is_touching and number.q != 1 and not self._speaks_of_data()
        is_usual = letter in "kM" or is_billion or self._is_among_scales(at, end)
        rank = 0 if is_usual or (letter == "K" and is_touching and " " not in self.text(at)) else 2
        options = [(_literal(number, unit_named(name)), own or int(is_usual), "") for name, own in readings]
        options.append((Literal(number * scale), rank, "" if letter in "kM" else f"{letter} as {_SCALE_NAMES[scale]}"))
        options.sort(key=lambda option: (option[1], not option[2]))
        return either(letter, *options, span=self.span(at, end)), end

    def _speaks_of_data(self) -> bool:
        names = (name for token in self.tokens if token.text != "B" for name, _ in readings_of(token.text))
        return any(unit_named(name).measures(unit_named("bit")) for name in names)

    def _is_among_scales(self, at: int, end: int) -> bool:
        """Beside 350k or 2bn, the m of 1.2m is a scale too; and so is K beside them, or 1.2M, or a price."""
        for position in (*range(max(at - _NEIGHBOURHOOD, 0), at), *range(end, end + _NEIGHBOURHOOD)):
            text = self.text(position)
            if text[-1:] == "K" and self.text(end - 1)[-1] == "K":
                continue
            if (self.is_number(position) and _SCALED.search(text)) or (text == "M" and self.touches(position)):
                return self.text(end - 1) != "M" or text != "M"
            if text in CURRENCIES and self.text(end - 1)[-1] == "K":
                return True
        return False

    def _compound(self, at: int, number: fmpq, readings: Readings, end: int) -> Found | None:
        is_hyphenated = self.text(end) == "-" and readings[0][0] in _HYPHENATED  # as on a plan: 5'-10"
        is_hyphenated = is_hyphenated and self.touches(end) and self.touches(end + 1)
        end += is_hyphenated
        if not (self.is_number(end) or self.word(end) == "and") or number.q != 1:
            return None
        for name, _ in readings:
            parts, total, last = [unit_named(name)], abs(number), end
            while (total * self._ratio(parts[0], parts[-1])).q == 1 and (found := self._part(at, parts[-1], last)):
                part, count, last = found
                parts.append(part)
                total += count / self._ratio(parts[0], part)
            if len(parts) > 1 and not (is_hyphenated and parts[0].is_money):
                signed = -total if number < 0 or self.text(at).startswith("-") else total
                phrase = self.continued([Factor(((name, 0),), 1)], last)
                if phrase.end > last or parts[0].is_money:
                    return self._finished(at, signed, phrase)
                whole = Literal(Quantity(Number.of(signed), parts[0], tuple(parts)), self.span(at, last))
                if not is_hyphenated or name == "foot":
                    return whole, last
                rest = _literal((total - abs(number)) * self._ratio(parts[0], parts[1]), parts[1])
                less = call("subtraction", _literal(number, parts[0]), rest)
                return either("-", (whole, 0, ""), (less, 0, ""), span=whole.span), last
        return None

    @staticmethod
    def _ratio(unit: Unit, smaller: Unit) -> fmpq:
        return unit.ratio_to(smaller).rational or fmpq(1)

    def _part(self, first: int, larger: Unit, at: int) -> tuple[Unit, fmpq, int] | None:
        """The next part of a compound quantity, which must be less than one of the part before."""
        is_joined = self.word(at) == "and"
        at += is_joined
        is_listed = is_joined and self.text(first - 1) == "," and self.name(first - 2) is not None
        if is_listed or not self.is_number(at) or self.value(at) < 0 or self.tokens[at].subtype is ORDINAL:
            return None
        count, start = self._fraction(at) or (self.value(at), at + 1)
        phrase = self._unit_after_number(start)
        if phrase is None:
            implied = _IMPLIED.get(str(larger.name))
            is_close = larger.name != "hour" or (self.touches(at) and len(self.text(at)) == 2)
            if not implied or is_joined or not is_close or (self.text(start) == "/" and self.touches(start)):
                return None
            part, end = unit_named(implied), start
        else:
            plain = self.factor(start)
            found = plain and plain.factors[0].power == 1 and following_part(plain.factors[0].readings, larger)
            if not (plain and found):
                return None
            part, end = found, plain.end
        ladders = _LADDERS[:_JOINED_BY_AND] if is_joined else _LADDERS
        is_usual = any(larger.name in ladder and part.name in ladder for ladder in ladders)
        return (part, count, end) if is_usual and count < self._ratio(larger, part) else None
