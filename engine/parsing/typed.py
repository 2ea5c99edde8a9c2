"""Decides whether a whole line is already a program, and parses it if so."""

from collections import ChainMap
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from curious.engine.language.operators import ARITHMETIC_SIGNS
from curious.engine.language.program import Hole, Literal, Program, either, is_call, walk, with_guess, without_spans
from curious.engine.language.scope import LAST_RESULT, Binding, Formula, Scope
from curious.engine.parsing import targets
from curious.engine.parsing.constants import CONSTANTS, with_constants
from curious.engine.parsing.counts import as_rate, with_counts, without_substance
from curious.engine.parsing.cursor import DEPTH_CHANGE, END, ExpressionError
from curious.engine.parsing.defaults import with_defaults
from curious.engine.parsing.depth import MAX_NESTING, nesting_error
from curious.engine.parsing.dialects import in_own_spelling
from curious.engine.parsing.expression import ExpressionParser
from curious.engine.parsing.given_values import UnclearValuesError, read_substitution
from curious.engine.parsing.lexer import lex
from curious.engine.parsing.lookalikes import not_a_sum, range_ends
from curious.engine.parsing.number_words import CURRENCIES
from curious.engine.parsing.respellings import second_reading
from curious.engine.parsing.tokens import Subtype, Token, Type
from curious.engine.parsing.unknowns import is_letter
from curious.engine.system.errors import CuriousError
from curious.engine.system.records import replace
from curious.functions import Kind
from curious.functions.values.quantity import Quantity
from curious.functions.values.unit import Unit

_SEPARATORS = frozenset({",", ";"})
# Where the grammar stops at one of these, the line may be going on as English.
_PUNCTUATION = frozenset({*_SEPARATORS, *":?@=\"'’“”°&", *CURRENCIES})
_COMPASS = frozenset("NSEW")
_LAST_RANK = 9  # after every reading of the units
_CONTINUING = ARITHMETIC_SIGNS | {"<<", ">>", "&", "xor"}


class NoOperationError(CuriousError):
    """Numbers were given, but nothing to do with them."""


class Typed(NamedTuple):
    program: Program
    decimal_commas: list[Token]
    formula_nesting: int = 0


def parse_typed(tokens: list[Token], scope: Scope) -> Typed | None:
    """None means that the line is English. A line that can only be a broken expression raises."""
    if len(tokens) > MAX_NESTING:
        _check_nesting(tokens)
    tokens = in_own_spelling(_trimmed(tokens), scope)
    texts = {token.text for token in tokens}  # most lines need few of the steps below
    if texts.isdisjoint(("(", "[")) and not any(token.program or not token.is_symbol for token in tokens):
        return None
    if reason := not_a_sum(tokens):
        raise NoOperationError(reason)
    if "X" in texts and "P" in texts:
        from curious.engine.parsing.binomial import read_binomial

        if chance := read_binomial(tokens, scope):
            return Typed(chance, [])
    if "of" in texts:
        tokens = without_substance(tokens, scope)
    if rate := as_rate(tokens, scope):
        with suppress(CuriousError):
            return _parsed(ExpressionParser(rate, scope))
    if scope.last_result and _continues(tokens, scope):
        tokens = [Token(LAST_RESULT, (0, 0)), *tokens]
    try:
        if substitution := read_substitution(tokens, scope):
            return Typed(with_defaults(substitution, scope.functions), [])
    except UnclearValuesError:
        return None
    typed = None if texts.isdisjoint(CONSTANTS) else _as_physics(tokens, scope)
    typed = typed or _as_written(tokens, scope)
    if typed and (doubted := _with_second_reading(typed, tokens, scope)):
        return doubted
    return _with_range(typed, tokens, scope) if typed and "-" in texts else typed


def _with_second_reading(typed: Typed, tokens: list[Token], scope: Scope) -> Typed | None:
    """Where the line may have lost a mark in pasting, or follow the rules of another country or program."""
    other = second_reading(tokens, scope, has_decimal_comma=bool(typed.decimal_commas))
    if other is None:
        return None
    try:
        line = lex(other.text, scope)
        meant = _as_physics(line, scope) or _as_written(line, scope)
    except CuriousError:
        return None
    if meant is None:
        return None
    second = without_spans(meant.program)
    if other.is_meant:
        return typed._replace(program=either("meant", (second, 0, other.note), (typed.program, _LAST_RANK, "")))
    return typed._replace(program=with_guess(typed.program, second, other.note))


