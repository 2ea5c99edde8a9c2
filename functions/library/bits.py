"""Whole numbers in other bases and in Roman numerals, and their bits."""

from flint import arb, fmpz

from curious.functions.context import doubt, remark
from curious.functions.errors import DomainError, require
from curious.functions.registry import Topic
from curious.functions.values import numerals
from curious.functions.values.number import Number, check_size
from curious.functions.values.numerals import Numeral

topic = Topic("Bases and bits")

_WORD_SIZES = (8, 16, 32, 64)
_SHORTEST_PATTERN, _LONGEST_PATTERN = 10**5, 10**64  # of ones and zeros that were read as a decimal number


def _checked_base(base: fmpz) -> int:
    require(2 <= base <= len(numerals.DIGITS), "base", f"must be from 2 to {len(numerals.DIGITS)}")
    return int(base)


@topic.function(
    ("255 in base 16", "255, 16", "0xff"),
    ("100 in base 3", "100, 3", "10201 (base 3)"),
    domain="2 ≤ base ≤ 36",
    shown="{0} in base {1}",
)
def to_base(x: fmpz, base: fmpz) -> Numeral | Number:
    """Write a number in another base, or radix, such as hexadecimal (hex, sixteen), octal (eight) or binary (two)."""
    return Number.of(x) if base == 10 else numerals.in_base(x, _checked_base(base))


@topic.function(("0.1 expanded in base 2", "0.1, 2", "0b0.0(0011)"), domain="2 ≤ base ≤ 36", shown="{0} in base {1}")
def expansion_in_base(x: Number, base: fmpz) -> Numeral:
    """Expand a fraction in another base, with digits that recur in brackets, and at most 64 after the point."""
    return numerals.expansion(x, _checked_base(base))


@topic.function(("255 in hex", "255", "0xff"), aliases="hex", shown="{0} in hexadecimal")
def to_hexadecimal(x: fmpz) -> Numeral:
    """Write a number in hexadecimal (hex, base sixteen)."""
    return numerals.in_base(x, 16)


@topic.function(("64 in octal", "64", "0o100"), aliases="oct", shown="{0} in octal")
def to_octal(x: fmpz) -> Numeral:
    """Write a number in octal (base eight)."""
    return numerals.in_base(x, 8)


@topic.function(("5 as a binary literal", "5", "0b101"), aliases="bin", shown="{0} in binary")
def to_binary(x: fmpz) -> Numeral:
    """Write a number as a binary (base two) literal, with its prefix."""
    return numerals.in_base(x, 2)


@topic.function(("hex ff in decimal", '"ff", 16', "255"), domain="2 ≤ base ≤ 36", shown="{0} from base {1}")
def from_base(digits: str, base: fmpz) -> fmpz:
    """Read digits written in another base, such as hexadecimal (hex) or octal, as an ordinary decimal number."""
    radix, written = _checked_base(base), "".join(digits.lower().replace("_", "").split())
    bare = written.removeprefix("-").removeprefix(numerals.PREFIXES.get(radix, ""))
    allowed = numerals.DIGITS[:radix]
    require(bool(bare) and set(bare) <= set(allowed), "digits", f"must be written with the digits 0 to {allowed[-1]}")
    check_size((len(bare) - 1) * arb(radix).log() / arb.const_log2())
    return numerals.read_digits(bare, radix) * (-1 if written.startswith("-") else 1)


@topic.function(
    ("14 in Roman numerals", "14", "XIV"), domain="1 ≤ x ≤ 3999", aliases="roman", shown="{0} in Roman numerals"
)
def to_roman(x: fmpz) -> Numeral:
    """Write a number or a year in Roman numerals."""
    require(1 <= x <= numerals.LARGEST_ROMAN, "x", f"must be from 1 to {numerals.LARGEST_ROMAN}")
    return numerals.in_roman(int(x))


@topic.function(("what number is MCMXCIV", '"MCMXCIV"', "1994"), domain="a numeral in its standard form")
def from_roman(numeral: str) -> fmpz:
    """Read a Roman numeral as an ordinary (Arabic) number."""
    if (value := numerals.read_roman(numeral.strip().upper())) is None:
        raise DomainError("must be a Roman numeral in its standard form, such as XIV", "numeral")
    return fmpz(value)


@topic.function(("12 bitwise and 10", "12, 10", "8"), aliases="bitand", folds=True, shown="{0} AND {1}")
def bit_and(x: fmpz, y: fmpz) -> fmpz:
    """Find the bitwise AND of two numbers: mask one with the other, keeping the bits set in both."""
    return x & y


@topic.function(("12 bitwise or 10", "12, 10", "14"), aliases="bitor", folds=True, shown="{0} OR {1}")
def bit_or(x: fmpz, y: fmpz) -> fmpz:
    """Find the bitwise OR of two numbers: the bits set in either."""
    return x | y


