"""A question whose list comes from elsewhere, as in `cut -f2 log | curious ask p95`."""

import re
from collections.abc import Callable, Iterable
from functools import partial

from flint import fmpq

from curious.engine.answering.calculator import Calculator
from curious.engine.answering.reply import Candidate, Reply, Status
from curious.engine.answering.response import missing_parameters
from curious.engine.conversation.missing import fill_missing
from curious.engine.language.notation import function_named
from curious.engine.language.program import Call, ListOf, Literal, Program, walk
from curious.engine.language.scope import Binding, Scope
from curious.engine.parsing.columns import read_column
from curious.engine.system.errors import CuriousError
from curious.engine.system.records import replace
from curious.functions import Kind

TRUSTED_REQUEST = 0.9  # a request for an argument is made at any confidence, but only a likely one may be asserted
_LIKELY = 0.5
_ONLY_WORDS = re.compile(r"[\w\s?.]+")
_PERCENTILE = re.compile(r"[pP](100|\d\d?(?:\.\d+)?)")  # the notation p95
_NAME = "xs"
_PLACEHOLDER = ListOf(tuple(Literal(fmpq(number)) for number in (12, 18, 18, 30, 42)))

Completion = Callable[[ListOf], Reply]


def with_column(reply: Reply, calculator: Calculator, lines: Iterable[str]) -> Reply:
    """The reply once the lines are its list. They are not drawn on unless the question lacks one."""
    with calculator.in_context():
        if (complete := _completion(reply, calculator)) is None:
            return reply
        try:
            values, notes = read_column(lines, Scope(calculator.functions))
        except CuriousError as error:
            return Reply.failure(reply.question, error)
        if not values.items:
            return reply
        completed = complete(values)
    return replace(completed, question=reply.question, notes=(*completed.notes, *notes), sentence="", span=None)


def _completion(reply: Reply, calculator: Calculator) -> Completion | None:
    is_broken = reply.status is Status.ERROR and (reply.program or not _ONLY_WORDS.fullmatch(reply.question))
    if reply.status is Status.ANSWER or is_broken or calculator.setup_error:
        return None
    missing = missing_parameters(reply.program, calculator.functions) if reply.program else []
    asks_for_list = bool(missing) and missing[0][1].kind is Kind.LIST
    if asks_for_list and reply.confidence >= TRUSTED_REQUEST:
        return partial(_filled, reply, calculator)
    if missing and not asks_for_list and reply.confidence >= _LIKELY:
        return None
    asked = partial(_asked_about, reply.question, calculator)
    trial = asked(_PLACEHOLDER)
    if trial.status is Status.ANSWER and _takes_placeholder(trial.program) and not trial.unused_numbers:
        return asked
    if asks_for_list:
        return partial(_filled, reply, calculator)
    offers_list = trial.candidates and _takes_placeholder(trial.candidates[0].program)
    return asked if offers_list and reply.status is not Status.UNSURE and not trial.unused_numbers else None


def _asked_about(question: str, calculator: Calculator, values: ListOf) -> Reply:
    opening = question.rstrip(" ?.:").removesuffix(" of")
    if rank := _PERCENTILE.fullmatch(opening):
        whole = f"percentile({_NAME}, {rank[1]})"
    else:
        whole = f"{opening}({_NAME})" if function_named(opening, calculator.functions) else f"{opening} of {_NAME}"
    return calculator.ask(whole, {_NAME: Binding(values, Kind.LIST)})


def _takes_placeholder(program: Program | None) -> bool:
    return isinstance(program, Call) and _PLACEHOLDER in walk(program)


def _filled(request: Reply, calculator: Calculator, values: ListOf) -> Reply:
    assert request.program is not None
    program = fill_missing(request.program, [Kind.LIST], [values], "")
    assert program is not None
    reply = replace(calculator.responder().run(request.question, program), confidence=request.confidence)
    if reply.result is None or (request.confidence >= TRUSTED_REQUEST and not request.unused_numbers):
        return reply
    offer = Candidate(program, reply.result, request.confidence, request.unused_numbers)
    message = "Not sure. Closest reading:"
    return replace(request, status=Status.UNSURE, message=message, program=None, candidates=(offer,))
