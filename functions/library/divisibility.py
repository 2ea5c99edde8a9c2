"""Divisors, primes in order, and more ways of counting."""

from collections import Counter
from collections.abc import Iterator
from itertools import count, islice
from math import isqrt, log, prod

from flint import arb, fmpq, fmpz

from curious.functions.errors import DomainError, LimitError, require
from curious.functions.library.number_theory import combination, factorial, is_slow_to_factor, is_slow_to_prove_prime
from curious.functions.registry import Topic
from curious.functions.values.number import Number, check_exponential
from curious.functions.values.precision import current_precision

topic = Topic("Divisors, primes and counting")

_MOST_DIVISORS = 100_000
_MOST_DIVISOR_BITS = 2**27
_HIGHEST_COUNTED = 10**10
_LAST_POSITION = 10**8
_WIDEST_SEARCH = 10**6
_LISTED_PRIME_DIGITS = 30
_SOUGHT_PRIME_DIGITS = 400


@topic.function(
    ("all the factors of 12", "12", "[1, 2, 3, 4, 6, 12]"),
    domain="x ≥ 1",
    is_long=is_slow_to_factor,
    aliases="all_factors",
)
def divisors(x: fmpz) -> list[Number]:
    """List all the divisors, or factors, of a number: every whole number that goes into it exactly."""
    require(x >= 1, "x", "must be 1 or more")
    factors = x.factor()
    most = min(_MOST_DIVISORS, _MOST_DIVISOR_BITS // x.bit_length())
    if prod(times + 1 for _, times in factors) > most:
        raise LimitError(f"the list would be past the limit of {most:,} divisors")
    found = [fmpz(1)]
    for prime, times in factors:
        found = [divisor * prime**power for power in range(times + 1) for divisor in found]
    return [Number.of(divisor) for divisor in sorted(found)]


@topic.function(("is 15 divisible by 3", "15, 3", "yes"), domain="divisor ≠ 0", shown="{0} divisible by {1}")
def is_divisible(x: fmpz, divisor: fmpz) -> bool:
    """Check whether x is divisible by, or a multiple of, a divisor: whether that is a factor and goes in evenly."""
    require(divisor != 0, "divisor", "must not be 0")
    return x % divisor == 0


@topic.function(("is 81 a power of 3", "81, 3", "yes"), shown="{0} a power of {1}")
def is_power_of(x: fmpz, base: fmpz) -> bool:
    """Check whether x is a whole power of a given base, such as a power of three or ten."""
    if abs(base) <= 1 or x == 0:
        return x in (1, base)
    return bool(base ** round(float(arb(abs(x)).log() / arb(abs(base)).log())) == x)


@topic.function(("are 8 and 15 coprime", "8, 15", "yes"), aliases="coprime", shown="{0} coprime to {1}")
def are_coprime(x: fmpz, y: fmpz) -> bool:
    """Check whether two numbers are coprime, or relatively prime: they share no common factor."""
    return x.gcd(y) == 1


@topic.function(("is 2.5 a whole number", "2.5", "no"), aliases="is_integer isint")
def is_whole(x: Number) -> bool:
    """Check whether a number is whole: an integer, with no fractional part."""
    return (x - x.floor()).sign() == 0


def _primes_among(candidates: Iterator[int]) -> Iterator[fmpz]:
    precision = current_precision()
    for candidate in map(fmpz, candidates):
        if candidate > 1 and candidate.is_probable_prime() and candidate.is_prime():
            precision.check_time()
            yield candidate


def _is_slow_search(x: Number) -> bool:
    return x.ball is None and is_slow_to_prove_prime(x.floor()) and x.floor() < fmpz(10) ** _SOUGHT_PRIME_DIGITS


def _check_search(x: Number) -> None:
    """A ball cannot be sent to the process that does long work, so it has the lower limit."""
    digits = _SOUGHT_PRIME_DIGITS if x.ball is None else _LISTED_PRIME_DIGITS
    if x.floor() >= fmpz(10) ** digits:
        raise LimitError(f"primes are sought only up to the limit of {digits} digits")


@topic.function(("the next prime after 100", "100", "101"), is_long=_is_slow_search, aliases="nextprime")
def next_prime(x: Number) -> fmpz:
    """Find the next prime after a number: the smallest prime greater than it."""
    _check_search(x)
    return next(_primes_among(count(max(int(x.floor()), 1) + 1)))


@topic.function(
    ("the last prime before 100", "100", "97"), domain="x > 2", is_long=_is_slow_search, aliases="prevprime"
)
def previous_prime(x: Number) -> fmpz:
    """Find the previous prime before a number: the largest prime less than it."""
    require((x - 2).sign() > 0, "x", "must be greater than 2, the first prime")
    _check_search(x)
    return next(_primes_among(count(-int((-x).floor()) - 1, -1)))


@topic.function(("how many primes are there up to 100", "100", "25"), domain="up_to ≤ 10^10", aliases="primepi")
def count_primes(up_to: fmpz) -> fmpz:
    """Count how many primes there are up to and including a number: the prime-counting function."""
    if up_to > _HIGHEST_COUNTED:
        raise LimitError(f"primes are counted only up to the limit of {_HIGHEST_COUNTED:,}")
    if up_to < 2:
        return fmpz(0)
    # Legendre's sieve: how many numbers survive up to v, and up to n // v, for each v up to √n.
    n, edge = int(up_to), isqrt(int(up_to))
    low = [v - 1 for v in range(edge + 1)]
    high = [0, *[n // v - 1 for v in range(1, edge + 1)]]
    for p in map(int, _primes_among(iter(range(edge + 1)))):
        smaller = low[p - 1]
        for v in range(1, min(edge, n // (p * p)) + 1):
            high[v] -= (high[v * p] if v * p <= edge else low[n // (v * p)]) - smaller
        for v in range(edge, p * p - 1, -1):
            low[v] -= low[v // p] - smaller
    return fmpz(high[1])


@topic.function(("the 100th prime", "100", "541"), domain="1 ≤ n ≤ 10^8", aliases="nthprime")
def nth_prime(n: fmpz) -> fmpz:
    """Find the nth prime number, counting two as the first."""
    require(n >= 1, "n", "must be 1 or more")
    if n > _LAST_POSITION:
        raise LimitError(f"primes are numbered only up to the limit of {_LAST_POSITION:,}")
    ln = log(int(n))
    below = int(int(n) * (ln + log(ln) - 1 + (log(ln) - 2.1) / ln)) - 1 if n > 10 else 1  # Dusart's lower bound
    return next(islice(_primes_among(count(below + 1)), int(n - count_primes(fmpz(below))) - 1, None))


@topic.function(
    ("the primes between 10 and 20", "10, 20", "[11, 13, 17, 19]"), domain="at most 10^6 apart; both ends count"
)
def primes_between(low: fmpz, high: fmpz) -> list[Number]:
    """List all the prime numbers in a range, from a low number up to a high one."""
    low, high = max(min(low, high), fmpz(1)), max(low, high)
    if high - low > _WIDEST_SEARCH or high > 10**_LISTED_PRIME_DIGITS:
        raise LimitError(f"the range is past the limit of {_WIDEST_SEARCH:,} numbers of {_LISTED_PRIME_DIGITS} digits")
    return [Number.of(prime) for prime in _primes_among(iter(range(int(low), int(high) + 1)))]


@topic.function(("the 10th Fibonacci number", "10", "55"), domain="n ≥ 0", aliases="fib")
def fibonacci(n: fmpz) -> fmpz:
    """Find the nth Fibonacci number, in the sequence that starts one, one, two, three, five."""
    require(n >= 0, "n", "must be 0 or more")
    check_exponential((n - 2) * ((1 + arb(5).sqrt()) / 2).log())
    return fmpz(fmpz.fib_ui(n))


@topic.function(
    ("the inverse of 3 modulo 11", "3, 11", "4"), domain="mod ≥ 2, gcd(x, mod) = 1", aliases="modinv invmod mod_inverse"
)
def modular_inverse(x: fmpz, mod: fmpz) -> fmpz:
    """Find the modular multiplicative inverse of x: the number that times x leaves one, modulo another."""
    require(mod >= 2, "mod", "must be 2 or more")
    if x.gcd(mod) != 1:
        raise DomainError("There is no inverse, as the number and the modulus share a factor.")
    return pow(x, fmpz(-1), mod)


@topic.function(("the double factorial of 6", "6", "48"), domain="x ≥ -1", aliases="factorial2", shown="{0}!!")
def double_factorial(x: fmpz) -> Number:
    """Find the double factorial of a number: the product of every second whole number down from it."""
    require(x >= -1, "x", "must be -1 or more")
    half = (x + 1) // 2
    check_exponential(half * arb.const_log2() + arb(max(half, fmpz(1))).lgamma())
    if x % 2 == 0:
        return Number.of(factorial(half) << int(half))
    return Number.of(fmpq(factorial(half) * fmpz.bin_uiui(2 * int(half), int(half)) >> int(half)))


@topic.function(
    ("ways to pick 3 scoops from 5 flavours with repeats", "5, 3", "35"), domain="n ≥ 0, r ≥ 0", aliases="multichoose"
)
def combination_with_repetition(n: fmpz, r: fmpz) -> fmpz:
    """Count the combinations with repetition, or replacement: the ways to pick r of n kinds, allowing repeats."""
    require(n >= 0, "n", "must be 0 or more")
    return combination(max(n + r - 1, fmpz(0)), r)


@topic.function(("ways to arrange the letters of banana", '"banana"', "60"), domain="any; case and spaces are ignored")
def arrangements(word: str) -> Number:
    """Count the distinct arrangements, or anagrams, of the letters of a word, some of which may repeat."""
    letters = Counter("".join(word.lower().split()))
    ways = factorial(fmpz(letters.total()))
    return Number.of(ways // prod(factorial(fmpz(repeats)) for repeats in letters.values()))
