"""What is made of a reading's units and marks, whichever weights wrote it."""

import pytest

from curious.engine.language.printing import formula
from curious.engine.language.program import call
from curious.engine.language.scope import Scope
from curious.engine.learner.checkpoint import Checkpoint
from curious.engine.learner.checks import checked
from curious.engine.learner.dimensions import per_period
from curious.engine.learner.measures import Measures
from curious.engine.learner.outputs import to_program
from curious.engine.learner.prompt import PromptEncoder
from curious.engine.learner.reader import agree, evaluated
from curious.engine.learner.reading import Reading, unused_numbers
from curious.engine.learner.vocabulary import Signature, Vocabulary
from curious.engine.parsing.english import english_tokens
from curious.engine.parsing.lexer import lex
from curious.engine.training.data.alignment import Aligner
from curious.engine.training.data.bank import parse_program
from curious.functions import REGISTRY
from curious.functions.tables.misspellings import corrected_term
from curious.functions.values.showing import display

VOCABULARY = Vocabulary(tuple(map(Signature.of, REGISTRY.values())), ())
STORY = "On Sunday the two sisters went to the big market by the river, and "


def first_reading(line, written):
    """As if the network had written this program, and been sure of it."""
    tokens = english_tokens(line, lex(line, Scope()), Scope())
    steps = Aligner(tokens, VOCABULARY).program(parse_program(written))
    measures = Measures(tokens, REGISTRY)
    program = measures.carried(to_program(steps, line, tokens, VOCABULARY))
    reading = evaluated(Reading(program, 1.0, (), unused=unused_numbers(program, tokens), sure=True), REGISTRY)
    return checked([reading], measures, lambda other: evaluated(other, REGISTRY))[0]


@pytest.mark.parametrize(
    ("line", "written", "shown"),
    [
        ("add 2 kg and 300 g", "addition(2, 300)", "2.3 kg"),
        ("add 2 kg and 300 g", "with_units(addition(2, 300))", "2.3 kg"),
        ("half of 90 miles", "division(90, 2)", "45 mi"),
        ("what is 15% of $80", "division(multiplication(15, 80), 100)", "$12"),
        ("what percent of 80 is 20", "multiplication(division(20, 80), 100)", "25%"),
        ("the larger of 2M and 900k", "greatest_value(2, 900000)", "2,000,000"),
        ("12 pages an hour for 5 hours", "multiplication(12, 5)", "60"),
        ("how many apples at 4 each for $20", "division(20, 4)", "5"),
        ("area of a 10 by 12 foot room", "rectangle_area(10, 12)", "120 ft²"),
        ("monthly pay on $72,000 a year", "with_units(division(72000, 12))", "$6,000"),
        ("yearly cost of $15 a month", "with_units(multiplication(15, 12))", "$180"),
        ("$40 a week, how much is that a year", "multiplication(40, 52)", "$2,080"),
        ("42 litres at €1.75/l", "with_units(multiplication(42, 1.75))", "€73.50"),
        ("how many 2 hour slots in a day", "with_units(division(24, 2))", "12"),
        ("length of 3 x 12 foot boards", "with_units(multiplication(3, 12))", "36 ft"),
        ("what do 48 and 67 degrees lack of 180", "subtraction(180, addition(48, 67))", "65"),
    ],
)
def test_a_reading_gets_the_unit_that_fits_and_no_other(line, written, shown):
    reading = first_reading(line, written)
    assert (display(reading.value), reading.sure) == (shown, True)


@pytest.mark.parametrize(
    ("line", "written"),
    [
        ("area of a strip 10 ft by 4 inches", "multiplication(10, 4)"),
        ("add 3 km and 5 km and give it in miles", "addition(3, 5)"),
        ("take 3% and add on 25 basis points", "addition(3, 25)"),
        ("pace for 5k in 25 minutes", "with_units(division(25, 5000))"),
        ("double 2 cups, in australia", "with_units(multiplication(2, 2))"),
        ("cost of a quarter pound at 12", "12"),
        ("how many coins are 5 quarters and 7 dimes", "addition(5, 7)"),
        (STORY + "bought 7 kg of plums and 300 g of figs. What did they carry?", "addition(7, 300)"),
        ("is 15 divisible by 7", "is_even(15)"),
        ("what is 20-25% of 80", "subtraction(20, division(multiplication(25, 80), 100))"),
        ("what is 7 ± 5", "addition(7, 5)"),
        ("add 5 and 7 on 3 May 2027", "addition(5, 7)"),
    ],
)
def test_a_reading_that_drops_something_is_not_asserted(line, written):
    assert not first_reading(line, written).sure


