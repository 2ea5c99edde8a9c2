"""Numbers that are spelled out, wholly or in part: "two thirds", "seven and a half", "2.3 million"."""

from flint import fmpq, fmpz

from curious.engine.language.scope import Scope
from curious.engine.parsing.tokens import Subtype, Token, number_token
from curious.functions.values.words import SCALES, SMALL, TENS, ordinal_of

CURRENCIES = frozenset("$£€¥₹₩₽₺₪₱฿")

_UNITS = {word: value for value, word in enumerate(SMALL)} | {"nought": 0}
_TENS = {word: 10 * tens for tens, word in enumerate(TENS, 2)} | {"fourty": 40}
_SCALES = {word: 1000**groups for groups, word in enumerate(SCALES, 1)}
_SCALES |= {"hundred": 100, "lakh": 10**5, "crore": 10**7, "googol": 10**100}
# Only after a number: "in millions" is none.
_OTHER_SPELLINGS = {f"{scale}s": scale for scale in ("lakh", "crore", "million", "billion", "trillion")}
_OTHER_SPELLINGS |= {"lac": "lakh", "lacs": "lakh"}
_ABOVE_ALL_SCALES = 10**101
_ORDINALS = {ordinal_of(word): value for word, value in (_UNITS | _TENS).items()}
_PARTS = {word: value for word, value in _ORDINALS.items() if value > 2}
_PARTS |= {ordinal_of(word): value for word, value in _SCALES.items()} | {"half": 2, "halve": 2, "quarter": 4}
_MOST_SCALE_WORDS = 8
_MONEY_SCALES = {"m": 10**6, "b": 10**9, "mn": 10**6, "t": 10**12, "tn": 10**12}
_SUFFIXES = {"k": 10**3, "bn": 10**9}
_DIGITS = {word: value for word, value in _UNITS.items() if value < 10} | {"oh": 0}
_STARTS = frozenset(_UNITS | _TENS | _SCALES | _ORDINALS) | {"a", "an", "half", "point"}
_AFTER_DIGITS = frozenset({*_SCALES, *_MONEY_SCALES, *_SUFFIXES, "point", "and", "-"})
_CUES = _STARTS | _AFTER_DIGITS | _OTHER_SPELLINGS.keys()
_BEFORE_PRONOUN_ONE = frozenset(
    (
        "which each this that the no any every another other last next first second third new old same big bigger "
        "biggest small smaller smallest larger largest"
    ).split()
)

Found = tuple[fmpq, int]


def join_number_words(line: str, tokens: list[Token], scope: Scope) -> list[Token]:
    if _CUES.isdisjoint([token.text.lower() for token in tokens]) or not any(token.is_word for token in tokens):
        return tokens
    reader = _Reader(tokens, scope)
    joined: list[Token] = []
    end = 0
    for start in reader.possible_starts():
        found = reader.number(start) if start >= end else None
        if found is None or (found[1] == start + 1 and tokens[start].number is not None):
            continue
        joined += tokens[end:start]
        value, end, subtype = found
        token = number_token(line, (tokens[start].span[0], tokens[end - 1].span[1]), value, subtype)
        token.comma = tokens[start].comma
        token.incidental = subtype is Subtype.ORDINAL or (reader.word(start) in ("a", "an") and value < 100)
        joined.append(token)
    return joined + tokens[end:]


