"""A line being searched for dates and times, and what stands beside a match: a May or a 20 may be something else."""

import re
from functools import cache

from curious.engine.language.scope import Scope
from curious.functions import REGISTRY

_REACH = 24
# A number before any other word may be counting it: "in May 20 more".
_AFTER_A_DATE = frozenset(
    """and or to until till til through thru plus minus less in at as on of is was be will fall falls fell land lands
    from for with if when then what which how this next last inclusive a the i we he she they it my have has
    before after since please noon midnight""".split()
)


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.ASCII)


class Line:
    def __init__(self, typed: str, text: str, scope: Scope) -> None:
        self.typed, self.scope = typed, scope
        self.text = text  # in lower case, letter for letter
        self._held: dict[tuple[str, ...], bool] = {}

    def holds(self, *parts: str) -> bool:
        """Whether any is in the line, which is searched only once. It spares trying a pattern that needs one."""
        if parts not in self._held:
            self._held[parts] = any(map(self.text.__contains__, parts))
        return self._held[parts]

    def match(self, pattern: str, at: int) -> re.Match[str] | None:
        """Each pattern is compiled when it is first needed, as most lines need few."""
        return _compiled(pattern).match(self.text, at)

    def before(self, at: int) -> str:
        """The word or the sign before a position, or nothing at the start."""
        found = _compiled(r"([a-z]+|\S)\s*$").search(self.text, max(0, at - _REACH), at)
        return found[1] if found else ""

    def after(self, at: int) -> str:
        found = self.match(r"\s{0,9}([a-z]+|\S)", at)
        return found[1] if found else ""

    def ends_phrase(self, at: int) -> bool:
        """Whether a number that stops here is neither counting something nor going on."""
        following = self.after(at)
        if following.isalpha():
            return following in _AFTER_A_DATE
        return not self.match(r"[.,:/]\d| ?[%*^×°]| \d+/\d", at)

    def is_users(self, start: int, end: int) -> bool:
        """Whether the user has defined this name, or is defining or calling it."""
        for name in (self.typed[start:end], self.text[start:end]):
            if name in self.scope.variables or (name in self.scope.functions and name not in REGISTRY):
                return True
        return self.text.startswith("(", end) or (not self.before(start) and bool(self.match(r" *=(?!=)", end)))
