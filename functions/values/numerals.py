"""Whole numbers written in another base or in Roman numerals."""

from collections.abc import Sequence

from flint import fmpz

from curious.functions.values.number import Number
from curious.functions.values.protocol import Datum, Kind

DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
PREFIXES = {2: "0b", 8: "0o", 16: "0x"}
LARGEST_ROMAN = 3999

_ROMAN = {"M": 1000, "CM": 900, "D": 500, "CD": 400, "C": 100, "XC": 90, "L": 50, "XL": 40}
_ROMAN |= {"X": 10, "IX": 9, "V": 5, "IV": 4, "I": 1}
_FEW_DIGITS = 64
_MOST_PLACES = 64


class Numeral(Datum):
    """Its JSON value is its text. A function receives its number, unless it asks for text."""

    __slots__ = ("label", "number", "text")
    kind = Kind.STRING

    def __init__(self, number: Number, text: str, label: str = "") -> None:
        self.number, self.text, self.label = number, text, label

    def brief(self, digits: int) -> str:
        return self.text + self.label

    def python_value(self) -> str:
        return self.text

    def source(self) -> str:
        return self.number.source()

    def same(self, other: Datum) -> bool:
        return self.operand() == other.operand()

    def numbers(self) -> Sequence[Number]:
        return (self.number,)

    def with_numbers(self, numbers: Sequence[Number]) -> "Numeral":
        return Numeral(numbers[0], self.text, self.label)

    def operand(self) -> Number:
        return self.number

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Numeral) and (self.number, self.text) == (other.number, other.text)

    def __hash__(self) -> int:
        return hash(self.text)


def in_base(x: fmpz, base: int, width: int = 1) -> Numeral:
    prefix = PREFIXES.get(base, "")
    digits = format(int(abs(x)), prefix[1]) if prefix else _write_digits(abs(x), base)
    label = "" if prefix or base == 10 else f" (base {base})"
    return Numeral(Number.of(x), "-" * (x < 0) + prefix + digits.zfill(width), label)


def expansion(x: Number, base: int) -> Numeral:
    """`0b0.101`, `0b0.0(0011)`, or digits that end in an ellipsis."""
    size = abs(x).settled()
    whole = in_base(size.floor(), base)
    rest = size - size.floor()
    remainders: dict[Number, int] = {}
    places = ""
    while rest.sign() and rest not in remainders and len(places) < _MOST_PLACES:
        remainders[rest] = len(places)
        digit = (rest * base).floor()
        places, rest = places + DIGITS[int(digit)], rest * base - digit
    if rest in remainders:
        places = f"{places[: remainders[rest]]}({places[remainders[rest] :]})"
    elif rest.sign():
        places += "…"
    return Numeral(x, "-" * (x.sign() < 0) + f"{whole.text}.{places}".removesuffix("."), whole.label)


def _write_digits(x: fmpz, base: int) -> str:
    """By halves, as one digit at a time would take quadratic time."""
    if x < base:
        return DIGITS[int(x)]
    places = max(x.bit_length() // base.bit_length() // 2, 1)
    high, low = divmod(x, fmpz(base) ** places)
    return _write_digits(high, base) + _write_digits(low, base).zfill(places)


def read_digits(digits: str, base: int) -> fmpz:
    if len(digits) <= _FEW_DIGITS:
        return fmpz(int(digits, base))
    places = len(digits) // 2
    return read_digits(digits[:-places], base) * fmpz(base) ** places + read_digits(digits[-places:], base)


def in_roman(x: int) -> Numeral:
    text, rest = "", x
    for letters, worth in _ROMAN.items():
        times, rest = divmod(rest, worth)
        text += letters * times
    return Numeral(Number.of(x), text)


def read_roman(numeral: str) -> int | None:
    """None unless it is the standard way to write its number."""
    value, at = 0, 0
    for letters, worth in _ROMAN.items():
        while numeral.startswith(letters, at):
            value, at = value + worth, at + len(letters)
    return value if 0 < value <= LARGEST_ROMAN and in_roman(value).text == numeral else None
