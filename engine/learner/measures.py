"""Which pointers bring their units along, and what to make of a reading that leaves units out.

The thesis's functions work on bare numbers, since a story's "3 miles each day for 5 days" is no product of units.
Under a function that takes quantities, or beside a date or a quantity from earlier, numbers keep their units.
"""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from flint import fmpq

from curious.engine.language.program import (
    Call,
    ListOf,
    Literal,
    Program,
    call,
    children,
    is_call,
    usual_reading,
    walk,
    with_children,
    with_span,
)
from curious.engine.learner.outputs import extent
from curious.engine.parsing.tagging import holds, unit_of
from curious.engine.parsing.tokens import Tag, Token
from curious.engine.parsing.unit_words import PER
from curious.functions import Function, Kind, Number, Parameter, Value
from curious.functions.tables.units import unit_named
from curious.functions.values.quantity import Quantity
from curious.functions.values.unit import PERCENT, Unit

_ADDITIVE = frozenset(
    (
        "addition subtraction absolute_difference greatest_value smallest_value sum mean average median max_value "
        "min_value ascending_sort descending_sort hypotenuse"
    ).split()
)
_NO_FACTORS = frozenset(map(fmpq, "-1 0 1 2 3 4 1/2 1/4".split()))
_MEASURED = (Kind.QUANTITY, Kind.MOMENT)
_SCALES = frozenset(fmpq(1000) ** power for power in range(1, 5))
_HUNDRED = Literal(fmpq(100))


