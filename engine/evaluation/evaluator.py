"""Runs a program, again with more bits whenever error bounds leave a digit or a decision open."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from math import log10
from time import monotonic
from typing import NamedTuple

from flint import fmpq

from curious.engine.language.notation import check_arity
from curious.engine.language.program import Call, Either, Hole, ListOf, Literal, Program, children
from curious.engine.system.errors import CuriousError
from curious.engine.system.shortening import shortened
from curious.functions import (
    REGISTRY,
    Datum,
    DomainError,
    Function,
    LimitError,
    MismatchError,
    Number,
    Parameter,
    Value,
)
from curious.functions.context import Asides, asides
from curious.functions.values.digits import bits_for
from curious.functions.values.natives import datum
from curious.functions.values.precision import MAX_BITS, Precision, UndecidedError
from curious.functions.values.protocol import DEFAULT_DIGITS
from curious.functions.values.showing import brief, is_exact, same

TIME_LIMIT_SECONDS = 10.0
MAX_SHOWN_DIGITS = 10_000
MAX_MEGABYTES = 256

_SPARE_BITS = 64
_SHORT_BITS = 256
_FEWEST_USEFUL_BITS = 8
_LONGEST_QUOTE = 40


class MisfitError(CuriousError):
    """The kinds or dimensions in a program do not fit together."""


class Step(NamedTuple):
    name: str
    arguments: tuple[Value, ...]
    value: Value


class Evaluation(NamedTuple):
    value: Value
    steps: list[Step]
    program: Program  # with its ambiguous marks settled
    notes: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()  # why the value must not be asserted
    rivals: tuple["Evaluation", ...] = ()  # other readings of the marks, which fit as well and differ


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
    run = partial(_run, partial(_Evaluator, functions, bits_for(digits), long_work, seconds, monotonic() + seconds))
    marks = [node for node in nodes if isinstance(node, Either)]
    return _best_reading(program, marks, run) if marks else run(nodes)


def _run(new_evaluator: Callable[[], "_Evaluator"], nodes: list[Program]) -> Evaluation:
    evaluation = new_evaluator().run(nodes)
    finisher = datum(evaluation.value).finisher()
    return _run(new_evaluator, _innermost_first(_finished(finisher, nodes[-1]))) if finisher else evaluation


def _finished(name: str, argument: Program) -> Call:
    """A finisher's further parameters are text, and empty by default."""
    return Call(name, (argument, *[Literal("")] * (len(REGISTRY[name].parameters) - 1)))


def _best_reading(program: Program, marks: list[Either], run: Callable[[list[Program]], Evaluation]) -> Evaluation:
    from curious.engine.evaluation.ambiguity import choices_by_rank, is_uncancelled  # Most lines have no such mark.

    if any(mark.is_guess for mark in marks):
        return _beside_guess(program, run)
    misfits: list[MisfitError] = []
    for choices in choices_by_rank(program, marks):
        fitting: list[Evaluation] = []
        for choice in choices:
            try:
                found = run(_innermost_first(choice.program))
            except MisfitError as error:
                misfits.append(error)
                continue
            if not any(same(found.value, earlier.value) for earlier in fitting):
                fitting.append(found._replace(notes=choice.notes + found.notes))
        if len(fitting) > 1:
            fitting = [found for found in fitting if not is_uncancelled(found.value)] or fitting
        if fitting:
            return fitting[0]._replace(rivals=tuple(fitting[1:]))
    raise misfits[0]


def _beside_guess(program: Program, run: Callable[[list[Program]], Evaluation]) -> Evaluation:
    """The line as written, with the guess as a rival. If only the guess fits, it is doubted."""
    from curious.engine.evaluation.ambiguity import written_and_guessed

    def best(reading: Program) -> Evaluation:
        return _best_reading(reading, [node for node in _innermost_first(reading) if isinstance(node, Either)], run)

    written, guessed = written_and_guessed(program)
    try:
        guess = best(guessed.program)
    except CuriousError:
        return best(written)
    guess = guess._replace(notes=guessed.notes + guess.notes)
    try:
        found = best(written)
    except MisfitError as error:
        return guess._replace(doubts=(str(error), *guess.doubts))
    is_new = not any(same(guess.value, other.value) for other in (found, *found.rivals))
    return found._replace(rivals=(*found.rivals, guess._replace(rivals=()))) if is_new else found


def _innermost_first(program: Program) -> list[Program]:
    nodes, pending = [], [program]
    while pending:
        nodes.append(node := pending.pop())
        if not isinstance(node, Literal):
            pending.extend(children(node))
    return nodes[::-1]


