"""Finds units: by pint's name, or by anything that people call them."""

from collections import defaultdict
from functools import cache, lru_cache
from typing import NamedTuple

from curious.functions.tables.misspellings import corrected
from curious.functions.tables.unit_rows import currencies, rows, spellings, terms_of
from curious.functions.values.unit import BRITISH, Unit

Readings = tuple[tuple[str, int], ...]  # units by name, each with its rank


class _Index(NamedTuple):
    exact: dict[str, Readings]
    folded: dict[str, list[str]]  # the spellings that each lower-case one may stand for
    openings: set[str]  # the first words of longer spellings, in lower case


@cache
def unit_named(name: str) -> Unit:
    """`day`, `kilowatt_hour`, `EUR`, or a product such as `meter second^-2`."""
    terms: list[tuple[str, int]] = []
    for part, power in terms_of(name):
        row = rows()[part]
        terms += [(n, p * power) for n, p in terms_of(row.definition)] if row.is_product else [(part, power)]
    return Unit(tuple(terms))


@cache
def _entries() -> dict[str, list[tuple[str, str]]]:
    """Each as the tables write it, with its unit's name, under its initial."""
    aliases = [(row.name, row.symbols + row.words) for row in rows().values()]
    aliases += [(code, currency.aliases) for code, currency in currencies().items()]
    aliases += [(name, [f"US {name.replace('_', ' ')}"]) for name in BRITISH]
    entries = defaultdict(list)
    for name, written in aliases:
        for entry in written:
            entries[entry.lower()[:1]].append((entry, name))
    return entries


def _index_for(spelling: str) -> _Index:
    return _index(spelling.lower()[:1])


@lru_cache(maxsize=1024)
def _index(initial: str) -> _Index:
    """A line needs only a few letters' worth, and indexing them all takes 3 ms."""
    exact: dict[str, Readings] = {}
    for entry, name in _entries().get(initial, ()):
        rank = 0
        if "~" in entry:
            entry, rank = entry[:-2], int(entry[-1])
        for spelling in spellings(entry) if "(" in entry or "/" in entry else (entry,):
            known = exact.get(spelling)
            if known is None:
                exact[spelling] = ((name, rank),)
            elif name not in dict(known):
                exact[spelling] = tuple(sorted((*known, (name, rank)), key=lambda reading: reading[1]))
    folded: dict[str, list[str]] = {}
    for spelling in exact:
        if len(spelling) > 1 and not spelling.islower() and spelling not in currencies():
            folded.setdefault(spelling.lower(), []).append(spelling)
    openings = {s.replace("-", " ").partition(" ")[0].lower() for s in exact if " " in s or "-" in s}
    return _Index(exact, folded, openings)


@lru_cache(maxsize=1024)
def readings_of(spelling: str) -> Readings:
    """What a word or phrase may mean, the usual meaning first. Case matters only where it tells units apart."""
    exact, folded, _ = _index_for(spelling)
    if found := exact.get(spelling):
        return found
    if len(spelling) == 1 or spelling == "US":
        return ()
    lower = spelling.lower()
    if found := exact.get(lower) or tuple(dict.fromkeys(r for other in folded.get(lower, ()) for r in exact[other])):
        return found
    meant = " ".join(map(corrected, spelling.split(" ")))
    return _index_for(meant).exact.get(meant, ())


@lru_cache(maxsize=1024)
def opens_phrase(word: str) -> bool:
    exact, _, openings = _index_for(word)
    return word.lower() in openings or (word not in exact and (meant := corrected(word)) in _index_for(meant).openings)
