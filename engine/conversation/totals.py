"""`total`: the sum of the values above. It never leaves one out, nor adds unlike things, in silence."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from curious.engine.answering.reply import Reply, Status
from curious.engine.answering.response import Responder
from curious.engine.conversation.doubts import Flaw, either_of, offered
from curious.engine.language.program import Call, Either, ListOf
from curious.engine.language.scope import Binding
from curious.engine.parsing.statements import TOTAL
from curious.functions import Kind
from curious.functions.values.natives import datum

SUBTOTAL, GRAND_TOTAL, AVERAGE = "subtotal", "grand total", "average"
SUMMARIES = {
    **dict.fromkeys((SUBTOTAL, "sub total", "sub-total"), SUBTOTAL),
    **dict.fromkeys((AVERAGE, "avg", "mean"), AVERAGE),
    GRAND_TOTAL: GRAND_TOTAL,
    "sum": TOTAL,
}
_AMOUNTS = frozenset({Kind.NUMBER, Kind.INTEGER, Kind.QUANTITY, Kind.UNIT})


class Item(NamedTuple):
    source: str  # "line 4"
    binding: Binding
    unit: str | None
    flaw: Flaw | None
    name: str = ""
    from_total: bool = False  # it was worked out from the total before it
    goes_on: bool = False  # from the value above, with no label of its own: `less 10%`


class Above(NamedTuple):
    """What the totals so far have left to later ones."""

    totals: tuple[Item, ...] = ()  # since the last grand total
    subtotals: int = 0  # how many of them, from the last, still wait for their total
    column: tuple[Item, ...] = ()  # what the last total added, until a blank line or a heading
    is_partial: bool = False  # the last total was called a subtotal
    passed_over: str = ""  # a value that is in no total

    def waiting(self) -> tuple[Item, ...]:
        return self.totals[len(self.totals) - self.subtotals :]

    def added_by(self, summary: str, items: Sequence[Item]) -> list[Item]:
        if summary == GRAND_TOTAL:
            return [*self.totals, *items]
        return [*self.waiting(), *items] if summary == TOTAL else list(items or self.column)

    def after(self, summary: str, total: Item, items: Sequence[Item], title: str) -> "Above":
        kept = () if summary == GRAND_TOTAL else self.totals
        kept = kept[: len(kept) - self.subtotals] if summary == TOTAL else kept
        subtotals = self.subtotals + 1 if summary == SUBTOTAL else 0
        passed_over = "" if summary == GRAND_TOTAL else self.passed_over
        return Above((*kept, total), subtotals, tuple(items), is_subtotal(title), passed_over)


def is_subtotal(title: str) -> bool:
    return SUMMARIES.get(title.lower()) == SUBTOTAL


def sum_up(line: str, summary: str, title: str, items: Sequence[Item], above: Above, responder: Responder) -> Reply:
    """The reply to a total or the like. Where it is unclear which lines are meant, it is only offered."""
    added = above.added_by(summary, items)
    reply = add_up(line, added, responder, "mean" if summary == AVERAGE else "sum")
    if reply.status is not Status.ANSWER:
        return reply
    if at := next((at for at, item in enumerate(added) if at and item.goes_on), 0):
        reason = f"This counts both {added[at - 1].source} and {added[at].source}, which goes on from it."
        return offered(reply, reason, 0.5)
    if summary == GRAND_TOTAL and above.passed_over:
        return offered(reply, f"This leaves out {above.passed_over}, which is in no total.", 0.5)
    if summary == GRAND_TOTAL and (twice := next((total for total in above.totals[1:] if total.from_total), None)):
        return offered(reply, f"This may count a total twice, as {twice.source} rests on another.", 0.5)
    if summary != TOTAL or not (items and above.totals):
        return reply
    last = above.totals[-1]
    reason = f"This may or may not include the total of {last.source}:"
    if above.subtotals:
        return reply if above.column else either_of(reply, add_up(line, items, responder), reason)
    builds_on = any(item.from_total and item.unit == last.unit and not item.goes_on for item in items)
    is_continued = above.column and above.is_partial and not is_subtotal(title)
    if is_continued or (builds_on and (above.column or len(items) == 1)):
        return either_of(add_up(line, [last, *items], responder), reply, reason)
    return reply


def rival_items(items: Sequence[Item], above: Above, uses: Collection[str]) -> list[Item]:
    """The values since the last total that `total` could mean instead. A rate or a count with a name is not one."""
    unit = above.totals[-1].unit if above.totals else None
    return [
        item
        for item in items
        if not (item.from_total or item.name in uses or (item.name and item.unit != unit and _sort(item) != "quantity"))
    ]


def add_up(line: str, items: Sequence[Item], responder: Responder, function: str = "sum") -> Reply:
    """The items' flaws are the caller's to weigh."""
    if not items:
        return Reply(line, Status.ERROR, "There are no values above to add.")
    if odd := next((item for item in items if not _is_amount(item.binding)), None):
        return Reply(line, Status.ERROR, f"The total cannot add {odd.source}, which is {odd.binding.kind.phrase}.")
    reply = responder.run(line, _sum(items, function))
    if reply.status is Status.ERROR and (misfit := _first_misfit(items, responder)):
        return Reply(line, Status.ERROR, _unlike(items[0], misfit))
    if other := next((item for item in items if _sort(item) != _sort(items[0])), None):
        return offered(reply, _unlike(items[0], other), 0.5)
    return reply


def unit_of(reply: Reply) -> str | None:
    value = reply.closest.result
    return None if value is None else datum(datum(value).operand()).unit_name()


def _sum(items: Sequence[Item], function: str = "sum") -> Call:
    return Call(function, (ListOf(tuple([item.binding.program for item in items])),))


def _is_amount(binding: Binding) -> bool:
    return binding.kind in _AMOUNTS or isinstance(binding.program, Either)


def _sort(item: Item) -> str:
    """Arithmetic lets these three mix, but a column of them is seldom meant as one sum."""
    if item.unit == "percent":
        return "share"
    return "number" if item.unit is None and item.binding.kind is not Kind.MOMENT else "quantity"


def _first_misfit(items: Sequence[Item], responder: Responder) -> Item | None:
    one_of_each = {item.unit: item for item in reversed(items) if item.unit != items[0].unit}
    in_order = (item for item in items if one_of_each.get(item.unit) is item)
    return next((item for item in in_order if responder.run("", _sum([items[0], item])).status is Status.ERROR), None)


def _unlike(first: Item, other: Item) -> str:
    one, two = (f"{item.source} is {f'in {item.unit}' if item.unit else 'a plain number'}" for item in (first, other))
    return f"The total would add unlike things: {one}, and {two}."
