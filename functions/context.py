"""What a calculation knows besides its arguments: the time and the user's settings. And what it says on the side."""

import time
from contextvars import ContextVar
from typing import NamedTuple


class Settings(NamedTuple):
    volumes: str = "us"  # or "uk"
    dates: str | None = None  # "dmy" or "mdy"
    angles: str = "radians"  # or "degrees"
    dollar: str = "USD"
    digits: int | None = None


class Context(NamedTuple):
    now: float  # a Unix time, which is one for a whole reply
    settings: Settings = Settings()
    rates_file: str | None = None  # exchange rates that the user has fetched; the file may not exist


class Asides(NamedTuple):
    notes: list[str]
    doubts: list[str]


context: ContextVar[Context] = ContextVar("context")
asides: ContextVar[Asides] = ContextVar("asides")


def current_context() -> Context:
    return context.get(None) or Context(time.time())


def remark(note: str) -> None:
    """Shown in brackets after the value: a lower-case fragment, such as "at the rate of 2 January 2027"."""
    if (said := asides.get(None)) and note not in said.notes:
        said.notes.append(note)


def doubt(reason: str) -> None:
    """The value is offered, not asserted. The reason is a sentence that says what would settle it."""
    if (said := asides.get(None)) and reason not in said.doubts:
        said.doubts.append(reason)
