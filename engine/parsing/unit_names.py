"""Reads one unit's name, which may take several words, and settles whose gallon or dollar it is."""

from collections.abc import Sequence

from curious.engine.language.program import Span
from curious.engine.language.scope import Scope
from curious.engine.parsing.number_words import CURRENCIES
from curious.engine.parsing.tokens import WORD, Token
from curious.engine.parsing.unit_words import (
    AFTER_INCHES,
    DOLLARS,
    IN_STICKS,
    LINE_REGIONS,
    REGION_STARTS,
    REGIONS,
    STICKS,
    TEMPERATURES,
    TOWARDS,
)
from curious.functions.context import current_context
from curious.functions.tables.misspellings import corrected
from curious.functions.tables.units import Readings, opens_phrase, readings_of, unit_named
from curious.functions.values.unit import BRITISH

_LONGEST_NAME = 5  # in tokens
_LONGEST_QUESTION = 60  # in tokens; a longer line is a list or a story


def can_name(token: Token) -> bool:
    """The lexer takes "second" for an ordinal."""
    return token.type is WORD or token.text.lower() == "second"


class NameReader:
    def __init__(self, tokens: Sequence[Token], scope: Scope, region: str = "") -> None:
        self.tokens = tokens
        self.scope = scope
        self.region = region  # whose gallons are meant, if that was said before the phrase

    def text(self, at: int) -> str:
        return self.tokens[at].text if 0 <= at < len(self.tokens) else ""

    def word(self, at: int) -> str:
        return self.tokens[at].text.lower() if 0 <= at < len(self.tokens) else ""

    def is_word(self, at: int) -> bool:
        return 0 <= at < len(self.tokens) and can_name(self.tokens[at]) and not self.tokens[at].is_symbol

    def is_number(self, at: int) -> bool:
        return 0 <= at < len(self.tokens) and self.tokens[at].number is not None and self.word(at) != "second"

    def touches(self, at: int) -> bool:
        """Whether this token touches the one before."""
        return 0 < at < len(self.tokens) and self.tokens[at - 1].touches(self.tokens[at])

    def span(self, start: int, end: int) -> Span:
        return self.tokens[start].span[0], self.tokens[end - 1].span[1]

    def is_hidden(self, at: int) -> bool:
        """Whether the word is the user's own, or calls a function."""
        text = self.text(at)
        if self.scope.defines(text):
            return True
        return text in ("min", "sec") and self.text(at + 1) in ("(", "[") and self.touches(at + 1)

    def name(self, at: int) -> tuple[Readings, int] | None:
        """One named unit, with any words that say whose it is."""
        if not 0 <= at < len(self.tokens) or not can_name(self.tokens[at]) or self.is_hidden(at):
            return None
        if (word := self.word(at)) in STICKS and self._speaks_of_butter():
            return (("butter_stick", 0),), at + 1
        if self.text(at) == "bps" and self._speaks_of_shares(at):
            return (("basis_point", 0), ("bit_per_second", 1)), at + 1
        found = self._spelled(at)
        regional = self._of_region(at) if word in REGION_STARTS else None
        if regional and (found is None or regional[1] > found[1]):
            return regional
        if found is None:
            return None
        readings, end = found
        if readings[0][0] == "degree":
            return self._degrees(end)
        if readings[0][0] == "USD" and end == at + 1 and corrected(self.text(at)) in DOLLARS:
            return ((current_context().settings.dollar, 0),), end
        if "cent" in dict(readings) and (dollar := current_context().settings.dollar) != "USD":
            readings = tuple([(f"{dollar}_cent" if name == "cent" else name, rank) for name, rank in readings])
        if readings[0][0] in BRITISH or readings[-1][0] in BRITISH:
            is_bracketed = self.text(end) == "(" and self.text(end + 2) == ")"
            region = REGIONS.get(self.word(end + is_bracketed), "")
            if region and (is_bracketed or not self.is_word(end + 1) or self.word(end + 1) in TOWARDS):
                return _regional([r for r in readings if r[0] in BRITISH], region), end + 1 + 2 * is_bracketed
            is_american = word.partition("_")[0] in ("us", "short")
            return _regional(readings, "us" if is_american else self.region or self._region_of_line()), end
        return readings, end

    def _speaks_of_butter(self) -> bool:
        """And of no other sticks, such as those of celery."""
        words = [token.text.lower() for token in self.tokens[:_LONGEST_QUESTION]]
        kinds = [
            words[at + 2 : at + 5] for at, word in enumerate(words) if word in STICKS and self.word(at + 1) == "of"
        ]
        return "peanut" not in words and not any(map(IN_STICKS.isdisjoint, (words, *kinds)))

    def _speaks_of_shares(self, at: int) -> bool:
        signs = [token.text for token in self.tokens[:_LONGEST_QUESTION]]
        return self.word(at + 1) in ("of", "off", "on") or any(sign in CURRENCIES for sign in signs)

    def _region_of_line(self) -> str:
        """Whose measures are meant where a unit does not say, as in "a pint in ml in the UK"."""
        if len(self.tokens) <= _LONGEST_QUESTION:
            said = {at: region for at in range(len(self.tokens)) if (region := LINE_REGIONS.get(self.word(at)))}
            if set(said.values()) == {"uk"} and not any(map(self._qualifies_a_unit, said)):
                return "uk"
        return current_context().settings.volumes

    def _qualifies_a_unit(self, at: int) -> bool:
        before = readings_of(self.text(at - 1 - (self.text(at - 1) == "(")))
        return any(name in BRITISH for name, _ in before) or bool(self.is_word(at + 1) and self._spelled(at + 1))

    def _of_region(self, at: int) -> tuple[Readings, int] | None:
        """`US gallons`, `imperial pints`."""
        region, start = self._region(at)
        found = self._spelled(start) if region and not self.is_hidden(start) else None
        readings = [(name, 0) for name, _ in found[0] if name in BRITISH or name in BRITISH.values()] if found else []
        return (_regional(readings, region), found[1]) if found and readings else None

    def _region(self, at: int) -> tuple[str, int]:
        if self.word(at) == "u" and self.text(at + 1) == "." and self.word(at + 2) in ("s", "k"):
            return "u" + self.word(at + 2), at + 3 + (self.text(at + 3) == ".")
        return REGIONS.get(self.word(at), ""), at + 1 + (self.text(at + 1) == ".")

    def _degrees(self, end: int) -> tuple[Readings, int]:
        """`degrees F`, or else an angle, unless only a temperature fits."""
        scale = self._spelled(end) if self.is_word(end) and not self.is_hidden(end) else None
        if scale and (names := [name for name, _ in scale[0] if unit_named(name).is_temperature]):
            return ((names[0], 0),), scale[1]
        return (("degree", 0), *((name, 1) for name in TEMPERATURES)), end

    def _spelled(self, at: int) -> tuple[Readings, int] | None:
        """The longest run of tokens that the table has. Dots and hyphens between them count as spaces."""
        spelling = self.text(at)
        readings = readings_of(spelling) or ("_" in spelling and readings_of(spelling.replace("_", " ")))
        found = (readings, at + 1) if readings else None
        # "a $20 bill" and "gave us $5" name no country.
        is_apart = self.text(at + 1) in ("$", "¥") and not self.touches(at + 1)
        if opens_phrase(spelling) and not (is_apart and (len(spelling) == 1 or not spelling.isupper())):
            end = at + 1
            for _ in range(_LONGEST_NAME - 1):
                is_joined = self.text(end) in ("-", ".") and self.touches(end) and self.is_word(end + 1)
                is_hyphen = is_joined and self.text(end) == "-"
                end += is_joined
                if end >= len(self.tokens) or (is_hyphen and not self.touches(end)) or self.is_hidden(end):
                    break
                hyphenated, spelling, end = f"{spelling}-{self.text(end)}", f"{spelling} {self.text(end)}", end + 1
                if longer := readings_of(spelling) or (is_hyphen and readings_of(hyphenated)):
                    found = longer, end
        if found and self._is_abbreviated(found[1]):
            return found[0], found[1] + 1
        return found

    def _is_abbreviated(self, end: int) -> bool:
        """The dot of `5 ft. 3 in.` or `8 oz. in ml`, which ends no sentence."""
        if self.text(end) != "." or not self.touches(end) or not self.is_word(end - 1) or len(self.text(end - 1)) > 4:
            return False
        return (
            self.text(end + 1) in AFTER_INCHES
            or self.text(end + 1) in ("/", "+", "*")
            or (self.word(end - 1) in ("ft", "lb", "lbs", "hr", "hrs", "st") and self.is_number(end + 1))
        )


def _regional(readings: Sequence[tuple[str, int]], region: str) -> Readings:
    return tuple([(BRITISH.get(name, name) if region == "uk" else name, rank) for name, rank in readings])
