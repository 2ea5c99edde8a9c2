"""The structure of a line: its label, the name that it defines, what is to be worked out, and its comment."""

import re
from enum import Enum, auto
from typing import NamedTuple

from curious.engine.language import notation
from curious.engine.language.operators import ARITHMETIC_SIGNS
from curious.engine.language.program import Hole
from curious.engine.language.scope import LAST_RESULT, Binding, Scope
from curious.engine.parsing.lexer import MOST_WORDS_IN_A_NAME, lex
from curious.engine.system.errors import CuriousError, Span
from curious.functions import Kind

TOTAL = "total"
BLANKS = " \t\n\r\f\v\u00a0\u2009\u202f\u3000\ufeff\u200b"

_QUOTED = r"""(?<![\w\\])(?:"(?:[^"\\]|\\.)*+"|“[^“”]*+”|`[^`]*+`|'[^']*+'(?!\w))"""
_COMMENT = rf"(?P<comment>(?<![^{BLANKS}])\#++(?!\S))"
_MARKS = rf"{_QUOTED}|{_COMMENT}|(?P<label>:(?!\S)|\t)"
_WORD = r"[^\W\d]\w{0,63}+(?:['’]\w{1,9})?"
_NAME = rf"{_WORD}(?: {{1,8}}(?:{_WORD}|\d{{1,9}}\b)){{0,{MOST_WORDS_IN_A_NAME - 1}}}"
_DEFINITION = (
    rf"(?:(?i:let|set) +(?=\w))?(?P<name>{_NAME})"
    rf"(?:\( *(?P<parameters>(?:{_NAME}(?: *, *{_NAME})*)?) *\))?\s*:?=(?![=>])\s*(?=[^?\s])"
)
# "x = 5, what is x squared" is a question.
_VALUE_THEN_QUESTION = r"(?:[-\d.,]*\d(?!\d)|\[.*\])\s*+\w*+[,.;:]\s+(?!and\s)[^\W\d]"
_PREFIXED_CALLS = ("##", "$$", "&&", "@@")
_UNFINISHED = tuple("+-*/^×÷(,[")
_UNKNOWNS = frozenset("xyzn")
# What stands before the `=` of "solve x = …" or "x squared = 49" is no name.
_REQUESTS = frozenset("solve find is does do check evaluate simplify calculate compute differentiate integrate".split())
_CLAUSES = frozenset("what what's whats how which where when if given".split())
_GIVING = frozenset("at for with and now".split())  # "at x = 2" gives an unknown a value
_OPERATIONS = frozenset("plus minus times divided over squared cubed twice half double root of mod".split())


class Form(Enum):
    BLANK = auto()
    HEADING = auto()  # or a comment on a line of its own
    QUESTION = auto()
    ASSIGNMENT = auto()
    FORMULA = auto()


class Statement(NamedTuple):
    line: str
    form: Form
    start: int  # of the body, which is what is worked out
    end: int  # a comment may follow
    label: str = ""
    name: str = ""
    name_span: Span | None = None
    parameters: tuple[str, ...] = ()

    @property
    def body(self) -> str:
        return self.line[self.start : self.end].strip(BLANKS)

    @property
    def question(self) -> str:
        """The body after as many spaces as it had before it, so that an error still points into the line."""
        return " " * self.start + self.line[self.start : self.end]

    @property
    def definition(self) -> str:
        """Of a formula."""
        return f"{self.name}({', '.join(self.parameters)}) = {self.body}"

    @property
    def is_total(self) -> bool:
        """Unless the user has a variable of that name."""
        said = self.body or self.label
        return self.form is not Form.FORMULA and said.lower().rstrip(" =?") in (TOTAL, f"the {TOTAL}")


def read_layout(line: str) -> Statement:
    """Finds the label and the comment only. Marks inside quotes are text."""
    first = len(line) - len(line.lstrip(BLANKS))
    if first == len(line):
        return Statement(line, Form.BLANK, 0, 0)
    start, end, label = 0, len(line), None
    for mark in re.compile(_MARKS).finditer(line, first) if "#" in line or ":" in line or "\t" in line else ():
        if mark.lastgroup == "comment":
            end = mark.start()
            break
        if mark.lastgroup == "label" and label is None:
            label = line[first : mark.start()].strip(BLANKS) if _ends_label(line, first, mark.start()) else ""
            start = mark.end() if label else 0
    if label and line[start - 1] == "\t" and not line[start:end].strip(BLANKS):
        start, label = 0, ""
    return Statement(line, Form.HEADING if end == first else Form.QUESTION, start, end, label or "")


