"""Which topic declares each name, so that a question imports only the topics that it uses.

`python -m curious.functions.reference` writes the index from the declarations.
"""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module

from curious.functions.library import TOPICS
from curious.functions.registry import Function, Topic
from curious.functions.tables import beside, read_text

INDEX_FILE = beside(__file__, "index.tsv")


class Registry(Mapping[str, Function]):
    """Every function by name, with the overloads that any topic declares for it."""

    def __init__(self) -> None:
        rows = [line.split("\t") for line in read_text(INDEX_FILE).splitlines()[1:]]
        self._topics = {name: topics for name, topics, _, _ in rows}
        self._found: dict[str, Function] = {}
        self.aliases = {alias: name for name, _, _, aliases in rows for alias in aliases.split()}
        self.bare = frozenset(name for name, _, brackets, _ in rows if brackets == "optional")

    def __getitem__(self, name: str) -> Function:
        if name not in self._found:
            home, *others = self._topics[name].split()
            self._found[name] = _declared(home)[name]._replace(overloads=_Overloads(name, others) if others else ())
        return self._found[name]

    def get(self, name: str, default: Function | None = None) -> Function | None:  # type: ignore[override]
        return self._found.get(name) or (self[name] if name in self._topics else default)

    def __contains__(self, name: object) -> bool:
        return name in self._topics

    def __iter__(self) -> Iterator[str]:
        return iter(self._topics)

    def __len__(self) -> int:
        return len(self._topics)


class _Overloads:
    def __init__(self, name: str, topics: list[str]) -> None:
        self._name, self._topics = name, topics

    def __iter__(self) -> Iterator[Function]:
        for topic in self._topics:
            yield from _overloads(topic, self._name)


def _topic(name: str) -> Topic:
    topic: Topic = import_module(f"{__package__}.{name}").topic
    return topic


@cache
def _declared(topic: str) -> dict[str, Function]:
    return {function.name: function for function in _topic(topic).functions}


@cache
def _overloads(topic: str, name: str) -> list[Function]:
    return [overload for overload in _topic(topic).overloads if overload.name == name]


def index_text() -> str:
    rows = [("# Generated: function", "its topic, then those that overload it", "brackets", "aliases")]
    for home in TOPICS:
        for name, function in _declared(home).items():
            topics = " ".join([home, *(topic for topic in TOPICS if _overloads(topic, name))])
            rows.append((name, topics, "optional" if function.bare else "needed", " ".join(function.aliases)))
    return "".join("\t".join(row) + "\n" for row in rows)
