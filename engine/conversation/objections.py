"""Why a reading of a line in the shell is not asserted, however sure it is, given the question before it."""

import re

from curious.engine.answering.reply import Reply, Status
from curious.engine.conversation.doubts import either_of, offered
from curious.engine.conversation.follow_up import CHANGES_OR_GOES_ON, MOST_WORDS, UNCLEAR, Earlier, FollowUp
from curious.engine.conversation.readings import uses_last_result
from curious.engine.conversation.shapes import ARITHMETIC, bare, sort_of
from curious.engine.conversation.splicing import givens, rewritten
from curious.engine.conversation.wording import is_correction, own_words, plainly_goes_on, unmarked
from curious.engine.language.notation import function_named
from curious.engine.language.program import Call, ListOf, Literal, Program, Span, children, is_call, walk, without_spans
from curious.engine.language.scope import LAST_RESULT, Scope
from curious.engine.parsing.tokens import Tag
from curious.functions.values.moment import Moment
from curious.functions.values.showing import same
from curious.functions.values.zone import Zone

_UNCORRECTED = "Not sure what that corrects. Closest reading:"
_UNIT_OR_TARGET = "This may correct the unit that was given, or ask for a conversion:"
_NO_TARGET = "Not sure that this asks for a conversion. To correct a unit, say “yards, not feet”:"
_NUMBER = r"\d+(?:\.\d+)?"
_ASKS = r"(?i)\?|\b(?:how|what)\b"
_NAMES_THE_RESULT = r"(?i)\b(?:ans|it|that|this|result|answer)\b(?!['’]| +(?:is|was)\b)"
_STATES = r"(?i)\b(?:that|it|those|these|they)(?: +(?:was|were|is|are)|['’](?:s|re))\b"
_BEFORE_A_TARGET = r"(?i)(?:\b(?:in|to|into|as|many|per)|[>→=]) *(?:an? +|the +)?$"


def minding_question(line: str, reply: Reply, alone: Reply, follow_up: FollowUp) -> Reply:
    """`reply` is the one that was chosen, and `alone` is the reply to the line by itself."""
    if reply.status is not Status.ANSWER or reply.program is None:
        return reply
    if reply is not alone and _loses_its_zone(reply.program, follow_up.earlier.program):
        return offered(reply, "Not sure which zone that time is in. As local time:", 0.5)
    if reply.predictions and alone.predictions and len(line.split()) <= MOST_WORDS:
        if givens(line, follow_up.scope):
            reason = _against_a_new_question(line, reply, follow_up.earlier) if reply is alone else None
        elif _may_tell_of_a_unit(line, reply, alone, follow_up.earlier):
            told = follow_up.in_unit(alone.question[slice(*_units_in(alone)[-1])])
            return either_of(told, reply, _UNIT_OR_TARGET) if told else offered(reply, _NO_TARGET, 0.5)
        else:
            reason = _against_words_alone(line, reply, alone, follow_up)
        if reason:
            return offered(reply, reason, 0.5)
    goes_on = uses_last_result(reply) or follow_up.earlier.program in children(reply.program)
    reason = _against_a_step(line, reply, follow_up) if goes_on else None
    return offered(reply, reason, 0.5) if reason else reply


def minding_repeats(line: str, step: Reply, follow_up: FollowUp) -> Reply | None:
    """For a step from the last result that says part of the last question again: "mod 9" after "100 mod 7"."""
    has_words = step.predictions or (line[:2].isalpha() and " " in line)
    if not has_words or step.program is None or step.result is None or LAST_RESULT in line:
        return None
    earlier, program = follow_up.earlier, bare(step.program)
    if not isinstance(program, Call) or not uses_last_result(step) or len(line.split()) > MOST_WORDS:
        return None
    is_arithmetic = program.name in ARITHMETIC
    may_be_an_order = is_arithmetic and not line.endswith("?")
    if may_be_an_order and _runs_up_a_sum(line, earlier):
        return None
    redone = None if may_be_an_order else _from_the_same_start(line, program, follow_up)
    is_idle = redone and not is_arithmetic and (last := follow_up.last) and step.value == last.value
    if not is_idle and re.search(_NAMES_THE_RESULT, line):
        return None
    rival = redone or follow_up.echoed(line)
    if rival is None or rival.result is None or rival.program == earlier.program or same(rival.result, step.result):
        return None
    return rival if is_idle else either_of(rival, step, CHANGES_OR_GOES_ON)


def _loses_its_zone(new: Program, old: Program) -> bool:
    """A new time has taken the place of a result that was in another zone."""
    if not (is_call(new, "in_zone") and is_call(old, "in_zone")):
        return False
    return _is_zoned(children(old)[0]) and not _is_zoned(children(new)[0])


def _is_zoned(moment: Program) -> bool:
    values = (node.value for node in walk(moment) if isinstance(node, Literal))
    return any(isinstance(value, Zone) or (isinstance(value, Moment) and value.zone) for value in values)


