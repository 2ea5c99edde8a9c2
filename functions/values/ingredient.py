"""Ingredients, which a cook measures by volume or by weight."""

from flint import fmpq

from curious.functions.values.natives import Text
from curious.functions.values.protocol import Datum, Kind

_POURED = frozenset("water stock milk buttermilk cream oil vinegar juice wine".split())


class Ingredient(Datum):
    __slots__ = ("grams_per_cup", "name")
    kind = Kind.INGREDIENT

    def __init__(self, name: str, grams_per_cup: fmpq) -> None:
        self.name = name
        self.grams_per_cup = grams_per_cup

    @property
    def is_poured(self) -> bool:
        return self.name.rpartition(" ")[2] in _POURED

    def brief(self, digits: int) -> str:
        return self.name

    def source(self) -> str:
        return Text(self.name).source()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Ingredient) and other.name == self.name

    def __hash__(self) -> int:
        return hash(self.name)
