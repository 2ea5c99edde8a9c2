"""The editor's window, status bar and keys."""

import asyncio
import os
from collections.abc import Callable
from typing import NamedTuple

from prompt_toolkit import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition, has_completions, has_selection, is_searching
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import (
    BufferControl,
    Dimension,
    Float,
    FloatContainer,
    FormattedTextControl,
    HSplit,
    Layout,
    NumberedMargin,
    Window,
)
from prompt_toolkit.layout.menus import CompletionsMenu
from prompt_toolkit.layout.processors import TabsProcessor
from prompt_toolkit.search import SearchDirection, do_incremental_search, start_search
from prompt_toolkit.styles import Style
from prompt_toolkit.widgets import SearchToolbar

from curious.cli.editor.file import TextFile
from curious.cli.editor.margin import ResultMargin
from curious.cli.editor.worker import Worker
from curious.cli.notebook import cause
from curious.cli.output import printable, wrapped
from curious.cli.shell.editing import STYLES, Highlighter, NameCompleter
from curious.engine.answering.calculator import Calculator
from curious.engine.answering.reply import Status
from curious.engine.conversation.notebook import check_length
from curious.engine.conversation.outcome import Outcome
from curious.engine.system.errors import CuriousError

STATUS_ROWS = 2
PROGRESS_SECONDS = 0.15
LAST_LINE_SECONDS = 2.0
KEYS = "^S save  ^Q quit  ^F find  ^Z undo  ^Y redo  Tab complete"
_STYLE = {
    **STYLES,
    **dict.fromkeys(("line-number", "rule", "stale"), "ansibrightblack"),
    **dict.fromkeys(("result.unsure", "result.clarify", "result.decline"), "ansiyellow"),
    "line-number.current": "bold ansidefault",
    "result.answer": "ansigreen",
    "result.error": "ansired",
    "sum": "bold underline",
    "bar": "reverse",
    "question": "bold ansiyellow",
}


class Question(NamedTuple):
    text: str
    answers: dict[str, Callable[[], object]]  # by key; any other key lets the matter drop


