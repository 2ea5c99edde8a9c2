"""What the network can write: the categories, and the functions, constants and words within them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property
from typing import Any, NamedTuple

from flint import fmpq

from curious.engine.parsing.tokens import Role, Subtype, Tag, Type
from curious.functions import Function, Kind

DESCRIBED_PARAMETERS = 5  # the network is shown the names of so many; a function may have more
CONSTANTS = (
    *map(str, (*range(13), 14, 15, 16, 20, 24, 25, 30, 31, 32, 36, 50, 52, 60, 90, 100, 180, 360, 365, 1000, 3600)),
    *("1000000", "-1", "1/100", "1/20", "1/10", "1/4", "1/2", "3/2"),
    *("13", "26", "64", "95", "99", "10000", "100000", "1/1000", "3/4"),
)


class Task(IntEnum):
    """The thesis's four tasks."""

    ASK = 0  # English to function
    EXPLAIN = 1  # function to English
    REWRITE = 2  # function to function
    ANSWER = 3  # English with functions to English with functions


class Category(IntEnum):
    """Those in HEADS each have a head of their own. The others say all there is to say."""

    FUNCTION = 0
    CONSTANT = 1
    WORD = 2
    NUMBER = 3
    LIST = 4
    STRING = 5
    COPY = 6
    OPEN_LIST = 7
    CLOSE_LIST = 8
    PHRASE = 9  # text from one word of the prompt to another
    MISSING = 10
    DECLINE = 11
    AGAIN = 12  # the last call, with a new argument
    RESULT = 13  # where the chosen call stands in a sentence
    END = 14
    UNIT = 15


class Want(IntEnum):
    """What the open parameter needs."""

    PROGRAM = 0
    NUMBER = 1  # or a quantity, a moment or an expression
    LIST = 2
    STRING = 3  # or the name of a place or an ingredient
    BOOLEAN = 4
    FIRST_ITEM = 5
    ITEM = 6
    PHRASE_END = 7
    NEW_ARGUMENT = 8
    PROSE = 9
    UNIT = 10


POINTERS = (Category.NUMBER, Category.LIST, Category.STRING, Category.COPY, Category.UNIT)
HEADS = (Category.FUNCTION, Category.CONSTANT, Category.WORD, *POINTERS)

# Rows of the network are named by these tables. They only grow at their ends, so earlier weights know their starts.
TABLES = {
    table.__name__.lower(): tuple(member.name.lower() for member in table)
    for table in (Category, Want, Type, Subtype, Role, Tag)
} | {"verdict": ("unaccounted",)}
# Checkpoints that name no tables have so many rows of each.
_UNNAMED = {"category": 15, "want": 10, "type": 9, "subtype": 9, "role": 10}


class Step(NamedTuple):
    """One output token. `choice` is an entry of the category's vocabulary, or a position in the prompt."""

    category: Category
    choice: int = 0


class Signature(NamedTuple):
    name: str
    parameters: tuple[Kind, ...]
    returns: Kind

    @classmethod
    def of(cls, function: Function) -> "Signature":
        return cls(function.name, tuple(parameter.kind for parameter in function.parameters), function.returns)


@dataclass(frozen=True, eq=False)
class Vocabulary:
    functions: tuple[Signature, ...]
    words: tuple[str, ...]
    constants: tuple[str, ...] = CONSTANTS
    tables: Mapping[str, tuple[str, ...]] = field(default_factory=TABLES.copy)

    def rows(self, table: str) -> int:
        return len(self.tables[table])

    @cached_property
    def pointers(self) -> tuple[Category, ...]:
        return tuple(category for category in POINTERS if category < self.rows("category"))

    @cached_property
    def heads(self) -> tuple[Category, ...]:
        return tuple(category for category in HEADS if category < self.rows("category"))

    def known_type(self, token_type: Type) -> Type:
        """To weights from before a type was added, its tokens are opaque values."""
        return token_type if token_type < self.rows("type") else Type.EXPRESSION

    @cached_property
    def function_ids(self) -> dict[str, int]:
        return {function.name: index for index, function in enumerate(self.functions)}

    @cached_property
    def constant_values(self) -> list[fmpq]:
        return [fmpq(text) for text in self.constants]

    @cached_property
    def _starts(self) -> tuple[int, int, int, int]:
        functions, constants = len(self.functions), len(self.constants)
        return 0, functions, functions + constants, functions + constants + len(self.words)

    @property
    def size(self) -> int:
        return self._starts[-1]

    def head(self, category: Category, prompt_length: int, padding: int = 0) -> slice:
        """Where a head's scores lie in the network's output: the three vocabularies, then each pointer."""
        if category in POINTERS:
            start = self.size + POINTERS.index(category) * (padding + prompt_length) + padding
            return slice(start, start + prompt_length)
        return slice(self._starts[category], self._starts[category + 1])

    def symbol(self, step: Step) -> int:
        """The row of the embedding table for a step that was written."""
        if step.category <= Category.WORD:
            return self._starts[step.category] + step.choice
        return self.size + step.category

    def to_json(self) -> dict[str, Any]:
        functions = {name: " ".join([*parameters, returns]) for name, parameters, returns in self.functions}
        tables = {table: " ".join(names) for table, names in self.tables.items()}
        return {
            "functions": functions,
            "constants": " ".join(self.constants),
            "words": " ".join(self.words),
            "tables": tables,
        }

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Vocabulary":
        kinds = {name: tuple(map(Kind, text.split())) for name, text in stored["functions"].items()}
        functions = tuple(Signature(name, listed[:-1], listed[-1]) for name, listed in kinds.items())
        tables = {table: names[: _UNNAMED.get(table, 0)] for table, names in TABLES.items()}
        tables |= {table: tuple(names.split()) for table, names in stored.get("tables", {}).items()}
        if any(TABLES.get(table, ())[: len(names)] != names for table, names in tables.items()):
            raise ValueError("the tables are not those of this release or an earlier one")
        return cls(functions, tuple(stored["words"].split()), tuple(stored["constants"].split()), tables)
