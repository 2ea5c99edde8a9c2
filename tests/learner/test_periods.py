"""Weeks, months and years beside the rates and payments of finance, whichever weights read the question."""

import pytest

from curious.engine.answering.calculator import Calculator
from curious.engine.language.scope import Scope
from curious.engine.learner.checks import checked
from curious.engine.learner.measures import Measures
from curious.engine.learner.outputs import to_program
from curious.engine.learner.reader import evaluated
from curious.engine.learner.reading import Reading
from curious.engine.learner.vocabulary import Signature, Vocabulary
from curious.engine.parsing.english import english_tokens
from curious.engine.parsing.lexer import lex
from curious.engine.training.data.alignment import Aligner
from curious.engine.training.data.bank import parse_program
from curious.functions import REGISTRY
from curious.functions.values.showing import display

VOCABULARY = Vocabulary(tuple(map(Signature.of, REGISTRY.values())), ())


def first_reading(line, written):
    """As if the network had written this program, and been sure of it."""
    tokens = english_tokens(line, lex(line, Scope()), Scope())
    steps = Aligner(tokens, VOCABULARY).program(parse_program(written))
    measures = Measures(tokens, REGISTRY)
    program = measures.carried(to_program(steps, line, tokens, VOCABULARY))
    reading = evaluated(Reading(program, 1.0, (), sure=True), REGISTRY)
    return checked([reading], measures, lambda other: evaluated(other, REGISTRY))[0]


@pytest.mark.parametrize(
    ("line", "written", "shown"),
    [
        ("loan of 1000 at 2% per month for 12 months", "loan_payment(1000, 2, 12)", "94.56 a month"),
        ("monthly payment on 5000 at 1.5% a month for 24 months", "loan_payment(5000, 1.5, 24)", "249.62 a month"),
        ("borrow 5000 for 24 months at a monthly rate of 1.5%", "loan_payment(5000, 1.5, 24)", "249.62 a month"),
        ("pay off 3000 at 2% monthly interest paying 150 a month", "loan_term(3000, 2, 150)", "25.7958"),
        ("how long to double at 1% a month", "doubling_time(1)", "69.6607168935749 months"),
        ("grow 1000 at 1% a month for 2 years", "future_value(1000, 1, 2, ?)", "1,269.73"),
        ("borrow how much paying 300 a week at 5% for 25 years", "loan_amount(300, 5, 25)", "222,556.8"),
        ("borrow how much paying $300 a week at 5% for 25 years", "loan_amount(300, 5, 25)", "$222,556.8"),
        ("what loan do weekly payments of 300 buy at 5% for 25 years", "loan_amount(300, 5, 25)", "222,556.8"),
        ("pay off 10000 at 5% paying 2000 a year", "loan_term(10000, 5, 2000)", "5.8963"),
        ("save 2000 a year at 5% for 10 years", "savings_value(2000, 5, 10, ?, ?)", "25,155.79"),
        ("save $2000 a year at 5% for 10 years", "savings_value(2000, 5, 10, ?, ?)", "$25,155.79"),
        ("save $2000 every year at 5% a year for 10 years", "savings_value(2000, 5, 10, 52, ?)", "$25,155.79"),
        ("save $100 a week at 0% for 26 weeks", "savings_value(100, 0, 26, 52, ?)", "$2,600"),
        ("200000 at 5% over 25 years, owed after 24 payments", "loan_balance(200000, 5, 25, 24)", "191,541.39"),
        ("loan of 10000 at 6% annual interest over 3 years, monthly", "loan_payment(10000, 6, 3)", "304.22"),
        ("loan 10000 3 years 6% monthly payment", "loan_payment(10000, 6, 3)", "304.22"),
        ("I earn 50000 a year. Payment on 10000 at 6% for 3 years?", "loan_payment(10000, 6, 3)", "304.22"),
        ("cost per year of 10000 at 6% over 3 years", "multiplication(loan_payment(10000, 6, 3), 12)", "3,650.63"),
        ("1000 at 6% compounded monthly for 2 years", "future_value(1000, 6, 2, 12)", "1,127.16"),
        ("1000 at 6% compounded semi-annually for 2 years", "future_value(1000, 6, 2, 2)", "1,125.51"),
        ("my weekly shop is 1000, rising 6% a year for 2 years", "future_value(1000, 6, 2, ?)", "1,123.60"),
    ],
)
def test_a_period_is_carried_into_its_argument(line, written, shown):
    reading = first_reading(line, written)
    assert shown in display(reading.value)
    assert reading.sure
    assert not reading.evaluation.doubts


@pytest.mark.parametrize(
    ("line", "written", "offered"),
    [
        ("weekly repayment on 300000 at 6% over 30 years", "loan_payment(300000, 6, 30)", "414.789"),
        ("what do I pay per year on 200000 at 5% over 25 years", "loan_payment(200000, 5, 25)", "14,030.16"),
        ("save what each year for 100000 in 10 years at 5%", "savings_deposit(100000, 5, 10)", "7,950.45"),
        ("how long to save 10000 at 250 a month with 5% interest", "loan_term(10000, 5, 250)", "3.089"),
        ("loan 1000 over 3 years 2% per month", "loan_payment(1000, 2, 3)", "39.23"),
        ("1000 at 6% compounded quarterly for 2 years", "future_value(1000, 6, 2, ?)", ""),
        ("save 200 twice a month at 5% for 10 years", "savings_value(200, 5, 10, ?, ?)", ""),
        ("pay off 9000 at 5% paying 200 every other month", "loan_term(9000, 5, 200)", ""),
        ("monthly growth rate from 100 to 121 in 2 years", "growth_rate(100, 121, 2)", ""),
        ("monthly payment on 1000 at 1% a week for 2 years", "loan_payment(1000, 1, 2)", ""),
    ],
)
def test_a_period_that_is_not_accounted_for_is_not_asserted(line, written, offered):
    reading = first_reading(line, written)
    assert offered in display(reading.value)
    assert not reading.sure or reading.evaluation.doubts


@pytest.mark.parametrize(
    ("line", "value"),
    [
        ("loan_payment(1000, 2% per month, 12 months)", 94.5596),
        ("doubling_time(1% a month)", 69.6607),
        ("loan_term(10000, 5%, 2000 a year)", 5.8963),
        ("savings_value($2000 a year, 5%, 10 years, 1)", 25155.785),
    ],
)
def test_a_typed_argument_keeps_its_period(line, value):
    calculator = Calculator()
    reply = calculator.ask(line)
    assert (reply.status, reply.value) == ("answer", pytest.approx(value, rel=1e-4))
    assert calculator.ask(reply.call).value == reply.value
