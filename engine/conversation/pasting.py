"""A column of values pasted into a conversation is one list."""

import re
from collections.abc import Sequence

from curious.engine.language.printing import call_text
from curious.engine.language.scope import Scope
from curious.engine.parsing.columns import read_column
from curious.engine.system.errors import CuriousError

_OPENING = r"[^\W\d]\w*(?: \w+)* *= *|[^\W\d]+(?: [^\W\d]+)*:? +(?=\W?\d|$)"


def joined_column(lines: Sequence[str], scope: Scope) -> tuple[str, tuple[str, ...]] | None:
    """None unless the lines are such a column. Words typed before the paste, as in "mean of ", stay before it."""
    filled = [line for line in lines if line.strip()]
    if len(filled) < 2:
        return None
    opening = re.match(_OPENING, filled[0])
    before = opening[0] if opening else ""
    try:
        column = read_column([filled[0][len(before) :], *filled[1:]], scope)
    except CuriousError:
        return None
    return before + call_text(column.values), column.notes
