"""The same value in the form that was asked for, and rounding to places, figures or steps."""

from flint import fmpz

from curious.functions.errors import DomainError, LimitError, require
from curious.functions.library.arguments import without_percent
from curious.functions.library.rounding import round_
from curious.functions.registry import Topic
from curious.functions.values import formatted, surds, words
from curious.functions.values.formatted import Formatted
from curious.functions.values.number import Number
from curious.functions.values.protocol import DEFAULT_DIGITS
from curious.functions.values.quantity import Amount, Quantity, common_unit, with_unit
from curious.functions.values.unit import PERCENT, Unit

topic = Topic("Forms and rounding")

_MOST_PLACES = 10_000


@topic.function(("0.75 as a fraction", "0.75", "3/4"), aliases="to_fraction", shown="{0}")
def as_fraction(x: Amount) -> Formatted:
    """Write a number as a fraction in its lowest terms: simplify or reduce it, or make it an improper fraction."""
    return formatted.Fraction(without_percent(x))


@topic.function(("11/4 as a mixed number", "11/4", "2 3/4"), shown="{0}")
def as_mixed_number(x: Amount) -> Formatted:
    """Write a number as a mixed number, or mixed fraction: a whole number and a proper fraction."""
    return formatted.MixedNumber(without_percent(x))


@topic.function(("3/8 as a decimal", "3/8", "0.375"), aliases="to_decimal", shown="{0}")
def as_decimal(x: Amount) -> Formatted:
    """Write a number, fraction or percentage as a decimal: an ordinary number in digits."""
    return formatted.Decimal(without_percent(x))


@topic.function(("0.4 as a percentage", "0.4", "40%"), aliases="to_percent", shown="{0}")
def as_percent(x: Amount) -> Quantity:
    """Write a fraction, decimal or share as a percentage, in per cent."""
    return Quantity(x * 100, PERCENT) if isinstance(x, Number) else x.to(PERCENT)


@topic.function(("45000 in scientific notation", "45000", "4.5 × 10^4"), aliases="sci", shown="{0}")
def as_scientific(x: Amount) -> Formatted:
    """Write a number in scientific notation, or standard form: one digit before the point, times a power of ten."""
    return formatted.Scientific(x)


@topic.function(("1205 in words", "1205", "one thousand two hundred and five"), domain="at most 66 digits", shown="{0}")
def in_words(x: Amount) -> Formatted:
    """Write, or spell out, a number in English words."""
    words.in_words(x.numbers()[0])  # Refuses now what has no name.
    return formatted.Words(x)


@topic.function(
    ("simplify the square root of 98", "sqrt(98)", "7√2 ≈ 9.89949493661167"),
    domain="(a + b√c)/d, for whole a, b, c and d",
    aliases="surd",
    shown="{0}",
)
def as_surd(x: Number) -> Formatted:
    """Write a square root as a simplified surd: in simplest radical form, with a rational denominator."""
    form = x if x.rational is not None or x.sign() == 0 else surds.simplest_form(x)
    if form is None:
        raise DomainError("This has no simple form with one square root.")
    return formatted.Exactly(x, form) if isinstance(form, str) else formatted.Fraction(form)


def _rounded(x: Amount, places: int) -> Amount:
    scale = Number.of(10) ** places
    return x.with_numbers([Number.of(round_(x.numbers()[0] * scale)) / scale])


def _last_part(x: Amount) -> Unit | None:
    """Feet and inches are rounded in their inches."""
    return x.shown_in[-1] if isinstance(x, Quantity) and len(x.shown_in) > 1 else None


def _within_limit(count: fmpz) -> int:
    if abs(count) > _MOST_PLACES:
        raise LimitError(f"rounding is only up to the limit of {_MOST_PLACES:,} digits")
    return int(count)


