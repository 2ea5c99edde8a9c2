"""Works the notebook out in a thread of its own, so that typing never waits."""

import gc
import sys
import threading
from collections.abc import Callable, Sequence

from curious.engine.answering.calculator import Calculator
from curious.engine.conversation.notebook import LiveNotebook
from curious.engine.conversation.outcome import Outcome
from curious.engine.language.scope import Scope
from curious.engine.system.errors import CuriousError

PAUSE_SECONDS = 0.03  # after a key, so that it is drawn first
# A key waits for the interpreter several times, and for any collection of garbage, so both are kept short.
SECONDS_A_TURN, COLLECTION_THRESHOLDS = 0.0005, (5000, 10, 1000)


class Worker:
    def __init__(self, calculator: Calculator, redraw: Callable[[], None]) -> None:
        self._notebook, self._redraw = LiveNotebook(calculator), redraw
        self._lines: Sequence[str] = ()
        self._pass: tuple[Sequence[str], list[Outcome]] = (self._lines, [])  # it grows as the lines are worked out
        self._earlier: dict[str, Outcome] = {}  # by the line's text
        self._changed, self._stopping = threading.Event(), False
        self._thread = threading.Thread(target=self._work, daemon=True)
        self.problem = ""

    @property
    def scope(self) -> Scope:
        return self._notebook.sheet.scope

    @property
    def is_busy(self) -> bool:
        lines, outcomes = self._pass
        return not self.problem and (lines is not self._lines or len(outcomes) < len(lines))

    def start(self) -> None:
        if self._thread.ident is None:
            sys.setswitchinterval(SECONDS_A_TURN)
            gc.set_threshold(*COLLECTION_THRESHOLDS)
            self._thread.start()

    def stop(self, seconds: float) -> bool:
        """Whether the line in hand was finished in time."""
        self._stopping = True
        self._changed.set()
        if self._thread.ident is not None:
            self._thread.join(seconds)
        return not self._thread.is_alive()

    def update(self, lines: Sequence[str]) -> None:
        self._lines = lines
        self._changed.set()

    def outcome(self, row: int) -> tuple[Outcome | None, bool]:
        """The line's outcome, and whether it is up to date. Until it is, that of the same text before serves."""
        lines, outcomes = self._pass
        if lines is self._lines and row < len(outcomes):
            return outcomes[row], True
        text = self._lines[row] if row < len(self._lines) else ""
        is_unmoved = row < len(outcomes) and lines[row] == text
        return outcomes[row] if is_unmoved else self._earlier.get(text), False

    def _work(self) -> None:
        while self._changed.wait() and not self._stopping:
            self._changed.clear()
            if not self._changed.wait(PAUSE_SECONDS):
                self._work_out(self._lines)
                self._redraw()

    def _work_out(self, lines: Sequence[str]) -> None:
        outcomes: list[Outcome] = []
        self._pass, self.problem = (lines, outcomes), ""
        try:
            for outcome in self._notebook.update(lines):
                outcomes.append(outcome)
                if self._changed.is_set():
                    return
        except Exception as error:  # even a fault of our own must not cost the user their text
            self.problem = str(error) if isinstance(error, CuriousError) else f"Line {len(outcomes) + 1}: {error!r}"
        self._earlier = dict(zip(lines, outcomes, strict=False))
