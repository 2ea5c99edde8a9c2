"""Ambiguous marks. Each has several readings; those whose kinds or dimensions do not fit fall away."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, islice, product
from typing import TypeGuard

from curious.engine.language.program import Either, Program, children, transform, walk, with_children
from curious.engine.system.records import record
from curious.functions import Value

MOST_READINGS = 256


@record()
class Choice:
    program: Program
    notes: tuple[str, ...]


def choices_by_rank(program: Program, marks: Sequence[Either]) -> Iterator[Iterator[Choice]]:
    """Every way to settle the marks, in groups that convention ranks alike, the most usual first.

    A mark that stands several times in a line means the same each time.
    """
    first = {(mark.mark, mark.ranks): mark for mark in reversed(marks)}
    ways = islice(product(*(range(len(mark.options)) for mark in first.values())), MOST_READINGS)

    def rank(way: tuple[int, ...]) -> int:
        return sum(mark.ranks[option] for mark, option in zip(first.values(), way, strict=True))

    def chosen(way: tuple[int, ...]) -> Choice:
        notes: dict[str, None] = {}
        return Choice(_settled(program, dict(zip(first, way, strict=True)), notes), tuple(filter(None, notes)))

    return (map(chosen, alike) for _, alike in groupby(sorted(ways, key=rank), rank))


def _settled(node: Program, taken: Mapping[tuple[str, tuple[int, ...]], int], notes: dict[str, None]) -> Program:
    while isinstance(node, Either):
        option = taken[node.mark, node.ranks]
        notes[node.notes[option]] = None
        node = node.taking(option)
    return with_children(node, [_settled(child, taken, notes) for child in children(node)])


def written_and_guessed(program: Program) -> tuple[Program, Choice]:
    """The program with none of its guesses, and with all of them."""

    def taking(option: int) -> Program:
        return transform(program, lambda node: node.taking(option) if is_guess(node) else node)

    def is_guess(node: Program) -> TypeGuard[Either]:
        return isinstance(node, Either) and node.is_guess

    notes = dict.fromkeys(node.notes[1] for node in walk(program) if is_guess(node))
    return taking(0), Choice(taking(1), tuple(notes))


def is_uncancelled(value: Value) -> bool:
    """Such as the lb·min/GBP of a price's "pound" taken for money: it fits, but nobody means it."""
    from curious.functions.tables.unit_rows import currencies
    from curious.functions.values.quantity import Quantity

    terms = value.unit.terms if isinstance(value, Quantity) else ()
    return len(terms) > 2 and any(name in currencies() for name, _ in terms)
