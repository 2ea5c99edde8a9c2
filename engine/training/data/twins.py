"""Twins of a good question: one that no program can answer, and one that says more but asks the same."""

import re
from collections.abc import Iterable, Sequence
from random import Random

from flint import fmpq

from curious.engine.language.program import DECLINE, Call, ListOf, Literal, is_call, transform, walk
from curious.engine.learner.reading import THEN
from curious.engine.training.data.alignment import UnalignedError
from curious.engine.training.data.bank import Template
from curious.engine.training.data.filling import MARKED, Draft, Filler, stray
from curious.functions.tables.units import readings_of

_DECLINED = Call(DECLINE, ())
# "the square root of 9", "mean of 1, 2", "is 7 prime"
_NOUN = re.compile(
    r"(?:\bthe |^(?!what|how|find|get)|(?<=\x03) (?=\w+\??$)(?<=[\w\x03] ))"
    r"(?P<noun>[a-z]{3,}(?: root)?)(?=(?: [a-z]+)? of (?:the )?[\[\x01]|(?:(?<=prime)|(?<=even)|(?<=odd))\??$)"
)
_BETWEEN_QUESTIONS = (" and also ", "? And ", ", and separately ", "? Also, ", "; also ", "? ")
_REVISIONS = (
    "NEW instead of OLD|what about NEW instead of OLD|use NEW rather than OLD|change OLD to NEW|not OLD, NEW|"
    "make the OLD a NEW|replace OLD with NEW|sorry, NEW not OLD|what if it was NEW and not OLD|swap OLD for NEW"
).split("|")
_VALUE = MARKED.pattern
# Where people say what their numbers are about, and how; # is a word for it.
_TOPICS = {
    "list": (
        re.compile(rf"\b(?:of|for|in|from) (?=\$?{_VALUE}[^\x01]{{1,5}}{_VALUE}[^\x01]{{1,6}}\x01)"),
        "# readings |# scores |the # counts |my # results: |# values |these # figures: |# totals |the # numbers |"
        "our # times |# prices |the # ratings |# sizes |# weights |# levels ",
    ),
    "amount": (
        re.compile(r"\x01\d+\x02\d[^\x03]*[a-z]\x03(?= (?:in|to|into|is|as) |\??$)"),
        " of #| of #| #| # #| bag of #| roll of #| load of #| worth of #| of # #| piece of #| of my #",
    ),
    "day": (
        re.compile(r"\b(?:until|till|since|before|after) (?=\x01\d+\x02[^\x03]*[A-Z][^\x03]*\d)"),
        "my # on |the # on |our # # on |the # starts on |my # trip on ",
    ),
}
_LEADS = "what about|how about|and|and with|now|what if it's|same for|and for|try|ok and|with".split("|")


class Twins:
    def __init__(self, templates: Sequence[Template], random: Random, words: Iterable[str]) -> None:
        """Those of the encoder's `words` that no template has stand in for whatever else people might write."""
        self.random = random
        known = set(re.findall(r"[a-z]+", " ".join(t.text for t in templates if t.target != DECLINE).lower()))
        unknown = (word for word in words if re.fullmatch(r"[a-z]{5,}", word) and word not in known)
        self._strangers = sorted(word for word in unknown if not readings_of(word))
        self._lines = {kind: [t.text for t in templates if t.kind == kind] for kind in "MXH"}

    def framed(self, draft: Draft, filler: Filler, *, spoiled: bool) -> Draft:
        """With a clause that no function honours, or else with one that changes nothing."""
        frame = filler.fill(filler.choose(self._line("X" if spoiled else "H")), _DECLINED).text
        text = frame.replace("#", draft.text if frame.endswith("#") else draft.text.rstrip("?.!"), 1)
        return Draft(text, _DECLINED if spoiled else draft.program)

    def with_a_topic(self, draft: Draft) -> Draft:
        """With a strange word where it only says what the numbers are about, if the question has such a place."""
        converts = is_call(draft.program, "convert") and len(list(walk(draft.program))) == 3
        has_list = any(isinstance(node, ListOf) and len(node.items) > 2 for node in walk(draft.program))
        place, wordings = _TOPICS["amount" if converts else "list" if has_list else "day"]
        if not (self._strangers and (found := place.search(draft.text))):
            return draft
        topic = re.sub("#", lambda _: self.random.choice(self._strangers), self.random.choice(wordings.split("|")))
        return Draft(draft.text[: found.end()] + topic + draft.text[found.end() :], draft.program)

    def modified(self, draft: Draft, filler: Filler) -> Draft | None:
        """With a strange word before the noun that names the function, or in its place. None if there is no noun."""
        if not (nouns := list(_NOUN.finditer(draft.text))):
            return None
        (start, end), roll = self.random.choice(nouns).span("noun"), self.random.random()
        is_listed = roll < 0.45 or not self._strangers
        word = stray(filler.choose(self._line("M")) if is_listed else self.random.choice(self._strangers))
        rest = draft.text[end:] if roll > 0.8 and not is_listed else f" {draft.text[start:]}"
        return Draft(draft.text[:start] + word + rest, _DECLINED)

    def two_questions(self, first: Draft, second: Draft) -> Draft:
        return Draft(first.text.rstrip("?.") + self.random.choice(_BETWEEN_QUESTIONS) + stray(second.text), _DECLINED)

    def revised(self, draft: Draft, filler: Filler) -> Draft:
        """The question, then a follow-up that changes one of its numbers, named by its value or by a word beside it."""
        marks = [mark for mark in _used_marks(draft) if re.fullmatch(r"[\d.]+", mark[2])]
        if not marks:
            raise UnalignedError("no number to change")
        mark = self.random.choice(marks)
        new = filler.mark(str(number := self.random.randint(5, 99)), fmpq(number))
        before = re.search(r"([a-z]{4,} (of |is |= )?)?[$£€]?$", draft.text[: mark.start()])
        after = re.match(
            r"%| ?(?!and|with|from|plus|times|over|for|the|minus|divided)[a-z]{3,}|", draft.text[mark.end() :]
        )
        assert before and after
        named = self.random.choice([(before[0], ""), (before[0][-1:].strip(), after[0])])
        alike = [
            m for m in marks if draft.text[: m.start()].endswith(named[0]) and draft.text.startswith(named[1], m.end())
        ]
        if self.random.random() < 0.3:
            follow_up = self.random.choice(_REVISIONS).replace("NEW", new.text).replace("OLD", mark[2])
        elif alike[-1] is mark:  # with nothing to tell them apart, it is the last
            follow_up = f"{self.random.choice(_LEADS)} {named[0]}{new.text}{named[1]}"
        else:
            raise UnalignedError("the follow-up would mean another number")
        old = (int(mark[1]), int(mark[1]))
        program = transform(draft.program, lambda node: new.program if node.span == old else node)
        return Draft(f"{draft.text} {THEN} {follow_up}", program)

    def _line(self, kind: str) -> str:
        if not self._lines[kind]:
            raise UnalignedError(f"no {kind}: lines")
        return self.random.choice(self._lines[kind])


def _used_marks(draft: Draft) -> list[re.Match[str]]:
    """The numbers that the program needs and the text gives once."""
    used = {node.span[0] for node in walk(draft.program) if node.span and isinstance(node, Literal)}
    marks = [mark for mark in MARKED.finditer(draft.text) if int(mark[1]) in used]
    return [mark for mark in marks if draft.text.count(f"\x02{mark[2]}\x03") == 1]
