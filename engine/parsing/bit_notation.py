"""What programmers write: runs of bit operators inside English, casts, and sums of bare binary digits."""

import re

from flint import fmpq

from curious.engine.language import notation
from curious.engine.language.program import Literal, Program, call, either
from curious.engine.language.scope import Scope
from curious.engine.parsing.lexer import is_based
from curious.engine.parsing.tokens import Token
from curious.engine.system.errors import CuriousError
from curious.engine.system.records import replace

BIT_MARKS = frozenset("<< >> ⊕ ⊻ & | ~ ^ xor XOR AND OR NOT".split())
BIT_FUNCTIONS = frozenset("bit_and bit_or bit_xor bit_not shift_left shift_right".split())

_IN_RUNS = BIT_MARKS | frozenset("+ - * / // % ** ( ) mod".split())
_IN_BINARY_SUMS = frozenset("+ - * × x / ÷ ( ) & | ⊕ xor and or".split())
_BEFORE_LISTS = frozenset("between compare which total difference".split())
_CAST = (
    r"(?:an? )?(?:(?P<short>u?int|[ui]) ?(?P<width>8|16|32|64|128)(?: _ t|_t)?"
    r"|(?:(?P<first>(?:un)?signed) (?:byte|(?P<late>[1-9]\d{0,2}) (?:- )?bits?)"
    r"|(?P<early>[1-9]\d{0,2}) (?:- )?bit (?P<last>(?:un)?signed))(?: (?:integer|int|number|value))?)"
)
_COMPLEMENT = r"(?:two's|twos|2 ' s) complement"
_SIGNED_TWICE = r"(signed .*?) ?signed"
_LONGEST_CAST = 11  # tokens


def end_of_run(tokens: list[Token], start: int, scope: Scope) -> int:
    """Where numbers, variables and their operators stop."""
    for at in range(start, len(tokens)):
        if not (tokens[at].number is not None or tokens[at].text in _IN_RUNS or tokens[at].text in scope.variables):
            return at
    return len(tokens)


def is_about_bits(run: list[Token], before: list[Token], scope: Scope) -> bool:
    """In English `&` and `|` also part a list and `~` means "about". The network itself reads `12 xor 10`."""
    marks = {token.text for token in run} & BIT_MARKS
    if marks & {"<<", ">>", "⊕", "⊻"}:
        return True
    if marks & {"xor", "XOR"}:
        return sum(token.text not in _IN_RUNS for token in run) > 2
    if marks <= {"&", "|", "AND", "OR"} and any(_takes_several(token.text, scope) for token in before):
        return False
    is_named = bool(marks & {"AND", "OR"}) and bool(before) and before[-1].text in ("is", "what's", "whats")
    return is_named or any(map(is_based, run))


def _takes_several(word: str, scope: Scope) -> bool:
    function = notation.function_named(word, scope.functions)
    return word.lower() in _BEFORE_LISTS or bool(function and notation.wants_several(word, function))


def read_cast(value: Program, target: list[Token], digits: str) -> Program | None:
    """`as int8`, `as u32` or `as a signed 8-bit integer`. `digits` are those of the value, if it is a lone number."""
    text = " ".join(token.text.lower() for token in target[: _LONGEST_CAST + 1])
    text, is_complement = re.subn(_COMPLEMENT, "signed", text)
    if len(target) > _LONGEST_CAST or not (cast := re.fullmatch(_CAST, re.sub(_SIGNED_TWICE, r"\1", text))):
        return None
    width = int(cast["width"] or cast["late"] or cast["early"] or 8)
    is_signed = not (cast["short"] or cast["first"] or cast["last"]).startswith("u")
    if len(digits) > 2 and not digits.strip("01"):
        return _cast_of_bits(value, digits, width, is_signed=is_signed, writes_bits=bool(is_complement))
    is_negative = isinstance(value, Literal) and isinstance(value.value, fmpq) and value.value < 0
    wants_bits = digits[:2].lower() not in ("0b", "0x") if is_complement else is_negative and not cast["short"]
    return None if wants_bits and is_signed else _wrapped(value, width, is_signed=is_signed)


def _wrapped(value: Program, width: int, *, is_signed: bool) -> Program:
    """The value wraps round, as it does in C."""
    size = 2**width
    if not is_signed:
        return call("bit_and", value, size - 1)
    return call("subtraction", call("bit_and", call("addition", value, size // 2), size - 1), size // 2)


def _cast_of_bits(value: Program, digits: str, width: int, *, is_signed: bool, writes_bits: bool) -> Program:
    """Ones and zeros that fill the width are bits. Fewer may be a decimal number too."""
    if len(digits) > width:
        raise CuriousError(f"As bits, these are {len(digits)}, and not {width}.", value.span)
    pattern = Literal(f"0b{digits.zfill(width)}", value.span)
    bits = call("from_twos_complement", pattern) if is_signed else call("from_base", pattern, 2)
    if len(digits) == width or digits[0] == "0" or int(digits) >= 2 ** (width - is_signed):
        return bits
    decimal = call("twos_complement", value, width) if writes_bits else value
    return either("bits", (bits, 0, "as binary digits"), (decimal, 0, "as a decimal number"))


def _looks_binary(token: Token) -> bool:
    return len(token.text) > 2 and not token.text.strip("01")


def in_binary(run: list[Token]) -> list[Token] | None:
    """`1011 + 110` with its numbers read as binary, if they all can be."""
    numbers = [token for token in run if token.text.lower() not in _IN_BINARY_SUMS]
    if len(numbers) < 2 or any(token.text.strip("01") for token in numbers) or not any(map(_looks_binary, numbers)):
        return None
    return [t if t.program is None else replace(t, program=Literal(fmpq(int(t.text, 2)))) for t in run]
