"""Quantities as people read them: `12 US cups`, `≈ $4,333.33`, `4 h 45 min`, `5 ft 3 in`."""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from flint import fmpq, fmpz

from curious.functions.context import current_context
from curious.functions.tables.unit_rows import Terms, currencies, fraction_of
from curious.functions.tables.units import unit_named
from curious.functions.values.digits import GUARD_BITS, approximation, bits_for, grouped, in_full, nearest_double
from curious.functions.values.number import ZERO, Number
from curious.functions.values.precision import Precision
from curious.functions.values.protocol import DEFAULT_DIGITS
from curious.functions.values.unit import Unit

if TYPE_CHECKING:
    from curious.functions.values.quantity import Quantity

_TOUCHING = frozenset({"%", "‰", "°", "p"})
_CLOCK = ("day", "hour", "minute", "second")
_SPLIT = ("week", *_CLOCK)
_HALF = fmpq(1, 2)
_LARGEST_SPLIT = 1e15
_LARGEST_SHOWN_DENOMINATOR = 100
_MEASURED = (
    "meter: length, meter^2: area, liter: volume, gram: mass, second: time, knot: speed, "
    "meter second^-2: acceleration, kelvin: temperature, radian: angle, hertz: frequency, newton: force, "
    "pascal: pressure, joule: energy, watt: power, ampere: current, volt: voltage, ohm: resistance, "
    "coulomb: charge, bit: data, bit_per_second: data rate, gram liter^-1: density"
)


@cache
def _measured() -> dict[Terms, str]:
    return {unit_named(name).dimension: kind for name, kind in (pair.split(": ") for pair in _MEASURED.split(", "))}


def described(unit: Unit) -> str:
    """`kg (mass)`."""
    kind = "money" if unit.is_money else _measured().get(unit.dimension)
    return unit.brief(DEFAULT_DIGITS) + (f" ({kind})" if kind else "")


def with_label(text: str, unit: Unit) -> str:
    """A number's text with its unit, or behind its currency's sign."""
    code, label = unit.currency, unit.label(plural=text not in ("1", "-1"))
    if code and label.partition("/")[0] == code and (sign := _sign_of(code)):
        return "-" * text.startswith("-") + sign + text.removeprefix("-") + label.removeprefix(code)
    return text + label if label.partition("/")[0] in _TOUCHING or label[0] == "/" else f"{text} {label}"


def _sign_of(code: str) -> str:
    return "$" if code == current_context().settings.dollar else currencies()[code].sign


def brief(quantity: "Quantity", digits: int) -> str:
    number, unit = quantity.number, quantity.unit
    if len(quantity.shown_in) > 1 and not (unit.is_money or _is_vast(number)):
        return _mixed(number, unit, quantity.shown_in).removeprefix("≈ ")
    if _is_currency(unit):
        text = _to_minor_unit(number, unit, digits) if in_full(number, digits) is None else None
        return with_label(text or _padded(grouped(number.plain(digits)), unit), unit)
    return with_label(number.brief(digits) if _is_wieldy(number) else _decimal(number, digits), unit)


def display(quantity: "Quantity", digits: int) -> str:
    number, unit = quantity.number, quantity.unit
    may_have_parts = len(quantity.shown_in) > 1 or unit.name in _SPLIT
    if may_have_parts and not (unit.is_money or _is_vast(number)):
        if len(quantity.shown_in) > 1:
            return _mixed(number, unit, quantity.shown_in)
        if not quantity.shown_in and digits == DEFAULT_DIGITS and (parts := _clock_parts(number, unit)):
            return _mixed(number, unit, parts, places=0)
    if _is_currency(unit) and (text := _to_minor_unit(number, unit, digits)):
        return "≈ " * (fraction_of(text.replace(",", "")) != number.rational) + with_label(text, unit)
    full = in_full(number, digits)
    shown = with_label(grouped(full or approximation(number, digits)), unit)
    if full is None:
        exact = number.brief(digits) if _is_wieldy(number) and not unit.is_temperature else None
        shown = f"{with_label(exact, unit)} ≈ {shown}" if exact and ("/" in exact or "π" in exact) else f"≈ {shown}"
    return shown + _pace(number, unit)


def _decimal(number: Number, digits: int) -> str:
    return grouped(in_full(number, digits) or approximation(number, digits))


def _is_wieldy(number: Number) -> bool:
    """Conversions leave fractions such as 15625/25146, which help nobody."""
    return number.coefficient is not None and number.coefficient.q <= _LARGEST_SHOWN_DENOMINATOR


