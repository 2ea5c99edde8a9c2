"""Truths, text and lists. Functions handle them as Python's own types; these give them the protocol."""

import re
from collections.abc import Sequence
from itertools import islice
from typing import TYPE_CHECKING

from curious.functions.values.protocol import DEFAULT_DIGITS, Datum, Kind, PlainValue, Value

if TYPE_CHECKING:
    from curious.functions.values.number import Number

_GROUPING = re.compile(r",(?=\d)")


class Truth(Datum):
    __slots__ = ("holds",)
    kind = Kind.BOOLEAN

    def __init__(self, holds: bool) -> None:
        self.holds = holds

    def brief(self, digits: int) -> str:
        return "yes" if self.holds else "no"

    def plain(self, digits: int) -> str:
        return self.source()

    def python_value(self) -> bool:
        return self.holds

    def source(self) -> str:
        return "true" if self.holds else "false"

    def same(self, other: Datum) -> bool:
        return isinstance(other, Truth) and other.holds == self.holds

    def operand(self) -> Value:
        return self.holds


class Text(Datum):
    __slots__ = ("text",)
    kind = Kind.STRING

    def __init__(self, text: str) -> None:
        self.text = text

    def brief(self, digits: int) -> str:
        return self.text

    def source(self) -> str:
        return '"' + self.text.replace("\\", "\\\\").replace('"', '\\"') + '"'

    def same(self, other: Datum) -> bool:
        return isinstance(other, Text) and other.text == self.text

    def operand(self) -> Value:
        return self.text


class Listing(Datum):
    __slots__ = ("items",)
    kind = Kind.LIST

    def __init__(self, items: Sequence[Datum]) -> None:
        self.items = items

    def brief(self, digits: int) -> str:
        """Commas part the items, so they do not group digits too."""
        return f"[{_GROUPING.sub('', ', '.join([item.brief(digits) for item in self.items]))}]"

    def display(self, digits: int) -> str:
        is_rounded = any(item.display(digits).startswith("≈") for item in self.items)
        return "≈ " * is_rounded + self.brief(digits)

    def plain(self, digits: int) -> str:
        return f"[{', '.join([item.plain(digits) for item in self._reported(digits)])}]"

    def python_value(self) -> PlainValue:
        return [item.python_value() for item in self._reported()]

    def unit_name(self) -> str | None:
        return self._reported()[0].unit_name() if self.items else None

    def _reported(self, digits: int = DEFAULT_DIGITS) -> Sequence[Datum]:
        """JSON has one unit for a list: that of the first item, or else none, and each item with a unit is text."""
        if len({item.unit_name() for item in self.items}) < 2:
            return self.items
        alike = [found for item in self.items if (found := item.in_unit_of(self.items[0], digits)) is not None]
        if len(alike) == len(self.items):
            return alike
        return [Text(item.brief(digits)) if item.unit_name() else item for item in self.items]

    def exact_text(self) -> str | None:
        texts = [item.exact_text() for item in self._reported()]
        return None if None in texts else f"[{', '.join(map(str, texts))}]"

    def source(self) -> str:
        return f"[{', '.join([item.source() for item in self.items])}]"

    def same(self, other: Datum) -> bool:
        if not isinstance(other, Listing) or len(other.items) != len(self.items):
            return False
        return all(ours.same(theirs) for ours, theirs in zip(self.items, other.items, strict=True))

    def operand(self) -> Value:
        return list(self.items)

    def numbers(self) -> Sequence["Number"]:
        return [number for item in self.items for number in item.numbers()]

    def with_numbers(self, numbers: Sequence["Number"]) -> Value:
        remaining = iter(numbers)
        return [item.with_numbers(list(islice(remaining, len(item.numbers())))) for item in self.items]


def datum(value: Value) -> Datum:
    if isinstance(value, Datum):
        return value
    if isinstance(value, bool):
        return Truth(value)
    return Text(value) if isinstance(value, str) else Listing(value)
