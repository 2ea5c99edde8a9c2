"""What sort of calculation a program is, and how it differs from an earlier one."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from curious.engine.language.program import Call, ListOf, Literal, Program, Span, children, is_call, walk
from curious.functions.values.quantity import Quantity

ARITHMETIC = ("addition", "subtraction", "multiplication", "division")


def bare(program: Program) -> Program:
    """Without the call that only says that units count."""
    return program.arguments[0] if isinstance(program, Call) and program.name == "with_units" else program


def sort_of(step: Program) -> str:
    """A step of the same sort takes the last one's place. "Actually, round it" may well follow it."""
    name = step.name if isinstance(step, Call) else ""
    return "arithmetic" if name in ARITHMETIC else name


def has_unit(value: Program) -> bool:
    return any(isinstance(node, Literal) and isinstance(node.value, Quantity) for node in walk(value))


def leaves(program: Program) -> list[Program]:
    """Its values, of which one with several readings counts once."""
    if isinstance(program, Call | ListOf):
        return [leaf for child in children(program) for leaf in leaves(child)]
    return [program]


def changes_values(program: Program, earlier: Program) -> bool:
    """Whether it is the same calculation with other values."""
    with suppress(LookupError):
        return bool(list(changed_leaves(bare(earlier), bare(program))))
    return False


def extends(program: Program, earlier: Program) -> bool:
    """Whether it is the same function of the same values and more, as a mean with one more item is."""
    old, new = (Counter(node for node in walk(each) if isinstance(node, Literal)) for each in (earlier, program))
    return isinstance(earlier, Call) and is_call(program, earlier.name) and old <= new


def changed_leaves(before: Program, after: Program) -> Iterator[tuple[Span, Span]]:
    """Where each value that differs came from, in the two programs. Raises LookupError if their shapes differ."""
    if before.span and after.span:
        if before != after:
            yield before.span, after.span
    elif _shape(before) != _shape(after):
        raise LookupError
    else:
        for pair in zip(children(before), children(after), strict=True):
            yield from changed_leaves(*pair)


def _shape(node: Program) -> object:
    return node if isinstance(node, Literal) else (node.name if isinstance(node, Call) else "", len(children(node)))
