"""Finds an ingredient by any of its names."""

from functools import cache

from curious.functions.tables.unit_rows import fraction_of, spellings, table_rows
from curious.functions.values.ingredient import Ingredient


@cache
def ingredients() -> dict[str, Ingredient]:
    found: dict[str, Ingredient] = {}
    for grams, names in table_rows("ingredients.txt"):
        entries = names.split(", ")
        ingredient = Ingredient(spellings(entries[0])[-1], fraction_of(grams))
        found |= {_key(name): ingredient for entry in entries for name in spellings(entry)}
    return found


def find_ingredient(name: str) -> Ingredient | None:
    return ingredients().get(_key(name))


def _key(name: str) -> str:
    return " ".join(name.lower().replace("-", " ").replace("'", "").replace("’", "").split())
