"""Scores case files: how often the first reading is right, and how often a sure answer is right or wrong."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal
from pathlib import Path
from typing import Any

from curious.engine.answering.reply import Reply, Status
from curious.engine.conversation.session import Session
from curious.engine.system.errors import CuriousError
from curious.engine.training.data.rows import read_cases
from curious.functions import DomainError, Value
from curious.functions.tables.unit_rows import rows
from curious.functions.tables.units import readings_of, unit_named
from curious.functions.values.precision import Precision
from curious.functions.values.quantity import Quantity
from curious.functions.values.showing import python_value
from curious.functions.values.unit import Unit

NO_ANSWER, ANYTHING = "no-answer", "any"
CLOSE = 1e-6  # of a decimal that a case gives to fewer digits than a double holds
_BITS = 128

Case = dict[str, Any]


def score_files(paths: Sequence[Path], session: Session) -> list[dict[str, Any]]:
    """A row for each file, in per cent. A case with `turns` is a dialogue, and each turn counts."""
    marks = {path: list(_marks(path, session)) for path in dict.fromkeys(paths)}
    if not any(marks.values()):
        raise CuriousError("The files hold no cases.")
    stems = Counter(path.stem for path in marks)
    return [
        {
            "file": path.stem if stems[path.stem] == 1 else str(path),
            "cases": len(cases),
            "right": 100 * sum(right for right, _ in cases) / len(cases),
            "sure": 100 * sum(right and answered for right, answered in cases) / len(cases),
            "wrong": 100 * sum(answered and not right for right, answered in cases) / len(cases),
        }
        for path, cases in marks.items()
        if cases
    ]


def _marks(path: Path, session: Session) -> Iterator[tuple[bool, bool]]:
    """For each case, whether the reply is right and whether it was asserted."""
    for place, case in read_cases(path):
        session.clear()
        for turn in case.get("turns", [case]):
            said = turn.get("say", turn.get("question")) if isinstance(turn, dict) else None
            if not isinstance(said, str) or not _has_expectation(turn):
                raise CuriousError(f'{place}: a case needs an "answer", or another status under "expect".')
            reply = session.ask(said) if "turns" in case else session.calculator.ask(said)
            if session.calculator.setup_error:
                raise session.calculator.setup_error
            try:
                if turn.get("expect") != ANYTHING:
                    yield is_right(reply, turn, session), reply.status is Status.ANSWER
            except CuriousError as error:
                raise CuriousError(f"{place}: {error}") from None
            except TypeError:
                raise CuriousError(f'{place}: "places" and "within" are numbers, "unit" and "shows" text.') from None


def _has_expectation(case: Case) -> bool:
    if case.get("expect", "answer") != "answer":
        return case["expect"] in (*Status, NO_ANSWER, ANYTHING)
    answer = case.get("answer", case.get("expression", case.get("shows")))
    return answer is not None and (not isinstance(answer, float) or math.isfinite(answer))


def is_right(reply: Reply, case: Case, session: Session) -> bool:
    if (expected := case.get("expect", "answer")) != "answer":
        return reply.status is not Status.ANSWER if expected == NO_ANSWER else bool(reply.status == expected)
    result = reply.candidates[0].result if reply.candidates else reply.result
    if result is None or _squeezed(case.get("shows", "")) not in _squeezed(reply.text):
        return False
    if "expression" in case:
        difference = session.calculator.ask(f"simplify(({python_value(result)}) - ({case['expression']}))")
        return difference.value in (0, "0")
    return "answer" not in case or _matches(_in_unit(result, case.get("unit")), case["answer"], case)


def _squeezed(text: str) -> str:
    return re.sub(r"[\s,−-]", "", text).lower()


def _in_unit(result: Value, spelling: str | None) -> Any:
    """A bare number is taken to be in the case's unit. None if the result's own unit does not convert."""
    if isinstance(result, list):
        return [_in_unit(item, spelling) for item in result]
    if not spelling or not isinstance(result, Quantity) or result.unit_name() == spelling:
        return python_value(result)
    try:
        with Precision(_BITS):
            return result.in_unit(_unit_spelt(spelling)).python_value()
    except DomainError:
        return None


def _unit_spelt(spelling: str) -> Unit:
    """As pint writes it: `kilogram * meter / second ** 2`."""
    unit = Unit(())
    for sign, name, power in re.findall(r"([*/]?)\s*([^\W\d]\w*)(?:\s*(?:\*\*|\^)\s*(-?\d+))?", spelling):
        own = name if name in rows() else next((row.name for row in rows().values() if row.spelling == name), None)
        if not (own := own or next((reading for reading, _ in readings_of(name)), None)):
            raise CuriousError(f"there is no unit named {name}.")
        unit *= unit_named(own) ** (int(power or 1) * (-1 if sign == "/" else 1))
    return unit


def _matches(got: Any, wanted: Any, case: Case) -> bool:
    if isinstance(got, list) and isinstance(wanted, list):
        return len(got) == len(wanted) and all(_matches(*pair, case) for pair in zip(got, wanted, strict=True))
    if isinstance(got, str) and isinstance(wanted, str):
        # A case may leave out a moment's date, its seconds or its offset.
        moment = rf"(.*T)?{re.escape(wanted)}(:00)?([+-].*)?"
        return got == wanted or (":" in wanted and bool(re.fullmatch(moment, got)))
    if type(got) in (int, float) and isinstance(wanted, str) and re.fullmatch(r"-?\d+(\.\d+)?", wanted):
        wanted = float(wanted) if "." in wanted else int(Decimal(wanted))
    if type(got) not in (int, float) or type(wanted) not in (int, float):
        return type(got) is type(wanted) and bool(got == wanted)
    return bool(abs(Decimal(got) - Decimal(wanted)) <= _tolerance(wanted, case))


def _tolerance(wanted: float, case: Case) -> float:
    if "places" in case:
        return float(0.51 * 10.0 ** -case["places"])
    if "within" in case:
        return float(case["within"] * abs(wanted))
    if isinstance(wanted, int):
        return 0
    return math.ulp(wanted) if wanted.is_integer() else CLOSE * abs(wanted)
