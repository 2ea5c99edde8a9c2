"""Whatever is typed counts: it changes the reading, or the line is no longer notation."""

import random
import re

import pytest

from curious.engine.language.printing import call_text, formula
from curious.engine.language.program import walk
from curious.engine.language.scope import Scope
from curious.engine.parsing.lexer import lex
from curious.engine.parsing.typed import parse_typed
from curious.engine.system.errors import CuriousError

VALID = (
    *("17 + 23 * 4", "sqrt(49) / 3", "5 km + 300 m in mi", "20% off $50", "2027-03-15 + 30 days", "0xff & 0x3c"),
    *("max(3, 8, 5)", "2x + 3 = 11", "sin 30°", "3/8 in to mm", "2 + 4 + … + 100", "17:30 - 9:15", "255 in hex"),
)
INSERTED = (*"-*/^!%√²°€#~&<±‰_\\7", " kg ", " rent ", " pi ", " 7 ", " in ")
SAME = re.compile(r"[\da-f]_[\da-f]|2\*x")  # other spellings of the same line
PIECES = (
    "1 23 .5 1,000 3,5 1/2 ½ 0xff 50k + - * / ^ % ! ( ) ( ) [ ] , ; = ? | & ~ << < != .. … $ € ° ' \" sin log max( √ ² "
    "pi x y xy i km m in to as of off hex dp and or xor ago 14:35 2027-03-15 today UTC solve for C dozen"
).split()


def reading(line):
    try:
        typed = parse_typed(lex(line), Scope())
    except CuriousError:
        return None
    return typed and typed.program


@pytest.mark.parametrize("line", VALID)
def test_an_insertion_is_never_ignored(line):
    original = reading(line)
    assert original
    mutants = (line[:at] + extra + line[at:] for at in range(len(line) + 1) for extra in INSERTED)
    assert [mutant for mutant in mutants if reading(mutant) == original and not SAME.search(mutant)] == []


def test_any_line_is_read_or_refused():
    chance, read = random.Random(17), 0
    for _ in range(6000):
        line = "".join(chance.choice(PIECES) + chance.choice(("", " ")) for _ in range(chance.randint(1, 7)))
        if program := reading(line):
            read += 1
            assert formula(program), line
            assert call_text(program), line
            assert all(0 <= node.span[0] <= node.span[1] <= len(line) for node in walk(program) if node.span), line
    assert read > 200