def _runs_up_a_sum(line: str, earlier: Earlier) -> bool:
    """As "plus 5" or "add 10%" does, however often it is said."""
    openings = (own_words(" ".join(text.split()[:1])) for text in (unmarked(line), earlier.question))
    return earlier.start is not None or plainly_goes_on(line) or bool(set.intersection(*openings))


def _from_the_same_start(line: str, step: Call, follow_up: FollowUp) -> Reply | None:
    """The step taken from the last question's first argument, if both call one function."""
    before, last = bare(follow_up.earlier.program), follow_up.scope.last_result
    if not (last and is_call(before, step.name) and len(children(before)) == len(step.arguments) == 2):
        return None
    if step.arguments[0] != last.program or children(step.arguments[1]) or not givens(line, follow_up.scope):
        return None
    return follow_up.run("", without_spans(Call(step.name, (children(before)[0], step.arguments[1]))))


def _against_a_new_question(line: str, reply: Reply, earlier: Earlier) -> str | None:
    """In "the 9 is really a 6", the 9 is the last question's."""
    pointed_at = set(re.findall(rf"(?i)\bthe +({_NUMBER})\b", line)) & set(re.findall(_NUMBER, earlier.question))
    return _UNCORRECTED if pointed_at and not uses_last_result(reply) else None


def _against_words_alone(line: str, reply: Reply, alone: Reply, follow_up: FollowUp) -> str | None:
    """A line with no values has to do something, and a correction has to keep something."""
    assert reply.program is not None
    earlier, last, scope = follow_up.earlier, follow_up.last, follow_up.scope
    new_words = own_words(re.sub(_NAMES_THE_RESULT, "", line)) - own_words(earlier.question)
    if last and new_words and (reply.value, reply.unit) == (last.value, last.unit):
        is_named = _units_in(alone) or any(function_named(word, scope.functions) for word in new_words)
        if bare(reply.program) in (last.program, bare(earlier.program)) or not (reply is alone or is_named):
            return UNCLEAR
    if not is_correction(line):
        return None
    if reply is alone:
        return _UNCORRECTED if re.search(_NUMBER, earlier.question) and not uses_last_result(reply) else None
    return _UNCORRECTED if is_call(reply.program, "convert") and len(_units_in(alone)) > 1 else None


def _may_tell_of_a_unit(line: str, reply: Reply, alone: Reply, earlier: Earlier) -> bool:
    """A conversion is asked for by "in feet" or "what about feet?". "Those were feet" is about what was given."""
    assert reply.program is not None
    program, units = bare(reply.program), _units_in(alone)
    if not (units and is_call(program, "convert")):
        return False
    if isinstance(children(program)[0], Call) and not uses_last_result(reply):  # "days until Easter"
        return False
    if re.search(_STATES, line) and not re.search(_ASKS, line):
        return True
    if any(re.search(_BEFORE_A_TARGET, alone.question[:start]) for start, _ in units):
        return False
    rest = rewritten(alone.question, [(span, " ") for span in units])
    return bool(own_words(unmarked(rest))) or (is_correction(line) and not is_call(earlier.program, "convert"))


def _units_in(reply: Reply) -> list[Span]:
    """Those that have no number."""
    spans: list[Span] = []
    for token in reply.tokens:
        if token.tag is Tag.UNIT:
            spans.append(token.span)
        elif token.tag is Tag.UNIT_PART and spans:
            spans[-1] = (spans[-1][0], token.span[1])
    return spans


def _against_a_step(line: str, reply: Reply, follow_up: FollowUp) -> str | None:
    """A line that is about the last question was read as a step from its result."""
    assert reply.program is not None
    earlier = follow_up.earlier
    if name := _input_named(line, reply.program, earlier, follow_up.scope):
        return f"This takes the last result, and not the {name}:"
    if is_call(reply.program, "convert"):
        is_of_an_angle = sort_of(earlier.program) in ("sine", "cosine", "tangent")
        return "This converts the last result, and not the angle:" if is_of_an_angle else None
    return "Not sure what that corrects. Going on from the last result:" if is_correction(line) else None


def _input_named(line: str, program: Program, earlier: Earlier, scope: Scope) -> str | None:
    """The "radius" of "halve the radius", or the "sum" of "half of the sum" after a mean: no name for the result."""
    if not (pointed_at := re.findall(r"\bthe +(\w+)", line.lower())):
        return None
    functions = (scope.functions.get(node.name) for node in walk(earlier.program) if isinstance(node, Call))
    names = {word for f in functions if f for parameter in f.parameters for word in parameter.name.split("_")}
    names |= set(re.findall(r"(?<![^\W\d])([^\W\d]+) +\W?\d", earlier.question.lower()))
    names = names - {"number", "numbers", "value", "amount"} | {"other"}
    called = {node.name for each in (program, earlier.program) for node in walk(each) if isinstance(node, Call)}
    has_list = any(isinstance(node, ListOf) for node in walk(earlier.program))
    if has_list:
        names |= set(re.findall(_NUMBER, earlier.question))
    for word in pointed_at:
        function = function_named(word, scope.functions) if has_list and word not in earlier.question else None
        if word in names or (function and function.name not in called and word not in ("average", "total")):
            return str(word)
    return None
