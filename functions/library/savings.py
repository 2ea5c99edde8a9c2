"""Interest, saving, growth, and the worth of cash flows."""

from itertools import pairwise
from typing import cast

import flint
from flint import fmpq, fmpz

from curious.functions.context import doubt, remark
from curious.functions.errors import DomainError, LimitError, require
from curious.functions.library.loans import each_time, instalment, own_period, payments_in, times_a_year
from curious.functions.library.powers import get_e
from curious.functions.library.terms import MONTHS, positive_years, sums, yearly_rate, years
from curious.functions.registry import Topic
from curious.functions.tables.units import unit_named
from curious.functions.values.exponents import logarithm, power
from curious.functions.values.formatted import Cash
from curious.functions.values.number import ONE, ZERO, Number
from curious.functions.values.quantity import Amount, Quantity, common_unit, with_unit
from curious.functions.values.unit import PERCENT

topic = Topic("Interest and growth")

_RULE = "the rate is yearly, in per cent; a bare term is in years"
_YEARLY = {"per_year": "1"}
_MOST_FLOWS = 400
_MOST_ALTERNATING_FLOWS = 60
_FLOW_BITS = 128


def _times(per_year: fmpz) -> Number:
    require(per_year >= 1, "per_year", "must be 1 or more")
    return Number.of(per_year)


def _growth(rate: Amount, term: Amount, per_year: fmpz) -> Number:
    """What 1 grows to. A rate per month compounds monthly."""
    if per_year == 1 and (period := own_period(rate)):
        count = Quantity(years(term), unit_named("year")).in_unit(period)
        return power(each_time(rate, times_a_year(period)) + 1, count)
    return _compounded(rate, term, _times(per_year))


def _compounded(rate: Amount, term: Amount, per_year: Number) -> Number:
    return power(each_time(rate, per_year) + 1, payments_in(term, per_year))


def _scaled(factor: Number, **amount: Amount) -> Cash:
    (number,), unit = sums(**amount)
    return Cash(with_unit(number * factor, unit))


@topic.function(
    ("what 1,000 grows to at 5% in 10 years", "1000, 5, 10, 1", "≈ 1,628.89"),
    domain=_RULE,
    defaults=_YEARLY,
)
def future_value(principal: Amount, rate: Amount, term: Amount, per_year: fmpz) -> Cash:
    """Find the future value of a lump sum: what an investment grows to, or is worth, with compound interest."""
    return _scaled(_growth(rate, term, per_year), principal=principal)


@topic.function(
    ("compound interest on 1,000 at 5% for 2 years", "1000, 5, 2, 1", "102.50"), domain=_RULE, defaults=_YEARLY
)
def compound_interest(principal: Amount, rate: Amount, term: Amount, per_year: fmpz) -> Cash:
    """Find the compound interest earned on a lump sum: the gain alone, without the principal."""
    return _scaled(_growth(rate, term, per_year) - 1, principal=principal)


@topic.function(("1,000 at 5% compounded continuously for 10 years", "1000, 5, 10", "≈ 1,648.72"), domain=_RULE)
def continuous_value(principal: Amount, rate: Amount, term: Amount) -> Cash:
    """Find what a sum grows to when its interest is compounded continuously."""
    return _scaled(power(get_e(), yearly_rate(rate) * years(term)), principal=principal)


@topic.function(("simple interest on 1,000 at 5% for 3 years", "1000, 5, 3", "150"), domain=_RULE)
def simple_interest(principal: Amount, rate: Amount, term: Amount) -> Cash:
    """Find the simple interest on a principal, with no compounding: principal times rate times time."""
    return _scaled(yearly_rate(rate) * years(term), principal=principal)


@topic.function(
    ("present value of 1,000 due in 10 years at 5%", "1000, 5, 10, 1", "≈ 613.91"),
    domain=_RULE,
    defaults=_YEARLY,
)
def present_value(amount: Amount, rate: Amount, term: Amount, per_year: fmpz) -> Cash:
    """Find the present value of a future sum: what it is worth today, discounted, or what must be invested now."""
    return _scaled(ONE / _growth(rate, term, per_year), amount=amount)


def _saved(rate: Amount, term: Amount, per_year: Number) -> Number:
    """What deposits of 1 come to."""
    each = each_time(rate, per_year)
    return (_compounded(rate, term, per_year) - 1) / each if each.sign() else payments_in(term, per_year)


@topic.function(
    ("saving 200 a month at 5% for 10 years", "200, 5, 10, 12, 0", "≈ 31,056.46"),
    domain=f"deposits at each period's end; {_RULE}",
    defaults={"per_year": "12", "start": "0"},
)
def savings_value(deposit: Amount, rate: Amount, term: Amount, per_year: fmpz, start: Amount) -> Cash:
    """Find what regular savings grow to: the future value of monthly deposits, or an annuity, and any starting sum."""
    paid, period = instalment(deposit)
    times = times_a_year(period) if period else _times(per_year)
    if not times.same(_times(per_year)):
        doubt(f"The deposits were taken to be {times.plain(6)} a year, not {per_year}; give that after the term.")
    (each, first), unit = sums(deposit=paid, start=start)
    return Cash(with_unit(each * _saved(rate, term, times) + first * _compounded(rate, term, times), unit))


