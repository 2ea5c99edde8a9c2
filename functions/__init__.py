"""The calculator's functions and the numbers they work on."""

from curious.functions.errors import DomainError, LimitError
from curious.functions.library import (
    arithmetic,
    geometry,
    identities,
    number_theory,
    powers,
    rounding,
    statistics,
    text,
    trigonometry,
)
from curious.functions.registry import Example, Function, Kind, Parameter
from curious.functions.values.conversion import from_python, to_python
from curious.functions.values.number import Number, Value

REGISTRY: dict[str, Function] = {
    function.name: function
    for module in (arithmetic, powers, rounding, trigonometry, number_theory, statistics, geometry, text, identities)
    for function in module.topic.functions
}

__all__ = [
    "REGISTRY",
    "DomainError",
    "Example",
    "Function",
    "Kind",
    "LimitError",
    "Number",
    "Parameter",
    "Value",
    "from_python",
    "to_python",
]
