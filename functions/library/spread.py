"""How the values of a list are spread, further averages, and how two lists go together."""

from flint import fmpq, fmpz

from curious.functions.context import doubt, remark
from curious.functions.errors import DomainError, MismatchError, require
from curious.functions.library.arguments import share_in_percent
from curious.functions.library.geometry import calculate_dot_product as dot
from curious.functions.library.sequences import equal_groups, squares
from curious.functions.library.statistics import ascending_sort, mean, sum_
from curious.functions.registry import Topic
from curious.functions.tables.units import unit_named
from curious.functions.values.exponents import root
from curious.functions.values.formatted import Line
from curious.functions.values.number import ONE, ZERO, Number
from curious.functions.values.quantity import Amount, Quantity, common_unit, with_unit
from curious.functions.values.unit import Unit

topic = Topic("Spread, averages and fitted lines")

_EIGHT = "[2, 4, 4, 4, 5, 5, 7, 9]"
_PAIRS = "[1, 2, 3], [3, 5, 7]"
_PAIRS_RULE = "equal lengths; xs not all the same"


def _values(numbers: list[Amount], fewest: int = 1, name: str = "numbers") -> tuple[list[Number], Unit | None]:
    require(len(numbers) >= fewest, name, "must not be empty" if fewest == 1 else f"must hold {fewest} or more values")
    return common_unit(numbers)


def _gap(number: Number, unit: Unit | None) -> Amount:
    """A distance between two values, which for temperatures has a unit of its own."""
    return with_unit(number, unit and unit.difference)


def _deviations(values: list[Number]) -> list[Number]:
    middle = -mean(values)
    return [value + middle for value in values]


def _mean_square(numbers: list[Amount], *, of_sample: bool) -> tuple[Number, Unit | None]:
    values, unit = _values(numbers, 1 + of_sample)
    if of_sample:
        remark("of a sample")
    return sum_(squares(_deviations(values))) / (len(values) - of_sample), unit


@topic.function(
    ("standard deviation of 2, 4 and 6", "[2, 4, 6]", "2"), domain="two or more values", aliases="stdev stddev std sd"
)
def standard_deviation(numbers: list[Amount]) -> Amount:
    """Find the sample standard deviation (stdev, SD) of a list: how spread out its values are."""
    square, unit = _mean_square(numbers, of_sample=True)
    return _gap(root(square, 2), unit)


@topic.function(
    ("population standard deviation of 2 4 4 4 5 5 7 9", _EIGHT, "2"), domain="not empty", aliases="pstdev stdevp"
)
def population_standard_deviation(numbers: list[Amount]) -> Amount:
    """Find the population standard deviation (sigma) of a list that is the whole population, dividing by n."""
    square, unit = _mean_square(numbers, of_sample=False)
    return _gap(root(square, 2), unit)


@topic.function(("variance of 2, 4 and 6", "[2, 4, 6]", "4"), domain="two or more values", aliases="var")
def variance(numbers: list[Amount]) -> Amount:
    """Find the sample variance of a list: the square of its standard deviation."""
    square, unit = _mean_square(numbers, of_sample=True)
    return _gap(square, unit) * _gap(ONE, unit)


@topic.function(
    ("population variance of 2 4 4 4 5 5 7 9", _EIGHT, "4"), domain="not empty", aliases="pvariance pvar varp"
)
def population_variance(numbers: list[Amount]) -> Amount:
    """Find the population variance of a list that is the whole population, dividing by n."""
    square, unit = _mean_square(numbers, of_sample=False)
    return _gap(square, unit) * _gap(ONE, unit)


@topic.function(("standard error of 1 and 5", "[1, 5]", "2"), domain="two or more values", aliases="sem stderr")
def standard_error(numbers: list[Amount]) -> Amount:
    """Find the standard error of the mean (SEM) of a sample."""
    square, unit = _mean_square(numbers, of_sample=True)
    return _gap(root(square / len(numbers), 2), unit)


@topic.function(
    ("mean absolute deviation of 2 4 4 4 5 5 7 9", _EIGHT, "1.5"), domain="not empty", aliases="avedev meandev"
)
def mean_absolute_deviation(numbers: list[Amount]) -> Amount:
    """Find the mean absolute deviation (MAD) of a list: the average distance of its values from their mean."""
    values, unit = _values(numbers)
    return _gap(mean([abs(deviation) for deviation in _deviations(values)]), unit)


