"""A training sample, and how a question with a known program becomes one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from curious.engine.language.program import DECLINE, Program, Span, is_call
from curious.engine.language.scope import Scope
from curious.engine.learner.grammar import Cursor, allowed
from curious.engine.learner.prompt import Prompt, PromptEncoder
from curious.engine.learner.vocabulary import Step, Task
from curious.engine.parsing.english import english_tokens
from curious.engine.parsing.lexer import lex
from curious.engine.parsing.typed import parse_typed
from curious.engine.system.errors import CuriousError
from curious.engine.training.data.alignment import Aligner, UnalignedError
from curious.engine.training.data.relabelling import relabelled

MAX_STEPS = 48


@dataclass(frozen=True)
class Sample:
    group: str
    line: str
    prompt: Prompt
    steps: tuple[Step, ...]
    cursors: tuple[Cursor, ...]  # where each step is taken
    strays: frozenset[int] | None  # the tokens that cannot be accounted for, where that is known
    redraw: Callable[[], "Sample"] | None = field(default=None, compare=False)  # fills the same template anew
    repeats: int = 0  # how often in a row its template has been drawn again


def make_sample(group: str, line: str, prompt: Prompt, steps: Sequence[Step], encoder: PromptEncoder) -> Sample:
    cursors = [Cursor.start(prompt.task)]
    for step in steps:
        masks = allowed(cursors[-1].pending[-1], prompt, encoder.vocabulary)
        if step.category not in masks or ((mask := masks[step.category]) is not None and not mask[step.choice]):
            raise UnalignedError(f"{step.category.name} is not allowed here")
        cursors.append(cursors[-1].after(step, encoder.vocabulary))
    if len(steps) > MAX_STEPS:
        raise UnalignedError("too long")
    return Sample(
        group, line, prompt, tuple(steps), tuple(cursors[:-1]), frozenset() if prompt.task is Task.ASK else None
    )


def question_sample(
    group: str,
    line: str,
    program: Program,
    encoder: PromptEncoder,
    scope: Scope,
    slots: Sequence[Span] = (),
    *,
    in_text_order: bool = False,
    strays: Sequence[Span] = (),
) -> Sample:
    """`in_text_order` sorts the terms of sums and products, so that a story has one right program and not several."""
    try:
        lexed = lex(line, scope)
        if not lexed or parse_typed(lexed, scope):
            raise UnalignedError("a typed expression never reaches the network")
        prompt = encoder(Task.ASK, english_tokens(line, lexed, scope))
    except CuriousError as error:
        raise UnalignedError(str(error)) from None
    aligner = Aligner(prompt.tokens, encoder.vocabulary, slots, in_text_order=in_text_order)
    sample = make_sample(group, line, prompt, aligner.program(relabelled(program, prompt.tokens)), encoder)
    if not is_call(program, DECLINE):
        return sample
    marked = (
        at for at, t in enumerate(prompt.tokens) if any(start <= t.span[0] < t.span[1] <= end for start, end in strays)
    )
    return replace(sample, strays=frozenset(marked) or None)
