"""Finds the dates, clock times and written-out zones of a line, before its numbers are cut."""

import re

from curious.engine.language.scope import Scope
from curious.engine.parsing.moment_words import CLOCK_WORDS, DATE_WORDS, ZONE_STARTS
from curious.engine.parsing.tokens import Token

_KEY_WORDS = DATE_WORDS | CLOCK_WORDS | ZONE_STARTS
_WORD = re.compile("[a-z]+")
_DIGITS_OF_A_MOMENT = re.compile(r"\d(?::\d|([-/.])\d\d?\1\d| ?[ap]\.m|[-/]0\d|\.\d\d +(?:to|until|till) )|0\d/")
_LOWER_CASE = {code: code + 32 for code in range(ord("A"), ord("Z") + 1)}


def find_moments(plain_line: str, scope: Scope) -> list[Token]:
    """In order. A date that does not exist is a token too, whose program fails with the reason."""
    text = plain_line.lower() if plain_line.isascii() else plain_line.translate(_LOWER_CASE)
    has_words = not _KEY_WORDS.isdisjoint(_WORD.findall(text))
    if not has_words and not _DIGITS_OF_A_MOMENT.search(text):
        return []
    from curious.engine.parsing.moment_finder import MomentFinder  # Most lines need not pay for importing it.

    return MomentFinder(plain_line, text, scope, has_words).tokens()
