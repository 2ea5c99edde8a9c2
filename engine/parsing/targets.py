"""What may follow `in`, `to` or `as`: a unit, a base, a form or a zone."""

from collections.abc import Sequence
from typing import NamedTuple

from flint import fmpq

from curious.engine.language.notation import CONSTANTS, INVERSE_TRIGONOMETRIC, TRIGONOMETRIC
from curious.engine.language.program import (
    Call,
    Literal,
    Program,
    Span,
    call,
    children,
    either,
    is_call,
    transform,
    usual_reading,
    walk,
    with_span,
    without_spans,
)
from curious.engine.language.scope import Scope
from curious.engine.parsing.lexer import lex
from curious.engine.parsing.tokens import Token, Type
from curious.engine.parsing.units import read_target
from curious.engine.parsing.zones import read_zone
from curious.functions import Number
from curious.functions.values.expression import Expression
from curious.functions.values.quantity import Quantity
from curious.functions.values.unit import Unit

ARROWS = frozenset({"to", "into", "->", "→", "=>", "➞"})
WORDS = ARROWS | {"in", "as"}


class Target(NamedTuple):
    function: str
    arguments: tuple[Program, ...]  # those after the value
    end: int

    def of(self, value: Program, span: Span) -> Program:
        if self.function == "convert" and (angled := with_angles_in(value, self.arguments[0])):
            return with_span(angled, span)
        may_have_places = self.function == "to_base" and any(map(_may_be_fractional, walk(value)))
        return Call("expansion_in_base" if may_have_places else self.function, (value, *self.arguments), span)


def with_angles_in(value: Program, target: Program) -> Program | None:
    """A sine is no angle, so the unit of `sin 30 in degrees` is that of the 30."""
    unit = usual_reading(target)
    if not (isinstance(unit, Literal) and isinstance(unit.value, Unit) and unit.value.is_angle):
        return None
    nodes = list(walk(value))
    names = {node.name for node in nodes if isinstance(node, Call)}
    is_plain = all(_has_no_unit(node) for node in nodes if isinstance(node, Literal))
    if not (is_plain and names & TRIGONOMETRIC) or names & INVERSE_TRIGONOMETRIC:
        return None
    measure = unit.value

    def measured(node: Program) -> Program:
        if not (isinstance(node, Call) and node.name in TRIGONOMETRIC):
            return node
        (angle,) = node.arguments
        if isinstance(angle, Literal) and isinstance(angle.value, fmpq):
            return call(node.name, Literal(Quantity(Number.of(angle.value), measure)))
        in_unit = call(node.name, call("multiplication", angle, Literal(measure.amount())))
        if measure.name == "radian" or not any(is_call(part, "get_pi") for part in walk(angle)):
            return in_unit
        return either("π", (node, 0, "an angle with π is in radians"), (in_unit, 0, ""), span=node.span)

    return transform(value, measured)


def _has_no_unit(literal: Literal) -> bool:
    return isinstance(literal.value, fmpq | Expression)


def _may_be_fractional(node: Program) -> bool:
    if isinstance(node, Literal):
        return isinstance(node.value, fmpq) and node.value.q != 1
    if is_call(node, "exponentiation"):
        power = children(node)[1]
        return isinstance(power, Literal) and isinstance(power.value, fmpq) and power.value < 0
    return isinstance(node, Call) and node.name in ("division", "square_root", *CONSTANTS.values())


def _phrases(form: Call, phrases: str) -> dict[tuple[str, ...], Call]:
    return {tuple(phrase.split()): form for phrase in phrases.split(", ")}


