"""The parts of a complex number."""

from curious.functions.library.symbolic_arguments import always, as_formula, symbolically
from curious.functions.registry import Topic
from curious.functions.values.expression import ABSOLUTE, Expression, applied
from curious.functions.values.number import Number

topic = Topic("Algebra")


@topic.overload("absolute", is_long=lambda x: not x.unknowns)
def _modulus(x: Expression) -> Expression:
    """That of a complex number is worked out at once, so that any function can take it."""
    size = applied(ABSOLUTE, x)
    return size if x.unknowns else symbolically("simplify", size)


@topic.function(("conjugate of 3 + 4i", "3 + 4*i", "3 − 4i"), is_long=always, aliases="conj")
def conjugate(x: Expression | Number) -> Expression:
    """Find the complex conjugate of a number: change the sign of its imaginary part."""
    return symbolically("conjugate", as_formula(x, "x"))


@topic.function(("real part of 3 + 4i", "3 + 4*i", "3"), is_long=always, aliases="re real")
def real_part(x: Expression | Number) -> Number | Expression:
    """Find the real part of a complex number."""
    return symbolically("real_part", as_formula(x, "x"))


@topic.function(("imaginary part of 3 + 4i", "3 + 4*i", "4"), is_long=always, aliases="im imag")
def imaginary_part(x: Expression | Number) -> Number | Expression:
    """Find the imaginary part of a complex number."""
    return symbolically("imaginary_part", as_formula(x, "x"))


@topic.function(
    ("argument of 1 + i", "1 + i", "π/4 ≈ 0.785398163397448"), domain="x ≠ 0", is_long=always, aliases="arg"
)
def complex_argument(x: Expression | Number) -> Number | Expression:
    """Find the argument, or phase, of a complex number: its angle in radians from the positive real axis."""
    return symbolically("argument", as_formula(x, "x"))
