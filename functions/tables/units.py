"""Finds units: by pint's name, or by anything that people call them."""

from functools import cache, lru_cache
from typing import NamedTuple

from curious.functions.tables.unit_rows import currencies, rows, spellings, terms_of
from curious.functions.values.unit import BRITISH, Unit

Readings = tuple[tuple[str, int], ...]  # units by name, each with its rank

# The beginnings of long names that lie far from any ordinary word.
_OFTEN_MISSPELT = tuple("kil centi centa centem centm mil meg gig cel fah far fer tab tea hec".split())
_LEAST_LIKENESS = 0.86
_CLEAR_LEAD = 0.02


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
def _index() -> _Index:
    entries = [(entry, row.name) for row in rows().values() for entry in row.symbols + row.words]
    entries += [(entry, code) for code, currency in currencies().items() for entry in currency.aliases]
    entries += [(f"US {name.replace('_', ' ')}", name) for name in BRITISH]
    exact: dict[str, Readings] = {}
    for entry, name in entries:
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


def readings_of(spelling: str) -> Readings:
    """What a word or phrase may mean, the usual meaning first. Case matters only where it tells units apart."""
    exact, folded, _ = _index()
    if found := exact.get(spelling):
        return found
    if len(spelling) == 1:
        return ()
    lower = spelling.lower()
    if found := exact.get(lower) or tuple(dict.fromkeys(r for other in folded.get(lower, ()) for r in exact[other])):
        return found
    return _misspelt(lower) if lower.startswith(_OFTEN_MISSPELT) and 7 <= len(lower) <= 16 and lower.isalpha() else ()


@lru_cache(maxsize=1024)
def _misspelt(word: str) -> Readings:
    """The one unit that a long word is very nearly the name of."""
    from difflib import SequenceMatcher

    exact = _index().exact
    likeness: dict[Readings, float] = {}
    for name in (name for name in exact if name[:3] == word[:3] and len(name) >= 7 and name.isalpha()):
        likeness[exact[name]] = max(likeness.get(exact[name], 0), SequenceMatcher(None, word, name).ratio())
    best = max(likeness.values(), default=0)
    nearest = [readings for readings, ratio in likeness.items() if ratio > best - _CLEAR_LEAD]
    return nearest[0] if best >= _LEAST_LIKENESS and len(nearest) == 1 else ()


def opens_phrase(word: str) -> bool:
    return word.lower() in _index().openings
