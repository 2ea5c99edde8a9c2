"""One question in, one reply out: parse, predict where the line is English, run."""

import re
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, nullcontext, suppress
from contextvars import ContextVar
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, NoReturn

from flint import fmpq

from curious.engine.answering.reply import Reply, Status
from curious.engine.answering.response import Responder, comma_notes, decline
from curious.engine.answering.settings import fixed_time, read_settings
from curious.engine.evaluation.evaluator import evaluate
from curious.engine.language.program import Program
from curious.engine.language.scope import Binding, Formula, Scope
from curious.engine.networks.devices import Device
from curious.engine.parsing.prefixes import Prefixed, lex_prefixed
from curious.engine.parsing.tokens import Role, Token, Type
from curious.engine.parsing.typed import NoOperationError, Typed, parse_typed
from curious.engine.system.errors import CuriousError, SetupError
from curious.engine.system.home import data_folder
from curious.engine.system.memory import without_collecting
from curious.functions import REGISTRY, Function, LimitError
from curious.functions.context import Context, context
from curious.functions.values.protocol import DEFAULT_DIGITS
from curious.functions.values.showing import rational

if TYPE_CHECKING:
    from datetime import datetime

    from curious.engine.learner.reader import Reader
    from curious.engine.parsing.statements import Statement

MAX_LINE_BYTES = 2**20
RATES_FILE = "rates.csv"
_LONG_LINE = 20_000
_ASKS = r"(?i)\?\s*$|\b(how|what|what's|whats|which)\b"
_ENGLISH = r"[A-Za-z\dπ]"
_CONTROL = r"[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff]"
_answering: ContextVar["Calculator"] = ContextVar("answering")


class _Parsed(NamedTuple):
    """A typed expression, English, or else a statement with prefixed calls to fill in."""

    text: str
    lexed: Prefixed
    typed: Typed | None = None
    english: list[Token] | None = None


class Calculator:
    """The network is loaded by the first question that needs it."""

    def __init__(
        self,
        *,
        digits: int | None = None,
        pack: str | None = None,
        checkpoint: Path | None = None,
        device: Device | str = Device.AUTO,
        sentences: bool = True,
        now: "str | datetime | None" = None,
        may_update_pack: bool = True,
    ) -> None:
        folder = data_folder()
        self.settings, self._rates_file, self._now = read_settings(folder), folder / RATES_FILE, fixed_time(now)
        self.digits = digits or self.settings.digits or DEFAULT_DIGITS
        self.sentences, self.checkpoint, self.device = sentences, checkpoint, Device(device)
        self.functions: Mapping[str, Function] = REGISTRY
        self.setup_error: SetupError | None = None  # what kept the network from reading an earlier question
        self.pack, self._may_update_pack = None, may_update_pack and checkpoint is None
        if pack is not None:
            from curious.engine.packs.store import open_pack

            self.pack = open_pack(pack)
            self.functions = {**REGISTRY, **self.pack.functions()}

    @cached_property
    def reader(self) -> "Reader":
        from curious.engine.learner.checkpoint import Checkpoint
        from curious.engine.learner.runtime import open_runtime

        self.update_pack()
        checkpoint = Checkpoint.find(self.checkpoint)
        if self.pack:
            self.pack.check_base(checkpoint.settings)
            checkpoint = Checkpoint(checkpoint.encoder_folder, self.pack.folder, self.pack.settings)
        runtime = open_runtime(checkpoint, self.device)
        from curious.engine.learner.reader import Reader  # while the graphs open on other cores

        return Reader.on(runtime, checkpoint)

    def update_pack(self) -> None:
        """Relearns a pack that was made for an earlier release's weights. It is tried once."""
        if self.pack and self._may_update_pack:
            from curious.engine.learner.checkpoint import Checkpoint
            from curious.engine.packs.relearning import relearned

            self._may_update_pack = False
            if self.pack.is_outdated(base := Checkpoint.find().settings):
                self.pack = relearned(self.pack, base["fingerprint"])

    @contextmanager
    def in_context(self, now: float | None = None) -> Iterator[Context]:
        """Gives parsing and evaluation the settings and one moment. Inside another such block it keeps that one's."""
        if _answering.get(None) is self:
            yield context.get()
            return
        now = self._now if now is None else now
        entered = context.set(Context(time.time() if now is None else now, self.settings, self._rates_file))
        answering = _answering.set(self)
        try:
            yield context.get()
        finally:
            _answering.reset(answering)
            context.reset(entered)

    def ask(
        self,
        question: str,
        variables: Mapping[str, Binding] | None = None,
        *,
        formulas: Mapping[str, Formula] | None = None,
        preview: bool = False,
    ) -> Reply:
        """Never raises for a bad question: that is a reply with the status `error`."""
        responder = self.responder(preview=preview)
        scope = Scope(responder.functions, variables or {}, formulas or {})

        def ask_plainly(text: str) -> Reply:
            return self._respond(text, _parse(text, scope), scope, responder)

        with self.in_context(), without_collecting() if len(question) > _LONG_LINE else nullcontext():
            if (statement := _labelled(question)) is None:
                return ask_plainly(question)
            from curious.engine.answering.labels import ask_whole_first

            return ask_whole_first(statement, ask_plainly)

    def ask_all(self, questions: Iterable[str]) -> Iterator[Reply]:
        """The reply to each question by itself. On a GPU the network reads them together."""
        scope, responder = Scope(self.functions), self.responder()
        with self.in_context() as shared:
            parsed = [(question, None if _labelled(question) else _parse(question, scope)) for question in questions]
        if english := [line.english for _, line in parsed if isinstance(line, _Parsed) and line.english]:
            with suppress(CuriousError):  # each reply will name the fault
                self.reader.read_ahead(english, sentences=self.sentences)
        for question, line in parsed:
            with self.in_context(shared.now):
                reply = self.ask(question) if line is None else self._respond(question, line, scope, responder)
            yield reply

    def responder(self, *, preview: bool = False) -> Responder:
        return Responder(self._inert_functions if preview else self.functions, self.digits, preview)

    @cached_property
    def _inert_functions(self) -> Mapping[str, Function]:
        """A pack's code may do anything, so it does not run on a line that is still being typed."""

        def refuse(*_: object) -> NoReturn:
            raise LimitError("a pack's code is not previewed")

        return {
            name: function if REGISTRY.get(name) is function else function._replace(implementation=refuse)
            for name, function in self.functions.items()
        }

    def _respond(self, question: str, line: _Parsed | Reply, scope: Scope, responder: Responder) -> Reply:
        if isinstance(line, Reply):
            return line
        try:
            if line.english is not None:
                reply = self._english(line.text, line.english, scope, responder)
            elif line.typed:
                reply = responder.run(line.text, line.typed.program)
                notes = reply.notes + comma_notes(line.typed.decimal_commas)
                reply = replace(reply, tokens=line.lexed.tokens, notes=notes)
            else:
                reply = replace(responder.render(line.text, line.lexed.calls), tokens=line.lexed.tokens)
        except CuriousError as error:
            if isinstance(error, SetupError):
                self.setup_error = error
            return Reply.failure(question, error)
        return reply if line.text is question else replace(reply, question=question)

    def _english(self, question: str, tokens: list[Token], scope: Scope, responder: Responder) -> Reply:
        if not re.search(_ENGLISH, question):
            return Reply(question, Status.DECLINE, decline(question, self.functions), tokens=tokens)
        reader = self.reader
        from curious.engine.answering.english import english_reply

        return english_reply(question, tokens, scope, reader, responder, sentences=self.sentences)


