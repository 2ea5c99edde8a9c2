"""Dates in digits: 2027-03-15, 25/12/2027, 12/25/27, 15.3.2027."""

import re
from datetime import MINYEAR, date

from curious.engine.language.program import Literal, Program, call, either
from curious.engine.parsing.surroundings import Line
from curious.functions.context import current_context
from curious.functions.values.moment import Moment, local_today

_SHAPE = r"(?<![\d.^/$£€])(\d{4}|\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d?)(?![\d^!%]|\.\d|\2\d{1,2}\b(?![-/.]\d))"
_LIKELY_YEARS = range(1600, 2200)
_YEARS_AHEAD = 20  # how far into the future a year of two digits may lie
_ORDERS = {"dmy": "day first", "mdy": "month first"}


def date_program(year: int, month: int, day: int) -> Program:
    """A date that does not exist fails when it is run, and says why."""
    if _exists(year, month, day):
        return Literal(Moment.of_date(date(year, month, day)))
    return call("calendar_date", year, month, day)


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
        return None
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


def _in_order(possible: dict[str, tuple[int, int, int]], shown: str | None, sign: str) -> Program:
    if len(set(possible.values())) == 1:
        return date_program(*next(iter(possible.values())))
    usual = shown or current_context().settings.dates or ("dmy" if sign == "." else None)
    readings = [
        (date_program(*parts), int(usual not in (None, order)), _ORDERS[order]) for order, parts in possible.items()
    ]
    # One mark for all, so that a line's dates are read in one order.
    return either("day and month", *sorted(readings, key=lambda reading: reading[1]))


def _exists(year: int, month: int, day: int) -> bool:
    try:
        return date(year, month, day).year >= MINYEAR
    except ValueError:
        return False
