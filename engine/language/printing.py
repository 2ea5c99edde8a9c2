"""Programs as text: the call that can be typed back in, and the formula that a person reads."""

import re
from functools import cache

from flint import fmpq

from curious.engine.language.notation import unknowns_in
from curious.engine.language.operators import (
    ATOM,
    BY_FUNCTION,
    COMPARISON,
    EQUAL,
    POWER,
    PRODUCT,
    SIGN,
    SUM,
    UNEQUAL,
    Operator,
)
from curious.engine.language.program import (
    Call,
    Either,
    Hole,
    ListOf,
    Literal,
    Program,
    children,
    is_call,
    usual_reading,
    walk,
)
from curious.engine.system.records import record
from curious.functions import REGISTRY, Datum, Kind, Number
from curious.functions.values.digits import grouped, rational_text
from curious.functions.values.natives import datum
from curious.functions.values.protocol import DEFAULT_DIGITS
from curious.functions.values.unit import PERCENT, Unit

LONGEST_SHOWN_LIST = 12
LONGEST_SHOWN_NUMBER = 60

_LONGEST_PLAIN_NUMBER = 21
_MOST_BITS_SEARCHED = 40_000
_CONSTANTS = {"get_pi": "π", "get_e": "e"}
_ONE, _MINUS_ONE = Literal(fmpq(1)), Literal(fmpq(-1))
_PLACE = re.compile(r"\{(\d)\}")
_UNIT = -2  # the strength of a unit's name, which follows its number with no sign between
_WORDED = -1  # the strength of a phrase such as "255 in base 16"


@record()
class _Written:
    text: str
    strength: int  # how tightly it holds together

    def at_least(self, strength: int) -> str:
        return self.text if self.strength >= strength or self.strength == _UNIT else f"({self.text})"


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
    """Operators between their operands, other functions as they ask or by name, and what is very long abridged."""
    if isinstance(program, Call) and _fraction(program):
        return _infix(BY_FUNCTION["division"], program).text  # alone, it is the question and not yet a value
    return _outermost(program).text


def has_typed_fraction(program: Program) -> bool:
    """Whether the user wrote a fraction such as `3/4` or `2 1/2`, and so expects one back. `100/8` only divides."""
    for node in walk(program):
        if isinstance(node, Literal) and node.as_fraction and isinstance(node.value, fmpq) and node.value.q != 1:
            return True
        if isinstance(node, Call) and node is not program and (parts := _fraction(node)) and abs(parts[0]) < parts[1]:
            return True
    return False


def _fraction(program: Call) -> tuple[fmpq, fmpq] | None:
    match program.name, program.arguments:
        case "division", (Literal(fmpq() as top), Literal(fmpq() as bottom, as_fraction=True)) if bottom.q == 1:
            return top, bottom
    return None


def _percentage(program: Call) -> Program | None:
    """The `2 + 3` of `(2 + 3)%`. Nobody typed the 100 that divides it."""
    match program.name, program.arguments:
        case "convert", (Call("division", (share, Literal(fmpq() as hundred, span=None))), Literal(unit)):
            return share if hundred == 100 and unit == PERCENT else None
    return None


def _outermost(program: Program) -> _Written:
    """The value that follows shows the last conversion or form, so the reading leaves that out."""
    if isinstance(program, Either):
        return _outermost(program.options[0])
    function = REGISTRY.get(program.name) if isinstance(program, Call) and not _percentage(program) else None
    if function and function.shown == "{0}" and len(children(program)) == len(function.parameters):
        return _outermost(_as_amount(children(program)[0]))
    return _written(program)


def _as_amount(program: Program) -> Program:
    """A unit with no number is one of it."""
    usual = usual_reading(program)
    if not (isinstance(usual, Literal) and isinstance(usual.value, Unit)):
        return program
    from curious.functions.values.quantity import one_of

    return Literal(one_of(usual.value))


def _written(program: Program) -> _Written:
    if isinstance(program, Literal):
        return _literal(program)
    if isinstance(program, Call):
        return _call(program)
    if isinstance(program, ListOf):
        count = len(program.items)
        shown = [_item(item) for item in program.items[: count if count <= LONGEST_SHOWN_LIST else 3]]
        rest = "" if len(shown) == count else f", … {count - len(shown):,} more"
        return _Written(f"[{', '.join(shown)}{rest}]", ATOM)
    return _Written(program.name, ATOM) if isinstance(program, Hole) else _written(program.options[0])


def _item(program: Program) -> str:
    """Commas part the items of a list, so they do not group digits too."""
    return re.sub(r",(?=\d)", "", _written(program).text)


def _literal(literal: Literal) -> _Written:
    value = literal.value
    if isinstance(value, fmpq):
        text = _mixed(value) if literal.as_fraction else grouped(rational_text(value))
        if len(text) > _LONGEST_PLAIN_NUMBER and (short := _with_exponent(value)):
            text = short
        elif len(text) > (_LONGEST_PLAIN_NUMBER if "/" in text else LONGEST_SHOWN_NUMBER) and value.q != 1:
            text = Number.of(value).brief(DEFAULT_DIGITS)
        strength = SIGN if "/" in text or text.startswith("-") else ATOM
    elif isinstance(value, Datum):
        text = value.brief(DEFAULT_DIGITS)
        strength = _UNIT if value.kind is Kind.UNIT else ATOM if text.isalnum() else SIGN
        strength = SUM if value.kind is Kind.EXPRESSION and strength != ATOM else strength
    else:
        text, strength = call_text(literal), ATOM
    return _Written(text if len(text) <= LONGEST_SHOWN_NUMBER else f"{text[:20]}…{text[-10:]}", strength)


