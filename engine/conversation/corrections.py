"""Lines such as "sorry, between 4" and "change the 10 to 12", which take back part of the question before them."""

import re
from typing import NamedTuple

from curious.engine.answering.reply import Reply, Status
from curious.engine.conversation.bindings import best_reading, bindings_of
from curious.engine.conversation.doubts import either_of, offered
from curious.engine.conversation.follow_up import MOST_WORDS, Earlier, FollowUp
from curious.engine.conversation.readings import uses_last_result
from curious.engine.conversation.shapes import ARITHMETIC, has_unit, sort_of
from curious.engine.conversation.splicing import SETS_ASIDE, givens, names_a_value, rewritten
from curious.engine.conversation.wording import is_correction, is_framing, undoes, unmarked
from curious.engine.language.notation import function_named
from curious.engine.language.printing import call_text
from curious.engine.language.program import Call, Program, Span, children, is_call, walk, without_spans
from curious.engine.language.scope import LAST_RESULT, Binding
from curious.engine.parsing.lexer import lex
from curious.engine.parsing.units import read_target
from curious.engine.system.records import replace
from curious.functions.tables.units import readings_of

_WONDERING = r"(?i)^(?:and +)?(?:what +if +(?:i|we)|(?:what|how) +about) +"
_SWAPS = (
    r"(?:change|replace|swap|switch|make) +(?P<old>.+?) +(?:to|with|for|into|by|an?) +(?P<new>.+)",
    r"(?P<old>.+?) +(?:should +(?:be|have +been)|is +actually|was +meant +to +be) +(?P<new>.+)",
)
_POINTS = r"(?i)\b(?:it|that|this|ans|result|answer|now|then|also)\b"
_SIGNS = frozenset("+*/^()$£€%")
_EITHER = "This may replace the last step, or go on from its result:"


class Corrected(NamedTuple):
    reply: Reply
    earlier: Earlier  # with the names that the reply was worked out from


def corrected(line: str, follow_up: FollowUp) -> Corrected | None:
    """None unless the line says what it replaces. The question that results is read like any other."""
    earlier, said = follow_up.earlier, unmarked(line)
    if not 0 < len(said.split()) <= MOST_WORDS:
        return None
    if undoes(line):
        if earlier.start is None:
            return Corrected(Reply(line, Status.DECLINE, "There is no step to undo."), earlier)
        return Corrected(follow_up.run("", earlier.start.program), earlier._replace(start=None))
    if reply := _part_swapped(said, follow_up) or _value_swapped(said, follow_up) or _words_swapped(said, follow_up):
        return Corrected(reply, earlier)
    wondered = re.sub(_WONDERING, "", said)
    if reply := _unit_qualified(wondered, follow_up):
        return Corrected(reply, earlier)
    if not is_correction(line):
        return _step_redone(wondered, follow_up, is_sure=False) if earlier.start and wondered != said else None
    if reply := follow_up.echoed(said) or _units_swapped(said, follow_up) or _function_swapped(said, follow_up):
        return Corrected(reply, earlier)
    return _step_redone(said, follow_up, is_sure=True)


def _part_swapped(said: str, follow_up: FollowUp) -> Reply | None:
    """As in "x-4 in place of x+4". The old part fills a pair of brackets, so the new one binds just as it did."""
    sides = re.split(SETS_ASIDE, said, flags=re.IGNORECASE)
    if len(sides) != 2 or not all(re.search(r"\w *[-+*/^]", side) for side in sides):
        return None
    new, old = (" ".join(word for word in side.strip(" ,").split() if not is_framing(word)) for side in sides)
    spaced = " *".join(map(re.escape, old.replace(" ", "")))
    places = [found.span() for found in re.finditer(rf"(?<=\() *{spaced} *(?=\))", follow_up.earlier.question)]
    return _written_in(new, places, follow_up)


def _value_swapped(said: str, follow_up: FollowUp) -> Reply | None:
    for pattern in _SWAPS:
        if swap := re.fullmatch(pattern, said, re.IGNORECASE):
            old, new = (re.sub(r"(?i)^(?:the|that|an?) +", "", swap[part]) for part in ("old", "new"))
            if all([given.whole for given in givens(text, follow_up.scope)] == [(0, len(text))] for text in (old, new)):
                missing = Reply(said, Status.DECLINE, f"The last question has no {old}.")
                return follow_up.spliced(f"{new} instead of {old}", 1.0) or missing
            if not givens(said, follow_up.scope) and (reply := _written_in(new, _places_of(old, follow_up), follow_up)):
                return offered(reply, f"With {new} in place of {old}:", 0.5)  # it may ask for a conversion
    spliced = follow_up.spliced(said, 1.0) if names_a_value(said) and len(givens(said, follow_up.scope)) == 2 else None
    return spliced if spliced and spliced.status is Status.ANSWER else None


def _words_swapped(said: str, follow_up: FollowUp) -> Reply | None:
    """As in "feet, not miles"."""
    sides = re.split(SETS_ASIDE, said, flags=re.IGNORECASE)
    if len(sides) != 2 or re.search(r"\d", said):
        return None
    new, old = (" ".join(word for word in re.findall(r"[\w'/]+", side) if not is_framing(word)) for side in sides)
    return _written_in(new, _places_of(old, follow_up), follow_up) if new and old else None


