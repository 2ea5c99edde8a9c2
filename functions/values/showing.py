"""Values as text: for people, for scripts and for JSON."""

import json
from math import ceil, isfinite, log2, log10
from typing import NamedTuple

from flint import arb, fmpq, fmpz

from curious.functions import Number, Value
from curious.functions.values.conversion import nearest_double
from curious.functions.values.precision import Precision

DEFAULT_DIGITS = 15
DOUBLE_DIGITS = 17

_GUARD_BITS = 64
_LONGEST_EXACT_DECIMAL = 30
_LONGEST_WRITTEN_PLACES = 60
_WIELDY_FRACTION_BITS = 40
_MOST_LEADING_ZEROS = 9
_TEN = fmpz(10)


class _Decimal(NamedTuple):
    """Significant digits with no trailing zeros, the first of which counts 10^exponent."""

    sign: str
    digits: str
    exponent: int

    def positional(self) -> str:
        if self.exponent < 0:
            return f"{self.sign}0.{'0' * (-self.exponent - 1)}{self.digits}"
        point = self.exponent + 1
        return f"{self.sign}{self.digits[:point].ljust(point, '0')}.{self.digits[point:]}".removesuffix(".")

    def scientific(self) -> str:
        return f"{self.sign}{self.digits[0]}.{self.digits[1:]}".removesuffix(".") + f"e{self.exponent:+d}"

    def text(self, known_digits: int) -> str:
        """Scientific where plain notation would need padding with zeros that are not known to be right."""
        return self.positional() if -_MOST_LEADING_ZEROS <= self.exponent < known_digits else self.scientific()


def bits_for(digits: int) -> int:
    """The accuracy that lets a number be rounded to so many digits, and to a double."""
    return ceil(max(digits, DOUBLE_DIGITS) * log2(10)) + _GUARD_BITS


