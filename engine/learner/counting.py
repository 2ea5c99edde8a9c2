"""Counts that cannot be. The network never sees a number's size, so it cannot tell."""

import re
from collections.abc import Sequence
from itertools import pairwise

from curious.engine.language.program import Literal, usual_reading
from curious.engine.learner.period_words import word_at
from curious.engine.learner.reading import Reading, left_out
from curious.engine.parsing.tokens import Tag, Token
from curious.engine.parsing.unit_words import PER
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
_SIGNED = frozenset(
    "times equals gives makes units points steps places spaces floors levels goals score scores scored net".split()
)
_SEVERAL = frozenset("team crew staff we our total combined together between".split())


def impossible_count(reading: Reading, tokens: Sequence[Token]) -> str:
    """Why the reading is not sure, if it uses or gives a count that nobody could have."""
    words = [token.text.lower() for token in tokens]
    if "how" not in words or not reading.is_arithmetic:
        return ""
    may_be_mean, numbers = not _MEAN.isdisjoint(words), [token.number for token in tokens]
    for at, number in enumerate(numbers):
        if number is None or tokens[at].tag is Tag.QUANTITY or (number >= 0 and number.q == 1):
            continue
        noun = _noun(words, at + 1)
        if number < 0:
            is_counted = noun in NEVER_IN_PARTS or bool(re.fullmatch(_PLURAL, noun) and _SIGNED.isdisjoint(words))
        else:
            is_rate = word_at(tokens, at + 2) in (*PER, "of")
            is_counted = noun in NEVER_IN_PARTS and number > 1 and not (may_be_mean or is_rate)
        if is_counted and tokens[at] not in left_out(reading.program, tokens):
            return f"There cannot be {tokens[at].text} {noun}."
    asked = [_noun(words, at + 2) for at, pair in enumerate(pairwise(words)) if pair == ("how", "many")]
    result = None if reading.value is None or may_be_mean else rational(reading.value)
    is_broken = result is not None and result.q != 1 and not any(n and n > 1 and n.q != 1 for n in numbers)
    return f"This is no whole number of {asked[-1]}." if is_broken and asked and asked[-1] in NEVER_IN_PARTS else ""


def overfills_a_period(tokens: Sequence[Token]) -> str:
    """As "27 hours a day" does, unless several people work them."""
    for token in tokens:
        measure = usual_reading(token.measure) if token.measure and token.tag is Tag.QUANTITY else None
        if isinstance(measure, Literal) and isinstance(rate := measure.value, Quantity) and _is_too_much(rate):
            return f"There cannot be {rate.brief(6)}." if _SEVERAL.isdisjoint(t.text.lower() for t in tokens) else ""
    return ""


def _is_too_much(rate: Quantity) -> bool:
    most = _MOST.get(frozenset(rate.unit.terms))
    return most is not None and Number.of(most) < rate.number


def _noun(words: Sequence[str], at: int) -> str:
    return next((word for word in words[at : at + 2] if word not in _QUALIFIERS), "")
