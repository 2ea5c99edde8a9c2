"""Reads the name of an ingredient."""

from curious.engine.language.program import Literal, Program
from curious.functions.tables.ingredients import find_ingredient


def ingredient_named(text: str) -> Program | None:
    ingredient = find_ingredient(text)
    return None if ingredient is None else Literal(ingredient)
