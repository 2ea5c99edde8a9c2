"""Bases, bits, divisors, primes and ranges, against sympy and Python's own integers."""

import math
from itertools import combinations_with_replacement, permutations
from random import Random

import numpy as np
import pytest
import sympy

from curious.engine.evaluation.evaluator import evaluate
from curious.engine.language.program import ListOf, Literal, call
from curious.engine.system.errors import CuriousError
from curious.functions.values.showing import python_value
from curious.functions.values.words import cardinal, ordinal


def result(name, *arguments):
    return python_value(evaluate(call(name, *(Literal(a) if isinstance(a, str) else a for a in arguments))).value)


def test_primes_and_divisors_agree_with_sympy():
    random = Random(1)
    for n in [*range(1, 60), *(random.randint(60, 20_000) for _ in range(60))]:
        assert result("divisors", n) == sympy.divisors(n)
        assert result("count_primes", n) == sympy.primepi(n)
        assert result("nth_prime", n) == sympy.sieve[n]
        assert result("next_prime", n) == sympy.nextprime(n)
        assert result("previous_prime", n + 2) == sympy.prevprime(n + 2)
        assert result("primes_between", n, n + 50) == list(sympy.primerange(n, n + 51))
        assert result("fibonacci", n % 900) == sympy.fibonacci(n % 900)
        assert result("double_factorial", n % 200 - 1) == sympy.factorial2(n % 200 - 1)
        assert result("modular_inverse", -n, 20_011) == pow(-n, -1, 20_011)


def test_large_counts_are_within_reach():
    assert result("count_primes", 10**7) == 664_579
    assert result("nth_prime", 10**6) == 15_485_863
    assert result("next_prime", 10**50) == sympy.nextprime(10**50)
    assert result("sum", call("number_range", 1, 100_000, 1)) == 5_000_050_000


def test_powers_of_any_base():
    for base in range(-4, 7):
        powers = {base**exponent for exponent in range(9)}
        assert {x for x in range(-70, 130) if result("is_power_of", x, base)} == powers & set(range(-70, 130))
    assert result("is_power_of", 7**300, 7) and not result("is_power_of", 7**300 + 1, 7)


def test_bits_agree_with_python():
    random = Random(2)
    for _ in range(150):
        x, y, places = random.randint(-(2**80), 2**80), random.randint(-999, 999), random.randint(0, 90)
        assert [result(name, x, y) for name in ("bit_and", "bit_or", "bit_xor")] == [x & y, x | y, x ^ y]
        assert [result(name, x, places) for name in ("shift_left", "shift_right")] == [x << places, x >> places]
        assert (result("bit_not", x, 0), result("bit_not", y, 16)) == (~x, ~y & 0xFFFF)
        assert (result("count_ones", abs(x)), result("bit_length", x)) == (x.bit_count(), x.bit_length())
        assert result("twos_complement", y, 12) == "0b" + np.binary_repr(y, 12)
        assert result("from_twos_complement", call("twos_complement", y, 12)) == y
        assert [result(name, x) for name in ("to_hexadecimal", "to_octal", "to_binary")] == [hex(x), oct(x), bin(x)]


def test_every_base_both_ways():
    random = Random(3)
    for base in range(2, 37):
        for x in (0, base - 1, base, base**70, random.randint(-(10**150), 10**150)):
            assert int(str(result("to_base", x, base)), base) == x
            assert result("from_base", np.base_repr(x, base), base) == x


def test_roman_numerals_both_ways():
    assert [result("to_roman", x) for x in (4, 49, 444, 1994, 3999)] == ["IV", "XLIX", "CDXLIV", "MCMXCIV", "MMMCMXCIX"]
    assert all(result("from_roman", call("to_roman", x)) == x for x in range(1, 4000, 7))


def test_a_numeral_goes_on_as_its_number():
    assert result("addition", call("to_base", 255, 16), 1) == 256


def test_bits_that_may_have_lost_their_zeros_are_doubted():
    assert evaluate(call("from_twos_complement", 1111011)).doubts
    assert not evaluate(call("from_twos_complement", Literal("01111011"))).doubts


def test_counting_agrees_with_listing():
    for n in range(5):
        for r in range(5):
            assert result("combination_with_repetition", n, r) == len(list(combinations_with_replacement(range(n), r)))
    assert result("arrangements", "Success") == len(set(permutations("success")))


def test_ranges_and_their_parts():
    random = Random(4)
    for _ in range(60):
        first, step, count = random.randint(-50, 50), random.choice((-7, -1, 1, 2, 5)), random.randint(1, 30)
        expected = list(range(first, first + step * count, step))
        numbers = call("number_range", first, expected[-1], step)
        assert result("evens", numbers) == [x for x in expected if x % 2 == 0]
        assert result("odds", numbers) == [x for x in expected if x % 2]
        assert result("distinct", call("squares", numbers)) == list(dict.fromkeys(x * x for x in expected))
        assert result("item", numbers, count) == result("arithmetic_term", first, step, count) == expected[-1]
        assert result("arithmetic_series_sum", first, step, count) == sum(expected)
    assert result("number_range", 3, 1, 1) == [3, 2, 1]


def test_equal_values_need_not_look_alike():
    root_eight, twice_root_two = call("square_root", 8), call("multiplication", 2, call("square_root", 2))
    assert result("is_equal", root_eight, twice_root_two) and not result("is_less", root_eight, twice_root_two)
    assert result("distinct", ListOf((root_eight, call("get_pi"), twice_root_two))) == [math.sqrt(8), math.pi]


def test_spelling():
    assert cardinal(-2_000_101) == "minus two million one hundred and one"
    assert cardinal(1_000_005) == "one million and five"
    assert [ordinal(n) for n in (12, 21, 40, 100)] == ["twelfth", "twenty-first", "fortieth", "one hundredth"]


@pytest.mark.parametrize(
    ("program", "cause"),
    [
        (call("number_range", 1, 10**12, 1), "limit"),
        (call("number_range", 1, 9, -1), "must be positive"),
        (call("multiples", call("exponentiation", 9, 999_999), 1000), "limit"),
        (call("divisors", math.factorial(40)), "limit of 100,000 divisors"),
        (call("count_primes", 10**15), "limit"),
        (call("nth_prime", 10**30), "limit"),
        (call("next_prime", 10**999), "limit"),
        (call("primes_between", 1, 10**9), "limit"),
        (call("fibonacci", 10**30), "limit"),
        (call("double_factorial", 10**30), "limit"),
        (call("shift_left", 1, 10**30), "limit"),
        (call("twos_complement", 1, 10**30), "limit"),
        (call("twos_complement", 128, 8), "needs 9 bits"),
        (call("from_base", Literal("129"), 8), "digits 0 to 7"),
        (call("from_roman", Literal("IIX")), "standard form"),
        (call("to_base", 5, 1), "from 2 to 36"),
        (call("modular_inverse", 4, 6), "share a factor"),
    ],
)
def test_refusals_name_their_cause(program, cause):
    with pytest.raises(CuriousError, match=cause):
        evaluate(program, seconds=3)
