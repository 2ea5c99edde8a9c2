import re
from random import Random

import pytest
from flint import fmpq

from curious.engine.evaluation.evaluator import evaluate
from curious.engine.language.program import AGAIN, DECLINE, Call, Hole, Literal, substitute, walk
from curious.engine.language.scope import Scope
from curious.engine.learner.checkpoint import Checkpoint
from curious.engine.learner.measures import Measures
from curious.engine.learner.outputs import describe, to_program
from curious.engine.learner.prompt import PromptEncoder
from curious.engine.learner.reader import evaluated
from curious.engine.learner.reading import Reading
from curious.engine.learner.vocabulary import Category, Step
from curious.engine.system.errors import CuriousError
from curious.engine.training.data.bank import Template, parse_program, read_bank
from curious.engine.training.data.filling import SLOT, Filler
from curious.engine.training.data.generator import MIXTURE, Generator, new_vocabulary
from curious.engine.training.data.recasting import Recaster
from curious.engine.training.data.samples import question_sample
from curious.functions import REGISTRY

EARLIER = {"them": parse_program("[2, 3, 7]"), "that": parse_program('"101"')}


@pytest.fixture(scope="module")
def bank():
    return read_bank()


@pytest.fixture(scope="module")
def encoder(bank):
    return PromptEncoder(Checkpoint.find().tokenizer(), new_vocabulary(bank))


def evaluates(template, random):
    """For some draw of its numbers; a wrong kind or count of arguments fails on all of them."""
    for _ in range(300):
        filler = Filler(random, tries=1)
        draft = filler.fill(filler.choose(f"{template.story} {template.text}"), template.program)
        try:
            earlier = EARLIER | {"it": parse_program(random.choice(("1", "12", "0.5")))}
            evaluate(substitute(draft.program, earlier), long_work=False, seconds=0.2)
        except CuriousError:
            continue
        return True
    return False


def test_every_template_parses_is_well_typed_and_evaluates(bank):
    random, broken = Random(0), []
    for template in (template for template in bank if template.kind not in "IAMXH"):
        nodes = list(walk(template.program))
        slots = {match[1] for match in SLOT.finditer(template.story + template.text)} | {"it", *EARLIER}
        assert {node.name[1:] for node in nodes if isinstance(node, Hole)} - {""} <= slots, template
        computes = Hole() not in nodes and not any(isinstance(n, Call) and n.name in (AGAIN, DECLINE) for n in nodes)
        is_typed = any(match[4] or match[5] for match in SLOT.finditer(template.story + template.text))
        if computes and not (is_typed or template.domain) and not evaluates(template, random):
            broken.append(template.text)
    assert broken == []


def test_nearly_every_draw_of_the_newer_domains_is_aligned_and_its_units_work_out(bank, encoder):
    generator, misfits = Generator(bank, [], encoder, seed=0), 0
    for _ in range(2000):
        sample = generator.sample(dict.fromkeys(("conversions", "units", "dates", "maths"), 1))
        tokens = sample.prompt.tokens
        program = Measures(tokens, REGISTRY).carried(to_program(sample.steps, sample.line, tokens, encoder.vocabulary))
        misfits += evaluated(Reading(program, 1.0, ()), REGISTRY).misfits
    assert generator.unusable.total() < 120
    assert misfits < 60


def test_the_thesis_functions_are_explained_and_none_twice(bank):
    explained = [template.program.name for template in bank if template.kind == "E"]
    assert len(set(explained)) == len(explained)
    assert set(explained) >= {name for name, function in REGISTRY.items() if function.from_thesis}


def test_a_spoiled_twin_is_declined_and_marks_its_stray_words(encoder):
    bank = [
        Template("P", "the mean of <xs>", "mean(<xs>)"),
        Template("M", "trimmed", ""),
        Template("X", "# [[or not]]", ""),
    ]
    bank.append(Template("Q", "add <a> and <b>", "addition(<a>, <b>)"))
    generator = Generator(bank, [], encoder, seed=0)
    twins = [generator.sample({"spoiled": 1}) for _ in range(300)]
    marked = {" ".join(twin.prompt.tokens[at].text for at in sorted(twin.strays)) for twin in twins}
    assert {twin.steps for twin in twins} == {(Step(Category.DECLINE),)}
    assert {"trimmed", "or not"} <= marked


