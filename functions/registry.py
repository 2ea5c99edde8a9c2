"""What is known about a function, and the decorators that read it off a Python definition."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from types import UnionType
from typing import Any, NamedTuple, TypeVar

from flint import fmpz

from curious.functions.errors import MismatchError
from curious.functions.values.natives import datum
from curious.functions.values.number import Number
from curious.functions.values.protocol import Datum, Kind, Value

# Every argument is compared with these, and an enum's members are slow to look up.
_NUMBER, _LIST, _UNIT, _STRING = Kind.NUMBER, Kind.LIST, Kind.UNIT, Kind.STRING
_FROM_A_NUMBER = (Kind.INTEGER, Kind.STRING)


class Parameter(NamedTuple):
    name: str
    kind: Kind
    default: str | None = None  # as it would be typed
    others: frozenset[Kind] = frozenset()  # further kinds that it takes; for a list, that its items may be

    def operand(self, value: Value) -> Value:
        """A numeral such as 0xff is its digits where text is wanted, and its number elsewhere."""
        if isinstance(value, Number) or not isinstance(value, Datum):
            return value
        if value.kind is _UNIT and _UNIT not in (self.kind, *self.others):
            return value.amount()
        bare = value.operand()
        return str(value.python_value()) if self.kind is _STRING and bare is not value else bare

    def takes(self, value: Value) -> bool:
        """Any number passes for a whole one or for text here, so that `received` can say what is wrong with it."""
        if isinstance(value, list):
            return self.kind is Kind.LIST and {item.kind for item in value} - self.others <= {Kind.NUMBER}
        kind = datum(value).kind
        if kind is self.kind or kind in self.others:
            return self.kind is not _LIST
        return kind is _NUMBER and self.kind in _FROM_A_NUMBER

    def received(self, value: Value) -> Value:
        if isinstance(value, Number) and self.kind is _NUMBER:
            return value
        if not self.takes(value):
            listed = isinstance(value, list) and self.kind is Kind.LIST
            raise MismatchError("must hold only numbers" if listed else f"must be {self.kind.phrase}", self.name)
        if not isinstance(value, Number) or self.kind not in _FROM_A_NUMBER:
            return value
        if value.ball is not None:
            value.floor()  # Asks for more bits while the ball may hold a whole number.
        if value.whole is None:
            raise MismatchError(f"must be {self.kind.phrase}", self.name)
        return str(value.whole) if self.kind is _STRING else value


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
    aliases: tuple[str, ...] = ()
    bare: bool = False  # its aliases may be written without brackets: `sin 30`
    folds: bool = False  # it takes any number of arguments, two at a time
    shown: str | None = None  # how a reading writes the call, with {0} for the first argument
    from_thesis: bool = False
    overloads: Iterable["Function"] = ()

    @property
    def signature(self) -> str:
        parameters = ", ".join(f"{parameter.name}: {parameter.kind}" for parameter in self.parameters)
        return f"{self.name}({parameters}) -> {self.returns}"

    def fitting(self, arguments: Sequence[Value]) -> "Function":
        """Itself, unless only an overload takes these kinds."""
        if self.overloads and not all(map(Parameter.takes, self.parameters, arguments)):
            for form in self.overloads:
                if all(map(Parameter.takes, form.parameters, arguments)):
                    return form
        return self


_NATIVE_KINDS = {fmpz: Kind.INTEGER, str: Kind.STRING, bool: Kind.BOOLEAN}
_Definition = TypeVar("_Definition", bound=Callable[..., Any])


class Topic:
    """Kinds come from annotations: `fmpz` is an integer, and of a union the first member is the usual kind."""

    def __init__(self, name: str, *, from_thesis: bool = False) -> None:
        self.name, self.from_thesis = name, from_thesis
        self.functions: list[Function] = []
        self.overloads: list[Function] = []

    def function(
        self,
        *examples: tuple[str, str, str],
        domain: str = "any",
        is_long: Callable[..., bool] | None = None,
        defaults: Mapping[str, str] = {},
        aliases: str = "",
        bare: bool = False,
        folds: bool = False,
        shown: str | None = None,
    ) -> Callable[[_Definition], _Definition]:
        """An example is an English question, the arguments as typed, and the value as printed."""

        def declare(definition: _Definition) -> _Definition:
            name = definition.__name__.removesuffix("_")
            self.functions.append(
                self._described(name, definition, is_long, defaults)._replace(
                    domain=domain,
                    examples=tuple([Example(asked, f"{name}({typed})", printed) for asked, typed, printed in examples]),
                    aliases=tuple(aliases.split()),
                    bare=bare,
                    folds=folds,
                    shown=shown,
                    from_thesis=self.from_thesis,
                )
            )
            return definition

        return declare

    def overload(self, *names: str, is_long: Callable[..., bool] | None = None) -> Callable[[_Definition], _Definition]:
        """Let the named functions take other kinds of argument, as many as before. The first that fits is used."""

        def declare(definition: _Definition) -> _Definition:
            self.overloads += [self._described(name, definition, is_long, {}) for name in names]
            return definition

        return declare

    def _described(
        self,
        name: str,
        definition: Callable[..., Any],
        is_long: Callable[..., bool] | None,
        defaults: Mapping[str, str],
    ) -> Function:
        kinds = {key: _kinds(annotation) for key, annotation in definition.__annotations__.items()}
        returns = kinds.pop("return")[0]
        parameters = tuple([Parameter(key, k[0], defaults.get(key), frozenset(k[1:])) for key, k in kinds.items()])
        implementation, slow = _over_values(definition, parameters), is_long and _over_values(is_long, parameters)
        return Function(name, parameters, returns, definition.__doc__ or "", "", self.name, (), implementation, slow)


def _kinds(annotation: Any) -> list[Kind]:
    if isinstance(annotation, UnionType):
        return [kind for member in annotation.__args__ for kind in _kinds(member)]
    if getattr(annotation, "__origin__", None) is list:
        return [Kind.LIST, *(kind for kind in _kinds(annotation.__args__[0]) if kind is not Kind.NUMBER)]
    if annotation is Datum:
        return [kind for kind in Kind if kind not in (*_NATIVE_KINDS.values(), Kind.LIST)]
    return [_NATIVE_KINDS.get(annotation) or annotation.kind]


def _over_values(definition: Callable[..., Any], parameters: tuple[Parameter, ...]) -> Callable[..., Any]:
    """Let a definition work on bare integers while its callers see only `Value`s."""
    whole = [at for at, parameter in enumerate(parameters) if parameter.kind is Kind.INTEGER]

    def implementation(*arguments: Any) -> Any:
        if whole:
            given = enumerate(arguments)
            arguments = tuple([a.floor() if at in whole and isinstance(a, Number) else a for at, a in given])
        result = definition(*arguments)
        return Number.of(result) if isinstance(result, fmpz) else result

    return implementation
