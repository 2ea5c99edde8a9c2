"""A user's formula, whose body is notation or else English."""

from collections import ChainMap

from flint import fmpq

from curious.engine.answering.calculator import Calculator
from curious.engine.answering.reply import Status
from curious.engine.language.program import Hole, Literal, Program, transform, walk, without_spans
from curious.engine.language.scope import Binding, Formula, Scope
from curious.engine.parsing.statements import Statement
from curious.engine.parsing.typed import parse_formula
from curious.engine.system.errors import CuriousError
from curious.functions import Kind

_FIRST_SAMPLE, _SAMPLE_STEP = 360, 7


def formula_of(statement: Statement, scope: Scope, calculator: Calculator) -> Formula:
    try:
        return parse_formula(statement.parameters, statement.question, scope)
    except CuriousError:
        if formula := _from_english(statement, scope, calculator):
            return formula
        raise


def _from_english(statement: Statement, scope: Scope, calculator: Calculator) -> Formula | None:
    """Asks about sample numbers. A sure reading that uses them all, with them taken out, is the formula."""
    samples = {name: fmpq(_FIRST_SAMPLE - _SAMPLE_STEP * at) for at, name in enumerate(statement.parameters)}
    bindings = {name: Binding(Literal(sample), Kind.INTEGER) for name, sample in samples.items()}
    variables = ChainMap(bindings, scope.variables)  # type: ignore[arg-type]
    reply = calculator.ask(statement.question, variables, formulas=scope.formulas, preview=True)
    if reply.status is not Status.ANSWER or reply.program is None or reply.unused_numbers or not reply.predictions:
        return None

    def emptied(node: Program) -> Program:
        names = (name for name, sample in samples.items() if isinstance(node, Literal) and node.value is sample)
        return next((Hole(f"@{name}") for name in names), node)

    body = without_spans(transform(reply.program, emptied))
    holes = {node.name for node in walk(body) if isinstance(node, Hole)}
    return Formula(statement.parameters, body) if len(holes) == len(statement.parameters) else None
