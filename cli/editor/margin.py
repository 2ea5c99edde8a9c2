"""The results beside the text."""

from collections.abc import Callable

from prompt_toolkit.application import get_app
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.layout import Margin, UIContent, WindowRenderInfo

from curious.cli.editor.worker import Worker
from curious.cli.notebook import marked
from curious.cli.output import cell_width, printable
from curious.engine.answering.reply import Reply, Status
from curious.engine.system.records import replace
from curious.engine.system.shortening import shortened

NARROWEST, WIDEST = 14, 38
_RULE = " │ "


class ResultMargin(Margin):
    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._shown: dict[tuple[int, int], tuple[Reply, str]] = {}  # a huge value is not written out for every key

    def get_width(self, get_ui_content: Callable[[], UIContent]) -> int:
        return max(NARROWEST, min(WIDEST, get_app().output.get_size().columns * 2 // 5))

    def create_margin(self, window_render_info: WindowRenderInfo, width: int, height: int) -> StyleAndTextTuples:
        room, rows = width - len(_RULE) - 1, window_render_info.displayed_lines
        earlier, self._shown = self._shown, {}
        fragments: StyleAndTextTuples = []
        for at in range(height):
            fragments.append(("class:rule", _RULE))
            is_first_row = at < len(rows) and (at == 0 or rows[at] != rows[at - 1])
            outcome, is_current = self._worker.outcome(rows[at]) if is_first_row else (None, False)
            if outcome and (reply := outcome.reply):
                key = (id(reply), room)
                text = (self._shown.setdefault(key, earlier.get(key) or (reply, _fitted(reply, room))))[1]
                style = f"class:result.{reply.status}" if is_current else "class:stale"
                fragments += [("", " " * (room - cell_width(text))), (style + " class:sum" * outcome.is_total, text)]
            fragments.append(("", "\n"))
        return fragments


def _fitted(reply: Reply, room: int) -> str:
    """An answer that is too wide loses digits, and says so, before it loses its unit."""
    text = marked(reply, room)[0]
    if reply.status is Status.ANSWER:
        fewer = (marked(replace(reply, digits=digits), room)[0] for digits in (9, 6, 4) if digits < reply.digits)
        text = text if cell_width(text) <= room else next((t for t in fewer if cell_width(t) <= room), text)
    return shortened(printable(text[: room + 1]), room)
