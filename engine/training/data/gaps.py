"""Twins of a good story that have no answer: a fact is vague, missing or impossible, or the question does not fit."""

import re
from random import Random

from flint import fmpq

from curious.engine.language.program import DECLINE, Call, Literal, Program, children, walk
from curious.engine.learner.counting import NEVER_IN_PARTS
from curious.engine.training.data.alignment import UnalignedError
from curious.engine.training.data.filling import MARKED, Draft, stray
from curious.engine.training.data.recasting import Recaster
from curious.engine.training.data.wording import sentences

# A template's number is marked, and a given story's is bare.
_DIGITS = rf"(?:{MARKED.pattern}|(?P<bare>\d+(?:\.\d+)?))"
_NUMBER = re.compile(rf"(?<= )(?P<sign>[$£€]?){_DIGITS}(?P<share>%?)(?= |[.,?](?!\d))")
_VAGUE = {
    "count": "some|some|several|a few|many|a lot of|a number of|lots of|a handful of|a bunch of|plenty of|"
    "an unknown number of|a certain number of",
    "comparison": "some|several|a few|many",
    "money": "some money|a few dollars|a certain amount|a lot of money|an unknown amount|a small sum",
    "share": "some percent|a certain percentage|a few percent|a large percentage|a portion",
}
_BOUNDS = (
    "more than #|more than #|less than #|less than #|fewer than #|over #|under #|at least #|at most #|up to #|"
    "no more than #|# or more|between # and ~|# to ~|either # or ~|# or ~"
).split("|")
_MAY_BE_BOUNDED = re.compile(r"\b(?:can|could|holds?|fits?|needs?|wants?|must|only|limit|allow\w*|goal)\b")
_MAY_BE_NEGATIVE = re.compile(r"(?i)\b(?:degrees?|temperature|points?|scor\w+|balance|level|numbers?|profit)\b|°")
_GIVES_A_RATE = re.compile(r"(?i)\b(?:each|every|per|costs?)\b")
_CUT_SHORT = re.compile(r"(?i)\b(?:how (?:many|much|long|far|old)(?: more)?|what(?: is| was)?(?: the)?)\b")
# No question ends so. One may end in "with", "to" or "for".
_DANGLING = re.compile(
    r"\b(?:the|an?|than|and|if|his|their|between|after|when|[Hh]ow|(?:did|does|do|will|can|if) (?:s?he|they|we|I))(?= )"
)
_NO_QUESTIONS = ("Calculate.", "Solve.", "Find it.", "What then?", "What is it?", "Answer:", "Find the", "So?")
_NEVER_IN_PARTS = re.compile(rf" (?:more |new |other )?(?:{'|'.join(sorted(NEVER_IN_PARTS))})\b")


