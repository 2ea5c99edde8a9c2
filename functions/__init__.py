"""The calculator's functions and the values they work on."""

from curious.functions.errors import DomainError, LimitError, MismatchError
from curious.functions.library.index import Registry
from curious.functions.registry import Example, Function, Parameter
from curious.functions.values.number import Number
from curious.functions.values.protocol import Datum, Kind, Value

REGISTRY = Registry()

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
