"""The ways in which a function can refuse its arguments."""


class DomainError(ValueError):
    """`parameter` names the argument that breaks the rule, where a single one does.

    Without one, a rule that is a whole sentence, with its full stop, is shown as it stands.
    """

    def __init__(self, rule: str, parameter: str | None = None) -> None:
        super().__init__(rule)
        self.parameter = parameter


class MismatchError(DomainError):
    """The kinds or dimensions do not fit, which also counts against that reading of an ambiguous mark."""


class LimitError(ArithmeticError):
    """The result exists, but is past a limit on size, precision or time."""


def require(condition: bool, parameter: str, rule: str) -> None:
    if not condition:
        raise DomainError(rule, parameter)
