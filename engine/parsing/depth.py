"""Keeps programs shallow enough for the recursive code that prints and rewrites them."""

import sys

from curious.engine.language.program import Call, ListOf, Literal, Program, Span, children, with_children
from curious.engine.system.errors import CuriousError

MAX_NESTING = 200
# One bracket can hold a sum of a product of a power.
MAX_DEPTH = 3 * MAX_NESTING + 1
_FRAMES = 8 * MAX_DEPTH + 1000
_CHAINS = {("addition", "subtraction"): "sum", ("multiplication", "division"): "product"}


def nesting_error(span: Span | None) -> CuriousError:
    return CuriousError(f"This is past the limit of {MAX_NESTING} levels of nesting.", span)


def allow_deep_recursion() -> None:
    """Python's default limit is below what the deepest allowed expression needs."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), _FRAMES))


def shallow(program: Program) -> Program:
    """`1+2+3+…` is a tree as deep as it is long. Where that is too deep, it becomes one `sum`."""
    depth, level = 0, [program]
    while level and depth <= MAX_NESTING:
        depth, level = depth + 1, [child for node in level for child in children(node)]
    if depth > MAX_NESTING // 2:
        allow_deep_recursion()
    return _flattened(program, 0) if level else program


def _flattened(program: Program, depth: int) -> Program:
    if depth > MAX_DEPTH:
        raise nesting_error(program.span)
    if isinstance(program, Literal):
        return program
    for (forward, backward), name in _CHAINS.items():
        terms: dict[str, list[Program]] = {forward: [], backward: []}
        first: Program = program
        while isinstance(first, Call) and first.name in terms:
            terms[first.name].append(first.arguments[1])
            first = first.arguments[0]
        if len(terms[forward]) + len(terms[backward]) > 2:
            terms[forward].append(first)
            lists = (
                tuple([_flattened(term, depth + 3) for term in reversed(listed)]) for listed in terms.values() if listed
            )
            totals = tuple(Call(name, (ListOf(items),), program.span) for items in lists)
            return totals[0] if len(totals) == 1 else Call(backward, totals, program.span)
    return with_children(program, [_flattened(child, depth + 1) for child in children(program)])
