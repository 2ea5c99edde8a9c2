"""Typed tokens: what the Input Parser makes of a line, with the thesis's category map."""

from enum import Enum, IntEnum, auto
from itertools import pairwise

from flint import fmpq

from curious.engine.language.program import Literal, Program, Span
from curious.engine.system.records import record
from curious.functions import Kind


class Type(IntEnum):
    WORD = 0
    INTEGER = 1
    FLOAT = 2
    LIST = 3
    STRING = 4
    BOOL = 5
    FUNCTION = 6
    EXPRESSION = 7
    SPECIAL = 8
    MOMENT = 9


VALUE_TYPES = (Type.INTEGER, Type.FLOAT, Type.EXPRESSION, Type.MOMENT)


class Subtype(IntEnum):
    DEFAULT = 0
    SYMBOL = 1
    NEGATIVE = 2
    PERCENT = 3
    ORDINAL = 4
    FRACTION = 5
    VARIABLE = 6
    RETURN_VALUE = 7
    PLACEHOLDER = 8


class Role(IntEnum):
    """The sub-subtype: a token's part in a call."""

    NONE = 0
    PARAM_ONE = 1
    PARAM_TWO = 2
    PARAM_THREE = 3
    PARAM_FOUR = 4
    PARAM_FIVE = 5
    PARAM_LAST = 6
    EXECUTE = 7
    REPRESENT = 8
    PLACEHOLDER = 9

    @classmethod
    def of_parameter(cls, position: int, count: int) -> "Role":
        return cls.PARAM_LAST if position == count - 1 else cls(min(position + 1, cls.PARAM_FIVE))


class Tag(IntEnum):
    """What else the parser knows of a token in English. Like the other tables, it only ever grows at its end."""

    NONE = 0
    QUANTITY = 1  # a number with a unit
    PART = 2  # the rest of a quantity: its unit, or the 3 of "5 ft 3 in"
    UNIT = 3  # the start of a unit with no number
    UNIT_PART = 4
    DATE = 5
    CLOCK = 6
    ALGEBRA = 7
    EQUATION = 8
    INGREDIENT = 9  # one with a known density, in a line that has a unit to convert to


class Comma(Enum):
    """What a comma inside a number was taken for. Either might instead separate two numbers."""

    THOUSANDS = auto()
    DECIMAL = auto()


# Every token is compared with these many times, and an enum's members are slow to look up.
WORD, INTEGER, MOMENT = Type.WORD, Type.INTEGER, Type.MOMENT
DEFAULT, SYMBOL, ORDINAL = Subtype.DEFAULT, Subtype.SYMBOL, Subtype.ORDINAL


@record()
class Token:
    text: str
    span: Span
    type: Type = Type.WORD
    subtype: Subtype = Subtype.DEFAULT
    program: Program | None = None
    role: Role = Role.NONE
    comma: Comma | None = None
    # Could be a number, but as often is not: "a third", "per second", the 2 of "L2". Never reported as unused.
    incidental: bool = False
    tag: Tag = Tag.NONE
    measure: Program | None = None  # the quantity or the unit that the tag speaks of
    symbolic: Program | None = None  # what a number stands for in algebra: the whole of "5x" or "x = 5"

    @property
    def number(self) -> fmpq | None:
        value = self.program.value if isinstance(self.program, Literal) else None
        return value if isinstance(value, fmpq) else None

    @property
    def is_numeric(self) -> bool:
        return self.type in VALUE_TYPES

    @property
    def is_word(self) -> bool:
        return self.type is WORD and self.subtype is DEFAULT

    @property
    def is_symbol(self) -> bool:
        return self.subtype is SYMBOL

    def touches(self, following: "Token") -> bool:
        return self.span[1] == following.span[0]


TYPE_OF_KIND = dict.fromkeys(Kind, Type.FLOAT) | {
    Kind.EXPRESSION: Type.EXPRESSION,
    Kind.MOMENT: Type.MOMENT,
    Kind.ZONE: Type.STRING,
    Kind.INTEGER: Type.INTEGER,
    Kind.LIST: Type.LIST,
    Kind.STRING: Type.STRING,
    Kind.BOOLEAN: Type.BOOL,
}


def type_of_result(kind: Kind) -> Type:
    return Type.EXPRESSION if kind in (Kind.NUMBER, Kind.INTEGER, Kind.QUANTITY) else TYPE_OF_KIND[kind]


def number_token(line: str, span: Span, value: fmpq, subtype: Subtype = Subtype.DEFAULT) -> Token:
    whole = value.q == 1
    return Token(line[span[0] : span[1]], span, Type.INTEGER if whole else Type.FLOAT, subtype, Literal(value, span))


def text_of(tokens: list[Token]) -> str:
    """With one space wherever the line had any."""
    return tokens[0].text + "".join([" " * (not left.touches(right)) + right.text for left, right in pairwise(tokens)])
