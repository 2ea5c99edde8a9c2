"""What is only shaped like a sum or an amount: `212-555-0199`, `$20-30`, `1080p`."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, product

from flint import fmpq

from curious.engine.language.program import Literal, Program, walk
from curious.engine.language.scope import Scope
from curious.engine.parsing.cursor import END
from curious.engine.parsing.number_words import CURRENCIES
from curious.engine.parsing.quantities import read_quantity
from curious.engine.parsing.tokens import Subtype, Token, text_of
from curious.engine.parsing.unit_words import MULTIPLES
from curious.engine.system.records import replace
from curious.functions.tables.unit_rows import currencies, fraction_of
from curious.functions.tables.units import readings_of
from curious.functions.values.quantity import Quantity

_LONGEST_LINE = 40  # in tokens
_FEWEST_DIGITS = 7
_CODE = r"""(?x)
    (\+?\d{1,3}[- ]?)?(\(\d{3}\)[- ]?|\d{3}[- ])\d{3}-\d{4}  # telephones
  | \d{3}-0\d{3} | 0\d{2,4}(-\d{3,8}){2} | \+\d{1,3}(-\d{1,4}){2,3}-\d{4}
  | \d{3}-\d\d-\d{4} | \d{4}(-\d{4}){3} | 97[89](-\d{1,7}){3}-\d  # social security, cards, books
"""
_SCALED = r"(?i)(?=[0.]*[1-9])(\d[\d,]{0,20}(?:\.\d{1,20})?) *(?!and )[a-z][a-z ]*"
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
    if "0" in texts and "x" in texts and re.search(r"(?<![\w.])0x\d", text_of(tokens)):
        return "This starts like a hexadecimal number, but is none. To multiply by 0, put spaces around the x."
    if "/" in texts and "," in texts and re.search(r"(?i)(?:, ?n/a ?[,)\]]|[(\[]n/a,)", text_of(tokens)):
        return "N/A is no number. Leave it out of the list, or give its value."
    return ""


def range_ends(tokens: list[Token], scope: Scope) -> tuple[list[Token], list[Token]] | None:
    """The line with only the lower end of its range, and with only the higher."""
    if len(tokens) > _LONGEST_LINE or any(token.text == "=" for token in tokens):
        return None
    for low, dash, high in rising_pairs(tokens):
        start = low - (low > 0 and tokens[low - 1].text in CURRENCIES)
        found = read_quantity(tokens, start if start < low and high == dash + 1 else dash + 1, scope)
        after = [token.text for token in tokens[high + 1 : high + 3]]
        unit = [token.text for token in tokens[low + 1 : dash]]
        is_scaled = _is_scaled(tokens[high]) or not MULTIPLES.isdisjoint(after[:1])
        if not (found or is_scaled) or unit != after[: len(unit)]:
            continue
        is_fraction = after[:1] == ["/"] and len(after) > 1 and tokens[high + 2].is_numeric
        is_remainder = tokens[low].text == "1" and after[:1] == ["%"] and low > 0 and tokens[low - 1].text == "("
        if _stands_apart(tokens, start, max(found[1] if found else 0, high + 1)) and not (is_fraction or is_remainder):
            lower = replace(_in_scale(tokens[low], tokens[high]), span=(tokens[low].span[0], tokens[high].span[1]))
            return [*tokens[:low], lower, *tokens[high + 1 :]], [*tokens[:low], *tokens[high:]]
    return _ends_in_two_units(tokens, scope)


def _ends_in_two_units(tokens: list[Token], scope: Scope) -> tuple[list[Token], list[Token]] | None:
    """Of `50p-£1` and `500g-1kg`."""
    for dash in range(2, len(tokens) - 2):
        unit, sign, following = tokens[dash - 1 : dash + 2]
        if not (sign.text == "-" and unit.number is None and unit.touches(sign) and sign.touches(following)):
            continue
        low, high = read_quantity(tokens[:dash], dash - 2, scope), read_quantity(tokens, dash + 1, scope)
        if low and high and _rises(low[0], high[0]) and _stands_apart(tokens, dash - 2, high[1]):
            unit = replace(unit, text="cents") if unit.text == "c" and following.text in CURRENCIES else unit
            return [*tokens[: dash - 1], unit, *tokens[high[1] :]], [*tokens[: dash - 2], *tokens[dash + 1 :]]
    return None


def _rises(low: Program, high: Program) -> bool:
    """By the most usual readings that measure the same thing."""
    lows, highs = ([n.value for n in walk(end) if isinstance(n, Literal)] for end in (low, high))
    for a, b in product(lows, highs):
        if isinstance(a, Quantity) and isinstance(b, Quantity) and a.unit.measures(b.unit):
            return not a.unit.is_temperature and a.number * a.unit.factor < b.number * b.unit.factor
    return False


def _stands_apart(tokens: list[Token], start: int, end: int) -> bool:
    """As a pair in a longer sum with no spaces does not."""
    if start > 0 and tokens[start - 1].touches(tokens[start]) and tokens[start - 1].text not in ("(", "[", ","):
        return False
    if [token.text for token in tokens[end : end + 2]] in ([")", "^"], [")", "²"]):
        return False
    return not (end < len(tokens) and tokens[end - 1].touches(tokens[end]) and tokens[end].text in "+-^(")


def _is_scaled(token: Token) -> bool:
    """As `2 million` is, and `0xff` and `2nd` are not."""
    return bool(re.fullmatch(_SCALED, token.text)) and token.subtype is not Subtype.ORDINAL


def _in_scale(low: Token, high: Token) -> Token:
    """The 50 of `50-60k` is thousands too, and so is the 500 of `500-2 million`."""
    number, top = low.number or fmpq(0), high.number or fmpq(0)
    if (scaled := re.fullmatch(_SCALED, high.text)) and low.text[-1].isdecimal():
        number *= top / fraction_of(scaled[1].replace(",", ""))
        while number >= top:
            number /= 1000
        number = max(number, low.number or number)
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
    return re.fullmatch(_CODE, text_of(tokens[start : places[-1] + 1])) is not None


def _is_resolution(tokens: list[Token]) -> bool:
    numbers = [(token, after) for token, after in pairwise([*tokens, END]) if token.is_numeric]
    lines = [token.text in _RESOLUTIONS and after.text == "p" and token.touches(after) for token, after in numbers]
    others = [token.text.lower() for (token, _), is_lines in zip(numbers, lines, strict=True) if not is_lines]
    is_money = any(t.text in ("+", "-") or any(name in currencies() for name, _ in readings_of(t.text)) for t in tokens)
    return any(lines) and set(others) <= {"4k", "8k"} and not is_money
