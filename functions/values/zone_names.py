"""The zones that a name may stand for, each with its rank: 0 is usual, and several of rank 0 leave it open."""

import re
from collections.abc import Mapping
from functools import lru_cache

from curious.functions.tables import places
from curious.functions.values.zone import LOCAL, OFFSET, Zone, offset_zone

_LONGEST_NAME = 60
_LOCAL_NAMES = ("local", "my time", "my time zone", "my timezone", "my local time", "here")
_ZONE_WORDS = (" time zone", " timezone", " time")


@lru_cache(maxsize=1024)
def zones_named(text: str) -> Mapping[Zone, int]:
    if len(text) > _LONGEST_NAME:
        return {}
    if offset := re.fullmatch(rf"(?:utc|gmt) ?{OFFSET}", text, re.IGNORECASE):
        zone = offset_zone(*offset.groups())
        return {zone: 0} if zone else {}
    if "/" in text:
        key = places.iana_name(text)
        return {Zone(key): 0} if key else {}
    name = whole = places.folded(text)
    for words in _ZONE_WORDS:
        name = name.removesuffix(words)
    if name in _LOCAL_NAMES or whole in _LOCAL_NAMES:
        return {LOCAL: 0}
    zones = abbreviated_zones(places.ALIASES.get(name, name))
    for place in () if zones else places.places_named(name):
        zones.setdefault(Zone(place.zone), place.rank)
    return zones


def abbreviated_zones(text: str) -> dict[Zone, int]:
    name = text.upper()
    if name in places.SHORT_NAMES:
        return {Zone(places.SHORT_NAMES[name]): 0}
    offsets = [int(hours * 3600) for hours in places.ABBREVIATIONS.get(name, ())]
    return {Zone(name, offset) if len(offsets) == 1 else Zone.at_offset(offset): 0 for offset in offsets}
