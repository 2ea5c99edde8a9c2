"""Quantities: a number of some unit, as exact as the number is."""

from collections.abc import Sequence
from typing import TypeAlias

from flint import fmpq, fmpz

from curious.functions.context import doubt, remark
from curious.functions.errors import DomainError, LimitError, MismatchError
from curious.functions.tables.units import unit_named
from curious.functions.values import exponents, quantity_text
from curious.functions.values.digits import GUARD_BITS, bits_for
from curious.functions.values.number import ONE, ZERO, Number
from curious.functions.values.precision import Precision
from curious.functions.values.protocol import DEFAULT_DIGITS, Datum, Kind, PlainValue
from curious.functions.values.unit import MAX_POWER, PERCENT, Unit
from curious.functions.values.unit_products import product_unit

# How far above absolute zero each scale starts, in its own degrees.
_ZEROS = {"degree_Celsius": fmpq(27315, 100), "degree_Fahrenheit": fmpq(45967, 100)}

_Operand: TypeAlias = "Quantity | Number | fmpq | fmpz | int"


class Quantity(Datum):
    """`shown_in` holds the unit that was asked for, which arithmetic forgets, or the parts of a mixed one."""

    __slots__ = ("number", "shown_in", "unit")
    kind = Kind.QUANTITY

    def __init__(self, number: Number, unit: Unit, shown_in: tuple[Unit, ...] = ()) -> None:
        self.number = number
        self.unit = unit.parts[0] if unit.parts else unit
        self.shown_in = unit.parts or shown_in

    def in_unit(self, unit: Unit) -> Number:
        """A temperature is a point on its scale, unless either unit is that of a difference."""
        if unit.terms == self.unit.terms:
            return self.number
        if not self.unit.measures(unit):
            raise mismatch("convert {} to {}", self, unit)
        ratio = self.unit.ratio_to(unit)
        if self.unit.is_temperature and unit.is_temperature:
            return (self.number + _ZEROS.get(str(self.unit.name), 0)) * ratio - _ZEROS.get(str(unit.name), 0)
        return self.number * ratio

    def to(self, unit: Unit) -> "Quantity":
        return Quantity(self.in_unit(unit), unit)

    def asked_in(self, unit: Unit) -> "Quantity":
        """Converted, and shown in that very unit."""
        return Quantity(self.in_unit(unit), unit, (unit,))

    def sign(self) -> int:
        return self.number.sign()

    def brief(self, digits: int) -> str:
        return quantity_text.brief(self, digits)

    def display(self, digits: int) -> str:
        is_in_coins = (code := self.unit.currency) and (code, 1) not in self.unit.terms
        return quantity_text.display(self._reported(digits) if is_in_coins and not self.shown_in else self, digits)

    @property
    def _reported_unit(self) -> Unit:
        """Units that pint lacks give way to ones it has, and coins to their currency unless they were asked for."""
        is_kept = self.shown_in and (self.unit.is_money or self.unit.unit_name())
        return self.unit if is_kept else self.unit.standard

    def _precision(self, digits: int) -> Precision:
        """Enough to convert it outside a calculation without losing a digit."""
        return Precision(max(bits_for(digits), self.number.bits) + GUARD_BITS)

    def _reported(self, digits: int = DEFAULT_DIGITS) -> "Quantity":
        if (unit := self._reported_unit) is self.unit:
            return self
        with self._precision(digits):
            return self.to(unit)

    def plain(self, digits: int) -> str:
        """With no unit beside it, the number has to be in the one that was asked for."""
        return (self if self.shown_in else self._reported(digits)).number.plain(digits)

    def python_value(self) -> PlainValue:
        return self._reported().number.python_value()

    def unit_name(self) -> str | None:
        return self._reported_unit.unit_name()

    def in_unit_of(self, other: Datum, digits: int) -> Datum | None:
        if not (isinstance(other, Quantity) and self.unit.measures(other.unit)):
            return super().in_unit_of(other, digits)
        with self._precision(digits):
            return self.asked_in(other._reported_unit)

    def exact_text(self) -> str | None:
        return self._reported().number.exact_text()

    def source(self) -> str:
        if len(self.shown_in) > 1:  # rounding goes by the last part
            mixed = Unit(self.unit.terms, self.shown_in)
            return f"convert({Quantity(self.number, self.unit).source()}, {mixed.source()})"
        number, unit = self.number.source(), self.unit.source()
        if "/" not in number and "pi" not in number:
            return f"{number}%" if self.unit == PERCENT else f"{number} {unit}"
        return f"convert({plain(self).source()}, {unit})" if self.unit.is_share else f"({number} * 1 {unit})"

    def same(self, other: Datum) -> bool:
        if not isinstance(other, Quantity) or not self.unit.measures(other.unit):
            return False
        with other._precision(DEFAULT_DIGITS):
            return self.number.same(other.in_unit(self.unit))

    def finisher(self) -> str | None:
        return "with_units" if self.unit.priced else None

    def numbers(self) -> Sequence[Number]:
        return (self.number,)

    def with_numbers(self, numbers: Sequence[Number]) -> "Quantity":
        return Quantity(numbers[0], self.unit, self.shown_in)

    def __neg__(self) -> "Quantity":
        return Quantity(-self.number, self.unit, self.shown_in)

    def __abs__(self) -> "Quantity":
        return -self if self.sign() < 0 else self

    def __add__(self, other: _Operand) -> "Amount":
        return _sum(self, _amount(other), 1)

    def __radd__(self, other: _Operand) -> "Amount":
        return _sum(_amount(other), self, 1)

    def __sub__(self, other: _Operand) -> "Amount":
        return _sum(self, _amount(other), -1)

    def __rsub__(self, other: _Operand) -> "Amount":
        return _sum(_amount(other), self, -1)

    def __mul__(self, other: _Operand) -> "Amount":
        return _product(self, _amount(other), 1)

    def __rmul__(self, other: _Operand) -> "Amount":
        return _product(_amount(other), self, 1)

    def __truediv__(self, other: _Operand) -> "Amount":
        return _product(self, _amount(other), -1)

    def __rtruediv__(self, other: _Operand) -> "Amount":
        return _product(_amount(other), self, -1)

    def __pow__(self, power: fmpz | int) -> "Amount":
        if not self.unit.dimension:
            return plain(self) ** power
        if not -MAX_POWER <= power <= MAX_POWER:
            raise LimitError(f"the power of a unit would be past the limit of {MAX_POWER}")
        if power in (0, 1):
            return self if power else ONE
        base = _from_absolute_zero(self)
        return Quantity(base.number**power, base.unit ** int(power))

    def __lt__(self, other: "Amount") -> bool:
        (ours, theirs), _ = common_unit([self, other])
        return ours < theirs

    def __gt__(self, other: "Amount") -> bool:
        (ours, theirs), _ = common_unit([self, other])
        return theirs < ours

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Quantity):
            return NotImplemented
        return self.number == other.number and self.unit == other.unit

    def __hash__(self) -> int:
        return hash((self.number, self.unit))

    def __repr__(self) -> str:
        return f"Quantity({self.number!r}, {self.unit!r})"


