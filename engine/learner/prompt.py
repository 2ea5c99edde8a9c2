"""Turns the Input Parser's tokens into the arrays that the network reads."""

import re
from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from curious.engine.language.program import Hole
from curious.engine.learner.vocabulary import Category, Task, Vocabulary
from curious.engine.parsing.tokens import TYPE_OF_KIND, Role, Subtype, Tag, Token, Type
from curious.engine.system.errors import CuriousError
from curious.functions import Function, Kind
from curious.functions.tables.misspellings import corrected, corrected_term

MAX_PIECES = 512
PIECES_PER_WORD = 16

# Other numbers are hidden behind stand-ins, so that their size cannot sway a reading.
_VISIBLE = frozenset({0, 1, 2, 3, 4, 10, 100})
_STAND_INS = ("17", "23", "38", "41", "56", "62", "79", "84", "93", "27", "34", "47", "53", "68", "71", "86")
_LONGEST_SHOWN_ALGEBRA = 16
_OPAQUE = {Type.LIST: "[ numbers ]", Type.STRING: '" word "', Type.BOOL: "true"}


class Key(NamedTuple):
    """All that the network sees. Questions that differ only in their numbers mostly share it."""

    pieces: bytes
    features: bytes


@dataclass(frozen=True)
class Prompt:
    task: Task
    tokens: Sequence[Token]
    key: Key
    has_unit_pointer: bool

    @cached_property
    def pieces(self) -> NDArray[np.int64]:
        """(pieces, 3): word piece, type, subtype."""
        return np.frombuffer(self.key.pieces, np.int64).reshape(-1, 3)

    @cached_property
    def features(self) -> NDArray[np.int64]:
        """(tokens, 7): first piece, type, subtype, role, task, function + 1, tag."""
        return np.frombuffer(self.key.features, np.int64).reshape(len(self.tokens), -1)

    @cached_property
    def pointable(self) -> dict[Category, NDArray[np.bool_]]:
        """The tokens that each pointer may copy, if there are any."""
        lists = [token.type is Type.LIST for token in self.tokens]
        masks = {
            Category.NUMBER: [token.is_numeric for token in self.tokens],
            Category.LIST: lists,
            Category.STRING: [not is_list for is_list in lists],
            Category.COPY: [True] * len(lists),
            Category.UNIT: [token.tag is Tag.UNIT for token in self.tokens] * self.has_unit_pointer,
        }
        return {category: np.array(mask) for category, mask in masks.items() if any(mask)}


class PromptEncoder:
    def __init__(self, tokenizer: Tokenizer, vocabulary: Vocabulary) -> None:
        tokenizer.no_padding()
        self.tokenizer, self.vocabulary = tokenizer, vocabulary
        self._first, self._last = tokenizer.encode("").ids
        self._pieces = lru_cache(maxsize=20_000)(self._cut)

    def _cut(self, word: str) -> list[int]:
        readable = word[:100].encode(errors="replace").decode()
        return self.tokenizer.encode(readable, add_special_tokens=False).ids[:PIECES_PER_WORD] or [self._last]

    def __call__(self, task: Task, tokens: Sequence[Token]) -> Prompt:
        vocabulary, pieces, features = self.vocabulary, [self._first, 0, 0], list[int]()
        columns, tags = feature_columns(vocabulary), vocabulary.rows("tag")
        stand_ins: dict[object, str] = {}
        for token in tokens:
            function = vocabulary.function_ids[token.text] + 1 if token.type is Type.FUNCTION else 0
            kind, tag = vocabulary.known_type(token.type), token.tag if token.tag < tags else Tag.NONE
            features += (len(pieces) // 3, kind, token.subtype, token.role, task, function, tag)[:columns]
            for piece in self._pieces(_surface(token, stand_ins)):
                pieces += (piece, kind, token.subtype)
        pieces += (self._last, 0, 0)
        if len(pieces) > 3 * MAX_PIECES:
            raise CuriousError(f"This question is past the limit of {MAX_PIECES} word pieces.")
        key = Key(array("q", pieces).tobytes(), array("q", features).tobytes())
        return Prompt(task, tokens, key, Category.UNIT in vocabulary.pointers)


def feature_columns(vocabulary: Vocabulary) -> int:
    return 7 if vocabulary.rows("tag") else 6


def call_tokens(function: Function) -> list[Token]:
    """A call on placeholders, each named by its position: the prompt for explaining or rewriting it."""
    tokens = [Token(function.name, (0, 0), Type.FUNCTION, role=Role.REPRESENT)]
    for position, parameter in enumerate(function.parameters):
        kind = Kind.NUMBER if parameter.kind is Kind.INTEGER else parameter.kind
        role = Role.of_parameter(position, len(function.parameters))
        placeholder = Hole(f"@{position}")
        tokens.append(Token(placeholder.name, (0, 0), TYPE_OF_KIND[kind], Subtype.PLACEHOLDER, placeholder, role))
    return tokens


def _surface(token: Token, stand_ins: dict[object, str]) -> str:
    """What the sentence encoder is shown in a token's place."""
    if token.subtype is Subtype.RETURN_VALUE:
        return "previous"
    if token.tag and token.is_word and token.tag in (Tag.UNIT, Tag.UNIT_PART, Tag.PART):
        return corrected(token.text)
    if token.is_word and token.program is None:
        return corrected_term(token.text)
    if token.type is Type.FUNCTION:
        return token.text.replace("_", " ")
    spelled_part = token.subtype in (Subtype.FRACTION, Subtype.ORDINAL) and token.text[0].isalpha()
    if token.program is None or token.subtype is Subtype.VARIABLE or spelled_part:
        return token.text
    if token.text.lower() in ("/", "one", "a dozen"):
        return token.text
    if token.type is Type.MOMENT:
        return re.sub(r"\d+", lambda digits: "2027" if len(digits[0]) == 4 else "11", token.text)
    if token.tag in (Tag.ALGEBRA, Tag.EQUATION):
        return token.text if len(token.text) <= _LONGEST_SHOWN_ALGEBRA else "x + 17" + " = 23" * ("=" in token.text)
    if token.type in _OPAQUE:
        return _OPAQUE[token.type]
    number = token.number
    if token.type is Type.INTEGER and number is not None and int(number.p) in _VISIBLE:
        shown = str(number)
    else:
        key = token.text if number is None else (int(number.p), int(number.q))
        shown = stand_ins.setdefault(key, _STAND_INS[len(stand_ins) % len(_STAND_INS)])
    return shown + "th" if token.subtype is Subtype.ORDINAL else shown
