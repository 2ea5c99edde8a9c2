"""The live preview under the prompt, computed off the typing thread."""

import threading
from collections.abc import Callable

from curious.cli.output import printable
from curious.cli.shell.conversation import Conversation
from curious.engine.answering.reply import Status
from curious.engine.language.printing import formula
from curious.engine.language.program import Call, Program, walk
from curious.functions import REGISTRY

PAUSE_SECONDS = 0.04
LONGEST_LINE = 2000
LONGEST_PREVIEW = 300
_WARM_UP = "half of ten"


class Preview:
    def __init__(self, conversation: Conversation, redraw: Callable[[], None]) -> None:
        self._conversation, self._redraw = conversation, redraw
        self._typed = threading.Event()
        self._line = ""
        self._ready = ("", "")  # a line, and its preview
        self._thread = threading.Thread(target=self._work, daemon=True)

    def start(self) -> None:
        if self._thread.ident is None:
            self._thread.start()

    def update(self, line: str) -> None:
        self._line = line
        if not line:
            self._ready = ("", "")
        self._typed.set()

    @property
    def text(self) -> str:
        line, text = self._ready
        return text if line == self._line else ""

    def _work(self) -> None:
        # The first English question loads the network, while the user is still typing theirs.
        self._conversation.session.preview(_WARM_UP)
        while self._typed.wait():
            self._typed.clear()
            if not self._typed.wait(PAUSE_SECONDS):
                line = self._line
                self._ready = (line, self._describe(line))
                self._redraw()

    def _describe(self, line: str) -> str:
        if not line.strip() or len(line) > LONGEST_LINE or "\n" in line or self._conversation.command_in(line):
            return ""
        reply = self._conversation.session.preview(line)
        if reply.status is Status.UNSURE:
            text = f"{reply.candidates[0].text(reply.digits)}  (not sure)"
        elif reply.status is Status.ERROR and reply.program and _calls_the_pack(reply.program):
            text = formula(reply.program)
        else:
            text = reply.text if reply.status is Status.ANSWER and reply.result is not None else ""
        return printable(text) if len(text) <= LONGEST_PREVIEW else ""


def _calls_the_pack(program: Program) -> bool:
    return any(isinstance(node, Call) and node.name not in REGISTRY for node in walk(program))
