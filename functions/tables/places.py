"""Which time zone a name stands for. Cities, states and countries are in places.tsv; the rest is here."""

import unicodedata
from functools import cache
from typing import NamedTuple

from curious.functions.tables import beside, read_text

# Hours east of Greenwich. Where there are several, the reply offers each.
ABBREVIATIONS: dict[str, tuple[float, ...]] = {
    "UTC": (0,), "GMT": (0,), "ZULU": (0,), "WET": (0,), "WEST": (1,), "BST": (1,), "CET": (1,), "CEST": (2,),
    "EET": (2,), "EEST": (3,), "MSK": (3,), "WAT": (1,), "CAT": (2,), "SAST": (2,), "EAT": (3,), "GST": (4,),
    "PKT": (5,), "IST": (5.5, 1, 2), "IDT": (3,), "NPT": (5.75,), "ICT": (7,), "WIB": (7,), "WITA": (8,),
    "SGT": (8,), "HKT": (8,), "PHT": (8,), "MYT": (8,), "JST": (9,), "KST": (9,), "AWST": (8,), "ACST": (9.5,),
    "ACDT": (10.5,), "AEST": (10,), "AEDT": (11,), "NZST": (12,), "NZDT": (13,), "HST": (-10,), "AKST": (-9,),
    "AKDT": (-8,), "PST": (-8,), "PDT": (-7,), "MST": (-7,), "MDT": (-6,), "CST": (-6,), "CDT": (-5,),
    "EST": (-5,), "EDT": (-4,), "AST": (-4, 3), "ADT": (-3,), "NST": (-3.5,), "NDT": (-2.5,), "BRT": (-3,),
    "ART": (-3,),
}  # fmt: skip
ALSO_WORDS = frozenset({"WET", "WEST", "CAT", "EAT", "ART", "WAT"})
SHORT_NAMES = {
    "ET": "America/New_York",
    "CT": "America/Chicago",
    "MT": "America/Denver",
    "PT": "America/Los_Angeles",
    "AET": "Australia/Sydney",
    "NZT": "Pacific/Auckland",
}
_OTHER_NAMES = {
    "ET": "eastern,us eastern,east coast,us east coast",
    "CT": "central,us central",
    "MT": "mountain,us mountain",
    "PT": "pacific,us pacific,west coast,us west coast,silicon valley,bay area",
    "EST": "eastern standard",
    "EDT": "eastern daylight",
    "CST": "central standard",
    "CDT": "central daylight",
    "MST": "mountain standard",
    "MDT": "mountain daylight",
    "PST": "pacific standard",
    "PDT": "pacific daylight",
    "GMT": "greenwich mean,greenwich",
    "UTC": "universal,coordinated universal",
    "BST": "british summer",
    "CEST": "central european summer",
    "JST": "japan standard",
    "brussels": "central european,central europe",
    "india": "indian,india standard,indian standard,goa",
    "united kingdom": "uk,britain,great britain,british",
    "united states": "us,usa,america,united states of america",
    "united arab emirates": "uae,emirates",
    "new zealand": "nz",
    "netherlands": "holland",
    "czechia": "czech republic",
    "turkey": "turkiye",
    "south korea": "korea",
    "myanmar": "burma",
    "new york city": "nyc,ny",
    "los angeles": "la",
    "san francisco": "sf",
    "las vegas": "vegas",
    "philadelphia": "philly",
    "district of columbia": "dc,washington dc",
    "hong kong": "hk",
    "rio de janeiro": "rio",
    "mumbai": "bombay",
    "kolkata": "calcutta",
    "chennai": "madras",
    "bengaluru": "bangalore",
    "beijing": "peking",
    "ho chi minh city": "saigon",
    "kyiv": "kiev",
    "koln": "cologne",
    "frankfurt am main": "frankfurt",
    "denpasar": "bali",
    "makkah": "mecca",
    "new south wales": "nsw",
    "british columbia": "bc",
}
ALIASES = {alias: name for name, aliases in _OTHER_NAMES.items() for alias in aliases.split(",")}


class Place(NamedTuple):
    zone: str
    rank: int
    country: str
    region: str


def folded(name: str) -> str:
    """Without case, accents, punctuation or a leading article."""
    letters = unicodedata.normalize("NFKD", name.lower().replace("ł", "l").replace("ø", "o").replace("ı", "i"))
    kept = "".join(" " if c in "-_," else c for c in letters if not unicodedata.combining(c) and c not in ".'’‘")
    return " ".join("st" if word == "saint" else word for word in kept.split()).removeprefix("the ")


def places_named(name: str) -> list[Place]:
    """The usual one first. The name is `folded`, and may end in its state or country."""
    if found := _row(name):
        return found
    words = name.split()
    for cut in range(len(words) - 1, 0, -1):
        if namesakes := _row(" ".join(words[:cut])):
            where = " ".join(words[cut:])
            areas = {(area.country, area.region) for area in _row(where)} | {("US", where.upper())}
            inside = [place for place in namesakes if {(place.country, place.region), (place.country, "")} & areas]
            return [place._replace(rank=place.rank - inside[0].rank) for place in inside]
    return []


def iana_name(text: str) -> str | None:
    """As the database spells it."""
    return _iana_names().get(text.lower())


def _row(name: str) -> list[Place]:
    cells = (cell.split(",") for cell in _rows().get(ALIASES.get(name, name), "").split())
    return [Place(zone, int(rank), country, region) for zone, rank, country, region in cells]


@cache
def _rows() -> dict[str, str]:
    lines = read_text(beside(__file__, "places.tsv")).splitlines()
    return dict(line.split("\t", 1) for line in lines if line[0] != "#")


@cache
def _iana_names() -> dict[str, str]:
    import tzdata  # type: ignore[import-untyped]

    return {name.lower(): name for name in read_text(beside(tzdata.__file__, "zones")).split()}
