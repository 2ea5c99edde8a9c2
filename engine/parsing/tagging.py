"""Marks the quantities, units, moments and algebra among English tokens, without joining or parting any of them."""

import re

from curious.engine.language.program import Call, Either, ListOf, Literal, Program, call, walk
from curious.engine.language.scope import Scope
from curious.engine.parsing.number_words import CURRENCIES
from curious.engine.parsing.quantities import read_quantity
from curious.engine.parsing.sides import with_shared_units
from curious.engine.parsing.tokens import Subtype, Tag, Token, Type
from curious.engine.parsing.unit_words import COUNTABLE, PARTNERS, TOWARDS
from curious.engine.parsing.units import QUOTES, UnitReader, read_target
from curious.engine.system.records import replace
from curious.functions import Datum, Kind, Number
from curious.functions.tables.ingredients import find_ingredient
from curious.functions.tables.units import unit_named
from curious.functions.values.expression import unknown
from curious.functions.values.quantity import Quantity
from curious.functions.values.unit import Unit

_BEFORE_SECOND = frozenset("per a / many to in into nearest next each every".split())
_BEFORE_SIZE = (["of"], ["at"], ["weighing"], ["x"], ["×"], ["*"])
_EARLIER = (Subtype.VARIABLE, Subtype.RETURN_VALUE)
_LONGEST_INGREDIENT = 3
_CLOCK = re.compile(r":|\d\s*[ap]\.?m\b|noon|midnight|clock|\bpast\b|\bnow\b", re.IGNORECASE)


def tagged(tokens: list[Token], scope: Scope) -> list[Token]:
    view, places = _with_whole_numbers(tokens)
    marked = list(tokens)

    def mark(start: int, end: int, head: int, tags: tuple[Tag, Tag], program: Program) -> None:
        for place in range(places[start], places[end]):
            marked[place] = replace(tokens[place], tag=tags[1])
        at = places[head] + (view[head].text == "/")
        span = view[start].span[0], view[end - 1].span[1]
        marked[at] = replace(tokens[at], tag=tags[0], measure=replace(program, span=span))

    at = 0
    while at < len(view):
        token, end = view[at], at + 1
        if token.subtype not in _EARLIER and (found := read_quantity(view, at, scope)):
            end = found[1]
            head = next(place for place in range(at, end) if view[place].program)
            mark(at, end, head, (Tag.QUANTITY, Tag.PART), found[0])
        elif token.type is Type.MOMENT:
            marked[places[at]] = replace(token, tag=Tag.CLOCK if _CLOCK.search(token.text) else Tag.DATE)
        elif found := _free_unit(view, at, scope):
            end = found[1]
            mark(at, end, at, (Tag.UNIT, Tag.UNIT_PART), found[0])
        at = end
    _unmark_things(marked)
    if any(token.tag is Tag.UNIT for token in marked):
        _mark_ingredients(marked)
    _mark_price_ranges(marked)
    marked = with_shared_units(marked)
    _settle_sides(marked)
    return [_with_algebra(marked, at) if token.is_numeric else token for at, token in enumerate(marked)]


def unit_of(program: Program | None) -> Unit | None:
    """Of a quantity or a unit as written, in its most usual reading."""
    while isinstance(program, Either | ListOf) and (parts := list(walk(program))[1:2]):
        program = parts[0]
    value = program.value if isinstance(program, Literal) else None
    return value.unit if isinstance(value, Quantity) else value if isinstance(value, Unit) else None


def holds(program: Program | None, *kinds: Kind) -> bool:
    nodes = walk(program) if program else ()
    return any(isinstance(n, Literal) and isinstance(n.value, Datum) and n.value.kind in kinds for n in nodes)


def _with_whole_numbers(tokens: list[Token]) -> tuple[list[Token], list[int]]:
    """The tokens as the readers of units want them, each with where it starts among the given ones."""
    view: list[Token] = []
    places: list[int] = []
    at = 0
    while at < len(tokens):
        token, following = tokens[at], tokens[min(at + 1, len(tokens) - 1)]
        is_fraction = following.text == "/" and following.program is not None and following is not token
        if token.subtype is Subtype.NEGATIVE and (sign := re.search(r"[^\w\s.,−-]", token.text)):
            view.append(Token(sign[0], (token.span[0], token.span[0]), subtype=Subtype.SYMBOL))
            places.append(at)
        if is_fraction:
            token = replace(following, span=(token.span[0], tokens[at + 2].span[1]))
        elif token.text.lower() == "second" and at and (view[-1].is_numeric or view[-1].text in _BEFORE_SECOND):
            token = Token(token.text, token.span)
        elif _is_letter(token.text) and following.text == "=" and tokens[min(at + 2, len(tokens) - 1)].is_numeric:
            token = Token(token.text, token.span, Type.SPECIAL)  # the k of "n=5 k=2" is neither a unit nor a thousand
        view.append(token)
        places.append(at)
        at += 3 if is_fraction else 1
    return view, [*places, len(tokens)]


