"""Finds the periods that a question mentions: "a month", "weekly", "twice a year"."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from curious.engine.parsing.tokens import Token
from curious.engine.parsing.unit_words import PER

# Periods go by how many make a year. 0 is one that cannot be carried.
UNITS = {1: "year", 4: "quarter_year", 12: "month", 26: "fortnight", 52: "week", 365: "day", 8760: "hour"}
NOUNS = {
    **{name: times for times, name in UNITS.items()},
    **{"annum": 1, "yr": 1, "quarter": 4, "mo": 12, "mth": 12, "wk": 52},
}
ADVERBS = {
    **{"yearly": 1, "annual": 1, "annually": 1, "semiannual": 2, "semiannually": 2, "quarterly": 4, "monthly": 12},
    **{"fortnightly": 26, "biweekly": 26, "weekly": 52, "daily": 365, "hourly": 8760},
    **{"bimonthly": 0, "semimonthly": 0, "biannually": 0},
}
_PREFIXED = {("semi", 1): 2, ("half", 1): 2, ("twice", 1): 2, ("bi", 52): 26, ("once", 1): 1, ("once", 12): 12}
_BEFORE_A_TERM = frozenset("for in over after within of and half".split())


class Mention(NamedTuple):
    start: int
    end: int
    times: int


def word_at(tokens: Sequence[Token], at: int) -> str:
    return tokens[at].text.lower() if 0 <= at < len(tokens) else ""


def mentions_in(tokens: Sequence[Token]) -> Iterator[Mention]:
    for at in range(len(tokens)):
        word, before = word_at(tokens, at), word_at(tokens, at - 1)
        if word in ADVERBS:
            start, times = at - (before == "-"), ADVERBS[word]
        elif word in NOUNS and before in PER:
            start, times = at - 1, NOUNS[word]
            if before in ("a", "an") and word_at(tokens, start - 1) in _BEFORE_A_TERM:
                continue
        elif word.removesuffix("s") in NOUNS and word_at(tokens, at - 2) == "every":
            yield Mention(at - 2, at + 1, 26 if word.startswith("week") and before in ("2", "two", "other") else 0)
            continue
        else:
            continue
        if (prefix := word_at(tokens, start - 1)) in ("semi", "half", "bi", "twice", "once", "times"):
            count = tokens[start - 2].number if prefix == "times" and times == 1 and start > 1 else None
            start, times = start - 1, int(count.floor()) if count else _PREFIXED.get((prefix, times), 0)
        yield Mention(start, at + 1, times)