class _Evaluator:
    def __init__(
        self, functions: Mapping[str, Function], accuracy: int, long_work: bool, seconds: float, deadline: float
    ) -> None:
        self._functions = functions
        self._accuracy = accuracy
        self._long_work = long_work
        self._precision = Precision(accuracy + _SPARE_BITS, seconds, deadline)
        self._final_values: dict[int, Value] = {}

    def run(self, nodes: list[Program]) -> Evaluation:
        for node in nodes:
            if not isinstance(node, Literal):
                self._check_form(node)
        said = Asides([], [])
        outer = asides.set(said)
        try:
            while (found := self._attempt(nodes)) is None:
                self._precision.grow()
        finally:
            asides.reset(outer)
        return Evaluation(*found, nodes[-1], tuple(said.notes), tuple(said.doubts))

    def _check_form(self, node: Program) -> None:
        if isinstance(node, Hole):
            raise CuriousError(f"a value is missing: {node.name} is only a placeholder", node.span)
        if not isinstance(node, Call):
            return
        function = self._functions.get(node.name)
        if function is None:
            raise _unknown_function(node, self._functions)
        if len(node.arguments) != len(function.parameters):
            check_arity(function.signature, len(function.parameters), len(node.arguments), node.span)

    def _attempt(self, nodes: list[Program]) -> tuple[Value, list[Step]] | None:
        """One pass at the present precision, or None if it needs more."""
        stack: list[Value] = []
        steps: list[Step] = []
        bits_held = 0
        for node in nodes:
            if isinstance(node, Literal):  # most need neither time nor precision
                if not isinstance(node.value, fmpq):
                    stack.append(node.value)
                    continue
                if node.value.height_bits() < _SHORT_BITS:
                    stack.append(Number(node.value))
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
                if isinstance(value, Number) and value.ball is not None and value.origin is None:
                    value.origin = node.name, arguments
                bits_held += _bits(value)
                if bits_held > MAX_MEGABYTES * 2**23:
                    raise _past_limit(node, f"the steps are past the memory limit of {MAX_MEGABYTES} MB")
        return stack[0], steps

    def _imprecision(self) -> str:
        if self._precision.bits < MAX_BITS:
            return "its arguments are not known precisely enough to give a result"
        return f"the result cannot be told within the precision limit of {int(MAX_BITS * log10(2)):,} digits"

    def _value_of(self, node: Program, arguments: tuple[Value, ...]) -> Value:
        if isinstance(node, Literal):
            assert isinstance(node.value, fmpq)
            with self._precision:
                return Number.of(node.value)
        if isinstance(node, ListOf):
            return list(_list_items(node, arguments))
        assert isinstance(node, Call)
        if id(node) in self._final_values:
            return self._final_values[id(node)]
        function = self._functions[node.name]
        arguments = tuple(map(Parameter.operand, function.parameters, arguments))
        form, built_in = function.fitting(arguments), _is_built_in(function)
        try:
            value = self._call(form, arguments, built_in)
        except DomainError as error:
            raise _outside_domain(node, form, arguments, error) from None
        if not all(map(is_exact, arguments)):
            return _each_number(value, Number.inexact) if _rests_on_assumption(arguments) else value
        # Later passes need not repeat long work, nor a user's function, whose floats gain nothing from more bits.
        if not built_in or is_exact(value):
            self._final_values[id(node)] = value
        return value

    def _call(self, function: Function, given: tuple[Value, ...], built_in: bool) -> Value:
        with self._precision:
            arguments = tuple(map(Parameter.received, function.parameters, given))
            if not built_in:
                return self._call_in_time(function, arguments)
            if function.is_long is None or not function.is_long(*arguments):
                value = function.implementation(*arguments)
                return value if is_exact(value) else _each_number(value, self._sharp)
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
        from curious.engine.evaluation.long_work import run_in_child  # Most questions need no subprocess.

        try:
            return run_in_child(function.name, arguments, self._precision.seconds_left(), self._precision.bits)
        except TimeoutError:
            raise self._precision.out_of_time() from None

    def _sharp(self, value: Number) -> Number:
        """The value, once it is known well enough to print or as well as it ever will be."""
        if value.ball is None:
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


def _list_items(node: ListOf, values: tuple[Value, ...]) -> Iterator[Datum]:
    for item, value in zip(node.items, values, strict=True):
        if isinstance(value, Number):
            yield value
        elif isinstance(value, Datum) and isinstance(operand := value.operand(), Datum):
            yield operand
        else:
            raise CuriousError(f"a list holds only numbers, not {_quote(value)}", item.span or node.span)


def _each_number(value: Value, change: Callable[[Number], Number]) -> Value:
    numbers = datum(value).numbers()
    return datum(value).with_numbers([change(number) for number in numbers]) if numbers else value


def _rests_on_assumption(arguments: tuple[Value, ...]) -> bool:
    """Whether some argument is a float or ball that was taken for a whole number, or comes from one."""
    return any(n.ball is None and not n.is_exact for argument in arguments for n in datum(argument).numbers())


def _bits(value: Value) -> int:
    if isinstance(value, Number):
        return value.bits
    if isinstance(value, str | list):
        return len(value) * (64 if isinstance(value, list) else 8)
    return sum([number.bits for number in datum(value).numbers()])


def _quote(value: Value) -> str:
    text = (
        f'"{value}"' if isinstance(value, str) else brief(value[:_LONGEST_QUOTE] if isinstance(value, list) else value)
    )
    return shortened(text, _LONGEST_QUOTE)


def _unknown_function(node: Call, functions: Mapping[str, Function]) -> CuriousError:
    from difflib import get_close_matches  # Only this message needs it.

    suggestion = "".join(f"; did you mean {name}?" for name in get_close_matches(node.name, functions, n=1))
    return CuriousError(f"there is no function named {node.name}{suggestion}", node.span)


def _outside_domain(node: Call, function: Function, arguments: tuple[Value, ...], error: DomainError) -> CuriousError:
    failure = MisfitError if isinstance(error, MismatchError) else CuriousError
    for parameter, argument, value in zip(function.parameters, node.arguments, arguments, strict=True):
        if parameter.name == error.parameter:
            message = f"{node.name} is undefined for {parameter.name} = {_quote(value)}: {parameter.name} {error}"
            return failure(message, argument.span or node.span)
    return failure(str(error) if str(error).endswith(".") else f"{node.name}: {error}", node.span)


def _past_limit(node: Program, reason: str) -> CuriousError:
    return CuriousError(f"{node.name}: {reason}" if isinstance(node, Call) else reason, node.span)
