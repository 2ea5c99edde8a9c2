"""Time zones by city, state, country, abbreviation, IANA name or offset."""

import re
from collections.abc import Sequence
from dataclasses import replace

from curious.engine.language.program import Literal, Program, either
from curious.engine.parsing.tokens import Token, Type
from curious.functions.tables import places
from curious.functions.values.zone import LOCAL, Zone

OFFSET = r"([-+])(\d\d?)(?::?([0-5]\d)|\.(5|75))?"
_FURTHEST_OFFSET_HOURS = 14
_LONGEST_NAME_TOKENS = 8
_LONGEST_NAME = 60
_LOCAL_NAMES = ("local", "my", "my local", "here")
_ZONE_WORDS = (" time zone", " timezone", " time")


def zone_named(text: str) -> Program | None:
    """In any case. Where a name has several zones, the program offers them."""
    if len(text) > _LONGEST_NAME:
        return None
    if offset := re.fullmatch(rf"(?:utc|gmt) ?{OFFSET}", text, re.IGNORECASE):
        return offset_zone(*offset.groups())
    if "/" in text:
        key = places.iana_name(text)
        return Literal(Zone(key)) if key else None
    name = places.folded(text)
    for words in _ZONE_WORDS:
        name = name.removesuffix(words)
    if name in _LOCAL_NAMES:
        return None if text.lower() == "my" else Literal(LOCAL)
    if abbreviated := abbreviated_zone(places.ALIASES.get(name, name)):
        return abbreviated
    ranks = {place.zone: place.rank for place in reversed(places.places_named(name))}
    readings = [(Literal(Zone(key)), rank, f"{text} as {key}") for key, rank in reversed(ranks.items())]
    return either(name, *sorted(readings, key=lambda reading: reading[1])) if readings else None


def abbreviated_zone(text: str) -> Program | None:
    name = text.upper()
    if name in places.SHORT_NAMES:
        return Literal(Zone(places.SHORT_NAMES[name]))
    offsets = [int(hours * 3600) for hours in places.ABBREVIATIONS.get(name, ())]
    readings = [(Literal(Zone(name, offset)), 0, f"{name} as {Zone.at_offset(offset).name}") for offset in offsets]
    return either(name, *readings) if readings else None


def offset_zone(sign: str, hours: str, minutes: str | None, decimals: str | None) -> Program | None:
    """From the groups of OFFSET."""
    seconds = int(float(f"{hours}.{decimals or 0}") * 3600) + int(minutes or 0) * 60
    if seconds > _FURTHEST_OFFSET_HOURS * 3600:
        return None
    return Literal(Zone.at_offset(-seconds if sign == "-" else seconds))


def read_zone(tokens: Sequence[Token], at: int) -> tuple[Program, int] | None:
    """The longest name that starts here, such as "Portland, Oregon" or "UK time", and the position after it."""
    if at >= len(tokens):
        return None
    first = tokens[at]
    if first.type is Type.STRING and isinstance(first.program, Literal):
        value = first.program.value
        quoted = zone_named(value) if isinstance(value, str) else first.program
        return (replace(quoted, span=first.span), at + 1) if quoted else None
    found, text = None, ""
    for end in range(at, min(at + _LONGEST_NAME_TOKENS, len(tokens))):
        token = tokens[end]
        if not token.is_word and (end == at or token.text not in (",", ".", "-", "/")):
            break
        text += token.text if end == at or tokens[end - 1].touches(token) else f" {token.text}"
        # "Gary in Tokyo" does not start with Gary, Indiana.
        if token.is_word and token.text not in ("in", "or", "me") and (zone := zone_named(text)):
            found = replace(zone, span=(first.span[0], token.span[1])), end + 1
    return found
