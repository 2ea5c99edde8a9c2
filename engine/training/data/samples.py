"""A training sample, and how a question with a known program becomes one."""

from collections.abc import Sequence
from dataclasses import dataclass

from curious.engine.language.program import Program, Span
from curious.engine.language.scope import Scope
from curious.engine.learner.grammar import Cursor, allowed
from curious.engine.learner.prompt import Prompt, PromptEncoder
from curious.engine.learner.vocabulary import Step, Task
from curious.engine.parsing.english import english_tokens
from curious.engine.parsing.lexer import lex
from curious.engine.parsing.typed import parse_typed
from curious.engine.system.errors import CuriousError
from curious.engine.training.data.alignment import Aligner, UnalignedError

MAX_STEPS = 48


@dataclass(frozen=True)
class Sample:
    group: str
    line: str
    prompt: Prompt
    steps: tuple[Step, ...]
    cursors: tuple[Cursor, ...]  # where each step is taken


def make_sample(group: str, line: str, prompt: Prompt, steps: Sequence[Step], encoder: PromptEncoder) -> Sample:
    cursors = [Cursor.start(prompt.task)]
    for step in steps:
        masks = allowed(cursors[-1].pending[-1], prompt, encoder.vocabulary)
        if step.category not in masks or ((mask := masks[step.category]) is not None and not mask[step.choice]):
            raise UnalignedError(f"{step.category.name} is not allowed here")
        cursors.append(cursors[-1].after(step, encoder.vocabulary))
    if len(steps) > MAX_STEPS:
        raise UnalignedError("too long")
    return Sample(group, line, prompt, tuple(steps), tuple(cursors[:-1]))


def question_sample(
    group: str,
    line: str,
    program: Program,
    encoder: PromptEncoder,
    scope: Scope,
    slots: Sequence[Span] = (),
    *,
    in_text_order: bool = False,
) -> Sample:
    """`in_text_order` sorts the terms of sums and products, so that a story has one right program and not several."""
    try:
        lexed = lex(line, scope)
        if not lexed or parse_typed(lexed, scope):
            raise UnalignedError("a typed expression never reaches the network")
        prompt = encoder(Task.ASK, english_tokens(line, lexed, scope))
    except CuriousError as error:
        raise UnalignedError(str(error)) from None
    aligner = Aligner(prompt.tokens, encoder.vocabulary, slots)
    aligner.in_text_order = in_text_order
    return make_sample(group, line, prompt, aligner.program(program), encoder)
