"""Plain notation after "what is" keeps the value that it has alone, whatever the network makes of it."""

import re

from curious.engine.answering.lines import Parsed, parse_line
from curious.engine.answering.reply import Reply, Status
from curious.engine.language.operators import ARITHMETIC_SIGNS
from curious.engine.language.program import Call, walk
from curious.engine.language.scope import Scope

_LEAD_IN = r"(?i)\s*(what('s|’s|s| is)|how much is|calculate|compute|evaluate|convert|work out)\s"
_MAY_BE_A_NAME = r"\s*\d+[x/-]\d+\W*"  # 4x4, 24/7


def after_lead_in(question: str, scope: Scope) -> Parsed | None:
    """The rest of the line, if it is a calculation in notation."""
    if not (lead := re.match(_LEAD_IN, question)):
        return None
    line = parse_line(" " * lead.end() + question[lead.end() :], scope)
    if not (isinstance(line, Parsed) and line.typed and line.lexed.tokens[0].text not in ARITHMETIC_SIGNS):
        return None
    return line if any(isinstance(node, Call) for node in walk(line.typed.program)) else None


def held_to_notation(english: Reply, plain: Reply, notation: Parsed) -> Reply:
    if english.status is Status.DECLINE and re.fullmatch(_MAY_BE_A_NAME, notation.text):
        return english
    if plain.status is Status.ANSWER:
        return english if (english.value, english.unit) == (plain.value, plain.unit) else plain
    return plain if plain.candidates else english
