"""Help while typing, in the shell and the editor: completion and highlighting."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.lexers import Lexer

from curious.engine.language.scope import Scope
from curious.engine.parsing.lexer import lex
from curious.engine.parsing.statements import TOTAL, Form, read_statement
from curious.engine.system.errors import CuriousError, Span
from curious.functions.tables.unit_rows import currencies, rows, spellings

LONGEST_HIGHLIGHTED = 2000
STYLES = {
    "number": "ansicyan",
    "variable": "ansimagenta",
    "label": "ansiblue",
    "heading": "bold",
    "comment": "ansibrightblack italic",
    "total": "bold",
}
_BEFORE_A_UNIT = r"(?:\d\s*|/\s*|\b(?:in|to|as|per|square|cubic)\s+)$"


class NameCompleter(Completer):
    """`commands` gives each slash command's usage and summary."""

    def __init__(self, scope: Callable[[], Scope], commands: Mapping[str, tuple[str, str]] = {}) -> None:
        self._scope, self._commands = scope, commands

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterable[Completion]:
        before = document.current_line_before_cursor[-200:]
        if self._commands and re.fullmatch(r"/\w*", before):
            for name, (usage, summary) in self._commands.items():
                if name.startswith(before):
                    yield Completion(name, -len(before), usage, summary)
            return
        scope = self._scope()
        yield from _variables(before, scope)
        if word := re.search(r"[^\W\d]\w*$", before):
            units = list(_units(word[0]))
            wants_unit = units and re.search(_BEFORE_A_UNIT, before[: word.start()])
            yield from units if wants_unit else [*_functions(word[0], scope), *units]


def _variables(before: str, scope: Scope) -> Iterator[Completion]:
    """A name of several words is completed from any of them."""
    typed = [before[word.start() :] for word in re.finditer(r"(?<![^\W\d])[^\W\d]", before)]
    for name, binding in list(scope.variables.items()):
        if start := next((text for text in typed if name.startswith(text)), None):
            yield Completion(name, -len(start), display_meta=binding.kind)


def _functions(start: str, scope: Scope) -> Iterator[Completion]:
    for name, formula in scope.formulas.items():
        if name.startswith(start):
            yield Completion(f"{name}(", -len(start), name, f"({', '.join(formula.parameters)})")
    for name, function in scope.functions.items():
        if name.startswith(start.lower()):
            yield Completion(f"{name}(", -len(start), name, function.signature.removeprefix(name))


def _units(start: str) -> Iterator[Completion]:
    return (
        Completion(word, -len(start), display_meta="unit")
        for word in _unit_words()
        if word.lower().startswith(start.lower())
    )


@cache
def _unit_words() -> list[str]:
    """One spelling of each unit: the others include common slips."""
    named = (next(iter(spellings(row.words[0].partition("~")[0]))) for row in rows().values() if row.words)
    return sorted({*named, *currencies()}, key=str.lower)


class Highlighter(Lexer):
    """Marks what the parser takes for a label, a comment, a value or a variable."""

    def __init__(self, scope: Callable[[], Scope]) -> None:
        self._scope = scope

    def lex_document(self, document: Document) -> Callable[[int], StyleAndTextTuples]:
        return lambda row: self._fragments(document.lines[row])

    def invalidation_hash(self) -> int:
        return id(self._scope().variables)

    def _fragments(self, line: str) -> StyleAndTextTuples:
        fragments: StyleAndTextTuples = []
        position = 0
        for style, (start, end) in _marks(line[:LONGEST_HIGHLIGHTED], self._scope()):
            fragments += [("", line[position:start]), (f"class:{style}", line[start:end])]
            position = end
        return [*fragments, ("", line[position:])]


def _marks(line: str, scope: Scope) -> Iterator[tuple[str, Span]]:
    statement = read_statement(line, scope)
    if statement.form is Form.HEADING:
        yield "heading", (0, len(line))
        return
    if statement.label:
        yield "label", (0, statement.name_span[0] if statement.name_span else statement.start)
    if statement.name_span:
        yield "variable", statement.name_span
    with suppress(CuriousError):
        for token in lex(statement.question, scope):
            if token.text in statement.parameters or scope.defines(token.text):
                yield "variable", token.span
            elif token.program is not None and not token.incidental:
                yield "number", token.span
            elif token.text.lower() == TOTAL:
                yield "total", token.span
    if statement.form is not Form.BLANK:
        yield "comment", (statement.end, len(line))
