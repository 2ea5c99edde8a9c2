"""Values that are to be shown in a form that was asked for. Functions and JSON get the value inside."""

from collections.abc import Sequence
from typing import ClassVar

from flint import fmpq, fmpz

from curious.functions.values.digits import approximation, grouped, in_full
from curious.functions.values.natives import datum
from curious.functions.values.number import ONE, Number
from curious.functions.values.protocol import DEFAULT_DIGITS, Datum, Kind, PlainValue, Value
from curious.functions.values.quantity import Quantity
from curious.functions.values.quantity_text import with_label
from curious.functions.values.unit import PERCENT
from curious.functions.values.words import in_words

_TEN = Number.of(10)
_CLOSE_DENOMINATOR = 1000
_COINS = {"USD": "dollar dollars cent cents", "EUR": "euro euros cent cents", "GBP": "pound pounds penny pence"}
_POSITIONAL_EXPONENTS = range(-9, DEFAULT_DIGITS)


class Formatted(Datum):
    """A form says how a number is `written`, and a quantity's unit goes around that."""

    __slots__ = ("setting", "value")
    kind: ClassVar[Kind] = Kind.NUMBER

    def __init__(self, value: Value, setting: int | str = 0) -> None:
        self.value, self.setting = datum(value), setting

    def written(self, number: Number, digits: int) -> str:
        """It starts with `≈ ` if it is not exact."""
        return number.display(digits)

    def display(self, digits: int) -> str:
        text = self.written(self.numbers()[0], digits)
        if not isinstance(self.value, Quantity):
            return text
        return "≈ " * text.startswith("≈") + with_label(text.removeprefix("≈ "), self.value.unit)

    def brief(self, digits: int) -> str:
        return self.display(digits).removeprefix("≈ ").partition(" ≈ ")[0]

    def plain(self, digits: int) -> str:
        return self.value.plain(digits)

    def python_value(self) -> PlainValue:
        return self.value.python_value()

    def unit_name(self) -> str | None:
        return self.value.unit_name()

    def exact_text(self) -> str | None:
        return self.value.exact_text()

    def source(self) -> str:
        return self.value.source()

    def same(self, other: Datum) -> bool:
        return self.value.same(datum(other.operand()))

    def numbers(self) -> Sequence[Number]:
        return self.value.numbers()

    def with_numbers(self, numbers: Sequence[Number]) -> Value:
        return type(self)(self.value.with_numbers(numbers), self.setting)

    def operand(self) -> Value:
        return self.value.operand()

    def _key(self) -> tuple[object, ...]:
        return type(self), self.setting, self.unit_name(), *self.numbers()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Formatted) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())


def leading_place(x: Number) -> int:
    """The power of ten that the first digit of a number other than zero counts."""
    size = abs(x)
    place = round(float(size.enclosure().log_base(10)))
    return place - (size < _TEN**place)


def _with_point(units: fmpz, places: int) -> str:
    """`units` of the last place."""
    digits = str(abs(units)).zfill(places + 1)
    return "-" * (units < 0) + (f"{digits[:-places]}.{digits[-places:]}" if places else digits)


def _significant(number: Number, digits: int) -> tuple[str, fmpz, int]:
    """`≈ ` if it is rounded, its digits without trailing zeros, and the power of ten that the last one counts."""
    if number.rational == 0:
        return "", fmpz(0), 0
    mantissa, _, exponent = approximation(number, digits).partition("e")
    whole, _, places = mantissa.partition(".")
    kept = (whole + places).rstrip("0")
    units, last = fmpz(kept), int(exponent or 0) + len(whole) - len(kept)
    return "" if number.is_exact and number.rational == units * fmpq(10) ** last else "≈ ", units, last


def _times_ten(units: fmpz, last: int) -> str:
    places = len(str(abs(units))) - 1
    return f"{_with_point(units, places)} × 10^{last + places}"


class Fraction(Formatted):
    __slots__ = ()

    def written(self, number: Number, digits: int) -> str:
        if number.rational is not None:
            return self._parts(number.rational)
        if number.coefficient is not None and number.coefficient.q != 1:
            return number.brief(digits)
        import fractions

        _, units, last = _significant(number, digits)
        if abs(last) > 2 * digits:
            return number.display(digits)
        decimal = int(units) * fractions.Fraction(10) ** last
        close = decimal.limit_denominator(_CLOSE_DENOMINATOR * 10 ** max(-last - digits, 0))
        return f"≈ {self._parts(fmpq(close.numerator, close.denominator))}"

    def _parts(self, fraction: fmpq) -> str:
        return grouped(str(fraction))


class MixedNumber(Fraction):
    __slots__ = ()

    def _parts(self, fraction: fmpq) -> str:
        whole, rest = divmod(abs(fraction.p), fraction.q)
        if whole == 0 or rest == 0:
            return super()._parts(fraction)
        return f"{'-' * (fraction < 0)}{grouped(str(whole))} {rest}/{fraction.q}"


