"""The paper's figure 3 as SVG: each task's error above, and its share of the samples below."""

from collections.abc import Iterator, Sequence
from html import escape
from typing import Literal

from curious.engine.training.multiplier.seq2seq_trainer import Moment

WIDTH, HEIGHT = 640, 460
LEFT, RIGHT, PANEL_HEIGHT = 56, 510, 150
MOST_POINTS = 120
COLOURS = {"end to end": "#000000", "sum": "#d55e00"}
ROW_COLOURS = ("#0072b2", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#999999")


def figure_3(title: str, history: Sequence[Moment]) -> str:
    count = min(len(history), MOST_POINTS)
    moments = [history[round(i * (len(history) - 1) / max(count - 1, 1))] for i in range(count)]
    colours = {task: COLOURS.get(task) or ROW_COLOURS[i] for i, task in enumerate(moments[0]["errors"])}
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" viewBox="0 0 {WIDTH} {HEIGHT}" '
        'font-family="sans-serif" font-size="12">',
        f"<title>{escape(title)}</title>",
        f'<rect width="{WIDTH}" height="{HEIGHT}" fill="white"/>',
        _text(LEFT, 20, title),
        *_panel("Error on training pairs", 56, moments, "errors", colours),
        *_panel("Share of the samples", 264, moments, "shares", colours),
        _text((LEFT + RIGHT) / 2, HEIGHT - 10, "Samples", "middle"),
    ]
    for index, (task, colour) in enumerate(colours.items()):
        y = 62 + 18 * index
        parts += [
            f'<path d="M{RIGHT + 16} {y}h20" stroke="{colour}" stroke-width="2"/>',
            _text(RIGHT + 42, y + 4, task),
        ]
    return "\n".join([*parts, "</svg>\n"])


def _panel(
    label: str, top: int, moments: Sequence[Moment], key: Literal["errors", "shares"], colours: dict[str, str]
) -> Iterator[str]:
    total = max(moments[-1]["samples"], 1)

    def x(fraction: float) -> float:
        return LEFT + fraction * (RIGHT - LEFT)

    def y(fraction: float) -> float:
        return top + (1 - fraction) * PANEL_HEIGHT

    yield _text(LEFT, top - 10, label)
    for tick in (0, 0.25, 0.5, 0.75, 1):
        yield f'<path d="M{LEFT} {y(tick):g}H{RIGHT}" stroke="#ddd"/>'
        yield _text(LEFT - 6, y(tick) + 4, f"{tick:.0%}", "end")
        yield _text(x(tick), y(0) + 16, _short(tick * total), "middle")
    for task, colour in colours.items():
        points = " ".join(f"{x(moment['samples'] / total):.1f},{y(moment[key][task]):.1f}" for moment in moments)
        yield f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="1.5"/>'


def _text(x: float, y: float, text: str, anchor: str = "start") -> str:
    return f'<text x="{x:g}" y="{y:g}" text-anchor="{anchor}">{escape(text)}</text>'


def _short(count: float) -> str:
    unit, suffix = (1e6, "M") if count >= 999_500 else (1e3, "k") if count >= 999.5 else (1, "")
    return f"{count / unit:.3g}{suffix}"
