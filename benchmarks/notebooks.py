"""Times notebooks: a key in the editor, and how the time grows with the number of lines.

    python benchmarks/notebooks.py

Times are of the processor, except a key's, which runs from the key to the end of its drawing.
"""

import asyncio
import io
import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from prompt_toolkit.application import create_app_session
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import PipeInput, create_pipe_input
from prompt_toolkit.output.vt100 import Vt100_Output

from curious.cli.editor.file import TextFile
from curious.cli.editor.screen import Editor
from curious.engine import Calculator, Session

KEYS = 60
SECONDS_BETWEEN_KEYS = 0.08
SCREEN = Size(rows=40, columns=120)


def budget(lines: int) -> str:
    """Every section rests on the first line."""
    sections = (
        f"# Month {n}\nrent {n} = base + €{n}\nfood: {n % 7 + 20} * €8.50\nwith_tip(€{n % 50 + 9})\n"
        "fuel: 412 km * €0.11/km\ngym: €39  # cancel?\ntotal\neach = total / 2\n\n\n"
        for n in range(lines // 10)
    )
    return "\n".join(["base = €950", "with_tip(x) = x + 10%", *"".join(sections).split("\n")[: lines - 2]])


def chain(lines: int) -> str:
    return "v0 = 1\n" + "".join(f"v{n} = v{n - 1} + {n % 9}\n" for n in range(1, lines))


def seconds_to_run(text: str) -> float:
    session, started = Session(), time.process_time()
    replies = session.run(text)
    assert all(reply.status == "answer" for reply in replies)
    return time.process_time() - started


def growth(name: str, write: Callable[[int], str], lines: int) -> None:
    short, long = min(seconds_to_run(write(lines // 10)) for _ in range(2)), seconds_to_run(write(lines))
    print(f"{name}: {lines // 10:,} lines {short:.2f} s, {lines:,} lines {long:.2f} s, {long / short:.1f} times")


async def type_into(editor: Editor, keyboard: PipeInput) -> list[float]:
    drawn, waits = asyncio.Event(), []
    running = asyncio.create_task(editor.app.run_async())
    while editor.worker.is_busy:
        await asyncio.sleep(0.1)
    editor.buffer.cursor_position = editor.buffer.text.index("\n")
    before = editor.buffer.text
    editor.app.after_render += lambda _: drawn.set() if editor.buffer.text != before else None
    for press in range(KEYS):
        await asyncio.sleep(SECONDS_BETWEEN_KEYS)
        before, started = editor.buffer.text, time.perf_counter()
        drawn.clear()
        keyboard.send_text("\x7f" if press % 2 else "7")
        await drawn.wait()
        waits.append(time.perf_counter() - started)
    editor.app.exit()
    await running
    editor.worker.stop(5)
    return waits


def key_times(lines: int) -> None:
    screen = Vt100_Output(io.StringIO(), lambda: SCREEN, enable_cpr=False)
    with tempfile.TemporaryDirectory() as folder, create_pipe_input() as keyboard, create_app_session(keyboard, screen):
        path = Path(folder) / "budget.txt"
        path.write_text(budget(lines), "utf-8")
        waits = asyncio.run(type_into(Editor(TextFile(path), Calculator(sentences=False)), keyboard))
    median, slow = statistics.median(waits), statistics.quantiles(waits, n=20)[-1]
    print(f"a key in {lines:,} lines: median {median * 1000:.1f} ms, 95th percentile {slow * 1000:.1f} ms")


if __name__ == "__main__":
    key_times(1000)
    growth("a budget", budget, 10_000)
    growth("a chain", chain, 50_000)
