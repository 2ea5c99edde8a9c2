"""Tells a line of notation with a misspelt name, such as `salary - rnet`, from English."""

from collections.abc import Sequence
from itertools import islice, pairwise

from curious.engine.language import notation
from curious.engine.language.operators import ARITHMETIC_SIGNS
from curious.engine.language.scope import LAST_RESULT, Scope
from curious.engine.parsing.cursor import DEPTH_CHANGE, END
from curious.engine.parsing.tokens import Token
from curious.engine.parsing.units import read_unit
from curious.engine.system.errors import CuriousError

_SIGNS = ARITHMETIC_SIGNS - {":", "x", "mod", "%"}
_MARKS = frozenset({*_SIGNS, *DEPTH_CHANGE, ",", "%", "!"})
_PUNCTUATION = frozenset(":;=?.@")
# English words that stand where a name or a function could.
_ENGLISH = frozenset(
    (
        "it that this those them answer result previous last half quarter dozen twice double triple halve negative "
        "minus plus times and or then now what what's whats is calculate compute evaluate find solve simplify"
    ).split()
)
_MOST_NAMES_COMPARED = 5000


def undefined_name(tokens: list[Token], scope: Scope) -> CuriousError | None:
    """The error for the first undefined name, if the line holds only names, values and operators."""
    padded = [END, *tokens, END]
    loose = [at for at, token in enumerate(tokens) if token.is_word and not _is_known(tokens, at, scope)]
    if not loose or not any(token.text in _SIGNS or token.text == "(" for token in tokens):
        return None
    if any(token.text in _PUNCTUATION for token in tokens):
        return None
    uses_names = any(scope.defines(token.text) and token.text != LAST_RESULT for token in tokens)
    for at in loose:  # Beside no name of the user's, even `isEven(4)` is left to the network.
        before, token, after = padded[at : at + 3]
        if token.text.lower() in _ENGLISH or not _stands_as_name(before, after):
            return None
        hyphenated = any(a.touches(b) and "-" in (a.text, b.text) for a, b in pairwise((before, token, after)))
        opens_phrase = after.text in ("(", "[", "-", "+") and not token.touches(after) and after.touches(padded[at + 3])
        is_cast = (before.text, after.text) == ("(", ")") and not padded[at - 1].is_word
        is_ordinary = is_cast or len(token.text) == 1 or read_unit(tokens, at, scope) is not None
        if not uses_names and (hyphenated or opens_phrase or is_ordinary or after.text in (",", "(")):
            return None
    token = tokens[loose[0]]
    is_call = padded[loose[0] + 2].text == "("
    problem = f"There is no function named {token.text[:40]}" if is_call else f"{token.text[:40]} is not defined"
    nearest = _nearest(token.text, scope, is_call=is_call)
    return CuriousError(f"{problem}; did you mean {nearest[0]}?" if nearest else f"{problem}.", token.span)


def _stands_as_name(before: Token, after: Token) -> bool:
    is_parted = all(token is END or token.text in _MARKS for token in (before, after))
    is_operand = before.text in _SIGNS or after.text in (*_SIGNS, "(", ")") or (before.text, after.text) == ("(", ",")
    return is_parted and is_operand and before.text not in (")", "]", "%", "!") and after.text != "["


def _is_known(tokens: list[Token], at: int, scope: Scope) -> bool:
    text = tokens[at].text
    if text in scope or text.lower() in scope or text.lower() in notation.NAMED_VALUES or text in ("x", "mod"):
        return True
    after_number = at > 0 and (tokens[at - 1].number is not None or tokens[at - 1].text == "/")
    return after_number and read_unit(tokens, at, scope) is not None


def _nearest(name: str, scope: Scope, *, is_call: bool) -> Sequence[str]:
    from difflib import get_close_matches  # Only this message needs it.

    names = [*scope.formulas, *scope.functions, *notation.ALIASES] if is_call else scope.variables
    alike = (known for known in names if abs(len(known) - len(name)) < 4 and known != LAST_RESULT)
    return get_close_matches(name[:80], list(islice(alike, _MOST_NAMES_COMPARED)), n=1, cutoff=0.7)