def _with_range(typed: Typed, tokens: list[Token], scope: Scope) -> Typed:
    """`$20-30` may be a range, so each end is offered beside the difference."""
    if ends := range_ends(tokens, scope):
        with suppress(CuriousError):
            low, high = (_parsed(ExpressionParser(line, scope)).program for line in ends)
            readings = (typed.program, 0, ""), (low, 0, "the low end of a range"), (high, 0, "the high end of a range")
            return typed._replace(program=either("range", *readings))
    return typed


def _as_physics(tokens: list[Token], scope: Scope) -> Typed | None:
    """A line with units in which some letters are constants, or are if no unit fits."""
    likely, possible = with_constants(tokens, scope)
    if not (likely or possible):
        return None
    readings: list[Typed] = []
    for line in filter(None, (likely, possible, tokens) if likely else (tokens, possible)):
        with suppress(CuriousError):
            typed = _parsed(ExpressionParser(line, scope))
            if any(map(_is_measure, walk(typed.program))):
                readings.append(typed)
    if not readings:
        return None
    return readings[0]._replace(program=either("constants", *[(r.program, at, "") for at, r in enumerate(readings)]))


def _is_measure(program: Program) -> bool:
    value = program.value if isinstance(program, Literal) else None
    unit = value.unit if isinstance(value, Quantity) else value
    return isinstance(unit, Unit) and not (unit.is_share or unit.is_money or unit.name == "degree")


def _as_written(tokens: list[Token], scope: Scope) -> Typed | None:
    parser = ExpressionParser(tokens, scope)
    try:
        typed = _parsed(parser)
    except ExpressionError as error:
        if parser.stopped_at_like_unit:
            return None
        if not (algebra := _as_algebra(tokens, scope)):
            _raise_unless_english(parser, error)
        return algebra
    except CuriousError:
        if algebra := _as_algebra(tokens, scope):
            return algebra
        if _goes_on_in_words(tokens, parser.at + 2, scope):
            return None
        raise
    if scope.last_result and _only_says_now(parser, typed.program):
        return None
    if "=" in [token.text for token in tokens] and (algebra := _as_algebra(tokens, scope)):
        readings = (typed.program, 0, ""), (algebra.program, _LAST_RANK, "")  # units, where their dimensions fit
        if any(map(_ends_in_k, tokens)):
            readings = (typed.program, 0, ""), (algebra.program, 0, "")
        elif _is_in_one_letter(tokens):
            return algebra
        return typed._replace(program=either("=", *readings))
    return typed


def parse_formula(parameters: Sequence[str], body: str, scope: Scope) -> Formula:
    """The body is notation. It takes variables and other formulas as they are now."""
    if repeated := next((name for name in parameters if parameters.count(name) > 1), None):
        raise CuriousError(f"The parameter {repeated} is named twice.")
    holes = {name: Binding(Hole(f"@{name}"), Kind.NUMBER) for name in parameters}
    inner = replace(scope, variables=ChainMap(holes, scope.variables))  # type: ignore[arg-type]
    tokens = lex(body, inner)
    if not (typed := parse_typed(tokens, inner)):
        typed = _parsed(ExpressionParser(tokens, inner))  # raises what is wrong with it
    if typed.formula_nesting >= MAX_NESTING:
        raise nesting_error(None)
    return Formula(tuple(parameters), without_spans(typed.program), typed.formula_nesting + 1)


def _parsed(parser: ExpressionParser) -> Typed:
    program = with_defaults(with_counts(parser.whole(), parser.tokens), parser.scope.functions)
    return Typed(program, parser.decimal_commas, parser.formula_nesting)


def _only_says_now(parser: ExpressionParser, program: Program) -> bool:
    """In "now in feet" and "now * 2" the word is no time, and the line goes on from the last result."""
    if parser.tokens[0].text.lower() != "now" or len(parser.tokens) == 1:
        return False
    is_about_time = any(is_call(node, "in_zone") or is_call(node, "to_unix") for node in walk(program))
    return not (is_about_time or parser.quantities_read or parser.moments_read > 1)


def _as_algebra(tokens: list[Token], scope: Scope) -> Typed | None:
    if not _may_be_algebra(tokens, scope):
        return None
    parser = ExpressionParser(tokens, scope, unknowns=True)
    try:
        typed = _parsed(parser)
    except ExpressionError:
        return None
    return typed if parser.letters_read else None


