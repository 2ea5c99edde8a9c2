"""Reads a piped or pasted column of numbers or quantities, one a line or side by side, as one list."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from flint import fmpq

from curious.engine.language.program import ListOf, Literal, Program, call, without_spans
from curious.engine.language.scope import Scope
from curious.engine.parsing.lexer import comma_parts, lex
from curious.engine.parsing.quantities import read_quantity
from curious.engine.parsing.tokens import Comma, Token, Type
from curious.engine.system.errors import CuriousError
from curious.engine.system.records import replace
from curious.engine.system.shortening import shortened
from curious.functions.values.quantity import Quantity

MOST_VALUES = 1_000_000
_LONGEST_QUOTE = 40
_BLANK = " \t\ufeff\u00a0\u200b,;\"'"
_HEADER = re.compile(r"\D*[^\W\d]")
# These stand for a value, so they are no header even on the first line.
_NO_HEADER = re.compile(r"[-+#]?(?:nan|inf|infinity|n/?a|null|none)|#\w+(?:/0)?[!?]", re.IGNORECASE)
_EITHER_MARK = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_GROUPED_BY_SPACES = re.compile(r"\D{0,4}[1-9]\d{0,2}( \d{3})+([.,]\d+)?\D*")


class Column(NamedTuple):
    values: ListOf
    notes: tuple[str, ...]


class _Row(NamedTuple):
    number: int
    text: str
    tokens: list[Token]
    values: list[Program]

    @property
    def quoted(self) -> str:
        return shortened(self.text, _LONGEST_QUOTE)

    def fault(self, cause: str) -> CuriousError:
        return CuriousError(f"Line {self.number:,} of the input, “{self.quoted}”, {cause}.")


def read_column(lines: Iterable[str], scope: Scope) -> Column:
    """Blank lines and a header are passed over. Any other line that holds more than values is an error."""
    header, rows, count = None, list[_Row](), 0
    for number, line in enumerate(lines, 1):
        if not line.strip(_BLANK):
            continue
        row = _Row(number, line.strip(), [], [])
        if _fill(row, scope):
            rows.append(row)
        elif not rows and header is None and _HEADER.match(row.text) and not _NO_HEADER.fullmatch(row.text):
            header = row
        else:
            raise row.fault("is not a number")
        if (count := count + len(row.values)) > MOST_VALUES:
            raise CuriousError(f"The input is past the limit of {MOST_VALUES:,} numbers.")
    if header:
        _check_header(header, rows)
    if len(rows) == 1 and len(rows[0].tokens) == 1 and rows[0].tokens[0].comma is Comma.THOUSANDS:
        return Column(ListOf(tuple(_values(comma_parts(rows[0].tokens[0]), scope))), ("the commas separate numbers",))
    notes = [f"under the header “{header.quoted}”"] if header else []
    return Column(ListOf(tuple([value for row in rows for value in row.values])), (*notes, *_mark_notes(rows)))


def _fill(row: _Row, scope: Scope) -> bool:
    """Whether the row holds only values."""
    try:
        for cell in re.split(r'[\t;|]|",?', row.text):
            tokens = lex(cell, scope)
            row.tokens.extend(tokens)
            row.values.extend(_values(tokens, scope))
    except CuriousError:
        return False
    return bool(row.values) and any(map(str.isnumeric, row.text))


def _values(tokens: list[Token], scope: Scope) -> Iterator[Program]:
    at = 0
    while at < len(tokens):
        if tokens[at].text == ",":
            at += 1
            continue
        start, sign = at, tokens[at].text if tokens[at].text in ("-", "+") else ""
        if start and tokens[start - 1].text != "," and tokens[start - 1].touches(tokens[start]):
            raise CuriousError("two values touch")
        if sign and (at + 1 == len(tokens) or (start and not tokens[at].touches(tokens[at + 1]))):
            raise CuriousError("a sign stands alone")
        value, at = _value(tokens, at + bool(sign), scope)
        value = Literal(value.value) if isinstance(value, Literal) else without_spans(value)
        yield _negated(value) if sign == "-" else value


def _value(tokens: list[Token], at: int, scope: Scope) -> tuple[Program, int]:
    if quantity := read_quantity(tokens, at, scope):
        return quantity
    token = tokens[at]
    if token.program is None or (token.number is None and token.type is not Type.MOMENT):
        raise CuriousError("not a value")
    match tokens[at + 1 : at + 3]:
        case [Token(text="/"), Token(type=Type.INTEGER, program=Literal() as divisor)]:
            return call("division", token.program, divisor), at + 3
    return token.program, at + 1


def _negated(value: Program) -> Program:
    if isinstance(value, Literal) and isinstance(value.value, fmpq | Quantity):
        return replace(value, value=-value.value)
    return call("negation", value)


def _check_header(header: _Row, rows: list[_Row]) -> None:
    if not rows:
        raise header.fault("is not a number, and no numbers follow it")
    names = [name for name in re.split(r"[\t;|,]", header.text) if name.strip(_BLANK)]
    if len(names) > 1 and all(len(row.values) > 1 or "," in row.text for row in rows):
        raise header.fault(f"heads {len(names)} columns. Give one of them, as `cut` does")


def _mark_notes(rows: list[_Row]) -> list[str]:
    """A mark that other lines use in another way is an error, since either reading of it could be meant."""
    decimal = next((row for row in rows if any(token.comma is Comma.DECIMAL for token in row.tokens)), None)
    separating = next((row for row in rows if re.search(r"\d,\d", row.text) and _has_bare_comma(row)), None)
    has_lone_values = any(len(row.values) == 1 for row in rows)
    for row in rows:
        if separating and any(token.comma for token in row.tokens):
            raise row.fault(f"may be one number or several, since commas separate them in line {separating.number:,}")
        if decimal and any(
            _EITHER_MARK.fullmatch(token.text) and token.comma is not Comma.DECIMAL for token in row.tokens
        ):
            raise row.fault(f"may group thousands or not, since line {decimal.number:,} has a decimal comma")
        if has_lone_values and len(row.values) > 1 and _GROUPED_BY_SPACES.fullmatch(row.text):
            raise row.fault("may be one number or several. Write it without spaces")
    return [f"the comma in {decimal.quoted} was read as a decimal point"] if decimal else []


def _has_bare_comma(row: _Row) -> bool:
    return any(token.text == "," and token.touches(following) for token, following in pairwise(row.tokens))
