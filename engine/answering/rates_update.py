"""Brings the exchange rates up to date. Nothing else in answering uses the network."""

import io
import os
import time
import zipfile
import zlib
from pathlib import Path

from curious.engine.system.download import download
from curious.engine.system.errors import CuriousError
from curious.functions.tables.rates import current_rates, parse_rates

SECONDS_ALLOWED = 15.0

_MOST_BYTES = 100_000
_DAY = 86_400


def update_rates(url: str, path: Path) -> None:
    """On any failure, the rates at `path` stay as they were."""
    try:
        text = _unpacked(download(url, SECONDS_ALLOWED, _MOST_BYTES)).decode("utf-8-sig")
        rates, old = parse_rates(text), current_rates(path)
        if rates.day < old.day:
            raise ValueError(f"its rates are older, of {rates.date}")
        if rates.day > time.time() / _DAY + 2:
            raise ValueError(f"its date, {rates.date}, is still to come")
    except (OSError, ValueError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
        raise CuriousError(f"Cannot get rates from {url}: {error}. The old rates are kept.") from None
    unfinished = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            unfinished.write_text(text, encoding="utf-8")
            unfinished.replace(path)
        finally:
            unfinished.unlink(missing_ok=True)
    except OSError as error:
        raise CuriousError(f"Cannot write {path}: {error.strerror}. The old rates are kept.") from None


def _unpacked(body: bytes) -> bytes:
    """The bank serves its file zipped; a mirror may not."""
    if not body.startswith(b"PK"):
        return body
    with zipfile.ZipFile(io.BytesIO(body)) as archive:
        if len(archive.namelist()) != 1:
            raise ValueError("the archive does not hold exactly one file")
        with archive.open(archive.namelist()[0]) as file:
            return file.read(_MOST_BYTES)