def _may_be_algebra(tokens: list[Token], scope: Scope) -> bool:
    """Letters with no sign between them, as in "a b" and "3 d", are words; so is a code such as "w-2"."""
    letters = {t.text for t in tokens if is_letter(t, scope) or _ends_in_k(t) or t.text in ("xy", "xyz")}
    if not letters:
        return any(t.text in scope.variables and scope.variables[t.text].kind is Kind.EXPRESSION for t in tokens)
    if any(mark.text == "°" and point.text in _COMPASS for mark, point in pairwise(tokens)):
        return False
    if len(tokens) == 3 and tokens[1].text == "-" and tokens[0].touches(tokens[1]) and tokens[0].is_word:
        return letters <= set("xyi")
    if any(token.is_symbol for token in tokens):
        return True
    if len(tokens) == 1:
        return letters == {"i"}
    return letters <= set("xyi") and (tokens[-2].touches(tokens[-1]) or tokens[0].text in scope or letters == {"i"})


def _is_in_one_letter(tokens: list[Token]) -> bool:
    """Whether an equation has plain numbers and one letter, which is then no unit: `2c + 3 = 7`."""
    words = {token.text for token in tokens if token.is_word or token.text == "°"}
    has_plain = any(token.number is not None and not after.is_word for token, after in pairwise([*tokens, END]))
    return has_plain and len(words) == 1 and len(words.pop()) == 1


def _ends_in_k(token: Token) -> bool:
    return token.text[-1] == "k" and token.number is not None


def _raise_unless_english(parser: ExpressionParser, error: ExpressionError) -> None:
    from curious.engine.parsing.undefined import undefined_name

    tokens, scope, stop = parser.tokens, parser.scope, parser.peek()
    if _only_numbers(tokens):
        raise NoOperationError("These are numbers with no operation. Say what to do with them, such as “sum of …”.")
    if misspelt := undefined_name(tokens, scope):
        raise misspelt
    if stop.is_word and not (stop.text in scope.formulas and not _goes_on_in_words(tokens, parser.at + 1, scope)):
        return
    if parser.gaps_read and any(token.text == "=" for token in tokens):
        return
    if stop.subtype is Subtype.ORDINAL or _goes_on_in_words(tokens, parser.at, scope):
        return
    is_wordy = any(token.is_word or token.type is Type.MOMENT or token.text in ("?", "°", "@") for token in tokens)
    has_calls = any(name.is_word and after.text == "(" for name, after in pairwise(tokens))
    # A call lacks its argument, or arithmetic follows a conversion.
    after_word = parser.last.is_word and (stop is END or stop.text in ARITHMETIC_SIGNS)
    if not (is_wordy and (stop.text in _PUNCTUATION or (stop.program and not has_calls) or after_word)):
        raise error


def _goes_on_in_words(tokens: list[Token], start: int, scope: Scope) -> bool:
    """Whether a word that is neither a call, a variable nor just after a number stands at `start` or later."""
    for at in range(start, len(tokens)):
        token = tokens[at]
        called = at + 1 < len(tokens) and tokens[at + 1].text == "(" and token.text.lower() in scope
        known = called or token.text in scope.variables or token.text in ("pi", "π", "e")
        if token.is_word and not known and (at == 0 or tokens[at - 1].number is None or at + 1 < len(tokens)):
            return True
    return False


def _trimmed(tokens: list[Token]) -> list[Token]:
    """Without a spreadsheet's leading `=`, or the marks that end a question. An ellipsis stays."""
    start, end = bool(tokens) and tokens[0].text == "=", len(tokens)
    while end > start and tokens[end - 1].text in ("=", "?", "."):
        if end > 1 and tokens[end - 1].text == tokens[end - 2].text == ".":
            break
        end -= 1
    return tokens[start:end]


def _check_nesting(tokens: list[Token]) -> None:
    depth = 0
    for token in (token for token in tokens if token.text in DEPTH_CHANGE):
        depth += DEPTH_CHANGE[token.text]
        if depth > MAX_NESTING:
            raise nesting_error(token.span)


def _continues(tokens: list[Token], scope: Scope) -> bool:
    """`* 2`, `- 5` and `in feet` go on from the last result; `-5` is a number, and `x + 2` algebra."""
    first = tokens[0]
    if first.text in scope.variables or len(tokens) == 1 or tokens[1].text == ",":
        return False
    if first.text.lower() in targets.WORDS:
        return not targets.starts_conversion(tokens, 1, scope)
    if first.text == "x":
        return tokens[1].number is not None
    if first.text not in _CONTINUING:
        return False
    return not (first.touches(tokens[1]) and (first.text == "-" or (first.text == "mod" and tokens[1].text == "(")))


def _only_numbers(tokens: list[Token]) -> bool:
    operands = [token for token in tokens if token.text not in ("-", "%", *_SEPARATORS, *CURRENCIES)]
    return (
        len(operands) > 1
        and all(t.number is not None and t.subtype is not Subtype.ORDINAL for t in operands)
        and tokens[-1].text != "-"
    )