class Decimal(Formatted):
    __slots__ = ()

    def written(self, number: Number, digits: int) -> str:
        full = in_full(number, digits)
        if full and "e" not in full:
            return grouped(full)
        mark, units, last = _significant(number, digits)
        if last > 0:  # Zeros would stand in for digits that are not known.
            return mark + grouped(approximation(number, digits))
        return mark + grouped(_with_point(units, -last))


class Scientific(Formatted):
    __slots__ = ()

    def written(self, number: Number, digits: int) -> str:
        mark, units, last = _significant(number, digits)
        return mark + _times_ten(units, last)


class Places(Formatted):
    """A number that is rounded already, with its trailing zeros. The setting is the number of places."""

    __slots__ = ()

    def written(self, number: Number, digits: int) -> str:
        return grouped(self._padded(number))

    def plain(self, digits: int) -> str:
        return self._padded(self.value) if isinstance(self.value, Number) else self.value.plain(digits)

    def _padded(self, number: Number) -> str:
        rounded, places = number.rational, max(int(self.setting), 0)
        assert rounded is not None
        return _with_point((rounded * fmpz(10) ** places).floor(), places)


class Figures(Formatted):
    """A number that is rounded already. The setting is the number of significant figures."""

    __slots__ = ()

    def written(self, number: Number, digits: int) -> str:
        if number.rational is None or number.rational == 0:
            return number.display(digits)
        leading = leading_place(number)
        last = leading - int(self.setting) + 1
        if leading in _POSITIONAL_EXPONENTS:
            return Places(number, -last).display(digits)
        return _times_ten((number.rational / fmpq(10) ** last).floor(), last)


def _as_on_a_cheque(cents: int, names: str) -> str:
    one, several, coin, coins = names.split()
    whole, rest = divmod(abs(cents), 100)
    parts = [f"{in_words(whole)} {one if whole == 1 else several}"] * (whole > 0 or rest == 0)
    parts += [f"{in_words(rest)} {coin if rest == 1 else coins}"] * (rest > 0)
    return "minus " * (cents < 0) + " and ".join(parts)


class Words(Formatted):
    __slots__ = ()

    def display(self, digits: int) -> str:
        number = self.numbers()[0]
        words = in_words(number, digits)
        if not isinstance(self.value, Quantity):
            return words
        unit = self.value.unit
        if unit.name in _COINS and number.rational is not None and (cents := number.rational * 100).q == 1:
            return _as_on_a_cheque(int(cents.p), _COINS[unit.name])
        return f"{words} {'per cent' if unit == PERCENT else unit.label(plural=number not in (ONE, -ONE))}"


class Nearly(Formatted):
    """A whole number that stands for a value too near it to be told apart."""

    __slots__ = ()

    def written(self, number: Number, digits: int) -> str:
        return f"≈ {number.plain(digits)}"


class Exactly(Formatted):
    """The setting is an exact form, such as a surd."""

    __slots__ = ()

    def written(self, number: Number, digits: int) -> str:
        return f"{self.setting} ≈ {grouped(approximation(number, digits))}"


class Ratio(Formatted):
    """The setting is its text."""

    __slots__ = ()

    def display(self, digits: int) -> str:
        return str(self.setting)


class Cash(Formatted):
    """Unrounded money, shown to two places even if it has no currency. The setting is what follows: ` a month`."""

    __slots__ = ()

    def display(self, digits: int) -> str:
        return f"{self._amount(digits)}{self.setting or ''}"

    def _amount(self, digits: int) -> str:
        number = self.value
        if not isinstance(number, Number) or digits != DEFAULT_DIGITS or number.whole is not None:
            return number.display(digits)
        _, units, last = _significant(number, 2 * digits)
        close = units * fmpq(10) ** last
        if not fmpq(1, 10) <= abs(close) < 10 ** (digits - 2):
            return number.display(digits)
        cents = (abs(close) * 100 + fmpq(1, 2)).floor() * number.sign()
        return "≈ " * (number.rational != fmpq(cents, 100)) + grouped(_with_point(cents, 2))


class Line(Formatted):
    """A slope and an intercept."""

    __slots__ = ()
    kind = Kind.LIST

    def display(self, digits: int) -> str:
        is_rounded = any(in_full(number, digits) is None for number in self.numbers())
        slope, intercept = [number.plain(digits) for number in self.numbers()]
        term = {"0": "", "1": "x", "-1": "-x"}.get(slope, f"{slope}x")
        if term and intercept != "0":
            term += f" {'−' if intercept.startswith('-') else '+'} {intercept.removeprefix('-')}"
        return f"y {'≈' if is_rounded else '='} {term or intercept}"

    def brief(self, digits: int) -> str:
        return self.display(digits)
