"""Whether the commas inside a number part several numbers. That changes the tokens, so it takes a second reading."""

import re
from collections.abc import Mapping, Sequence
from enum import IntEnum

from curious.engine.language.program import Call, Hole, ListOf, Program, children, is_call, walk
from curious.engine.learner.reading import Reading
from curious.engine.parsing.tokens import Comma, Token
from curious.functions import Function, Kind


class Parting(IntEnum):
    NO = 0
    FOR_A_LIST = 1  # only if the parts are then read, without doubt, as one list
    PERHAPS = 2
    YES = 3


def parting(joined: Reading, tokens: Sequence[Token], functions: Mapping[str, Function]) -> Parting:
    """As one number is the usual reading, and falls away where the program that it gives does not fit."""
    commas = {token.span: token for token in tokens if token.comma}
    if not commas:
        return Parting.NO

    def verdict(node: Program) -> Parting:
        given = [commas.get(part.span) if part.span else None for part in children(node)]
        if not any(given):
            return Parting.YES if isinstance(node, Hole) else Parting.NO
        is_all = len({part.span for part in children(node)}) == 1
        decimals = [token is not None and token.comma is Comma.DECIMAL for token in given]
        if isinstance(node, ListOf):
            if any(decimals):  # "1,5; 2,5" parts its items in another way
                is_parted = any(token.text in (",", ";") and _is_inside(token, node) for token in tokens)
                return Parting.YES if not is_parted else Parting.NO if all(given) else Parting.PERHAPS
            return Parting.YES if is_all else _among_peers(given, tokens, Parting.YES)
        if not isinstance(node, Call) or node.name not in functions:
            return Parting.NO
        function = functions[node.name]
        wholes = (parameter.kind is Kind.INTEGER for parameter in function.parameters)
        if (is_all and len(given) > 1) or any(a and b for a, b in zip(wholes, decimals, strict=True)):
            return Parting.YES
        takes_peers = function.folds or node.name in ("greatest_value", "smallest_value")
        return _among_peers(given, tokens, Parting.PERHAPS) if takes_peers else Parting.NO

    is_alone = sum(token.is_numeric and not token.incidental for token in tokens) == 1
    least = Parting.FOR_A_LIST if is_alone and not joined.sure else Parting.NO
    return max(least, *map(verdict, walk(joined.program)))


def may_state_a_total(parted: Reading, tokens: Sequence[Token]) -> bool:
    """As "total 1,200" may, unlike "sum of 100,200" and "sum of 1,2,3"."""
    numbers = [token for token in tokens if token.is_numeric and not token.incidental]
    is_grouped = len(numbers) == 1 and re.fullmatch(r"\d\d?(,\d{3})+", numbers[0].text) is not None
    return is_grouped and (is_call(parted.program, "sum") or is_call(parted.program, "addition"))


def _among_peers(given: Sequence[Token | None], tokens: Sequence[Token], if_several: Parting) -> Parting:
    """In "120,135,140 and 128" every part is as long as the number after "and"; in "1,200 and 300" it is not."""
    grouped = [token for token in given if token]
    others = [token for token in tokens if token.is_numeric and not token.incidental and not token.comma]
    lengths = [len(part) for token in (*grouped, *others) for part in token.text.split(",")]
    is_listed = any(token.text in (",", "and", "&") for token in tokens)
    if not (
        is_listed and others and len(grouped) == 1 and max(lengths) == 3 and len(grouped[0].text.split(",")[0]) > 1
    ):
        return Parting.NO
    if grouped[0].text.count(",") > 1:
        return if_several
    return Parting.PERHAPS if if_several is Parting.YES and lengths[0] == 3 else Parting.NO


def _is_inside(token: Token, listed: ListOf) -> bool:
    spans = [item.span for item in listed.items if item.span]
    return min(spans) < token.span < max(spans)
