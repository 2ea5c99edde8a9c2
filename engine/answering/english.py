"""The reply to a line of English: a reading is asserted only where nothing stands against it."""

from collections.abc import Sequence

from curious.engine.answering.commas import Parting, may_state_a_total, parting
from curious.engine.answering.reply import Candidate, Reply, Status
from curious.engine.answering.response import Responder, comma_notes, decline, read_as
from curious.engine.language.program import AGAIN, DECLINE, ListOf, is_call, walk
from curious.engine.language.scope import Scope
from curious.engine.learner.checks import UNCLEAR_COMMAS
from curious.engine.learner.reader import Reader, agree
from curious.engine.learner.reading import Reading, is_story
from curious.engine.parsing.english import english_tokens
from curious.engine.parsing.prefixes import lex_prefixed
from curious.engine.parsing.tokens import Comma, Token
from curious.engine.system.records import replace
from curious.functions.values.protocol import DEFAULT_DIGITS

MOST_CANDIDATES = 3
LEAST_OFFERED = 0.02
_FIRM_REFUSAL, _LEAST_RIVAL = 0.85, 0.2
_STRAY = 0.0  # the logit from which a refusal names the word


def english_reply(
    question: str, tokens: list[Token], scope: Scope, reader: Reader, responder: Responder, *, sentences: bool
) -> Reply:
    readings = reader.read(question, tokens, scope.functions)
    if (commas := parting(readings[0], tokens, scope.functions)) is not Parting.NO:
        parted = english_tokens(question, lex_prefixed(question, scope, split_commas=True).tokens, scope)
        joined, apart = readings[0], reader.read(question, parted, scope.functions)
        is_list = apart[0].sure and any(isinstance(node, ListOf) for node in walk(apart[0].program))
        commas = Parting.PERHAPS if may_state_a_total(apart[0], tokens) else commas
        if is_list or commas is not Parting.FOR_A_LIST:
            readings, tokens = apart, parted
        if commas is Parting.PERHAPS:
            readings = [replace(r, sure=False, objection=UNCLEAR_COMMAS, confidence=0.5) for r in (readings[0], joined)]
    readings = _without_weak_refusal(readings, tokens)
    best = readings[0]
    reply = _reply(question, readings, tokens, responder)
    if reply.result is not None and sentences and not responder.preview:
        reply = replace(reply, sentence=reader.sentence(best, tokens, responder.digits))
    computed = reply.status in (Status.ANSWER, Status.UNSURE)
    return replace(
        reply,
        confidence=best.confidence,
        unused_numbers=best.unused if reply.status is not Status.DECLINE else (),
        notes=reply.notes + comma_notes([t for t in tokens if t.comma is Comma.DECIMAL and computed]),
        tokens=tokens,
        predictions=best.predictions,
    )


def _without_weak_refusal(readings: list[Reading], tokens: Sequence[Token]) -> list[Reading]:
    """Where the network is in two minds, a reading that uses every number is more help than a refusal."""
    first, *others = readings
    if not (is_call(first.program, DECLINE) and first.confidence < _FIRM_REFUSAL and others):
        return readings
    second = others[0]
    copies = any(node.span for node in walk(second.program))
    is_likely = second.probability >= _LEAST_RIVAL or is_story(tokens, second)  # whose readings are all unlikely
    is_sound = second.computes and copies and is_likely and not (second.unused or second.misfits)
    return [replace(second, sure=False, is_senseless=False), *others[1:]] if is_sound else readings


def _reply(question: str, readings: Sequence[Reading], tokens: Sequence[Token], responder: Responder) -> Reply:
    best = readings[0]
    if is_call(best.program, AGAIN):
        return Reply(question, Status.DECLINE, "There is no earlier calculation to repeat.", best.program)
    if is_call(best.program, DECLINE) or best.is_senseless:
        return _refusal(question, best, tokens, responder)
    found = best.evaluation if responder.digits == DEFAULT_DIGITS else None
    reply = read_as(responder.run(question, best.program, found))
    if reply.result is None or reply.program is None or best.sure:
        return reply
    candidates = [Candidate(reply.program, reply.result, best.confidence, best.unused)]
    candidates += [
        Candidate(other.evaluation.program, other.evaluation.value, other.confidence, other.unused)
        for other in readings[1:]
        if other.evaluation and other.confidence >= LEAST_OFFERED and not agree(best, other)
    ]
    message = f"Not sure. {best.objection + ' ' * bool(best.objection)}Closest reading{'s' * (len(candidates) > 1)}:"
    offered = tuple(candidates[:MOST_CANDIDATES])
    return Reply(question, Status.UNSURE, message, candidates=offered, notes=reply.notes, digits=responder.digits)


def _refusal(question: str, reading: Reading, tokens: Sequence[Token], responder: Responder) -> Reply:
    message = decline(question, responder.functions)
    if reading.stray is None or reading.stray[0] < _STRAY or len((word := tokens[reading.stray[1]]).text) < 3:
        return Reply(question, Status.DECLINE, message)
    cause = f"I cannot account for “{word.text[:40]}”."
    return Reply(question, Status.DECLINE, f"{cause} {message.partition('. ')[2]}", span=word.span)