def _labelled(question: str) -> "Statement | None":
    """The line's parts, if it has a label or a comment."""
    if not (":" in question or "#" in question or "\t" in question) or len(question) > MAX_LINE_BYTES:
        return None
    from curious.engine.parsing.statements import read_layout

    statement = read_layout(question)
    return statement if question.strip() and (statement.label or statement.end < len(question)) else None


def _parse(question: str, scope: Scope) -> _Parsed | Reply:
    def value_of(program: Program) -> fmpq | None:
        return rational(evaluate(program, scope.functions).value)

    try:
        check_line(question)
        text, lexed = question, lex_prefixed(question, scope, value_of=value_of)
        while len(lexed.tokens) == 1 and lexed.tokens[0].type is Type.STRING and not lexed.calls:
            # A spreadsheet or a shell left its quotes on. Spaces in their place keep the spans right.
            start, end = lexed.tokens[0].span
            text = f"{text[:start]} {text[start + 1 : end - 1]} "
            check_line(text)
            lexed = lex_prefixed(text, scope, value_of=value_of)
        if _is_statement(text, lexed):
            return _Parsed(text, lexed)
        if typed := parse_typed(lexed.tokens, scope):
            return _Parsed(text, lexed, typed)
        from curious.engine.parsing.english import english_tokens

        return _Parsed(text, lexed, english=english_tokens(text, lexed.tokens, scope))
    except NoOperationError as error:
        return Reply(question, Status.DECLINE, str(error))
    except CuriousError as error:
        return Reply.failure(question, error)


def check_line(line: str) -> None:
    if len(line.encode(errors="replace")) > MAX_LINE_BYTES:
        raise CuriousError("This line is past the limit of 1 MB.")
    if not line.isprintable() and (match := re.search(_CONTROL, line)):
        cause = "a byte that is not UTF-8" if match[0] >= "\ud800" else f"a control character (U+{ord(match[0]):04X})"
        raise CuriousError(f"The question holds {cause}.", match.span())
    if not line.strip(" \t\n\r\f\v\ufeff\u200b"):
        raise CuriousError("The question is empty. Try “area of a circle with radius 3”.")


def _is_statement(question: str, lexed: Prefixed) -> bool:
    """Whether the line only wants its prefixed calls filled in, and is not a question that holds some."""
    roles = {call.role for call in lexed.calls}
    if not roles:
        return False
    if len(lexed.tokens) == 1 or roles & {Role.REPRESENT, Role.PLACEHOLDER}:
        return True
    after_equals = any(a.text == "=" and b in lexed.calls for a, b in zip(lexed.tokens, lexed.tokens[1:], strict=False))
    in_prose = Role.EXECUTE in roles and any(token.is_word for token in lexed.tokens)
    return after_equals or (in_prose and not re.search(_ASKS, question))