class Editor:
    def __init__(self, file: TextFile, calculator: Calculator) -> None:
        self._file = file
        self._question: Question | None = None
        self._notice = ""
        self._described: tuple[Outcome | None, str] = (None, "")
        self.worker = Worker(calculator, lambda: self.app.invalidate())
        self.buffer = Buffer(
            document=Document(file.text, 0),
            completer=NameCompleter(lambda: self.worker.scope),
            on_text_changed=self._changed,
            on_cursor_position_changed=lambda _: self._tell(""),
        )
        check_length(file.text.removesuffix("\n").split("\n"))
        self._changed(self.buffer)
        self.app: Application[None] = Application(
            self._layout(),
            Style.from_dict(_STYLE),
            key_bindings=self._keys(),
            full_screen=True,
            after_render=lambda _: self.worker.start(),
        )
        self.app.ttimeoutlen = self.app.timeoutlen = 0.1

    def run(self) -> None:
        def show_progress() -> None:
            self.app.create_background_task(self._show_progress())

        self.app.run(pre_run=show_progress)
        if not self.worker.stop(LAST_LINE_SECONDS):
            os._exit(0)  # the usual way out would crash if that thread is inside the network's runtime

    @property
    def _is_modified(self) -> bool:
        return self.buffer.text != self._file.text

    def _changed(self, buffer: Buffer) -> None:
        lines = buffer.document.lines
        self.worker.update(lines if lines[-1] else lines[:-1])
        self._tell("")

    def _tell(self, notice: str) -> None:
        self._notice = notice

    async def _show_progress(self) -> None:
        while True:
            await asyncio.sleep(PROGRESS_SECONDS)
            if self.worker.is_busy:
                self.app.invalidate()

    def _layout(self) -> Layout:
        search = SearchToolbar(ignore_case=True, forward_search_prompt="Find: ", backward_search_prompt="Find back: ")
        control = BufferControl(
            self.buffer,
            input_processors=[TabsProcessor(8, " ", " ")],
            lexer=Highlighter(lambda: self.worker.scope),
            search_buffer_control=search.control,
            preview_search=True,
        )
        text = Window(
            control, wrap_lines=True, left_margins=[NumberedMargin()], right_margins=[ResultMargin(self.worker)]
        )
        bar = Window(FormattedTextControl(self._bar), height=1, style="class:bar")
        status = Window(FormattedTextControl(self._status), height=Dimension.exact(STATUS_ROWS))
        menu = Float(CompletionsMenu(max_height=8), xcursor=True, ycursor=True)
        return Layout(FloatContainer(HSplit([text, bar, status, search]), [menu]), text)

    def _bar(self) -> str:
        width = self.app.output.get_size().columns
        title = printable(f" {self._file.path.name[-24:]}{' *' * self._is_modified}")
        keys = KEYS.split("  ")
        while keys and len(title) + len("  ".join(keys)) + 3 > width:
            keys.pop()
        return title + f"{'  '.join(keys)} ".rjust(width - len(title))

    def _status(self) -> StyleAndTextTuples:
        text, style = self._said()
        width = self.app.output.get_size().columns
        rows = list(wrapped([(" " + printable(text[: width * STATUS_ROWS]), "")], width - 1))
        shown = ["".join(piece for piece, _ in row) for row in rows[:STATUS_ROWS]]
        return [(style, "\n".join(shown) + "…" * (len(rows) > STATUS_ROWS or len(text) > width * STATUS_ROWS))]

    def _said(self) -> tuple[str, str]:
        if notice := (self._question and self._question.text) or self._notice or self.worker.problem:
            return notice, "class:question"
        outcome, is_current = self.worker.outcome(self.buffer.document.cursor_position_row)
        if outcome is None or outcome.reply is None or not is_current:
            return "", ""
        is_answer = outcome.reply.status is Status.ANSWER
        if self._described[0] is not outcome:
            self._described = (outcome, outcome.reply.text if is_answer else cause(outcome))
        return self._described[1], "" if is_answer else f"class:result.{outcome.reply.status}"

    def _save(self, then: Callable[[], object] = lambda: None, *, overwrite: bool = False) -> None:
        try:
            if not overwrite and self._file.changed_outside:
                text = f"{self._file.path.name} was changed outside. Overwrite it? (y/n)"
                self._question = Question(text, {"y": lambda: self._save(then, overwrite=True)})
                return
            self._file.save(self.buffer.text)
        except CuriousError as error:
            self._tell(str(error))
            return
        self._tell(f"Saved {self._file.path}.")
        then()

    def _quit(self) -> None:
        if not self._is_modified:
            self.app.exit()
            return
        text = "Save before leaving? y saves, n discards the changes, Esc stays."
        self._question = Question(text, {"y": lambda: self._save(self.app.exit), "n": self.app.exit})

    def _answer(self, event: KeyPressEvent) -> None:
        question, self._question = self._question, None
        if question and (act := question.answers.get(event.data.lower())):
            act()

    def _complete(self, event: KeyPressEvent) -> None:
        """Tab also ends a label, so it completes only where there is something to complete."""
        completions = list(self.buffer.completer.get_completions(self.buffer.document, CompleteEvent()))
        if self.buffer.complete_state:
            self.buffer.complete_next()
        elif len(completions) == 1:
            self.buffer.apply_completion(completions[0])
        elif completions:
            self.buffer.start_completion(select_first=True)
        else:
            self.buffer.insert_text("\t")

    def _keys(self) -> KeyBindings:
        keys = KeyBindings()
        asking = Condition(lambda: self._question is not None)
        editing = ~asking & ~is_searching
        keys.add("<any>", filter=asking, eager=True)(self._answer)
        keys.add("c-s", filter=~asking, eager=True)(lambda _: self._save())
        keys.add("c-q", filter=~asking, eager=True)(lambda _: self._quit())
        keys.add("c-c", filter=editing)(lambda _: self._tell("Ctrl-Q leaves."))
        keys.add("c-z", filter=editing, save_before=lambda _: False)(lambda _: self.buffer.undo())
        keys.add("c-y", filter=editing, save_before=lambda _: False)(lambda _: self.buffer.redo())
        keys.add("c-f", filter=editing)(lambda _: start_search(direction=SearchDirection.FORWARD))
        keys.add("c-f", filter=is_searching)(lambda _: do_incremental_search(SearchDirection.FORWARD))
        keys.add("tab", filter=editing)(self._complete)
        keys.add("enter", filter=editing & has_completions)(lambda _: setattr(self.buffer, "complete_state", None))
        # prompt-toolkit's own arrows stop at the ends of a line.
        keys.add("left", filter=editing & ~has_selection)(lambda _: self._move(-1))
        keys.add("right", filter=editing & ~has_selection)(lambda _: self._move(1))
        return keys

    def _move(self, step: int) -> None:
        self.buffer.cursor_position += step
