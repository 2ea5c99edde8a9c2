"""One-line use from Python, on a shared calculator with the default settings."""

from functools import cache
from typing import TYPE_CHECKING

from curious.engine.answering.calculator import Calculator
from curious.engine.answering.reply import Reply

if TYPE_CHECKING:
    from curious.engine.answering.paraphrase import Explanation, Rewrite

_calculator = cache(Calculator)


def ask(question: str) -> Reply:
    return _calculator().ask(question)


def explain(call: str) -> "Explanation":
    from curious.engine.answering import paraphrase

    return paraphrase.explain(paraphrase.parse_call(call, _calculator().functions), _calculator())


def rewrite(call: str) -> "Rewrite":
    from curious.engine.answering import paraphrase

    return paraphrase.rewrite(paraphrase.parse_call(call, _calculator().functions), _calculator())