@topic.function(("12 xor 10", "12, 10", "6"), aliases="bitxor xor", folds=True, shown="{0} XOR {1}")
def bit_xor(x: fmpz, y: fmpz) -> fmpz:
    """Find the bitwise XOR (exclusive or) of two numbers: the bits set in just one."""
    return x ^ y


def _power_of_two(bits: fmpz) -> fmpz:
    check_size(arb(bits))
    return fmpz(1) << int(bits)


@topic.function(
    ("bitwise not of 5", "5, 0", "-6"),
    ("flip the 8 bits of 5", "5, 8", "250"),
    domain="x fits in the bits; 0 bits means no bound",
    defaults={"bits": "0"},
    aliases="bitnot",
)
def bit_not(x: fmpz, bits: fmpz) -> fmpz:
    """Find the bitwise NOT, or one's complement, of a number: flip or invert all its bits, within a width if given."""
    require(bits >= 0, "bits", "must be 0 or more")
    if bits == 0:
        return -x - 1
    size = _power_of_two(bits)
    require(-size // 2 <= x < size, "x", f"must fit in {bits} bits")
    return (-x - 1) % size


@topic.function(("shift 1 left by 4", "1, 4", "16"), domain="places ≥ 0", aliases="shl lshift", shown="{0} << {1}")
def shift_left(x: fmpz, places: fmpz) -> fmpz:
    """Shift the bits of a number left by some places, doubling it each time."""
    require(places >= 0, "places", "must be 0 or more")
    return x * _power_of_two(places) if x else x


@topic.function(("shift 40 right by 3", "40, 3", "5"), domain="places ≥ 0", aliases="shr rshift", shown="{0} >> {1}")
def shift_right(x: fmpz, places: fmpz) -> fmpz:
    """Shift the bits of a number right by some places, halving it and rounding down each time."""
    require(places >= 0, "places", "must be 0 or more")
    return fmpz(int(x) >> min(int(places), x.bit_length()))


@topic.function(("how many bits are set in 255", "255", "8"), domain="x ≥ 0", aliases="popcount bit_count")
def count_ones(x: fmpz) -> fmpz:
    """Count the ones, or set bits, in a number's binary form: its popcount or Hamming weight."""
    require(x >= 0, "x", "must be 0 or more, as a negative number's bits depend on its width")
    return fmpz(int(x).bit_count())


@topic.function(("how many bits does 1000 need", "1000", "10"), domain="any; the sign is ignored", aliases="bitlength")
def bit_length(x: fmpz) -> fmpz:
    """Count the bits needed to write or store a number in binary: its bit length."""
    return fmpz(x.bit_length())


@topic.function(
    ("-5 in 8-bit two's complement", "-5, 8", "0b11111011"),
    domain="x fits in the bits, with its sign",
    defaults={"bits": "8"},
    shown="{0} in {1}-bit two's complement",
)
def twos_complement(x: fmpz, bits: fmpz) -> Numeral:
    """Write a signed number in two's complement binary, in a given number of bits."""
    require(bits >= 1, "bits", "must be 1 or more")
    size, needed = _power_of_two(bits), max(x, -x - 1).bit_length() + 1
    hint = f"; as a pattern of {bits} bits it stands for {x - size}" if 0 < x < size and bits <= _WORD_SIZES[-1] else ""
    if _SHORTEST_PATTERN <= x < _LONGEST_PATTERN and not str(x).strip("01"):
        doubt(advice := f'{x} may be bits already. If so, write from_twos_complement("{x}").')
        hint = f". {advice[:-1]}"
    require(needed <= bits, "x", f"needs {needed:,} bits with its sign, not {bits}{hint}")
    return numerals.in_base(x % size, 2, width=int(bits))


@topic.function(("the signed value of the bits 11111011", '"11111011"', "-5"), domain="binary digits, or 0x and hex")
def from_twos_complement(digits: str) -> fmpz:
    """Read a two's complement pattern of bits as a signed decimal number."""
    written = "".join(digits.lower().replace("_", "").split())
    require(not written.startswith("-"), "digits", "must have no sign")
    is_hex = written.startswith("0x")
    value = from_base(written, fmpz(16 if is_hex else 2))
    bits = 4 * (len(written) - 2) if is_hex else len(written.removeprefix("0b"))
    remark(f"in {bits} bits")
    if written.startswith("1") and bits not in _WORD_SIZES:  # Digits that were read as a number have lost any zeros.
        doubt(f'If there are {bits} bits, with no zeros in front, write them as "0b{written}".')
    return value - _power_of_two(fmpz(bits)) if value.bit_length() == bits else value
