"""A loan's payment, and its course year by year."""

from flint import fmpz

from curious.engine.answering.working.text import bracketed, exact
from curious.engine.evaluation.evaluator import Step
from curious.functions.library.forms import round_to_places
from curious.functions.library.loans import worth_of_payments
from curious.functions.library.terms import MONTHS, yearly_rate, years
from curious.functions.values.number import Number
from curious.functions.values.protocol import DEFAULT_DIGITS
from curious.functions.values.quantity import Quantity

_MOST_MONTHS = 50 * MONTHS


def _cents(amount: Number) -> str:
    return round_to_places(amount, fmpz(2)).display(DEFAULT_DIGITS)


def schedule(step: Step) -> list[str]:
    principal, rate, term = [a for a in step.arguments[:3] if isinstance(a, Number | Quantity)]
    borrowed, yearly, count = principal.numbers()[0], yearly_rate(rate), years(term) * MONTHS
    if count.whole is None or count.whole > _MOST_MONTHS or yearly.rational is None:
        return []
    monthly, months = yearly / MONTHS, int(count.whole)
    payment = borrowed / worth_of_payments(monthly, count)
    rows, owed = [("year", "paid", "interest", "repaid", "still owed")], borrowed
    for year, start in enumerate(range(0, months, MONTHS), 1):
        end = min(start + MONTHS, months)
        paid, left = payment * (end - start), payment * worth_of_payments(monthly, count - end)
        year_in_all = _cents(paid), _cents(paid - (owed - left)), _cents(owed - left), _cents(left)
        rows.append((str(year), *year_in_all))
        owed = left
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    r = bracketed(exact(monthly))
    formula = f"× {r} ÷ (1 − (1 + {r})^-{months})" if monthly.sign() else f"÷ {months}"
    return [
        f"monthly rate: {bracketed(exact(yearly * 100))}% ÷ {MONTHS} = {exact(monthly)}",
        f"payment: {exact(borrowed)} {formula} ≈ {_cents(payment)}",
        *("  ".join(map(str.rjust, row, widths)) for row in rows),
    ]
