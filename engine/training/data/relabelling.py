"""Gives a template's program in the general form, where the parser's tokens allow that and the value is the same."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from curious.engine.evaluation.evaluator import evaluate
from curious.engine.language.program import Call, Hole, ListOf, Program, call, walk
from curious.engine.learner.outputs import extent
from curious.engine.parsing.tokens import Tag, Token
from curious.engine.system.errors import CuriousError
from curious.engine.training.data.filling import AS_PARSED
from curious.functions import REGISTRY
from curious.functions.library import identities
from curious.functions.values.natives import datum


def relabelled(program: Program, tokens: Sequence[Token]) -> Program:
    """`hours × 60` becomes a conversion, and an identity that is written out becomes a substitution."""
    if not isinstance(program, Call) or program.name not in REGISTRY or not REGISTRY[program.name].from_thesis:
        return program
    formulas = [token for token in tokens if token.tag is Tag.ALGEBRA]
    if len(formulas) == 1 and REGISTRY[program.name].topic == identities.topic.name:
        return call("substitute", Hole(AS_PARSED, formulas[0].span), ListOf(program.arguments))
    for amount, unit in _conversions(program, tokens):
        assert amount.measure and unit.measure
        with suppress(CuriousError):
            converted = evaluate(call("convert", amount.measure, unit.measure)).value
            if list(datum(converted).numbers()) == [evaluate(program).value]:
                return call(
                    "convert",
                    replace(amount.program or Hole(), span=extent(amount)),
                    Hole(AS_PARSED, unit.measure.span),
                )
    return program


def _conversions(program: Program, tokens: Sequence[Token]) -> Iterator[tuple[Token, Token]]:
    spans = {node.span for node in walk(program) if node.span}
    amounts = [token for token in tokens if token.tag is Tag.QUANTITY and {extent(token)} == spans]
    return ((amount, unit) for amount in amounts for unit in tokens if unit.tag is Tag.UNIT)
