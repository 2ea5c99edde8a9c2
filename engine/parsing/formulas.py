"""A call of a user's formula stands for its body, with the arguments put in."""

from collections.abc import Sequence

from curious.engine.language.notation import check_arity
from curious.engine.language.program import Hole, Program, Span, children, substitute, walk
from curious.engine.language.scope import Formula
from curious.engine.parsing.depth import MAX_DEPTH, allow_deep_recursion, nesting_error
from curious.engine.system.errors import CuriousError
from curious.engine.system.records import replace

MOST_PARTS = 50_000


def expanded(name: str, formula: Formula, arguments: Sequence[Program], span: Span, room: int) -> tuple[Program, int]:
    """The program and its size, which must fit in `room`: a parameter that is used twice doubles its argument."""
    check_arity(f"{name}({', '.join(formula.parameters)})", len(formula.parameters), len(arguments), span)
    given = dict(zip(formula.parameters, arguments, strict=True))
    sizes = {f"@{parameter}": sum(1 for _ in walk(argument)) for parameter, argument in given.items()}
    size = sum(sizes.get(node.name, 1) if isinstance(node, Hole) else 1 for node in walk(formula.body))
    if size > room:
        raise CuriousError(f"Written out, these formulas are past the limit of {MOST_PARTS:,} parts.", span)
    allow_deep_recursion()
    program = substitute(formula.body, given)
    level: list[Program] = [program]
    for _ in range(MAX_DEPTH):
        if not (level := [child for node in level for child in children(node)]):
            return replace(program, span=span), size
    raise nesting_error(span)
