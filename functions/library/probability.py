"""The binomial, Poisson and normal distributions."""

from flint import arb, fmpq, fmpz

from curious.functions.errors import LimitError, require
from curious.functions.library.arguments import as_share
from curious.functions.library.number_theory import combination
from curious.functions.library.spread import deviation_in, z_score
from curious.functions.library.statistics import sum_
from curious.functions.registry import Topic
from curious.functions.values.formatted import Formatted, Nearly
from curious.functions.values.number import ONE, ZERO, Number, check_exponential
from curious.functions.values.precision import current_precision
from curious.functions.values.quantity import Amount, common_unit, with_unit

topic = Topic("Probability")

_MOST_TRIALS = 1_000_000
_EXACT_BITS = 4000
_NEAR_CERTAIN_BITS = 20_000  # A chance nearer to 1 than this is taken for 1.
_BINOMIAL_RULE = "0 ≤ trials ≤ 10^6, successes ≥ 0, 0 ≤ chance ≤ 1"
_STANDARD = {"mean": "0", "deviation": "1"}


def _chance(chance: Amount) -> Number:
    share = as_share(chance, "chance")
    require(not (share < ZERO or share > ONE), "chance", "must be from 0 to 1, or from 0% to 100%")
    return share


def _binomial(trials: fmpz, successes: fmpz, fewest: fmpz, most: fmpz, chance: Amount) -> Number:
    """The chance of a number of successes from `fewest` to `most`."""
    require(trials >= 0, "trials", "must be 0 or more")
    require(successes >= 0, "successes", "must be 0 or more")
    if trials > _MOST_TRIALS:
        raise LimitError(f"the number of trials is past the limit of {_MOST_TRIALS:,}")
    win = _chance(chance)
    lose, n, counts = ONE - win, int(trials), range(int(min(fewest, trials + 1)), int(min(most, trials)) + 1)
    if not counts or len(counts) > n or win.sign() == 0 or lose.sign() == 0:
        return ONE if n * win.sign() in counts else ZERO
    if win.rational is not None and win.bits * n <= _EXACT_BITS:
        return sum_([win**k * lose ** (n - k) * combination(trials, fmpz(k)) for k in counts])
    p, q, first = win.enclosure(), lose.enclosure(), counts[0]
    term = total = arb.bin_uiui(n, first) * p**first * q ** (n - first)
    odds, precision = p / q, current_precision()
    precision.notice_bits(min(win.bits * n, _NEAR_CERTAIN_BITS) // 4)
    for k in counts[:-1]:
        term *= odds * (n - k) / (k + 1)
        total += term
        precision.check_time()
    return Number.approximately(total)


@topic.function(
    ("chance of exactly 2 heads in 4 tosses", "4, 2, 0.5", "0.375"), domain=_BINOMIAL_RULE, aliases="binompdf binompmf"
)
def binomial_probability(trials: fmpz, successes: fmpz, chance: Amount) -> Number:
    """Find the binomial probability of exactly so many successes in some trials, such as heads in coin tosses."""
    return _binomial(trials, successes, successes, successes, chance)


@topic.function(
    ("chance of at most 2 heads in 4 tosses", "4, 2, 0.5", "0.6875"), domain=_BINOMIAL_RULE, aliases="binomcdf"
)
def binomial_at_most(trials: fmpz, successes: fmpz, chance: Amount) -> Number:
    """Find the cumulative binomial probability of at most so many successes, or fewer, in some trials."""
    return _binomial(trials, successes, fmpz(0), successes, chance)


@topic.function(("chance of at least 3 heads in 4 tosses", "4, 3, 0.5", "0.3125"), domain=_BINOMIAL_RULE)
def binomial_at_least(trials: fmpz, successes: fmpz, chance: Amount) -> Number:
    """Find the binomial probability of at least so many successes, or more, in some trials."""
    return _binomial(trials, successes, successes, trials, chance)


@topic.function(
    ("Poisson chance of 2 events when 3 are expected", "3, 2", "≈ 0.224041807655388"),
    domain="mean ≥ 0, count ≥ 0",
    aliases="poissonpdf",
)
def poisson_probability(mean: Number, count: fmpz) -> Number:
    """Find the Poisson probability of exactly so many events, given their mean, or expected, number (lambda)."""
    require(mean.sign() >= 0, "mean", "must be 0 or more")
    require(count >= 0, "count", "must be 0 or more")
    if mean.sign() == 0:
        return ONE if count == 0 else ZERO
    exponent = count * mean.enclosure().log() - mean.enclosure() - arb(count + 1).lgamma()
    check_exponential(exponent)
    return Number.approximately(exponent.exp())


def _upper_tail(z: Number) -> arb:
    return arb((z.enclosure() / arb(2).sqrt()).erfc() / 2)


def _check_tail(z: Number) -> None:
    """Refuse a chance too small to be told from 0, and make room to tell one from 1."""
    exponent = z.enclosure() * z.enclosure() / 2
    if z.sign() > 0:
        check_exponential(exponent)
    elif not _is_negligible(-z):
        current_precision().notice(exponent.exp())


def _is_negligible(z: Number) -> bool:
    """Whether the chance above z is too small to tell 1 less it from 1."""
    return z.sign() > 0 and bool(z.enclosure() * z.enclosure() / 2 / arb.const_log2() > _NEAR_CERTAIN_BITS)


def _above(z: Number) -> Number | Formatted:
    if _is_negligible(-z):
        return Nearly(ONE.inexact())
    _check_tail(z)
    return Number.of(fmpq(1, 2)) if z.sign() == 0 else Number.approximately(_upper_tail(z))


@topic.function(
    ("chance that a standard normal value is below 1.96", "1.96, 0, 1", "≈ 0.97500210485178"),
    domain="deviation > 0",
    defaults=_STANDARD,
    aliases="normcdf pnorm",
)
def normal_below(x: Amount, mean: Amount, deviation: Amount) -> Number | Formatted:
    """Find the probability that a normal (Gaussian) value is below, or less than, x: the left tail, or CDF."""
    return _above(-z_score(x, mean, deviation))


@topic.function(
    ("chance of an IQ above 130, with mean 100 and deviation 15", "130, 100, 15", "≈ 0.0227501319481792"),
    domain="deviation > 0",
    defaults=_STANDARD,
)
def normal_above(x: Amount, mean: Amount, deviation: Amount) -> Number | Formatted:
    """Find the probability that a normal (Gaussian) value is above, or more than, x: the right tail."""
    return _above(z_score(x, mean, deviation))


@topic.function(
    ("chance that a standard normal value is between -1 and 1", "-1, 1, 0, 1", "≈ 0.682689492137086"),
    domain="deviation > 0",
    defaults=_STANDARD,
)
def normal_between(low: Amount, high: Amount, mean: Amount, deviation: Amount) -> Number | Formatted:
    """Find the probability that a normal (Gaussian) value lies between a low and a high one."""
    start, end = sorted([z_score(low, mean, deviation), z_score(high, mean, deviation)])
    if not start < end:
        return ZERO
    if end.sign() < 0:  # Two chances near 1 would cancel.
        start, end = -end, -start
    if _is_negligible(-start) and _is_negligible(end):
        return Nearly(ONE.inexact())
    _check_tail(start)
    if start.sign() < 0:
        _check_tail(-end)
    return Number.approximately(_upper_tail(start) - _upper_tail(end))


@topic.function(
    ("the z value with 97.5% below it", "0.975, 0, 1", "≈ 1.95996398454005"),
    domain="0 < chance < 1, deviation > 0",
    defaults=_STANDARD,
    aliases="norminv invnorm qnorm probit",
)
def normal_quantile(chance: Amount, mean: Amount, deviation: Amount) -> Amount:
    """Find the value, or critical z, below which a given share of a normal distribution lies: the inverse CDF."""
    share = _chance(chance)
    require(ZERO < share < ONE, "chance", "must be above 0 and below 1")
    (middle,), unit = common_unit([mean])
    size, side = deviation_in(deviation, unit), (share * 2 - 1).sign()
    tail = min(share, ONE - share).enclosure()
    z = Number.approximately(side * arb(2).sqrt() * (2 * tail).erfcinv()) if side else ZERO
    return with_unit(middle + z * size, unit)
