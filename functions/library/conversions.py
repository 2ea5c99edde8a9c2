"""From one unit or currency to another."""

from flint import fmpq

from curious.functions.context import current_context, doubt, remark
from curious.functions.errors import DomainError, MismatchError, require
from curious.functions.registry import Topic
from curious.functions.tables.ingredients import find_ingredient, ingredients
from curious.functions.tables.rates import FRESH_DAYS, current_rates
from curious.functions.tables.unit_rows import currencies
from curious.functions.tables.units import unit_named
from curious.functions.values.ingredient import Ingredient
from curious.functions.values.number import ONE, Number
from curious.functions.values.protocol import DEFAULT_DIGITS, Datum
from curious.functions.values.quantity import Amount, Guess, Quantity, mismatch, one_of
from curious.functions.values.unit import Unit

topic = Topic("Units and money")

# Dimensions that are also given the other way up: mpg and L/100 km, speed and pace.
_INVERTIBLE = ("meter liter^-1", "meter second^-1", "meter joule^-1")
_SELDOM_PRICED = frozenset("second minute milligram gram milliliter millimeter centimeter inch watt".split())
_NEAR_PARITY = fmpq(3, 2)
_CALENDAR = frozenset({"month", "year", "decade", "century", "millennium"})


@topic.function(
    ("how many cups in 3 quarts", "3 quarts, cups", "12 US cups"),
    ("180 cm in feet and inches", "180 cm, foot_and_inch", "≈ 5 ft 10.87 in"),
    domain="both measure the same thing",
    shown="{0}",
)
def convert(value: Amount | Unit, unit: Unit) -> Quantity:
    """Convert a quantity to another unit or currency, or a share to per cent."""
    amount = one_of(value)
    if isinstance(amount, Number):
        return _number_as_quantity(amount, unit).asked_in(unit)
    if isinstance(amount, Guess) and (
        amount.unit == unit if unit.is_temperature else unit.name in ("kilometer", "mile")
    ):
        raise mismatch("convert {} to {}", unit_named("degree") if unit.is_temperature else amount, unit)
    if not amount.unit.measures(unit):
        return _bridged(amount, unit).asked_in(unit)
    if amount.unit.is_temperature:
        if amount.in_unit(unit_named("kelvin")).sign() < 0:
            doubt(f"{amount.brief(DEFAULT_DIGITS)} is below absolute zero.")
    elif unit.is_temperature:
        unit = unit.difference
    if "calorie" in (amount.unit.name, unit.name):
        remark("the Calorie of food labels is 1 kcal")
    if type(amount) is Quantity and (amount.unit.name in _CALENDAR) != (unit.name in _CALENDAR):
        remark("a year as 365 days" + ", and a month as a twelfth of one" * ("month" in (amount.unit.name, unit.name)))
    return amount.asked_in(unit)


@topic.overload("convert")
def convert_each(value: list[Amount], unit: Unit) -> list[Amount]:
    return [convert(item, unit) for item in value]


def _number_as_quantity(number: Number, unit: Unit) -> Quantity:
    if not unit.dimension:
        return Quantity(number / unit.factor, unit)
    if not unit.is_angle:
        raise mismatch("convert {} to {}", number, unit)
    # A number asked for in radians is not in them already, unless it is a multiple of π.
    if unit.name == "radian" and number.rational is not None and number.sign() != 0:
        raise MismatchError("Cannot convert a plain number to radians; say whether it is in degrees.")
    return Quantity(number, unit_named("radian"))


