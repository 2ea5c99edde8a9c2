"""Loans that compound with each payment, made at the end of a month unless it names another period."""

from curious.functions.context import doubt, remark
from curious.functions.errors import DomainError, require
from curious.functions.library.rounding import ceil
from curious.functions.library.terms import MONTHS, money, positive_years, yearly_rate, years
from curious.functions.registry import Topic
from curious.functions.tables.units import unit_named
from curious.functions.values.exponents import logarithm, power
from curious.functions.values.formatted import Cash
from curious.functions.values.number import ONE, Number
from curious.functions.values.quantity import Amount, Quantity, with_unit
from curious.functions.values.unit import Unit

topic = Topic("Loans")

_RULE = "term > 0; the rate is yearly, in per cent; a bare term is in years"
_LONGEST_USUAL_TERM = Number.of(45)
_MONTHLY = Number.of(MONTHS)
_IN_A_YEAR = {"week": 52, "fortnight": 26}


def period_in(unit: Unit) -> Unit | None:
    divisors = (unit_named(name) for name, power in unit.terms if power == -1)
    return next((divisor for divisor in divisors if divisor.is_duration), None)


def times_a_year(period: Unit) -> Number:
    """A year has 52 weekly payments."""
    return Number.of(_IN_A_YEAR[period.name]) if period.name in _IN_A_YEAR else _exact_times(period)


def _exact_times(period: Unit) -> Number:
    return Quantity(ONE, unit_named("year")).in_unit(period)


def own_period(rate: Amount) -> Unit | None:
    """Of a rate that is not yearly."""
    period = period_in(rate.unit) if isinstance(rate, Quantity) else None
    return None if period == unit_named("year") else period


def instalment(payment: Amount) -> tuple[Amount, Unit | None]:
    """$300 a week is $300, and the week."""
    if not (isinstance(payment, Quantity) and (period := period_in(payment.unit))):
        return payment, None
    unit = payment.unit * period
    return with_unit(payment.number, unit if unit.terms else None), period


def each_time(rate: Amount, per_year: Number) -> Number:
    """The interest of one period, as a fraction."""
    if period := own_period(rate):
        if times_a_year(period).same(per_year):
            return yearly_rate(rate) / _exact_times(period)
        doubt(f"The interest was compounded {per_year.plain(6)} times a year, which is not the period of the rate.")
    return yearly_rate(rate) / per_year


def payments_in(term: Amount, per_year: Number) -> Number:
    """26 weeks have 26 weekly payments."""
    length = years(term)
    if isinstance(term, Quantity) and term.unit.name in _IN_A_YEAR and per_year.whole in _IN_A_YEAR.values():
        length = term.number / times_a_year(term.unit)
    return length * per_year


def worth_of_payments(monthly: Number, months: Number) -> Number:
    """The debt that so many payments of 1 clear."""
    return (ONE - power(monthly + 1, -months)) / monthly if monthly.sign() else months


def _per_unit_borrowed(rate: Amount, term: Amount, per_year: Number = _MONTHLY) -> Number:
    if isinstance(term, Number) and term > _LONGEST_USUAL_TERM:
        doubt("The term was taken to be in years; give its unit, after the amount and the yearly rate.")
    positive_years(term)
    return ONE / worth_of_payments(each_time(rate, per_year), payments_in(term, per_year))


@topic.function(
    ("monthly payment on a 320,000 mortgage at 4.25% over 25 years", "320000, 4.25, 25", "≈ 1,733.56 a month"),
    domain=_RULE,
    aliases="pmt emi",
)
def loan_payment(principal: Amount, rate: Amount, term: Amount) -> Cash:
    """Find the monthly payment (repayment, instalment, EMI) on a loan or mortgage at a yearly rate over a term."""
    (borrowed,), unit = money(principal=principal)
    return Cash(with_unit(borrowed * _per_unit_borrowed(rate, term), unit), " a month")


def _repaid_per_unit(rate: Amount, term: Amount) -> Number:
    return _per_unit_borrowed(rate, term) * years(term) * MONTHS


@topic.function(("total interest on a loan of 10,000 at 6% over 5 years", "10000, 6, 5", "≈ 1,599.68"), domain=_RULE)
def loan_interest(principal: Amount, rate: Amount, term: Amount) -> Cash:
    """Find the total interest paid over the whole life of a loan or mortgage that is repaid monthly."""
    (borrowed,), unit = money(principal=principal)
    return Cash(with_unit(borrowed * (_repaid_per_unit(rate, term) - 1), unit))


@topic.function(("total repaid on a loan of 10,000 at 6% over 5 years", "10000, 6, 5", "≈ 11,599.68"), domain=_RULE)
def loan_total(principal: Amount, rate: Amount, term: Amount) -> Cash:
    """Find the total cost of a loan or mortgage: all that is paid back, with the interest."""
    (borrowed,), unit = money(principal=principal)
    return Cash(with_unit(borrowed * _repaid_per_unit(rate, term), unit))


@topic.function(("how much can I borrow for 500 a month at 6% over 5 years", "500, 6, 5", "≈ 25,862.78"), domain=_RULE)
def loan_amount(payment: Amount, rate: Amount, term: Amount) -> Cash:
    """Find how much can be borrowed, the size of the loan or mortgage that a monthly payment affords."""
    each, period = instalment(payment)
    (paid,), unit = money(payment=each)
    return Cash(with_unit(paid / _per_unit_borrowed(rate, term, times_a_year(period) if period else _MONTHLY), unit))


@topic.function(
    ("how long to pay off 1,200 with no interest at 100 a month", "1200, 0, 100", "12 months"),
    domain="the payment is above the first month's interest",
)
def loan_term(principal: Amount, rate: Amount, payment: Amount) -> Quantity:
    """Find how long, in months, it takes to pay off, or clear, a loan or a debt with a given monthly payment."""
    each, period = instalment(payment)
    period = period or unit_named("month")
    (borrowed, paid), _ = money(principal=principal, payment=each)
    require(paid.sign() > 0, "payment", "must be greater than 0")
    share = each_time(rate, times_a_year(period))
    if not borrowed * share < paid:
        raise DomainError("The loan is never paid off, as the payment does not exceed the interest.")
    count = logarithm(paid / (paid - borrowed * share), share + 1) if share.sign() else borrowed / paid
    if count < Number.of(payments := ceil(count)):
        remark(f"{payments} payments, the last one smaller" if payments > 1 else "one payment")
    return Quantity(count, period)


@topic.function(
    ("balance after 2 years of a loan of 10,000 at 6% over 5 years", "10000, 6, 5, 2", "≈ 6,354.89"),
    domain=f"elapsed ≤ term, {_RULE}",
)
def loan_balance(principal: Amount, rate: Amount, term: Amount, elapsed: Amount) -> Cash:
    """Find the remaining balance of a loan or mortgage: what is still owed, or outstanding, after some time."""
    (borrowed,), unit = money(principal=principal)
    left = positive_years(term) - years(elapsed, "elapsed")
    require(left.sign() >= 0, "elapsed", "must not be longer than the term")
    owed = _per_unit_borrowed(rate, term) * worth_of_payments(each_time(rate, _MONTHLY), left * MONTHS)
    return Cash(with_unit(borrowed * owed, unit))
