"""A number's digits: as many as are asked for and its error bounds prove."""

from functools import cache
from math import ceil, inf, isfinite, log2, log10
from typing import TYPE_CHECKING, Any, NamedTuple

from flint import arb, fmpq, fmpz

from curious.functions.values.precision import Precision
from curious.functions.values.protocol import DEFAULT_DIGITS

if TYPE_CHECKING:
    from curious.functions.values.number import Number

DOUBLE_DIGITS = 17

GUARD_BITS = 64
_LONGEST_EXACT_DECIMAL = 30
_LONGEST_WRITTEN_PLACES = 60
_WIELDY_FRACTION_BITS = 40
_MOST_LEADING_ZEROS = 9
_DOUBLE_WORKING_BITS = 192
_TEN = fmpz(10)
_SHORT_BITS = 64
_NATIVE_BITS = 1000  # up to which Python's own integers are faster than flint's
_SHORT_POWER_OF_TEN: int = 10**_SHORT_BITS  # which every short product of twos and fives divides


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


@cache
def bits_for(digits: int) -> int:
    """The accuracy that lets a number be rounded to so many digits, and to a double."""
    return ceil(max(digits, DOUBLE_DIGITS) * log2(10)) + GUARD_BITS


def _round(numerator: fmpz, denominator: fmpz, digits: int) -> _Decimal:
    """Halves go away from zero."""
    top_bits, bottom_bits = numerator.bit_length(), denominator.bit_length()
    whole: Any = int if top_bits + bottom_bits + digits < _NATIVE_BITS else fmpz
    top, bottom = whole(numerator), whole(denominator)
    shift = digits + 2 - int((top_bits - bottom_bits) * log10(2))
    scale = whole(10) ** abs(shift)
    truncated = str(abs(top) * scale // bottom if shift > 0 else abs(top) // (bottom * scale))
    rounded = str(whole(truncated[:digits]) + int(truncated[digits : digits + 1] >= "5"))
    carry = len(rounded) - digits
    return _Decimal("-" if top < 0 else "", rounded.rstrip("0"), len(truncated) - 1 - shift + carry)


def _round_point(point: arb, digits: int) -> _Decimal:
    mantissa, exponent = point.man_exp()
    return _round(mantissa << max(int(exponent), 0), fmpz(1) << max(-int(exponent), 0), digits)


def _rounded(number: "Number", digits: int) -> tuple[_Decimal, int]:
    """The number to as many of the digits as its error bounds prove, and how many those are."""
    if number.rational is not None:
        return _round(number.rational.p, number.rational.q, digits), digits
    with Precision(bits_for(digits) + GUARD_BITS):
        ball = number.enclosure()
        lower, upper = ball.lower(), ball.upper()
    for known in range(min(digits, int(ball.rel_accuracy_bits() * log10(2))), 1, -1):
        if (decimal := _round_point(lower, known)) == _round_point(upper, known):
            return decimal, known
    return _round_point(ball.mid(), 1), 1


def approximation(number: "Number", digits: int) -> str:
    decimal, known = _rounded(number, digits)
    return decimal.text(known)


def _terminating(fraction: fmpq, digits: int) -> _Decimal | None:
    """The decimal that equals the fraction, if it has one of at most so many significant digits."""
    top, bottom = fraction.p, fraction.q
    if top.bit_length() > 4 * digits + bottom.bit_length():
        return None
    if fraction.height_bits() <= _SHORT_BITS:
        scaled, rest = divmod(abs(int(top)) * _SHORT_POWER_OF_TEN, int(bottom))
        if rest or len(significant := (text := str(scaled)).rstrip("0")) > digits:
            return None
        return _Decimal("-" * (top < 0), significant, len(text) - 1 - _SHORT_BITS)
    decimal = _round(top, bottom, digits)
    places = len(decimal.digits) - 1 - decimal.exponent
    is_equal = places > 0 and abs(top) * _TEN**places == fmpz(decimal.digits) * bottom
    return decimal if is_equal else None


def in_full(number: "Number", digits: int) -> str | None:
    """A whole number, or a decimal that ends soon enough to need no rounding."""
    if number.rational is None:
        return None
    if number.rational.q == 1:
        return str(number.rational.p)
    # Someone who asks for fewer digits than usual wants rounding; otherwise a few more are better than a ≈.
    allowed = digits if digits < DEFAULT_DIGITS else max(digits, _LONGEST_EXACT_DECIMAL)
    decimal = _terminating(number.rational, allowed)
    return None if decimal is None else decimal.text(allowed)


def formula(coefficient: fmpq, pi_power: int, pi: str, times: str) -> str:
    above, below = str(coefficient.p), str(coefficient.q)
    factor = pi if abs(pi_power) == 1 else f"{pi}^{abs(pi_power)}"
    if pi_power > 0:
        above = above.removesuffix("1") + factor if abs(coefficient.p) == 1 else above + times + factor
    elif pi_power < 0:
        below = factor if coefficient.q == 1 else f"({below}{times}{factor})"
    return above if below == "1" else f"{above}/{below}"


def wieldy_formula(number: "Number") -> str | None:
    if number.coefficient is None or not number.is_exact or number.bits > _WIELDY_FRACTION_BITS:
        return None
    return formula(number.coefficient, number.pi_power, "π", "")


def nearest_double(number: "Number") -> float:
    """Infinite or zero beyond a double's range."""
    if number.rational is not None:
        try:
            return int(number.rational.p) / int(number.rational.q)
        except OverflowError:
            return inf * number.sign()
    with Precision(_DOUBLE_WORKING_BITS):
        return float(number.enclosure())


def double_or_text(number: "Number") -> float | str:
    double = nearest_double(number)
    return double if isfinite(double) and double != 0 else _rounded(number, DOUBLE_DIGITS)[0].scientific()


def grouped(decimal: str) -> str:
    """`1,234.5` and `12,345`. Four digits alone may be a year, and a very long number is left whole for copying."""
    if len(decimal) <= 4:
        return decimal
    unsigned = decimal.removeprefix("-")
    whole, point, places = unsigned.partition(".")
    if not (whole.isdecimal() and len(unsigned) > 4 and 3 < len(whole) <= _LONGEST_EXACT_DECIMAL):
        return decimal
    return f"{decimal.removesuffix(unsigned)}{int(whole):,}{point}{places}"


def rational_text(fraction: fmpq) -> str:
    """Exactly: as a decimal where it has a reasonably short one, and otherwise as `n/d`."""
    if fraction.q == 1:
        return str(fraction.p)
    decimal = _terminating(fraction, _LONGEST_WRITTEN_PLACES)
    if decimal is None or len(decimal.digits) - decimal.exponent > _LONGEST_WRITTEN_PLACES:
        return str(fraction)
    return decimal.positional()
