"""Readings whose numbers are right but whose units are not what they seem."""

from collections.abc import Sequence

from flint import fmpq

from curious.engine.language.program import Call, Either, Literal, Program, transform, walk
from curious.engine.parsing.tagging import unit_of
from curious.engine.parsing.tokens import Subtype, Tag, Token
from curious.functions.tables.units import unit_named
from curious.functions.values.quantity import Quantity
from curious.functions.values.unit import BRITISH, Unit

_TIME_FACTORS = frozenset(map(fmpq, (7, 12, 24, 26, 52, 60, 365, 3600)))
_OTHER_MEASURES = frozenset({"metric", "australia", "australian", "canada", "canadian", "zealand", "japan", "japanese"})


def converts_time_itself(program: Program) -> bool:
    """As `$15/month × 12` does, whose unit would still say "a month"."""
    for node in _products(program):
        is_scaled = any(isinstance(a, Literal) and not a.span and _is_time_factor(a) for a in node.arguments)
        if is_scaled and any(_has_time(unit_of(part)) for part in walk(node) if part.span):
            return True
    return False


def with_money_alone(program: Program) -> Program:
    """Each amount keeps its currency, if it has one, and no other unit."""

    def stripped(node: Program) -> Program:
        usual = node.options[0] if isinstance(node, Either) else node
        if not (isinstance(usual, Literal) and isinstance(amount := usual.value, Quantity)):
            return node
        money = Unit.product(term for term in amount.unit.terms if term[1] == 1 and unit_named(term[0]).is_money)
        return Literal(Quantity(amount.number, money) if money.terms else amount.number, node.span)

    return transform(program, stripped)


def as_distance(program: Program) -> Program | None:
    """The 5k of "5k in 25 minutes" as kilometres, where it would otherwise be thousands against a time."""

    def far(node: Program) -> Program:
        if not (isinstance(node, Either) and node.mark == "k" and unit_of(node) is None):
            return node
        lengths = (at for at, option in enumerate(node.options) if unit_of(option) == unit_named("kilometer"))
        return next(map(node.taking, lengths), node)

    for node in _products(program):
        is_timed = any((unit := unit_of(a)) and unit.name in ("hour", "minute", "second") for a in node.arguments)
        if node.name == "division" and is_timed and tuple(map(far, node.arguments)) != node.arguments:
            return transform(program, far)
    return None


def foreign_measure(program: Program, tokens: Sequence[Token]) -> str:
    """A word that says that cups, spoons or gallons may be neither American nor British."""
    units = (unit for node in walk(program) if (unit := unit_of(node)))
    if not any(name in BRITISH for unit in units for name, _ in unit.terms):
        return ""
    return next((t.text for t in tokens if t.tag is Tag.NONE and t.text.lower() in _OTHER_MEASURES), "")


def loses_a_half(program: Program, tokens: Sequence[Token]) -> bool:
    """Whether "pint and a half" was taken for the unit to convert to, so that its half went elsewhere."""
    targets = {node.arguments[1].span for node in walk(program) if isinstance(node, Call) and node.name == "convert"}
    return any(
        unit.measure and unit.measure.span in targets and word.text == "and" and part.subtype is Subtype.FRACTION
        for unit, word, part in zip(tokens, tokens[1:], tokens[2:], strict=False)
    )


def _products(program: Program) -> list[Call]:
    return [node for node in walk(program) if isinstance(node, Call) and node.name in ("multiplication", "division")]


def _is_time_factor(constant: Literal) -> bool:
    return isinstance(constant.value, fmpq) and constant.value in _TIME_FACTORS


def _has_time(unit: Unit | None) -> bool:
    return unit is not None and any(unit_named(name).is_duration for name, _ in unit.terms)