def _with_exponent(value: fmpq) -> str | None:
    """`6.02e23` and `1e-1000`, for a number that is mostly zeros."""
    if value.height_bits() > _MOST_BITS_SEARCHED:
        return None
    places = len(str(value.q)) * 4  # enough for any bottom made of twos and fives
    if (scaled := value * fmpq(10) ** places).q != 1:
        return None
    written = str(abs(scaled.p))
    if len(digits := written.rstrip("0")) > DEFAULT_DIGITS:
        return None
    return f"{'-' * (value < 0)}{digits[0]}{'.' * (len(digits) > 1)}{digits[1:]}e{len(written) - places - 1}"


def _mixed(value: fmpq) -> str:
    whole, top = divmod(abs(value.p), value.q)
    return f"{'-' * (value < 0)}{whole} {top}/{value.q}" if whole and top else str(value)


def _call(program: Call) -> _Written:
    name, arguments = program.name, program.arguments
    if name in _CONSTANTS:
        return _Written(_CONSTANTS[name], ATOM)
    if (parts := _fraction(program)) and len(text := f"{parts[0]}/{parts[1]}") <= LONGEST_SHOWN_NUMBER:
        return _Written(text, SIGN)
    if name == "multiplication" and arguments[0] == _MINUS_ONE:
        return _Written(f"-{_written(arguments[1]).at_least(POWER)}", PRODUCT)
    if share := _percentage(program):
        return _Written(f"{_written(share).at_least(ATOM)}%", SIGN)
    if name == "is_not" and isinstance(arguments[0], Call) and arguments[0].name == EQUAL.function:
        return _infix(UNEQUAL, arguments[0])
    if name in BY_FUNCTION and len(arguments) == 2:
        return _infix(BY_FUNCTION[name], program)
    if (name == "convert" or (name == "in_zone" and is_call(arguments[0], "now"))) and len(arguments) == 2:
        return _Written(f"{_written(_as_amount(arguments[0])).text} in {_written(arguments[1]).text}", _WORDED)
    function = REGISTRY.get(name)
    if function and function.shown and len(arguments) == len(function.parameters):
        return _as_shown(function.shown, arguments)
    for parameter in reversed(function.parameters[: len(arguments)] if function else ()):
        if parameter.default is None or call_text(arguments[-1]) != (parameter.default or '""'):
            break
        arguments = arguments[:-1]
    texts = [_written(argument).text for argument in arguments]
    if function and '""' in texts[: len(function.parameters)]:
        blank = texts.index('""')
        letters = {_written(letter).text for letter in unknowns_in(arguments[0])}
        if function.parameters[blank].name == "unknown" and len(letters) == 1:
            texts[blank] = letters.pop()
        elif function.parameters[blank].default is not None:  # it is left out, so those after it need their names
            later = zip(function.parameters[blank + 1 :], texts[blank + 1 :], strict=False)
            texts[blank:] = [f"{parameter.name}={text}" for parameter, text in later]
    return _Written(f"{name}({', '.join(texts)})", ATOM)


def _infix(operator: Operator, program: Call) -> _Written:
    first, second = program.arguments
    multiplies = operator.function == "multiplication"
    if operator.strength == SUM or (multiplies and _is_literal_of(Kind.QUANTITY, first)):
        first, second = _as_amount(first), _as_amount(second)
    left, right = _written(first), _written(second)
    if multiplies:
        if right.strength == _UNIT and left.strength != _UNIT:
            return _Written(f"{left.at_least(SIGN)} {right.text}", SIGN)
        if right.text[:1].isalpha() and _is_coefficient(*program.arguments):
            return _Written(left.text + right.text, PRODUCT)
    before = left.at_least(operator.strength + (operator.strength in (POWER, COMPARISON)))
    after = f"({right.text})" if right.text.startswith("-") else right.at_least(operator.strength + 1)
    return _Written(before + operator.shown + after, operator.strength)


def _is_coefficient(left: Program, right: Program) -> bool:
    """As the 2 of `2x` and `2x^3` is."""
    while isinstance(right, Call) and right.name == "exponentiation":
        right = right.arguments[0]
    whole = isinstance(left, Literal) and isinstance(left.value, fmpq) and left.value.q == 1
    return whole and _is_literal_of(Kind.EXPRESSION, right)


def _is_literal_of(kind: Kind, program: Program) -> bool:
    return isinstance(program, Literal) and isinstance(program.value, Datum) and program.value.kind is kind


def _as_shown(template: str, arguments: tuple[Program, ...]) -> _Written:
    if template == "{0}":
        return _written(_as_amount(arguments[0]))

    def filled(place: re.Match[str]) -> str:
        written = _written(arguments[int(place[1])])
        around = template[: place.start()][-1:] + template[place.end() :][:1]
        return written.at_least(ATOM) if around.strip(" ,()") else written.text

    if arguments[-1:] == (_ONE,):
        template = re.sub(r"(?<=\{1\} )(place|significant figure)s$", r"\1", template)
    return _Written(_PLACE.sub(filled, template), _WORDED if _is_phrase(template) else ATOM)


@cache
def _is_phrase(template: str) -> bool:
    return " " in re.sub(r"\(.*\)", "", template)
