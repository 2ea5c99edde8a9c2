"""The four operations, for quantities. They stand apart from the rest, whose import takes most other topics along."""

from curious.functions.registry import Topic
from curious.functions.tables.unit_rows import currencies
from curious.functions.tables.units import unit_named
from curious.functions.values.quantity import Amount, Quantity, mismatch, one_of
from curious.functions.values.unit import Unit

topic = Topic("Quantities")

Operand = Amount | Unit


@topic.overload("addition")
def add(x: Operand, y: Operand) -> Amount:
    return one_of(x) + one_of(y)


@topic.overload("subtraction")
def subtract(x: Operand, y: Operand) -> Amount:
    return one_of(x) - one_of(y)


@topic.overload("multiplication")
def multiply(x: Operand, y: Operand) -> Amount:
    product = one_of(x) * one_of(y)
    dimension = product.unit.dimension if isinstance(product, Quantity) else ()
    is_money_squared = sum(power for base, power in dimension if power > 0 and base in currencies()) > 1
    if is_money_squared or any(wants(x, y) or wants(y, x) for wants in (_wants_a_time, _wants_electrical)):
        raise mismatch("multiply {} by {}", x, y)
    return product


def _wants_electrical(degrees: Operand, other: Operand) -> bool:
    """Degrees times volts make nothing in use, so the C of `5 C × 2 V` is coulombs, and the F of `1 F × 1 Ω` farads."""
    if not (isinstance(degrees, Quantity) and isinstance(other, Quantity)):
        return False
    bases = dict(other.unit.dimension)
    is_electrical = "current" in bases and "temperature" not in bases
    return is_electrical and degrees.unit.name in ("degree_Celsius", "degree_Fahrenheit")


def _wants_a_time(rate: Operand, other: Operand) -> bool:
    """Miles an hour or watts times metres make nothing in use, so the m of `60 mph × 30m` is minutes."""
    if not (isinstance(other, Quantity) and other.unit.name == "meter" and isinstance(rate, Quantity)):
        return False
    if any(power < 0 and unit_named(name).measures(other.unit) for name, power in rate.unit.terms):
        return False
    is_hourly = ("hour", -1) in rate.unit.terms
    return is_hourly or any(rate.unit.measures(unit_named(name)) for name in ("watt", "ampere", "bit_per_second"))


@topic.overload("division")
def divide(x: Operand, y: Operand) -> Amount:
    if _wants_electrical(x, y):
        raise mismatch("divide {} by {}", x, y)
    return one_of(x) / one_of(y)
