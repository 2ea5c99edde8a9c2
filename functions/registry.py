"""What is known about a function, and the decorator that reads it off a Python definition."""

from collections.abc import Callable
from enum import StrEnum
from typing import Any, NamedTuple, TypeVar

from flint import fmpz

from curious.functions.values.number import Number, Value


class Kind(StrEnum):
    NUMBER = "number"
    INTEGER = "integer"
    LIST = "list"
    STRING = "string"
    BOOLEAN = "boolean"


class Parameter(NamedTuple):
    name: str
    kind: Kind
    default: str | None = None  # as it would be typed; only users' functions have any


class Example(NamedTuple):
    question: str
    call: str
    printed: str


class Function(NamedTuple):
    """`implementation` takes and returns `Value`s. `is_long` tells from the same arguments whether it may be slow."""

    name: str
    parameters: tuple[Parameter, ...]
    returns: Kind
    summary: str
    domain: str
    topic: str
    examples: tuple[Example, ...]
    implementation: Callable[..., Value]
    is_long: Callable[..., bool] | None = None

    @property
    def signature(self) -> str:
        parameters = ", ".join(f"{parameter.name}: {parameter.kind}" for parameter in self.parameters)
        return f"{self.name}({parameters}) -> {self.returns}"


_KINDS = {Number: Kind.NUMBER, fmpz: Kind.INTEGER, list[Number]: Kind.LIST, str: Kind.STRING, bool: Kind.BOOLEAN}
_Definition = TypeVar("_Definition", bound=Callable[..., Any])


class Topic:
    def __init__(self, name: str) -> None:
        self.name = name
        self.functions: list[Function] = []

    def function(
        self, *examples: tuple[str, str, str], domain: str = "any", is_long: Callable[..., bool] | None = None
    ) -> Callable[[_Definition], _Definition]:
        """Declare a function: kinds come from its annotations (`fmpz` is an integer), the summary from its docstring.

        An example is an English question, the arguments as typed, and the value as printed.
        """

        def declare(definition: _Definition) -> _Definition:
            name = definition.__name__.removesuffix("_")
            kinds = {key: _KINDS[annotation] for key, annotation in definition.__annotations__.items()}
            returns = kinds.pop("return")
            parameters = tuple(Parameter(*item) for item in kinds.items())
            self.functions.append(
                Function(
                    name,
                    parameters,
                    returns,
                    definition.__doc__ or "",
                    domain,
                    self.name,
                    tuple(Example(question, f"{name}({typed})", printed) for question, typed, printed in examples),
                    _over_values(definition, parameters),
                    is_long and _over_values(is_long, parameters),
                )
            )
            return definition

        return declare


def _over_values(definition: Callable[..., Any], parameters: tuple[Parameter, ...]) -> Callable[..., Any]:
    """Let a definition work on bare integers while its callers see only `Value`s."""
    whole = [parameter.kind is Kind.INTEGER for parameter in parameters]

    def implementation(*arguments: Any) -> Any:
        result = definition(*[a.floor() if is_whole else a for a, is_whole in zip(arguments, whole, strict=True)])
        return Number.of(result) if isinstance(result, fmpz) else result

    return implementation