def test_a_word_for_what_a_list_is_about_keeps_the_label(encoder):
    generator = Generator([Template("Q", "mean of <a>, <b> and <c>", "mean([<a>, <b>, <c>])")], [], encoder, seed=0)
    generator.twins._strangers = ["walrus"]
    about = [s for s in (generator.sample({"single": 1, "compound": 1}) for _ in range(200)) if "walrus" in s.line]
    assert about
    assert {sample.steps[0] for sample in about} == {Step(Category.FUNCTION, encoder.vocabulary.function_ids["mean"])}


def test_the_same_seed_gives_the_same_samples_of_every_kind(bank, encoder):
    def draw(seed):
        generator = Generator(bank, [], encoder, seed)
        return [(sample.group, sample.line, sample.steps) for sample in (generator.sample() for _ in range(3500))]

    samples = draw(1)
    assert samples == draw(1) != draw(2)
    assert {group for group, *_ in samples} == {group for group in MIXTURE if not group.startswith("given")}


@pytest.mark.parametrize(
    ("question", "program", "steps"),
    [
        ("take 3/5 of 20", "multiplication(division(3, 5), 20)", "multiplication / 20"),
        ("what is 15% of 80", "multiplication(0.15, 80)", "multiplication division 15 100 80"),
        ("take two thirds of 90", "division(multiplication(90, 2), 3)", "multiplication two thirds 90"),
        ("90 less a third", "subtraction(90, division(90, 3))", "subtraction 90 multiplication a third 90"),
        ("what is 2/3 x 1/9", "multiplication(division(2, 3), division(1, 9))", "2/3 x 1/9"),
        ("twice 7", "multiplication(2, 7)", "multiplication 2 7"),
    ],
)
def test_rows_are_aligned_to_their_tokens(encoder, question, program, steps):
    sample = question_sample("row", question, parse_program(program), encoder, Scope())
    assert " ".join(describe(step, sample.prompt.tokens, encoder.vocabulary) for step in sample.steps) == steps


def test_a_conversion_by_a_constant_is_relabelled(encoder):
    program = Call("multiplication", (Literal(fmpq(3), (24, 25)), Literal(fmpq(60))))
    sample = question_sample("single", "how many minutes are in 3 hours", program, encoder, Scope())
    assert [describe(s, sample.prompt.tokens, encoder.vocabulary) for s in sample.steps] == ["convert", "3", "minutes"]


def test_a_story_is_recast_throughout_but_keeps_what_its_reading_rests_on():
    recast = Recaster(Random(0), [f"a {thing}, 3 {thing}s" for thing in ("bead", "kite", "girl", "week")] * 3)
    story = "Ida has 3 beads and 2 girls help Ida for 4 weeks. How many beads in 5 weeks?"
    tellings = {recast(story) for _ in range(60)}
    assert all(
        re.fullmatch(r"(\w+) has 3 (\w+) and 2 girls help \1 for 4 weeks. How many \2 in 5 weeks.", t) for t in tellings
    )
    assert {telling.split()[3] for telling in tellings} == {"beads", "kites"}
    by_pronoun = "Ida and Tom count. Ida sees 3 more than he does. How many does Tom see?"
    assert recast(by_pronoun) == by_pronoun


def test_a_look_alike_sentence_counts_something_that_is_not_asked_for():
    recast = Recaster(Random(0), ["a bead, 3 beads, a kite, 4 kites"] * 3)
    told = ["It is late.", "Ida has <n> beads."]
    found = {recast.look_alike(told, "How many beads does Ida have?") for _ in range(40)} - {None}
    assert {(place, re.sub(r"\d+", "#", text)) for place, text in found} == {(at, "Ida has # kites.") for at in (1, 2)}
    assert recast.look_alike(told, "How many things does Ida have?") is None


def test_a_denominator_that_equals_its_fraction_is_still_the_denominator(encoder):
    parts = (Literal(fmpq(100), (8, 11)), Literal(fmpq(10), (12, 14)))
    sample = question_sample("row", "what is 100/10", Call("division", parts), encoder, Scope())
    assert [describe(step, sample.prompt.tokens, encoder.vocabulary) for step in sample.steps] == [
        "division",
        "100",
        "10",
    ]
