"""How numbers are written in the working."""

from flint import fmpq, fmpz

from curious.functions.values.digits import approximation, grouped, in_full
from curious.functions.values.number import Number
from curious.functions.values.protocol import DEFAULT_DIGITS


def exact(value: Number | fmpq | fmpz) -> str:
    """A decimal where it ends, and otherwise a fraction."""
    number = Number.of(value)
    return grouped(in_full(number, DEFAULT_DIGITS) or number.source().replace("*pi", "π").replace("pi", "π"))


def bracketed(text: str) -> str:
    """Ready to follow an operator."""
    return f"({text})" if text.startswith("-") or "/" in text else text


def outcome(value: Number | fmpq) -> str:
    """`= 0.5` or `≈ 0.333333333333333`."""
    number = Number.of(value)
    full = in_full(number, DEFAULT_DIGITS)
    return f"= {grouped(full)}" if full else f"≈ {grouped(approximation(number, DEFAULT_DIGITS))}"
