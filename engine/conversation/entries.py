"""A notebook's entries that have no colon: `Groceries $350`, `Phone - $45`, and items after a bullet."""

import re
from contextlib import suppress

from curious.engine.answering.labels import is_operation
from curious.engine.answering.lines import Parsed, parse_line
from curious.engine.answering.reply import Reply
from curious.engine.conversation.prose import check_spelling
from curious.engine.language.notation import NAMED_VALUES, function_named
from curious.engine.language.scope import Scope
from curious.engine.parsing.lexer import lex
from curious.engine.parsing.number_words import CURRENCIES
from curious.engine.parsing.quantities import read_quantity
from curious.engine.parsing.statements import Form, Statement
from curious.engine.parsing.tokens import Subtype, Tag
from curious.engine.system.errors import CuriousError

_MONEY = f"[{''.join(CURRENCIES)}]"
_WORD = r"[^\W\d_][^\W\d_]*+(?:['’&/-][^\W\d_]++)*+"
_ENTRY = (
    rf" *(?P<words>{_WORD}(?: +(?:& +)?{_WORD}){{0,4}})"
    rf"(?P<gap> +[-–—] +| +)(?P<amount>[-−]?{_MONEY}?\d[\d.,]*+[^-+*×÷^=?%(),]{{0,20}})"
)
_CLOCK = r"\d\d?(?::\d\d ?(?:[ap]m)?| ?[ap]m)"
_SHIFT = rf"(?i) *(?P<words>(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{{0,6}}) +(?={_CLOCK} *(?:[-–]|to) *{_CLOCK})"
_MOST_WORDS_BEFORE_A_COUNT = 3
# Words that do something to a value, or point at one. No label has them, and a line that goes on from another does.
_ACTING = frozenset(
    """add added adding plus minus less more times x multiply multiplied divide divided over subtract subtracted deduct
    remove take knock increase decrease reduce raise lower split shared between among convert percent off away
    it that this those these them ans answer result total subtotal what what's whats how instead again""".split()
)
_JOINING = frozenset(
    """of by to in into on at as for from with without and or but then now per each is was are be about than if try
    make use say actually sorry no oops up down after before until since a an""".split()
)


def has_bullet(line: str) -> bool:
    return line.lstrip()[:2] in ("- ", "* ", "• ")


def without_bullet(statement: Statement, *, may_list: bool) -> Statement:
    """Straight under a value, `- 3` and `* 3` go on from it. `may_list` says that there is none, or a list's."""
    if statement.form is not Form.QUESTION or statement.label or not has_bullet(statement.line):
        return statement
    mark, rest = statement.body[0], statement.body[1:].lstrip()
    is_factor = "%" in rest or (mark == "*" and not re.match(rf"{_MONEY}|{_WORD} +{_MONEY}?\d", rest))
    if not re.search(r"\d", rest) or (mark != "•" and (is_factor or not may_list)):
        return statement
    return statement._replace(label=mark, start=statement.line.index(mark) + 1)


def as_entry(statement: Statement, scope: Scope) -> Statement | None:
    """The line with its words as its label, if it is a few words that mean nothing here and then one amount."""
    line, start, end = statement.line, statement.start, len(statement.line[: statement.end].rstrip())
    if statement.name or not line[start:end].lstrip()[:1].isalpha() or statement.label.strip("-*•"):
        return None
    if shift := re.compile(_SHIFT).match(line, start, end):
        return statement._replace(label=shift["words"], start=shift.end())
    if not (match := re.compile(_ENTRY).fullmatch(line, start, end)) or not _is_label(match["words"], scope):
        return None
    entry = statement._replace(label=match["words"], start=match.start("amount"))
    names = (entry.label.split()[0], entry.label.replace(" ", "_"))
    if not is_money(entry) and any(_acts(name, scope) for name in names):
        return None
    if is_count(entry) and (match["gap"].strip() or len(entry.label.split()) > _MOST_WORDS_BEFORE_A_COUNT):
        return None
    with suppress(CuriousError):
        check_spelling(match["words"], scope, each_word=False)
        whole = parse_line(statement.question, scope)
        if _is_amount(match["amount"], scope) and not (isinstance(whole, Parsed) and whole.typed):
            return entry
    return None


def is_money(entry: Statement) -> bool:
    return re.search(_MONEY, entry.body) is not None


def is_count(entry: Statement) -> bool:
    """A bare whole number may belong to the name, as in "Room 12"."""
    return entry.body.isdecimal()


def names_a_step(reply: Reply, scope: Scope) -> bool:
    """Whether anything in the line could say what to do with the value above."""
    return (
        any(
            token.tag is Tag.UNIT
            or (token.is_symbol and token.text not in ".,!'’" and token.text not in CURRENCIES)
            or (token.is_word and (_acts(token.text, scope) or token.text.lower() in ("by", "per")))
            for token in reply.tokens
        )
        or reply.question.split()[0].lower() in _JOINING
    )


def _acts(word: str, scope: Scope) -> bool:
    word = word.lower()
    return word in _ACTING or is_operation(word) or function_named(word, scope.functions) is not None


def _is_label(label: str, scope: Scope) -> bool:
    words = label.lower().split()
    if len(label) == 1 or label in NAMED_VALUES or not _JOINING.isdisjoint((words[0], words[-1])):
        return False
    if any(word in _ACTING for word in words) or is_operation(words[0]) or is_operation("_".join(words)):
        return False
    tokens = lex(label, scope)
    return not any(scope.defines(t.text) or (t.number is not None and t.subtype is not Subtype.ORDINAL) for t in tokens)


def _is_amount(text: str, scope: Scope) -> bool:
    tokens = lex(text.lstrip("-−"), scope)
    quantity = read_quantity(tokens, 0, scope)
    return quantity[1] == len(tokens) if quantity else len(tokens) == 1 and tokens[0].number is not None
