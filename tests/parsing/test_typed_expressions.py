import math
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

seeded = settings(derandomize=True, deadline=None, max_examples=300, database=None)


@pytest.mark.parametrize(
    ("line", "value"),
    {
        **{"-2^2": -4, "2^3^2": 512, "64/8/2": 4, "3(4+5)": 27, "6/2(1+2)": 9, "2**10": 1024, "5!": 120},
        **{"17 mod 5": 2, "17 % 5": 2, "√16 × 3² ÷ 4": 9, "2π": 2 * math.pi, "2^-1": 0.5, "-3!": -6, "|-3| + 1": 4},
        **{"[8 + 2] * 3": 30, "8x7": 56, "20 : 2": 10, "0b101010": 42, "12 / 4 =": 3, '"2+2"': 4},
        **{"200 + 10%": 220, "260 * 15%": 39, "100 - 10% - 10%": 81, "10% + 5%": 15, "$4.50 * 2": 9},
        **{"log 100": 2, "ln 10": math.log(10), "sin 30": math.sin(30), "sin 30°": 0.5, "sin pi/2": 1},
        **{"log 100/log 10": 2, "log(8, 2)": 3, "sqrt 16 + 9": 13, "6 ÷ 1/2": 12, "1/2 / 1/4": 2},
        **{"0.1 + 0.2": 0.3, "cos 270 degrees": 0, "sqrt(2)^2": 2, "(-8)^(1/3)": -2, "round(3.14159, 2)": 3.14},
        **{"gcd(12,345)": 3, "mean(100,200,300)": 200, "sum([100,200])": 300, "mean([1,000, 2,000])": 1500},
        **{"sqrt(1,024)": 32, "addition(1,000,2)": 1002, "addition(1,200, 3)": 1203, "max(1,5)": 5},
        **{
            "gcd(12, 18, 27)": 3,
            "max(1,5k, 2)": 1500,
            "[1,2]·[3,4]": 11,
            "7^(10^9) mod 13": 9,
            "logarithm(base=2, x=8)": 3,
        },
        **{"binary_to_decimal(00010110)": 22, "reverse_string(120)": "021", r'reverse_string("a\"b")': 'b"a'},
    }.items(),
)
def test_value_and_call(ask, line, value):
    reply = ask(line)
    assert reply.value == (pytest.approx(value, rel=1e-15) if isinstance(value, float) else value)
    assert reply.confidence == 1
    assert ask(reply.call).value == reply.value


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("$$add(3,4)", "7"),
        ("adding 3 plus 4 = ##add(3,4)", "adding 3 plus 4 = 7"),
        ("&&avg([1,2,3])", "avg([1, 2, 3])"),
        ("@@avg(@list)", "avg(@list)"),
        ("&&add($$add(1,2),4)", "add(3, 4)"),
        ("Each gets ##division(##sum([50,4]),18) sweets", "Each gets 3 sweets"),
        ("circle_area(3)", "circle_area(3) = 9π ≈ 28.2743338823081"),
        ("sin 1", "sine(1) ≈ 0.841470984807897  (the angle is in radians; sine(1°) ≈ 0.0174524064372835)"),
        ("3,5 * 2", "3.5 × 2 = 7  (the comma in 3,5 was read as a decimal point: 3.5)"),
    ],
)
def test_text(ask, line, text):
    assert ask(line).text == text


@pytest.mark.parametrize(
    ("line", "culprit", "cause"),
    [
        ("1 + sqrt(-4)", "-4", "must be 0 or more"),
        ("tan 90 degrees", "90 degrees", "undefined"),
        ("sqrt(2", "(", "never closed"),
        ("2 + 3)", ")", "never opened"),
        ("5 + * 2", "*", "Expected a number"),
        ("1.2.3 + 4", "1.2.3", "decimal point"),
        ("gcd(12)", "gcd(12)", "takes 2 arguments"),
        ("5!!!", "!", "triple factorial"),
        ("2 +\x1b 2", "\x1b", "control character"),
    ],
)
def test_an_error_points_at_its_cause(ask, line, culprit, cause):
    reply = ask(line)
    assert (reply.status, line[slice(*reply.span)]) == ("error", culprit)
    assert cause in reply.text


@pytest.mark.parametrize(("line", "status"), [("-14 6", "decline"), ("1, 2, 3", "decline"), ("gcd(12, ?)", "clarify")])
def test_other_statuses(ask, line, status):
    assert ask(line).status == status


LIMITS = {
    "power": ("9^9^9", "1,000,000 digits"),
    "factorial": ("factorial(10^9)", "1,000,000 digits"),
    "literal": ("1e99999999", "1,000,000 digits"),
    "literals": ("1e999999*" * 5000 + "1", "10,000,000 digits"),
    "brackets": ("(" * 10_000 + "1" + ")" * 10_000, "200 levels"),
    "signs": ("-" * 10_000 + "1", "200 levels"),
    "powers": ("1^" * 10_000 + "1", "200 levels"),
    "suffixes": ("1" + "² " * 10_000, "200 levels"),
    "per cents": ("5" + "%" * 10_000, "200 levels"),
    "line": ("1+" * 1_000_000, "1 MB"),
    "words": ("add some " * 101, "200 words"),
    "words after a long sum": ("1+" * 50_000 + "1" + " word" * 201, "200 words"),
    "unclosed brackets before a long sum": ("a " + "[1 " * 150 + "1+" * 50_000, "200 words"),
    "unclosed bracket in English": ("what is (" + "1+" * 50_000 + "1", "never closed"),
}


@pytest.mark.parametrize(("line", "limit"), LIMITS.values(), ids=LIMITS)
def test_a_limit_is_named(ask, line, limit):
    reply = ask(line)
    assert reply.status == "error"
    assert limit in reply.text


LARGE = {
    "nesting": ("sqrt(" * 200 + "1" + ")" * 200, 1),
    "chain": ("-".join(["1"] * 5000), -4998),
    "list": (f"mean({list(range(100_001))})", 50_000),
    "digits": ("7" * 5000 + " mod 1000", 777),
}


@pytest.mark.parametrize(("line", "value"), LARGE.values(), ids=LARGE)
def test_large_input_below_the_limits_works(ask, line, value):
    reply = ask(line)
    assert reply.value == ask(reply.call).value == value
    assert reply.text


def joined(parts):
    return st.tuples(parts, st.sampled_from(["+", "-", "*", "/"]), parts).map("".join) | parts.map("({})".format)


@seeded
@given(st.recursive(st.integers(-30, 30).map(lambda n: f"F({n})") | st.just("F(3)**2"), joined, max_leaves=12))
def test_expressions_agree_with_python(ask, source):
    reply = ask(source.replace("F", ""))
    try:
        expected = eval(source, {"F": Fraction})
    except ZeroDivisionError:
        assert reply.status == "error"
    else:
        assert Fraction(reply.exact) == Fraction(ask(reply.call).exact) == expected


PIECES = "1 23 .5 1,000 3,5 1/2 ½ + - * / ^ % ! ( ) [ ] , ; = ? ' \" $$ ## add( sin √ ° ² pi e x of and one half minus"


@seeded
@given(st.text() | st.lists(st.sampled_from([*PIECES.split(), " ", " "]), max_size=12).map("".join))
def test_any_text_gets_a_reply_whose_call_has_its_value(calculator, text):
    reply = calculator.ask(text)
    assert reply.text
    assert reply.to_json().startswith('{"question": ')
    if reply.status == "answer" and reply.call:
        assert calculator.ask(reply.call).value == reply.value
