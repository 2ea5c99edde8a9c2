"""Importing flint loads forty extension modules, of which we need under half. The rest wait until asked for."""

import sys
from importlib import import_module
from importlib.util import find_spec, module_from_spec

_TYPES = ("fmpz", "fmpq", "arb", "acb", "fmpq_poly", "fmpz_mat")
_HOMES = {"ctx": "flint.pyflint", **{name: f"flint.types.{name}" for name in _TYPES}}


def defer_flint() -> None:
    """The package runs its own `__init__` when any other of its names is first used."""
    if "flint" in sys.modules or (spec := find_spec("flint")) is None or (loader := spec.loader) is None:
        return
    package = sys.modules["flint"] = module_from_spec(spec)
    names = vars(package)

    def load(name: str) -> object:
        if name in _HOMES:
            import_module(_HOMES["ctx"])
            return names.setdefault(name, getattr(import_module(_HOMES[name]), name))
        del names["__getattr__"]
        loader.exec_module(package)
        return getattr(package, name)

    names["__getattr__"] = load
