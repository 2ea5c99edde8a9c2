"""Help while typing: completion, highlighting and history."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import FileHistory
from prompt_toolkit.lexers import Lexer

from curious.cli.shell.conversation import Conversation
from curious.engine.language.scope import Scope
from curious.engine.parsing.lexer import lex
from curious.engine.system.errors import CuriousError

LONGEST_HIGHLIGHTED = 2000


class NameCompleter(Completer):
    def __init__(self, conversation: Conversation) -> None:
        self.conversation = conversation

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterable[Completion]:
        session, before = self.conversation.session, document.text_before_cursor
        if re.fullmatch(r"/\w*", before):
            for name, command in self.conversation.commands.items():
                if name.startswith(before):
                    yield Completion(name, -len(before), f"{name} {command.usage}", command.summary)
        elif match := re.search(r"[^\W\d]\w*$", before[-80:]):
            for name, binding in session.variables.items():
                if name.startswith(match[0]):
                    yield Completion(name, -len(match[0]), display_meta=binding.kind)
            for name, function in session.calculator.functions.items():
                if name.startswith(match[0].lower()):
                    yield Completion(f"{name}(", -len(match[0]), name, function.signature.removeprefix(name))


class NumberHighlighter(Lexer):
    """Marks what the parser takes for a number, a string or a variable."""

    def __init__(self, conversation: Conversation) -> None:
        self.session = conversation.session

    def lex_document(self, document: Document) -> Callable[[int], StyleAndTextTuples]:
        return lambda row: self._fragments(document.lines[row])

    def _fragments(self, line: str) -> StyleAndTextTuples:
        scope = Scope(self.session.calculator.functions, self.session.variables)
        fragments: StyleAndTextTuples = []
        position = 0
        with suppress(CuriousError):
            for token in lex(line[:LONGEST_HIGHLIGHTED], scope):
                if token.program is not None or token.text in scope.variables:
                    start, end = token.span
                    style = "class:variable" if token.program is None else "class:number"
                    fragments += [("", line[position:start]), (style, line[start:end])]
                    position = end
        return [*fragments, ("", line[position:])]


class SafeHistory(FileHistory):
    """A history file that cannot be used costs only the history. Entries are appended, so shells can share it."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.problem = ""
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(mode=0o600)
            path.open("ab").close()
        except OSError as error:
            self.problem = f"History will not be saved: cannot write {path} ({error.strerror})."

    def load_history_strings(self) -> Iterable[str]:
        try:
            return super().load_history_strings()
        except OSError:
            return []

    def store_string(self, string: str) -> None:
        with suppress(OSError, UnicodeError):
            super().store_string(string)
