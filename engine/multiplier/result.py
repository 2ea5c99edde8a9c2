"""What a multiplication gives back."""

import sys
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Literal

Kind = Literal["row", "subtotal", "sum"]
Network = Literal["seq2seq", "column"]
_LARGEST_DOUBLE = Decimal(sys.float_info.max)  # JSON readers refuse a larger number or make infinity of it


@dataclass(frozen=True)
class Step:
    """Two lines as the network wrote them, beside the two that exact arithmetic gives."""

    kind: Kind
    rows: int  # how many digits of the second operand are done once this step is written
    carry: str
    result: str
    exact_carry: str
    exact_result: str

    @property
    def correct(self) -> bool:
        return (self.carry, self.result) == (self.exact_carry, self.exact_result)


@dataclass(frozen=True)
class Multiplication:
    """`product` is exact. `network_product` and `steps` are the network's, never repaired."""

    a: Decimal
    b: Decimal
    product: Decimal
    network_product: Decimal
    network: Network
    end_to_end: bool
    steps: tuple[Step, ...]

    @property
    def correct(self) -> bool:
        return self.network_product == self.product

    def as_json(self) -> dict[str, Any]:
        numbers = {"a": self.a, "b": self.b, "product": self.product, "network_product": self.network_product}
        whole = self.a.as_tuple().exponent == self.b.as_tuple().exponent == 0
        return {
            **{
                key: int(number) if whole and number.copy_abs() <= _LARGEST_DOUBLE else f"{number:f}"
                for key, number in numbers.items()
            },
            "correct": self.correct,
            "network": self.network,
            "steps": [
                {"kind": step.kind, "carry": step.carry, "result": step.result, "correct": step.correct}
                for step in self.steps
            ],
        }
