"""What the parser can hold against the network's best reading, however sure the network is."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from itertools import pairwise

from curious.engine.language.program import Call, ListOf, Program, call, is_call, walk
from curious.engine.learner.counting import impossible_count, overfills_a_period
from curious.engine.learner.dimensions import has_odd_unit, misses_what_is_asked, per_period
from curious.engine.learner.measures import Measures
from curious.engine.learner.passed_over import passed_over
from curious.engine.learner.periods import in_periods
from curious.engine.learner.reading import Reading, Variant, is_story, left_out
from curious.engine.learner.scales import (
    as_distance,
    converts_time_itself,
    foreign_measure,
    loses_a_half,
    with_money_alone,
)
from curious.engine.parsing.lookalikes import rising_pairs
from curious.engine.parsing.tokens import Subtype, Tag, Token, Type
from curious.engine.system.records import replace
from curious.functions import Number
from curious.functions.values.natives import datum
from curious.functions.values.quantity import Quantity
from curious.functions.values.showing import rational

# Words stand in for these, so the network has learned them. Any other mathematical sign would be lost on it.
_READ_SIGNS = frozenset("+=×÷<>~|→√∛≈")
UNCLEAR_COMMAS = "The commas may part numbers or group thousands."
_UNLIKE = "The numbers are in different units."
_MOST_WORDS_WITHOUT_ASIDES = 9
_ASKS_AN_AMOUNT = r"\bhow (?:many|long|far|old|tall|much (?!is|does|would))"
_SIGNED = r"\b(?:minus|subtract|negative|degrees?|temperature|profit|balance|net|change|score|points)\b|°"
_IN_NAMES = (1, 2, -2, 3, 10)  # "one over", "base two", "to the power of 3"
_STEPS = frozenset("doubling doubled tripling tripled halving halved squaring squared cubing cubed".split())
_NO_ENDINGS = frozenset({"the", "than", "if", "their", "between"}) | {
    f"{verb} {subject}" for verb in ("did", "does", "will", "if") for subject in ("he", "she", "they")
}
_MIXED_NAME = r"\b(?:(?:greatest|highest|largest) common multiple|(?:least|lowest|smallest) common (?:factor|divisor))"


def checked(readings: list[Reading], measures: Measures, evaluated: Callable[[Reading], Reading]) -> list[Reading]:
    best, in_story = readings[0], is_story(measures.tokens, readings[0])
    if not best.computes:
        return readings

    def variant(program: Program) -> Reading:
        return evaluated(replace(best, program=program, value=None, evaluation=None, misfits=False))

    rate = per_period(best.program, measures.tokens) if best.misfits else None
    if rate and (as_rate := variant(rate)).value is not None:
        best = as_rate
    first, *rivals = _with_units(best, measures, variant, in_story=in_story)
    firsts = in_periods(_in_scale(first, measures.tokens, variant) + rivals, measures.tokens, variant)
    if objection := _objection(firsts[0], best.program, measures.tokens, in_story=in_story):
        firsts[0] = firsts[0].doubted(objection)
    if (total := sum(first.confidence for first in firsts)) > best.confidence:  # they are one reading, split
        firsts = [replace(first, confidence=first.confidence * best.confidence / total) for first in firsts]
    others = (other for other in readings[1:] if all(other.program != first.program for first in firsts))
    least = min(first.confidence for first in firsts)  # so that the order is still that of the confidences
    return firsts + [replace(other, confidence=least) if other.confidence > least else other for other in others]


def _objection(reading: Reading, written: Program, tokens: Sequence[Token], *, in_story: bool) -> str:
    """The first that holds. `written` is the reading's program before its units and periods were mended."""
    text = " ".join(token.text.lower() for token in tokens)
    return (
        _on_marks(tokens)
        or _on_the_unit(reading, tokens)
        or _on_repeats(written)
        or _on_the_sign(reading, tokens, text)
        or _on_names(text)
        or _on_bits(written, tokens, text)
        or _on_steps(written, tokens)
        or impossible_count(reading, tokens)
        or overfills_a_period(tokens)
        or _on_the_ending(tokens)
        or _on_nesting(written, text)
        or passed_over(reading, tokens)
        or ("" if in_story else _on_what_is_left(reading, tokens))
    )


