from dataclasses import replace

import pytest

from curious.engine import Calculator, explain, rewrite
from curious.engine.answering.paraphrase import explain as explain_program
from curious.engine.answering.paraphrase import rewrite as rewrite_program
from curious.engine.language.program import Hole, substitute
from curious.engine.learner.reader import Reader
from curious.engine.training.data.bank import parse_program, read_bank
from curious.engine.training.data.filling import SLOT
from curious.functions import REGISTRY

CALLS = [function.examples[0].call for function in REGISTRY.values() if function.from_thesis]


def test_nearly_every_function_of_the_thesis_is_explained_by_the_network():
    assert sum(explain(call).learned for call in CALLS) >= 0.95 * len(CALLS)


def test_learned_explanations_are_the_phrases_that_were_taught(calculator):
    taught = [template for template in read_bank() if template.kind == "E"]
    missed = []
    for template in taught:
        slots = [f"<{hole.name[1:]}>" for hole in template.program.arguments]
        phrase = calculator.reader.phrase(REGISTRY[template.program.name], slots)
        if phrase != SLOT.sub(r"<\1>", template.text).lower():
            missed.append(REGISTRY[template.program.name])
    assert [function.name for function in missed if function.from_thesis] == []
    assert len(missed) <= 0.05 * len(taught)


def test_a_nested_call_is_explained_with_its_own_numbers():
    explanation = explain("circle_area(division(10, 2))")
    assert explanation.text == "The area of a circle with radius the quotient of 10 divided by 2."
    assert explanation.learned


def test_rewrites_differ_and_keep_the_value(calculator):
    rewritten = {call: result.rewritten for call in CALLS if (result := rewrite(call)).learned}
    assert len(rewritten) >= 80
    for call, other in rewritten.items():
        assert other != calculator.ask(call).call
        assert calculator.ask(other).value == calculator.ask(call).value


def test_an_inner_call_is_rewritten_where_the_outer_has_no_other_form():
    assert rewrite("is_prime(mean([1, 5]))").rewritten == "is_prime(division(sum([1, 5]), length([1, 5])))"


@pytest.mark.parametrize(
    ("call", "tempting"),
    [
        ("power_of_ten(10)", "exponentiation(@x, 10)"),
        ("absolute(-3)", "multiplication(-1, @x)"),
        ("ceil(2.5)", "addition(floor(@x), 1)"),
    ],
)
def test_a_rewrite_that_holds_only_for_these_arguments_is_refused(monkeypatch, calculator, call, tempting):
    form = substitute(parse_program(tempting), {"x": Hole("@0")})
    monkeypatch.setattr(Reader, "other_forms", lambda _, function: [form])
    assert rewrite_program(parse_program(call), calculator).rewritten is None


def test_a_sentence_that_reads_back_differently_is_replaced(monkeypatch, calculator):
    monkeypatch.setattr(Reader, "phrase", lambda _, function, arguments: "the sum of 6 and 7")
    explanation = explain_program(parse_program("multiplication(6, 7)"), calculator)
    assert not explanation.learned
    assert explanation.text.endswith("where x = 6, y = 7.")


def test_a_story_gets_a_sentence_that_leaves_the_answer_alone(calculator):
    story = "If you evenly distribute 54 candies among 18 children, how many candies does each child receive"
    reply = calculator.ask(story)
    assert (reply.sentence, reply.value) == ("Each child receives 3 candies.", 3)
    assert Calculator(sentences=False).ask(story).to_json() == replace(reply, sentence="").to_json()


def test_files_and_json(curious):
    done = curious("rewrite", "--file", "-", "--json", stdin="mean([18,57,72,39])\nnonsense\nis_prime(7)\n")
    assert [reply.get("rewritten") for reply in done.replies] == [
        "division(sum([18, 57, 72, 39]), length([18, 57, 72, 39]))",
        None,
        None,
    ]
    assert done.returncode == 1
    assert curious("explain", "--json", "gcd(4, 6)").replies == [
        {"call": "gcd(4, 6)", "text": "The greatest common divisor of 4 and 6.", "learned": True}
    ]