def _round(numerator: fmpz, denominator: fmpz, digits: int) -> _Decimal:
    """Halves go away from zero."""
    shift = digits + 2 - int((numerator.bit_length() - denominator.bit_length()) * log10(2))
    truncated = str(abs(numerator) * _TEN ** max(shift, 0) // (denominator * _TEN ** max(-shift, 0)))
    rounded = str(fmpz(truncated[:digits]) + int(truncated[digits : digits + 1] >= "5"))
    carry = len(rounded) - digits
    return _Decimal("-" if numerator < 0 else "", rounded.rstrip("0"), len(truncated) - 1 - shift + carry)


def _round_point(point: arb, digits: int) -> _Decimal:
    mantissa, exponent = point.man_exp()
    return _round(mantissa << max(int(exponent), 0), fmpz(1) << max(-int(exponent), 0), digits)


def _rounded(number: Number, digits: int) -> tuple[_Decimal, int]:
    """The number to as many of the digits as its error bounds prove, and how many those are."""
    if number.rational is not None:
        return _round(number.rational.p, number.rational.q, digits), digits
    with Precision(bits_for(digits) + _GUARD_BITS):
        ball = number.enclosure()
        lower, upper = ball.lower(), ball.upper()
    for known in range(min(digits, int(ball.rel_accuracy_bits() * log10(2))), 1, -1):
        if (decimal := _round_point(lower, known)) == _round_point(upper, known):
            return decimal, known
    return _round_point(ball.mid(), 1), 1


def _approximation(number: Number, digits: int) -> str:
    decimal, known = _rounded(number, digits)
    return decimal.text(known)


def _terminating(fraction: fmpq, digits: int) -> _Decimal | None:
    """The decimal that equals the fraction, if it has one of at most so many significant digits."""
    if fraction.p.bit_length() > 4 * digits + fraction.q.bit_length():
        return None
    decimal = _round(fraction.p, fraction.q, digits)
    places = len(decimal.digits) - 1 - decimal.exponent
    is_equal = places > 0 and abs(fraction.p) * _TEN**places == fmpz(decimal.digits) * fraction.q
    return decimal if is_equal else None


def _in_full(number: Number, digits: int) -> str | None:
    """A whole number, or a decimal that ends soon enough to need no rounding."""
    if number.whole is not None:
        return str(number.whole)
    if number.rational is None:
        return None
    # Someone who asks for fewer digits than usual wants rounding; otherwise a few more are better than a ≈.
    allowed = digits if digits < DEFAULT_DIGITS else max(digits, _LONGEST_EXACT_DECIMAL)
    decimal = _terminating(number.rational, allowed)
    return None if decimal is None else decimal.text(allowed)


def _formula(coefficient: fmpq, pi_power: int, pi: str, times: str) -> str:
    above, below = str(coefficient.p), str(coefficient.q)
    factor = pi if abs(pi_power) == 1 else f"{pi}^{abs(pi_power)}"
    if pi_power > 0:
        above = above.removesuffix("1") + factor if abs(coefficient.p) == 1 else above + times + factor
    elif pi_power < 0:
        below = factor if coefficient.q == 1 else f"({below}{times}{factor})"
    return above if below == "1" else f"{above}/{below}"


def _wieldy_formula(number: Number) -> str | None:
    if number.coefficient is None or not number.is_exact or number.bits > _WIELDY_FRACTION_BITS:
        return None
    return _formula(number.coefficient, number.pi_power, "π", "")


def _exact_brief(number: Number, digits: int) -> str | None:
    return _in_full(number, digits) or _wieldy_formula(number)


def display(value: Value, digits: int = DEFAULT_DIGITS) -> str:
    """For people: `42`, `0.3`, `9π ≈ 28.2743338823081`, `≈ 1.4142135623731`, `yes`, `[2, 2, 3]`."""
    if isinstance(value, list):
        is_rounded = any(_exact_brief(item, digits) is None for item in value)
        return ("≈ " if is_rounded else "") + brief(value, digits)
    if not isinstance(value, Number):
        return brief(value)
    return _in_full(value, digits) or f"{_wieldy_formula(value) or ''} ≈ {_approximation(value, digits)}".lstrip()


def brief(value: Value, digits: int = DEFAULT_DIGITS) -> str:
    """One form, for use inside a sentence: the exact one where it is wieldy, and otherwise the rounded one."""
    if isinstance(value, list):
        return f"[{', '.join(brief(item, digits) for item in value)}]"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value if isinstance(value, str) else _exact_brief(value, digits) or _approximation(value, digits)


def plain(value: Value, digits: int = DEFAULT_DIGITS) -> str:
    """For scripts: numbers as ASCII decimals."""
    if isinstance(value, list):
        return f"[{', '.join(plain(item, digits) for item in value)}]"
    if isinstance(value, bool):
        return "true" if value else "false"
    return value if isinstance(value, str) else _in_full(value, digits) or _approximation(value, digits)


def exact_text(value: Value) -> str | None:
    """The exact form of a number or list as a typed expression, where there is one."""
    if isinstance(value, list):
        items = [exact_text(item) for item in value]
        return None if None in items else f"[{', '.join(map(str, items))}]"
    if not isinstance(value, Number) or value.coefficient is None or not value.is_exact:
        return None
    return _formula(value.coefficient, value.pi_power, "pi", "*")


def _double_or_text(number: Number) -> float | str:
    double = nearest_double(number)
    return double if isfinite(double) and double != 0 else _rounded(number, DOUBLE_DIGITS)[0].scientific()


def json_text(value: Value) -> str:
    """JSON source text, as Python's own encoder is slow on long integers or refuses them."""
    if isinstance(value, list):
        return f"[{', '.join(map(json_text, value))}]"
    if isinstance(value, Number) and value.whole is not None:
        return str(value.whole)
    return json.dumps(python_value(value))


def _python_number(number: Number) -> int | float | str:
    return _double_or_text(number) if number.whole is None else int(number.whole)


def python_value(value: Value) -> int | float | bool | str | list[int | float | str]:
    """What reading `json_text` back would give."""
    if isinstance(value, list):
        return [_python_number(item) for item in value]
    return _python_number(value) if isinstance(value, Number) else value


def rational(value: Value) -> fmpq | None:
    return value.rational if isinstance(value, Number) else None


def same(a: Value, b: Value) -> bool:
    """Whether two values are equal, as far as their error bounds can tell."""
    if isinstance(a, list) and isinstance(b, list):
        return len(a) == len(b) and all(map(same, a, b))
    if isinstance(a, Number) and isinstance(b, Number) and (a.ball is not None or b.ball is not None):
        with Precision(max(a.bits, b.bits, bits_for(DEFAULT_DIGITS)) + _GUARD_BITS):
            return bool(a.enclosure().overlaps(b.enclosure()))
    return a == b


def rational_text(fraction: fmpq) -> str:
    """Exactly: as a decimal where it has a reasonably short one, and otherwise as `n/d`."""
    decimal = None if fraction.q == 1 else _terminating(fraction, _LONGEST_WRITTEN_PLACES)
    if decimal is None or len(decimal.digits) - decimal.exponent > _LONGEST_WRITTEN_PLACES:
        return str(fraction)
    return decimal.positional()
