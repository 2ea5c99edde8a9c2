"""What the topics of algebra share. sympy does their work, and only ever in the child process."""

from curious.functions.errors import DomainError, MismatchError, require
from curious.functions.values.exact_forms import as_expression
from curious.functions.values.expression import EQUATION, UNKNOWN, Expression
from curious.functions.values.number import Number
from curious.functions.values.protocol import Value

ANY_UNKNOWN = {"unknown": '""'}


def always(*arguments: Value) -> bool:
    return True


def symbolically(job: str, *arguments: object) -> Expression:
    """The declared kind is the usual one: a result with no unknown left is a number."""
    from curious.functions.symbolic import work_out

    return work_out(job, *arguments)  # type: ignore[return-value]


def as_formula(value: Expression | Number, parameter: str) -> Expression:
    expression = as_expression(value)
    if expression.head == EQUATION:
        raise MismatchError("must be an expression, not an equation", parameter)
    return expression


def defined_by(value: Expression | Number) -> Expression:
    """`y = x^2` stands for its right side, and `2x + y = 3` for what it makes y."""
    if isinstance(value, Expression) and value.head == EQUATION:
        left, right = value.operands
        if left.head == UNKNOWN and left.name not in right.names and right.unknowns:
            return right
        if value.unknowns == ["x", "y"]:
            return symbolically("height", value)
    return as_formula(value, "expression")


def chosen_unknown(expression: Expression, unknown: str | Expression = "") -> str:
    """The unknown that was named, else the only one, else x."""
    if isinstance(unknown, Expression):
        require(unknown.head == UNKNOWN, "unknown", "must be a letter other than e and i")
        return unknown.name
    if unknown:
        require(unknown.isalpha() and unknown not in ("e", "i"), "unknown", "must be a letter other than e and i")
        return unknown
    unknowns = expression.unknowns
    if len(unknowns) > 1 and "x" not in unknowns:
        raise DomainError(f"There are several unknowns ({', '.join(unknowns)}); say which one is meant.")
    return unknowns[0] if len(unknowns) == 1 else "x"


def as_bound(value: Expression | Number, parameter: str) -> tuple[str, Expression]:
    """`x = 3` names the unknown as well as the point."""
    if isinstance(value, Expression) and value.head == EQUATION and value.operands[0].head == UNKNOWN:
        return value.operands[0].name, value.operands[1]
    return "", as_formula(value, parameter)
