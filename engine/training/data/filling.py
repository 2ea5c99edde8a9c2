"""Fills a template's alternatives and slots, keeping track of where in the text each value stands."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from flint import fmpq

from curious.engine.evaluation.evaluator import evaluate
from curious.engine.language.program import (
    Call,
    Hole,
    ListOf,
    Literal,
    Program,
    Span,
    call,
    substitute,
    transform,
    walk,
)
from curious.engine.language.scope import Binding
from curious.engine.system.errors import CuriousError
from curious.engine.training.data import kinds, measures, spelling
from curious.functions import Kind
from curious.functions.values.showing import rational

SLOT = re.compile(r"<(\w+)(?::(-?[\d.]+?)\.\.(-?[\d.]+)|:([a-z][\w ]*)|=([^>]+))?>")  # range, kind, fixed words
WHOLE_SLOTS, LIST_SLOTS, STRING_SLOTS = (
    frozenset("nmkjih"),
    frozenset(f"{letter}s" for letter in "xyzuv"),
    frozenset("stuvw"),
)
# A value in a draft's text stands between these marks, after its number.
MARKED = re.compile("\x01(\\d+)\x02([^\x03]*)\x03")
_ANY_MARK = re.compile(f"{MARKED.pattern}|[\x04\x05]")
# The program of a typed slot: whatever the parser makes of the text in its span.
AS_PARSED = "@="
_ALTERNATIVES = re.compile(r"\{(?:(\d):)?([^{}]*)\}")
_PEOPLE_AND_THINGS = re.compile(r"@([ABCxyz])\b")
_ANY_BINDING = Literal(fmpq(7))


@dataclass(frozen=True)
class Draft:
    """Text with marked values. In the program, a marked value's span holds its number until the text is final."""

    text: str
    program: Program


