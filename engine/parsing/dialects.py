"""Spellings from programming languages and other calculators, rewritten as this one's tokens."""

import re
from itertools import pairwise

from curious.engine.language.program import Literal, without_spans
from curious.engine.language.scope import Scope
from curious.engine.parsing.cursor import END
from curious.engine.parsing.lexer import lex
from curious.engine.parsing.tokens import Token, Type
from curious.engine.system.records import replace

_ANGLES = {"degrees": "radians_to_degrees", "radians": "degrees_to_radians"}
_MODULES = ("math", "Math", "np", "numpy")
_CUES = frozenset({*_MODULES, "@", "j", *_ANGLES, *map(str.upper, _ANGLES)})
_OWN_WAYS = ("round", "std", "var")  # they round halves otherwise, and take a population
_QUOTED_DATE = r"\d{4}-\d\d-\d\d(?:[T ][-+\d:.Z]{5,30})?"


def in_own_spelling(tokens: list[Token], scope: Scope) -> list[Token]:
    """`math.sqrt(2)`, `radians(90)`, `3+4j`, `@2027-03-15` and `"2027-03-15" + 3 days`."""
    if _CUES.isdisjoint([token.text for token in tokens]) and Type.STRING not in [token.type for token in tokens]:
        return tokens
    tokens = _with_primes(tokens, scope)
    padded = [END, END, END, *tokens, END, END]
    is_complex = _has_imaginary_j(tokens, scope)
    has_commas = any("," in token.text for token in tokens)
    own: list[Token] = []
    for at in range(3, len(padded) - 2):
        before, token, after = padded[at - 1 : at + 2]
        if token.text == "@" and after.type is Type.MOMENT and token.touches(after) and not before.touches(token):
            continue
        if _follows_module(padded[at - 2], before, token, scope) and not (token.text == "log" and has_commas):
            del own[-2:]
            token = replace(token, text="ln") if token.text == "log" else token
        if token.text.lower() in _ANGLES and after.text == "(" and token.touches(after):
            is_call = (before is END or before.is_symbol) and not scope.defines(token.text)
            token = replace(token, text=_ANGLES[token.text.lower()]) if is_call else token
        elif token.text == "j" and is_complex:
            token = replace(token, text="i")
        elif token.type is Type.STRING and {before.text, after.text} & {"+", "-", "to"}:
            token = _unquoted_date(token, scope)
        own.append(token)
    return own


def _with_primes(tokens: list[Token], scope: Scope) -> list[Token]:
    """The marks of `(x^3)''` and `(x^2)' + (x^3)'` quote nothing."""
    split: list[Token] = []
    for before, token in pairwise([END, *tokens]):
        is_primed = token.type is Type.STRING and token.text[0] == "'" and before.text == ")" and before.touches(token)
        split += lex(" " * token.span[0] + token.text.replace("'", "′"), scope) if is_primed else [token]
    return split


def _follows_module(module: Token, dot: Token, name: Token, scope: Scope) -> bool:
    is_dotted = dot.text == "." and module.touches(dot) and dot.touches(name) and name.is_word
    return is_dotted and module.text in _MODULES and not scope.defines(module.text) and name.text not in _OWN_WAYS


def _has_imaginary_j(tokens: list[Token], scope: Scope) -> bool:
    """Whether each j touches a number, and one is added to a plain number: neither joules nor an unknown."""
    padded = [END, END, END, *tokens]
    places = [at for at, token in enumerate(padded) if token.text == "j"]
    if scope.defines("j") or any(t.text == "=" or (t.is_word and t.text != "j" and len(t.text) == 1) for t in tokens):
        return False
    are_suffixes = all(padded[at - 1].number is not None and padded[at - 1].touches(padded[at]) for at in places)
    return are_suffixes and any(
        padded[at - 2].text in ("+", "-") and padded[at - 3].number is not None for at in places
    )


def _unquoted_date(token: Token, scope: Scope) -> Token:
    text = token.program.value if isinstance(token.program, Literal) else None
    if not (isinstance(text, str) and re.fullmatch(_QUOTED_DATE, text)):
        return token
    date, *rest = lex(text, scope)
    if rest or date.type is not Type.MOMENT or date.program is None:
        return token
    return replace(date, span=token.span, program=replace(without_spans(date.program), span=token.span))
