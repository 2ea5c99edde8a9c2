"""Runs a program, again with more bits whenever error bounds leave a digit or a decision open."""

from collections.abc import Iterator, Mapping
from math import log10
from typing import NamedTuple

from flint import fmpq

from curious.engine.language.program import Call, Hole, ListOf, Literal, Program, children
from curious.engine.system.errors import CuriousError
from curious.functions import REGISTRY, DomainError, Function, Kind, LimitError, Number, Parameter, Value
from curious.functions.errors import require
from curious.functions.values.precision import MAX_BITS, Precision, UndecidedError
from curious.functions.values.showing import DEFAULT_DIGITS, bits_for, brief

TIME_LIMIT_SECONDS = 10.0
MAX_SHOWN_DIGITS = 10_000
MAX_MEGABYTES = 256

_SPARE_BITS = 64
_SHORT_BITS = 256
_FEWEST_USEFUL_BITS = 8
_LONGEST_QUOTE = 40
_KIND_NAMES = {
    Kind.NUMBER: "a number",
    Kind.INTEGER: "a whole number",
    Kind.LIST: "a list",
    Kind.STRING: "text or a whole number",
    Kind.BOOLEAN: "true or false",
}


class Step(NamedTuple):
    name: str
    arguments: tuple[Value, ...]
    value: Value


class Evaluation(NamedTuple):
    value: Value
    steps: list[Step]


def evaluate(
    program: Program,
    functions: Mapping[str, Function] = REGISTRY,
    *,
    digits: int = DEFAULT_DIGITS,
    long_work: bool = True,
    seconds: float = TIME_LIMIT_SECONDS,
) -> Evaluation:
    """The program's value and its calls, innermost first, each good to `digits`. Every failure is a CuriousError."""
    if not 1 <= digits <= MAX_SHOWN_DIGITS:
        raise CuriousError(f"the number of digits must be from 1 to the limit of {MAX_SHOWN_DIGITS:,}")
    nodes = _innermost_first(program)
    return _Evaluator(functions, bits_for(digits), long_work, seconds).run(nodes)


def _innermost_first(program: Program) -> list[Program]:
    nodes, pending = [], [program]
    while pending:
        nodes.append(pending.pop())
        pending.extend(children(nodes[-1]))
    return nodes[::-1]


class _Evaluator:
    def __init__(self, functions: Mapping[str, Function], accuracy: int, long_work: bool, seconds: float) -> None:
        self._functions = functions
        self._accuracy = accuracy
        self._long_work = long_work
        self._precision = Precision(accuracy + _SPARE_BITS, seconds)
        self._final_values: dict[int, Value] = {}

    def run(self, nodes: list[Program]) -> Evaluation:
        for node in nodes:
            self._check_form(node)
        while (evaluation := self._attempt(nodes)) is None:
            self._precision.grow()
        return evaluation

    def _check_form(self, node: Program) -> None:
        if isinstance(node, Hole):
            raise CuriousError(f"a value is missing: {node.name} is only a placeholder", node.span)
        if not isinstance(node, Call):
            return
        function = self._functions.get(node.name)
        if function is None:
            raise _unknown_function(node, self._functions)
        wanted = len(function.parameters)
        if len(node.arguments) != wanted:
            count = f"{wanted} argument{'' if wanted == 1 else 's'}"
            raise CuriousError(f"{node.name} takes {count}, not {len(node.arguments)}: {function.signature}", node.span)

    def _attempt(self, nodes: list[Program]) -> Evaluation | None:
        """One pass at the present precision, or None if it needs more."""
        stack: list[Value] = []
        steps: list[Step] = []
        bits_held = 0
        for node in nodes:
            if isinstance(node, Literal) and isinstance(node.value, fmpq) and node.value.height_bits() < _SHORT_BITS:
                stack.append(Number(node.value))  # as most of a long list is; it needs neither time nor precision
                continue
            first = len(stack) - len(children(node))
            arguments = tuple(stack[first:])
            del stack[first:]
            try:
                self._precision.check_time()
                value = self._value_of(node, arguments)
            except UndecidedError:
                if self._precision.can_grow:
                    return None
                raise _past_limit(node, self._imprecision()) from None
            except LimitError as error:
                raise _past_limit(node, str(error)) from None
            stack.append(value)
            if isinstance(node, Call):
                steps.append(Step(node.name, arguments, value))
                bits_held += _bits(value)
                if bits_held > MAX_MEGABYTES * 2**23:
                    raise _past_limit(node, f"the steps are past the memory limit of {MAX_MEGABYTES} MB")
        return Evaluation(stack[0], steps)

    def _imprecision(self) -> str:
        if self._precision.bits < MAX_BITS:
            return "its arguments are not known precisely enough to give a result"
        return f"the result cannot be told within the precision limit of {int(MAX_BITS * log10(2)):,} digits"

    def _value_of(self, node: Program, arguments: tuple[Value, ...]) -> Value:
        if isinstance(node, Literal):
            if isinstance(node.value, bool | str):
                return node.value
            with self._precision:
                return Number.of(node.value)
        if isinstance(node, ListOf):
            return list(_list_items(node, arguments))
        assert isinstance(node, Call)
        if id(node) in self._final_values:
            return self._final_values[id(node)]
        function = self._functions[node.name]
        try:
            value = self._call(function, arguments)
        except DomainError as error:
            raise _outside_domain(node, function, arguments, error) from None
        if not all(map(_is_exact, arguments)):
            return value.inexact() if isinstance(value, Number) and _rests_on_assumption(arguments) else value
        # Later passes need not repeat long work, nor a user's function, whose floats gain nothing from more bits.
        if _is_exact(value) or not _is_built_in(function):
            self._final_values[id(node)] = value
        return value

    def _call(self, function: Function, given: tuple[Value, ...]) -> Value:
        with self._precision:
            arguments = tuple(map(_as_kind, given, function.parameters))
            if function.is_long is None or not function.is_long(*arguments):
                if _is_built_in(function):
                    return self._sharp(function.implementation(*arguments))
                return self._call_in_time(function, arguments)
        return self._call_in_child(function, arguments)

    def _call_in_time(self, function: Function, arguments: tuple[Value, ...]) -> Value:
        from curious.engine.evaluation.long_work import run_in_time

        try:
            return run_in_time(lambda: _call_users_function(function, arguments), self._precision.seconds_left())
        except TimeoutError:
            raise self._precision.out_of_time() from None

    def _call_in_child(self, function: Function, arguments: tuple[Value, ...]) -> Value:
        if not self._long_work:
            raise LimitError("this may take a while, so it is not previewed")
        from curious.engine.evaluation.long_work import (
            run_in_child,  # Most questions need not pay for importing subprocess.
        )

        try:
            return run_in_child(function.name, arguments, self._precision.seconds_left())
        except TimeoutError:
            raise self._precision.out_of_time() from None

    def _sharp(self, value: Value) -> Value:
        """The value, once it is known well enough to print or as well as it ever will be."""
        if not isinstance(value, Number) or value.ball is None:
            return value
        settled = value.settled()
        needed = self._accuracy if self._precision.can_grow else _FEWEST_USEFUL_BITS
        if settled.ball is not None and settled.ball.rel_accuracy_bits() < needed:
            raise UndecidedError
        return settled


