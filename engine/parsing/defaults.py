"""What only users' functions have: default arguments, and parameters that are true or false."""

from collections.abc import Mapping
from dataclasses import replace

from curious.engine.language.program import Call, Hole, Literal, Program, transform, without_spans
from curious.engine.language.scope import Scope
from curious.engine.parsing.expression import ExpressionParser
from curious.engine.parsing.lexer import lex
from curious.functions import REGISTRY, Function, Kind, Parameter


def with_defaults(program: Program, functions: Mapping[str, Function]) -> Program:
    def completed(node: Program) -> Program:
        if not isinstance(node, Call) or node.name in REGISTRY or node.name not in functions:
            return node
        return replace(node, arguments=tuple(map(_argument, node.arguments, functions[node.name].parameters)))

    return program if functions is REGISTRY else transform(program, completed)


def _argument(given: Program, parameter: Parameter) -> Program:
    if given == Hole() and parameter.default is not None:
        return without_spans(ExpressionParser(lex(parameter.default), Scope()).whole())
    # The network writes true and false as the constants 1 and 0.
    if parameter.kind is Kind.BOOLEAN and isinstance(given, Literal) and given.value in (0, 1):
        return replace(given, value=bool(given.value))
    return given
