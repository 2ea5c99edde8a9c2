"""Strings and binary numerals."""

from flint import fmpz

from curious.functions.context import remark
from curious.functions.errors import require
from curious.functions.library.bits import from_base
from curious.functions.registry import Topic

topic = Topic("Text and binary", from_thesis=True)


@topic.function(("binary 101 in decimal", '"101"', "5"), domain="digits 0 and 1, with an optional minus sign")
def binary_to_decimal(binary: str) -> fmpz:
    """Convert a binary (base two) numeral to a decimal number."""
    if base := {"0x": 16, "0o": 8}.get(binary.removeprefix("-")[:2].lower()):
        remark(f"in base {base}, as its prefix says")
        return from_base(binary, fmpz(base))
    digits = binary.removeprefix("-").removeprefix("0b")
    require(bool(digits) and set(digits) <= {"0", "1"}, "binary", "must be written with the digits 0 and 1 only")
    return fmpz(int(binary, 2))


@topic.function(("write 10 in binary", "10", "1010"))
def decimal_to_binary(decimal: fmpz) -> str:
    """Write a decimal number in binary (base two)."""
    return format(int(decimal), "b")


@topic.function(("is racecar a palindrome", '"racecar"', "yes"), domain="any; case and spaces count")
def is_palindrome(x: str) -> bool:
    """Check whether a word or number is a palindrome, reading the same forwards and backwards."""
    return x == x[::-1]


@topic.function(('are "cat" and "Cat" the same', '"cat", "Cat"', "no"), domain="any; case counts")
def check_same_string(str1: str, str2: str) -> bool:
    """Check whether two strings or words are the same: equal, identical, matching text."""
    return str1 == str2


@topic.function(("spell hello backwards", '"hello"', "olleh"))
def reverse_string(input_str: str) -> str:
    """Reverse a string or word: spell its characters backwards."""
    return input_str[::-1]
