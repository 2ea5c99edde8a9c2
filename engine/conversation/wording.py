"""What the form of a line says of its place in a conversation, before it is read."""

import re
from functools import lru_cache

_GOES_ON = r"(?i)\b(?:ans|that|result|answer)\b|^(?:(?:and|now|then) +)*(?:plus|minus|times|divided?|multipl\w+)\b"
# A follow-up's other words may change its meaning, as "diameter" does, and only the network can weigh them.
_FRAME = frozenset(
    (
        "what what's whats about how and now then with for if it it's its is was were try use using same again but the "
        "a an that this one thing do make of on at in to instead rather than not place ok okay so no sorry actually "
        "oops i meant mean say please we me let's lets change be give show"
    ).split()
)
_APOLOGY = (
    r"(?:sorry|oops|whoops|typo|no|nope|wait|actually|correction|my (?:bad|mistake)|i meant?"
    r"|(?:scratch|undo) that(?=[ ,.])|(?:it|that) should (?:be|have been))\b"
)
_MARKS = rf"(?i)^(?:(?:(?:oh|ah|ok),? +)?{_APOLOGY}[ ,.!]*)+|[ ,]+(?:instead|sorry|i meant?)$"
_UNDO = r"(?i)(?:undo|go back|revert|(?:scratch|cancel) that)(?: +(?:that|it|the last step|a step))?"


def plainly_goes_on(line: str) -> bool:
    """Whether it names the last result, or starts with a sign that lacks it, as "times 2" does."""
    return re.search(_GOES_ON, line) is not None


def own_words(line: str) -> set[str]:
    return set(re.findall(r"[\w']+", line.lower().replace("’", "'"))) - _FRAME


def is_framing(word: str) -> bool:
    return word.lower() in _FRAME


def is_correction(line: str) -> bool:
    return unmarked(line) != line.strip(" .!?")


def undoes(line: str) -> bool:
    return re.fullmatch(_UNDO, unmarked(line)) is not None


@lru_cache(maxsize=1)  # several tests of one line each start here
def unmarked(line: str) -> str:
    return re.sub(_MARKS, "", line.strip(" .!?"))
