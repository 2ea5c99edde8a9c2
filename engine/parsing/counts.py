"""Things that are counted in a product: the shots of `3 shots * 40 ml`, and `5 tablets a day * 1 week`."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

from flint import fmpq

from curious.engine.language.program import Call, Either, Literal, Program, children, either, walk, with_children
from curious.engine.language.scope import Scope
from curious.engine.parsing.quantities import read_quantity
from curious.engine.parsing.tokens import Subtype, Token, Type
from curious.engine.parsing.unit_words import COUNTABLE, MULTIPLES, PER, TOWARDS, VESSELS
from curious.engine.parsing.units import read_target
from curious.engine.parsing.written_units import are_alike, written_unit
from curious.functions.tables.units import readings_of, unit_named
from curious.functions.values.quantity import Quantity
from curious.functions.values.unit import Unit
from curious.functions.values.unit_products import is_schedule

_LONGEST_LINE = 60  # in tokens
_THINGS = COUNTABLE | VESSELS
_ONE_THING = frozenset(word[:-1] for word in _THINGS)
_TIMES = frozenset("* x × for".split())
_NO_NOUNS = MULTIPLES | PER | {"plus", "minus", "less"}
_MEANT_PRODUCTS = ("meter", "newton", "newton second", "joule", "watt", "pascal")


def with_counts(program: Program, tokens: list[Token]) -> Program:
    """Each product of a countable word and a measure, with a second reading in which the word is no unit."""
    if len(tokens) > _LONGEST_LINE:
        return program
    words = {
        word.span[1]: word.text
        for count, word in pairwise(tokens)
        if word.text in _THINGS or (word.text in _ONE_THING and count.text == "1")
    }
    return _with_counts(program, words) if words else program


def as_rate(tokens: list[Token], scope: Scope) -> list[Token] | None:
    """`5 tablets every 8 hours * 1 week` as `5 ÷ (8 hours) * 1 week`."""
    if not 5 <= len(tokens) <= _LONGEST_LINE or not (tokens[1].is_word or tokens[2].is_word):
        return None
    texts = [token.text for token in tokens]
    if PER.isdisjoint(texts) or _TIMES.isdisjoint(texts):
        return None
    found = read_quantity(tokens, 0, scope)
    if not (written_unit(found[0]).dimension if found else tokens[0].number):
        return None
    end = found[1] if found else 1
    per = end + (end < len(tokens) and _is_noun(tokens[end], tokens[0], scope))
    if per + 3 >= len(tokens) or tokens[per].text not in PER or tokens[0].subtype is Subtype.ORDINAL:
        return None
    span, rest = tokens[per].span, tokens[per + 1 :]
    if rest[0].number is None:
        rest = [Token("1", span, Type.INTEGER, program=Literal(fmpq(1), span)), *rest]
    elif tokens[per].text not in ("every", "per"):
        return None
    if not (_duration_end(rest, 0, scope) == 2 and rest[2].text in _TIMES and (last := _duration_end(rest, 3, scope))):
        return None
    if rest[2].text == "for" and last < len(rest):
        return None
    over, opening, closing, times = (Token(sign, span, subtype=Subtype.SYMBOL) for sign in "÷()*")
    closing.span = times.span = rest[2].span
    return [*tokens[:end], over, opening, *rest[:2], closing, times, *rest[3:]]


def without_substance(tokens: list[Token], scope: Scope) -> list[Token]:
    """Drops the "of oil" of `12 litres of oil a day`, before `in gallons per week`, `* 30 days` or `for 3 weeks`."""
    if not 7 <= len(tokens) <= _LONGEST_LINE or not (amount := read_quantity(tokens, 0, scope)):
        return tokens
    at = amount[1]
    if at + 5 >= len(tokens) or tokens[at].text != "of" or tokens[at + 2].text not in PER:
        return tokens
    noun, line = tokens[at + 1], [*tokens[:at], *tokens[at + 2 :]]
    if not noun.is_word or noun.text in scope or readings_of(noun.text) or not written_unit(amount[0]).dimension:
        return tokens
    rate, end = read_quantity(line, 0, scope) or amount
    if not (written_unit(rate) * unit_named("second")).measures(written_unit(amount[0])) or end + 1 >= len(line):
        return tokens
    if line[end].text in TOWARDS and (target := read_target(line, end + 1, scope)):
        return line if target[1] == len(line) and are_alike(rate, target[0]) else tokens
    if line[end].text not in _TIMES or _duration_end(line, end + 1, scope) < len(line):
        return tokens
    return [*line[:end], Token("*", line[end].span, subtype=Subtype.SYMBOL), *line[end + 1 :]]


def _is_noun(word: Token, count: Token, scope: Scope) -> bool:
    is_free = word.is_word and word.text not in _NO_NOUNS and word.text not in scope and len(word.text) > 2
    return is_free and (word.text.endswith("s") or count.text == "1")


def _duration_end(tokens: list[Token], at: int, scope: Scope) -> int:
    found = read_quantity(tokens, at, scope)
    return found[1] if found and ((unit := written_unit(found[0])).is_duration or is_schedule(unit)) else 0


def _with_counts(node: Program, words: Mapping[int, str]) -> Program:
    if len(factors := list(_factors(node))) == 1:
        return with_children(node, [_with_counts(child, words) for child in children(node)])
    things = [(part, word) for part in factors if part.span and (word := words.get(part.span[1]))]
    has_constant = any(isinstance(part, Call) and not part.arguments for part in walk(node))  # whose unit is unwritten
    for thing, word in () if has_constant else things:
        count = _without(node, thing)
        own, rest, product = map(written_unit, (thing, count, node))
        is_area = len(things) > 1 and product.measures(unit_named("meter^2"))
        if own.name and count != node and _is_size(rest) and not (_cancels(own, rest) or is_area):
            is_meant = any(product.measures(unit_named(name)) for name in _MEANT_PRODUCTS)
            readings = (count, int(is_meant), f"{word} as a count"), (node, int(not is_meant), "")
            return either("count", *sorted(readings, key=lambda reading: reading[1]), span=node.span)
    return node if things else with_children(node, [_with_counts(child, words) for child in children(node)])


def _factors(node: Program) -> Iterator[Program]:
    """Those above the line."""
    if isinstance(node, Call) and node.name in ("multiplication", "division"):
        for factor in node.arguments[: 2 if node.name == "multiplication" else 1]:
            yield from _factors(factor)
    else:
        yield node


def _without(node: Program, thing: Program) -> Program:
    """The product without the unit of one factor."""
    match node:
        case Either(options=[usual, *_]) if node is thing:
            return _without(usual, usual)
        case Literal(Quantity(number=number)) if node is thing:
            return Literal(number.rational or number, node.span)
        case Call("multiplication", [count, unit]) if unit is thing and _is_unit(unit):
            return count
    return with_children(node, [_without(child, thing) for child in children(node)])


def _is_unit(node: Program) -> bool:
    return any(isinstance(part, Literal) and isinstance(part.value, Unit) for part in walk(node))


def _is_size(unit: Unit) -> bool:
    return not unit.is_money and any(power > 0 for _, power in unit.dimension)


def _cancels(own: Unit, rest: Unit) -> bool:
    powers = dict(rest.dimension)
    return all(power * powers.get(base, 0) < 0 for base, power in own.dimension)