@topic.function(
    ("how much to save a month to reach 10,000 in 5 years at 4%", "10000, 4, 5", "≈ 150.83 a month"),
    domain=f"term > 0; {_RULE}",
)
def savings_deposit(target: Amount, rate: Amount, term: Amount) -> Cash:
    """Find how much to save, or deposit, each month to reach a savings goal or target by the end of a term."""
    (goal,), unit = sums(target=target)
    return Cash(with_unit(goal / _saved(rate, positive_years(term), Number.of(MONTHS)), unit), " a month")


def _multiple(**amounts: Amount) -> Number:
    (first, last), _ = sums(**amounts)
    for name, number in zip(amounts, (first, last), strict=True):
        require(number.sign() > 0, name, "must be greater than 0")
    return last / first


@topic.function(
    ("yearly growth from 100 to 121 in 2 years", "100, 121, 2", "10%"), domain="all above 0", aliases="cagr"
)
def growth_rate(start: Amount, end: Amount, term: Amount) -> Quantity:
    """Find the compound annual growth rate (CAGR), or annualised return, from a starting value to a final one."""
    return Quantity((power(_multiple(start=start, end=end), ONE / positive_years(term)) - 1) * 100, PERCENT)


@topic.function(("how long for 100 to reach 121 at 10%", "100, 121, 10", "2 years"), domain="start > 0, target > 0")
def time_to_grow(start: Amount, target: Amount, rate: Amount) -> Quantity:
    """Find how long, in years, a sum takes to grow to, or reach, a target at a yearly compound rate."""
    multiple, yearly = _multiple(start=start, target=target), _growth(rate, ONE, fmpz(1))
    if (multiple - 1).sign() not in (0, (yearly - 1).sign()):
        raise DomainError("The target is never reached at this rate.")
    taken = Quantity(logarithm(multiple, yearly) if (multiple - 1).sign() else ZERO, unit_named("year"))
    return Quantity(taken.in_unit(period), period) if (period := own_period(rate)) else taken


@topic.function(("how long money takes to double at 7%", "7", "≈ 10.2447683510587 years"), domain="rate > 0")
def doubling_time(rate: Amount) -> Quantity:
    """Find the doubling time: how many years money or a population takes to double at a yearly compound rate."""
    return time_to_grow(ONE, Number.of(2), rate)


@topic.function(
    ("effective rate of 10% compounded twice a year", "10, 2", "10.25%"),
    domain="per_year ≥ 1",
    defaults={"per_year": "12"},
    aliases="apy aer",
)
def effective_rate(rate: Amount, per_year: fmpz) -> Quantity:
    """Find the effective annual rate (APY, AER) of a nominal rate, or APR, compounded several times a year."""
    return Quantity((_growth(rate, ONE, per_year) - 1) * 100, PERCENT)


@topic.function(
    ("NPV at 10% of -1000, 600, 600", "10, [-1000, 600, 600]", "≈ 41.32"),
    domain="not empty; the first flow is now, and the rest are a year apart",
    aliases="npv",
)
def net_present_value(rate: Amount, flows: list[Amount]) -> Cash:
    """Find the net present value (NPV) of yearly cash flows at a discount rate, the first of them today."""
    require(bool(flows), "flows", "must not be empty")
    remark("the first flow is today")
    (numbers, unit), yearly, total = common_unit(flows), _growth(rate, ONE, fmpz(1)), ZERO
    for flow in reversed(numbers):
        total = total / yearly + flow
    return Cash(with_unit(total, unit))


def _break_even_multiples(flows: list[fmpq]) -> list[Number]:
    """Each 1 + rate at which the flows are worth nothing."""
    found = []
    for factor, _ in flint.fmpq_poly(flows[::-1]).numer().factor()[1]:
        if factor.degree() == 1:
            found.append(Number.of(fmpq(-factor[0], factor[1])))
        else:
            roots = cast("list[tuple[flint.acb, int]]", factor.complex_roots())  # the stubs leave out multiplicities
            found += [Number.approximately(x.real) for x, _ in roots if x.imag.is_zero()]
    return [multiple for multiple in found if multiple.sign() > 0]


@topic.function(
    ("IRR of -100, 60, 72", "[-100, 60, 72]", "20%"), domain="at most 400 flows, some of each sign", aliases="irr"
)
def internal_rate_of_return(flows: list[Amount]) -> Quantity:
    """Find the internal rate of return (IRR) of yearly cash flows: the discount rate at which they break even."""
    exact = [n.rational for n in common_unit(flows)[0] if n.rational is not None and n.bits <= _FLOW_BITS]
    require(len(exact) == len(flows), "flows", "must be exact sums of an ordinary size")
    changes = sum(a != b for a, b in pairwise(flow > 0 for flow in exact if flow != 0))
    require(changes > 0, "flows", "must hold both money paid out (negative) and money received")
    if len(flows) > (most := _MOST_FLOWS if changes == 1 else _MOST_ALTERNATING_FLOWS):
        raise LimitError(f"the list is past the limit of {most} flows")
    rates = sorted([(multiple - 1) * 100 for multiple in _break_even_multiples(exact)], key=abs)
    if not rates:
        raise DomainError("These cash flows break even at no rate.")
    if len(rates) > 1:
        doubt(f"These cash flows also break even at {' and '.join(f'{rate.plain(6)}%' for rate in rates[1:])}.")
    return Quantity(rates[0], PERCENT)
