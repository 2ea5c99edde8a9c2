"""Both sides of the school identities for squares and cubes."""

from curious.functions.registry import Topic
from curious.functions.values.number import Number

topic = Topic("Algebraic identities", from_thesis=True)


@topic.function(("(a + b)² with a = 5 and b = 2", "5, 2", "49"))
def a_plus_b_whole_square(a: Number, b: Number) -> Number:
    """Find a plus b, whole squared: the square of the sum of two numbers."""
    return (a + b) ** 2


@topic.function(("a² + 2ab + b² with a = 5 and b = 2", "5, 2", "49"))
def a_squared_plus_2ab_plus_b_squared(a: Number, b: Number) -> Number:
    """Find a squared plus 2ab plus b squared, the expanded square of a sum."""
    return a**2 + a * b * 2 + b**2


@topic.function(("(a − b)² + 4ab with a = 5 and b = 2", "5, 2", "49"))
def a_minus_b_whole_squared_plus_4ab(a: Number, b: Number) -> Number:
    """Find a minus b, whole squared, plus 4ab."""
    return (a - b) ** 2 + a * b * 4


@topic.function(("(a − b)² with a = 5 and b = 2", "5, 2", "9"))
def a_minus_b_whole_squared(a: Number, b: Number) -> Number:
    """Find a minus b, whole squared: the square of the difference of two numbers."""
    return (a - b) ** 2


@topic.function(("a² − 2ab + b² with a = 5 and b = 2", "5, 2", "9"))
def a_squared_minus_2ab_plus_b_squared(a: Number, b: Number) -> Number:
    """Find a squared minus 2ab plus b squared, the expanded square of a difference."""
    return a**2 - a * b * 2 + b**2


@topic.function(("(a + b)² − 4ab with a = 5 and b = 2", "5, 2", "9"))
def a_plus_b_whole_squared_minus_4ab(a: Number, b: Number) -> Number:
    """Find a plus b, whole squared, minus 4ab."""
    return (a + b) ** 2 - a * b * 4


@topic.function(("a² + b² with a = 5 and b = 2", "5, 2", "29"))
def a_squared_plus_b_squared(a: Number, b: Number) -> Number:
    """Find a squared plus b squared: the sum of the squares of two numbers."""
    return a**2 + b**2


@topic.function(("−2ab with a = 5 and b = 2", "5, 2", "-20"))
def negative_2ab(a: Number, b: Number) -> Number:
    """Find negative 2ab: minus twice the product of two numbers."""
    return a * b * -2


@topic.function(("2ab with a = 5 and b = 2", "5, 2", "20"))
def positive_2ab(a: Number, b: Number) -> Number:
    """Find 2ab: twice the product of two numbers."""
    return a * b * 2


@topic.function(("(x + a)(x + b) with x = 3, a = 5 and b = 2", "3, 5, 2", "40"))
def x_plus_a_times_x_plus_b(x: Number, a: Number, b: Number) -> Number:
    """Multiply x plus a by x plus b, the product of two binomials."""
    return (x + a) * (x + b)


@topic.function(("x² + (a + b)x + ab with x = 3, a = 5 and b = 2", "3, 5, 2", "40"))
def x_squared_plus_a_plus_b_times_x_plus_ab(x: Number, a: Number, b: Number) -> Number:
    """Find x squared, plus the sum of a and b times x, plus ab, the expanded product of two binomials."""
    return x**2 + (a + b) * x + a * b


@topic.function(("a³ + b³ with a = 5 and b = 2", "5, 2", "133"))
def a_cubed_plus_b_cubed(a: Number, b: Number) -> Number:
    """Find a cubed plus b cubed: the sum of the cubes of two numbers."""
    return a**3 + b**3


@topic.function(("(a + b)³ − 3ab(a + b) with a = 5 and b = 2", "5, 2", "133"))
def a_plus_b_whole_cubed_minus_3ab_times_a_plus_b(a: Number, b: Number) -> Number:
    """Find a plus b, whole cubed, minus 3ab times the sum of a and b."""
    return (a + b) ** 3 - a * b * 3 * (a + b)


@topic.function(("(a + b)(a² − ab + b²) with a = 5 and b = 2", "5, 2", "133"))
def a_plus_b_times_a_squared_minus_ab_plus_b_squared(a: Number, b: Number) -> Number:
    """Multiply a plus b by a squared minus ab plus b squared, the factored sum of cubes."""
    return (a + b) * (a**2 - a * b + b**2)


@topic.function(("a³ − b³ with a = 5 and b = 2", "5, 2", "117"))
def a_cubed_minus_b_cubed(a: Number, b: Number) -> Number:
    """Find a cubed minus b cubed: the difference of the cubes of two numbers."""
    return a**3 - b**3


@topic.function(("(a − b)³ + 3ab(a − b) with a = 5 and b = 2", "5, 2", "117"))
def a_minus_b_whole_cubed_plus_3ab_times_a_minus_b(a: Number, b: Number) -> Number:
    """Find a minus b, whole cubed, plus 3ab times the difference of a and b."""
    return (a - b) ** 3 + a * b * 3 * (a - b)


@topic.function(("(a − b)(a² + ab + b²) with a = 5 and b = 2", "5, 2", "117"))
def a_minus_b_times_a_squared_plus_ab_plus_b_squared(a: Number, b: Number) -> Number:
    """Multiply a minus b by a squared plus ab plus b squared, the factored difference of cubes."""
    return (a - b) * (a**2 + a * b + b**2)