def _free_unit(view: list[Token], at: int, scope: Scope) -> tuple[Program, int] | None:
    """In "feet per mile" a ratio is asked for, so those are two units; after "in" they are one."""
    if view[at].subtype is Subtype.VARIABLE or not (found := read_target(view, at, scope)):
        return None
    if view[at].text in QUOTES:
        return None
    if view[at].text != "%" and not UnitReader(view, scope).stands_alone(at):
        return None
    if at and view[at - 1].text.lower() in TOWARDS and any(token.is_numeric for token in view):
        return found
    for middle in range(at + 1, found[1] - 1):
        if view[middle].text.lower() in ("per", "/", "a", "an"):
            above, below = read_target(view[:middle], at, scope), read_target(view[: found[1]], middle + 1, scope)
            units = [unit_of(part[0]) for part in (above, below) if part]
            if len(units) == 2 and units[0] and units[1] and units[0].measures(units[1]):
                return above
    return found


def _unmark_things(tokens: list[Token]) -> None:
    """The bars of "8 bars of 6 m" are counted, and no unit of pressure. Notation settles this in `counts`."""
    things = []
    for at, token in enumerate(tokens):
        head = at - (token.tag is Tag.PART)
        if token.text.lower() not in COUNTABLE or not (measure := tokens[head].measure):
            continue
        is_whole = measure.span is not None and measure.span[1] == token.span[1]
        if is_whole and (unit := unit_of(measure)) and not _is_borne_out(tokens, at, unit):
            things += [head, at]
    for at in things:
        tokens[at] = replace(tokens[at], tag=Tag.NONE, measure=None)


def _is_borne_out(tokens: list[Token], at: int, unit: Unit) -> bool:
    """Whether the line has another unit that goes with this one, and is not the size of each."""
    words = [token.text.lower() for token in tokens]
    if sum(token.is_numeric for token in tokens) < 2 or words[at - 1] in TOWARDS:
        return True
    has_sizes = any(token.text.lower() == "each" and not token.tag for token in tokens[at:])
    partners = [unit, *map(unit_named, () if has_sizes else PARTNERS.get(words[at], ()))]
    for place, token in enumerate(tokens):
        other = unit_of(token.program if token.subtype in _EARLIER else token.measure)
        if other is None or words[place + (token.tag is Tag.QUANTITY) :][:1] == [words[at]]:
            continue
        if token.tag is Tag.QUANTITY and other.measures(unit) and (has_sizes or words[at + 1 : place] in _BEFORE_SIZE):
            return False
        if any(other.measures(partner) for partner in partners) or any(
            unit_named(name).measures(unit) for name, _ in other.terms
        ):
            return True
    return False


def _settle_sides(tokens: list[Token]) -> None:
    """Where an area is asked of "12 by 14 feet", the 12 is in feet too."""
    lengths = [at for at, t in enumerate(tokens) if t.is_numeric and t.measure]
    side = tokens[lengths[0]].measure if len(lengths) == 2 else None
    if isinstance(side, Either) and side.mark == "by":
        asked = (unit_of(token.measure) for token in tokens if token.tag is Tag.UNIT)
        if any(unit and unit.measures(unit_named("meter^2")) for unit in asked):
            tokens[lengths[0]] = replace(tokens[lengths[0]], measure=side.taking(1))


def _mark_price_ranges(tokens: list[Token]) -> None:
    """The 30 of "$20-30" is in dollars too."""
    for at in range(3, len(tokens)):
        sign, low, dash, high = tokens[at - 3 : at + 1]
        is_range = sign.text in CURRENCIES and dash.text == "-" and low.touches(dash) and dash.touches(high)
        if is_range and high.number and not high.tag and (unit := unit_of(low.measure)):
            price = Literal(Quantity(Number.of(high.number), unit), high.span)
            tokens[at] = replace(high, tag=Tag.QUANTITY, measure=price)


def _mark_ingredients(tokens: list[Token]) -> None:
    units = [unit for token in tokens if (unit := unit_of(token.measure))]
    if not all(any(unit.measures(unit_named(name)) for unit in units) for name in ("liter", "gram")):
        return
    for start in range(len(tokens)):
        for end in range(start + 1, min(start + _LONGEST_INGREDIENT, len(tokens)) + 1):
            if tokens[end - 1].is_word and find_ingredient(" ".join(token.text for token in tokens[start:end])):
                tokens[start:end] = [replace(t, tag=t.tag or Tag.INGREDIENT) for t in tokens[start:end]]


def _with_algebra(tokens: list[Token], at: int) -> Token:
    token = tokens[at]
    if token.program is None:
        return token
    if token.type is Type.EXPRESSION and holds(token.program, Kind.EXPRESSION):
        is_equation = isinstance(token.program, Call) and token.program.name == "equation"
        return replace(token, tag=Tag.EQUATION if is_equation else Tag.ALGEBRA)
    first, last = (at - 1, at + 1) if token.text == "/" else (at, at)
    before, after = [t.text for t in tokens[max(first - 2, 0) : first]], tokens[last + 1 : last + 2]
    if after and _is_letter(after[0].text) and tokens[last].touches(after[0]):
        return replace(token, symbolic=call("multiplication", token.program, Literal(unknown(after[0].text))))
    if len(before) == 2 and _is_letter(before[0]) and before[1].lower() in ("=", "is", "equals"):
        return replace(token, symbolic=call("equation", Literal(unknown(before[0])), token.program))
    return token


def _is_letter(text: str) -> bool:
    return len(text) == 1 and text.isalpha()
