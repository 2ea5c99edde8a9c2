"""Failures that are the user's to fix, each with a message that names the cause."""

Span = tuple[int, int]  # where a part of a line starts and ends


class CuriousError(Exception):
    """`span` is the part of the input at fault, where one part is."""

    def __init__(self, message: str, span: Span | None = None) -> None:
        super().__init__(message)
        self.span = span


class SetupError(CuriousError):
    """The fault is in the weights, a pack or the machine, so every question that needs them would meet it."""


def not_utf8(file: object) -> CuriousError:
    return CuriousError(f"{file} is not UTF-8 text. Save it with the UTF-8 encoding.")
