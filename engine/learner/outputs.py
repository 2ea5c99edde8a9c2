"""Turns the network's steps back into a program or a sentence."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence

from flint import fmpq

from curious.engine.language.notation import in_pairs
from curious.engine.language.program import AGAIN, DECLINE, Call, Hole, ListOf, Literal, Program, Span, with_span
from curious.engine.learner.inflection import ENDINGS
from curious.engine.learner.vocabulary import POINTERS, Category, Step, Vocabulary
from curious.engine.parsing.ingredients import ingredient_named
from curious.engine.parsing.number_words import CURRENCIES
from curious.engine.parsing.tokens import Subtype, Token, Type
from curious.engine.parsing.zones import zone_named
from curious.functions import Kind

_NAMED = {Kind.ZONE: zone_named, Kind.INGREDIENT: ingredient_named}
_WORDS_BESIDE_A_NAME = 2


def extent(token: Token) -> Span:
    """The text that a token's value comes from. A fraction's slash stands for the whole fraction."""
    return token.program.span if token.text == "/" and token.program and token.program.span else token.span


def to_program(steps: Sequence[Step], line: str, tokens: Sequence[Token], vocabulary: Vocabulary) -> Program:
    remaining = iter(steps)

    def node(step: Step) -> Program:
        match step.category:
            case Category.FUNCTION:
                function = vocabulary.functions[step.choice]
                arguments: list[Program] = []
                for kind in function.parameters:
                    arguments.append(node(following := next(remaining)))
                    if kind in _NAMED and (span := arguments[-1].span):
                        arguments[-1] = _named(_NAMED[kind], span, line, tokens) or arguments[-1]
                    if following.category is Category.LIST and kind is not Kind.LIST:
                        return _over_list(function.name, arguments[0])
                if function.name == "to_base" and arguments[1] == Literal(fmpq(2)):
                    return Call("decimal_to_binary", (arguments[0],))  # English has one way to write binary
                return Call(function.name, tuple(arguments))
            case Category.CONSTANT:
                return Literal(vocabulary.constant_values[step.choice])
            case Category.OPEN_LIST:
                return ListOf(tuple(node(item) for item in _until_closed(remaining)))
            case Category.PHRASE:
                first, last = sorted(tokens[next(remaining).choice].span for _ in range(2))
                start, end = _whole_word(line, (first[0], last[1]))
                return Literal(line[start:end], (start, end))
            case Category.STRING:
                return _as_text(tokens[step.choice], line)
            case Category.NUMBER | Category.LIST:
                token = tokens[step.choice]
                return with_span(token.program or Hole(), extent(token))
            case Category.UNIT:
                return tokens[step.choice].measure or Hole()
            case Category.AGAIN:
                return Call(AGAIN, (node(next(remaining)),))
            case Category.DECLINE:
                return Call(DECLINE, ())
        return Hole()

    return node(next(remaining))


def to_prose(steps: Sequence[Step], tokens: Sequence[Token], vocabulary: Vocabulary, shown: Mapping[str, str]) -> str:
    """`shown` gives the text for `#`, the result, and for each placeholder."""
    words: list[str] = []
    previous = None
    for step in steps:
        token = tokens[step.choice] if step.category is Category.COPY else None
        if token:
            word = shown.get(token.text, token.text) if token.subtype is Subtype.PLACEHOLDER else token.text
        else:
            word = vocabulary.words[step.choice] if step.category is Category.WORD else ""
        if step.category is Category.RESULT:
            joined = bool(words) and words[-1] in CURRENCIES
            result = shown.get("#", "#")
            words.append((sign := words.pop() if joined else "") + result.removeprefix(sign))
        elif words and word in ENDINGS:
            words[-1] = ENDINGS[word](words[-1])
        elif words and (
            word in (",", ".", "%") or (token and previous and token.span != (0, 0) and previous.touches(token))
        ):
            words[-1] += word
        elif word:
            words.append(word)
        previous = token
    return " ".join(words)


def describe(step: Step, tokens: Sequence[Token], vocabulary: Vocabulary) -> str:
    if step.category in POINTERS:
        return tokens[step.choice].text or "ans"
    if step.category is Category.FUNCTION:
        return vocabulary.functions[step.choice].name
    named = {Category.CONSTANT: vocabulary.constants, Category.WORD: vocabulary.words}
    return named[step.category][step.choice] if step.category in named else ""


def _named(lookup: Callable[[str], Program | None], span: Span, line: str, tokens: Sequence[Token]) -> Program | None:
    """The longest known name that holds the copied words: "sugar" may be the end of "brown sugar"."""
    words = [token.span for token in tokens if token.is_word]
    starts = [start for start, _ in words if start < span[0]][-_WORDS_BESIDE_A_NAME:]
    ends = [end for _, end in words if end > span[1]][:_WORDS_BESIDE_A_NAME]
    windows = sorted(((a, b) for a in [*starts, span[0]] for b in [span[1], *ends]), key=lambda w: w[0] - w[1])
    return next((with_span(found, (a, b)) for a, b in windows if (found := lookup(line[a:b]))), None)


def _over_list(name: str, listed: Program) -> Program:
    """A list whose items are not written out, such as the result of a call, leaves the arguments to be asked for."""
    if not (isinstance(listed, ListOf) and listed.items):
        return Call(name, (Hole(), Hole()))
    return with_span(in_pairs(name, listed.items), listed.span)


def _until_closed(steps: Iterator[Step]) -> Iterator[Step]:
    while (step := next(steps)).category is not Category.CLOSE_LIST:
        yield step


def _whole_word(line: str, span: Span) -> Span:
    """The parser parts "abc123" into a word and a number, but as text it is one."""
    start, end = span
    while 0 < start < end and line[start - 1 : start + 1].isalnum():
        start -= 1
    while start < end < len(line) and line[end - 1 : end + 1].isalnum():
        end += 1
    return start, end


def _as_text(token: Token, line: str) -> Program:
    """Digits are taken as typed, with their leading zeros; anything else that has a value keeps it."""
    typed = line[token.span[0] : token.span[1]]
    start, end = _whole_word(line, token.span)
    marks_binary = line[start:end] == f"{typed}b" and not typed.strip("01")
    if (start, end) != token.span and not marks_binary:
        return Literal(line[start:end], (start, end))
    is_numeral = token.type is Type.INTEGER and re.fullmatch(r"-?(0[box][\da-f]+|\d+)", typed, re.IGNORECASE)
    if token.program is None or is_numeral or token.type is Type.MOMENT:
        return Literal(typed.removeprefix("0b") if token.program else typed, token.span)
    return with_span(token.program, token.span)
