"""Which letters in a line of algebra are unknowns."""

from collections.abc import Sequence

from curious.engine.language import notation
from curious.engine.language.scope import Scope
from curious.engine.parsing.tokens import Token

_USUAL = frozenset("abcxyz")
_LONGEST_PRODUCT = 3
_LETTERS = frozenset("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZαβγδθλω")


def is_letter(token: Token, scope: Scope) -> bool:
    """Whether this is a single letter with no meaning of its own."""
    return token.text in _LETTERS and not scope.defines(token.text) and token.text.lower() not in notation.CONSTANTS


def is_differential(token: Token, below_d: Scope | None = None) -> bool:
    """By itself only a usual letter makes one, as "do" is a word. Below `d/`, so does any that its scope allows."""
    if len(token.text) != 2 or token.text[0] != "d":
        return False
    return token.is_word and not below_d.defines(token.text) if below_d else token.text[1] in "xyztuvrθ"


def lone_letters(tokens: Sequence[Token], scope: Scope) -> frozenset[str]:
    return frozenset(token.text for token in tokens if is_letter(token, scope))


def is_product(word: str, alone: frozenset[str], *, has_coefficient: bool) -> bool:
    """Whether a word such as `xy` is letters multiplied: only beside other algebra, and only of likely letters."""
    letters = set(word)
    if not 1 < len(word) == len(letters) <= _LONGEST_PRODUCT or not letters <= _LETTERS:
        return False
    if word in ("xe", "mx", "kx"):
        return bool(alone)
    if letters <= set("xyz"):
        return bool(alone) or has_coefficient
    return bool(alone) and (letters <= alone | _USUAL or (has_coefficient and len(word) == 2 and bool(letters & alone)))


def hides_letter(token: Token, alone: frozenset[str]) -> bool:
    """Whether the k of `2k` is an unknown and no thousand: it stands alone elsewhere, or nothing else does."""
    return token.text.endswith("k") and token.number is not None and ("k" in alone or not alone)