_FORMS = {
    **_phrases(call("to_base", 2), "binary, bin"),
    **_phrases(call("to_base", 3), "ternary"),
    **_phrases(call("to_base", 6), "senary, seximal"),
    **_phrases(call("to_base", 8), "octal, oct"),
    **_phrases(call("to_base", 12), "duodecimal, dozenal"),
    **_phrases(call("to_base", 16), "hex, hexadecimal"),
    **_phrases(call("as_decimal"), "decimal, decimals, dec, denary, float"),
    **_phrases(call("to_roman"), "roman, roman numeral, roman numerals"),
    **_phrases(call("as_fraction"), "fraction, fractions, frac, improper fraction"),
    **_phrases(call("as_mixed_number"), "mixed, mixed number, mixed fraction, mixed_fraction, mixed_frac"),
    **_phrases(call("as_percent"), "%, percent, per cent, percentage"),
    **_phrases(call("as_scientific"), "scientific, sci, scientific notation, standard form"),
    **_phrases(call("as_surd"), "surd"),
    **_phrases(call("in_words"), "words"),
    **_phrases(call("to_unix"), "unix, unix time, unix timestamp, timestamp, epoch"),
    **_phrases(call("prime_factors"), "prime factors"),
    **_phrases(call("factor"), "factors"),
}
_AFTER_A_COUNT = {
    **_phrases(call("round_to_places"), "dp, d . p ., d . p, places, decimals, decimal place, decimal places"),
    **_phrases(
        call("round_to_figures"),
        "sf, s . f ., s . f, sig fig, sig figs, sigfigs, significant figure, significant figures, significant digits",
    ),
}
_CLOCKS = {
    (hours, *ending.split()): call(f"in_{hours}_hours")
    for hours in ("12", "24")
    for ending in ("h", "hr", "hour", "- hour", "hour time", "hour clock", "- hour time", "- hour clock")
}
_MIXED_UNITS = dict.fromkeys(("time", "hms"), "hours and minutes and seconds") | {
    "dms": "degrees and arcminutes and arcseconds"
}
_LONGEST_PHRASE = 4


def read_conversion(tokens: list[Token], at: int, scope: Scope) -> Target | None:
    """The target that starts at `at`, just after its `in`."""
    if at >= len(tokens):
        return None
    if form := _read_form(tokens, at):
        return form
    is_last = at + 1 == len(tokens) or tokens[at + 1].text == ")"
    parts = _MIXED_UNITS.get(tokens[at].text.lower()) if is_last and not scope.defines(tokens[at].text) else None
    if parts and (mixed := read_target(lex(parts), 0, Scope())):
        return Target("convert", (without_spans(mixed[0]),), at + 1)
    found = read_target(tokens, at, scope)
    return Target("convert", (found[0],), found[1]) if found else None


def read_for_moment(tokens: list[Token], at: int) -> Target | None:
    """A zone, or the 12-hour or 24-hour clock."""
    zone = read_zone(tokens, at)
    return Target("in_zone", (zone[0],), zone[1]) if zone else _phrase(_CLOCKS, tokens, at)


def read_unknown_place(tokens: list[Token], at: int) -> Target | None:
    """A proper name that ends the line. `in_zone` will say that it knows no such place."""
    words = tokens[at : at + _LONGEST_PHRASE]
    if not 0 < len(words) < _LONGEST_PHRASE or not all(word.is_word and word.text.istitle() for word in words):
        return None
    name = Literal(" ".join(word.text for word in words), (words[0].span[0], words[-1].span[1]))
    return Target("in_zone", (name,), len(tokens))


def starts_conversion(tokens: list[Token], at: int, scope: Scope) -> bool:
    """Whether the word at `at` asks for a conversion. The first "in" of `6 in in cm` does not."""
    words = [token.text.lower() for token in tokens[at : at + 3]]
    if (
        len(words) < 2
        or words[0] not in WORDS
        or (words[1] in WORDS and len(words) == 3 and words[2] not in (")", ","))
    ):
        return False
    return read_conversion(tokens, at + 1, scope) is not None


def _read_form(tokens: Sequence[Token], at: int) -> Target | None:
    first = tokens[at]
    if first.type is Type.INTEGER and first.program:
        found = _phrase(_AFTER_A_COUNT, tokens, at + 1)
        return found and found._replace(arguments=(first.program,))
    base = tokens[min(at + 1, len(tokens) - 1)]
    if first.text.lower() == "base" and base.type is Type.INTEGER and base.program:
        return Target("to_base", (base.program,), at + 2)
    return _phrase(_FORMS, tokens, at + (first.text.lower() in ("a", "an")))


def _phrase(table: dict[tuple[str, ...], Call], tokens: Sequence[Token], at: int) -> Target | None:
    words = tuple([token.text.lower() for token in tokens[at : at + _LONGEST_PHRASE]])
    for length in range(len(words), 0, -1):
        if form := table.get(words[:length]):
            return Target(form.name, form.arguments, at + length)
    return None
