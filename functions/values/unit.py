"""Units: products of named units, each to a whole power."""

from collections.abc import Callable, Iterable
from functools import lru_cache

from curious.functions.errors import LimitError
from curious.functions.tables.unit_rows import Row, Terms, currencies, named_products, rows, size_of_product, terms_of
from curious.functions.values.number import Number
from curious.functions.values.protocol import Datum, Kind

MAX_POWER = 100

# What the names of US measures mean in Britain, where a spoon is a metric one.
BRITISH = {
    **{name: f"imperial_{name}" for name in ("fluid_ounce", "gill", "cup", "pint", "quart", "gallon")},
    **{"teaspoon": "metric_teaspoon", "tablespoon": "metric_tablespoon", "ton": "long_ton"},
    **{"hundredweight": "long_hundredweight", "mile_per_gallon": "mile_per_imperial_gallon"},
}
# Each scale of temperature, with the unit of its differences.
DIFFERENCES = {
    "degree_Celsius": "delta_degree_Celsius",
    "degree_Fahrenheit": "delta_degree_Fahrenheit",
    "kelvin": "delta_kelvin",
    "degree_Rankine": "delta_degree_Fahrenheit",
}
_SOURCE_WORDS = {"pound": "lb"} | {name: f"US_{name}" for name in BRITISH}
_BASES = {
    **{"length": "meter", "mass": "kilogram", "time": "second", "current": "ampere", "temperature": "kelvin"},
    **{"substance": "mole", "luminosity": "candela", "angle": "radian", "information": "bit", "printing_unit": "pixel"},
}
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_size = lru_cache(maxsize=1024)(size_of_product)


