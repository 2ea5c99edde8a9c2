from dataclasses import replace
from types import SimpleNamespace

import pytest

from curious.engine import Calculator
from curious.engine.conversation.bindings import bindings_of
from curious.engine.conversation.follow_up import Earlier, FollowUp
from curious.engine.language.program import AGAIN, call
from curious.engine.language.scope import LAST_RESULT, Scope

DIALOGUES = {
    "by kind": {"15% of 80": 12, "what about 200?": 30, "what about 20%?": 40},
    "by value": {"3 + 4": 7, "what about 10 instead of 3?": 14, "what about 5 instead of 4?": 15},
    "all at once": {"3 + 4": 7, "what about 7 and 8?": 15},
    "keeping the unit": {"2 km in m": 2000, "what about 3?": 3000, "what about 50 cm?": 0.5},
    "a list": {"mean(1, 2, 3)": 2, "what about 4, 5, 6, 7?": 5.5},
    "English": {"square root of 9": 3, "what about 16?": 4, "what about 25?": 5},
    "from the same last result": {"6 * 7": 42, "ans + 5": 47, "what about 7?": 49},
    "a sign": {"abs(-3)": 3, "what about 5?": 5},
}


@pytest.mark.parametrize("turns", DIALOGUES.values(), ids=DIALOGUES)
def test_dialogue(session, turns):
    assert {line: session.ask(line).value for line in turns} == turns


def test_each_value_that_could_be_meant_is_offered(session):
    session.ask("2^10")
    reply = session.ask("what about 3?")
    assert (reply.status, [candidate.value for candidate in reply.candidates]) == ("unsure", [8, 59049])
    assert session.ask("#2").value == 59049


def test_a_word_that_may_change_the_meaning_is_not_dropped(session):
    session.ask("circle_area(3)")
    reply = session.ask("what about diameter 10?")
    assert reply.status != "answer" or reply.value == pytest.approx(78.539816)


class Scripted(Calculator):
    """Stands in for the network: it reads a line as the notation that is left once the words are blanked out."""

    reader = SimpleNamespace(vocabulary=SimpleNamespace(rows=lambda table: 1))

    def __init__(self, readings):
        super().__init__()
        self.readings = readings

    def ask(self, question, *arguments, **options):
        reply = super().ask(self.readings[question])
        return replace(reply, question=question, program=replace(reply.program, span=None))


def followed(readings, line, program):
    calculator = Scripted(readings)
    question = next(iter(readings))
    earlier = Earlier(question, calculator.ask(question).program, True, {})
    alone = replace(calculator.ask(question), program=program)
    return FollowUp(calculator, earlier, Scope(), False).reply(line, alone)


def test_the_network_reads_both_lines_and_the_new_value_is_written_in():
    readings = {
        "8 less 3": "8   -  3",
        "8 less 3 ¶ less 5": "8   -           5",
        "8 less 5": "8   -  5",
    }
    reply = followed(readings, "less 5", call(AGAIN, 5))
    assert (reply.value, reply.question) == (3, "8 less 5")


def test_a_program_of_another_shape_keeps_both_lines():
    readings = {"8 less 3": "8   -  3", "8 less 3 ¶ and added?": "8   +  3"}
    reply = followed(readings, "and added?", None)
    assert (reply.value, reply.question) == (11, "8 less 3 ¶ and added?")


def test_a_line_that_changes_nothing_is_no_follow_up():
    assert followed({"8 less 3": "8   -  3", "8 less 3 ¶ thanks": "8   -  3"}, "thanks", None) is None


def test_two_answers_that_differ_are_both_offered():
    calculator = Scripted({"mean": "mean(4, 8, 12)", "add 20": "8 + 20", "mean ¶ add 20": "mean(4, 8, 12, 20)"})
    earlier = Earlier("mean", calculator.ask("mean").program, True, {})
    reply = FollowUp(calculator, earlier, Scope(), True).reply("add 20", calculator.ask("add 20"))
    assert (reply.status, [candidate.value for candidate in reply.candidates]) == ("unsure", [11, 28])


def test_a_bare_number_takes_the_unit_of_the_value_that_it_replaces():
    readings = {
        "6 m at 2 m/s": "6 m / (2 m/s)",
        "6 m at 2 m/s ¶ at 3": "6 m /             3",
        "6 m at 3 m/s": "6 m / (3 m/s)",
    }
    calculator = Scripted(readings)
    first = calculator.ask("6 m at 2 m/s")
    scope = Scope(variables={LAST_RESULT: bindings_of(first, calculator.functions)[0]})
    follow_up = FollowUp(calculator, Earlier(first.question, first.program, True, {}), scope, False)
    reply = follow_up.reply("at 3", replace(first, program=call(AGAIN, 3)))
    assert (reply.status, reply.value, reply.unit) == ("answer", 2, "second")


def test_a_step_that_repeats_the_question_is_offered_beside_the_changed_question(session):
    session.ask("100 mod 17")
    reply = session.ask("mod 4")
    assert (reply.status, [candidate.value for candidate in reply.candidates]) == ("unsure", [0, 3])
    assert session.ask("#2").value == 3
