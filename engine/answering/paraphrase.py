"""`explain` and `rewrite`: the network proposes, and nothing is shown until it has been checked."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from random import Random

from flint import fmpq

from curious.engine.answering.calculator import Calculator
from curious.engine.answering.lines import check_line
from curious.engine.evaluation.evaluator import evaluate
from curious.engine.language.printing import call_text, formula
from curious.engine.language.program import (
    Call,
    Hole,
    ListOf,
    Literal,
    Program,
    children,
    substitute,
    walk,
    with_children,
)
from curious.engine.language.scope import Scope
from curious.engine.learner.reader import agree, evaluated
from curious.engine.learner.reading import Reading
from curious.engine.parsing.english import english_tokens
from curious.engine.parsing.lexer import lex
from curious.engine.parsing.prefixes import lex_prefixed
from curious.engine.parsing.typed import parse_typed
from curious.engine.system.errors import CuriousError
from curious.functions import REGISTRY, Function, Kind, Value
from curious.functions.values.showing import same

RANDOM_TRIALS = 24
MOST_CALLS = 12


@dataclass(frozen=True)
class Explanation:
    call: str
    text: str
    learned: bool

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Rewrite:
    call: str
    rewritten: str | None
    learned: bool

    def __str__(self) -> str:
        return self.rewritten or f"{self.call} has no other form that I know."


def parse_call(text: str, functions: Mapping[str, Function]) -> Program:
    check_line(text)
    scope = Scope(functions)
    if (typed := parse_typed(lex_prefixed(text, scope).tokens, scope)) is None:
        raise CuriousError("This is not a call of known functions, such as circle_area(3). See `curious functions`.")
    return typed.program


def explain(program: Program, calculator: Calculator) -> Explanation:
    """The network's sentence counts as learned when reading it back gives the same value."""
    calls = [node for node in walk(program) if isinstance(node, Call)]
    learnable = 0 < len(calls) <= MOST_CALLS and all(node.name in REGISTRY for node in calls)
    phrase = _learned_phrase(program, calculator) if learnable else None
    learned = phrase is not None and _reads_back(phrase, program, calculator)
    text = phrase if phrase and learned else _plain_phrase(program, calculator.functions)
    return Explanation(call_text(program), f"{text[0].upper()}{text[1:]}.", learned)


def rewrite(program: Program, calculator: Calculator) -> Rewrite:
    """Replaces the outermost call for which the network knows another form."""
    functions = calculator.functions
    placeholders = any(isinstance(node, Hole) for node in walk(program))
    value = None if placeholders else evaluate(program, functions).value
    for name in dict.fromkeys(node.name for node in walk(program) if isinstance(node, Call) and node.name in REGISTRY):
        for form in calculator.reader.other_forms(functions[name]):
            if not _always_equal(form, name):
                continue
            target = next(node for node in walk(program) if isinstance(node, Call) and node.name == name)
            rewritten = _replaced(program, target, _applied(form, target.arguments))
            if rewritten != program and (value is None or _has_value(rewritten, value, functions)):
                return Rewrite(call_text(program), call_text(rewritten), True)
    return Rewrite(call_text(program), None, False)


def _learned_phrase(program: Program, calculator: Calculator) -> str | None:
    if not isinstance(program, Call):
        return call_text(program)
    arguments = [_learned_phrase(argument, calculator) for argument in program.arguments]
    worded = [argument for argument in arguments if argument is not None]
    return calculator.reader.phrase(REGISTRY[program.name], worded) if len(worded) == len(arguments) else None


def _plain_phrase(program: Program, functions: Mapping[str, Function]) -> str:
    if not isinstance(program, Call):
        return call_text(program)
    function = functions[program.name]
    given = zip(function.parameters, program.arguments, strict=True)
    parts = ", ".join(f"{parameter.name} = {formula(argument)}" for parameter, argument in given)
    return function.summary.rstrip(".") + (f", where {parts}" if parts else "")


def _reads_back(phrase: str, program: Program, calculator: Calculator) -> bool:
    scope = Scope(calculator.functions)
    try:
        best = calculator.reader.read(phrase, english_tokens(phrase, lex(phrase, scope), scope), scope.functions)[0]
    except CuriousError:
        return False
    return agree(best, evaluated(Reading(program, 1.0, ()), scope.functions))


def _applied(form: Program, arguments: tuple[Program, ...]) -> Program:
    return substitute(form, {str(position): argument for position, argument in enumerate(arguments)})


def _replaced(program: Program, old: Program, new: Program) -> Program:
    if program is old:
        return new
    if not isinstance(program, Call | ListOf):
        return program
    return with_children(program, [_replaced(child, old, new) for child in children(program)])


@cache
def _always_equal(form: Program, name: str) -> bool:
    """On random arguments, wherever the function is defined."""
    random, function = Random(0), REGISTRY[name]
    agreed = 0
    for _ in range(10 * RANDOM_TRIALS):
        arguments = tuple(_random_argument(random, parameter.kind) for parameter in function.parameters)
        try:
            value = evaluate(Call(function.name, arguments)).value
        except CuriousError:
            continue
        if not _has_value(_applied(form, arguments), value, REGISTRY):
            return False
        if (agreed := agreed + 1) == RANDOM_TRIALS:
            return True
    return False


def _has_value(program: Program, value: Value, functions: Mapping[str, Function]) -> bool:
    try:
        return same(evaluate(program, functions).value, value)
    except CuriousError:
        return False


def _random_argument(random: Random, kind: Kind) -> Program:
    if kind is Kind.LIST:
        return ListOf(tuple(_random_argument(random, Kind.NUMBER) for _ in range(3)))
    if kind is Kind.STRING:
        return Literal("".join(random.choices("01", k=random.randint(1, 4))))
    return Literal(fmpq(random.randint(-6, 16), 1 if kind is Kind.INTEGER else random.choice((1, 1, 2, 7, 10))))