class Guess(Quantity):
    """One reading of bare degrees, or of nm, which gives way where nobody would ask to convert it so."""

    __slots__ = ()


Amount: TypeAlias = Number | Quantity


def with_unit(number: Number, unit: Unit | None) -> Amount:
    return number if unit is None or not unit.terms else Quantity(number, unit)


def one_of(operand: Amount | Unit) -> Amount:
    """A unit that has no number is one of it."""
    return Quantity(ONE, operand) if isinstance(operand, Unit) else operand


def plain(amount: Amount) -> Number:
    """A number, or the fraction that a percentage stands for."""
    if isinstance(amount, Number):
        return amount
    if amount.unit.dimension:
        raise MismatchError(f"A plain number is needed here, not {amount.brief(DEFAULT_DIGITS)}.")
    return amount.number * amount.unit.factor


def mismatch(action: str, first: Amount | Unit, second: Amount | Unit) -> MismatchError:
    """`action` has a {} for each of the two."""
    units = [side.unit if isinstance(side, Quantity) else side for side in (first, second)]
    named = [quantity_text.described(unit) if isinstance(unit, Unit) else "a plain number" for unit in units]
    is_exchange = all(isinstance(unit, Unit) and unit.is_money for unit in units) and units[0] != units[1]
    advice = ": two currencies need a rate, so convert one of them first" if is_exchange else ""
    return MismatchError(f"Cannot {action.format(*named)}{advice}.")


def common_unit(amounts: Sequence[Amount]) -> tuple[list[Number], Unit | None]:
    """The amounts in the unit of the first. A bare number among money or degrees of temperature takes their unit."""
    quantities = [amount for amount in amounts if isinstance(amount, Quantity)]
    if not quantities or (len(quantities) < len(amounts) and not quantities[0].unit.dimension):
        return [plain(amount) for amount in amounts], None
    unit = quantities[0].unit
    for amount in amounts:
        if isinstance(amount, Quantity):
            fits = amount.unit.measures(unit)
        else:
            fits = amount == ZERO or unit.is_money or unit.name in _ZEROS
        if not fits:
            raise mismatch("combine {} with {}", unit, amount)
    return [amount.in_unit(unit) if isinstance(amount, Quantity) else amount for amount in amounts], unit


