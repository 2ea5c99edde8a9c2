"""The ordinary functions on unknowns and `i`. They only build the expression; finishing it does the work."""

from collections.abc import Callable
from functools import reduce
from operator import add, mul

from curious.functions.registry import Topic
from curious.functions.values.exact_forms import FORMS, as_expression
from curious.functions.values.expression import FUNCTIONS, LOGARITHM, Expression
from curious.functions.values.number import Number

topic = Topic("Algebra")

_OF_ONE = """invert_number square square_int cube power_of_ten square_root cube_root logarithm_base_10 logarithm_base_2
degrees_to_radians radians_to_degrees""".split()
_OF_TWO = "addition subtraction multiplication division exponentiation nth_root logarithm hypotenuse".split()


def _of_one(form: Callable[[Expression], Expression]) -> Callable[..., Expression]:
    def build(x: Expression) -> Expression:
        return form(x)

    return build


def _of_two(form: Callable[[Expression, Expression], Expression]) -> Callable[..., Expression]:
    def build(x: Expression | Number, y: Expression | Number) -> Expression:
        return form(as_expression(x), as_expression(y))

    return build


for _name in (*_OF_ONE, *(name for name in FUNCTIONS if name != LOGARITHM)):
    topic.overload(_name)(_of_one(FORMS[_name]))
for _name in _OF_TWO:
    topic.overload(_name)(_of_two(FORMS[_name]))


@topic.overload("sum")
def _sum(numbers: list[Expression | Number]) -> Expression:
    return reduce(add, map(as_expression, numbers))


@topic.overload("product")
def _product(numbers: list[Expression | Number]) -> Expression:
    return reduce(mul, map(as_expression, numbers))


@topic.overload("mean", "average")
def _mean(numbers: list[Expression | Number]) -> Expression:
    return _sum(numbers) / len(numbers)
