"""Fetching one small file from the web, within a time limit."""

from http.client import HTTPException
from queue import Empty, SimpleQueue
from threading import Thread
from urllib.request import urlopen


def download(url: str, seconds: float, most_bytes: int) -> bytes:
    """Every failure is an OSError. The limit is on the whole, since a socket's time-out starts anew with each byte."""
    if not url.startswith(("https://", "http://")):
        raise OSError("the address must start with https:// or http://")
    outcome: SimpleQueue[bytes | OSError] = SimpleQueue()

    def fetch() -> None:
        try:
            with urlopen(url, timeout=seconds) as response:
                body = response.read(most_bytes + 1)
                if len(body) > most_bytes:
                    raise OSError(f"it is larger than {most_bytes:,} bytes")
                if response.length:
                    raise OSError("it was cut short")
                outcome.put(body)
        except (OSError, HTTPException, ValueError) as error:
            outcome.put(OSError(getattr(error, "reason", None) or str(error) or type(error).__name__))

    Thread(target=fetch, daemon=True).start()
    try:
        found = outcome.get(timeout=seconds)
    except Empty:
        raise OSError(f"no reply came within {seconds:g} s") from None
    if isinstance(found, OSError):
        raise found
    return found