def root(amount: Amount, n: fmpz | int) -> Amount:
    """The caller checks the sign."""
    if isinstance(amount, Number) or not amount.unit.dimension:
        return exponents.root(plain(amount), n)
    for unit in (amount.unit, amount.unit.in_bases):
        if all(power % n == 0 for _, power in unit.terms):
            return Quantity(
                exponents.root(amount.in_unit(unit), n), Unit.product((u, p // int(n)) for u, p in unit.terms)
            )
    raise MismatchError(f"There is no unit whose power of {n} is {amount.unit.label()}.")


def _amount(operand: _Operand) -> Amount:
    return operand if isinstance(operand, Quantity) else Number.of(operand)


def is_percentage(amount: Amount) -> bool:
    return isinstance(amount, Quantity) and amount.unit.is_share


def _kept_parts(quantity: Quantity) -> tuple[Unit, ...]:
    """Feet and inches stay so in a sum or a multiple. A duration finds its own parts."""
    is_kept = len(quantity.shown_in) > 1 and not quantity.unit.is_duration
    return quantity.shown_in if is_kept else ()


def _sum(left: Amount, right: Amount, sign: int) -> Amount:
    if is_percentage(right) and not is_percentage(left):
        return left * (plain(right) * sign + 1)
    if isinstance(left, Quantity) and isinstance(right, Quantity):
        if not left.unit.measures(right.unit):
            raise mismatch("add {} and {}" if sign > 0 else "subtract {1} from {0}", left, right)
        if left.unit.is_temperature or right.unit.is_temperature:
            return _temperature_sum(left, right, sign)
        return Quantity(left.number + right.in_unit(left.unit) * sign, left.unit, _kept_parts(left))
    quantity, number = (left, right) if isinstance(left, Quantity) else (right, left)
    assert isinstance(quantity, Quantity)
    unit = quantity.unit
    if not unit.dimension:
        return plain(left) + plain(right) * sign
    if not (number == ZERO or unit.is_money or unit.measures(unit_named("kelvin"))):
        raise mismatch("add {} and {}" if sign > 0 else "subtract {1} from {0}", left, right)
    return Quantity(left.numbers()[0] + right.numbers()[0] * sign, unit)


def _temperature_sum(left: Quantity, right: Quantity, sign: int) -> Quantity:
    if not left.unit.is_temperature:
        if sign > 0:
            return _temperature_sum(right, left, sign)
    elif right.unit.is_temperature and sign < 0:
        if left.unit.name in _ZEROS and right.unit.name not in _ZEROS:
            doubt(f"{right.brief(DEFAULT_DIGITS)} was taken for a temperature; for a fall, write ΔK.")
        return Quantity(left.number - right.in_unit(left.unit), left.unit.difference)
    elif right.unit.is_temperature and right.unit != left.unit:
        remark(f"taking {right.brief(DEFAULT_DIGITS)} as a rise")
    return Quantity(left.number + right.in_unit(left.unit.difference) * sign, left.unit)


def _product(left: Amount, right: Amount, power: int) -> Amount:
    """left × right, or left ÷ right if the power is −1."""
    if power < 0 and right.sign() == 0 and not (isinstance(right, Quantity) and right.unit.name in _ZEROS):
        raise DomainError("Division by zero is undefined.")
    if isinstance(left, Quantity) and left.unit.is_share:
        if power > 0 and is_percentage(right):
            return Quantity(left.number * plain(right), left.unit)
        if power > 0 or not isinstance(right, Number):
            left = plain(left)
    if is_percentage(right):
        right = plain(right)
    if isinstance(right, Number):
        return _scaled(left, right**power)
    if isinstance(left, Number) and power > 0:
        return _scaled(right, left)
    left, right = _as_factor(left, right), _as_factor(right, left)
    assert isinstance(right, Quantity)
    if power < 0 and right.sign() == 0:
        raise DomainError("Division by zero is undefined.")
    scale, unit = product_unit(left.unit if isinstance(left, Quantity) else Unit(()), right.unit**power)
    number = left.numbers()[0] * right.number if power > 0 else left.numbers()[0] / right.number
    return with_unit(number * scale, unit)


def _scaled(amount: Amount, factor: Number) -> Amount:
    if isinstance(amount, Number):
        return amount * factor
    if amount.unit.name in _ZEROS and amount.number != ONE and factor not in (ONE, -ONE):
        doubt(
            f"The {amount.unit.label()} scale does not start at absolute zero; convert to kelvin for a true multiple."
        )
    return Quantity(amount.number * factor, amount.unit, _kept_parts(amount))


def _as_factor(amount: Amount, other: Amount) -> Amount:
    """Degrees in a product are a difference, unless the other factor counts kelvins or is a temperature too."""
    if isinstance(amount, Number) or amount.unit.name not in _ZEROS:
        return amount
    if isinstance(other, Quantity) and (other.unit.is_temperature or "kelvin" in dict(other.unit.terms)):
        return _from_absolute_zero(amount)
    return amount.to(amount.unit.difference)


def _from_absolute_zero(quantity: Quantity) -> Quantity:
    if quantity.unit.name not in _ZEROS:
        return quantity
    doubt(f"{quantity.brief(DEFAULT_DIGITS)} was counted from absolute zero; write it in K, or a difference in ΔK.")
    return quantity.to(unit_named("kelvin"))
