import pytest

from curious.engine.answering.reply import Status
from curious.engine.evaluation.evaluator import evaluate
from curious.engine.language.scope import Scope
from curious.engine.parsing.defaults import with_defaults
from curious.engine.parsing.english import english_tokens
from curious.engine.parsing.lexer import lex
from curious.engine.parsing.tokens import Type
from curious.functions import REGISTRY
from curious.functions.values.showing import python_value


def groups(line):
    return [token for token in english_tokens(line, lex(line), Scope()) if token.type is Type.EXPRESSION]


@pytest.mark.parametrize(
    ("line", "value"),
    {
        "what's 0xbe41 >> 8": 0xBE41 >> 8,
        "give me (1<<6)|(1<<2) in binary": 68,
        "what is 0x31 xor 0x7c xor 0x08 in hex": 0x31 ^ 0x7C ^ 0x08,
        "show 0xff & ~0x0f please": 0xF0,
        "whats 0xff ^ 0x0f": 0xF0,
        "calculate (0xabcd >> 4) & 0xf": 0xC,
        "what is 6 AND 3": 2,
    }.items(),
)
def test_a_run_of_bit_operators_is_one_token(line, value):
    (token,) = groups(line)
    assert python_value(evaluate(with_defaults(token.program, REGISTRY)).value) == value


@pytest.mark.parametrize(
    ("line", "grouped"),
    {
        "gcd of 12 & 18": [],
        "add 0x10 & 0x20": [],
        "the total of 3 AND 4": [],
        "what is 12 xor 10": [],
        "it takes ~5 minutes": [],
        "solve 3(x-2) = 12 i think": ["3(x-2) = 12"],
        "solve 2x = 10 a bit stuck": ["2x = 10"],
        "rearrange F = m*2 a for a": ["F = m*2 a"],
        "conjugate of 3 + 4 i then": ["3 + 4 i"],
        "so 2x + 3 = 9 x = ?": ["2x + 3 = 9"],
        "solve x+y=10 x-y=2": ["x+y=10", "x-y=2"],
        "integral of x^2dx": ["x^2"],
        "integral from 0 to 2 x^2 dx": ["x^2"],
        "limit as x -> 2 (x^2-4)/(x-2)": ["(x^2-4)/(x-2)"],
        "integrate cos(x) from -inf to pi/2": ["cos(x)", "-inf", "pi/2"],
        "multiply (x+1) by (x-1)": ["(x+1)", "(x-1)"],
        "differentiate xe^x": ["xe^x"],
        "derivative of sinx": ["sinx"],
    }.items(),
)
def test_notation_ends_where_english_begins(line, grouped):
    assert [token.text for token in groups(line)] == grouped


@pytest.mark.parametrize(
    ("line", "value"),
    {
        "0xe2 as a signed 8-bit integer": -30,
        "0x7f as int8": 127,
        "0xfffffffe as signed 32-bit": -2,
        "-1 as uint32_t": 2**32 - 1,
        "300 as u8": 44,
        'binary_to_decimal("0x1f")': 31,
        "lim x->2 (x^2-4)/(x-2)": 4,
        "lim_{h->0} ((x+h)^2 - x^2)/h": "2*x",
        "lim x→-∞ e^x": 0,
        "∫ 2x dx": "x^2",
        "∫_0^pi/2 cos x dx": 1,
        "∫_{0}^{2} x*y dy": "2*x",
        "definite_integral(x^2, x = 0, x = 3)": 9,
        "d/dx(x^3) at x = 2": 12,
        "3 x + 4 = 2 x": -4,
        "round_to_places(solve(x^2 = 2), 3)": [-1.414, 1.414],
    }.items(),
)
def test_typed_lines_need_no_network(ask, line, value):
    reply = ask(line)
    assert (reply.status, python_value(reply.result)) == (Status.ANSWER, value)


@pytest.mark.parametrize(
    ("line", "status"),
    {
        "10111 + 1101 in binary": Status.UNSURE,
        "solve y = x^2 - 4": Status.UNSURE,
        "definite_integral(x^2, y = 0, y = 3)": Status.UNSURE,
        "definite_integral(x*y, x = 0, y = 3)": Status.ERROR,
        "3.7 as int8": Status.ERROR,
    }.items(),
)
def test_what_is_unclear_is_not_asserted(ask, line, status):
    assert ask(line).status is status


@pytest.mark.parametrize(
    ("line", "value"),
    {
        "integrate x^2 from x = 0 to x = 3": 9,
        "integrate x*y dy from 0 to 2": "2*x",
        "limit of ((x+h)^2 - x^2)/h as h -> 0": "2*x",
        "limit of (1+x/n)^n as n -> infinity": "e^x",
        "limit of 1/x as x → ∞": 0,
    }.items(),
)
def test_bounds_in_english_name_their_unknown(calculator, line, value):
    reply = calculator.ask(line)
    assert (reply.candidates[0] if reply.candidates else reply).value == value


@pytest.mark.parametrize(
    ("line", "value"),
    {
        "101 in binary to decimal": 5,
        "101 in base 5 in decimal": 26,
        "9 in binary in hex": "0x9",
    }.items(),
)
def test_digits_are_read_in_the_first_of_two_bases(calculator, line, value):
    assert calculator.ask(line).value == value


@pytest.mark.parametrize("line", ["integral of x from 0 to 1", "integrate t dt please", "the derivative of x"])
def test_a_lone_unknown_is_algebra_after_a_word_of_calculus(line):
    assert len(groups(line)) == 1


@pytest.mark.parametrize(
    ("line", "value"),
    {
        "sin 30 in degrees": 0.5,
        "2 * cos(20 + 40) in deg": 1,
        "cos(pi) in radians": -1,
        "asin(0.5) in degrees": 30,
    }.items(),
)
def test_the_unit_after_a_sine_is_that_of_its_angle(calculator, line, value):
    assert calculator.ask(line).value == pytest.approx(value)
