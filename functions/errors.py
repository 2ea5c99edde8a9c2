"""The ways in which a function can refuse its arguments."""


class DomainError(ValueError):
    """`parameter` names the argument that breaks the rule, where a single one does."""

    def __init__(self, rule: str, parameter: str | None = None) -> None:
        super().__init__(rule)
        self.parameter = parameter


class LimitError(ArithmeticError):
    """The result exists, but is past a limit on size, precision or time."""


def require(condition: bool, parameter: str, rule: str) -> None:
    if not condition:
        raise DomainError(rule, parameter)
