"""What is only shaped like a sum or an amount: `212-555-0199`, `$20-30`, `1080p`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from flint import fmpq

from curious.engine.language.program import Literal
from curious.engine.language.scope import Scope
from curious.engine.parsing.cursor import END
from curious.engine.parsing.number_words import CURRENCIES
from curious.engine.parsing.quantities import read_quantity
from curious.engine.parsing.tokens import Token
from curious.engine.parsing.unit_words import COUNTABLE, PARTNERS
from curious.functions.tables.unit_rows import currencies
from curious.functions.tables.units import readings_of, unit_named

_LONGEST_LINE = 40  # in tokens
_FEWEST_DIGITS = 7
_CODE = r"""(?x)
    (\+?\d{1,3}[- ]?)?(\(\d{3}\)[- ]?|\d{3}[- ])\d{3}-\d{4}  # telephones
  | \d{3}-0\d{3} | 0\d{2,4}(-\d{3,8}){2} | \+\d{1,3}(-\d{1,4}){2,3}-\d{4}
  | \d{3}-\d\d-\d{4} | \d{4}(-\d{4}){3} | 97[89](-\d{1,7}){3}-\d  # social security, cards, books
"""
_RESOLUTIONS = frozenset("144 240 360 480 576 720 1080 1440 2160 4320".split())


def not_a_sum(tokens: list[Token]) -> str:
    """Why there is nothing to work out, if the line's numbers only name something."""
    if len(tokens) > _LONGEST_LINE:
        return ""
    texts = [token.text for token in tokens]
    if "-" in texts and _is_code(tokens):
        return "This looks like a telephone number or a code. To subtract, put spaces around the minus."
    if "p" in texts and _is_resolution(tokens):
        return "This looks like a video resolution. For money, write “pence”."
    return ""


def range_ends(tokens: list[Token], scope: Scope) -> tuple[list[Token], list[Token]] | None:
    """The line with only the lower end of its range, and with only the higher."""
    if len(tokens) > _LONGEST_LINE or any(token.text == "=" for token in tokens):
        return None
    for low, dash, high in rising_pairs(tokens):
        start = low - (low > 0 and tokens[low - 1].text in CURRENCIES)
        found = read_quantity(tokens, start if start < low and high == dash + 1 else dash + 1, scope)
        unit = [token.text for token in tokens[low + 1 : dash]]
        if not found or unit != [token.text for token in tokens[high + 1 : high + 1 + len(unit)]]:
            continue
        end = max(found[1], high + 1)
        is_joined = start > 0 and tokens[start - 1].touches(tokens[start])
        is_joined |= end < len(tokens) and tokens[end - 1].touches(tokens[end]) and tokens[end].text in "+-^("
        is_fraction = high + 2 < len(tokens) and tokens[high + 1].text == "/" and tokens[high + 2].is_numeric
        if not (is_joined or is_fraction):
            return [*tokens[:low], _in_scale(tokens[low], tokens[high]), *tokens[high + 1 :]], [
                *tokens[:low],
                *tokens[high:],
            ]
    return None


def counts_things(tokens: list[Token]) -> bool:
    """Whether the line is like `8 bars x 6 m`, whose bars are no unit."""
    if len(tokens) != 5 or tokens[1].text not in COUNTABLE or tokens[2].text not in ("x", "×", "*"):
        return False
    readings = () if tokens[4].text in COUNTABLE else readings_of(tokens[4].text)
    fitting = map(unit_named, PARTNERS.get(tokens[1].text, ()))
    return bool(readings) and tokens[4].is_word and not any(map(unit_named(readings[0][0]).measures, fitting))


def _in_scale(low: Token, high: Token) -> Token:
    """The 50 of `50-60k` is thousands too."""
    number = low.number or fmpq(0)
    while high.text[-1].isalpha() and low.text[-1].isdecimal() and number * 1000 < (high.number or 0):
        number *= 1000
    return replace(low, program=Literal(number, low.span))


def rising_pairs(tokens: Sequence[Token]) -> Iterator[tuple[int, int, int]]:
    """The places of two numbers and of the dash between them, where it has no spaces and the first is less."""
    for dash in range(1, len(tokens) - 1):
        if (
            tokens[dash].text == "-"
            and tokens[dash - 1].touches(tokens[dash])
            and tokens[dash].touches(tokens[dash + 1])
        ):
            low = dash - 1 - (dash > 1 and tokens[dash - 1].number is None)
            high = dash + 1 + (dash + 2 < len(tokens) and tokens[dash + 1].text in CURRENCIES)
            if 0 < (tokens[low].number or 0) < (tokens[high].number or 0):
                yield low, dash, high


def _is_code(tokens: list[Token]) -> bool:
    places = [at for at, token in enumerate(tokens) if token.is_numeric]
    if len(places) < 2 or sum(len(tokens[at].text) for at in places) < _FEWEST_DIGITS:
        return False
    start = places[0] - (places[0] > 0 and tokens[places[0] - 1].text in ("(", "+"))
    run = tokens[start : places[-1] + 1]
    text = run[0].text + "".join(" " * (not before.touches(token)) + token.text for before, token in pairwise(run))
    return re.fullmatch(_CODE, text) is not None


def _is_resolution(tokens: list[Token]) -> bool:
    numbers = [(token, after) for token, after in pairwise([*tokens, END]) if token.is_numeric]
    lines = [token.text in _RESOLUTIONS and after.text == "p" and token.touches(after) for token, after in numbers]
    others = [token.text.lower() for (token, _), is_lines in zip(numbers, lines, strict=True) if not is_lines]
    is_money = any(t.text in ("+", "-") or any(name in currencies() for name, _ in readings_of(t.text)) for t in tokens)
    return any(lines) and set(others) <= {"4k", "8k"} and not is_money