class Unit(Datum):
    """`parts` makes it a mixed unit, such as feet and inches, which measures as its first part does."""

    __slots__ = ("is_temperature", "name", "parts", "terms")
    kind = Kind.UNIT

    def __init__(self, terms: Terms, parts: tuple["Unit", ...] = ()) -> None:
        self.terms = terms
        self.parts = parts
        self.name = terms[0][0] if len(terms) == 1 and terms[0][1] == 1 else None  # in the table; a product has none
        self.is_temperature = self.name in DIFFERENCES  # a scale of temperature, and not a difference on one

    @staticmethod
    def product(terms: Iterable[tuple[str, int]]) -> "Unit":
        powers: dict[str, int] = {}
        for name, power in terms:
            powers[name] = powers.get(name, 0) + power
        if max(map(abs, powers.values()), default=0) > MAX_POWER:
            raise LimitError(f"the power of a unit would be past the limit of {MAX_POWER}")
        return Unit(tuple([term for term in powers.items() if term[1]]))

    @property
    def factor(self) -> Number:
        return _size(self.terms).factor

    @property
    def dimension(self) -> Terms:
        return _size(self.terms).dimension

    @property
    def currency(self) -> str | None:
        """The code of the currency that it counts, alone or for each of something."""
        return _currency(self.terms)

    @property
    def is_money(self) -> bool:
        return _currency(self.terms) is not None and len(self.dimension) == 1

    @property
    def is_duration(self) -> bool:
        return self.dimension == (("time", 1),)

    @property
    def is_length(self) -> bool:
        return self.dimension == (("length", 1),)

    @property
    def is_angle(self) -> bool:
        return self.dimension == (("angle", 1),)

    @property
    def priced(self) -> "Unit | None":
        """What a price was multiplied by, if that is all there is to it: the hours of `7.5 h × $15`."""
        if len(self.terms) != 2 or min(self.terms[0][1], self.terms[1][1]) < 1 or self.currency is None:
            return None
        return next((Unit((term,)) for term in self.terms if not Unit((term,)).currency), None)

    @property
    def is_share(self) -> bool:
        """Per cent and its like."""
        return self.name is not None and not self.dimension

    @property
    def difference(self) -> "Unit":
        """The unit of a difference between two amounts in this one."""
        return Unit(((DIFFERENCES[self.terms[0][0]], 1),)) if self.is_temperature else self

    @property
    def standard(self) -> "Unit":
        """Itself, unless it holds a coin or a unit that pint lacks; those give way to the units that define them."""
        if not any(_is_informal(rows()[name]) for name, _ in self.terms) or frozenset(self.terms) in named_products():
            return self
        terms: list[tuple[str, int]] = []
        for name, power in self.terms:
            row = rows()[name]
            defining = terms_of(row.definition.partition(" ")[2]) if _is_informal(row) else ((name, 1),)
            terms += [(other, count * power) for other, count in defining]
        return Unit.product(terms).standard

    @property
    def in_bases(self) -> "Unit":
        return Unit(tuple([(_BASES.get(base, base), power) for base, power in self.dimension]))

    def ratio_to(self, other: "Unit") -> Number:
        return _ratio(self.terms, other.terms)

    def measures(self, other: "Unit") -> bool:
        return self.terms == other.terms or self.dimension == other.dimension

    def __mul__(self, other: "Unit") -> "Unit":
        return Unit.product(self.terms + other.terms)

    def __truediv__(self, other: "Unit") -> "Unit":
        return self * other**-1

    def __pow__(self, power: int) -> "Unit":
        return Unit.product([(name, own * power) for name, own in self.terms])

    def label(self, plural: bool = True) -> str:
        """`km/h`, `US cups`, `J/(kg·K)`."""
        if self.parts:
            return " and ".join(part.label() for part in self.parts)
        return _label(self.terms, plural)

    def brief(self, digits: int) -> str:
        if not self.terms:  # as of m/m
            return "1"
        return self.label() if self.terms[0][1] > 0 or len(self.terms) > 1 else "1" + self.label()

    def display(self, digits: int) -> str:
        return f"1 {self.label(plural=False)}"

    def amount(self) -> Datum:
        from curious.functions.values.quantity import one_of

        return one_of(self)

    def python_value(self) -> int:
        return 1

    def unit_name(self) -> str | None:
        if row := named_products().get(frozenset(self.terms)):
            return row.spelling
        if not all(rows()[name].spelling for name, _ in self.terms):
            return None
        above, below = _sides(
            self.terms,
            lambda row, is_above: (
                f"({row.spelling})" if not is_above and " " in str(row.spelling) else str(row.spelling)
            ),
            lambda text, power: f"({text}) ** {power}" if " " in text else f"{text} ** {power}",
        )
        return " / ".join([" * ".join(above) or "1", *below])

    def source(self) -> str:
        """Names, since symbols are ambiguous, and a user's variable may hide them."""
        if self.parts:
            return "_and_".join(part.source() for part in self.parts)
        text = ""
        for name, power in sorted(self.terms, key=lambda term: term[1] < 0):
            sign, shown = ("", power) if not text else ("*", power) if power > 0 else ("/", -power)
            text += sign + _SOURCE_WORDS.get(name, name) + (f"^{shown}" if shown != 1 else "")
        return text

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Unit):
            return NotImplemented
        return (self.terms == other.terms or set(self.terms) == set(other.terms)) and self.parts == other.parts

    def __hash__(self) -> int:
        return hash(frozenset(self.terms))

    def __repr__(self) -> str:
        return f"Unit({self.source()})"


@lru_cache(maxsize=1024)
def _ratio(terms: Terms, other: Terms) -> Number:
    return _size(terms).factor / _size(other).factor


@lru_cache(maxsize=1024)
def _currency(terms: Terms) -> str | None:
    return next((base for base, power in _size(terms).dimension if power == 1 and base in currencies()), None)


@lru_cache(maxsize=1024)
def _label(terms: Terms, plural: bool) -> str:
    if row := named_products().get(frozenset(terms)):
        return row.label(plural)
    above, below = _sides(
        terms,
        lambda row, is_above: row.label(plural and is_above and len(terms) < 3),
        lambda text, power: text + str(power).translate(_SUPERSCRIPTS),
    )
    under = "·".join(below) if len(below) < 2 else f"({'·'.join(below)})"
    return "·".join(above) + (under and "/" + under)


def _sides(terms: Terms, write: Callable[[Row, bool], str], raised: Callable[[str, int], str]) -> list[list[str]]:
    """The factors above the line and those below it."""
    sides = []
    for sign in (1, -1):
        side = [(name, power * sign) for name, power in terms if power * sign > 0]
        row = named_products().get(frozenset(side)) if len(side) > 1 else None
        written = [(write(row, sign > 0), 1)] if row else [(write(rows()[n], sign > 0), p) for n, p in side]
        sides.append([text if power == 1 else raised(text, power) for text, power in written])
    return sides


def _is_informal(row: Row) -> bool:
    return row.spelling is None or row.topic == "Coins"


PERCENT = Unit((("percent", 1),))
