"""The unit that a piece of notation plainly has, before it is worked out."""

from flint import fmpq

from curious.engine.language.program import Call, Either, Literal, Program
from curious.functions.values.quantity import Quantity
from curious.functions.values.unit import Unit

_DEEPEST = 8
_HIGHEST_POWER = 9


def written_unit(program: Program) -> Unit:
    return Unit.product(_terms(program, _DEEPEST))


def are_alike(value: Program, unit: Program) -> bool:
    """Whether the value could be converted to the unit, by their usual readings."""
    own, other = written_unit(value), written_unit(unit)
    return bool(own.dimension) and (own.measures(other) or (own.is_money and other.is_money))


def _terms(program: Program, depth: int) -> list[tuple[str, int]]:
    match program if depth else None:
        case Literal(Quantity(unit=unit)) | Literal(Unit() as unit):
            return list(unit.terms)
        case Either(options=[usual, *_]):
            return _terms(usual, depth - 1)
        case Call("addition" | "subtraction", [left, right]):
            return _terms(right, depth - 1) or _terms(left, depth - 1)
        case Call("multiplication" | "division" as name, [left, right]):
            sign = 1 if name == "multiplication" else -1
            return _terms(left, depth - 1) + [(part, own * sign) for part, own in _terms(right, depth - 1)]
        case Call("exponentiation", [base, Literal(fmpq() as power)]) if power.q == 1 and abs(power) <= _HIGHEST_POWER:
            return [(part, own * int(power.p)) for part, own in _terms(base, depth - 1)]
    return []
