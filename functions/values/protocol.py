"""What every kind of value can do. A new kind is one module with a `Datum`, and one row of `Kind`."""

from abc import abstractmethod
from collections.abc import Sequence
from enum import StrEnum
from typing import TYPE_CHECKING, Any, ClassVar, TypeAlias

if TYPE_CHECKING:
    from curious.functions.values.number import Number

DEFAULT_DIGITS = 15


class Kind(StrEnum):
    NUMBER = "number"
    INTEGER = "integer"
    LIST = "list"
    STRING = "string"
    BOOLEAN = "boolean"
    QUANTITY = "quantity"
    UNIT = "unit"
    MOMENT = "moment"
    ZONE = "zone"
    INGREDIENT = "ingredient"
    EXPRESSION = "expression"

    @property
    def phrase(self) -> str:
        return _PHRASES.get(self) or f"{'an' if self[0] in 'aeio' else 'a'} {self}"


_PHRASES = {
    Kind.INTEGER: "a whole number",
    Kind.STRING: "text or a whole number",
    Kind.BOOLEAN: "true or false",
    Kind.MOMENT: "a date or a time",
    Kind.ZONE: "a place or a time zone",
}

PlainValue: TypeAlias = int | float | bool | str | list["PlainValue"]


class Datum:
    """Immutable, hashable, and picklable, since long work is done in a child process."""

    __slots__ = ()
    kind: ClassVar[Kind]

    @abstractmethod
    def brief(self, digits: int) -> str:
        """One form, for use inside a sentence or a formula."""

    def display(self, digits: int) -> str:
        """As a result, for people. It starts with `≈` if no exact form is shown."""
        return self.brief(digits)

    def plain(self, digits: int) -> str:
        """The JSON value as ASCII text, for scripts."""
        return str(self.python_value())

    def python_value(self) -> PlainValue:
        """The JSON value."""
        return self.brief(DEFAULT_DIGITS)

    def unit_name(self) -> str | None:
        """The JSON unit."""
        return None

    def in_unit_of(self, other: "Datum", digits: int) -> "Datum | None":
        """This value with the other's JSON unit, if it can have that."""
        return self if self.unit_name() == other.unit_name() else None

    def exact_text(self) -> str | None:
        """The JSON value's exact form as a typed expression, where there is one."""
        return None

    def source(self) -> str:
        """Notation that reads back as this very value. It is asked only of values that are exact."""
        return self.brief(DEFAULT_DIGITS)

    def same(self, other: "Datum") -> bool:
        """Whether two values are equal, as far as their error bounds can tell."""
        return self == other

    def numbers(self) -> Sequence["Number"]:
        """The numbers that it holds. The evaluator judges its exactness and size by them, and refines them."""
        return ()

    def with_numbers(self, numbers: Sequence["Number"]) -> "Value":
        """The same value around other `numbers`."""
        return self

    def operand(self) -> "Value":
        """What a function receives in its place: a value that only asks to be shown some way gives up that wish."""
        return self

    def amount(self) -> "Value":
        """What it stands for where an amount is wanted: a unit is one of itself."""
        return self

    def finisher(self) -> str | None:
        """The function that must be applied before this can be a result, as `2x + x` must be simplified."""
        return None


Value: TypeAlias = Datum | bool | str | list[Any]