def test_unlike_dimensions_are_never_added():
    reading = first_reading("add 5 kg and 7 metres", "addition(5, 7)")
    assert (formula(reading.program), reading.misfits) == ("5 kg + 7 m", True)


@pytest.mark.parametrize(
    ("line", "tagged"),
    [
        ("how many feet per mile", "feet:UNIT mile:UNIT"),
        ("how many cups in a quart", "cups:UNIT quart:UNIT"),
        ("I am 5 ft 3 in", "5:QUANTITY ft:PART 3:PART in:PART"),
        ("grams in 2 cups of brown sugar", "grams:UNIT 2:QUANTITY cups:PART brown:INGREDIENT sugar:INGREDIENT"),
        ("please solve 2x + 3 = 11 by noon", "2x + 3 = 11:EQUATION noon:CLOCK"),
        ("take n=5 k=4 and a t-shirt", ""),
    ],
)
def test_tags(line, tagged):
    tokens = english_tokens(line, lex(line, Scope()), Scope())
    assert " ".join(f"{token.text}:{token.tag.name}" for token in tokens if token.tag) == tagged


def test_weights_that_name_no_tables_are_shown_only_rows_that_they_have():
    stored = VOCABULARY.to_json()
    del stored["tables"]
    line = "miles in 3 km by 5 May"
    prompt = PromptEncoder(Checkpoint.find().tokenizer(), Vocabulary.from_json(stored))(
        0, english_tokens(line, lex(line, Scope()), Scope())
    )
    assert prompt.features.shape[1] == 6
    assert prompt.pieces[:, 1].max() < 9


def test_an_amount_of_cash_agrees_with_its_bare_number():
    def reading(written):
        return evaluated(Reading(parse_program(written), 0.5, ()), REGISTRY)

    assert agree(reading("simple_interest(1200, 2.5, 5)"), reading("multiplication(30, 5)"))
    assert not agree(reading("simple_interest(1200, 2.5, 5)"), reading("multiplication(30, 6)"))


@pytest.mark.parametrize(
    ("word", "read"),
    [
        *[("geometirc", "geometric"), ("Varience", "variance"), ("meadian", "median"), ("factorail", "factorial")],
        *[(word, word) for word in ("arcsinh", "acosine", "covariance", "factory", "price", "quantile", "circus")],
    ],
)
def test_a_slip_in_a_term_is_put_right_but_no_other_word(word, read):
    assert corrected_term(word) == read


@pytest.mark.parametrize(
    ("line", "written", "sure"),
    [
        ("60 g for each litre of 8 litres", "with_units(multiplication(60, 8))", False),
        ("25 minutes each way over 5 days", "with_units(multiplication(25, 5))", False),
        ("what is $20-$30", "with_units(subtraction(20, 30))", False),
        ("what is $20 - $30", "with_units(subtraction(20, 30))", True),
        ("how far is it from 8 up to 15", "subtraction(15, 8)", True),
        ("momentum of 12 kg at 5 m/s", "with_units(multiplication(12, 5))", True),
        ("torque of 12 N at 5 m", "with_units(multiplication(12, 5))", True),
        ("3 shifts of 12 hours, how much do I earn", "with_units(multiplication(3, 12))", False),
        ("3 shifts at $12, how much do I earn", "with_units(multiplication(3, 12))", True),
        ("3 shifts at 12, how much do I earn", "multiplication(3, 12)", True),
        ("5 cooks made 200 pies, how long did it take", "division(200, 5)", False),
        ("200 pies at 5 a minute, how long does it take", "division(200, 5)", True),
        ("how long to charge 52 kWh at 7 kW", "with_units(division(7, 52))", False),
        ("how long to charge 52 kWh at 7 kW", "with_units(division(52, 7))", True),
    ],
)
def test_a_result_is_asserted_only_in_a_unit_that_can_be_meant(line, written, sure):
    assert first_reading(line, written).sure is sure


def test_an_amount_a_day_converts_to_a_unit_a_day():
    line = "750 mg 6 times a day in g/day"
    tokens = english_tokens(line, lex(line, Scope()), Scope())
    rate = per_period(call("convert", parse_program("750 mg * 6"), tokens[-3].measure), tokens)
    assert display(evaluated(Reading(rate, 1.0, ()), REGISTRY).value) == "4.5 g/day"


@pytest.mark.parametrize(
    ("line", "is_sure"),
    [
        ("Sami has 9 apples and eats 14. How many are left?", False),
        ("From a 9 m rope she cuts 14 m. How much rope is left?", False),
        ("how much is 9 take away 14", True),
        ("It was 9 degrees and fell by 14. How many degrees is it now?", True),
    ],
)
def test_an_amount_below_zero_is_asserted_only_where_there_can_be_one(line, is_sure):
    assert first_reading(line, "subtraction(9, 14)").sure is is_sure
