"""Runs a user's Python file, and describes its public functions as the registry does its own."""

import inspect
import re
import sys
import typing
from collections import abc
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import dataclass
from types import ModuleType
from typing import Any

from curious.engine.language import notation
from curious.engine.language.program import AGAIN, DECLINE
from curious.engine.language.scope import LAST_RESULT
from curious.engine.packs.docstrings import description_of
from curious.engine.packs.units import in_own_unit
from curious.engine.system.errors import CuriousError
from curious.functions import Example, Function, Kind, Parameter, Value
from curious.functions.values.conversion import from_python, to_python
from curious.functions.values.quantity import Quantity

MAX_PARAMETERS = 5
MODULE = "curious_pack"
_KINDS = {float: Kind.NUMBER, int: Kind.INTEGER, bool: Kind.BOOLEAN, str: Kind.STRING}
# The calls that + − × ÷ ^ ! and the constants stand for. Any other built-in name gives way to a pack's.
_TAKEN = frozenset(
    {"addition", "subtraction", "multiplication", "division", "exponentiation", "negation", "factorial"}
    | {*notation.CONSTANTS, *notation.CONSTANTS.values(), *notation.TRUTHS, AGAIN, DECLINE, LAST_RESULT}
)
_EXAMPLE = re.compile(r"""^[\s>*-]*["“'](.+)["”']\s*(?:->|→|=>)\s*(.+?)\s*$""", re.MULTILINE)


@dataclass(frozen=True)
class Source:
    label: str
    code: bytes

    def definitions(self) -> dict[str, Callable[..., Any]]:
        module = sys.modules[MODULE] = ModuleType(MODULE)
        try:
            # What the user's code prints must not end up among the replies.
            with redirect_stdout(sys.stderr):
                exec(compile(self.code, self.label, "exec", dont_inherit=True), vars(module))
        except (Exception, SystemExit) as error:
            raise CuriousError(f"{self.label} failed to run: {type(error).__name__}: {error}") from None
        found = {
            name: value
            for name, value in vars(module).items()
            if not name.startswith("_")
            and callable(value)
            and inspect.isfunction(inspect.unwrap(value))
            and value.__module__ == MODULE
        }
        if not found:
            raise CuriousError(f"{self.label} defines no public functions.")
        return found

    def functions(self, topic: str) -> dict[str, Function]:
        return {name: describe(name, definition, topic) for name, definition in self.definitions().items()}


def describe(name: str, definition: Callable[..., Any], topic: str) -> Function:
    if name.lower() in _TAKEN:
        raise CuriousError(
            f"{name} clashes with a name that notation needs. Rename it, or start it with _ to leave it out."
        )
    if not (docstring := inspect.getdoc(definition)):
        raise CuriousError(f"{name} has no docstring, and that is what it is learned from.")
    try:
        hints = typing.get_type_hints(definition)
    except (NameError, TypeError, SyntaxError) as error:
        raise CuriousError(f"{name} has an annotation that cannot be read: {error}.") from None
    declared = list(inspect.signature(definition).parameters.values())
    if len(declared) > MAX_PARAMETERS or any(p.kind in (p.VAR_POSITIONAL, p.VAR_KEYWORD) for p in declared):
        raise CuriousError(f"{name} must have at most {MAX_PARAMETERS} parameters, without *args or **kwargs.")
    parameters = tuple(_parameter(p, _kind(hints.get(p.name), f"The parameter {p.name} of {name}")) for p in declared)

    def bare(value: Value, parameter: Parameter) -> Value:
        if any(isinstance(item, Quantity) for item in (value if isinstance(value, list) else [value])):
            return in_own_unit(value, parameter, description_of(parameter.name, docstring))
        return value

    def implementation(*arguments: Value) -> Value:
        given = list(zip(declared, map(to_python, map(bare, arguments, parameters)), strict=True))
        with redirect_stdout(sys.stderr):
            by_name = {p.name: value for p, value in given if p.kind is p.KEYWORD_ONLY}
            return from_python(definition(*(value for p, value in given if p.name not in by_name), **by_name))

    summary = " ".join(re.split(r"\n\s*\n|\n\s*(?:\w+:\s*\n|:param)", docstring)[0].split())
    examples = tuple(Example(question, call, "") for question, call in _EXAMPLE.findall(docstring))
    returns = _kind(hints.get("return"), f"The result of {name}")
    return Function(name, parameters, returns, summary, "as its code allows", topic, examples, implementation)


def _parameter(declared: inspect.Parameter, kind: Kind) -> Parameter:
    takes_quantities = kind in (Kind.NUMBER, Kind.INTEGER, Kind.LIST)
    return Parameter(declared.name, kind, _default(declared.default), frozenset([Kind.QUANTITY] * takes_quantities))


def _kind(annotation: Any, owner: str) -> Kind:
    if annotation is None:
        raise CuriousError(f"{owner} has no type annotation.")
    members = set(typing.get_args(annotation))
    if (typing.get_origin(annotation) or annotation) in (list, abc.Sequence, abc.Iterable):
        if members <= {int, float, int | float}:
            return Kind.LIST
    elif annotation in _KINDS or members == {int, float}:
        return _KINDS.get(annotation, Kind.NUMBER)
    raise CuriousError(f"{owner} must be int, float, bool, str or a list of numbers, not {annotation}.")


def _default(value: object) -> str | None:
    if isinstance(value, bool):
        return str(value).lower()
    return repr(value) if isinstance(value, int | float | str) else None