class Filler:
    """Makes one sample, which may be put together from several templates."""

    def __init__(self, random: Random, tries: int) -> None:
        self.random, self.tries = random, tries
        self.variables: dict[str, Binding] = {}
        self._marks = 0
        self._in_words = random.choices((0.0, 0.4, 1.0), (82, 10, 8))[0]
        self._with_variables = random.random() < 0.06

    def choose(self, text: str) -> str:
        """Settle alternatives, people and things."""
        linked: dict[str, float] = {}

        def alternative(match: re.Match[str]) -> str:
            options = match[2].split("|")
            roll = linked.setdefault(match[1], self.random.random()) if match[1] else self.random.random()
            return options[int(roll * len(options))]

        text = re.sub(r"\[\[(.*?)\]\]", lambda match: stray(match[1]), _ALTERNATIVES.sub(alternative, text))
        if "@" in text:
            drawn = self.random.sample(spelling.NAMES, 3) + self.random.sample(spelling.THINGS, 3)
            text = _PEOPLE_AND_THINGS.sub(lambda match: drawn["ABCxyz".index(match[1])], text)
        return re.sub(r"  +", " ", text).strip()

    def fill(self, text: str, program: Program, given: Mapping[str, Draft] = {}, *, in_story: bool = False) -> Draft:
        """`text` has been through `choose`. `given` fills some slots with drafts of their own."""
        found = {match[1]: match for match in sorted(SLOT.finditer(text), key=lambda match: len(match[0]))}
        plain = {name: match for name, match in found.items() if name not in given and not (match[4] or match[5])}
        numeric = {name: match for name, match in plain.items() if len(name) == 1 and name not in STRING_SLOTS}
        is_conversion = isinstance(program, Call) and program.name == "convert" and len(list(walk(program))) == 3
        dimension = measures.any_dimension(self.random, only_converted=is_conversion)
        numbers = self._sensible_numbers(numeric, program) if in_story else self._numbers(numeric, in_story=False)
        list_length = self.random.choices((2, 3, 4, 5, 6, 7, 8, 10), (9, 28, 24, 18, 9, 5, 4, 3))[0]
        drafts = dict(given)
        for name, match in found.items():
            if name in numbers:
                free = not re.search(
                    r"[\w$£€]\0|\0[\w°]", f"{text[match.start() - 1 : match.start()]}\0{text[match.end() :][:1]}"
                )
                drafts[name] = self._number(numbers[name], free=free, plain=in_story or match[2] is not None)
            elif name in plain:
                drafts[name] = self._list(list_length) if name in LIST_SLOTS else self._other(match)
            elif name in LIST_SLOTS and name not in given:
                items = [self._typed(match, dimension) for _ in range(min(list_length, 6))]
                drafts[name] = self._listed([item.text for item in items], items)
            elif name not in given:
                drafts[name] = self._typed(match, dimension)
        programs = {name: draft.program for name, draft in drafts.items()}
        return Draft(SLOT.sub(lambda match: drafts[match[1]].text, text), substitute(program, programs))

    def mark(self, text: str, value: fmpq | str) -> Draft:
        self._marks += 1
        return Draft(f"\x01{self._marks}\x02{text}\x03", Literal(value, (self._marks, self._marks)))

    def _typed(self, slot: re.Match[str], dimension: str) -> Draft:
        text = self.random.choice(slot[5].split("/")) if slot[5] else kinds.written(self.random, slot[4], dimension)
        marked = self.mark(text, text)
        return marked if slot[4] in kinds.NAMES else Draft(marked.text, Hole(AS_PARSED, marked.program.span))

    def _numbers(self, slots: Mapping[str, re.Match[str]], *, in_story: bool) -> dict[str, fmpq]:
        numbers = {}
        for name, match in slots.items():
            whole = name in WHOLE_SLOTS
            if match[2]:
                numbers[name] = spelling.number_between(self.random, float(match[2]), float(match[3]), whole=whole)
            elif whole:
                numbers[name] = fmpq(spelling.whole_number(self.random, in_story=in_story))
            else:
                numbers[name] = spelling.any_number(self.random, in_story=in_story)
        return numbers

    def _sensible_numbers(self, slots: Mapping[str, re.Match[str]], program: Program) -> dict[str, fmpq]:
        best, fewest = {}, 3
        for _ in range(self.tries):
            numbers = self._numbers(slots, in_story=True)
            faults = _faults(substitute(program, {name: Literal(value) for name, value in numbers.items()}))
            if faults < fewest:
                best, fewest = numbers, faults
            if not faults:
                break
        return best

    def _number(self, value: fmpq, *, free: bool, plain: bool) -> Draft:
        """`free` says that no letter or currency sign touches it; `plain` that it must be this very number."""
        roll = self.random.random()
        if free and not plain:
            if self._with_variables and roll < 0.7:
                return self._variable(Kind.INTEGER if value.q == 1 else Kind.NUMBER)
            if roll < 0.015:
                return self.mark(spelling.expression(self.random), value)
            if roll < 0.021:
                return Draft(*self.random.choice((("pi", call("get_pi")), ("π", call("get_pi")), ("e", call("get_e")))))
            if roll < 0.025:
                dozens = self._number(fmpq(self.random.randint(2, 9)), free=True, plain=True)
                return Draft(f"{dozens.text} dozen", call("multiplication", dozens.program, 12))
        spell = spelling.in_words if free and self.random.random() < self._in_words else spelling.in_digits
        return self.mark(spell(self.random, value), value)

    def _variable(self, kind: Kind) -> Draft:
        name = self.random.choice([name for name in spelling.VARIABLES if name not in self.variables])
        self.variables[name] = Binding(_ANY_BINDING, kind)
        return self.mark(name, fmpq(7))

    def _list(self, length: int) -> Draft:
        if self._with_variables:
            return self._variable(Kind.LIST)
        whole, signed = self.random.random() < 0.7, self.random.random() < 0.3
        unit = self.random.choice(("ms", " kg", "%", "cm", " s")) if self.random.random() < 0.04 else ""
        currency = "$" if not unit and not signed and self.random.random() < 0.03 else ""
        items = []
        for _ in range(length):
            draw = spelling.whole_number if whole else spelling.any_number
            value = fmpq(draw(self.random, in_story=not signed))
            items.append(self._number(value, free=not (unit or currency), plain=True))
        return self._listed([currency + item.text + unit for item in items], items)

    def _listed(self, texts: list[str], items: list[Draft]) -> Draft:
        return Draft(spelling.join_list(self.random, texts), ListOf(tuple(item.program for item in items)))

    def _other(self, slot: re.Match[str]) -> Draft:
        if (name := slot[1]) == "nth":
            value = self.random.randint(int(slot[2] or 2), int(slot[3] or (12 if self.random.random() < 0.8 else 60)))
            return self.mark(spelling.ordinal(self.random, value), fmpq(value))
        if name == "expr":
            return self.mark(spelling.expression(self.random), fmpq(7))
        if name == "bin":
            digits = (
                "0" * (self.random.random() < 0.15) + f"{self.random.randint(2, 2 ** self.random.randint(2, 10)):b}"
            )
            return self.mark(f'"{digits}"' if self.random.random() < 0.15 else digits, digits)
        return self.mark(*spelling.string(self.random))


class Finished(NamedTuple):
    line: str
    program: Program  # with real spans
    slots: list[Span]  # of every value, used or not
    strays: list[Span]


def stray(words: str) -> str:
    """Marks the words that make a question unanswerable."""
    return f"\x04{words}\x05"


def finish(draft: Draft) -> Finished:
    spans: dict[int, Span] = {}
    edges, removed = [], 0
    for match in _ANY_MARK.finditer(draft.text):
        start, kept = match.start() - removed, len(match[2] or "")
        if match[1]:
            spans.setdefault(int(match[1]), (start, start + kept))
        else:
            edges.append(start)
        removed += len(match[0]) - kept
    program = transform(draft.program, lambda node: replace(node, span=spans.get(node.span[0])) if node.span else node)
    strays = list(zip(edges[::2], edges[1::2], strict=False))
    return Finished(_ANY_MARK.sub(r"\2", draft.text), program, list(spans.values()), strays)


def _faults(program: Program) -> int:
    """2 for a story with a negative step, 1 for whole numbers that do not divide evenly."""
    try:
        evaluation = evaluate(program, long_work=False)
    except CuriousError:
        return 2
    values = [value for step in evaluation.steps if (value := rational(step.value)) is not None]
    if any(value <= 0 for value in values):
        return 2
    nodes = list(walk(program))
    whole = all(node.value.q == 1 for node in nodes if isinstance(node, Literal) and isinstance(node.value, fmpq))
    rounded = any(isinstance(node, Call) and node.name in ("ceil", "floor", "round") for node in nodes)
    return int(whole and not rounded and any(value.q != 1 for value in values))
