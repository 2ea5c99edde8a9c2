"""Lengths, areas and vectors."""

from curious.functions.errors import DomainError, require
from curious.functions.library.statistics import sum_
from curious.functions.registry import Topic
from curious.functions.values import exponents
from curious.functions.values.number import PI, Number

topic = Topic("Geometry and vectors", from_thesis=True)


@topic.function(("hypotenuse of a right triangle with legs 3 and 4", "3, 4", "5"), aliases="hypot")
def hypotenuse(a: Number, b: Number) -> Number:
    """Find the hypotenuse, the longest side of a right triangle, from its two legs by Pythagoras' theorem."""
    return l2_norm([a, b])


@topic.function(("area of a circle with radius 3", "3", "9π ≈ 28.2743338823081"), domain="radius ≥ 0")
def circle_area(radius: Number) -> Number:
    """Find the area of a circle from its radius."""
    require(radius.sign() >= 0, "radius", "must be 0 or more")
    return PI * radius * radius


@topic.function(("L1 norm of [3, -4]", "[3, -4]", "7"))
def l1_norm(vector: list[Number]) -> Number:
    """Find the L1 (Manhattan or taxicab) norm of a vector: the sum of its absolute values."""
    return sum_([abs(component) for component in vector])


@topic.function(("magnitude of the vector [3, -4]", "[3, -4]", "5"))
def l2_norm(vector: list[Number]) -> Number:
    """Find the L2 (Euclidean) norm of a vector: its magnitude."""
    return exponents.root(calculate_dot_product(vector, vector), 2)


@topic.function(
    ("dot product of [1, 2, 3] and [4, 5, 6]", "[1, 2, 3], [4, 5, 6]", "32"), domain="equal lengths", aliases="dot"
)
def calculate_dot_product(vector1: list[Number], vector2: list[Number]) -> Number:
    """Find the dot product (scalar or inner product) of two vectors."""
    if len(vector1) != len(vector2):
        raise DomainError(f"must have the same length as vector1 ({len(vector1):,})", "vector2")
    return sum_([u * v for u, v in zip(vector1, vector2, strict=True)])


@topic.function(
    ("cosine similarity of [3, 4] and [4, 3]", "[3, 4], [4, 3]", "0.96"), domain="equal lengths, neither all zero"
)
def cosine_similarity(vector1: list[Number], vector2: list[Number]) -> Number:
    """Find the cosine similarity of two vectors: the cosine of the angle between them."""
    dot_product = calculate_dot_product(vector1, vector2)
    square1, square2 = calculate_dot_product(vector1, vector1), calculate_dot_product(vector2, vector2)
    require(square1.sign() != 0, "vector1", "must not be all zero")
    require(square2.sign() != 0, "vector2", "must not be all zero")
    return dot_product / exponents.root(square1 * square2, 2)
