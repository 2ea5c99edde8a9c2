"""The calculator's functions and the values they work on."""

from importlib import import_module

from curious.functions.errors import DomainError, LimitError, MismatchError
from curious.functions.library import TOPICS
from curious.functions.registry import Example, Function, Parameter, gathered
from curious.functions.values.number import Number
from curious.functions.values.protocol import Datum, Kind, Value

REGISTRY: dict[str, Function] = gathered(import_module(f"{__name__}.library.{name}").topic for name in TOPICS)

__all__ = [
    "REGISTRY",
    "Datum",
    "DomainError",
    "Example",
    "Function",
    "Kind",
    "LimitError",
    "MismatchError",
    "Number",
    "Parameter",
    "Value",
]
