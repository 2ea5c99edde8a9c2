"""How the functions of finance read a rate, a term and a sum of money."""

from curious.functions.errors import MismatchError, require
from curious.functions.library.arguments import share_in_percent
from curious.functions.tables.units import unit_named
from curious.functions.values.number import ONE, Number
from curious.functions.values.quantity import Amount, Quantity, common_unit, is_percentage
from curious.functions.values.unit import Unit

MONTHS = 12


def _is_time(amount: Amount) -> bool:
    return isinstance(amount, Quantity) and amount.unit.is_duration


def yearly_rate(rate: Amount) -> Number:
    """As a fraction. 1.5% a month is 18% a year."""
    if isinstance(rate, Quantity) and rate.unit.measures(unit_named("year") ** -1):
        share = rate.in_unit(unit_named("year") ** -1)
    else:
        share = share_in_percent(rate, "rate")
    require(share > -ONE, "rate", "must be above -100%")
    return share


def years(term: Amount, name: str = "term") -> Number:
    if isinstance(term, Quantity) and not _is_time(term):
        raise MismatchError("must be a length of time", name)
    require(term.sign() >= 0, name, "must be 0 or more")
    return term if isinstance(term, Number) else term.in_unit(unit_named("year"))


def positive_years(term: Amount) -> Number:
    length = years(term)
    require(length.sign() > 0, "term", "must be greater than 0")
    return length


def sums(**amounts: Amount) -> tuple[list[Number], Unit | None]:
    """Sums of money, or of anything else that can grow. A bare number is in the unit of the others."""
    for name, amount in amounts.items():
        if _is_time(amount) or is_percentage(amount):
            raise MismatchError("must be a sum of money or another amount", name)
    return common_unit(list(amounts.values()))


def money(**amounts: Amount) -> tuple[list[Number], Unit | None]:
    for name, amount in amounts.items():
        if isinstance(amount, Quantity) and not amount.unit.is_money:
            raise MismatchError("must be a sum of money", name)
        require(amount.sign() >= 0, name, "must be 0 or more")
    return common_unit(list(amounts.values()))
