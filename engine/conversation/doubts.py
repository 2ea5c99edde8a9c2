"""What becomes of a line that rests on one that is not an answer."""

from typing import NamedTuple

from curious.engine.answering.reply import Candidate, Reply, Status
from curious.engine.system.records import replace


class Flaw(NamedTuple):
    """Why a name's value cannot be asserted."""

    source: str  # the line at fault, as messages call it: "line 4"
    failed: bool  # it has no value at all, not even a doubtful one
    confidence: float = 0.0

    @classmethod
    def of(cls, reply: Reply, source: str) -> "Flaw | None":
        if reply.status is Status.ANSWER:
            return None
        return cls(source, False, reply.candidates[0].confidence) if reply.candidates else cls(source, True)


def worst(flaws: list[Flaw]) -> Flaw | None:
    return min(flaws, key=lambda flaw: (not flaw.failed, flaw.confidence), default=None)


def resting_on(reply: Reply, flaw: Flaw) -> Reply:
    if flaw.failed:
        return Reply(reply.question, Status.ERROR, f"This rests on {flaw.source}, which has no value.")
    return offered(reply, f"This rests on {flaw.source}, which is not sure.", flaw.confidence)


def either_of(first: Reply, second: Reply, reason: str) -> Reply:
    """The best readings of two replies, of which neither can be asserted."""
    readings = [found[0] for reply in (first, second) if (found := offered(reply, reason, 1.0).candidates)]
    candidates = tuple(replace(reading, confidence=0.5) for reading in readings)
    base = offered(first if first.result is not None or first.candidates else second, reason, 0.5)
    return replace(base, message=reason, candidates=candidates, confidence=0.5) if candidates else first


def offered(reply: Reply, reason: str, confidence: float) -> Reply:
    """An answer as a reading that is only offered. Any other reply stays as it is."""
    if reply.status is not Status.ANSWER or reply.program is None or reply.result is None:
        return reply
    candidate = Candidate(reply.program, reply.result, reply.confidence * confidence, reply.unused_numbers, reply.notes)
    unsure = replace(reply, status=Status.UNSURE, message=reason, program=None, result=None, candidates=(candidate,))
    return replace(unsure, confidence=candidate.confidence, notes=(), sentence="", assigned="")
