"""The ordinary functions on unknowns and `i`. They only build the expression; finishing it does the work."""

from collections.abc import Callable
from functools import reduce
from operator import add, mul
from typing import TypeAlias

from curious.functions.errors import MismatchError
from curious.functions.registry import Topic
from curious.functions.values.exact_forms import FORMS, as_expression, unitless
from curious.functions.values.expression import ABSOLUTE, FUNCTIONS, LOGARITHM, Expression, exactly
from curious.functions.values.number import Number
from curious.functions.values.quantity import Quantity, one_of
from curious.functions.values.unit import Unit

topic = Topic("Algebra")

_Operand: TypeAlias = Expression | Number | Quantity | Unit

_OF_ONE = """invert_number square square_int cube power_of_ten square_root cube_root logarithm_base_10 logarithm_base_2
degrees_to_radians radians_to_degrees""".split()
_OF_TWO = "addition subtraction multiplication division exponentiation nth_root logarithm hypotenuse".split()


class _Percentage(Expression):
    """`x%`, which changes what it is added to as any percentage does."""

    __slots__ = ()


def _is_share(value: _Operand) -> bool:
    return isinstance(value, _Percentage) or (isinstance(value, Quantity) and value.unit.is_share)


def _combined(name: str, x: _Operand, y: _Operand) -> Expression:
    if name in ("addition", "subtraction") and _is_share(y) and not _is_share(x):
        return _operand(x) * FORMS[name](exactly(1), _operand(y))  # x + 10% is 1.1x, as 50 + 10% is 55
    return FORMS[name](_operand(x), _operand(y))


def of_one(form: Callable[[Expression], Expression]) -> Callable[..., Expression]:
    def build(x: Expression) -> Expression:
        return form(x)

    return build


def _of_two(name: str) -> list[Callable[..., Expression]]:
    def unknown_first(x: Expression, y: _Operand) -> Expression:
        return _combined(name, x, y)

    def unknown_second(x: Number | Quantity | Unit, y: Expression) -> Expression:
        return _combined(name, x, y)

    return [unknown_first, unknown_second]


def _operand(value: _Operand) -> Expression:
    amount = value if isinstance(value, Expression) else one_of(value)
    return as_expression(unitless(amount) if isinstance(amount, Quantity) else amount)


for _name in (*_OF_ONE, *(name for name in FUNCTIONS if name not in (ABSOLUTE, LOGARITHM))):
    topic.overload(_name)(of_one(FORMS[_name]))
for _name in _OF_TWO:
    for _form in _of_two(_name):
        topic.overload(_name)(_form)


@topic.overload("convert")
def _as_share(value: Expression, unit: Unit) -> Expression:
    if not unit.is_share:
        raise MismatchError("Unknowns and i go with plain numbers, so this cannot be put in a unit.")
    return _Percentage(value.head, value.operands, value.name, value.rational)


@topic.overload("sum")
def _sum(numbers: list[Expression | Number]) -> Expression:
    return reduce(add, map(as_expression, numbers))


@topic.overload("product")
def _product(numbers: list[Expression | Number]) -> Expression:
    return reduce(mul, map(as_expression, numbers))


@topic.overload("mean", "average")
def _mean(numbers: list[Expression | Number]) -> Expression:
    return _sum(numbers) / len(numbers)
