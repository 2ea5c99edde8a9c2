"""A view of the names that notes which of them a line asks for: that is all that the line depends on."""

from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

Meaning = TypeVar("Meaning")


class Lookups(Mapping[str, Meaning]):
    """`instead` gives some names another meaning for this line, or none. Nothing is copied."""

    def __init__(self, names: Mapping[str, Meaning]) -> None:
        self._names = names
        self.instead: dict[str, Meaning | None] = {}
        self.asked: dict[str, Meaning | None] = {}
        self.was_listed = False

    def get(self, name: str, default: Any = None) -> Any:
        found = self.asked[name] = self._names.get(name)
        found = self.instead.get(name, found)
        return default if found is None else found

    def __getitem__(self, name: str) -> Meaning:
        found: Meaning | None = self.get(name)
        if found is None:
            raise KeyError(name)
        return found

    def __contains__(self, name: Any) -> bool:
        return self.get(name) is not None

    def __iter__(self) -> Iterator[str]:
        self.was_listed = True
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)

    def __bool__(self) -> bool:
        """A line must look its names up even when there are none yet, or it would not notice one that is added."""
        return True

    @property
    def found(self) -> list[str]:
        return [name for name, found in self.asked.items() if self.instead.get(name, found) is not None]
