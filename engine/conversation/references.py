"""Phrases such as "the last two results", which point further back than "that" does."""

import re
from collections.abc import Sequence

from curious.engine.language.scope import Binding
from curious.engine.system.errors import CuriousError

_PLACES = ("first", "second", "third", "fourth", "fifth")
_COUNTS = ("two", "three", "four", "five", "six", "seven", "eight")
_RESULT = "(?:result|answer)"
_COUNT = rf"(?:{'|'.join(_COUNTS)}|[2-8])"
_REFERENCE = (
    rf"(?i)\b(?:(?:the|my) +)?(?:(?P<end>last|previous|first) +(?P<count>{_COUNT}) +{_RESULT}s"
    rf"|(?P<both>(?:both|(?:the|those|these) +two) +{_RESULT}s)"
    rf"|(?P<before>(?:second[ -](?:to[ -])?last|penultimate) +{_RESULT}"
    rf"|(?:one|{_RESULT}) +before(?: +(?:that|it|last)|(?! +\w)))"
    rf"|(?P<place>{'|'.join(_PLACES)}|last|latest)(?: +{_RESULT}s?|(?: +one)?(?= +and +|\W*$))"
    rf"|(?P<previous>previous +{_RESULT}))\b"
)
_POINTS = rf"(?i)\b(?:{_RESULT}s?|the one before)\b"
_TELLS = rf"(?i){_RESULT}s? +(?:was|were|is|are) +\W?\d"  # "my last two results were 70 and 80"
_MOST_WORDS = 12  # a longer line is a story, with results of its own
_LAST = r"(?i)\b(?:it|that|this|ans)\b"


def name_of(place: int) -> str:
    return f"result_{place + 1}"


def is_reference(name: str) -> bool:
    return re.fullmatch(r"result_\d+", name) is not None


def resolved(line: str, results: Sequence[Binding]) -> tuple[str, dict[str, Binding]]:
    """The line with a name for each result that it points at, and their values."""
    names: dict[str, Binding] = {}

    def named(match: re.Match[str]) -> str:
        places = _places(match, len(results))
        if places[0] < 0 or places[-1] >= len(results):
            raise CuriousError(f"There are too few results so far for “{match[0]}”.", match.span())
        names.update({name_of(place): results[place] for place in places})
        *others, last = map(name_of, places)
        return f"{', '.join(others)} and {last}" if others else last

    may_point = (
        results and re.search(_POINTS, line) and not re.search(_TELLS, line) and len(line.split()) <= _MOST_WORDS
    )
    return re.sub(_REFERENCE, named, line) if may_point else line, names


def _places(match: re.Match[str], total: int) -> Sequence[int]:
    if match["count"] or match["both"]:
        said = (match["count"] or "two").lower()
        count = int(said) if said.isdecimal() else _COUNTS.index(said) + 2
        return range(count) if (match["end"] or "").lower() == "first" else range(total - count, total)
    if (place := (match["place"] or "").lower()) in _PLACES:
        return [_PLACES.index(place)]
    # Alone, "the previous result" is the last one; beside another mention of that, it is the one before.
    rest = match.string[: match.start()] + match.string[match.end() :]
    is_beside_last = re.search(rf"{_LAST}|\b{_RESULT}\b", rest)
    return [total - 2 if match["before"] or (match["previous"] and is_beside_last) else total - 1]
