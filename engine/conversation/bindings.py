"""How a result is kept for later lines: with its kind, and without losing precision."""

from collections.abc import Iterable, Mapping

from flint import fmpq

from curious.engine.answering.reply import Reply
from curious.engine.evaluation.evaluator import evaluate
from curious.engine.language.program import (
    Call,
    Either,
    ListOf,
    Literal,
    Program,
    is_call,
    transform,
    walk,
    without_spans,
)
from curious.engine.language.scope import Binding
from curious.engine.parsing.lexer import lex
from curious.engine.parsing.tokens import Type
from curious.functions import Function, Kind, Number, Value
from curious.functions.values.natives import datum
from curious.functions.values.showing import plain

# An irrational result is kept as its program. One that has grown past this many calls is kept as this many digits.
LARGEST_KEPT_PROGRAM = 150
KEPT_DIGITS = 1000
_BINARY = "binary"

# What a name holds after its line failed, so that the lines that use it can still be told.
STAND_IN = Binding(Literal(fmpq(1)), Kind.INTEGER)


def best_reading(reply: Reply) -> tuple[Program, Value] | None:
    """The answer, or else the first of the readings on offer."""
    program, value = reply.closest.program, reply.closest.result
    return None if program is None or value is None else (program, value)


def bindings_of(reply: Reply, functions: Mapping[str, Function]) -> tuple[Binding | None, Binding | None]:
    """The reply's value, and what "it" means afterwards: after "is 91 prime?", the number and not the no."""
    if (reading := best_reading(reply)) is None:
        return None, None
    program, value = reading
    binding = _binding(program, value, functions)
    if len(reply.tokens) == 1 and reply.tokens[0].type is Type.MOMENT and isinstance(reply.tokens[0].program, Either):
        # `7:30` is a clock time, until a later line needs a duration.
        binding = Binding(without_spans(reply.tokens[0].program), binding.kind)
    if binding.kind is not Kind.BOOLEAN:
        return binding, binding
    if isinstance(program, Call) and len(program.arguments) == 1 and reply.steps:
        return binding, _binding(program.arguments[0], reply.steps[-1].arguments[0], functions)
    return binding, None


def with_digits(program: Program, line: str, used: Iterable[Binding], functions: Mapping[str, Function]) -> Program:
    """A result in binary is a number, but a function of text gets its digits."""
    pairs = [b.program.options for b in used if isinstance(b.program, Either) and b.program.mark == _BINARY]

    def as_text(node: Program) -> Program:
        for number, text in pairs:
            assert isinstance(number, Literal)
            spelt = str(number.value)  # as the network copies it
            is_copied = spelt not in line and node == Literal(spelt)
            if is_copied or (isinstance(node, Literal) and node.value is number.value):
                return text
        return node

    def changed(node: Program) -> Program:
        if not (isinstance(node, Call) and node.name in functions):
            return node
        texts = [at for at, parameter in enumerate(functions[node.name].parameters) if parameter.kind is Kind.STRING]
        arguments = (as_text(argument) if at in texts else argument for at, argument in enumerate(node.arguments))
        return Call(node.name, tuple(arguments), node.span)

    return transform(program, changed) if pairs else program


def _binding(program: Program, value: Value, functions: Mapping[str, Function]) -> Binding:
    if is_call(program, "decimal_to_binary") and isinstance(value, str):
        return Binding(Either(_BINARY, (Literal(fmpq(int(value, 2))), Literal(value)), (0, 1), ("", "")), Kind.INTEGER)
    kept = datum(value).operand()
    kind = Kind.INTEGER if isinstance(kept, Number) and kept.whole is not None else datum(kept).kind
    if any(number.rational is None for number in datum(kept).numbers()):
        if sum(isinstance(node, Call) for node in walk(program)) <= LARGEST_KEPT_PROGRAM:
            return Binding(without_spans(program), kind)
        sharp = datum(datum(evaluate(program, functions, digits=KEPT_DIGITS).value).operand())
        kept = sharp.with_numbers([Number(_rounded(number)) for number in sharp.numbers()])
    return Binding(_literal(kept), kind)


def _literal(value: Value) -> Program:
    if isinstance(value, list):
        return ListOf(tuple(map(_literal, value)))
    return Literal(value.rational if isinstance(value, Number) and value.rational is not None else value)


def _rounded(number: Number) -> fmpq:
    digits = plain(number, KEPT_DIGITS)
    size = lex(digits.lstrip("-"))[0].number or fmpq(0)
    return -size if digits.startswith("-") else size
