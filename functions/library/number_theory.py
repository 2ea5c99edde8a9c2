"""Divisibility, primes, digits and counting."""

from math import prod

from flint import arb, fmpz

from curious.functions.errors import require
from curious.functions.registry import Topic
from curious.functions.values.number import Number, check_size

topic = Topic("Whole numbers and counting", from_thesis=True)

# Up to these sizes the work takes milliseconds, less than starting a process would.
_QUICK_FACTORING_BITS = 64
_QUICK_PRIMALITY_BITS = 128
_QUICK_POWER_WORK = 2**22


def is_slow_to_factor(x: fmpz) -> bool:
    return x > 0 and x.bit_length() > _QUICK_FACTORING_BITS


def is_slow_to_prove_prime(x: fmpz) -> bool:
    return x > 0 and x.bit_length() > _QUICK_PRIMALITY_BITS


def _is_slow_power(x: fmpz, y: fmpz, mod: fmpz) -> bool:
    return y.bit_length() * mod.bit_length() > _QUICK_POWER_WORK


def _log2_factorial(n: fmpz) -> arb:
    return arb(arb(n + 1).lgamma() / arb.const_log2())


def _check_arrangements(n: fmpz, r: fmpz, repeats: fmpz) -> None:
    """Refuse n! / ((n − r)!·repeats!) where it is too long."""
    # The first bound is tight for r near n, the second where n is so large that the first cancels to nothing.
    by_factorials = _log2_factorial(n) - _log2_factorial(n - r)
    by_smallest_factor = r * arb(n - r + 1).log() / arb.const_log2()
    for bits in (by_factorials, by_smallest_factor):
        check_size(bits - _log2_factorial(repeats))


def _falling_product(n: fmpz, r: fmpz) -> fmpz:
    return fmpz((n - r + 1).rising(int(r)))


@topic.function(("greatest common divisor of 12 and 18", "12, 18", "6"), aliases="hcf gcf", folds=True)
def gcd(x: fmpz, y: fmpz) -> fmpz:
    """Find the greatest common divisor (GCD), or highest common factor (HCF, GCF), of two whole numbers."""
    return x.gcd(y)


@topic.function(("least common multiple of 4 and 6", "4, 6", "12"), folds=True)
def lcm(x: fmpz, y: fmpz) -> fmpz:
    """Find the least, or lowest, common multiple (LCM) of two whole numbers."""
    return x.lcm(y)


@topic.function(
    ("2 to the power 10 modulo 1000", "2, 10, 1000", "24"),
    domain="mod ≠ 0; gcd(x, mod) = 1 if y < 0",
    is_long=_is_slow_power,
    aliases="powmod modpow",
)
def pow_mod(x: fmpz, y: fmpz, mod: fmpz) -> fmpz:
    """Raise x to the power y modulo a third number: modular exponentiation."""
    require(mod != 0, "mod", "must not be 0")
    require(y >= 0 or x.gcd(mod) == 1, "x", "must share no factor with mod when y is negative")
    if abs(mod) == 1:
        return fmpz(0)
    return pow(x, y, abs(mod)) % mod


@topic.function(("is 97 prime", "97", "yes"), is_long=is_slow_to_prove_prime, aliases="isprime")
def is_prime(x: fmpz) -> bool:
    """Check whether a number is prime, divisible only by one and itself."""
    return x > 1 and bool(x.is_prime())


@topic.function(("prime factors of 12", "12", "[2, 2, 3]"), domain="x ≥ 1", is_long=is_slow_to_factor)
def prime_factors(x: fmpz) -> list[Number]:
    """List the prime factors of a number: factorize it into primes."""
    require(x >= 1, "x", "must be 1 or more")
    return [factor for prime, count in sorted(x.factor()) for factor in [Number.of(prime)] * count]


@topic.function(("Euler's totient of 36", "36", "12"), domain="n ≥ 1", is_long=is_slow_to_factor, aliases="totient")
def euler_totient(n: fmpz) -> fmpz:
    """Count the numbers up to n that are coprime, or relatively prime, to n: Euler's totient, or phi, function."""
    require(n >= 1, "n", "must be 1 or more")
    return fmpz(prod((prime - 1) * prime ** (count - 1) for prime, count in n.factor()))


@topic.function(("is 10 even", "10", "yes"))
def is_even(x: fmpz) -> bool:
    """Check whether a number is even, divisible by two."""
    return x % 2 == 0


@topic.function(("is 10 odd", "10", "no"))
def is_odd(x: fmpz) -> bool:
    """Check whether a number is odd, not divisible by two."""
    return x % 2 == 1


@topic.function(("is 49 a perfect square", "49", "yes"))
def is_perfect_square(x: fmpz) -> bool:
    """Check whether a number is a perfect square, the square of a whole number."""
    return x >= 0 and x.isqrt() ** 2 == x


@topic.function(("is -8 a perfect cube", "-8", "yes"))
def is_perfect_cube(x: fmpz) -> bool:
    """Check whether a number is a perfect cube, the cube of a whole number."""
    return bool(abs(x).root(3) ** 3 == abs(x))


@topic.function(("is 64 a power of two", "64", "yes"))
def is_power_of_two(x: fmpz) -> bool:
    """Check whether a number is a power of two."""
    return x > 0 and x & (x - 1) == 0


@topic.function(("add up the digits of 1234", "1234", "10"), domain="any; the sign is ignored")
def sum_of_digits(x: fmpz) -> fmpz:
    """Add up the digits of a number: its digit sum."""
    digits = str(x)
    return fmpz(sum(digit * digits.count(str(digit)) for digit in range(1, 10)))


@topic.function(("5 factorial", "5", "120"), domain="x ≥ 0", aliases="fact")
def factorial(x: fmpz) -> fmpz:
    """Find the factorial of a number: the product of all whole numbers from one up to it."""
    require(x >= 0, "x", "must be 0 or more")
    check_size(_log2_factorial(x))
    return fmpz(fmpz.fac_ui(x))


@topic.function(("ways to arrange 2 of 5 books", "5, 2", "20"), domain="n ≥ 0, r ≥ 0", aliases="npr perm")
def permutation(n: fmpz, r: fmpz) -> fmpz:
    """Count the permutations (nPr): the ways to arrange r of n items when order matters."""
    require(n >= 0, "n", "must be 0 or more")
    require(r >= 0, "r", "must be 0 or more")
    if r > n:
        return fmpz(0)
    _check_arrangements(n, r, fmpz(0))
    return _falling_product(n, r)


@topic.function(("5 choose 2", "5, 2", "10"), domain="n ≥ 0, r ≥ 0", aliases="ncr comb binom binomial combin")
def combination(n: fmpz, r: fmpz) -> fmpz:
    """Count the combinations (nCr, n choose r, binomial coefficient): the ways to pick r of n items in any order."""
    require(n >= 0, "n", "must be 0 or more")
    require(r >= 0, "r", "must be 0 or more")
    if r > n:
        return fmpz(0)
    r = min(r, n - r)
    _check_arrangements(n, r, r)
    if n.bit_length() < 32:
        return fmpz(fmpz.bin_uiui(int(n), int(r)))
    return _falling_product(n, r) // factorial(r)