class Measures:
    def __init__(self, tokens: Sequence[Token], functions: Mapping[str, Function]) -> None:
        self.tokens, self.functions = tokens, functions
        self._in_words = False
        self._by_span = {extent(token): token for token in tokens}

    def carried(self, program: Program, *, everywhere: bool = False) -> Program:
        """Once one number keeps its unit, all do."""
        called = (self.functions.get(node.name) for node in walk(program) if isinstance(node, Call))
        self._in_words = any(is_call(node, "unknown_number") for node in walk(program))  # and its x is written so
        program = self._carried(program, None, False, direct=False)
        everywhere = everywhere or any(function and function.returns is Kind.MOMENT for function in called)
        has_units = any(unit_of(node) not in (None, PERCENT) for node in walk(program) if isinstance(node, Literal))
        if everywhere or has_units or holds(program, Kind.MOMENT):
            return self._carried(program, None, True, direct=False)
        return program

    def _carried(self, node: Program, parameter: Parameter | None, carrying: bool, *, direct: bool) -> Program:
        """`direct` is for an argument of a function that takes quantities: only there is 15% more than 15."""
        if node.span and (token := self._by_span.get(node.span)) and node == token.program:
            if (
                parameter
                and token.symbolic
                and not self._in_words
                and Kind.EXPRESSION in (parameter.kind, *parameter.others)
            ):
                return with_span(token.symbolic, node.span)
            keeps = carrying and (direct or unit_of(token.measure) != PERCENT)
            return token.measure if keeps and token.measure else _scaled(node, token.measure)
        if isinstance(node, ListOf):
            return with_children(node, [self._carried(i, parameter, carrying, direct=direct) for i in node.items])
        if not isinstance(node, Call) or (function := self.functions.get(node.name)) is None:
            return node
        arguments = []
        for argument, wanted in zip(node.arguments, function.parameters, strict=True):
            takes = any(kind in _MEASURED for kind in (wanted.kind, *wanted.others))
            inherits = carrying and function.from_thesis and wanted.kind in (Kind.NUMBER, Kind.LIST)
            arguments.append(self._carried(argument, wanted, takes or inherits, direct=takes))
        return with_children(node, arguments)

    def dropped_units(self, program: Program) -> list[Unit]:
        """Those of the numbers that the program takes bare."""
        units = (self._dropped_unit(node) for node in walk(program))
        return [unit for unit in units if unit is not None]

    def _dropped_unit(self, node: Program) -> Unit | None:
        unit = unit_of(token.measure) if (token := self._copied_bare(node)) else None
        return None if unit == PERCENT else unit

    def _copied_bare(self, node: Program) -> Token | None:
        token = self._by_span.get(node.span) if node.span else None
        return token if token and node == token.program else None

    def adds_unlike(self, program: Program) -> bool:
        """Whether bare numbers that were written in different units are added or compared."""
        for node in walk(program):
            if isinstance(node, Call) and node.name in _ADDITIVE:
                units = [unit for term in _terms(node) if (unit := self._dropped_unit(term))]
                if any(not _alike(units[0], other) for other in units[1:]):
                    return True
        return False

    @property
    def counts_things(self) -> bool:
        """As "how many coins" does, whatever units the numbers have."""
        counted = (after for word, after in pairwise(self.tokens) if word.text.lower() in ("many", "count", "number"))
        return any(token.tag is not Tag.UNIT for token in counted)

    @staticmethod
    def may_convert(program: Program) -> bool:
        constants = (node for node in walk(program) if isinstance(node, Literal) and not node.span)
        return any(isinstance(node.value, fmpq) and node.value not in _NO_FACTORS for node in constants)

    def mixes_scales(self, program: Program) -> bool:
        """Whether feet meet inches, with no constant that could turn one into the other."""
        per = [unit_of(t.measure) for word, t in pairwise(self.tokens) if word.text in PER and t.tag is Tag.UNIT]
        units = [unit for unit in self.dropped_units(program) if unit not in per]  # "hours per day" keeps both
        below = [unit_named(name) for unit in units for name, power in unit.terms if power < 0]
        units += below if len(below) == 1 else []  # the minutes of gpm may meet hours
        return not self.may_convert(program) and any(a != b and a.measures(b) for a in units for b in units)

    def prices_power(self, program: Program) -> bool:
        """Whether watts meet a price, with no factor that could make kilowatts of them."""
        units = self.dropped_units(program)
        return unit_named("watt") in units and any(unit.currency for unit in units) and not self.may_convert(program)

    def mixes_shares(self, program: Program) -> bool:
        """Whether per cent meets basis points or the like, both taken bare and with no factor between them."""
        copied = (token for node in walk(program) if (token := self._copied_bare(node)))
        shares = {unit for token in copied if (unit := unit_of(token.measure)) and unit.measures(PERCENT)}
        return len(shares) > 1 and not self.may_convert(program)

    def as_price(self, program: Program, value: Value | None) -> Program | None:
        """`rate × ounce` where the price per ounce was asked for."""
        product = program.arguments[0] if isinstance(program, Call) and program.name == "with_units" else program
        if not (isinstance(product, Call) and product.name == "multiplication" and isinstance(value, Quantity)):
            return None
        rate, last = product.arguments
        asked = [t.measure for word, t in pairwise(self.tokens) if word.text == "per" and t.tag is Tag.UNIT]
        if not (value.unit.is_money and last in asked and (unit := unit_of(last))) or unit == value.unit:
            return None
        return call("convert", rate, Literal(value.unit * unit**-1))

    def ignored_target(self, program: Program, value: Value) -> Program | None:
        """A unit that was asked for, where the value is in another and nothing in the program converts it."""
        if not isinstance(value, Quantity) or self.may_convert(program):
            return None
        spans = {node.span for node in walk(program)}
        free = [t.measure for t in self.tokens if t.tag is Tag.UNIT and t.measure and t.measure.span not in spans]
        fitting = [measure for measure in free if (unit := unit_of(measure)) and unit.measures(value.unit)]
        return fitting[-1] if fitting and value.unit not in map(unit_of, fitting) else None

    def suits(self, bare: Value, measured: Value, *, in_story: bool) -> bool:
        """Whether a bare result may be shown in the unit that its numbers work out to."""
        if not (isinstance(measured, Quantity) and isinstance(bare, Number) and bare.same(measured.number)):
            return False
        words = [token.text.lower() for token in self.tokens]
        counted = [self.tokens[at + 1] for at in range(len(words) - 1) if words[at] == "many"]
        if counted:
            return unit_of(counted[-1].measure) == measured.unit
        free = [unit for token in self.tokens if token.tag is Tag.UNIT and (unit := unit_of(token.measure))]
        if any(unit.measures(measured.unit) for unit in free):  # as in "12 pages an hour for 5 hours"
            return False
        is_plain = len(measured.unit.terms) == 1 and measured.unit.terms[0][1] > 0
        return is_plain and (not in_story or (measured.unit.is_money and "much" in words))

    def as_share(self, program: Program) -> Program | None:
        """`x × 100` where per cent was asked for."""
        asked = any(token.tag is Tag.UNIT and unit_of(token.measure) == PERCENT for token in self.tokens)
        if not (asked and isinstance(program, Call) and program.name == "multiplication"):
            return None
        factors = [factor for factor in program.arguments if factor.span or factor != _HUNDRED]
        return call("as_percent", factors[0]) if len(factors) == 1 and isinstance(factors[0], Call) else None


def _scaled(bare: Program, measure: Program | None) -> Program:
    """The M of `2M` is no unit, so even a bare number keeps it, alone or in a list."""
    if isinstance(bare, ListOf) and isinstance(measure, ListOf):
        return with_children(bare, list(map(_scaled, bare.items, measure.items)))
    usual = measure and usual_reading(measure)
    if not (measure and isinstance(usual, Literal) and isinstance(bare, Literal) and isinstance(bare.value, fmpq)):
        return bare
    number = usual.value.number.rational if isinstance(usual.value, Quantity) else usual.value
    is_scaled = isinstance(number, fmpq) and bare.value and number / bare.value in _SCALES
    return Literal(number, measure.span) if isinstance(number, fmpq) and is_scaled else bare


def _terms(node: Program) -> list[Program]:
    adds = not node.span and (isinstance(node, ListOf) or (isinstance(node, Call) and node.name in _ADDITIVE))
    return [term for child in children(node) for term in _terms(child)] if adds else [node]


def _alike(one: Unit, other: Unit) -> bool:
    """A story may give one amount "a day" and leave that unsaid of the next."""
    return one.terms[0] == other.terms[0]
