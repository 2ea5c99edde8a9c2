"""Results of algebra that show more than the value they stand for."""

from collections.abc import Sequence

from curious.functions.values.expression import Expression
from curious.functions.values.natives import Listing, datum
from curious.functions.values.number import ZERO, Number
from curious.functions.values.protocol import Datum, Kind, PlainValue, Value


class _Presented(Datum):
    """To programs and to further calculation it is its `value`."""

    __slots__ = ("value",)
    kind = Kind.EXPRESSION
    value: Datum

    def plain(self, digits: int) -> str:
        return self.value.plain(digits)

    def python_value(self) -> PlainValue:
        return self.value.python_value()

    def exact_text(self) -> str | None:
        return self.value.exact_text()

    def source(self) -> str:
        return self.value.source()

    def same(self, other: Datum) -> bool:
        return datum(self.operand()).same(datum(other.operand()))

    def numbers(self) -> Sequence[Number]:
        return self.value.numbers()

    def operand(self) -> Value:
        if isinstance(self.value, Listing):
            return [datum(item.operand()) for item in self.value.items]
        return self.value.operand()


class ClosedForm(_Presented):
    """A real number with the formula that gives it exactly: `1 + √2 ≈ 2.41421356237309`."""

    __slots__ = ("formula",)
    kind = Kind.NUMBER

    def __init__(self, value: Number, formula: Expression) -> None:
        self.value, self.formula = value, formula

    def brief(self, digits: int) -> str:
        return self.formula.brief(digits)

    def display(self, digits: int) -> str:
        is_rational = self.formula.rational is not None
        return self.brief(digits) + ("" if is_rational else f" ≈ {self.value.plain(digits).replace('-', '−')}")

    def exact_text(self) -> str:
        return self.formula.source()

    def source(self) -> str:
        return self.formula.source()


class ComplexConstant(_Presented):
    """A complex number whose exact form does not show its size: `√2/2 + i√2/2 ≈ 0.707 + 0.707i`."""

    __slots__ = ("imaginary", "real")

    def __init__(self, value: Expression, real: Number, imaginary: Number) -> None:
        self.value, self.real, self.imaginary = value, real, imaginary

    def brief(self, digits: int) -> str:
        return self.value.brief(digits)

    def display(self, digits: int) -> str:
        parts = [self.real.plain(digits)] * (self.real != ZERO) + [f"{self.imaginary.plain(digits)}i"]
        return f"{self.brief(digits)} ≈ {' + '.join(parts).replace('+ -', '- ').replace('-', '−')}"


class Antiderivative(_Presented):
    __slots__ = ()

    def __init__(self, value: Datum) -> None:
        self.value = value

    def brief(self, digits: int) -> str:
        return f"{self.value.brief(digits)} + C"


class Solutions(_Presented):
    """Each row gives a value to every one of the unknowns."""

    __slots__ = ("rows", "unknowns")

    def __init__(self, unknowns: Sequence[str], rows: Sequence[Sequence[Datum]]) -> None:
        self.unknowns, self.rows = unknowns, rows
        each = [row[0] if len(unknowns) == 1 else Listing(row) for row in rows]
        self.value = each[0] if len(each) == 1 else Listing(each)

    def brief(self, digits: int) -> str:
        def statement(unknown: str, value: Datum) -> str:
            shown = value.display(digits).replace("-", "−")
            return f"{unknown} {shown}" if shown.startswith("≈") else f"{unknown} = {shown}"

        return " or ".join([", ".join(map(statement, self.unknowns, row)) for row in self.rows])
