"""Programs as text: the call that can be typed back in, and the formula that a person reads."""

from flint import fmpq

from curious.engine.language.program import Call, Either, Hole, ListOf, Literal, Program
from curious.functions.values.digits import rational_text
from curious.functions.values.natives import datum

LONGEST_SHOWN_LIST = 12
LONGEST_SHOWN_NUMBER = 60

_SUM, _PRODUCT, _POWER, _ATOM = range(4)
_INFIX = {
    "addition": (" + ", _SUM),
    "subtraction": (" − ", _SUM),
    "multiplication": (" × ", _PRODUCT),
    "division": (" ÷ ", _PRODUCT),
    "exponentiation": ("^", _POWER),
}
_CONSTANTS = {"get_pi": "π", "get_e": "e"}


def call_text(program: Program) -> str:
    if isinstance(program, Call):
        return f"{program.name}({', '.join([call_text(argument) for argument in program.arguments])})"
    if isinstance(program, ListOf):
        return f"[{', '.join([call_text(item) for item in program.items])}]"
    if isinstance(program, Hole):
        return program.name
    if isinstance(program, Either):
        return call_text(program.options[0])
    return rational_text(program.value) if isinstance(program.value, fmpq) else datum(program.value).source()


def formula(program: Program) -> str:
    """Arithmetic between its operands, other functions by name, and what is very long abridged."""
    return _formula(program)[0]


def _formula(program: Program) -> tuple[str, int]:
    """The text, and how tightly it holds together."""
    if isinstance(program, ListOf):
        count = len(program.items)
        shown = [formula(item) for item in program.items[: count if count <= LONGEST_SHOWN_LIST else 3]]
        rest = "" if len(shown) == count else f", … {count - len(shown):,} more"
        return f"[{', '.join(shown)}{rest}]", _ATOM
    if not isinstance(program, Call):
        text = call_text(program)
        is_number = isinstance(program, Literal) and not isinstance(program.value, str)
        strength = _PRODUCT if is_number and ("/" in text or text.startswith("-")) else _ATOM
        return (text if len(text) <= LONGEST_SHOWN_NUMBER else f"{text[:20]}…{text[-10:]}"), strength
    if program.name in _CONSTANTS:
        return _CONSTANTS[program.name], _ATOM
    if program.name not in _INFIX:
        return f"{program.name}({', '.join([formula(argument) for argument in program.arguments])})", _ATOM
    if program.name == "multiplication" and program.arguments[0] == Literal(fmpq(-1)):
        negated, strength = _formula(program.arguments[1])
        return (f"-{negated}" if strength == _ATOM else f"-({negated})"), _PRODUCT
    sign, strength = _INFIX[program.name]
    (left, left_strength), (right, right_strength) = _formula(program.arguments[0]), _formula(program.arguments[1])
    if left_strength < strength or left_strength == strength == _POWER:
        left = f"({left})"
    if right_strength <= strength or right.startswith("-"):
        right = f"({right})"
    return left + sign + right, strength
