"""The one table of infix operators, for reading and for printing."""

from typing import NamedTuple

# How tightly things bind, weakest first.
COMPARISON, BIT_OR, BIT_XOR, BIT_AND, SHIFT, SUM, PRODUCT, CHOICE, SIGN, POWER, ATOM = range(11)


class Operator(NamedTuple):
    function: str
    strength: int
    shown: str
    signs: str  # as typed, parted by spaces
    negated: bool = False  # the operator says that its function is false


ADD = Operator("addition", SUM, " + ", "+")
SUBTRACT = Operator("subtraction", SUM, " − ", "-")
MULTIPLY = Operator("multiplication", PRODUCT, " × ", "* × · x")
DIVIDE = Operator("division", PRODUCT, " ÷ ", "/ ÷ :")
MODULUS = Operator("modulus", PRODUCT, " mod ", "mod %")
RAISE = Operator("exponentiation", POWER, "^", "^ **")
EQUAL = Operator("is_equal", COMPARISON, " == ", "= ==")
UNEQUAL = Operator("is_equal", COMPARISON, " ≠ ", "!= ≠ <>", negated=True)
XOR = Operator("bit_xor", BIT_XOR, " xor ", "xor ⊕ ⊻")

_ARITHMETIC = (ADD, SUBTRACT, MULTIPLY, DIVIDE, MODULUS, RAISE, Operator("floor_division", PRODUCT, " // ", "//"))
TABLE = (
    Operator("floor_division", PRODUCT, " // ", "div"),
    Operator("modulus", PRODUCT, " mod ", "%%"),
    Operator("truncated_remainder", PRODUCT, " rem ", "rem"),
    *_ARITHMETIC,
    Operator("combination", CHOICE, " choose ", "choose ncr"),
    Operator("permutation", CHOICE, " permute ", "permute npr"),
    Operator("shift_left", SHIFT, " << ", "<<"),
    Operator("shift_right", SHIFT, " >> ", ">>"),
    Operator("bit_and", BIT_AND, " & ", "& and ∧"),
    XOR,
    Operator("bit_or", BIT_OR, " | ", "| or ∨"),
    EQUAL,
    UNEQUAL,
    Operator("is_less", COMPARISON, " < ", "<"),
    Operator("is_greater", COMPARISON, " > ", ">"),
    Operator("is_at_most", COMPARISON, " ≤ ", "<= ≤ ⩽"),
    Operator("is_at_least", COMPARISON, " ≥ ", ">= ≥ ⩾"),
)

BY_SIGN = {sign: operator for operator in TABLE for sign in operator.signs.split()}
BY_FUNCTION = {operator.function: operator for operator in TABLE if not operator.negated}
ARITHMETIC_SIGNS = frozenset(sign for sign, operator in BY_SIGN.items() if operator in _ARITHMETIC)