def _bridged(quantity: Quantity, unit: Unit) -> Quantity:
    """The quantity in the dimension of `unit`, where custom or a rate joins the two."""
    own = quantity.unit
    for source in _currencies_in(own):
        for target in _currencies_in(unit):
            pair = (unit_named(target) / unit_named(source)) ** dict(own.dimension)[source]
            if (own * pair).measures(unit):
                return Quantity(quantity.number * _rate(source, target) ** dict(own.dimension)[source], own * pair)
    if any(own.measures(unit_named(n) ** p) and unit.measures(own**-1) for n in _INVERTIBLE for p in (1, -1)):
        require(quantity.sign() != 0, "value", "must not be 0 to be turned the other way up")
        return Quantity(ONE / quantity.number, own**-1)
    for power in (1, -1):
        cycles = own * unit_named("turn") ** power
        if cycles.measures(unit) and (own if power > 0 else unit).measures(unit_named("hertz")):
            return Quantity(quantity.number, cycles)
        if (weight := own * unit_named("g_force") ** power).measures(unit) and (mass := _mass_in(unit, own, power)):
            if mass != "pound" and not (unit if power > 0 else own).measures(unit_named("pascal")):
                doubt("A mass and a force differ; this takes standard gravity. Write kgf or lbf for a weight.")
            return Quantity(quantity.number, weight)
    error = mismatch("convert {} to {}", own, unit)
    if {own.dimension, unit.dimension} == {unit_named("gram").dimension, unit_named("liter").dimension}:
        raise MismatchError(f"{str(error)[:-1]} without knowing the ingredient.")
    raise error


def _mass_in(unit: Unit, own: Unit, power: int) -> str | None:
    """The unit of mass that stands for its weight, if the other side is a force, a torque or a pressure."""
    weighed, forced = (own, unit) if power > 0 else (unit, own)
    if not any(forced.measures(unit_named(name)) for name in ("newton", "joule", "pascal")):
        return None
    return next((name for name, _ in weighed.terms if unit_named(name).measures(unit_named("gram"))), None)


def _currencies_in(unit: Unit) -> list[str]:
    return [base for base, _ in unit.dimension if base in currencies()]


def _rate(source: str, target: str) -> fmpq:
    rates = current_rates(current_context().rates_file)
    for code in (source, target):
        if code not in rates.per_euro:
            raise DomainError(f"The European Central Bank gives no rate for {code}; put the rate in the question.")
    remark(f"at the rate of {rates.date}")
    if rates.fault:
        remark(rates.fault)
    if not rates.is_fresh(current_context().now):
        doubt(f"The rates are not of the last {FRESH_DAYS} days. Run `curious rates --update`, or give a rate.")
    return rates.per_euro[target] / rates.per_euro[source]


@topic.function(("3 boxes of 250 g", "3 * 250 g", "750 g"), shown="{0}")
def with_units(value: Datum) -> Datum:
    """Keep the units of the numbers in a calculation, and give its result in the usual unit."""
    if isinstance(value, Quantity) and (priced := value.unit.priced):
        remark(f"at that price for each {priced.label(plural=False).removeprefix('US ')}")
        if priced.name in _SELDOM_PRICED:
            doubt("Say what the price is for, as in $15/h or $3/kg.")
        return Quantity(value.number, value.unit / priced)
    return one_of(value) if isinstance(value, Unit) else value


@topic.overload("with_units")
def list_with_units(value: list[Amount]) -> list[Amount]:
    return value


@topic.overload("with_units")
def truth_with_units(value: bool | str) -> bool | str:
    return value


@topic.function(
    ("$200 in euros at 0.92", "$200, euros, 0.92", "€184"),
    domain="rate > 0; a bare one is taken the way round that is nearer the European Central Bank's",
)
def convert_at_rate(amount: Amount, unit: Unit, rate: Amount) -> Quantity:
    """Change money into another currency at a given exchange rate."""
    require(rate.sign() > 0, "rate", "must be greater than 0")
    own = amount.unit.standard if isinstance(amount, Quantity) else None
    if not unit.is_money or not (own is None or own.is_money):
        raise mismatch("exchange {} for {}", amount, unit)
    number = amount.in_unit(own) if own and isinstance(amount, Quantity) else amount.numbers()[0]
    if isinstance(rate, Number):
        return Quantity(number / rate if own and _is_inverted(rate, own, unit) else number * rate, unit, (unit,))
    # A rate that names its currency, or both, says which way it goes.
    for power, (ours, theirs) in ((1, (unit, own)), (-1, (own, unit))):
        for form in (ours, ours and theirs and ours / theirs):
            if form and rate.unit.measures(form):
                return Quantity(number * rate.in_unit(form) ** power, unit, (unit,))
    raise mismatch("use a rate in {} to reach {}", rate, unit)


