"""An expression as text: `2x² + √3` for people, and `2*x^2 + sqrt(3)` for programs."""

from itertools import pairwise

from flint import fmpq

from curious.functions.values.digits import rational_text
from curious.functions.values.expression import (
    ABSOLUTE,
    EQUATION,
    FACTORIAL,
    FUNCTIONS,
    HALF,
    POWER,
    PRODUCT,
    SUM,
    Expression,
    exactly,
)

_SUM, _PRODUCT, _POWER, _ATOM = range(4)
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_SIGNS = {"pi": "π", "infinity": "∞"}


def for_people(expression: Expression) -> str:
    return _Writer(is_ascii=False).text(expression)


def in_ascii(expression: Expression) -> str:
    return _Writer(is_ascii=True).text(expression)


def _split(expression: Expression) -> tuple[fmpq, list[Expression], list[Expression]]:
    """A term's rational coefficient, and its other factors above and below the line."""
    coefficient, above, below = fmpq(1), [], []
    pending = [expression]
    while pending:
        factor = pending.pop()
        if factor.head == PRODUCT:
            pending += reversed(factor.operands)
        elif factor.rational is not None:
            coefficient *= factor.rational
        elif factor.head == POWER and (exponent := factor.operands[1].rational) is not None and exponent < 0:
            below.append(factor.operands[0] if exponent == -1 else factor.operands[0] ** exactly(-exponent))
        else:
            above.append(factor)
    return coefficient, above, below


class _Writer:
    """Its methods give the text, and how tightly that holds together."""

    def __init__(self, *, is_ascii: bool) -> None:
        self._is_ascii = is_ascii
        self._minus = "-" if is_ascii else "−"

    def text(self, expression: Expression, strength: int = _SUM) -> str:
        text, holds = self._written(expression)
        return text if holds >= strength else f"({text})"

    def _written(self, expression: Expression) -> tuple[str, int]:
        if expression.name:
            return expression.name if self._is_ascii else _SIGNS.get(expression.name, expression.name), _ATOM
        if expression.head == EQUATION:
            return " = ".join(map(self.text, expression.operands)), _SUM
        if expression.head == SUM:
            first, *others = map(self.text, expression.operands)
            signed = [f"{self._minus} {term[1:]}" if term[0] == self._minus else f"+ {term}" for term in others]
            return " ".join([first, *signed]), _SUM
        if expression.head in FUNCTIONS:
            return self._call(expression.head, expression.operands[0])
        coefficient, above, below = _split(expression)
        if expression.head == POWER and not below:
            return self._power(*expression.operands)
        text, holds = self._quotient(abs(coefficient), above, below)
        return (self._minus + text, _SUM) if coefficient < 0 else (text, holds)

    def _call(self, function: str, argument: Expression) -> tuple[str, int]:
        if function == ABSOLUTE and not self._is_ascii:
            return f"|{self.text(argument)}|", _ATOM
        if function == FACTORIAL and not self._is_ascii:
            return f"{self.text(argument, _ATOM)}!", _POWER
        return f"{FUNCTIONS[function]}({self.text(argument)})", _ATOM

    def _power(self, base: Expression, exponent: Expression) -> tuple[str, int]:
        if exponent == HALF:
            return (f"sqrt({self.text(base)})", _ATOM) if self._is_ascii else (f"√{self.text(base, _ATOM)}", _POWER)
        raised = self.text(exponent, _ATOM)
        if exponent.rational is not None and exponent.rational.q > 1:
            raised = f"({str(exponent.rational).replace('-', self._minus)})"
        mark = raised.translate(_SUPERSCRIPTS) if raised.isdecimal() and not self._is_ascii else f"^{raised}"
        return self.text(base, _ATOM) + mark, _POWER

    def _quotient(self, coefficient: fmpq, above: list[Expression], below: list[Expression]) -> tuple[str, int]:
        numerator, denominator = str(coefficient.p), str(coefficient.q)
        # Tenths and hundredths were most likely typed as decimals.
        is_decimal = coefficient.q > 5 and coefficient.q % 5 == 0 and not self._is_ascii
        if is_decimal and "/" not in (decimal := rational_text(coefficient)):
            numerator, denominator = decimal, "1"
        upper = [numerator] * (numerator != "1" or not above) + [self.text(factor, _POWER) for factor in above]
        lower = [denominator] * (denominator != "1") + [self.text(factor, _POWER) for factor in below]
        if not lower:
            return self._side_by_side(upper), _PRODUCT if above else _ATOM
        divisor = lower[0] if len(lower) == 1 else f"({self._side_by_side(lower)})"
        return f"{self._side_by_side(upper)}/{divisor}", _PRODUCT

    def _side_by_side(self, factors: list[str]) -> str:
        if self._is_ascii:
            return "*".join(factors)
        joined = factors[:1]
        for before, factor in pairwise(factors):
            is_call = factor[:2].isascii() and factor[:2].isalpha() and len(factor) > 1
            runs_on = "^" in before or (before[0] == "√" and factor[0] != "(") or factor[0].isdecimal()
            needs_dot = runs_on or (not before[-1].isdecimal() and (is_call or "^" in factor))
            joined.append("·" * needs_dot + factor)
        return "".join(joined)
