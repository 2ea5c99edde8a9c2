"""Fills in default arguments, and makes true or false of what the network wrote for them."""

from collections.abc import Mapping
from functools import cache

from curious.engine.language.program import Call, Hole, Literal, Program, has_hole, transform, without_spans
from curious.engine.language.scope import Scope
from curious.engine.parsing.expression import ExpressionParser
from curious.engine.parsing.lexer import lex
from curious.engine.system.records import replace
from curious.functions import REGISTRY, Function, Kind, Parameter

_MISSING = Hole()


def with_defaults(program: Program, functions: Mapping[str, Function]) -> Program:
    def completed(node: Program) -> Program:
        if not isinstance(node, Call) or node.name not in functions:
            return node
        parameters = functions[node.name].parameters
        if len(parameters) != len(node.arguments):
            return node
        return replace(node, arguments=tuple(map(_argument, node.arguments, parameters)))

    if functions is REGISTRY and not has_hole(program):
        return program
    return transform(program, completed)


def _argument(given: Program, parameter: Parameter) -> Program:
    if given == _MISSING and parameter.default is not None:
        return _parsed(parameter.default)
    # The network writes true and false as the constants 1 and 0.
    if parameter.kind is Kind.BOOLEAN and isinstance(given, Literal) and given.value in (0, 1):
        return replace(given, value=bool(given.value))
    return given


@cache
def _parsed(default: str) -> Program:
    return without_spans(ExpressionParser(lex(default), Scope()).whole()) if default else Literal("")
