"""Words before a colon: a mere label, as in "flights: 2 * 189", or the request, as in "mean of these: 1, 2, 3"."""

import re
from collections.abc import Callable

from curious.engine.answering.reply import Candidate, Reply, Status
from curious.engine.language.notation import BARE, function_named, unknowns_in
from curious.engine.language.program import Call, walk
from curious.engine.parsing import targets
from curious.engine.parsing.statements import Form, Statement
from curious.engine.system.records import replace
from curious.functions import REGISTRY, Kind
from curious.functions.values.showing import python_value

SHORT_LABEL = 3  # words
LONGEST_LABEL = 6
_LIKELY, _TRUSTED = 0.5, 0.9
# Unlike "sum" or "length", these name what is still to be done, and hardly ever a result.
_OPERATIONS = frozenset(
    """double twice triple treble quadruple half halve negate invert reciprocal square squared cube cubed factorial
    abs round round_up round_down""".split()
)
_POINTING = frozenset({"of", "it", "this", "that", "the"})
_ABOUT_A_LETTER = r"(?:^| )(?i:for|with respect to|wrt|in terms of) ([a-z])$"

Ask = Callable[[str], Reply]


def ask_whole_first(statement: Statement, ask: Ask) -> Reply:
    """For a question. The label is set aside only if the whole line means nothing else."""
    if statement.form is Form.HEADING:
        return Reply(statement.line, Status.DECLINE, "This line is only a comment.")
    whole = ask(statement.line[: statement.end])
    if any(map(str.isalpha, statement.label)) and statement.body and not _is_sentence(statement, whole):
        body = ask(statement.question)
        if (whole := _better(statement, whole, body)) is body:
            whole = _unless_operation(statement, body, ask)
        if whole is body and body.status is Status.ANSWER and _names_function(statement.label):
            whole = replace(body, notes=(*body.notes, f"taking “{statement.label}” as a label"))
    return replace(whole, question=statement.line)


def ask_body_first(statement: Statement, ask: Ask) -> Reply:
    """For a notebook, where labels are the rule. The words count only if the rest asks for nothing without them."""
    body = ask(statement.question)
    if statement.label and body.status in (Status.DECLINE, Status.CLARIFY):
        whole = ask(statement.line[: statement.end])
        if whole.status is Status.ANSWER and whole.predictions and not _points_into_label(statement, whole):
            return whole
    return _unless_operation(statement, body, ask)


def _unless_operation(statement: Statement, body: Reply, ask: Ask) -> Reply:
    """The body is not asserted by itself after a label that says what to do with it: "double", "sqrt", "in hex"."""
    words = statement.label.lower().split()
    if requested := _as_algebra(statement, body, ask):
        return requested
    if body.status is not Status.ANSWER or not 0 < len(words) <= SHORT_LABEL:
        return body
    if words[0] in targets.WORDS:
        done = ask(f"({statement.body}) {statement.label}")
        if done.predictions or not (done.candidates or done.status is Status.ANSWER):
            return body
    elif is_operation("_".join(operation := [word for word in words if word not in _POINTING])):
        done = ask(f"{' '.join(operation)} ({statement.body})")
    else:
        return body
    reading = done.closest
    return body if (reading.value, reading.unit) == (body.value, body.unit) else _both(body, reading)


def _as_algebra(statement: Statement, body: Reply, ask: Ask) -> Reply | None:
    """Before algebra, "solve for y", "factor" and "in terms of x" are the request. None for any other label."""
    if not (statement.label and body.program and unknowns_in(body.program)):
        return None
    first, *rest = statement.label.split()
    function, letter = function_named(first, REGISTRY), re.search(_ABOUT_A_LETTER, statement.label)
    is_request = function is not None and any(p.kind is Kind.EXPRESSION for p in function.parameters[:1])
    if function and is_request and (not rest or (letter and letter.start() == len(first))):
        unknown = f', "{letter[1]}"' if letter else ""
        done = ask(f"{function.name}({statement.body}{unknown})")
        if not done.predictions and (done.status is Status.ANSWER or (letter and done.program)):
            return replace(done, span=None)
    if body.status is not Status.ANSWER or not (is_request or letter):
        return None
    done = ask(f"{statement.line[: statement.start - 1]} {statement.line[statement.start : statement.end]}")
    reading = done.closest
    return body if is_request and reading.value == body.value else _both(body, reading)


def is_operation(name: str) -> bool:
    function = function_named(name, REGISTRY)
    return name in _OPERATIONS or name in BARE or (function is not None and function.bare)


def _names_function(label: str) -> bool:
    words = label.lower().split()
    return len(words) <= LONGEST_LABEL and any(function_named(name, REGISTRY) for name in ("_".join(words), *words))


def _is_sentence(statement: Statement, whole: Reply) -> bool:
    """A story with a colon in it must not lose its first half."""
    if len(statement.label.split()) <= LONGEST_LABEL:
        return False
    return whole.status is not Status.DECLINE or any(map(str.isdecimal, statement.label))


def _better(statement: Statement, whole: Reply, body: Reply) -> Reply:
    if body.status is Status.ERROR and body.program is None:
        return body
    if body.status is not Status.ANSWER:
        has_reading = whole.predictions and whole.status is not Status.DECLINE
        is_open = body.status in (Status.DECLINE, Status.CLARIFY)
        return whole if whole.status is Status.ANSWER or (has_reading and is_open) else body
    if not whole.predictions:  # notation: `sin<tab>30` is a call, but `rent: 950` no division
        is_spaced = statement.line[statement.start - 1] == "\t" and whole.status is Status.ANSWER
        starts_with_name = whole.tokens and whole.tokens[0].text == statement.label and not whole.tokens[1].is_symbol
        return whole if is_spaced and not (starts_with_name and _points_into_label(statement, whole)) else body
    if whole.status is Status.ERROR and whole.program and whole.confidence >= _TRUSTED:
        return body if _points_into_label(statement, whole) else whole
    if whole.candidates and _goes_further(statement, whole.candidates[0], body):
        return _both(body, whole.candidates[0])
    if whole.status is not Status.ANSWER or whole.value == body.value or not isinstance(whole.program, Call):
        return body
    is_calculation = isinstance(body.program, Call) and not body.predictions
    if _points_into_label(statement, whole):
        if len(statement.label.split()) > SHORT_LABEL and not is_calculation:
            return whole
        return _both(body, whole) if any(map(str.isdecimal, statement.label)) else body
    builds_on_body = any(python_value(value) == body.value for step in whole.steps for value in step.arguments)
    return whole if builds_on_body or not is_calculation or not isinstance(body.value, int | float) else body


def _goes_further(statement: Statement, reading: Candidate, body: Reply) -> bool:
    """Whether a likely reading does something more with the body, as in "double: 3 + 4"."""
    if reading.confidence <= _LIKELY or _points_into_label(statement, reading):
        return False
    return reading.value != body.value and body.program in list(walk(reading.program))[1:]


def _points_into_label(statement: Statement, whole: Reply | Candidate) -> bool:
    """Whether the reading takes a value from the label, or from the last result."""
    assert whole.program is not None
    return any(node.span and node.span[1] <= statement.start for node in walk(whole.program))


def _both(body: Reply, whole: Reply | Candidate) -> Reply:
    readings = [(body.program, body.result)] + [(whole.program, whole.result)] * (whole.program != body.program)
    candidates = tuple(Candidate(program, value, 0.5) for program, value in readings if program and value is not None)
    message = "The words before the colon may be a label, or part of the question:"
    return Reply(body.question, Status.UNSURE, message, candidates=candidates, digits=body.digits)
