"""The lines that a teacher would write under a step."""

from collections.abc import Callable

from curious.engine.answering.working import arithmetic, conversions, equations, loans
from curious.engine.evaluation.evaluator import Step
from curious.functions import DomainError, LimitError
from curious.functions.values.digits import bits_for
from curious.functions.values.natives import datum
from curious.functions.values.precision import Precision, UndecidedError
from curious.functions.values.protocol import DEFAULT_DIGITS

_LONGEST_ARGUMENT_BITS = 128

_METHODS: dict[str, tuple[Callable[[Step], list[str]], ...]] = {
    "addition": (arithmetic.percentage_change, arithmetic.common_denominator),
    "subtraction": (arithmetic.percentage_change, arithmetic.common_denominator),
    "multiplication": (arithmetic.percentage_of,),
    "as_percent": (arithmetic.to_percentage,),
    "gcd": (arithmetic.euclid,),
    "lcm": (arithmetic.lowest_multiple,),
    "convert": (arithmetic.to_percentage, conversions.by_factor),
    "solve": (equations.linear, equations.quadratic),
    **dict.fromkeys(("loan_payment", "loan_interest", "loan_total", "loan_balance"), (loans.schedule,)),
}

__all__ = ["working"]


def working(step: Step, *, in_decimals: bool = False) -> list[str]:
    """Empty where there is nothing to teach. Someone who works `in_decimals` needs no common denominator."""
    methods = [m for m in _METHODS.get(step.name, ()) if not (in_decimals and m is arithmetic.common_denominator)]
    if not methods or any(n.bits > _LONGEST_ARGUMENT_BITS for a in step.arguments for n in datum(a).numbers()):
        return []
    bare = Step(step.name, tuple(datum(a).operand() for a in step.arguments), datum(step.value).operand())
    with Precision(2 * bits_for(DEFAULT_DIGITS)):
        try:
            return next(filter(None, (method(bare) for method in methods)), [])
        except (DomainError, LimitError, UndecidedError):  # The answer stands without its working.
            return []
