"""Descriptive statistics. Teach them with: curious learn examples/stats.py --name stats"""

import math
import statistics


def standard_deviation(values: list[float]) -> float:
    """The sample standard deviation (stdev) of some values.

    Args:
        values: The data.

    Examples:
        "standard deviation of 2, 4, 4 and 9" -> standard_deviation([2, 4, 4, 9])
        "std dev for the readings 1.5 2.5 4" -> standard_deviation([1.5, 2.5, 4])
        "what's the SD of [10, 12, 23]" -> standard_deviation([10, 12, 23])
    """
    return statistics.stdev(values)


def variance(values: list[float]) -> float:
    """The sample variance of some values.

    Args:
        values: The data.

    Examples:
        "variance of 3, 5 and 10" -> variance([3, 5, 10])
        "my scores were 70, 82, 91; what is their variance?" -> variance([70, 82, 91])
        "var [1, 2, 6]" -> variance([1, 2, 6])
    """
    return statistics.variance(values)


def mode(values: list[float]) -> float:
    """The most common value in a list.

    Args:
        values: The data.

    Examples:
        "mode of 1, 2, 2, 5" -> mode([1, 2, 2, 5])
        "which number appears most often in 7 7 3 9" -> mode([7, 7, 3, 9])
        "most frequent value among 4, 6, 6 and 8" -> mode([4, 6, 6, 8])
    """
    return statistics.mode(values)


def percentile(values: list[float], rank: float) -> float:
    """The percentile of some values, interpolated between its neighbours.

    Args:
        values: The data.
        rank: Which percentile, from 0 to 100.

    Examples:
        "90th percentile of 12, 15, 20, 31" -> percentile([12, 15, 20, 31], 90)
        "percentile 25 of [3, 8, 9, 14]" -> percentile([3, 8, 9, 14], 25)
        "for latencies 120 135 98 what is the 95th percentile" -> percentile([120, 135, 98], 95)
    """
    if not 0 <= rank <= 100:
        raise ValueError("the rank must be from 0 to 100")
    ordered = sorted(values)
    below, share = divmod(rank * (len(ordered) - 1), 100)
    low, high = ordered[int(below)], ordered[min(int(below) + 1, len(ordered) - 1)]
    return low + (high - low) * share / 100


def interquartile_range(values: list[float]) -> float:
    """The interquartile range (IQR) of some values.

    Args:
        values: The data.

    Examples:
        "IQR of 1, 3, 4, 8, 12" -> interquartile_range([1, 3, 4, 8, 12])
        "interquartile range for 5 9 11 20" -> interquartile_range([5, 9, 11, 20])
        "spread of the middle half of [2, 6, 7, 15]" -> interquartile_range([2, 6, 7, 15])
    """
    return percentile(values, 75) - percentile(values, 25)


def harmonic_mean(values: list[float]) -> float:
    """The harmonic mean of some values.

    Args:
        values: The data.

    Examples:
        "harmonic mean of 40 and 60" -> harmonic_mean([40, 60])
        "harmonic average of the speeds 30, 45, 90" -> harmonic_mean([30, 45, 90])
        "take 2 5 8 and give their harmonic mean" -> harmonic_mean([2, 5, 8])
    """
    return statistics.harmonic_mean(values)


def standard_error(values: list[float]) -> float:
    """The standard error (SEM) of the mean of a sample.

    Args:
        values: The sample.

    Examples:
        "standard error of 5, 7, 9, 10" -> standard_error([5, 7, 9, 10])
        "SEM for [1.2, 1.4, 1.9]" -> standard_error([1.2, 1.4, 1.9])
        "standard error of the mean given 20 22 27" -> standard_error([20, 22, 27])
    """
    return statistics.stdev(values) / math.sqrt(len(values))


def z_score(value: float, mean: float, deviation: float) -> float:
    """The z-score (standard score) of a value.

    Args:
        value: The observed score.
        mean: The average of the population.
        deviation: The standard deviation.

    Examples:
        "z-score of 130 with mean 100 and sd 15" -> z_score(130, 100, 15)
        "mean 50, standard deviation 8, standardise 62" -> z_score(62, 50, 8)
        "how many sigmas is 9 from a mean of 6 when sigma is 1.5" -> z_score(9, 6, 1.5)
    """
    return (value - mean) / deviation


def correlation(first: list[float], second: list[float]) -> float:
    """The Pearson correlation of two lists.

    Args:
        first: The x values.
        second: The y values.

    Examples:
        "correlation between [1, 2, 3] and [2, 4, 7]" -> correlation([1, 2, 3], [2, 4, 7])
        "Pearson r for [5, 6, 9] vs [9, 7, 1]" -> correlation([5, 6, 9], [9, 7, 1])
        "how correlated are [1, 4, 5] and [3, 8, 8]" -> correlation([1, 4, 5], [3, 8, 8])
    """
    return statistics.correlation(first, second)


def binomial_probability(successes: int, trials: int, chance: float) -> float:
    """The binomial probability of exactly so many successes in some trials.

    Args:
        successes: The number of successes.
        trials: The number of trials.
        chance: The probability of one success, as a fraction.

    Examples:
        "probability of 3 successes in 10 trials with p = 0.2" -> binomial_probability(3, 10, 0.2)
        "binomial n = 8, k = 5, p = 0.5" -> binomial_probability(5, 8, 0.5)
        "chance of exactly 2 hits in 6 tries at 30% each" -> binomial_probability(2, 6, 0.3)
    """
    if not 0 <= chance <= 1:
        raise ValueError("the chance must be from 0 to 1")
    return math.comb(trials, successes) * chance**successes * (1 - chance) ** (trials - successes)
