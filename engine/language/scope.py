"""What the names in a line refer to."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from curious.engine.language.notation import ALIASES
from curious.engine.language.program import Program
from curious.engine.system.records import record
from curious.functions import REGISTRY, Function, Kind

LAST_RESULT = "ans"
_NO_NAMES: Mapping[str, Any] = {}


class Binding(NamedTuple):
    """A variable or an earlier result. It is kept as a program, so it loses no precision."""

    program: Program
    kind: Kind


class Formula(NamedTuple):
    """A user's function. Its body has `Hole("@name")` for each parameter."""

    parameters: tuple[str, ...]
    body: Program
    nesting: int = 1  # how many formulas deep a call of it goes


@record()
class Scope:
    functions: Mapping[str, Function] = REGISTRY
    variables: Mapping[str, Binding] = _NO_NAMES
    formulas: Mapping[str, Formula] = _NO_NAMES

    @property
    def last_result(self) -> Binding | None:
        return self.variables.get(LAST_RESULT)

    def defines(self, name: str) -> bool:
        """Whether the user gave the name its meaning, which hides any built-in one."""
        if name in self.variables or name in self.formulas:
            return True
        return self.functions is not REGISTRY and name in self.functions and name not in REGISTRY

    def __contains__(self, name: object) -> bool:
        return name in self.functions or name in self.variables or name in self.formulas or name in ALIASES
