"""The signature constraint: which tokens may come next, so that every output is well formed."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from curious.engine.learner.inflection import ENDINGS
from curious.engine.learner.prompt import Prompt
from curious.engine.learner.vocabulary import POINTERS, Category, Step, Task, Vocabulary, Want
from curious.engine.parsing.tokens import Role, Type
from curious.functions import REGISTRY, Kind


class Slot(NamedTuple):
    want: Want
    function: int = -1
    role: Role = Role.NONE


_NUMERIC = (Category.FUNCTION, Category.CONSTANT, Category.NUMBER, Category.UNIT)
_CATEGORIES = {
    Want.PROGRAM: (*_NUMERIC, Category.LIST, Category.DECLINE, Category.AGAIN),
    Want.NUMBER: (*_NUMERIC, Category.MISSING),
    Want.LIST: (Category.FUNCTION, Category.LIST, Category.OPEN_LIST, Category.MISSING),
    Want.STRING: (Category.FUNCTION, Category.STRING, Category.PHRASE, Category.MISSING),
    Want.BOOLEAN: (Category.FUNCTION, Category.CONSTANT, Category.MISSING),
    Want.FIRST_ITEM: _NUMERIC,
    Want.ITEM: (*_NUMERIC, Category.CLOSE_LIST),
    Want.PHRASE_END: (Category.STRING,),
    Want.NEW_ARGUMENT: (Category.NUMBER, Category.LIST, Category.OPEN_LIST, Category.STRING, Category.UNIT),
    Want.UNIT: (Category.UNIT, Category.MISSING),
    Want.PROSE: (Category.WORD, Category.COPY, Category.RESULT, Category.END),
}
_RETURNS = {
    Want.PROGRAM: tuple(Kind),
    Want.LIST: (Kind.LIST,),
    Want.STRING: (Kind.STRING, Kind.INTEGER, Kind.NUMBER),
    Want.BOOLEAN: (Kind.BOOLEAN,),
}
WANT_OF_KIND = dict.fromkeys(Kind, Want.NUMBER) | {
    **dict.fromkeys((Kind.STRING, Kind.ZONE, Kind.INGREDIENT), Want.STRING),
    **{Kind.LIST: Want.LIST, Kind.BOOLEAN: Want.BOOLEAN, Kind.UNIT: Want.UNIT},
}
_TYPES = {Category.FUNCTION: Type.FUNCTION, Category.CONSTANT: Type.FLOAT, Category.WORD: Type.WORD}


class Cursor(NamedTuple):
    """A place in an output that is being written."""

    pending: tuple[Slot, ...]  # what is still wanted, next last
    steps: tuple[Step, ...] = ()
    role: Role = Role.NONE  # of the last step
    anchor: int = 0  # the position that was last pointed at
    inflected: tuple[Step, ...] = ()  # the steps that a verb's ending follows

    @classmethod
    def start(cls, task: Task) -> "Cursor":
        return cls((Slot(Want.PROSE if task in (Task.EXPLAIN, Task.ANSWER) else Want.PROGRAM),))

    def after(self, step: Step, vocabulary: Vocabulary) -> "Cursor":
        *rest, slot = self.pending
        if slot.want is Want.PROSE and step.category is not Category.END:
            rest.append(slot)
        elif slot.want in (Want.FIRST_ITEM, Want.ITEM) and step.category is not Category.CLOSE_LIST:
            rest.append(slot._replace(want=Want.ITEM))
        if step.category is Category.FUNCTION:
            kinds = vocabulary.functions[step.choice].parameters
            slots = [
                Slot(WANT_OF_KIND[k], step.choice, Role.of_parameter(at, len(kinds))) for at, k in enumerate(kinds)
            ]
            rest += reversed(slots)
        elif step.category is Category.LIST and slot.want is Want.NUMBER:
            rest.pop()
        elif step.category is Category.OPEN_LIST:
            rest.append(slot._replace(want=Want.FIRST_ITEM))
        elif step.category is Category.PHRASE:
            rest += [slot._replace(want=Want.PHRASE_END)] * 2
        elif step.category is Category.AGAIN:
            rest.append(Slot(Want.NEW_ARGUMENT))
        anchor = step.choice if step.category in POINTERS else self.anchor
        is_ending = step.category is Category.WORD and vocabulary.words[step.choice] in ENDINGS
        inflected = self.inflected + self.steps[-1:] if is_ending else self.inflected
        return Cursor(tuple(rest), (*self.steps, step), slot.role, anchor, inflected)

    def features(self, prompt: Prompt, vocabulary: Vocabulary, padding: int) -> tuple[int, ...]:
        """The network's input here: the last step with its category map, then the open parameter.

        Symbol, pointer + 1, type, subtype, role, task; open function + 1, want, its role; anchor.
        """
        last = self.steps[-1] if self.steps else Step(Category.END)
        pointer, kind, subtype = 0, _TYPES.get(last.category, Type.SPECIAL), 0
        if last.category in POINTERS:
            token = prompt.tokens[last.choice]
            pointer, kind, subtype = padding + last.choice + 1, vocabulary.known_type(token.type), token.subtype
        slot = self.pending[-1]
        written = (vocabulary.symbol(last), pointer, kind, subtype, self.role, prompt.task)
        return (*written, slot.function + 1, slot.want, slot.role, padding + self.anchor)

    def used(self, prompt: Prompt, padding: int) -> NDArray[np.float32]:
        marks = np.zeros(padding + len(prompt.tokens), dtype=np.float32)
        for step in self.steps:
            if step.category in POINTERS:
                marks[padding + step.choice] = 1
        return marks


def allowed(slot: Slot, prompt: Prompt, vocabulary: Vocabulary) -> dict[Category, NDArray[np.bool_] | None]:
    """The categories that may come next, each with a mask over its head where not every choice may."""
    folds = slot.role is Role.PARAM_ONE and takes_a_list(vocabulary.functions[slot.function].name)
    masks = _masks(slot.want, folds, vocabulary)
    return {c: prompt.pointable.get(c, mask) for c, mask in masks.items() if c in prompt.pointable or c not in POINTERS}


@cache
def _masks(want: Want, folds: bool, vocabulary: Vocabulary) -> dict[Category, NDArray[np.bool_] | None]:
    returns = _RETURNS.get(want, [kind for kind, wanted in WANT_OF_KIND.items() if wanted is Want.NUMBER])
    functions = np.array([function.returns in returns for function in vocabulary.functions])
    categories = _CATEGORIES[want] + (Category.LIST,) * (folds and want is Want.NUMBER)
    masks = {category: functions if category is Category.FUNCTION else None for category in categories}
    return {category: mask for category, mask in masks.items() if mask is None or mask.any()}


@cache
def takes_a_list(name: str) -> bool:
    """One list may stand for both arguments of gcd and its like. Sums and products have functions of their own."""
    return name in REGISTRY and REGISTRY[name].folds and REGISTRY[name].returns is Kind.INTEGER
