"""Exchange rates, in the form of the European Central Bank's daily file: how much of each currency a euro buys."""

import os
import re
from functools import lru_cache
from time import gmtime, strftime
from typing import NamedTuple

from flint import fmpq

from curious.functions.tables import beside, read_text
from curious.functions.tables.unit_rows import fraction_of

SHIPPED = beside(__file__, "rates.csv")
FRESH_DAYS = 7

_DAY = 86_400


class Rates(NamedTuple):
    day: int  # since 1970
    per_euro: dict[str, fmpq]
    fault: str = ""  # why these are not the user's own

    @property
    def date(self) -> str:
        return strftime("%d %B %Y", gmtime(self.day * _DAY)).removeprefix("0")

    @property
    def iso_date(self) -> str:
        return strftime("%Y-%m-%d", gmtime(self.day * _DAY))

    def is_fresh(self, now: float) -> bool:
        """Rates from after tomorrow are no more today's than old ones are."""
        return -1 <= now // _DAY - self.day <= FRESH_DAYS


def parse_rates(text: str) -> Rates:
    """A line of codes and a line of rates, each led by the date's column. Anything else is a ValueError."""
    from datetime import date, datetime

    lines = [[cell.strip() for cell in line.rstrip(", ").split(",")] for line in text.splitlines() if line.strip(", ")]
    if len(lines) != 2 or len(lines[0]) != len(lines[1]) or lines[0][0] != "Date" or "USD" not in lines[0]:
        raise ValueError("it is not one line of currencies and one of rates")
    per_euro = {"EUR": fmpq(1)}
    for code, rate in zip(lines[0][1:], lines[1][1:], strict=True):
        if rate == "N/A":
            continue
        if not re.fullmatch(r"[A-Z]{3} (?=.*[1-9])[0-9]{1,12}(\.[0-9]{1,12})?", f"{code} {rate}"):
            raise ValueError(f"{rate[:20]!r} is no rate for {code[:20]!r}")
        per_euro[code] = fraction_of(rate)
    return Rates((datetime.strptime(lines[1][0], "%d %B %Y").date() - date(1970, 1, 1)).days, per_euro)


def current_rates(fetched: str | os.PathLike[str] | None) -> Rates:
    """The user's or the shipped ones, whichever are later."""
    shipped = _read(SHIPPED, 0)
    try:
        own = _read(os.fspath(fetched), os.stat(fetched).st_mtime_ns) if fetched else shipped  # noqa: PTH116
    except (FileNotFoundError, NotADirectoryError):
        return shipped
    except (OSError, ValueError):
        fault = f"{fetched} is damaged or unreadable, so the shipped rates are used; `curious rates --update` mends it"
        return shipped._replace(fault=fault)
    return own if own.day >= shipped.day else shipped


@lru_cache(maxsize=4)
def _read(path: str, changed: int) -> Rates:
    return parse_rates(read_text(path, "utf-8-sig"))
