"""Plain notation after "what is" has the value that it has alone, and seldom needs the network."""

import re
from collections.abc import Callable

from curious.engine.answering.lines import Parsed, parse_line
from curious.engine.answering.reply import Reply, Status
from curious.engine.language.operators import ARITHMETIC_SIGNS
from curious.engine.language.program import Call, walk
from curious.engine.language.scope import Scope

_LEAD_IN = r"(?i)\s*(please +)?(what('s|’s|s| is)|how much is|calculate|compute|evaluate|convert|find|work out)\s"
_SIGN_OFF = r"(?i),? (please|for me|thanks)\W{0,3}$"
_MAY_BE_A_NAME = r"\s*\d+[x/-]\d+\W*"  # 4x4, 24/7


def after_lead_in(question: str, scope: Scope) -> Parsed | None:
    """The rest of the line, if it is a calculation in notation."""
    if not (lead := re.match(_LEAD_IN, question)):
        return None
    line = parse_line(" " * lead.end() + re.sub(_SIGN_OFF, "", question[lead.end() :]), scope, only_notation=True)
    if not (isinstance(line, Parsed) and line.typed and line.lexed.tokens[0].text not in ARITHMETIC_SIGNS):
        return None
    return line if any(isinstance(node, Call) for node in walk(line.typed.program)) else None


def notation_first(plain: Reply, notation: Parsed, as_english: Callable[[], Reply]) -> Reply:
    if plain.status is not Status.ANSWER and not plain.candidates:
        return as_english()
    if re.fullmatch(_MAY_BE_A_NAME, notation.text):
        return english if (english := as_english()).status is Status.DECLINE else plain
    if isinstance(plain.value, str) and "0b" in plain.value:  # the thesis's `decimal_to_binary` writes no prefix
        return english if (english := as_english()).value == plain.value.replace("0b", "") else plain
    return plain
