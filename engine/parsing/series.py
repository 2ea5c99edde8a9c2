"""What an ellipsis leaves out of `2 + 4 + … + 100` or `[1, 2, 4, …, 64]`, and the terms of `sum(k^2, 1, 10)`."""

from collections.abc import Sequence
from itertools import pairwise

from flint import fmpq

from curious.engine.language.notation import unknowns_in
from curious.engine.language.program import Call, ListOf, Literal, Program, Span, either, transform, walk
from curious.engine.system.errors import CuriousError
from curious.functions import REGISTRY, Function
from curious.functions.values.expression import IMAGINARY_UNIT

MOST_GEOMETRIC_TERMS = 1000
_MOST_LISTED_TERMS = 10_000
_MOST_PARTS = 50_000


def completed(first: Sequence[Program], last: Program, span: Span) -> Program:
    """The list of all terms. They go up by equal steps or, where three show it, by equal factors."""
    *given, end = [_rational(term, span) for term in (*first, last)]
    steps = {after - before for before, after in pairwise(given)} or {fmpq(1 if end > given[0] else -1)}
    if len(steps) == 1 and (step := steps.pop()) != 0:
        count = (end - given[-1]) / step
        if count.q != 1 or count < 1:
            raise _never_reached(span)
        return Call("number_range", (first[0], last, Literal(step)), span)
    factors = {after / before for before, after in pairwise(given)} if 0 not in given else set()
    if len(factors) != 1:
        raise _no_pattern(span)
    factor, terms = factors.pop(), [*given]
    while len(terms) < MOST_GEOMETRIC_TERMS and terms[-1].height_bits() <= end.height_bits() + given[0].height_bits():
        terms.append(terms[-1] * factor)
        if terms[-1] == end and abs(factor) != 1:
            return ListOf(tuple([Literal(term, as_fraction=isinstance(last, Call)) for term in terms]), span)
    raise _never_reached(span)


def series(function: str, left: Program, last: Program, span: Span) -> Program:
    """The sum or the product that begins with the terms of `left`."""
    first: list[Program] = []
    while isinstance(left, Call) and left.name == function:
        left, term = left.arguments
        first.append(term)
    terms = completed([left, *reversed(first)], last, span)
    if function == "addition" and isinstance(terms, Call):
        start, end, step = (_rational(argument, span) for argument in terms.arguments)
        if (count := (end - start) / step + 1) > _MOST_LISTED_TERMS:
            return Call("arithmetic_series_sum", (Literal(start), Literal(step), Literal(count)), span)
    return Call("sum" if function == "addition" else "product", (terms,), span)


def indexed(function: Function, arguments: Sequence[Program], span: Span) -> Program | None:
    """`sum(k^2, 1, 10)` or `product(k, k, 1, 5)`. The index may also be named last."""
    if function not in (REGISTRY["sum"], REGISTRY["product"]) or len(arguments) not in (3, 4):
        return None
    term, *rest = arguments
    letters = unknowns_in(term)
    named = [argument for argument in rest if argument in letters]
    bounds = [argument for argument in rest if argument not in letters]
    indices = set(named) or letters - {Literal(IMAGINARY_UNIT)}
    may_be_complex = not indices and len(rest) == 2 and rest[0] in (Literal(fmpq(0)), Literal(fmpq(1)))
    if may_be_complex and isinstance(rest[1], Literal) and isinstance(end := rest[1].value, fmpq) and end.q == 1 < end:
        indices = letters
    if len(bounds) != 2 or len(indices) != 1 or any(unknowns_in(bound) for bound in bounds):
        return None
    low, high = (bound.value if isinstance(bound, Literal) else None for bound in bounds)
    if not (isinstance(low, fmpq) and isinstance(high, fmpq) and low.q == high.q == 1 and low <= high):
        raise CuriousError("An index runs from one whole number, written out, up to another.", span)
    if (high - low + 1) * sum(1 for _ in walk(term)) > _MOST_PARTS:
        raise CuriousError(f"Written out, these terms are past the limit of {_MOST_PARTS:,} parts.", span)
    (index,) = indices
    terms = [_with_index(term, index, value) for value in range(int(low.p), int(high.p) + 1)]
    written_out = Call(function.name, (ListOf(tuple(terms), span),), span)
    if named or (term != index and not may_be_complex):
        return written_out
    listed = Call(function.name, (ListOf(tuple(arguments), span),), span)
    return either(function.name, (written_out, 0, ""), (listed, 0, ""), span=span)


def _with_index(term: Program, index: Program, value: int) -> Program:
    return transform(term, lambda node: Literal(fmpq(value)) if node == index else node)


def _rational(term: Program, span: Span) -> fmpq:
    match term:
        case Literal(fmpq() as value):
            return value
        case Call("division", (Literal(fmpq() as top), Literal(fmpq() as bottom))) if bottom != 0:
            return top / bottom
    raise CuriousError("The terms around an ellipsis must be plain numbers.", term.span or span)


def _no_pattern(span: Span) -> CuriousError:
    return CuriousError("The terms before the ellipsis have neither equal steps nor equal factors.", span)


def _never_reached(span: Span) -> CuriousError:
    return CuriousError("The terms before the ellipsis never reach the one after it.", span)
