"""Scores case files: how often the first reading is right, and how often a sure answer is right or wrong."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from curious.engine.answering.reply import Reply, Status
from curious.engine.conversation.session import Session
from curious.engine.system.errors import CuriousError
from curious.engine.training.data.rows import read_cases


def score_files(paths: Sequence[Path], session: Session) -> list[dict[str, Any]]:
    """A row for each file, in per cent. A case with `turns` is a dialogue, and each turn counts."""
    marks: dict[str, list[tuple[bool, bool]]] = defaultdict(list)
    for path in paths:
        for place, case in read_cases(path):
            session.clear()
            for turn in case.get("turns", [case]):
                said = turn.get("say", turn.get("question")) if isinstance(turn, dict) else None
                if not isinstance(said, str) or not _has_expectation(turn):
                    raise CuriousError(f'{place}: a case needs an "answer", or another status under "expect".')
                reply = session.ask(said) if "turns" in case else session.calculator.ask(said)
                marks[path.stem].append((_is_right(reply, turn), reply.status is Status.ANSWER))
    if not marks:
        raise CuriousError("The files hold no cases.")
    return [
        {
            "file": name,
            "cases": len(cases),
            "right": 100 * sum(right for right, _ in cases) / len(cases),
            "sure": 100 * sum(right and answered for right, answered in cases) / len(cases),
            "wrong": 100 * sum(answered and not right for right, answered in cases) / len(cases),
        }
        for name, cases in marks.items()
    ]


def _has_expectation(case: dict[str, Any]) -> bool:
    answer = case.get("answer")
    is_value = answer is not None and (not isinstance(answer, float) or math.isfinite(answer))
    return is_value if case.get("expect", "answer") == "answer" else case["expect"] in list(Status)


def _is_right(reply: Reply, case: dict[str, Any]) -> bool:
    if case.get("expect", "answer") != "answer":
        return bool(reply.status == case["expect"])
    value = reply.candidates[0].value if reply.candidates else reply.value
    return value is not None and _matches(value, case["answer"])


def _matches(got: Any, wanted: Any) -> bool:
    if isinstance(got, list) and isinstance(wanted, list):
        return len(got) == len(wanted) and all(map(_matches, got, wanted))
    if isinstance(wanted, str) and type(got) in (int, float) and re.fullmatch(r"-?\d+(\.\d+)?", wanted):
        wanted = float(wanted)
    if isinstance(wanted, float) and type(got) in (int, float) and abs(got) < 1e300:
        return math.isclose(got, wanted, rel_tol=1e-6, abs_tol=1e-12)
    return isinstance(got, bool) == isinstance(wanted, bool) and bool(got == wanted)
