"""The unit in which a product is given: what cancels, and what has a name."""

from functools import cache, lru_cache

from curious.functions.tables.unit_rows import Terms, named_products, size_of
from curious.functions.tables.units import unit_named
from curious.functions.values.number import ONE, Number
from curious.functions.values.unit import Unit

_TIME, _LENGTH = (("time", 1),), (("length", 1),)
_DERIVED = "newton joule watt pascal volt ampere ohm coulomb farad".split()
_BASIC = ["second", "meter", "kilogram", "kelvin", "meter second^-1", "meter second^-2", "meter^2", "meter^3"]
_EVERYDAY_ENERGY = frozenset({"hour", "calorie", "kilocalorie", "british_thermal_unit", "therm"})
# A volume over a depth is an area. Over a longer unit it is a rate, as litres a kilometre are.
_AREAS_BY_DEPTH = dict.fromkeys(("micrometer", "millimeter", "centimeter"), "meter^2") | dict.fromkeys(
    ("thou", "inch"), "foot^2"
)


@lru_cache(maxsize=1024)
def product_unit(left: Unit, right: Unit) -> tuple[Number, Unit | None]:
    """The unit of left × right, or None for a plain number, and how many of it that product is."""
    whole = left * right
    dimension, factor = whole.dimension, whole.factor
    if not dimension:
        return (ONE, whole) if is_schedule(left) and is_schedule(whole) else (factor, None)
    unit = _named(_merged(left, right))
    return factor / unit.factor, unit


def _merged(left: Unit, right: Unit) -> Unit:
    """Each factor on the right is put in a unit that the left has for the same thing, if possible one that cancels."""
    terms = list(left.terms)
    for name, power in right.terms:
        alike = [(n, p) for n, p in left.terms if size_of(n).dimension == size_of(name).dimension]
        alike.sort(key=lambda term: (term[1] * power > 0, term[0] != name))
        is_kept = not alike or _is_daily_use(left, name, power) or (name, -power) in left.terms
        # Of hours a day, the day cancels what the left has, and the hour stays.
        is_kept |= any(n != name and size_of(n).dimension == size_of(name).dimension for n, _ in right.terms) and all(
            p * power > 0 for _, p in alike
        )
        terms.append((name if is_kept else alike[0][0], power))
    return Unit.product(terms)


def is_schedule(unit: Unit) -> bool:
    """Hours a week, which as a plain number would turn a week's pay into an hourly one."""
    times = {power: name for name, power in unit.terms if size_of(name).dimension == _TIME}
    if len(unit.terms) != 2 or times.keys() != {1, -1}:
        return False
    return _is_period(times[-1]) and size_of(times[1]).factor < size_of(times[-1]).factor


def _is_period(name: str) -> bool:
    return size_of(name).dimension == _TIME and size_of("hour").factor < size_of(name).factor


def _is_daily_use(left: Unit, name: str, power: int) -> bool:
    """kWh a day are left as they are."""
    return power < 0 and _is_period(name) and ("hour", 1) in left.terms and left.measures(unit_named("joule"))


@cache
def _by_dimension() -> dict[Terms, str]:
    return {unit_named(name).dimension: name for name in _DERIVED + _BASIC}


def _named(unit: Unit) -> Unit:
    dimension = unit.dimension
    if unit.name or frozenset(unit.terms) in named_products():
        return unit
    above = [name for name, power in unit.terms if power > 0]
    if any(_is_daily_use(unit * unit_named(name) ** -power, name, power) for name, power in unit.terms):
        return unit
    if same := next((name for name in above if size_of(name).dimension == dimension), None):
        return unit_named(same)
    if ("angle", 1) in dimension and dict(dimension).get("length", 0) > 0:
        # A radius or a torque times an angle counts the angle in radians.
        return _named(unit.product(term for term in unit.terms if size_of(term[0]).dimension != (("angle", 1),)))
    if dimension == _LENGTH and {"acre", "hectare"} & set(above):
        return next((unit_named(n) for n, _ in unit.terms if size_of(n).dimension == _LENGTH), unit_named("meter"))
    if len(unit.terms) == 2 and unit.measures(unit_named("meter^2")):
        for name, power in unit.terms:
            if power == -1 and name in _AREAS_BY_DEPTH:
                return unit_named(_AREAS_BY_DEPTH[name])
    return _coherent(unit, above) or unit


def _coherent(unit: Unit, above: list[str]) -> Unit | None:
    name = _by_dimension().get(unit.dimension)
    periods = [
        p for n, p in unit.terms if size_of(n).dimension == _TIME and size_of("second").factor < size_of(n).factor
    ]
    if name is None or (name in ("newton", "pascal") and _EVERYDAY_ENERGY & set(above)):
        return None
    if name in _BASIC:
        is_derived = any(len(size_of(n).dimension) > 1 or n.endswith("hertz") for n, _ in unit.terms)
        return unit_named(name) if is_derived and min(periods, default=1) > 0 else None
    if periods == [1] and name in ("joule", "coulomb"):
        stem = "watt" if name == "joule" else "ampere"
        return unit_named(f"{next((n for n in above if n.endswith(stem)), stem)} hour")
    return None if periods == [-1] and name == "watt" and len(unit.terms) == 2 + ("hour" in above) else unit_named(name)
