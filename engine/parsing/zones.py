"""Time zones by city, state, country, abbreviation, IANA name or offset."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from curious.engine.language.program import Literal, Program, either
from curious.engine.parsing.tokens import Token, Type
from curious.engine.system.records import replace

if TYPE_CHECKING:
    from curious.functions.values.zone import Zone

_LONGEST_NAME_TOKENS = 8


def zone_named(text: str) -> Program | None:
    """In any case. Where a name has several zones, the program offers them."""
    from curious.functions.values.zone_names import zones_named  # Most lines need not pay for importing it.

    return zone_program(text, zones_named(text))


def zone_program(name: str, ranks: Mapping["Zone", int]) -> Program | None:
    is_open = list(ranks.values()).count(0) > 1
    readings = [(Literal(zone), rank, f"{name} as {zone.name}" * is_open) for zone, rank in ranks.items()]
    return either(name.lower(), *readings) if readings else None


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