def read_statement(line: str, scope: Scope) -> Statement:
    statement = read_layout(line)
    if "=" not in line or statement.form is not Form.QUESTION:
        return statement
    # In `rent<tab>= 950` and `m = mean of these: 1, 2` the mark ends no label.
    if statement.label and (defined := _definition(statement._replace(start=0, label=""), scope)):
        return defined
    is_request = statement.label.partition(" ")[0].lower() == "solve"
    return (None if is_request else _definition(statement, scope)) or statement


def check_name(statement: Statement) -> None:
    """Names of units, constants and functions may be taken; the grammar's own words may not."""
    name = statement.name
    is_operator = name.lower() in {*ARITHMETIC_SIGNS, "and", "or"} and name.lower() != "x"
    tokens = lex(name, Scope(variables={name: Binding(Hole(), Kind.NUMBER)}))
    is_number = " " not in name and (plain := lex(name)[0]).number is not None and not plain.incidental
    if name == LAST_RESULT or is_operator or is_number or len(tokens) > 1 or not tokens[0].is_word:
        raise CuriousError(f"{name} already has a meaning, so it cannot be a variable.", statement.name_span)


def _ends_label(line: str, first: int, mark: int) -> bool:
    """`20 : 2` is a division, `2 +<tab>3` a sum, and `a=5: a^2` gives a value."""
    before = line[first:mark]
    if "=" in before:
        return False
    if before.rstrip().endswith(_UNFINISHED) and not before.endswith(("++", "w/")):
        return False
    return line[mark] == "\t" or not (before[-1:].isspace() and re.search(r"(?:[\d)%]|\b\w)\s+$", before[-40:]))


def _definition(statement: Statement, scope: Scope) -> Statement | None:
    line, end = statement.line, statement.end
    first = end - len(line[statement.start : end].lstrip(BLANKS))
    if not (match := re.compile(_DEFINITION).match(line, first, end)):
        return None
    name = _tidied(match["name"])
    defined = statement._replace(start=match.end(), name=name, name_span=match.span("name"))
    if not _is_name(name) or _says_more(defined):
        return None
    if match["parameters"] is None:
        is_equation = name in _UNKNOWNS and _mentions(defined, name) and name not in scope.variables
        return None if is_equation else defined._replace(form=Form.ASSIGNMENT)
    parameters = tuple([_tidied(part) for part in match["parameters"].split(",") if part.strip()])
    defined = defined._replace(form=Form.FORMULA, parameters=parameters)
    return None if " " in name or _is_equation(defined, scope) else defined


def _tidied(name: str) -> str:
    return " ".join(name.replace("’", "'").split())


def _is_name(name: str) -> bool:
    words = name.lower().split()
    if len(words) == 1:
        return True
    if (words[0] in _REQUESTS and not _UNKNOWNS.isdisjoint(words)) or words[0] == "solve":
        return False
    if len(words[-1]) == 1 and words[-1].isalpha() and _GIVING.issuperset(words[:-1]):
        return False
    if not _CLAUSES.isdisjoint(words) or ("with" in words and len(words) > 4):
        return False
    has_operand = any(word in _UNKNOWNS or word.isdecimal() for word in words)
    calculates = any(word in _OPERATIONS or word in notation.BARE for word in words)
    return not (has_operand and (calculates or words[0] in _REQUESTS))


def _says_more(defined: Statement) -> bool:
    """Whether the line goes on to a question, another equation or a call to fill in."""
    body = defined.body.rstrip("=? ")
    if (" " in defined.name and body.startswith(_PREFIXED_CALLS)) or re.match(_VALUE_THEN_QUESTION, body):
        return True
    equals = re.search(r"(?<![<>=!])=(?![=>])", body)
    if not equals or body.lower().startswith("solve"):
        return False
    before = body[: equals.start()]
    return before.count("(") <= before.count(")") and before.count('"') % 2 == 0


def _is_equation(formula: Statement, scope: Scope) -> bool:
    """`sqrt(x) = x - 2`, or `f(x) = 10` once f has a meaning."""
    if formula.name not in scope and formula.name not in notation.BARE:
        return False
    if not any(_mentions(formula, parameter) for parameter in formula.parameters):
        return bool(formula.parameters)
    is_textbook = formula.name in notation.BARE or formula.name == "abs"
    return is_textbook and formula.name not in scope.formulas and _UNKNOWNS.issuperset(formula.parameters)


def _mentions(statement: Statement, name: str) -> bool:
    """The x of `8 x 7` is a sign."""
    body = re.sub(r"(?<=\d)\s*x\s*(?=\d)", "*", statement.body)
    return bool(re.search(rf"(?<![^\W\d]){re.escape(name)}(?!\w)", body))
