"""Expressions with unknowns or `i`, and equations: light trees that need no sympy to be built or printed."""

from collections.abc import Mapping
from typing import TypeAlias

from flint import fmpq

from curious.functions.errors import LimitError, MismatchError
from curious.functions.values.protocol import Datum, Kind

MAX_PARTS = 50_000
MAX_DEPTH = 100
_MOST_JOINED = 64

# A tree has these heads and those of `FUNCTIONS`. Differences, quotients and roots are written with them.
NUMBER, UNKNOWN, CONSTANT, EQUATION = "number", "unknown", "constant", "equation"
SUM, PRODUCT, POWER = "addition", "multiplication", "exponentiation"
LOGARITHM, ABSOLUTE, FACTORIAL = "logarithm", "absolute", "factorial"

# The calculator's name for each function of one argument, and how it is written. The logarithm is the natural one.
FUNCTIONS = {
    "sine": "sin",
    "cosine": "cos",
    "tangent": "tan",
    "arcsine": "asin",
    "arccosine": "acos",
    "arctangent": "atan",
    "hyperbolic_sine": "sinh",
    "hyperbolic_cosine": "cosh",
    "hyperbolic_tangent": "tanh",
    LOGARITHM: "ln",
    ABSOLUTE: "abs",
    FACTORIAL: "factorial",
}

Part: TypeAlias = "Expression | int"


class Expression(Datum):
    """A leaf holds a `rational` or a `name`. It `is_finished` once it is in the form that was asked for."""

    __slots__ = ("depth", "head", "is_finished", "name", "names", "operands", "rational", "size")
    kind = Kind.EXPRESSION

    def __init__(
        self,
        head: str,
        operands: tuple["Expression", ...] = (),
        name: str = "",
        rational: fmpq | None = None,
        is_finished: bool = False,
    ) -> None:
        self.head, self.operands, self.name, self.rational = head, operands, name, rational
        self.is_finished = is_finished
        self.names: frozenset[str] = frozenset([name] if name else []).union(*[each.names for each in operands])
        self.size: int = 1 + sum([each.size for each in operands])
        self.depth: int = 1 + max([each.depth for each in operands], default=0)
        if self.size > MAX_PARTS:
            raise too_many_parts()
        if self.depth > MAX_DEPTH:
            raise LimitError(f"the expression is nested past the limit of {MAX_DEPTH} levels")
        if any(each.head == EQUATION for each in operands):
            raise MismatchError("An equation cannot be part of a calculation or of another equation.")

    @property
    def unknowns(self) -> list[str]:
        """In alphabetical order."""
        return sorted(self.names - _CONSTANT_NAMES, key=lambda name: (name.lower(), name))

    @property
    def is_complex(self) -> bool:
        return IMAGINARY_UNIT.name in self.names

    def finished(self) -> "Expression":
        return Expression(self.head, self.operands, self.name, self.rational, is_finished=True)

    def replacing(self, values: Mapping[str, "Expression"]) -> "Expression":
        if self.head == UNKNOWN:
            return values.get(self.name, self)
        if self.names.isdisjoint(values):
            return self
        return Expression(self.head, tuple([each.replacing(values) for each in self.operands]))

    def finisher(self) -> str | None:
        if self.is_finished:
            return None
        return "solve" if self.head == EQUATION else "simplify"

    def brief(self, digits: int) -> str:
        from curious.functions.values.expression_text import for_people

        return for_people(self)

    def python_value(self) -> str:
        from curious.functions.values.expression_text import in_ascii

        return in_ascii(self)

    def exact_text(self) -> str:
        return self.python_value()

    def source(self) -> str:
        return self.python_value()

    def __add__(self, other: Part) -> "Expression":
        return self._joined(SUM, _part(other))

    def __mul__(self, other: Part) -> "Expression":
        return self._joined(PRODUCT, _part(other))

    def __neg__(self) -> "Expression":
        return exactly(-1) * self if self.rational is None else exactly(-self.rational)

    def __sub__(self, other: Part) -> "Expression":
        return self + -_part(other)

    def __truediv__(self, other: Part) -> "Expression":
        return self * _part(other) ** -1

    def __pow__(self, other: Part) -> "Expression":
        return Expression(POWER, (self, _part(other)))

    def _joined(self, head: str, other: "Expression") -> "Expression":
        """A long chain is joined in runs, so that it is neither deep nor copied at every step."""
        extends = self.head == head and len(self.operands) < _MOST_JOINED
        return Expression(head, (*self.operands, other) if extends else (self, other))

    def _key(self) -> tuple[object, ...]:
        return self.head, self.name, self.rational, self.operands

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Expression) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        return f"Expression({self.source()})"


def too_many_parts() -> LimitError:
    return LimitError(f"the expression would be past the limit of {MAX_PARTS:,} parts")


def exactly(value: fmpq | int) -> Expression:
    return Expression(NUMBER, rational=fmpq(value))


def unknown(name: str) -> Expression:
    """`e` and `i` are always the constants."""
    return Expression(CONSTANT if name in _CONSTANT_NAMES else UNKNOWN, name=name)


def applied(function: str, argument: Expression) -> Expression:
    return Expression(function, (argument,))


def _part(value: Part) -> Expression:
    return value if isinstance(value, Expression) else exactly(value)


_CONSTANT_NAMES = frozenset({"pi", "e", "i", "infinity"})
PI = unknown("pi")
E = unknown("e")
IMAGINARY_UNIT = unknown("i")
INFINITY = unknown("infinity").finished()
HALF = exactly(fmpq(1, 2))
