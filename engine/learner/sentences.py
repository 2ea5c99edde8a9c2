"""Which words of a story the network answers, and the check on the sentence that it writes."""

import math
from collections.abc import Sequence

from curious.engine.learner.inflection import AUXILIARIES, is_main_verb
from curious.engine.learner.search import Output
from curious.engine.learner.vocabulary import Category, Step
from curious.engine.parsing.tokens import Subtype, Token

LEAST_PROBABILITY = 0.01
# A sentence that drops a word of the question must be this much likelier than one that keeps it.
ODDS_PER_DROPPED_WORD = 8

_QUESTION_WORDS = frozenset("how what what's whats find calculate determine".split())
_HOW = (["how", "many"], ["how", "much"])
_DROPPABLE = _QUESTION_WORDS | frozenset("many much do does did long far big the is are was were be there".split())


def asking_part(tokens: Sequence[Token]) -> list[Token]:
    """The last clause that asks for something, without the conditions around it."""
    clauses: list[list[Token]] = [[]]
    for before, token in zip([tokens[0], *tokens], tokens, strict=False):
        word, clause = token.text.lower(), clauses[-1]
        after_condition = before.text == "," or (clause and clause[0].text.lower() == "if")
        if word == "if" or (word in _QUESTION_WORDS and after_condition):
            clauses.append([])
        if token.subtype is not Subtype.RETURN_VALUE:
            clauses[-1].append(token)
        if word in (".", "?", "!") and before.text not in ("Mr", "Mrs", "Ms", "Dr"):
            clauses.append([])
    return next((words for words in reversed(clauses) if any(t.text.lower() in _QUESTION_WORDS for t in words)), [])


def best_sentence(outputs: Sequence[Output], asked: Sequence[Token]) -> Sequence[Step] | None:
    needed = {at for at, token in enumerate(asked) if not token.is_symbol and token.text.lower() not in _DROPPABLE}

    def merit(output: Output) -> float:
        return output.probability / math.pow(ODDS_PER_DROPPED_WORD, len(needed - set(_copied(output.cursor.steps))))

    sound = [o for o in outputs if o.probability >= LEAST_PROBABILITY and _is_sound(o.cursor.steps, asked)]
    sound = [output for output in sound if _inflects_only_the_verb(output, asked)]
    return max(sound, key=merit).cursor.steps if sound else None


def _inflects_only_the_verb(output: Output, asked: Sequence[Token]) -> bool:
    words = [token.text for token in asked]
    return all(step.category is Category.COPY and is_main_verb(words, step.choice) for step in output.cursor.inflected)


def _copied(steps: Sequence[Step]) -> list[int]:
    return [step.choice for step in steps if step.category is Category.COPY]


def _is_sound(steps: Sequence[Step], asked: Sequence[Token]) -> bool:
    """The result appears once, among words that are not the question over again."""
    copied = _copied(steps)
    words = [token.text.lower() for token in asked]
    # "How many did he buy" has given up its "many" and its "did" once it is a statement.
    asking = {at for at, word in enumerate(words) if word in _QUESTION_WORDS or words[at - 1 : at + 1] in _HOW}
    asking |= {next((at for at, word in enumerate(words) if word in AUXILIARIES and "not" not in words), -1)}
    still_asks = not asking.isdisjoint(copied)
    results = [at for at, step in enumerate(steps) if step.category is Category.RESULT]
    if len(results) != 1 or still_asks:
        return False
    after_result = _copied(steps[results[0] :])
    ends_in_its_verb = bool(after_result) and words[after_result[-1]] == "have"  # "Ann has 7 have"
    return len(steps) > 3 and len(set(copied)) == len(copied) and not ends_in_its_verb