class Gaps:
    def __init__(self, random: Random, recaster: Recaster) -> None:
        self.random, self.recaster = random, recaster

    def __call__(self, story: Draft) -> Draft:
        ways = {
            self._vague: 4,
            self._bounded: 4,
            self._without_a_number: 3,
            self._without_a_fact: 4,
            self._negative: 2.5,
            self._fractional: 5,
            self._about_a_stranger: 4,
            self._without_a_question: 3,
            self._broken_off: 3,
        }
        while ways:
            (way,) = self.random.choices(list(ways), list(ways.values()))
            if text := way(story):
                return Draft(text, Call(DECLINE, ()))
            del ways[way]
        raise UnalignedError("nothing to leave out")

    def _vague(self, story: Draft) -> str:
        number = self._needed(story)
        return _in_place_of(number, stray(self.random.choice(_VAGUE[_sort_of(number)].split("|")))) if number else ""

    def _bounded(self, story: Draft) -> str:
        if not (number := self._needed(story)) or _MAY_BE_BOUNDED.search(_sentence_of(number)):
            return ""
        written = MARKED.sub(r"\2", number[0])
        other = f"{number['sign']}{self.random.choice((5, 6, 7, 8, 9, 15, 40, 75))}{number['share']}"
        return _in_place_of(number, stray(self.random.choice(_BOUNDS).replace("#", written).replace("~", other)))

    def _without_a_number(self, story: Draft) -> str:
        number = self._needed(story)
        is_before_a_word = number and re.match(r" (?!of|times|and)[a-z]{3}", story.text[number.end() :])
        return _in_place_of(number, "") if number and is_before_a_word and number[0][-1] != "%" else ""

    def _without_a_fact(self, story: Draft) -> str:
        """Without one of three gains or losses a story is still whole, so only a rate or one of two facts goes."""
        if not (number := self._needed(story)) or (fact := _sentence_of(number)) == sentences(story.text)[-1]:
            return ""
        is_a_rate = _GIVES_A_RATE.search(fact) and any(
            isinstance(node, Call) and node.name in ("multiplication", "division") and _is_given(child, number)
            for node in walk(story.program)
            for child in children(node)
        )
        is_one_of_two = sum(isinstance(node, Literal) for node in walk(story.program)) == 2
        rest = story.text.replace(f"{fact} ", "")
        is_alone = len(_NUMBER.findall(f" {fact} ")) == 1 and _NUMBER.search(f" {rest}")
        return rest if is_alone and (is_a_rate or is_one_of_two) else ""

    def _negative(self, story: Draft) -> str:
        number = self._needed(story)
        if not number or _sort_of(number) != "count" or _MAY_BE_NEGATIVE.search(story.text):
            return ""
        digits = MARKED.sub(r"\2", number[0])
        return _in_place_of(number, stray(f"-{digits}")) if digits[0].isdigit() else ""

    def _fractional(self, story: Draft) -> str:
        number = self._needed(story)
        if not number or not _NEVER_IN_PARTS.match(story.text, number.end()) or "average" in story.text:
            return ""
        digits, part = MARKED.sub(r"\2", number[0]), self.random.choice((".5", ".5", ".25", ".4", " and a half"))
        return _in_place_of(number, stray(digits + part)) if digits.isdigit() else ""

    def _about_a_stranger(self, story: Draft) -> str:
        *told, question = sentences(story.text)
        if not (change := self.recaster.stranger(" ".join(told), question)):
            return ""
        return " ".join([*told, re.sub(rf"\b{change[0]}\b", stray(change[1]), question)])

    def _without_a_question(self, story: Draft) -> str:
        *told, question = sentences(story.text)
        if len(told) < 2 or "?" in told[0] or not (opening := _CUT_SHORT.search(question)):
            return ""
        cut = question[: opening.start()] + stray(opening[0]) + self.random.choice(("?", "?", ""))
        endings = [[], [cut], [stray(self.random.choice(_NO_QUESTIONS))]]
        return " ".join(told + self.random.choices(endings, (4, 4, 1))[0])

    def _broken_off(self, story: Draft) -> str:
        *told, question = sentences(story.text)
        if not told or "?" in told[0] or not (places := list(_DANGLING.finditer(MARKED.sub(_blanked, question)))):
            return ""
        last = self.random.choice(places)
        return " ".join([*told, question[: last.start()] + stray(last[0]) + self.random.choice(("", "", "?"))])

    def _needed(self, story: Draft) -> re.Match[str] | None:
        """One of the numbers that the program uses and the text gives once."""
        found = [
            number
            for number in _NUMBER.finditer(story.text)
            if any(_is_given(node, number) for node in walk(story.program))
            and len(re.findall(rf"(?<![\d.\x01]){re.escape(number[3] or number['bare'])}(?!\d)", story.text)) == 1
        ]
        return self.random.choice(found) if found else None


def _is_given(node: Program, number: re.Match[str]) -> bool:
    if not isinstance(node, Literal):
        return False
    if not number["bare"]:
        return node.span is not None and node.span[0] == int(number[2])
    whole, _, decimals = number["bare"].partition(".")
    return node.value == fmpq(int(whole + decimals), 10 ** len(decimals))


def _blanked(mark: re.Match[str]) -> str:
    return "#" * len(mark[0])


def _sort_of(number: re.Match[str]) -> str:
    after = number.string[number.end() :]
    if number["sign"] or number["share"] or not re.match(r" [a-z]{2}", after):
        return "money" if number["sign"] else "share" if number["share"] else "comparison"
    return "comparison" if re.match(r" (?:times|more|less|fewer|of)\b", after) else "count"


def _sentence_of(number: re.Match[str]) -> str:
    before = len(sentences(number.string[: number.end()]))
    return sentences(number.string)[before - 1]


def _in_place_of(number: re.Match[str], words: str) -> str:
    return re.sub(" +", " ", number.string[: number.start()] + words + number.string[number.end() :])