@topic.function(("mode of 2 4 4 4 5 5 7 9", _EIGHT, "4"), domain="some value repeats; a tie gives a list")
def mode(numbers: list[Amount]) -> Amount | list[Amount]:
    """Find the mode of a list: its most common, or most frequent, value."""
    values, unit = _values(numbers)
    groups = equal_groups(values)
    most = max(map(len, groups))
    if most == 1 < len(values):
        raise DomainError("There is no mode, as no value occurs more than once.")
    modes = [with_unit(value, unit) for value in ascending_sort([values[g[0]] for g in groups if len(g) == most])]
    if len(modes) == 1:
        return modes[0]
    remark(f"each occurs {most:,} times")
    return modes


@topic.function(("range of 2 4 4 4 5 5 7 9", _EIGHT, "7"), domain="not empty", aliases="ptp")
def value_range(numbers: list[Amount]) -> Amount:
    """Find the range, or spread, of a list: its largest value minus its smallest."""
    values, unit = _values(numbers)
    return _gap(max(values) - min(values), unit)


@topic.function(("range of 2, 4, 4 and 9", "[2, 4, 4, 9]", "7"), domain="not empty")
def range_(numbers: list[Amount]) -> Amount:
    """Find the statistical range of a list, under its short name."""
    if len(numbers) <= 3 and all(isinstance(number, Number) and number.whole is not None for number in numbers):
        doubt("This is the largest value minus the smallest; number_range(first, last) lists the numbers between.")
    return value_range(numbers)


def _interpolated(ordered: list[Number], share: Number | fmpq) -> Number:
    position = Number.of(share) * (len(ordered) - 1)
    below = int(position.floor())
    above = min(below + 1, len(ordered) - 1)
    return ordered[below] + (ordered[above] - ordered[below]) * (position - below)


@topic.function(
    ("90th percentile of 10, 20 and 30", "[10, 20, 30], 90", "28"), domain="0 ≤ rank ≤ 100; linear interpolation"
)
def percentile(numbers: list[Amount], rank: Amount) -> Amount:
    """Find a percentile of a list, such as the 95th (p95): the value below which that share of it lies."""
    values, unit = _values(numbers)
    share = share_in_percent(rank, "rank")
    require(not (share < ZERO or share > ONE), "rank", "must be from 0 to 100")
    return with_unit(_interpolated(ascending_sort(values), share), unit)


@topic.function(
    ("upper quartile of 2 4 4 4 5 5 7 9", f"{_EIGHT}, 3", "5.5"), domain="0 ≤ which ≤ 4; linear interpolation"
)
def quartile(numbers: list[Amount], which: fmpz) -> Amount:
    """Find a quartile of a list: the first (lower, Q1), second or third (upper, Q3)."""
    values, unit = _values(numbers)
    require(0 <= which <= 4, "which", "must be from 0 to 4")
    remark("by linear interpolation")
    return with_unit(_interpolated(ascending_sort(values), fmpq(which, 4)), unit)


@topic.function(("interquartile range of 2 4 4 4 5 5 7 9", _EIGHT, "1.5"), domain="not empty", aliases="iqr")
def interquartile_range(numbers: list[Amount]) -> Amount:
    """Find the interquartile range (IQR) of a list: its upper quartile minus its lower."""
    return value_range([quartile(numbers, fmpz(3)), quartile(numbers, fmpz(1))])


def _from_zero(numbers: list[Amount]) -> tuple[list[Number], Unit | None]:
    values, unit = _values(numbers)
    if unit and unit.is_temperature and Quantity(ZERO, unit).in_unit(unit_named("kelvin")) != ZERO:
        raise MismatchError("must be in a unit that starts from zero, such as kelvin", "numbers")
    return values, unit


@topic.function(
    ("harmonic mean of 40 and 60", "[40, 60]", "48"), domain="not empty, all above 0", aliases="harmean harmmean hmean"
)
def harmonic_mean(numbers: list[Amount]) -> Amount:
    """Find the harmonic mean of a list: the reciprocal of the mean of its reciprocals."""
    values, unit = _from_zero(numbers)
    require(all(value.sign() > 0 for value in values), "numbers", "must all be greater than 0")
    return with_unit(ONE / mean([ONE / value for value in values]), unit)


@topic.function(("root mean square of 1 and 7", "[1, 7]", "5"), domain="not empty", aliases="rms")
def root_mean_square(numbers: list[Amount]) -> Amount:
    """Find the root mean square (RMS), or quadratic mean, of a list."""
    values, unit = _from_zero(numbers)
    return with_unit(root(mean(squares(values)), 2), unit)