def _is_vast(number: Number) -> bool:
    return not 1 / _LARGEST_SPLIT < abs(nearest_double(number)) < _LARGEST_SPLIT


def _is_currency(unit: Unit) -> bool:
    return (unit.currency, 1) in unit.terms


def _padded(text: str, unit: Unit) -> str:
    """$4.5 is $4.50."""
    whole, point, decimals = text.partition(".")
    return (
        whole + point + decimals.ljust(currencies()[str(unit.currency)].places, "0")
        if point and "e" not in text
        else text
    )


def _to_minor_unit(number: Number, unit: Unit, digits: int) -> str | None:
    """None where that would hide the amount, or the digits that were asked for. A small price keeps four figures."""
    places = currencies()[str(unit.currency)].places
    if digits != DEFAULT_DIGITS or (_is_vast(number) and number != ZERO):
        return None
    value = _as_fraction(number)
    if value and abs(value) < (10 if not unit.is_money else fmpq(1, 10**places)):
        return _padded(approximation(number, 4), unit) if abs(value) > fmpq(1, 10**8) else None
    count = _rounded(abs(value) * 10**places)
    whole, minor = divmod(int(count), 10**places)
    has_minor = places and (value.q != 1 or not number.is_exact)
    return "-" * (value < 0) + f"{whole:,}" + (f".{minor:0{places}}" if has_minor else "")


def _as_fraction(number: Number) -> fmpq:
    if number.rational is not None:
        return number.rational
    with Precision(bits_for(DEFAULT_DIGITS) + GUARD_BITS):
        mantissa, exponent = number.enclosure().mid().man_exp()
    return fmpq(mantissa) * fmpq(2) ** int(exponent)


def _rounded(value: fmpq) -> fmpz:
    return (value + _HALF).floor()


def _ratio(unit: Unit, smaller: Unit) -> fmpq:
    return _as_fraction(unit.ratio_to(smaller))


def _clock_parts(number: Number, unit: Unit) -> list[Unit]:
    """The units that a duration is split into. Hours stay hours, as on a time sheet."""
    if unit.name == "week" and number.rational is not None and number.rational.q == 7:
        return [unit, unit_named("day")]
    if unit.name not in _CLOCK or (unit.name in ("day", "hour") and number.whole is not None):
        return []
    seconds = abs(_as_fraction(number)) * _ratio(unit, unit_named("second"))
    if seconds > 10**12 or (seconds < 60 and (unit.name == "second" or seconds.q != 1)) or seconds == 0:
        return []
    return [unit_named(name) for name in _CLOCK[unit.name != "day" and (unit.name == "hour" or seconds < 2 * 86400) :]]


def _mixed(number: Number, unit: Unit, parts: Sequence[Unit], places: int = 2) -> str:
    """Whole numbers of each part but the last, which is rounded to so many places unless it ends within four."""
    exact = abs(_as_fraction(number)) * _ratio(unit, parts[-1])
    last = exact
    for part in parts[:-1]:
        last -= (last / _ratio(part, parts[-1])).floor() * _ratio(part, parts[-1])
    left = (exact - last + _shortened(last, places)) or exact  # Split anew, since rounding may carry.
    is_rounded = left != exact or number.rational is None
    pieces: list[str] = []
    for part in parts:
        size = _ratio(part, parts[-1])
        count = left if part is parts[-1] else fmpq((left / size).floor())
        left -= count * size
        if part is parts[-1] and pieces:  # a carry into months, which hold no whole number of days, leaves a rest
            count = _shortened(count, places)
        if count != 0 or (part is parts[-1] and not pieces):
            pieces.append(with_label(_decimal(Number(count), DEFAULT_DIGITS), part))
    return "≈ " * is_rounded + "-" * (_as_fraction(number) < 0) + " ".join(pieces)


def _shortened(count: fmpq, places: int) -> fmpq:
    return count if (count * 10**4).q == 1 else fmpq(_rounded(count * 10**places), 10**places)


def _pace(number: Number, unit: Unit) -> str:
    """Minutes a kilometre as runners say them."""
    if ("minute", 1) not in unit.terms or unit.dimension != (("length", -1), ("time", 1)) or number.whole is not None:
        return ""
    seconds = _rounded(_as_fraction(number) * 60)
    per = (unit_named("minute") / unit).label(plural=False)
    return f" ({seconds // 60}:{int(seconds % 60):02} per {per})" if 60 <= seconds < 3600 else ""
