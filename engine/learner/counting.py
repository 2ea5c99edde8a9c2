"""Counts that cannot be. The network never sees a number's size, so it cannot tell."""

import re
from collections.abc import Sequence
from itertools import pairwise

from curious.engine.language.program import Literal, usual_reading
from curious.engine.learner.reading import Reading, left_out
from curious.engine.parsing.tokens import Subtype, Tag, Token
from curious.functions import Number
from curious.functions.values.quantity import Quantity
from curious.functions.values.showing import rational

NEVER_IN_PARTS = frozenset(
    """people persons children kids men women boys girls students pupils friends guests workers players customers
    passengers teachers members visitors employees adults campers runners drivers families teams classes animals birds
    dogs cats puppies kittens cows horses sheep goats ducks hens frogs bees cars vans trucks buses coaches taxis bikes
    boats houses tents chairs seats tables trees marbles balloons coins tickets stamps stickers cards balls toys shirts
    pens pencils crayons photos""".split()
)
_MOST = {frozenset({("hour", 1), ("day", -1)}): 24, frozenset({("day", 1), ("week", -1)}): 7}
_QUALIFIERS = ("more", "fewer", "new", "other")
_MEAN = frozenset("average averages mean expected expect typical per".split())
_PLURAL = r"[a-z]{2,}[^siu]s"
_MAY_BE_BELOW_ZERO = frozenset("times equals gives makes units points steps places spaces floors levels goals".split())


def impossible_count(reading: Reading, tokens: Sequence[Token]) -> str:
    """Why the reading is not sure, if it uses or gives a count that nobody could have."""
    words = [token.text.lower() for token in tokens]
    if "how" not in words or not reading.is_arithmetic:
        return ""
    may_be_mean = not _MEAN.isdisjoint(words)
    for at, token in enumerate(tokens):
        noun = _noun(words, at + 1) if token.is_numeric else ""
        if noun and _is_impossible(token, noun, may_be_mean) and token not in left_out(reading.program, tokens):
            return f"There cannot be {token.text} {noun}."
    asked = [_noun(words, at + 2) for at, pair in enumerate(pairwise(words)) if pair == ("how", "many")]
    result = None if reading.value is None else rational(reading.value)
    if asked and asked[-1] in NEVER_IN_PARTS and result is not None and result.q != 1 and not may_be_mean:
        return f"This is no whole number of {asked[-1]}."
    return ""


def overfills_a_period(tokens: Sequence[Token]) -> str:
    """As "27 hours a day" does."""
    for token in tokens:
        measure = usual_reading(token.measure) if token.measure and token.tag is Tag.QUANTITY else None
        if isinstance(measure, Literal) and isinstance(rate := measure.value, Quantity) and _is_too_much(rate):
            return f"There cannot be {rate.brief(6)}."
    return ""


def _is_too_much(rate: Quantity) -> bool:
    most = _MOST.get(frozenset(rate.unit.terms))
    return most is not None and Number.of(most) < rate.number


def _noun(words: Sequence[str], at: int) -> str:
    return next((word for word in words[at : at + 2] if word not in _QUALIFIERS), "")


def _is_impossible(count: Token, noun: str, may_be_mean: bool) -> bool:
    if count.tag is Tag.QUANTITY or count.number is None:
        return False
    if count.subtype is Subtype.NEGATIVE:
        return noun in NEVER_IN_PARTS or (bool(re.fullmatch(_PLURAL, noun)) and noun not in _MAY_BE_BELOW_ZERO)
    return noun in NEVER_IN_PARTS and count.number > 1 and count.number.q != 1 and not may_be_mean
