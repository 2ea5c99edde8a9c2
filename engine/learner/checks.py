"""What the parser can hold against the network's best reading, however sure the network is."""

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import replace

from curious.engine.language.program import Program, call
from curious.engine.learner.measures import Measures
from curious.engine.learner.reading import Reading, is_story, left_out
from curious.engine.parsing.tokens import Tag, Token, Type

# Words stand in for these, so the network has learned them. Any other mathematical sign would be lost on it.
_READ_SIGNS = frozenset("+=×÷<>~|→√∛≈")


def checked(readings: list[Reading], measures: Measures, evaluated: Callable[[Reading], Reading]) -> list[Reading]:
    best, in_story = readings[0], is_story(measures.tokens, readings[0])
    if not best.computes:
        return readings

    def variant(program: Program) -> Reading:
        return evaluated(replace(best, program=program, value=None, evaluation=None, misfits=False))

    firsts = _with_units(best, measures, variant, in_story=in_story)
    if not in_story and (lost := _lost(firsts[0], measures.tokens)):
        firsts[0] = _doubted(firsts[0], f"“{lost.text[:40]}” is not used.")
    return firsts + readings[1:]


def _with_units(
    bare: Reading, measures: Measures, variant: Callable[[Program], Reading], *, in_story: bool
) -> list[Reading]:
    """A reading on bare numbers gets the unit that they work out to, or else a rival that minds their units."""
    if (share := measures.as_share(bare.program)) and (shown := variant(share)).value is not None:
        bare = shown
    if not measures.dropped_units(bare.program):
        return [bare]
    measured = variant(measures.carried(bare.program, everywhere=True))
    target = None if in_story or measured.value is None else measures.ignored_target(bare.program, measured.value)
    if target:
        return [_doubted(variant(call("convert", measured.program, target))), _doubted(bare)]
    mixes = not in_story and measured.value is not None and measures.mixes_scales(bare.program)
    adds_unlike = measures.adds_unlike(bare.program)
    if adds_unlike and not in_story and not measures.counts_things and not measures.may_convert(bare.program):
        return [measured]
    if mixes or adds_unlike:
        both = [_doubted(reading, "The numbers are in different units.") for reading in (measured, bare)]
        return both[::-1] if in_story else both
    if bare.value is None or measured.value is None:
        return [bare]
    return [measured if measures.suits(bare.value, measured.value, in_story=in_story) else bare]


def _lost(reading: Reading, tokens: Sequence[Token]) -> Token | None:
    for token in left_out(reading.program, tokens):
        is_dated = token.type is Type.MOMENT and any(map(str.isdigit, token.text))
        is_sign = token.is_symbol and token.text not in _READ_SIGNS and unicodedata.category(token.text[0]) == "Sm"
        if is_dated or is_sign or token.tag in (Tag.ALGEBRA, Tag.EQUATION):
            return token
    return None


def _doubted(reading: Reading, objection: str = "") -> Reading:
    return replace(reading, sure=False, objection=objection, confidence=min(reading.confidence, 0.5))
