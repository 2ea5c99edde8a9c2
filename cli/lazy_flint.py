"""Importing flint loads forty extension modules, of which we need under half. The rest wait until asked for."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from importlib.util import find_spec, module_from_spec
from types import ModuleType

_TYPES = ("fmpz", "fmpq", "arb", "acb", "fmpq_poly", "fmpz_mat")
_HOMES = {"ctx": "flint.pyflint", **{name: f"flint.types.{name}" for name in _TYPES}}
_CODE_FLAGS = {
    "CO_OPTIMIZED": 0x1,
    "CO_NEWLOCALS": 0x2,
    "CO_VARARGS": 0x4,
    "CO_VARKEYWORDS": 0x8,
    "CO_GENERATOR": 0x20,
    "CO_COROUTINE": 0x80,
    "CO_ASYNC_GENERATOR": 0x200,
}


def defer_flint() -> None:
    """The package runs its own `__init__` when any other of its names is first used."""
    if "flint" in sys.modules or (spec := find_spec("flint")) is None or (loader := spec.loader) is None:
        return
    package = sys.modules["flint"] = module_from_spec(spec)
    names = vars(package)

    def load(name: str) -> object:
        if name in _HOMES:
            with _without_inspect():
                import_module(_HOMES["ctx"])
                return names.setdefault(name, getattr(import_module(_HOMES[name]), name))
        del names["__getattr__"]
        loader.exec_module(package)
        return getattr(package, name)

    names["__getattr__"] = load


@contextmanager
def _without_inspect() -> Iterator[None]:
    """Cython's modules import `inspect`, which takes a tenth of a start, only to read the flags of code objects."""
    stand_in = ModuleType("inspect")

    def withdraw() -> None:
        if sys.modules.get("inspect") is stand_in:
            del sys.modules["inspect"]

    def real(name: str) -> object:
        withdraw()
        return getattr(import_module("inspect"), name)

    vars(stand_in).update(_CODE_FLAGS, __getattr__=real)
    sys.modules.setdefault("inspect", stand_in)
    try:
        yield
    finally:
        withdraw()
