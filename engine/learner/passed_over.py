"""Words beside a number that change what it measures, where a reading takes no account of them."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from flint import fmpq

from curious.engine.language.program import Call, Literal, Program, children, is_call, walk
from curious.engine.learner.period_words import word_at
from curious.engine.learner.reading import Reading, left_out
from curious.engine.parsing.moments import WEEKDAY_NUMBERS
from curious.engine.parsing.tagging import unit_of
from curious.engine.parsing.tokens import Tag, Token
from curious.functions.values.formatted import Formatted
from curious.functions.values.quantity import Quantity
from curious.functions.values.unit import Unit

_COUNTS = {"gross": 144, "score": 20, "baker's": 13}
_MANY = 100  # "3000 gross" is pay
_AFTER_A_COUNT = frozenset("plus minus times and divided dozen dozens".split())
_PERIODS = {"nightly": "night", "pw": "week", "pcm": "month"}


def passed_over(reading: Reading, tokens: Sequence[Token]) -> str:
    """The first objection, if there is one."""
    for at, token in enumerate(tokens):
        if token.number is None:
            continue
        if found := _on_count(reading.program, tokens, at) or _on_scale(reading.program, tokens, at):
            return found
    found = _on_price(reading.program, tokens) or _on_weekdays(reading.program, tokens) or _on_target(reading, tokens)
    return found or _on_halves(reading.program, tokens) or _on_shares(reading, tokens)


def _on_halves(program: Program, tokens: Sequence[Token]) -> str:
    """The half of "half marathon" belongs to the unit."""
    halves = [token for token in tokens if token.text.lower() == "half"]
    is_taken = bool(halves) and all(token.tag is Tag.UNIT for token in halves)
    return "“half” is used twice." if is_taken and Literal(fmpq(1, 2)) in walk(program) else ""


def _on_shares(reading: Reading, tokens: Sequence[Token]) -> str:
    """Such as "divide 200 in the ratio 3:5", which asks for no one share."""
    words = [token.text.lower() for token in tokens]
    if "ratio" not in words or words[0] not in ("divide", "split", "share") or isinstance(reading.value, list):
        return ""
    after = tokens[words.index("ratio") + 1 :]
    is_whole = all(not token.is_word or token.text in ("of", "to") for token in after)
    return "This is only one of the shares." if is_whole and words[1] != "of" and reading.is_arithmetic else ""


def _on_target(reading: Reading, tokens: Sequence[Token]) -> str:
    """The yards of "half of 100m yards", straight after a measure, where the result is still in metres."""
    amount = reading.value.operand() if isinstance(reading.value, Formatted) else reading.value
    if not isinstance(amount, Quantity) or any(is_call(node, "convert") for node in walk(reading.program)):
        return ""
    for before, token in pairwise(tokens):
        unit = unit_of(token.measure) if token.tag is Tag.UNIT and before.tag is Tag.PART else None
        if unit and unit.measures(amount.unit) and unit != amount.unit and token in left_out(reading.program, tokens):
            return f"“{token.text}” is not used."
    return ""


def _on_count(program: Program, tokens: Sequence[Token], at: int) -> str:
    word, is_few = word_at(tokens, at + 1), tokens[at].tag is not Tag.QUANTITY and (tokens[at].number or 0) < _MANY
    if not (word in _COUNTS and is_few and word_at(tokens, at + 2) in _AFTER_A_COUNT):
        return ""
    return "" if Literal(fmpq(_COUNTS[word])) in walk(program) else f"“{word}” may mean {_COUNTS[word]} of them."


def _on_scale(program: Program, tokens: Sequence[Token], at: int) -> str:
    """The b of 7.9b where the number is taken bare, and a mil that has no other unit of its kind beside it."""
    number, word = tokens[at], word_at(tokens, at + 1)
    if word == "b" and number.touches(tokens[at + 1]):
        is_bare = any(node.span == number.span and node == number.program for node in walk(program))
        return "“b” may mean billion." if is_bare and number.number and not number.measure else ""
    if word != "mil" or not (unit := unit_of(number.measure)):
        return ""
    others = (unit_of(token.measure) for place, token in enumerate(tokens) if word_at(tokens, place + 1) != word)
    return "" if any(other and _shares_a_dimension(unit, other) for other in others) else "“mil” may mean million."


def _shares_a_dimension(unit: Unit, other: Unit) -> bool:
    return not dict(unit.dimension).keys().isdisjoint(dict(other.dimension))


def _on_price(program: Program, tokens: Sequence[Token]) -> str:
    """A price for each night or bag, times weeks or kilograms and nothing else."""
    for product in _whole_products(program):
        places = [at for factor in children(product) for at, t in enumerate(tokens) if _copies(factor, t)]
        units = {at: unit for at in places if (unit := unit_of(tokens[at].measure)) and not unit.is_share}
        prices = [at for at, unit in units.items() if unit.is_money]
        if len(units) == 2 and len(prices) == 1 and (thing := _priced_thing(tokens, prices[0])):
            (measure,) = units.keys() - prices
            words = [word_at(tokens, at).removesuffix("s") for at in range(measure, measure + 4)]
            if thing not in words and units[measure].name != ("day" if thing == "night" else thing):
                return f"The price is for each {thing}."
    return ""


def _whole_products(program: Program) -> Iterator[Program]:
    """Those that are not scaled further."""
    if is_call(program, "multiplication"):
        yield program
    elif not is_call(program, "division"):
        for child in children(program):
            yield from _whole_products(child)


def _copies(node: Program, token: Token) -> bool:
    return node.span is not None and token.measure is not None and node.span in (token.span, token.measure.span)


def _priced_thing(tokens: Sequence[Token], at: int) -> str:
    """The night of "£80 a night", which is no unit."""
    at += 1 + (at + 1 < len(tokens) and tokens[at + 1].tag is Tag.PART)
    if word_at(tokens, at) in ("a", "an", "per", "/") and at + 1 < len(tokens) and tokens[at + 1].is_word:
        return "" if tokens[at + 1].tag else word_at(tokens, at + 1)
    return _PERIODS.get(word_at(tokens, at), "")


def _on_weekdays(program: Program, tokens: Sequence[Token]) -> str:
    """Fridays are not working days, though "but for Saturdays and Sundays" are."""
    if not any(isinstance(node, Call) and "working_days" in node.name for node in walk(program)):
        return ""
    plurals = {t.text.lower()[:-1]: t.text for t in tokens if t.text.lower().endswith("days")}
    named = {day: text for day, text in plurals.items() if day in WEEKDAY_NUMBERS}
    is_usual = named.keys() in ({"saturday", "sunday"}, {"monday", "friday"})
    return f"“{next(iter(named.values()))}” is not used." if named and not is_usual else ""
