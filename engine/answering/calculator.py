"""One question in, one reply out: parse, predict where the line is English, run."""

import re
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, nullcontext, suppress
from contextvars import ContextVar
from functools import cached_property, partial
from typing import TYPE_CHECKING, NoReturn

from curious.engine.answering.lines import Parsed, labelled, parse_line, texts_of
from curious.engine.answering.reply import Reply, Status
from curious.engine.answering.response import Responder, comma_notes, decline
from curious.engine.answering.settings import fixed_time, read_settings
from curious.engine.language.scope import Binding, Formula, Scope
from curious.engine.networks.devices import Device
from curious.engine.parsing.tokens import Token
from curious.engine.system.errors import CuriousError, SetupError
from curious.engine.system.home import data_file
from curious.engine.system.memory import without_collecting
from curious.engine.system.records import replace
from curious.functions import REGISTRY, Function, LimitError
from curious.functions.context import Context, context
from curious.functions.values.protocol import DEFAULT_DIGITS

if TYPE_CHECKING:
    from datetime import datetime
    from pathlib import Path

    from curious.engine.learner.reader import Reader

RATES_FILE = "rates.csv"
_LONG_LINE = 20_000
_ENGLISH = r"[A-Za-z\dπ]"
_answering: ContextVar["Calculator"] = ContextVar("answering")


class Calculator:
    """The network is loaded by the first question that needs it."""

    def __init__(
        self,
        *,
        digits: int | None = None,
        pack: str | None = None,
        checkpoint: "Path | None" = None,
        device: Device | str = Device.AUTO,
        sentences: bool = True,
        now: "str | datetime | None" = None,
        may_update_pack: bool = True,
    ) -> None:
        self.settings, self._rates_file, self._now = read_settings(), data_file(RATES_FILE), fixed_time(now)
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
        with self.in_context(), without_collecting() if len(question) > _LONG_LINE else nullcontext():
            return self._answer(question, {}, scope, responder)

    def ask_all(self, questions: Iterable[str]) -> Iterator[Reply]:
        """The reply to each question by itself. The network reads them together, which is faster."""
        scope, responder, listed = Scope(self.functions), self.responder(), list(questions)
        with self.in_context() as shared:
            parsed = {text: parse_line(text, scope) for question in listed for text in texts_of(question)}
        if english := [line.english for line in parsed.values() if isinstance(line, Parsed) and line.english]:
            with suppress(CuriousError):  # each reply will name the fault
                self.reader.read_ahead(english, sentences=self.sentences)
        for question in listed:
            with self.in_context(shared.now):
                reply = self._answer(question, parsed, scope, responder)
            yield reply

    def is_english(self, question: str) -> bool:
        with self.in_context():
            line = parse_line(question, Scope(self.functions), only_notation=True)
        return isinstance(line, Parsed) and not line.typed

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

    def _answer(self, question: str, parsed: Mapping[str, Parsed | Reply], scope: Scope, responder: Responder) -> Reply:
        def ask_plainly(text: str) -> Reply:
            return self._respond(text, parsed.get(text) or parse_line(text, scope), scope, responder)

        if (statement := labelled(question)) is None:
            return ask_plainly(question)
        from curious.engine.answering.labels import ask_whole_first

        return ask_whole_first(statement, ask_plainly)

    def _respond(self, question: str, line: Parsed | Reply, scope: Scope, responder: Responder) -> Reply:
        if isinstance(line, Reply):
            return line
        try:
            if line.english is not None:
                from curious.engine.answering.lead_ins import after_lead_in, notation_first

                as_english = partial(self._english, line.text, line.english, scope, responder)
                if notation := after_lead_in(line.text, scope):
                    reply = notation_first(self._respond(question, notation, scope, responder), notation, as_english)
                else:
                    reply = as_english()
            elif line.typed:
                reply = responder.run(line.text, line.typed.program, tokens=line.lexed.tokens)
                if line.typed.decimal_commas:
                    reply = replace(reply, notes=reply.notes + comma_notes(line.typed.decimal_commas))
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
