"""Failures that are the user's to fix, each with a message that names the cause."""

from curious.engine.program import Span


class CuriousError(Exception):
    """`span` is the part of the input at fault, where one part is."""

    def __init__(self, message: str, span: Span | None = None) -> None:
        super().__init__(message)
        self.span = span
