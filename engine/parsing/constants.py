"""The letters that stand for physical constants among units, as in `1 kg * c^2`."""

from collections.abc import Sequence
from itertools import pairwise

from curious.engine.language.program import Either, Literal, Program, call
from curious.engine.language.scope import Scope
from curious.engine.parsing.cursor import END
from curious.engine.parsing.tokens import Token, Type
from curious.functions.tables.units import readings_of, unit_named

CONSTANTS = {
    "c": ("speed_of_light", "the speed of light"),
    "g": ("standard_gravity", "standard gravity"),
    "G": ("gravitational_constant", "the gravitational constant"),
    "h": ("planck_constant", "the Planck constant"),
    "k_B": ("boltzmann_constant", "the Boltzmann constant"),
    "N_A": ("avogadro_number", "the Avogadro constant"),
    "R": ("gas_constant", "the gas constant"),
}
_DIVIDING = frozenset("/÷")
_RAISING = frozenset({"^", "**", "²"})
_SIGNS = frozenset({*"*×·", *_DIVIDING, *_RAISING})


def with_constants(tokens: list[Token], scope: Scope) -> tuple[list[Token] | None, list[Token] | None]:
    """The line with the letters that are likelier constants than units, and with all that could be. None if alike."""
    places = [at for at, token in enumerate(tokens) if token.text in CONSTANTS and not scope.defines(token.text)]
    if not places or _looks_like_algebra(tokens):
        return None, None
    line = _Line(tokens)
    possible = {at for at in places if line.may_be_constant(at)}
    likely = {at for at in possible if not line.is_likelier_unit(at)}

    def rewritten(chosen: set[int]) -> list[Token]:
        return [_constant(token) if at in chosen else token for at, token in enumerate(tokens)]

    return rewritten(likely) if likely else None, rewritten(possible) if possible != likely else None


def _looks_like_algebra(tokens: list[Token]) -> bool:
    """`c^2 + 2c` and `g * 3g` have coefficients, and no word that can only be a unit or a constant."""
    if any(len(t.text) > 1 and t.is_word and (t.text in CONSTANTS or readings_of(t.text)) for t in tokens):
        return False
    letters = {t.text for before, t in pairwise(tokens) if before.number is not None and t.is_word}
    has_terms = any(token.text in ("+", "-", "=") for token in tokens)
    return has_terms or any(t.text in letters for before, t in pairwise([END, *tokens]) if before.number is None)


def _constant(token: Token) -> Token:
    name, description = CONSTANTS[token.text]
    value: Program = call(name)
    if token.text == "N_A":
        value = call("division", value, Literal(unit_named("mole")))
    noted = Either(token.text, (value,), (0,), (f"{token.text} as {description}",), token.span)
    return Token(f"({token.text})", token.span, Type.EXPRESSION, program=noted)


def _measures(word: str, *names: str) -> bool:
    return any(unit_named(own).measures(unit_named(name)) for own, _ in readings_of(word)[:1] for name in names)


class _Line:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self._tokens = tokens
        words = {token.text for token in tokens if token.is_word}
        self._has_gas = any(_measures(word, "mole", "kelvin") for word in words - {"c", "f"})
        self._has_waves = "c" in words or any(_measures(word, "hertz") for word in words)
        self._has_tiny_number = any(token.number and abs(token.number) * 10**9 < 1 for token in tokens)

    def _at(self, at: int) -> Token:
        return self._tokens[at] if 0 <= at < len(self._tokens) else END

    def may_be_constant(self, at: int) -> bool:
        """An R or an h is as often a radius or a height, so the rest of the line must suit the constant."""
        before, token, after = self._at(at - 1), self._at(at), self._at(at + 1)
        if not (before is END or before.text in ("(", "+", "-", *_SIGNS)) or after.text in ("(", "="):
            return False
        if "_" in token.text:
            return True
        if _SIGNS.isdisjoint((before.text, after.text)):
            return False
        if token.text == "h":
            return self._has_waves or self._has_tiny_number
        return token.text != "R" or self._has_gas

    def is_likelier_unit(self, at: int) -> bool:
        """As in `km/h`, `$2 / g`, `g/mol` and `kW * h`."""
        other, before, token, after = (self._at(at + step) for step in range(-2, 2))
        if token.text == "c" and before.text in _DIVIDING:
            is_length = _measures(other.text, "meter") or self._at(at - 3).text == "light"
            return not (after.text in _RAISING or other.text.endswith("eV") or is_length)
        if token.text == "h" and _measures(other.text, "watt", "ampere"):
            return True
        is_rate = before.text in _DIVIDING or (after.text == "/" and self._at(at + 2).is_word)
        return is_rate and token.text in ("g", "h")
