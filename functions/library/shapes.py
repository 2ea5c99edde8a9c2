"""Perimeters, areas and volumes of the school shapes."""

from curious.functions.context import current_context, remark
from curious.functions.errors import DomainError, MismatchError, require
from curious.functions.registry import Topic
from curious.functions.tables.units import unit_named
from curious.functions.values.exponents import root
from curious.functions.values.number import PI, Number
from curious.functions.values.quantity import Amount, Quantity, common_unit, with_unit
from curious.functions.values.unit import Unit

topic = Topic("Shapes")


def _lengths(**sides: Amount) -> tuple[list[Number], Unit | None]:
    for name, side in sides.items():
        if isinstance(side, Quantity) and not side.unit.is_length:
            raise MismatchError("must be a length", name)
        require(side.sign() >= 0, name, "must be 0 or more")
    return common_unit(list(sides.values()))


def _area(number: Number, unit: Unit | None) -> Amount:
    return number if unit is None else Quantity(number, unit**2)


def _volume(number: Number, unit: Unit | None) -> Amount:
    return number if unit is None else Quantity(number, unit**3)


def _radians(angle: Amount) -> Number:
    require(angle.sign() >= 0, "angle", "must be 0 or more")
    if isinstance(angle, Quantity):
        return angle.in_unit(unit_named("radian"))
    if angle.pi_power:
        return angle
    in_degrees = current_context().settings.angles == "degrees" or angle > PI * 2
    remark(f"with the angle in {'degrees' if in_degrees else 'radians'}")
    return angle * PI / 180 if in_degrees else angle


@topic.function(("circumference of a circle with radius 3", "3", "6π ≈ 18.8495559215388"), domain="radius ≥ 0")
def circle_circumference(radius: Amount) -> Amount:
    """Find the circumference, or perimeter, of a circle from its radius: the distance around it."""
    (r,), unit = _lengths(radius=radius)
    return with_unit(PI * r * 2, unit)


@topic.function(("area of a 4 by 5 rectangle", "4, 5", "20"), domain="lengths ≥ 0")
def rectangle_area(length: Amount, width: Amount) -> Amount:
    """Find the area of a rectangle, such as a room or a floor, from its length and width."""
    (a, b), unit = _lengths(length=length, width=width)
    return _area(a * b, unit)


@topic.function(("perimeter of a 4 by 5 rectangle", "4, 5", "18"), domain="lengths ≥ 0")
def rectangle_perimeter(length: Amount, width: Amount) -> Amount:
    """Find the perimeter of a rectangle from its length and width: the distance around it."""
    (a, b), unit = _lengths(length=length, width=width)
    return with_unit((a + b) * 2, unit)


@topic.function(("area of a triangle with base 6 and height 4", "6, 4", "12"), domain="lengths ≥ 0")
def triangle_area(base: Amount, height: Amount) -> Amount:
    """Find the area of a triangle from its base and height."""
    (b, h), unit = _lengths(base=base, height=height)
    return _area(b * h / 2, unit)


@topic.function(
    ("area of a triangle with sides 3, 4 and 5", "3, 4, 5", "6"),
    domain="no side longer than the other two together",
    aliases="heron",
)
def triangle_area_from_sides(a: Amount, b: Amount, c: Amount) -> Amount:
    """Find the area of a triangle from its three sides, by Heron's formula."""
    (x, y, z), unit = _lengths(a=a, b=b, c=c)
    half = (x + y + z) / 2
    if half < max(x, y, z):
        raise DomainError("No triangle has these sides: one is longer than the other two together.")
    return _area(root(half * (half - x) * (half - y) * (half - z), 2), unit)


@topic.function(
    ("the other leg of a right triangle with hypotenuse 13 and leg 5", "13, 5", "12"), domain="leg ≤ hypotenuse"
)
def triangle_leg(hypotenuse: Amount, leg: Amount) -> Amount:
    """Find the missing leg, or shorter side, of a right triangle from its hypotenuse and its other leg."""
    (c, a), unit = _lengths(hypotenuse=hypotenuse, leg=leg)
    require(not c < a, "leg", "must not be longer than the hypotenuse")
    return with_unit(root(c * c - a * a, 2), unit)


@topic.function(
    ("area of a trapezoid with bases 3 and 5 and height 4", "3, 5, 4", "16"),
    domain="lengths ≥ 0",
    aliases="trapezium_area",
)
def trapezoid_area(a: Amount, b: Amount, height: Amount) -> Amount:
    """Find the area of a trapezoid, or trapezium, from its two parallel sides and its height."""
    (x, y, h), unit = _lengths(a=a, b=b, height=height)
    return _area((x + y) * h / 2, unit)


@topic.function(("area of an ellipse with semi-axes 2 and 3", "2, 3", "6π ≈ 18.8495559215388"), domain="lengths ≥ 0")
def ellipse_area(a: Amount, b: Amount) -> Amount:
    """Find the area of an ellipse, or oval, from its two semi-axes, or radii."""
    (x, y), unit = _lengths(a=a, b=b)
    return _area(PI * x * y, unit)


