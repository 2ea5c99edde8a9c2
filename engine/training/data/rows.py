"""Case files: one JSON object a line, with a question and what to expect of it."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from flint import fmpq

from curious.engine.language.program import DECLINE, Call, Literal, Program, transform
from curious.engine.system.errors import CuriousError
from curious.engine.system.text_files import read_lines
from curious.engine.training.data.bank import parse_program


@dataclass(frozen=True)
class Row:
    question: str
    program: Program


def read_cases(path: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each case, after the words that say where it stands."""
    for number, line in enumerate(read_lines(path, strict=True), 1):
        place = f"{path}, line {number}"
        if not line.strip():
            continue
        try:
            case = json.loads(line)
        except ValueError as error:
            raise CuriousError(f"{place}: not one JSON object a line ({getattr(error, 'msg', error)}).") from None
        if not isinstance(case, dict) or not (
            isinstance(case.get("question"), str) or isinstance(case.get("turns"), list)
        ):
            raise CuriousError(f'{place}: a case is a JSON object with a "question".')
        yield place, case


def read_rows(paths: Sequence[Path]) -> list[Row]:
    rows = []
    for path in paths:
        if not (cases := list(read_cases(path))):
            raise CuriousError(f"{path} holds no cases.")
        for place, case in cases:
            text = DECLINE if case.get("expect") == DECLINE else case.get("program")
            if not isinstance(text, str) or "question" not in case:
                raise CuriousError(f'{place}: to train on, a "question" needs a "program", or "expect": "decline".')
            try:
                rows.append(Row(case["question"], transform(parse_program(text), _percent_as_division)))
            except CuriousError as error:
                raise CuriousError(f"{place}: the program is broken. {error}") from None
    return rows


def _percent_as_division(node: Program) -> Program:
    """The phrase bank divides by 100 where some data sets multiply by 0.01."""
    hundredth = Literal(fmpq(1, 100))
    if isinstance(node, Call) and node.name == "multiplication" and node.arguments.count(hundredth) == 1:
        other = node.arguments[1 - node.arguments.index(hundredth)]
        return replace(node, name="division", arguments=(other, Literal(fmpq(100))))
    return node
