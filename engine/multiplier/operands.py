"""Reading operands, and moving between signed decimals and the bare digits that the networks see."""

import csv
import re
from collections.abc import Iterable, Iterator
from decimal import Decimal, InvalidOperation

from curious.engine.system.errors import CuriousError

Operand = int | str | Decimal
MAX_DIGITS = 1000

_NUMBER = re.compile(
    r"""(?P<sign>[-+−–]?)
    (?P<whole> \d*
             | (?!0)\d{1,3} (?P<mark>[,_'’ \u00a0\u2009\u202f]) \d{3} (?:(?P=mark)\d{3})*
             | (?!0)\d{1,2} (?:,\d\d)+ ,\d{3} )  # lakhs and crores
    (?P<fraction>\.\d*)?
    (?P<exponent>[eE][-+]?\d+)?""",
    re.VERBOSE,
)
_SIGN_GAP = re.compile(r"[\t;|×]|(?<!\*)\*(?!\*)|(?<=[\d\s])[xX](?=[-+−.\d\s])")
_EITHER_MARK = re.compile(r"[-+−–]?[1-9]\d{0,2}[.,]\d{3}")
# Plain spaces first, since a no-break space usually groups thousands.
_SPACE_GAPS = (re.compile(r",\s| ,| +"), re.compile(r"\s+"))


def read_operand(operand: Operand) -> Decimal:
    """An exact number with no positive exponent, whose digits are those that go on paper."""
    number = _parse(operand.strip()) if isinstance(operand, str) else Decimal(operand)
    if isinstance(operand, float) or not number.is_finite():
        raise CuriousError(f"{operand!r} is not an exact number. Give an int, a Decimal or a string.")
    if max(number.adjusted() + 1, 0) + _places(number) > MAX_DIGITS:
        raise _too_long()
    return Decimal(f"{number if number else number.copy_abs():f}")


def bare_digits(number: Decimal) -> str:
    return "".join(map(str, number.as_tuple().digits))


def signed_product(digits: str, a: Decimal, b: Decimal) -> Decimal:
    """Give the product of the bare digits its sign and decimal point. Decimal arithmetic would round."""
    sign = "-" if a.is_signed() != b.is_signed() and digits.strip("0") else ""
    text = format(Decimal(f"{sign}{digits}e-{_places(a) + _places(b)}"), "f")
    return Decimal(text.rstrip("0") if "." in text else text)


def split_lines(lines: Iterable[str]) -> Iterator[tuple[int, list[str] | CuriousError]]:
    """Yield each line's number with its two operands or its fault. Blank lines and empty rows are skipped."""
    other_gaps_seen = False
    for number, line in enumerate(map(str.strip, lines), 1):
        if not line.strip(',;"\t '):
            continue
        if fields := _split_at_gaps(line):
            other_gaps_seen |= all(map(_NUMBER.fullmatch, fields))
        # 1,234 is two operands in a comma-separated file, but one where earlier lines had another gap.
        elif len(line) > csv.field_size_limit() or (other_gaps_seen and _NUMBER.fullmatch(line)):
            fields = [line]
        else:
            fields = _fields(next(csv.reader([line], skipinitialspace=True)))
        yield number, _fault(line, fields) or fields


def _fault(line: str, fields: list[str]) -> CuriousError | None:
    if len(fields) != 2:
        return CuriousError(f"Expected two operands, such as 23 48, but found {len(fields)}.")
    # Spreadsheets part cells with semicolons where the comma is the decimal mark and the point groups thousands.
    if ";" in line and (unclear := next(filter(_EITHER_MARK.fullmatch, fields), None)):
        return CuriousError(
            f"Beside a semicolon, the mark in {unclear} could be for decimals or for thousands. "
            "Part the operands with a space, and write decimals with a point."
        )
    return None


def _split_at_gaps(line: str) -> list[str]:
    """The fields, or none if only a bare comma could part them."""
    for gap in (_SIGN_GAP, *_SPACE_GAPS):
        if len(fields := _fields(gap.split(line))) > 1:
            return fields
    return []


def _fields(parts: Iterable[str]) -> list[str]:
    return [field for part in parts if (field := part.strip().strip('"').strip())]


def _parse(text: str) -> Decimal:
    match = _NUMBER.fullmatch(text)
    if not match or not (match["whole"] or (match["fraction"] or "")[1:]):
        shown = repr(text if len(text) <= 40 else f"{text[:40]}…")
        if "," in text and re.fullmatch(r"[-+−–]?[\d,.\s]+", text):
            raise CuriousError(f"The comma in {shown} does not separate thousands. Write decimals with a point: 3.5.")
        raise CuriousError(f"{shown} is not a number. Operands look like 23, -7, 0.25 or 1,234.")
    sign = "" if match["sign"] in ("", "+") else "-"
    try:
        return Decimal(sign + re.sub(r"\D", "", match["whole"]) + (match["fraction"] or "") + (match["exponent"] or ""))
    except InvalidOperation:
        raise _too_long() from None


def _places(number: Decimal) -> int:
    return max(0, -int(number.as_tuple().exponent))


def _too_long() -> CuriousError:
    return CuriousError(f"An operand is past the limit of {MAX_DIGITS:,} digits.")
