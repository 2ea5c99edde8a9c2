"""The four operations, remainders, signs and comparisons."""

from flint import fmpz

from curious.functions.errors import require
from curious.functions.registry import Topic
from curious.functions.values.number import ONE, ZERO, Number

topic = Topic("Arithmetic", from_thesis=True)


@topic.function(("what is 3 plus 4", "3, 4", "7"), ("add 0.1 and 0.2", "0.1, 0.2", "0.3"), aliases="add", folds=True)
def addition(x: Number, y: Number) -> Number:
    """Add two numbers: x plus y, their sum or total."""
    return x + y


@topic.function(("take 4 away from 10", "10, 4", "6"), aliases="subtract")
def subtraction(x: Number, y: Number) -> Number:
    """Subtract one number from another: x minus y, what is left after taking y away."""
    return x - y


@topic.function(("what is 6 times 7", "6, 7", "42"), aliases="multiply", folds=True)
def multiplication(x: Number, y: Number) -> Number:
    """Multiply two numbers: x times y, their product."""
    return x * y


@topic.function(("divide 1 by 3", "1, 3", "1/3 ≈ 0.333333333333333"), domain="y ≠ 0", aliases="divide")
def division(x: Number, y: Number) -> Number:
    """Divide one number by another: x over y, their quotient or ratio."""
    require(y.sign() != 0, "y", "must not be 0, as division by zero is undefined")
    return x / y


@topic.function(("how many whole times does 5 go into 17", "17, 5", "3"), domain="y ≠ 0")
def floor_division(x: Number, y: Number) -> fmpz:
    """Divide and round down to the integer quotient: how many whole times y fits into x."""
    return division(x, y).floor()


@topic.function(
    ("remainder when 17 is divided by 5", "17, 5", "2"),
    ("-7 mod 2", "-7, 2", "1"),
    domain="y ≠ 0; the result takes the sign of y",
    aliases="mod",
)
def modulus(x: Number, y: Number) -> Number:
    """Find the remainder left over when x is divided by y: x mod y, or modulo."""
    return x - y * floor_division(x, y)


@topic.function(("reciprocal of 8", "8", "0.125"), domain="number ≠ 0", aliases="inv recip")
def invert_number(number: Number) -> Number:
    """Find the reciprocal, or multiplicative inverse, of a number: one over it."""
    require(number.sign() != 0, "number", "must not be 0, as division by zero is undefined")
    return ONE / number


@topic.function(("absolute value of -7", "-7", "7"), aliases="abs", bare=True)
def absolute(x: Number) -> Number:
    """Find the absolute value of a number: its magnitude without the sign."""
    return abs(x)


@topic.function(("how far apart are 3 and 10", "3, 10", "7"))
def absolute_difference(x: Number, y: Number) -> Number:
    """Find the absolute difference between two numbers: the gap, or how far apart they are."""
    return abs(x - y)


@topic.function(("which is larger, 17 or 71", "17, 71", "71"))
def greatest_value(x: Number, y: Number) -> Number:
    """Pick the larger of two numbers: the greater, bigger or maximum one."""
    return max(x, y)


@topic.function(("which is smaller, 17 or 71", "17, 71", "17"))
def smallest_value(x: Number, y: Number) -> Number:
    """Pick the smaller of two numbers: the lesser, lower or minimum one."""
    return min(x, y)


@topic.function(("relu of -3", "-3", "0"))
def relu(x: Number) -> Number:
    """Apply the ReLU (rectified linear unit) activation: keep a positive number, and turn a negative one into zero."""
    return max(x, ZERO)