def _with_units(bare: Reading, measures: Measures, variant: Variant, *, in_story: bool) -> list[Reading]:
    """A reading on bare numbers gets the unit that they work out to, or else a rival that minds their units."""
    asked = measures.as_share(bare.program) or measures.as_price(bare.program, bare.value)
    if asked and (shown := variant(asked)).value is not None:
        bare = shown
    if measures.mixes_shares(bare.program):
        return [bare.doubted(_UNLIKE)]
    if not measures.dropped_units(bare.program):
        return [bare]
    measured = variant(measures.carried(bare.program, everywhere=True))
    target = None if in_story or measured.value is None else measures.ignored_target(bare.program, measured.value)
    if target:
        return [variant(call("convert", measured.program, target)).doubted(), bare.doubted()]
    mixes = not in_story and measured.value is not None and measures.mixes_scales(bare.program)
    mixes = mixes or measures.prices_power(bare.program)
    adds_unlike = measures.adds_unlike(bare.program)
    if adds_unlike and not in_story and not measures.counts_things and not measures.may_convert(bare.program):
        return [measured]
    if mixes or adds_unlike:
        both = [reading.doubted(_UNLIKE) for reading in (measured, bare)]
        return both[::-1] if (in_story and measured.value is None) or (adds_unlike and measures.counts_things) else both
    if bare.value is None or measured.value is None or (measured.evaluation and measured.evaluation.rivals):
        return [bare]
    if measures.suits(bare.value, measured.value, in_story=in_story):
        return [measured]
    priced = variant(with_money_alone(measured.program))
    return [priced if priced.value is not None and measures.suits(bare.value, priced.value, in_story=True) else bare]


def _in_scale(reading: Reading, tokens: Sequence[Token], variant: Variant) -> list[Reading]:
    if reading.value is None:
        return [reading]
    if word := foreign_measure(reading.program, tokens):
        return [reading.doubted(f"These are US measures, but you wrote “{word}”.")]
    if loses_a_half(reading.program, tokens):
        return [reading.doubted("The fraction may belong to the unit before it.")]
    if (far := as_distance(reading.program)) and (rival := variant(far)).value is not None:
        return [either.doubted("The k may be kilometres or thousands.") for either in (rival, reading)]
    if converts_time_itself(reading.program):
        plain = variant(with_money_alone(reading.program))
        if plain.value is None or not datum(plain.value).numbers()[0].same(datum(reading.value).numbers()[0]):
            return [reading.doubted(_UNLIKE)]
        return [replace(reading, program=plain.program, value=plain.value, evaluation=plain.evaluation)]
    return [reading]


def _on_the_unit(reading: Reading, tokens: Sequence[Token]) -> str:
    if has_odd_unit(reading.program, reading.value):
        return "The units do not cancel."
    return "This may not be what is asked for." if misses_what_is_asked(reading, tokens) else ""


def _on_the_sign(reading: Reading, tokens: Sequence[Token], text: str) -> str:
    """Nobody has -5 apples left, or is -25 cm taller: the story is impossible, or it was misread."""
    if not (isinstance(reading.value, Number | Quantity) and re.search(_ASKS_AN_AMOUNT, text)):
        return ""
    is_signed = re.search(_SIGNED, text) or any(token.subtype is Subtype.NEGATIVE for token in tokens)
    subtracts = any(is_call(node, "subtraction") for node in walk(reading.program))
    return "This comes to less than nothing." if subtracts and reading.value.sign() < 0 and not is_signed else ""


def _on_names(text: str) -> str:
    mixed = re.search(_MIXED_NAME, text) if "common" in text else None  # most questions need not compile it
    return f"“{mixed[0]}” mixes two names." if mixed else ""


