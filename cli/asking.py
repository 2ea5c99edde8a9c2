"""Answering one question from the command line, with or without typer."""

import sys

from curious.cli.render import Layout
from curious.engine.answering.calculator import Calculator
from curious.engine.answering.reply import Reply, Status


def answer(question: str, calculator: Calculator, layout: Layout) -> int:
    """Shows the reply and gives the exit code."""
    reply = calculator.ask(question)
    if _may_lack_a_list(reply) and sys.stdin is not None and not sys.stdin.isatty():
        from curious.engine.conversation.piped import with_column
        from curious.engine.system.text_files import read_lines

        reply = with_column(reply, calculator, read_lines("-"))
    rendered = layout(reply)
    rendered.show()
    return rendered.exit_code


def _may_lack_a_list(reply: Reply) -> bool:
    """Notation that has its readings lacks none, and looking for one would load the network."""
    return reply.status is not Status.ANSWER and bool(reply.predictions or not reply.candidates)