@topic.function(
    ("mean of 80 and 90 with weights 1 and 3", "[80, 90], [1, 3]", "87.5"),
    domain="equal lengths; weights ≥ 0, not all 0",
    aliases="weighted_average wmean",
)
def weighted_mean(values: list[Amount], weights: list[Amount]) -> Amount:
    """Find the weighted mean, or weighted average, of values with their weights, credits or frequencies."""
    numbers, unit = _values(values, name="values")
    require(len(weights) == len(values), "weights", f"must be as many as the values ({len(values):,})")
    shares, _ = common_unit(weights)
    require(all(share.sign() >= 0 for share in shares), "weights", "must not be negative")
    total = sum_(shares)
    require(total.sign() > 0, "weights", "must not all be 0")
    return with_unit(dot(numbers, shares) / total, unit)


def deviation_in(deviation: Amount, unit: Unit | None) -> Number:
    """Its size in the unit of the values. A deviation of 2 °C is a difference, however it was written."""
    require(deviation.sign() > 0, "deviation", "must be greater than 0")
    if isinstance(deviation, Quantity):
        deviation = _gap(deviation.number, deviation.unit)
    elif unit and unit.is_share:
        deviation = share_in_percent(deviation, "deviation")
    (one, size), _ = common_unit([_gap(ONE, unit), deviation])
    return size / one


@topic.function(
    ("z-score of 130 with mean 100 and deviation 15", "130, 100, 15", "2"), domain="deviation > 0", aliases="zscore"
)
def z_score(x: Amount, mean: Amount, deviation: Amount) -> Number:
    """Find the z-score, or standard score, of a value: how many standard deviations it lies from the mean."""
    (value, middle), unit = common_unit([x, mean])
    return (value - middle) / deviation_in(deviation, unit)


def _paired(xs: list[Amount], ys: list[Amount]) -> tuple[list[Number], list[Number]]:
    """Each list's deviations from its mean."""
    across = _deviations(_values(xs, 2, "xs")[0])
    require(len(ys) == len(xs), "ys", f"must be as many as the xs ({len(xs):,})")
    require(any(deviation.sign() for deviation in across), "xs", "must not all be the same")
    return across, _deviations(common_unit(ys)[0])


def _line(xs: list[Amount], ys: list[Amount]) -> tuple[Number, Number]:
    across, up = _paired(xs, ys)
    gradient = dot(across, up) / dot(across, across)
    return gradient, mean(common_unit(ys)[0]) - gradient * mean(common_unit(xs)[0])


@topic.function(
    ("correlation of 1, 2, 3 with 3, 5, 7", _PAIRS, "1"),
    domain="equal lengths; neither list all the same",
    aliases="corr correl pearson",
)
def correlation(xs: list[Amount], ys: list[Amount]) -> Number:
    """Find Pearson's correlation coefficient (r) between two lists."""
    across, up = _paired(xs, ys)
    require(any(deviation.sign() for deviation in up), "ys", "must not all be the same")
    return dot(across, up) / root(dot(across, across) * dot(up, up), 2)


@topic.function(("slope of the line through x = 1, 2, 3 and y = 3, 5, 7", _PAIRS, "2"), domain=_PAIRS_RULE)
def slope(xs: list[Amount], ys: list[Amount]) -> Amount:
    """Find the slope, or gradient, of the line through points, or of their least-squares regression line."""
    return _gap(_line(xs, ys)[0], common_unit(ys)[1]) / _gap(ONE, common_unit(xs)[1])


@topic.function(("intercept of the line through x = 1, 2, 3 and y = 3, 5, 7", _PAIRS, "1"), domain=_PAIRS_RULE)
def intercept(xs: list[Amount], ys: list[Amount]) -> Amount:
    """Find the y-intercept of the line through points, or of their least-squares regression line."""
    return with_unit(_line(xs, ys)[1], common_unit(ys)[1])


@topic.function(
    ("line of best fit for x = 1, 2, 3 and y = 3, 5, 7", _PAIRS, "y = 2x + 1"),
    domain=_PAIRS_RULE,
    aliases="linreg linear_regression",
)
def fitted_line(xs: list[Amount], ys: list[Amount]) -> Line:
    """Fit a straight line to points by least squares: the linear regression, trend line or line of best fit."""
    line = _line(xs, ys)
    for name, amounts in (("x", xs), ("y", ys)):
        if (unit := common_unit(amounts)[1]) is not None:
            remark(f"with {name} in {unit.label()}")
    return Line(list(line))
