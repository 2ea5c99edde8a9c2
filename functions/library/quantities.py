"""The thesis's functions, for quantities."""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

from flint import fmpz

from curious.functions.errors import MismatchError, require
from curious.functions.library import (
    amounts,
    arithmetic,
    geometry,
    identities,
    powers,
    rounding,
    statistics,
    trigonometry,
)
from curious.functions.library.amounts import Operand, multiply
from curious.functions.registry import Function, Topic
from curious.functions.tables.units import unit_named
from curious.functions.values.number import ONE, PI, Number
from curious.functions.values.protocol import Kind, Value
from curious.functions.values.quantity import Amount, Quantity, common_unit, one_of, plain, root, with_unit

topic = Topic("Quantities")


@topic.overload("invert_number")
def invert(number: Operand) -> Amount:
    return ONE / one_of(number)


@topic.overload("floor_division")
def divide_down(x: Amount, y: Amount) -> Amount:
    return _changed(x / y, rounding.floor)


@topic.overload("modulus")
def remainder(x: Amount, y: Amount) -> Amount:
    numbers, unit = common_unit([x, y])
    return with_unit(arithmetic.modulus(*numbers), unit)


@topic.overload("absolute_difference")
def gap(x: Amount, y: Amount) -> Amount:
    (first, second), unit = common_unit([x, y])
    return with_unit(abs(first - second), unit and unit.difference)


@topic.overload("exponentiation")
def raised(x: Operand, y: Amount) -> Amount:
    base, exponent = one_of(x), plain(y)
    if isinstance(base, Number) or not base.unit.dimension:
        return powers.exponentiation(plain(base), exponent)
    if exponent.rational is None:
        raise MismatchError("must be a whole number or a fraction when x has a unit", "y")
    require(base.sign() != 0 or exponent.sign() >= 0, "y", "must be 0 or more when x is 0")
    return (base if exponent.whole is not None else nth_root(base, exponent.rational.q)) ** exponent.rational.p


@topic.overload("square", "square_int")
def square(x: Operand) -> Amount:
    return one_of(x) ** 2


@topic.overload("cube")
def cube(x: Operand) -> Amount:
    return one_of(x) ** 3


@topic.overload("nth_root")
def nth_root(x: Amount, n: fmpz) -> Amount:
    powers.nth_root(Number.of(x.sign()), n)  # checks the domain
    return root(x, n)


@topic.overload("square_root")
def square_root(x: Amount) -> Amount:
    require(x.sign() >= 0, "x", "must be 0 or more")
    return root(x, 2)


@topic.overload("cube_root")
def cube_root(x: Amount) -> Amount:
    return root(x, 3)


@topic.overload("circle_area")
def circle_area(radius: Amount) -> Amount:
    require(radius.sign() >= 0, "radius", "must be 0 or more")
    return radius**2 * PI


@topic.overload("product")
def product(numbers: list[Amount]) -> Amount:
    return reduce(multiply, numbers)


@topic.overload("length")
def length(numbers: list[Amount]) -> fmpz:
    return fmpz(len(numbers))


@topic.overload("calculate_dot_product")
def dot_product(vector1: list[Amount], vector2: list[Amount]) -> Amount:
    (first, first_unit), (second, second_unit) = common_unit(vector1), common_unit(vector2)
    return multiply(with_unit(geometry.calculate_dot_product(first, second), first_unit), with_unit(ONE, second_unit))


@topic.overload("cosine_similarity")
def cosine_similarity(vector1: list[Amount], vector2: list[Amount]) -> Number:
    return geometry.cosine_similarity(common_unit(vector1)[0], common_unit(vector2)[0])


@topic.overload("geometric_series_sum")
def geometric_series_sum(a: Amount, r: Amount, n: fmpz) -> Amount:
    return a * powers.geometric_series_sum(ONE, plain(r), n)


@topic.overload("degrees_to_radians")
def in_radians(x: Quantity) -> Quantity:
    return Quantity(x.in_unit(unit_named("radian")), unit_named("radian"))


@topic.overload("radians_to_degrees")
def in_degrees(x: Quantity) -> Quantity:
    return x.to(unit_named("degree"))


def _changed(amount: Amount, change: Callable[[Number], Any]) -> Amount:
    return amount.with_numbers([Number.of(change(amount.numbers()[0]))])


def _in_one_unit(function: Function, arguments: Sequence[Any]) -> Value:
    """For a function whose result is in the unit that its arguments share."""
    is_list = isinstance(arguments[0], list)
    given = arguments[0] if is_list else arguments
    numbers, unit = common_unit(given)
    result = function.implementation(numbers) if is_list else function.implementation(*numbers)
    if isinstance(result, list):
        return [with_unit(number, unit) for number in result]
    assert isinstance(result, Number)
    return given[0].with_numbers([result]) if len(given) == 1 else with_unit(result, unit)


def _of_fractions(function: Function, arguments: Sequence[Any]) -> Value:
    """A percentage is its fraction, and no other quantity fits."""
    return function.implementation(*[plain(a) if isinstance(a, Quantity) else a for a in arguments])


def _widened(function: Function, apply: Callable[[Function, Sequence[Any]], Value]) -> Function:
    quantity = frozenset({Kind.QUANTITY})
    parameters = [p._replace(others=quantity) if p.kind in (Kind.NUMBER, Kind.LIST) else p for p in function.parameters]
    return function._replace(parameters=tuple(parameters), implementation=lambda *given: apply(function, given))


_IN_ONE_UNIT = (
    "absolute greatest_value smallest_value relu ceil floor round float_to_int int_to_float sum mean average median "
    "geometric_mean max_value min_value ascending_sort descending_sort hypotenuse l1_norm l2_norm"
).split()
_WRITTEN_OUT = {overload.name for overload in amounts.topic.overloads + topic.overloads}
topic.overloads += [
    _widened(function, _in_one_unit if function.name in _IN_ONE_UNIT else _of_fractions)
    for module in (arithmetic, powers, rounding, trigonometry, statistics, geometry, identities)
    for function in module.topic.functions
    if function.parameters and function.name not in _WRITTEN_OUT and not function.parameters[0].others
]
