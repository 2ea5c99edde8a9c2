"""Real numbers: a rational times a power of π where that is exact, and otherwise a ball with error bounds."""

from collections.abc import Sequence
from typing import TypeAlias

from flint import arb, fmpq, fmpz

from curious.functions.errors import LimitError
from curious.functions.values import digits as text
from curious.functions.values.precision import Precision, UndecidedError, current_precision, magnitude_bits
from curious.functions.values.protocol import DEFAULT_DIGITS, Datum, Kind, Value

MAX_DIGITS = 1_000_000
MAX_EXACT_BITS = 3_321_929  # The length of 10^MAX_DIGITS, the first number that is too long.
_MAX_PI_POWER = 100
_SLOW_BITS = 10_000
_NARROW_RADIUS = 2.0**-24

Operand: TypeAlias = "Number | fmpq | fmpz | int"


def _too_long() -> LimitError:
    return LimitError(f"the result would be past the limit of {MAX_DIGITS:,} digits")


def check_size(bits: arb) -> None:
    """Refuse a result from an estimate of its length, before any time is spent on it."""
    if bits > MAX_EXACT_BITS:
        raise _too_long()


def check_exponential(exponent: arb) -> None:
    """Refuse a result of about e^exponent that is too large or too small."""
    check_size(abs(exponent) / arb.const_log2())


