"""Readings of arguments that several topics share."""

from curious.functions.context import doubt
from curious.functions.errors import MismatchError
from curious.functions.values.number import ONE, Number
from curious.functions.values.protocol import DEFAULT_DIGITS
from curious.functions.values.quantity import Amount, is_percentage, plain


def without_percent(amount: Amount) -> Amount:
    """0.4 for 40%, and anything else as it is."""
    return plain(amount) if is_percentage(amount) else amount


def as_share(amount: Amount, parameter: str) -> Number:
    share = without_percent(amount)
    if not isinstance(share, Number):
        raise MismatchError("must be a percentage or a plain number", parameter)
    return share


def share_in_percent(amount: Amount, parameter: str) -> Number:
    """As `as_share`, where a bare 5 means 5%. A bare 0.05 may mean that too."""
    if not isinstance(amount, Number):
        return as_share(amount, parameter)
    if amount.sign() == 0 or not abs(amount) < ONE:
        return amount / 100
    typed, scaled = amount.brief(DEFAULT_DIGITS), (amount * 100).brief(DEFAULT_DIGITS)
    doubt(f"The {parameter} {typed} was taken for {scaled}%; write {scaled}% or {typed}% to be sure.")
    return amount
