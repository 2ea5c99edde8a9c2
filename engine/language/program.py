"""The one program type: nested calls over literals, as typed by a user or written by the network."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from flint import fmpq

from curious.engine.system.errors import Span as Span
from curious.engine.system.records import record, replace
from curious.functions import Datum

# Readings that are not calculations are written as calls with these names.
DECLINE = "decline"
AGAIN = "again"

# Nodes are shared, and never changed. They are not frozen, as that makes each three times as slow to build.


@record(uncompared="span as_fraction")
class Literal:
    value: fmpq | str | bool | Datum
    span: Span | None = None
    as_fraction: bool = False  # it was typed as a fraction, or as the bottom of one


@record(uncompared="span")
class ListOf:
    items: tuple["Program", ...]
    span: Span | None = None


@record(uncompared="span")
class Call:
    name: str
    arguments: tuple["Program", ...]
    span: Span | None = None


@record(uncompared="span")
class Hole:
    """An argument still to be given: `?`, or a named placeholder such as `@list`."""

    name: str = "?"
    span: Span | None = None


@record(uncompared="span")
class Either:
    """An ambiguous mark. Of its readings that fit, the lowest rank wins; if several do, all are offered."""

    mark: str
    options: tuple["Program", ...]
    ranks: tuple[int, ...]
    notes: tuple[str, ...]  # what the reply says when each is taken, if anything
    span: Span | None = None
    is_guess: bool = False  # the second reading is only ever offered, whatever the ranks inside the two

    def taking(self, option: int) -> "Program":
        taken = self.options[option]
        return with_span(taken, self.span) if self.span and not taken.span else taken


Program = Literal | ListOf | Call | Hole | Either


def either(mark: str, *readings: tuple[Program, int, str], span: Span | None = None) -> Program:
    """Each reading comes with its rank and its note, the lowest rank first."""
    if len(readings) == 1:
        return with_span(readings[0][0], span)
    options, ranks, notes = zip(*readings, strict=True)
    return Either(mark, options, ranks, notes, span)


def with_guess(written: Program, guess: Program, note: str, span: Span | None = None) -> Program:
    """What was written, and what may have been meant by it instead."""
    return Either("guess", (written, guess), (0, 0), ("", note), span, is_guess=True)


def usual_reading(program: Program) -> Program:
    return program.options[0] if isinstance(program, Either) else program


def with_span(program: Program, span: Span | None) -> Program:
    if isinstance(program, Literal):  # as most are, and `replace` is slow
        return Literal(program.value, span, program.as_fraction)
    return replace(program, span=span)


def call(name: str, *arguments: Program | int) -> Call:
    return Call(name, tuple(Literal(fmpq(a)) if isinstance(a, int) else a for a in arguments))


def children(program: Program) -> tuple[Program, ...]:
    if isinstance(program, Call):
        return program.arguments
    if isinstance(program, Either):
        return program.options
    return program.items if isinstance(program, ListOf) else ()


def walk(program: Program) -> Iterator[Program]:
    """Every node, each before its children, left to right."""
    pending = [program]
    while pending:
        node = pending.pop()
        yield node
        if not isinstance(node, Literal):
            pending.extend(reversed(children(node)))


def has_hole(program: Program) -> bool:
    nodes = [program]
    for node in nodes:
        if not isinstance(node, Literal):
            nodes += children(node)
    return Hole in map(type, nodes)


def with_children(program: Program, parts: Sequence[Program]) -> Program:
    if isinstance(program, Call):
        return Call(program.name, tuple(parts), program.span)
    if isinstance(program, Either):
        return Either(program.mark, tuple(parts), program.ranks, program.notes, program.span, program.is_guess)
    return ListOf(tuple(parts), program.span) if isinstance(program, ListOf) else program


def transform(program: Program, change: Callable[[Program], Program]) -> Program:
    """Rebuild a program from the leaves up, passing each node through `change`."""
    return change(with_children(program, [transform(child, change) for child in children(program)]))


def substitute(program: Program, values: Mapping[str, Program]) -> Program:
    """Fill the placeholders: `@a` takes `values["a"]`."""
    return transform(program, lambda node: values.get(node.name[1:], node) if isinstance(node, Hole) else node)


def without_spans(program: Program) -> Program:
    return transform(program, lambda node: with_span(node, None))


def is_call(program: Program | None, name: str) -> bool:
    return isinstance(program, Call) and program.name == name
