"""`total`: the sum of the values above. It never leaves one out, nor adds unlike things, in silence."""

from collections.abc import Sequence
from typing import NamedTuple

from curious.engine.answering.reply import Reply, Status
from curious.engine.answering.response import Responder
from curious.engine.conversation.doubts import Flaw, offered
from curious.engine.language.program import Call, Either, ListOf
from curious.engine.language.scope import Binding
from curious.functions import Kind
from curious.functions.values.natives import datum

_AMOUNTS = frozenset({Kind.NUMBER, Kind.INTEGER, Kind.QUANTITY, Kind.UNIT})


class Item(NamedTuple):
    source: str  # "line 4"
    binding: Binding
    unit: str | None
    flaw: Flaw | None


def add_up(line: str, items: Sequence[Item], responder: Responder) -> Reply:
    """The items' flaws are the caller's to weigh."""
    if not items:
        return Reply(line, Status.ERROR, "There are no values above to add.")
    if odd := next((item for item in items if not _is_amount(item.binding)), None):
        return Reply(line, Status.ERROR, f"The total cannot add {odd.source}, which is {odd.binding.kind.phrase}.")
    reply = responder.run(line, _sum(items))
    if reply.status is Status.ERROR and (misfit := _first_misfit(items, responder)):
        return Reply(line, Status.ERROR, _unlike(items[0], misfit))
    if other := next((item for item in items if _sort(item) != _sort(items[0])), None):
        return offered(reply, _unlike(items[0], other), 0.5)
    return reply


def unit_of(reply: Reply) -> str | None:
    value = reply.candidates[0].result if reply.candidates else reply.result
    return None if value is None else datum(datum(value).operand()).unit_name()


def _sum(items: Sequence[Item]) -> Call:
    return Call("sum", (ListOf(tuple([item.binding.program for item in items])),))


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