@topic.function(
    ("pi to 3 decimal places", "get_pi(), 3", "3.142"),
    ("2.5 to 2 decimal places", "2.5, 2", "2.50"),
    domain="at most 10,000 places; halves go away from zero",
    shown="{0} to {1} places",
)
def round_to_places(x: Amount, places: fmpz) -> Formatted | Amount:
    """Round a number to a given number of decimal places (dp), or digits after the point."""
    if part := _last_part(x):
        return round_to_nearest(x, Quantity(Number.of(10) ** -_within_limit(places), part))
    return formatted.Places(_rounded(x, _within_limit(places)), int(places))


@topic.function(
    ("0.012049 to 3 significant figures", "0.012049, 3", "0.0120"),
    domain="1 to 10,000 figures; halves go away from zero",
    aliases="sigfig sigfigs signif",
    shown="{0} to {1} significant figures",
)
def round_to_figures(x: Amount, figures: fmpz) -> Formatted:
    """Round a number to a given number of significant figures (sig figs, sf), or significant digits."""
    require(figures >= 1, "figures", "must be 1 or more")
    number = x.numbers()[0]
    leading = formatted.leading_place(number) if number.sign() else 0
    return formatted.Figures(_rounded(x, _within_limit(figures) - 1 - leading), int(figures))


@topic.function(
    ("1234 to the nearest 50", "1234, 50", "1250"),
    domain="step > 0; halves go away from zero",
    aliases="mround",
    shown="{0} to the nearest {1}",
)
def round_to_nearest(x: Amount, step: Amount) -> Formatted | Amount:
    """Round a number to the nearest multiple of a step, such as the nearest ten, hundred, tenth or quarter."""
    require(step.sign() > 0, "step", "must be greater than 0")
    if isinstance(x, Quantity) and isinstance(step, Number):
        step = Quantity(step, _last_part(x) or x.unit)
    elif isinstance(step, Quantity) and isinstance(x, Number) and not step.unit.is_share:
        x = Quantity(x, step.unit)
    (size, number), unit = common_unit([step, x])
    rounded = with_unit(size * round_(number / size), unit)
    if isinstance(x, Quantity) and isinstance(rounded, Quantity) and _last_part(x):
        return x.with_numbers([rounded.in_unit(x.unit)])
    places = 0 if unit and unit.is_money else _decimal_places(size)
    return formatted.Places(rounded, places) if places and rounded.numbers()[0].rational is not None else rounded


def _decimal_places(step: Number) -> int:
    """Zero for a step that is thought of as a fraction, such as a third or a sixteenth."""
    if step.rational is None or step.rational.q % 8 == 0 != step.rational.q % 5:
        return 0
    return next((places for places in range(DEFAULT_DIGITS) if 10**places % step.rational.q == 0), 0)


@topic.function(
    ("simplify the ratio 12 to 18", "[12, 18]", "2:3"),
    domain="rational terms, not all 0; the value of two terms is their quotient",
)
def simplify_ratio(terms: list[Amount]) -> Formatted:
    """Simplify, or reduce, a ratio to its lowest terms in whole numbers, as for an aspect ratio."""
    numbers, _ = common_unit(terms)
    if len(numbers) == 1:  # `12:18` is read as a division.
        numbers = [*numbers, Number.of(1)]
    reference = next((abs(number) for number in numbers if number.sign()), None)
    if reference is None:
        raise DomainError("must hold a number other than 0", "terms")
    shares = [share for number in numbers if (share := (number / reference).settled().rational) is not None]
    require(len(shares) == len(numbers), "terms", "must be in a ratio of whole numbers")
    scale = fmpz(1)
    for share in shares:
        scale = Number.of(scale.lcm(share.q)).floor()  # A Number keeps to the limits on size and time.
    wholes = [Number.of(share * scale) for share in shares]
    value = wholes[0] / wholes[1] if len(wholes) == 2 and wholes[1].sign() else wholes
    return formatted.Ratio(value, ":".join([whole.source() for whole in wholes]))
