"""Finds units: by pint's name, or by anything that people call them."""

from functools import cache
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
    if len(spelling) == 1 or spelling == "US":
        return ()
    lower = spelling.lower()
    if found := exact.get(lower) or tuple(dict.fromkeys(r for other in folded.get(lower, ()) for r in exact[other])):
        return found
    return exact.get(" ".join(map(corrected, spelling.split(" "))), ())


def opens_phrase(word: str) -> bool:
    openings = _index().openings
    return word.lower() in openings or (word not in _index().exact and corrected(word) in openings)
