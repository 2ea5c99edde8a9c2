"""Dates in digits: 2027-03-15, 25/12/2027, 12/25/27, 15.3.2027."""

import re
from collections.abc import Mapping
from datetime import MAXYEAR, date

from curious.engine.language.program import Literal, Program, call, either
from curious.engine.parsing.number_words import CURRENCIES
from curious.engine.parsing.surroundings import Line
from curious.functions.context import current_context
from curious.functions.values.moment import Grain, Moment, local_today
from curious.functions.values.recurrence import MONTHS, Yearly

_SHAPE = (
    rf"(?<![\d.^/{''.join(CURRENCIES)}])"
    r"(\d{4}|\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d?)(?![\d^!%]|\.\d|\2\d{1,2}\b(?![-/.]\d))"
)
_LIKELY_YEARS = range(1600, 2200)
_YEARS_AHEAD = 20  # how far into the future a year of two digits may lie
_A_LEAP_YEAR = 2000
_ORDERS = {"dmy": "day first", "mdy": "month first"}


def date_program(year: int | None, month: int, day: int) -> Program:
    """A date that does not exist fails when it is run, and says why."""
    if not _exists(year, month, day):
        return call("calendar_date", local_today().year if year is None else year, month, day)
    if year is not None:
        return Literal(Moment.of_date(date(year, month, day)))
    rule, this_year = Yearly(f"{day} {MONTHS[month - 1]}", month, day), local_today().year
    first = next(filter(None, map(rule.in_year, range(this_year, MAXYEAR + 1))), None)
    return Literal(Moment.of_date(first, rule)) if first else call("calendar_date", this_year, month, day)


def full_year(digits: str) -> int:
    if len(digits) > 2:
        return int(digits)
    latest = local_today().year + _YEARS_AHEAD
    return latest - (latest - int(digits)) % 100


def order_shown(text: str) -> str | None:
    """The order of day and month, if the line's own dates agree on one."""
    pairs = [(int(a), int(b)) for a, b in re.findall(r"\b(\d\d?)[-/.](\d\d?)[-/.](?:\d\d){1,2}\b", text)]
    orders = {"dmy" if a > b else "mdy" for a, b in pairs if min(a, b) <= 12 < max(a, b)}
    return orders.pop() if len(orders) == 1 else None


def read_numeric_date(line: Line, at: int, order: str | None) -> tuple[Program, int] | None:
    found = line.match(_SHAPE, at)
    if not found:
        return _read_two_parts(line, at, order)
    first, sign, second, third = found.groups()
    if len(first) == 4 and len(third) < 4:
        year, readings = first, {"ymd": (int(first), int(second), int(third))}
    elif len(first) < 4 and len(third) > 1:
        year = third
        readings = {
            "dmy": (full_year(year), int(second), int(first)),
            "mdy": (full_year(year), int(first), int(second)),
        }
    else:
        return None
    if line.match(r"(?<=\d-)", at) and sign == "-" and int(year) not in _LIKELY_YEARS:
        return None
    possible = {name: parts for name, parts in readings.items() if _exists(*parts)}
    is_padded = any(part[0] == "0" and int(part) for part in (first, second, third))
    is_iso = sign == "-" and len(found[0]) == 10 and year == first
    is_likely = int(year) in _LIKELY_YEARS
    if not possible:
        parts = min(readings.values(), key=lambda parts: parts[1])
        is_meant = (is_padded and len(year) == 4) or (is_likely and parts[1] <= 31 and parts[2] < 50)
        is_meant = is_meant or (parts[1] <= 12 and parts[2] <= 31 and (is_padded or sign == "/") and 0 not in parts)
        return (date_program(*parts), found.end()) if is_meant else None
    program = _in_order(possible, order, sign)
    if is_padded or is_likely or is_iso or sign == ".":
        return program, found.end()
    if line.before(at) in ("*", "×", "/", "^", sign) or (sign == "-" and len(found[0]) < 8):
        return None
    if sign == "/" and len(year) == 2:
        return program, found.end()
    operation = "division" if sign == "/" else "subtraction"
    arithmetic = call(operation, call(operation, int(first), int(second)), int(third))
    return either(f"a{sign}b{sign}c", (program, 0, "as a date"), (arithmetic, 0, "as arithmetic")), found.end()


def _read_two_parts(line: Line, at: int, order: str | None) -> tuple[Program, int] | None:
    """2027-03, 03/2027 and 15/03. Only the leading zero tells them from arithmetic."""
    end = r"(?![\d^]|[-/.:]\d)"
    if month := line.match(rf"(?<![\d./-])(?:([12]\d{{3}})-0([1-9])|0([1-9])/([12]\d{{3}})){end}", at):
        first = date(int(month[1] or month[4]), int(month[2] or month[3]), 1)
        return Literal(Moment.of_date(first, grain=Grain.MONTH)), month.end()
    found = line.match(rf"(?<![\d./])(?=0|\d\d/0)(\d\d)/(\d\d){end}", at)
    if not found:
        return None
    readings = {"dmy": (None, int(found[2]), int(found[1])), "mdy": (None, int(found[1]), int(found[2]))}
    possible = {name: parts for name, parts in readings.items() if _exists(*parts)}
    return (_in_order(possible, order, "/"), found.end()) if possible else None


def _in_order(possible: Mapping[str, tuple[int | None, int, int]], shown: str | None, sign: str) -> Program:
    if len(set(possible.values())) == 1:
        return date_program(*next(iter(possible.values())))
    usual = shown or current_context().settings.dates or ("dmy" if sign == "." else None)
    readings = [
        (date_program(*parts), int(usual not in (None, order)), _ORDERS[order]) for order, parts in possible.items()
    ]
    # One mark for all, so that a line's dates are read in one order.
    return either("day and month", *sorted(readings, key=lambda reading: reading[1]))


def _exists(year: int | None, month: int, day: int) -> bool:
    try:
        date(_A_LEAP_YEAR if year is None else year, month, day)
    except ValueError:
        return False
    return True