_ANGLE_RULE = "radius ≥ 0, angle ≥ 0; a bare angle above 2π is in degrees"


@topic.function(
    ("area of a 90° sector of radius 2", "2, degrees_to_radians(90)", "π ≈ 3.14159265358979"), domain=_ANGLE_RULE
)
def sector_area(radius: Amount, angle: Amount) -> Amount:
    """Find the area of a sector, or slice, of a circle from its radius and central angle."""
    (r,), unit = _lengths(radius=radius)
    return _area(r * r * _radians(angle) / 2, unit)


@topic.function(
    ("length of a 90° arc of radius 2", "2, degrees_to_radians(90)", "π ≈ 3.14159265358979"), domain=_ANGLE_RULE
)
def arc_length(radius: Amount, angle: Amount) -> Amount:
    """Find the length of an arc of a circle from its radius and central angle."""
    (r,), unit = _lengths(radius=radius)
    return with_unit(r * _radians(angle), unit)


@topic.function(("volume of a 2 by 3 by 4 box", "2, 3, 4", "24"), domain="lengths ≥ 0", aliases="cuboid_volume")
def box_volume(length: Amount, width: Amount, height: Amount) -> Amount:
    """Find the volume of a box, cuboid or rectangular prism, such as a slab or a tank, from its three sides."""
    (a, b, c), unit = _lengths(length=length, width=width, height=height)
    return _volume(a * b * c, unit)


@topic.function(("surface area of a 2 by 3 by 4 box", "2, 3, 4", "52"), domain="lengths ≥ 0")
def box_area(length: Amount, width: Amount, height: Amount) -> Amount:
    """Find the surface area of a box, cuboid or rectangular prism from its three sides."""
    (a, b, c), unit = _lengths(length=length, width=width, height=height)
    return _area((a * b + b * c + c * a) * 2, unit)


@topic.function(("volume of a sphere with radius 3", "3", "36π ≈ 113.097335529233"), domain="radius ≥ 0")
def sphere_volume(radius: Amount) -> Amount:
    """Find the volume of a sphere, or ball, from its radius."""
    (r,), unit = _lengths(radius=radius)
    return _volume(PI * r * r * r * 4 / 3, unit)


@topic.function(("surface area of a sphere with radius 3", "3", "36π ≈ 113.097335529233"), domain="radius ≥ 0")
def sphere_area(radius: Amount) -> Amount:
    """Find the surface area of a sphere, or ball, from its radius."""
    (r,), unit = _lengths(radius=radius)
    return _area(PI * r * r * 4, unit)


@topic.function(
    ("volume of a cylinder with radius 3 and height 4", "3, 4", "36π ≈ 113.097335529233"), domain="lengths ≥ 0"
)
def cylinder_volume(radius: Amount, height: Amount) -> Amount:
    """Find the volume of a cylinder, such as a pipe, a can or a round tank, from its radius and height."""
    (r, h), unit = _lengths(radius=radius, height=height)
    return _volume(PI * r * r * h, unit)


@topic.function(
    ("surface area of a cylinder with radius 3 and height 3", "3, 3", "36π ≈ 113.097335529233"), domain="lengths ≥ 0"
)
def cylinder_area(radius: Amount, height: Amount) -> Amount:
    """Find the total surface area of a closed cylinder, with both ends, from its radius and height."""
    (r, h), unit = _lengths(radius=radius, height=height)
    return _area(PI * r * (r + h) * 2, unit)


@topic.function(("volume of a cone with radius 3 and height 4", "3, 4", "12π ≈ 37.6991118430775"), domain="lengths ≥ 0")
def cone_volume(radius: Amount, height: Amount) -> Amount:
    """Find the volume of a cone from its radius and height."""
    (r, h), unit = _lengths(radius=radius, height=height)
    return _volume(PI * r * r * h / 3, unit)


@topic.function(
    ("surface area of a cone with radius 3 and height 4", "3, 4", "24π ≈ 75.398223686155"), domain="lengths ≥ 0"
)
def cone_area(radius: Amount, height: Amount) -> Amount:
    """Find the total surface area of a cone, with its base, from its radius and upright height."""
    (r, h), unit = _lengths(radius=radius, height=height)
    return _area(PI * r * (r + root(r * r + h * h, 2)), unit)


@topic.function(("volume of a pyramid with a 3 by 4 base and height 5", "3, 4, 5", "20"), domain="lengths ≥ 0")
def pyramid_volume(length: Amount, width: Amount, height: Amount) -> Amount:
    """Find the volume of a pyramid from the length and width of its base and its height."""
    (a, b, h), unit = _lengths(length=length, width=width, height=height)
    return _volume(a * b * h / 3, unit)
