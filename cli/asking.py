"""Answering one question from the command line, with or without typer."""

from curious.cli.render import Layout
from curious.engine.answering.calculator import Calculator


def answer(question: str, calculator: Calculator, layout: Layout) -> int:
    """Shows the reply and gives the exit code."""
    reply = calculator.ask(question)
    rendered = layout(reply)
    rendered.show()
    return rendered.exit_code
