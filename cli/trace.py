"""Showing a multiplication as it would stand on paper."""

import os
import shutil
import sys
import time
from collections.abc import Iterator

import typer

from curious.engine.multiplier import Multiplication, Step
from curious.engine.multiplier.operands import bare_digits

STEP_PAUSE, ALL_PAUSES = 0.3, 2.0  # seconds
MARGIN = 3  # left of the digits, for a sign and a bracket
FEWEST_COLUMNS = 10


def show_trace(result: Multiplication) -> None:
    """Print the network's lines and then the product: step by step in a terminal, at once in a pipe."""
    a, b = bare_digits(result.a), bare_digits(result.b)
    notes = [_note(step, a, b, result.end_to_end) for step in result.steps]
    width = len(result.steps[0].result)
    blocks = _blocks(width, max(map(len, ["carries", *notes])))
    pause = min(STEP_PAUSE, ALL_PAUSES / len(notes) / len(blocks)) if sys.stdout.isatty() else 0
    for block in blocks:
        if len(blocks) > 1:
            typer.echo(_style(f"Columns {width - block.start} to {width - block.stop + 1} from the right", dim=True))
        rule = " " + "─" * (MARGIN - 1 + block.stop - block.start)
        typer.echo(f"   {a.zfill(width)[block]}\n × {b.zfill(width)[block]}\n{rule}")
        for step, note in zip(result.steps, notes, strict=True):
            idle = step.kind == "row" and not (step.carry[block] + step.result[block]).strip("0")
            if len(blocks) > 1 and idle and step.correct:
                continue
            time.sleep(pause)
            if step.kind != "row" and not result.end_to_end:
                typer.echo(rule)
            typer.echo("\n".join(_step_lines(step, note, block)))
        typer.echo()
    show_product(result)


def sheet_lines(result: Multiplication) -> list[str]:
    """The network's rows and their sum as plain text, or nothing if it got any of them wrong."""
    if not all(step.correct for step in result.steps):
        return []
    a, b = bare_digits(result.a), bare_digits(result.b)
    width = len(result.steps[-1].result.lstrip("0"))
    rule = "─" * (width + 2)
    lines = [f"  {a:>{width}}", f"× {b:>{width}}   as the multiplier network writes it", rule]
    for step in result.steps:
        if step.kind != "subtotal":
            sign = "+" if step.kind == "row" and step.rows > 1 else " "
            lines += [rule] * (step.kind == "sum")
            lines.append(f"{sign} {step.result.lstrip('0') or '0':>{width}}   {_note(step, a, b, end_to_end=False)}")
    return lines


def show_product(result: Multiplication) -> None:
    direct = f"  (the network's direct answer: {result.network_product:f})" if result.end_to_end else ""
    typer.echo(f"{result.a:f} × {result.b:f} = {_style(f'{result.product:f}', bold=True)}{direct}")
    warn_of_mistakes(result)


def warn_of_mistakes(result: Multiplication) -> None:
    if wrong := sum(not step.correct for step in result.steps):
        outcome = "still reached the product" if result.correct else f"wrote {result.network_product:f}"
        typer.echo(
            f"The network got {wrong} of {len(result.steps)} steps wrong and {outcome}. The product shown is exact.",
            err=True,
        )


def _blocks(width: int, note_width: int) -> list[slice]:
    """The columns that fit the terminal at a time, from the right, which is the order they are written in."""
    terminal = shutil.get_terminal_size(fallback=(sys.maxsize, 0)).columns
    room = max(FEWEST_COLUMNS, terminal - MARGIN - len(")  ") - note_width)
    if width > room:
        room -= room % 10
    return [slice(max(0, stop - room), stop) for stop in range(width, 0, -room)]


def _note(step: Step, a: str, b: str, end_to_end: bool) -> str:
    if step.kind == "subtotal":
        return f"subtotal to row {step.rows}"
    if step.kind == "sum":
        return "direct answer" if end_to_end else "sum"
    factor = b.zfill(step.rows)[-step.rows]
    shift = f", shifted {step.rows - 1}" if step.rows > 1 else ""
    return f"{factor} × {a if len(a) <= 12 else f'{a[:3]}…{a[-3:]}'}{shift}"


def _step_lines(step: Step, note: str, block: slice) -> Iterator[str]:
    carry, exact_carry = step.carry[block], step.exact_carry[block]
    yield f"  ({_marked(carry, exact_carry, dim=True)})  {_style('carries', dim=True)}"
    yield from _corrections(carry, exact_carry)
    result, exact_result = step.result[block], step.exact_result[block]
    sign = "+" if step.kind == "row" and step.rows > 1 else " "
    yield f" {sign} {_marked(result, exact_result, bold=step.kind != 'row')}   {note}"
    yield from _corrections(result, exact_result)


def _marked(written: str, exact: str, *, bold: bool = False, dim: bool = False) -> str:
    if written == exact:
        return _style(written, bold=bold, dim=dim)
    return "".join(_style(digit, wrong=digit != right) for digit, right in zip(written, exact, strict=True))


def _corrections(written: str, exact: str) -> Iterator[str]:
    """Carets as well as colour, so that a wrong digit is also marked in a pipe."""
    if written != exact:
        carets = "".join(" " if digit == right else "^" for digit, right in zip(written, exact, strict=True))
        yield _style(f"   {carets}   wrong", wrong=True)
        yield _style(f"   {exact}   exact", dim=True)


def _style(text: str, *, bold: bool = False, dim: bool = False, wrong: bool = False) -> str:
    if os.environ.get("NO_COLOR") or not (bold or dim or wrong):
        return text
    return typer.style(text, fg="red" if wrong else None, bold=bold or None, dim=dim or None)