class _Reader:
    """Each method reads one form at a position, and gives its value and the position after it."""

    def __init__(self, tokens: list[Token], scope: Scope) -> None:
        self.tokens = tokens
        self.words = [token.text.lower() for token in tokens]
        for at, word in enumerate(self.words[1:]):
            if word in _OTHER_SPELLINGS and (tokens[at].number is not None or self.words[at] in _UNITS | _TENS):
                self.words[at + 1] = _OTHER_SPELLINGS[word]
        if scope.variables or scope.formulas:
            # A user's name is no number word, but "a third" is still one beside a variable a.
            for at, token in enumerate(tokens):
                if token.is_word and token.text != "a" and scope.defines(token.text):
                    self.words[at] = "_"

    def possible_starts(self) -> list[int]:
        """Number words, and whatever stands just before a word that can go on from digits."""
        following = [*self.words[1:], ""]
        return [at for at, word in enumerate(self.words) if word in _STARTS or following[at] in _AFTER_DIGITS]

    def word(self, at: int) -> str:
        return self.words[at] if 0 <= at < len(self.words) else ""

    def past_hyphen(self, at: int) -> int:
        if self.word(at) != "-" or at + 1 == len(self.tokens):
            return at
        before, hyphen, after = self.tokens[at - 1 : at + 2]
        return at + 1 if before.touches(hyphen) and hyphen.touches(after) else at

    def number(self, at: int) -> tuple[fmpq, int, Subtype] | None:
        digits, word = self.tokens[at].number, self.word(at)
        if digits is not None:
            return (
                None
                if self.tokens[at].subtype is Subtype.ORDINAL
                else (*self.after_digits(digits, at), Subtype.DEFAULT)
            )
        if word not in _STARTS:
            return None
        if word == "half" and self.word(at + 1) == "a" and (size := (_SCALES | {"dozen": 12}).get(self.word(at + 2))):
            return fmpq(size, 2), at + 3, Subtype.DEFAULT
        if word == "a" and self.word(at + 1) == "dozen":
            return fmpq(12), at + 2, Subtype.DEFAULT
        if fraction := self.fraction(at):
            value, end = fraction
            if self.word(end) == "of" and self.word(end + 1) == "a" and self.word(end + 2) in _SCALES:
                return *self.scaled(value, end + 2), Subtype.DEFAULT
            return value, end, Subtype.FRACTION
        if word in _ORDINALS:
            return fmpq(_ORDINALS[word]), at + 1, Subtype.ORDINAL
        if word == "point":
            value, end = self.decimals(fmpq(0), at)
            return (*self.scaled(value, end), Subtype.DEFAULT) if end > at else None
        if not (whole := self.cardinal(at)):
            return None
        value, end = whole
        last = self.past_hyphen(end)
        is_duration = self.word(last) == "second" and self.word(at - 1) != "the"
        if self.word(end - 1) in _TENS and 0 < _ORDINALS.get(self.word(last), 0) < 10 and not is_duration:
            return value + _ORDINALS[self.word(last)], last + 1, Subtype.ORDINAL
        value, end = self.and_fraction(*self.decimals(value, end))
        if end == at + 1 and word == "one" and self.is_pronoun(at):
            return None
        return *(self.scaled(value, end) if end > whole[1] else (value, end)), Subtype.DEFAULT

    def is_pronoun(self, at: int) -> bool:
        before = self.word(at - 1)
        return before in _BEFORE_PRONOUN_ONE and (before != "that" or self.word(at + 1) in ("", "?", "."))

    def after_digits(self, value: fmpq, at: int) -> Found:
        following = self.word(at + 1)
        if following and self.tokens[at].touches(self.tokens[at + 1]):
            if following in _SUFFIXES:
                return value * _SUFFIXES[following], at + 2
            if following in _MONEY_SCALES and self.word(at - 1) in CURRENCIES:
                return value * _MONEY_SCALES[following], at + 2
        if following == "point" and self.word(at + 2).isdecimal() and len(self.word(at + 2)) < 20 and value.q == 1:
            return self.scaled(value + fmpq(int(self.word(at + 2)), 10 ** len(self.word(at + 2))), at + 3)
        return self.scaled(*self.and_fraction(value, at + 1))

    def below_hundred(self, at: int) -> tuple[int, int] | None:
        if self.word(at) in _TENS:
            following = self.past_hyphen(at + 1)
            unit = _UNITS.get(self.word(following), 0)
            return (_TENS[self.word(at)] + unit, following + 1) if 0 < unit < 10 else (_TENS[self.word(at)], at + 1)
        return (_UNITS[self.word(at)], at + 1) if self.word(at) in _UNITS else None

    def cardinal(self, at: int, below: int = _ABOVE_ALL_SCALES) -> Found | None:
        """The longest whole number whose scale words are all under `below`."""
        if self.word(at) == "a" and self.word(at + 1) in _SCALES:
            value, end = fmpq(1), at + 1
        elif self.word(at) in _SCALES and below == _ABOVE_ALL_SCALES:
            value, end = fmpq(1), at
        elif small := self.below_hundred(at):
            value, end = fmpq(small[0]), small[1]
        else:
            return None
        while value < (scale := _SCALES.get(self.word(self.past_hyphen(end)), 0)) < below:
            value, end = value * scale, self.past_hyphen(end) + 1
            joined = self.word(end) == "and"
            start = end + joined
            rest = self.cardinal(start, scale) if self.word(start) != "a" else None
            if not rest or self.fraction(start):
                continue
            # "one hundred and two hundred" is two numbers, "one hundred and two thousand" is one.
            if scale <= _SCALES.get(self.word(rest[1]), 0) <= value:
                break
            value, end = value + rest[0], rest[1]
        return value, end

    def decimals(self, whole: fmpq, at: int) -> Found:
        if self.word(at) != "point":
            return whole, at
        end = at + 1
        if self.word(end) not in _DIGITS and (pair := self.below_hundred(end)):
            return whole + fmpq(pair[0], 100), pair[1]
        while self.word(end) in _DIGITS:
            end += 1
        digits = "".join(str(_DIGITS[word]) for word in self.words[at + 1 : end])
        return (whole + fmpq(fmpz(digits), fmpz(10) ** len(digits)), end) if digits else (whole, at)

    def fraction(self, at: int) -> Found | None:
        top = (1, at + 1) if self.word(at) in ("a", "an") else self.below_hundred(at)
        if top is None:
            return None
        count, end = top[0], self.past_hyphen(top[1])
        name = self.word(end)
        if count == 1 and name in _PARTS:
            return fmpq(1, _PARTS[name]), end + 1
        hyphenated = end > top[1] and count < 20
        if count > 1 and name.removesuffix("s") in _PARTS and (name.endswith("s") or hyphenated):
            return fmpq(count, _PARTS[name.removesuffix("s")]), end + 1
        return None

    def and_fraction(self, whole: fmpq, at: int) -> Found:
        conjunction = self.past_hyphen(at)
        fraction = self.word(conjunction) == "and" and whole.q == 1 and self.fraction(self.past_hyphen(conjunction + 1))
        # In "add 7 and a third of 9" the fraction belongs to the 9.
        if not fraction or (self.word(fraction[1]) == "of" and self.word(at - 2) not in ("", "is", "what's", "whats")):
            return whole, at
        return whole + fraction[0], fraction[1]

    def scaled(self, value: fmpq, at: int) -> Found:
        last = at + _MOST_SCALE_WORDS
        while self.word(at) in _SCALES and at < last:
            value, at = value * _SCALES[self.word(at)], at + 1
        return value, at