def _is_inverted(rate: Number, source: Unit, target: Unit) -> bool:
    """People quote a rate either way round: 150 is yen to the dollar, whichever they are changing."""
    per_euro, codes = current_rates(current_context().rates_file).per_euro, (source.currency, target.currency)
    known = [per_euro[code] for code in codes if code in per_euro]
    if len(known) < 2 or not ((rate < ONE and known[0] < known[1]) or (rate > ONE and known[0] > known[1])):
        return False
    remark(f"with the rate as {codes[0]} to one {codes[1]}")
    if max(known) < min(known) * _NEAR_PARITY:
        doubt(f"The rate may go either way. Give it as {codes[1]}/{codes[0]} or {codes[0]}/{codes[1]}.")
    return True


@topic.function(
    ("2 cups of flour in grams", '2 cups, "flour", grams', "250 g"),
    domain="a volume or a weight",
    shown="{0} of {1}",
)
def convert_ingredient(amount: Amount | Unit, ingredient: Ingredient, unit: Unit) -> Quantity:
    """Convert a cooking ingredient between cups or spoons and grams or ounces, by its usual density."""
    quantity, mass, volume = one_of(amount), unit_named("gram"), unit_named("cup")
    if isinstance(quantity, Number) or not all(u.measures(mass) or u.measures(volume) for u in (quantity.unit, unit)):
        raise mismatch(f"convert {{}} of {ingredient.name} to {{}}", quantity, unit)
    if quantity.unit.measures(unit):
        return quantity.asked_in(unit)
    if ingredient.is_poured and "ounce" in (quantity.unit.name, unit.name):
        doubt(f"Ounces of {ingredient.name} may be fluid ones. Write “fl oz”, or use grams for its weight.")
    grams = Number.of(ingredient.grams_per_cup)
    density = (grams / Quantity(ONE, volume).in_unit(unit_named("milliliter"))).plain(2)
    remark(f"about: a US cup of {ingredient.name} is {grams.brief(DEFAULT_DIGITS)} g, or {density} g/mL")
    if unit.measures(mass):
        return Quantity(quantity.in_unit(volume) * grams, mass).asked_in(unit)
    return Quantity(quantity.in_unit(mass) / grams, volume).asked_in(unit)


@topic.overload("convert_ingredient")
def convert_named_ingredient(amount: Amount | Unit, ingredient: str, unit: Unit) -> Quantity:
    if known := find_ingredient(ingredient):
        return convert_ingredient(amount, known, unit)
    if isinstance(quantity := one_of(amount), Quantity) and quantity.unit.measures(unit):
        return convert(quantity, unit)
    from difflib import get_close_matches

    near = "".join(f" The nearest is {name}." for name in get_close_matches(ingredient.lower(), ingredients(), 1, 0.8))
    raise DomainError(f"The density of “{ingredient[:40]}” is not known.{near}")


@topic.function(("a rise of 10 °C in °F", "10 °C, °F", "18 Δ°F"), domain="degrees of temperature")
def temperature_difference(value: Amount, unit: Unit) -> Quantity:
    """Convert a rise, fall or difference in temperature to another scale."""
    is_degrees = isinstance(value, Quantity) and value.unit.measures(unit) and unit.measures(unit_named("kelvin"))
    if isinstance(value, Number) or not is_degrees or (isinstance(value, Guess) and value.unit == unit):
        raise mismatch("convert {} to a difference in {}", value, unit)
    return value.asked_in(unit.difference)
