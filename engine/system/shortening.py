"""Text cut to fit a message or a margin."""


def shortened(text: str, room: int) -> str:
    return text if len(text) <= room else text[: room - 1] + "…"
