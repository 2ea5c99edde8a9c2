"""The same story about other people and things, so that one that comes round again is not known by them."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random

from curious.engine.training.data.spelling import NAMES
from curious.engine.training.data.wording import sentences

_NAME = re.compile(r"\b(?!Mr|Ms|\w+day)[A-Z][a-z]+\b")
_COUNTED = re.compile(r"[\d>] ([a-z]{3,}[^su\W]s)\b")
_NUMBER = re.compile(r"(?:<[^>]*>|\d[\d,./]*\b)")
_COUNT_ASKED = re.compile(r"[Hh]ow many (?:more |fewer )?([a-z]+) (?:did|does|do|are|were|will|has|have|had|can)\b")
_NEVER_IMPLIED = (13, 17, 18, 19, 21, 22, 26, 27, 28, 35, 44, 45)
_HE_OR_SHE = re.compile(r"\b(s?he|his|him|hers?)\b", re.IGNORECASE)
_SPEAKER = re.compile(r"\b(I|[Ww]e|[Yy]ou)\b")
_ANYTHING = frozenset("items things pieces objects units parts ones products".split())
_IMPLIED_COUNT = re.compile(r"\b(legs|wheels|tires|tyres|sides)\b")
# These imply a number or an operation, so they cannot stand for anything else.
_MEASURES = frozenset(
    (
        "times seconds minutes mins hours days nights weeks weekdays weekends months years decades dollars cents "
        "pennies nickels dimes quarters pounds euros inches yards miles meters metres centimeters centimetres "
        "kilometers kilometres millimeters millimetres grams kilograms kilos ounces tons tonnes liters litres "
        "milliliters millilitres gallons quarts pints cups pairs dozens halves thirds degrees others costs towards "
        "tens hundreds thousands twins couples"
    ).split()
)
_SYLLABLES = [first + vowel for first in "b d f g h j k l m n p r s t v z br ch sh tr".split() for vowel in "aeiou"]
_FEWEST_USES = 3


class Recaster:
    def __init__(self, random: Random, stories: Iterable[str]) -> None:
        """The stories show which words are things that get counted, and which are never names."""
        text = "\n".join(stories)
        self.random, self.common_words = random, set(re.findall(r"\b[a-z]+\b", text))
        counts = Counter(_COUNTED.findall(text))
        self.things = sorted(
            thing
            for thing, uses in counts.items()
            if uses >= _FEWEST_USES and thing not in _MEASURES and thing[:-1] in self.common_words
        )
        self._is_thing = frozenset(self.things)

    def __call__(self, story: str) -> str:
        changes = self._other_people(story) | (self._other_things(story) if self.random.random() < 0.4 else {})
        if len(set(changes.values())) < len(changes) or any(new in story for new in changes.values()):
            return story
        return re.sub(r"\b[A-Za-z]+\b", lambda word: changes.get(word[0], word[0]), story)

    def look_alike(self, told: Sequence[str], question: str) -> tuple[int, str] | None:
        """One of the sentences over again, about a thing that is not asked for; and where to put it."""
        asked = _COUNT_ASKED.search(question)
        if not asked or asked[1] not in self._is_thing or _IMPLIED_COUNT.search(question):
            return None
        counted, story = re.compile(rf"{_NUMBER.pattern} (more |new )?{asked[1]}\b"), " ".join([*told, question])
        fitting = [at for at, text in enumerate(told) if counted.search(text) and len(_NUMBER.findall(text)) == 1]
        other, number = self.random.choice(self.things), str(self.random.choice(_NEVER_IMPLIED))
        if not fitting or other[:-1] in story or number in story:
            return None
        at = self.random.choice(fitting)
        place = at if " them" in story else at + self.random.randint(0, 1)
        return place, _NUMBER.sub(number, told[at]).replace(asked[1], other).replace(asked[1][:-1], other[:-1])

    def stranger(self, told: str, question: str) -> tuple[str, str] | None:
        """A person or thing that the question asks about, and another that the story never mentions."""
        people = [name for name in _NAME.findall(question) if name.lower() not in self.common_words]
        things = re.findall(r"(?:many|much|of)(?: more| fewer| the)? ([a-z]+)", question)
        changes = [(name, self._name()) for name in people if not _SPEAKER.search(told)]
        changes += [(thing, self.random.choice(self.things)) for thing in things if thing in self._is_thing]
        fitting = [(old, new) for old, new in changes if old in told and new[:-1] not in told and new not in _ANYTHING]
        return self.random.choice(fitting) if fitting else None

    def _other_people(self, story: str) -> dict[str, str]:
        counts = Counter(name for name in _NAME.findall(story) if name.lower() not in self.common_words)
        if len(counts) > 1 and _HE_OR_SHE.search(story):  # the names may be what says who is meant
            return {}
        return {name: self._name() for name, count in counts.items() if count > 1}

    def _other_things(self, story: str) -> dict[str, str]:
        """Only things that the question names: "3 girls and 4 boys" must stay children."""
        changes: dict[str, str] = {}
        asked = sentences(story.replace("\n", " "))[-1]
        for thing in sorted(self._is_thing.intersection(_COUNTED.findall(story))):
            if thing in asked and not _IMPLIED_COUNT.search(story):
                other = self.random.choice(self.things)
                changes |= {thing: other, thing[:-1]: other[:-1], thing.title(): other.title()}
        return changes

    def _name(self) -> str:
        if self.random.random() < 0.7:
            return self.random.choice(NAMES)
        made_up = "".join(self.random.choices(_SYLLABLES, k=2)) + self.random.choice(("", "n", "l", "r", "na", "th"))
        return made_up.title()