def _unit_qualified(said: str, follow_up: FollowUp) -> Reply | None:
    """ "imperial gallons" replaces the gallons, whether they were given or asked for."""
    if said[:1].isdecimal() or not _SIGNS.isdisjoint(said):
        return None
    scope, question = follow_up.scope, follow_up.earlier.question
    tokens = lex(said, scope)
    is_compound = any(token.is_symbol or token.text in ("and", "per") for token in tokens)
    if len(tokens) < 2 or is_compound or not (unit := read_target(tokens, 0, scope)) or unit[1] < len(tokens):
        return None
    old, noun = lex(question, scope), tokens[-1].text.lower().removesuffix("s")
    places = []
    for at, token in enumerate(old):
        if token.text.lower().removesuffix("s") == noun:
            is_qualified = at and (found := read_target(old, at - 1, scope)) and found[1] == at + 1
            places.append(((old[at - 1] if is_qualified else token).span[0], token.span[1]))
    return _written_in(said, places, follow_up)


def _units_swapped(said: str, follow_up: FollowUp) -> Reply | None:
    """After a conversion, "yards to metres" keeps its number."""
    earlier = follow_up.earlier
    old = givens(earlier.question, follow_up.scope) if is_call(earlier.program, "convert") else []
    if len(old) != 1 or old[0].digits == old[0].whole or givens(said, follow_up.scope):
        return None
    question = f"{earlier.question[slice(*old[0].digits)]} {said}"
    program = follow_up.typed(question)
    is_whole = program and is_call(program, "convert") and has_unit(children(program)[0])
    return follow_up.run(question, program) if program and is_whole else None


def _function_swapped(said: str, follow_up: FollowUp) -> Reply | None:
    """A function's name alone takes the place of one that has the same parameters."""
    program, functions = follow_up.earlier.program, follow_up.scope.functions
    new = function_named("_".join(said.removeprefix("the ").split()), functions)
    if new is None or not isinstance(program, Call) or not (old := functions.get(program.name)):
        return None
    old_kinds, new_kinds = ([(p.name, p.kind) for p in f.parameters[: len(program.arguments)]] for f in (old, new))
    if old_kinds != new_kinds or any(isinstance(node, Call) for each in program.arguments for node in walk(each)):
        return None
    return follow_up.run("", without_spans(Call(new.name, program.arguments)))


def _step_redone(said: str, follow_up: FollowUp, *, is_sure: bool) -> Corrected | None:
    """Another step from where the last one started: the result before it, or the 100 of "100 minus 30"."""
    earlier = follow_up.earlier
    if (start := earlier.start or _first_operand(follow_up)) is None:
        return None
    redone = earlier._replace(names={**earlier.names, LAST_RESULT: start}, start=start)
    if is_sure and (whole := _with_the_other_operand(said, follow_up.changing(redone))):
        return Corrected(whole, redone)
    reply = follow_up.changing(redone).ask(said)
    if reply.status is not Status.ANSWER or not uses_last_result(reply) or is_call(reply.program, "convert"):
        return None
    assert reply.program is not None
    if children(reply.program) == (start.program, start.program):  # in "no, subtract it", "it" is the other operand
        return None
    is_alike = sort_of(reply.program) == sort_of(earlier.program)
    if not (is_sure or is_alike):
        return None
    if re.search(_POINTS, said):  # "actually, double that" may be an afterthought
        is_sure = is_sure and earlier.start is not None and _scales(reply.program) and _scales(earlier.program)
    if not (is_sure and is_alike):
        going_on = follow_up.changing(earlier._replace(names={})).ask(said)
        if best_reading(going_on) and going_on.value != reply.value:
            reply = either_of(reply, going_on, _EITHER)
    return Corrected(reply, redone)


def _with_the_other_operand(said: str, follow_up: FollowUp) -> Reply | None:
    """After "100 minus 30", "plus" is "plus 30"."""
    program = follow_up.earlier.program
    if sort_of(program) != "arithmetic" or givens(said, follow_up.scope):
        return None
    other = children(program)[-1]
    reply = follow_up.ask(f"{said} {call_text(other)}")
    if reply.program is None or reply.unused_numbers or not uses_last_result(reply):
        return None
    return reply if sort_of(reply.program) == "arithmetic" and other in children(reply.program) else None


def _first_operand(follow_up: FollowUp) -> Binding | None:
    program = follow_up.earlier.program
    operands = children(program)
    is_one_step = isinstance(program, Call) and (len(operands) == 1 or program.name in ARITHMETIC)
    if not is_one_step or any(isinstance(node, Call) for operand in operands for node in walk(operand)):
        return None
    if any(given.has_unit for given in givens(follow_up.earlier.question, follow_up.scope)):
        return None  # the reading may have left the unit behind
    return bindings_of(follow_up.run("", operands[0]), follow_up.scope.functions)[0]


def _scales(step: Program) -> bool:
    """As "double it" and "halve it" do, with a factor that no number in the line gives."""
    is_product = is_call(step, "multiplication") or is_call(step, "division")
    return is_product and any(operand.span is None for operand in children(step))


def _places_of(words: str, follow_up: FollowUp) -> list[Span]:
    found = re.finditer(rf"(?i)(?<![^\W\d]){re.escape(words)}(?![^\W\d])", follow_up.earlier.question)
    if (places := [match.span() for match in found]) or not (unit := readings_of(words)[:1]):
        return places
    spelled = re.finditer(r"[^\W\d]+", follow_up.earlier.question)  # "feet" may have been written "ft"
    return [word.span() for word in spelled if readings_of(word[0])[:1] == unit]


def _written_in(text: str, places: list[Span], follow_up: FollowUp) -> Reply | None:
    if len(places) != 1:
        return None
    reply = follow_up.ask(rewritten(follow_up.earlier.question, [(places[0], text)]))
    return replace(reply, span=None)