def _is_built_in(function: Function) -> bool:
    return REGISTRY.get(function.name) is function


def _call_users_function(function: Function, arguments: tuple[Value, ...]) -> Value:
    try:
        return function.implementation(*arguments)
    except (CuriousError, DomainError, LimitError, UndecidedError):
        raise
    except Exception as error:
        raise DomainError(f"it raised {type(error).__name__}: {error}") from error


def _list_items(node: ListOf, values: tuple[Value, ...]) -> Iterator[Number]:
    for item, value in zip(node.items, values, strict=True):
        if not isinstance(value, Number):
            raise CuriousError(f"a list holds only numbers, not {_quote(value)}", item.span or node.span)
        yield value


def _as_kind(value: Value, parameter: Parameter) -> Value:
    kind = parameter.kind
    if not isinstance(value, Number):
        fits = kind is (
            Kind.LIST if isinstance(value, list) else Kind.STRING if isinstance(value, str) else Kind.BOOLEAN
        )
    elif kind is Kind.INTEGER or kind is Kind.STRING:
        if value.ball is not None:
            value.floor()  # Asks for more bits while the ball may hold a whole number.
        fits = value.whole is not None
        value = str(value.whole) if kind is Kind.STRING else value
    else:
        fits = kind is Kind.NUMBER
    require(fits, parameter.name, f"must be {_KIND_NAMES[kind]}")
    return value


def _is_exact(value: Value) -> bool:
    if isinstance(value, list):
        return all(item.is_exact for item in value)
    return not isinstance(value, Number) or value.is_exact


def _rests_on_assumption(arguments: tuple[Value, ...]) -> bool:
    """Whether some argument is a float or ball that was taken for a whole number, or comes from one."""
    items = (item for argument in arguments for item in (argument if isinstance(argument, list) else [argument]))
    return any(isinstance(item, Number) and item.ball is None and not item.is_exact for item in items)


def _bits(value: Value) -> int:
    if isinstance(value, Number):
        return value.bits
    return 0 if isinstance(value, bool) else len(value) * (64 if isinstance(value, list) else 8)


def _quote(value: Value) -> str:
    text = (
        f'"{value}"' if isinstance(value, str) else brief(value[:_LONGEST_QUOTE] if isinstance(value, list) else value)
    )
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…"


def _unknown_function(node: Call, functions: Mapping[str, Function]) -> CuriousError:
    from difflib import get_close_matches  # Only this message needs it.

    suggestion = "".join(f"; did you mean {name}?" for name in get_close_matches(node.name, functions, n=1))
    return CuriousError(f"there is no function named {node.name}{suggestion}", node.span)


def _outside_domain(node: Call, function: Function, arguments: tuple[Value, ...], error: DomainError) -> CuriousError:
    for parameter, argument, value in zip(function.parameters, node.arguments, arguments, strict=True):
        if parameter.name == error.parameter:
            message = f"{node.name} is undefined for {parameter.name} = {_quote(value)}: {parameter.name} {error}"
            return CuriousError(message, argument.span or node.span)
    return CuriousError(f"{node.name}: {error}", node.span)


def _past_limit(node: Program, reason: str) -> CuriousError:
    return CuriousError(f"{node.name}: {reason}" if isinstance(node, Call) else reason, node.span)
