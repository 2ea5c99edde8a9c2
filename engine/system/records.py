"""Data classes for what every question builds. Importing and applying `dataclasses` would add a fifth to a start."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any, NoReturn, TypeVar, dataclass_transform

_Record = TypeVar("_Record")


@dataclass_transform()
def record(*, frozen: bool = False, uncompared: str = "") -> Callable[[type[_Record]], type[_Record]]:
    """As `dataclass`, with a hash, and with slots unless it is frozen. Equality ignores the `uncompared` fields."""

    def declare(plain: Any) -> Any:
        names = (*getattr(plain, "__match_args__", ()), *plain.__annotations__)
        compared = attrgetter(*[name for name in names if name not in uncompared.split()])
        members = {
            "__init__": _initialiser(plain, names, frozen),
            "__match_args__": names,
            "__eq__": lambda a, b: compared(a) == compared(b) if type(a) is type(b) else NotImplemented,
            "__hash__": lambda self: hash(compared(self)),
            "__repr__": _written,
            "__dataclass_fields__": _DataclassFields(),
            "_field_values": attrgetter(*names),
        }
        if frozen:
            for name, member in {**members, "__setattr__": _refuse, "__delattr__": _refuse}.items():
                setattr(plain, name, member)
            return plain
        own = {name: member for name, member in vars(plain).items() if name not in (*names, "__dict__", "__weakref__")}
        return type(plain.__name__, plain.__bases__, {**own, **members, "__slots__": names})

    return declare


def replace(original: _Record, /, **changes: object) -> _Record:
    kind: Any = type(original)
    copy: _Record = kind(*kind._field_values(original))
    for name, value in changes.items():
        getattr(copy, name)  # it must be a field
        object.__setattr__(copy, name, value)
    return copy


def _initialiser(plain: type, names: tuple[str, ...], frozen: bool) -> Any:
    """Compiled, as a loop over the fields would be several times as slow to call."""
    if frozen:
        body = f"object.__setattr__(self, '__dict__', {{{', '.join([f'{name!r}: {name}' for name in names])}}})"
    else:
        body = "; ".join([f"self.{name} = {name}" for name in names])
    made: dict[str, Any] = {}
    exec(f"def __init__(self, {', '.join(names)}): {body}", made)
    made["__init__"].__defaults__ = tuple([getattr(plain, name) for name in names if hasattr(plain, name)])
    made["__init__"].__qualname__ = f"{plain.__name__}.__init__"
    return made["__init__"]


def _written(self: Any) -> str:
    fields = [f"{name}={getattr(self, name)!r}" for name in self.__match_args__]
    return f"{type(self).__name__}({', '.join(fields)})"


def _refuse(self: object, name: str, *value: object) -> NoReturn:
    from dataclasses import FrozenInstanceError

    raise FrozenInstanceError(f"cannot change the field {name!r}")


class _DataclassFields:
    """Lets `dataclasses.replace`, `fields` and `asdict` take a record. They are described when first asked for."""

    def __get__(self, instance: object, owner: Any) -> Any:
        from dataclasses import make_dataclass

        owner.__dataclass_fields__ = vars(make_dataclass(owner.__name__, owner.__match_args__))["__dataclass_fields__"]
        return owner.__dataclass_fields__
