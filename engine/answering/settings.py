"""What the user has set: `settings.toml` in the data folder, and a clock that stands still."""

import os
from typing import TYPE_CHECKING, Any

from curious.engine.evaluation.evaluator import MAX_SHOWN_DIGITS
from curious.engine.system.errors import CuriousError, not_utf8
from curious.engine.system.home import data_file, data_folder
from curious.functions.context import Settings

if TYPE_CHECKING:
    from datetime import datetime
    from pathlib import Path

SETTINGS_FILE = "settings.toml"
# 3 January 1 and 29 December 9999, so that yesterday and tomorrow exist in every zone.
_EARLIEST_NOW, _LATEST_NOW = -62_135_424_000, 253_402_041_600
_CHOICES = {
    "volumes": ("us", "uk"),
    "dates": ("dmy", "mdy"),
    "angles": ("radians", "degrees"),
    "dollar": ("USD", "ARS", "AUD", "CAD", "CLP", "COP", "HKD", "MXN", "NZD", "SGD", "TWD"),
}


def read_settings() -> Settings:
    if not os.path.lexists(data_file(SETTINGS_FILE)):
        return Settings()
    import tomllib

    path = data_folder() / SETTINGS_FILE
    try:
        written = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise CuriousError(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise not_utf8(path) from None
    except (ValueError, RecursionError) as error:
        raise CuriousError(f'{path} is not TOML: {error}. A line looks like: volumes = "uk"') from None
    return Settings(**{key: _checked(key, value, path) for key, value in written.items()})


def _checked(key: str, value: object, path: "Path") -> Any:
    if key == "digits":
        if type(value) is int and 1 <= value <= MAX_SHOWN_DIGITS:
            return value
        allowed = f"a whole number from 1 to {MAX_SHOWN_DIGITS:,}"
    elif choices := _CHOICES.get(key):
        for choice in choices:
            if isinstance(value, str) and value.lower() == choice.lower():
                return choice
        allowed = ", ".join(f'"{choice}"' for choice in choices[:-1]) + f' or "{choices[-1]}"'
    else:
        raise CuriousError(f"{path} has the unknown key “{key[:40]}”. The keys are {', '.join(Settings._fields)}.")
    raise CuriousError(f"In {path}, {key} must be {allowed}, not {repr(value)[:40]}.")


def fixed_time(now: "str | datetime | None") -> float | None:
    """`now`, or else `CURIOUS_NOW`, as a Unix time; None leaves the clock running. With no offset it is local."""
    source, now = ("now", now) if now is not None else ("CURIOUS_NOW", os.environ.get("CURIOUS_NOW") or None)
    if now is None:
        return None
    from datetime import datetime

    try:
        seconds = (datetime.fromisoformat(now.strip()) if isinstance(now, str) else now).timestamp()
    except (ValueError, OverflowError, OSError, AttributeError):
        raise CuriousError(
            f"{source} must be an ISO date and time, such as 2027-03-15T09:30 or 2027-03-15T09:30+01:00, not “{now}”."
        ) from None
    if not _EARLIEST_NOW <= seconds <= _LATEST_NOW:
        raise CuriousError(f"{source} is at the limit of the calendar: dates lie in the years 1 to 9999.")
    return seconds