def _on_the_ending(tokens: Sequence[Token]) -> str:
    words = [token.text.lower() for token in tokens[-3:] if token.text != "?"]
    breaks_off = words[-1:] and (words[-1] in _NO_ENDINGS or " ".join(words[-2:]) in _NO_ENDINGS)
    return "The question seems to break off." if breaks_off and len(tokens) > _MOST_WORDS_WITHOUT_ASIDES else ""


def _on_nesting(program: Program, text: str) -> str:
    """f(f(3)) takes two substitutions."""
    is_nested = "( f (" in text or "( g (" in text
    once = is_nested and sum(is_call(node, "substitute") for node in walk(program)) == 1
    return "One function is inside another." if once else ""


def _on_bits(program: Program, tokens: Sequence[Token], text: str) -> str:
    if "complement" not in text:
        return ""
    bits = {token.span for token in tokens if len(token.text) > 4 and not token.text.strip("01")}
    sums = (node for node in walk(program) if isinstance(node, Call) and node.name in ("addition", "subtraction"))
    return "The ones and zeros may be bits." if any(term.span in bits for s in sums for term in s.arguments) else ""


def _on_steps(program: Program, tokens: Sequence[Token]) -> str:
    """One function of a list cannot also have doubled its items."""
    match [node for node in walk(program) if isinstance(node, Call)]:
        case [Call(name, [ListOf()])] if "square" not in name and "cube" not in name:
            if step := next((token.text for token in left_out(program, tokens) if token.text.lower() in _STEPS), ""):
                return f"“{step}” is not used."
    return ""


def _on_repeats(program: Program) -> str:
    """The words may only name what a typed `d/dx` already does."""
    written = (node for node in walk(program) if is_call(node, "derivative") and not node.span)
    repeats = any(is_call(part, "derivative") and part.span for node in written for part in walk(node))
    return "The derivative is typed as well as asked for." if repeats else ""


def _on_what_is_left(reading: Reading, tokens: Sequence[Token]) -> str:
    left = left_out(reading.program, tokens)
    for token in left:
        is_dated = token.type is Type.MOMENT and any(map(str.isdigit, token.text))
        is_sign = token.is_symbol and token.text not in _READ_SIGNS and unicodedata.category(token.text[0]) == "Sm"
        if is_dated or is_sign or (token.text and token.tag in (Tag.ALGEBRA, Tag.EQUATION)):
            return f"“{token.text[:40]}” is not used."
    is_short = sum(token.is_word for token in tokens) <= _MOST_WORDS_WITHOUT_ASIDES
    is_left = any(rational(number) not in _IN_NAMES for number in reading.unused)
    return "A number is not used." if (is_left and is_short) or _skips_a_term(reading, tokens, left) else ""


def _skips_a_term(reading: Reading, tokens: Sequence[Token], left: Sequence[Token]) -> bool:
    """Whether a sum leaves out a measure that stands between two of its terms."""
    if not reading.unused or not any(is_call(n, "addition") or is_call(n, "sum") for n in walk(reading.program)):
        return False
    spans = {token.span for token in left}
    quantities = [token for token in tokens if token.tag is Tag.QUANTITY]
    used = [at for at, token in enumerate(quantities) if token.span not in spans]
    return any(after - before > 1 for before, after in pairwise(used))


def _on_marks(tokens: Sequence[Token]) -> str:
    """The network sees neither the size of a number nor the spaces around a sign."""
    for first, mark, second in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if first.number is None:
            continue
        if mark.text == "…" or (mark.text in (".", ",") and second.text in ("…", ".")):
            return "The ellipsis is not read."
        if mark.text == "," and second.text.startswith("00") and first.touches(mark) and mark.touches(second):
            return UNCLEAR_COMMAS
    for low, _, high in rising_pairs(tokens):
        if Tag.QUANTITY in (tokens[low].tag, tokens[high].tag):
            return f"{tokens[low].text}-{tokens[high].text} may be a range."
    return ""