class Number(Datum):
    """Either `coefficient`·π^`pi_power` or a `ball`; `rational` is the coefficient where there is no π.

    `is_exact` is false for a ball, and for a coefficient that rests on a ball having been taken for a whole number.
    `==` compares representations; `<`, `>` and `sign` compare values.
    """

    __slots__ = ("ball", "coefficient", "is_exact", "origin", "pi_power", "rational")
    kind = Kind.NUMBER

    def __init__(
        self, coefficient: fmpq | None, pi_power: int = 0, ball: arb | None = None, is_exact: bool = True
    ) -> None:
        self.coefficient = coefficient
        self.pi_power = pi_power
        self.ball = ball
        self.is_exact = is_exact
        self.origin: tuple[str, tuple[Value, ...]] | None = None  # the call that gave a ball, which algebra keeps exact
        self.rational = None if pi_power else coefficient

    @staticmethod
    def of(value: Operand) -> "Number":
        if isinstance(value, Number):
            return value
        return Number.exactly(value if isinstance(value, fmpq) else fmpq(value))

    @staticmethod
    def exactly(coefficient: fmpq, pi_power: int = 0) -> "Number":
        """A fraction too long to keep becomes a ball, as long as its size is in range."""
        number = Number(coefficient, pi_power if pi_power and coefficient != 0 else 0)
        bits = coefficient.height_bits()
        if bits > _SLOW_BITS:
            current_precision().check_time()
        if bits >= MAX_EXACT_BITS and max(abs(coefficient.p), coefficient.q) >= fmpz(10) ** MAX_DIGITS:
            if coefficient.q == 1 or abs(coefficient.p) == 1:
                raise _too_long()
            return Number.approximately(number.enclosure())
        return Number.approximately(number.enclosure()) if abs(pi_power) > _MAX_PI_POWER else number

    @staticmethod
    def approximately(ball: arb) -> "Number":
        precision = current_precision()
        precision.check_time()
        if not ball.is_finite():
            raise UndecidedError
        if 0 not in ball:
            bits = magnitude_bits(ball)
            if bits > MAX_EXACT_BITS:
                raise _too_long()
            precision.notice_bits(bits)
        return Number(None, 0, ball, is_exact=False)

    @property
    def whole(self) -> fmpz | None:
        return self.rational.p if self.rational is not None and self.rational.q == 1 else None

    @property
    def bits(self) -> int:
        """The room that its digits take."""
        return int(self.enclosure().bits() if self.coefficient is None else self.coefficient.height_bits())

    def enclosure(self) -> arb:
        """A ball that holds the number, at the working precision."""
        if self.ball is not None:
            return self.ball
        current_precision().notice_bits(self.bits)
        ball = arb(self.coefficient)
        return ball * arb.pi() ** self.pi_power if self.pi_power else ball

    def inexact(self) -> "Number":
        return Number(self.coefficient, self.pi_power, self.ball, is_exact=False)

    def settled(self) -> "Number":
        """The whole number that a narrow ball still holds at the precision cap, or else the number itself."""
        if self.ball is None or not self.ball.rad() < _NARROW_RADIUS:
            return self
        whole = self.ball.unique_fmpz()
        if whole is None:
            return self
        precision = current_precision()
        if precision.can_grow:
            raise UndecidedError
        return Number.of(whole).inexact() if precision.is_conclusive else self

    def sign(self) -> int:
        value = self.ball if self.coefficient is None else self.coefficient
        assert value is not None
        if value > 0:
            return 1
        if value < 0:
            return -1
        if self.settled().rational is None:
            raise UndecidedError
        return 0

    def floor(self) -> fmpz:
        number = self if self.ball is None else self.settled()
        if number.rational is not None:
            return number.rational.floor()
        whole: fmpz | None = number.enclosure().floor().unique_fmpz()
        if whole is None:
            raise UndecidedError
        return whole

    def brief(self, digits: int) -> str:
        return text.grouped(text.in_full(self, digits) or text.wieldy_formula(self) or text.approximation(self, digits))

    def display(self, digits: int) -> str:
        """`42`, `0.3`, `9π ≈ 28.2743338823081`, `≈ 1.4142135623731`."""
        if full := text.in_full(self, digits):
            return "≈ " * (full == "0" and not self.is_exact) + text.grouped(full)
        return f"{text.wieldy_formula(self) or ''} ≈ {text.grouped(text.approximation(self, digits))}".lstrip()

    def plain(self, digits: int) -> str:
        return text.in_full(self, digits) or text.approximation(self, digits)

    def python_value(self) -> int | float | str:
        return text.double_or_text(self) if self.whole is None else int(self.whole)

    def exact_text(self) -> str | None:
        if self.coefficient is None or not self.is_exact:
            return None
        return text.formula(self.coefficient, self.pi_power, "pi", "*")

    def source(self) -> str:
        if self.rational is not None:
            return text.rational_text(self.rational)
        return self.exact_text() or self.plain(text.DOUBLE_DIGITS)

    def same(self, other: Datum) -> bool:
        if not isinstance(other, Number) or (self.ball is None and other.ball is None):
            return self == other
        with Precision(max(self.bits, other.bits, text.bits_for(DEFAULT_DIGITS)) + text.GUARD_BITS):
            return bool(self.enclosure().overlaps(other.enclosure()))

    def numbers(self) -> Sequence["Number"]:
        return (self,)

    def with_numbers(self, numbers: Sequence["Number"]) -> "Number":
        return numbers[0]

    def __neg__(self) -> "Number":
        if self.coefficient is None:
            return Number.approximately(-self.enclosure())
        return Number(-self.coefficient, self.pi_power)

    def __abs__(self) -> "Number":
        return -self if self.sign() < 0 else self

    def __add__(self, operand: Operand) -> "Number":
        if not isinstance(operand, _OPERANDS):
            return NotImplemented
        other = Number.of(operand)
        if self.coefficient is not None and other.coefficient is not None and self.pi_power == other.pi_power:
            return Number.exactly(self.coefficient + other.coefficient, self.pi_power)
        if self == ZERO or other == ZERO:
            return other if self == ZERO else self
        return Number.approximately(self.enclosure() + other.enclosure())

    def __sub__(self, operand: Operand) -> "Number":
        if not isinstance(operand, _OPERANDS):
            return NotImplemented
        return self + -Number.of(operand)

    def __mul__(self, operand: Operand) -> "Number":
        if not isinstance(operand, _OPERANDS):
            return NotImplemented
        other = Number.of(operand)
        if self.coefficient is not None and other.coefficient is not None:
            return Number.exactly(self.coefficient * other.coefficient, self.pi_power + other.pi_power)
        if self == ZERO or other == ZERO:
            return ZERO
        return Number.approximately(self.enclosure() * other.enclosure())

    def __truediv__(self, operand: Operand) -> "Number":
        if not isinstance(operand, _OPERANDS):
            return NotImplemented
        other = Number.of(operand)
        if self.coefficient is not None and other.coefficient is not None:
            return Number.exactly(self.coefficient / other.coefficient, self.pi_power - other.pi_power)
        return ZERO if self == ZERO else Number.approximately(self.enclosure() / other.enclosure())

    def __pow__(self, power: fmpz | int) -> "Number":
        exponent = fmpz(power)
        if exponent == 0:
            return ONE
        if self.rational is not None:
            if (bits := self.rational.height_bits()) == 1:  # it is −1, 0 or 1
                return self if exponent % 2 else abs(self)
            if bits * abs(exponent) < _SLOW_BITS:
                current_precision().notice_bits(bits)
                return Number(self.rational ** int(exponent))
        check_exponential(abs(self.enclosure()).log() * exponent)
        if self.coefficient is not None and abs(exponent) <= MAX_EXACT_BITS:
            height = max(abs(self.coefficient.p), self.coefficient.q)
            if arb(height).log() * abs(exponent) / arb.const_log2() < MAX_EXACT_BITS:
                return Number.exactly(self.coefficient ** int(exponent), self.pi_power * int(exponent))
        current_precision().notice_bits(exponent.bit_length())
        size = abs(self.enclosure()) ** arb(exponent)
        return Number.approximately(-size if exponent % 2 and self.sign() < 0 else size)

    def __lt__(self, other: "Number") -> bool:
        if not isinstance(other, Number):
            return NotImplemented
        if self.coefficient is not None and other.coefficient is not None and self.pi_power == other.pi_power:
            return self.coefficient < other.coefficient
        return (self - other).sign() < 0

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Number):
            return NotImplemented
        if self.coefficient is None or other.coefficient is None:
            return self is other
        return self.pi_power == other.pi_power and self.coefficient == other.coefficient

    def __hash__(self) -> int:
        return hash((self.coefficient, self.pi_power))

    def __repr__(self) -> str:
        return f"Number({self.coefficient}, {self.pi_power}, {self.ball}, {self.is_exact})"


_OPERANDS = (Number, fmpq, fmpz, int)
ZERO = Number(fmpq(0))
ONE = Number(fmpq(1))
PI = Number(fmpq(1), 1)
