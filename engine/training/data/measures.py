"""Quantities, units and ingredients as people write them."""

from functools import cache
from random import Random

from flint import fmpq

from curious.engine.language.scope import Scope
from curious.engine.parsing.lexer import lex
from curious.engine.parsing.tagging import unit_of
from curious.engine.parsing.units import read_unit
from curious.engine.training.data import spelling
from curious.functions.tables.unit_rows import rows, spellings
from curious.functions.tables.units import unit_named

# A name takes -s for its plural unless one follows after "|". Symbols follow after ":". Earlier units are drawn more.
_WRITTEN = {
    "length": "inch|inches:in,ins; foot|feet:ft; meter:m; centimeter:cm; mile:mi; kilometer:km,kms; millimeter:mm; "
    "yard:yd,yds; metre:m; centimetre:cm; kilometre:km; millimetre:mm; nautical mile; decimeter:dm; micron; "
    "nanometer:nm; furlong; light year; fathom; micrometer; league; parsec; hectometer; angstrom",
    "mass": "pound:lb,lbs; kilogram:kg,kgs; gram:g; ounce:oz; kilo; milligram:mg; stone|stone:st; ton; tonne; "
    "metric ton; microgram:mcg; troy ounce; carat; grain; short ton; decigram; centigram",
    "volume": "cup; gallon:gal; liter:L,l; milliliter:ml,mL; litre:l; quart:qt; pint:pt; tablespoon:tbsp; "
    "teaspoon:tsp; fluid ounce:fl oz; ounce:oz; millilitre:ml,cc; cubic foot|cubic feet:cu ft,ft3; cubic meter:m3,m³; "
    "cubic yard; cubic inch|cubic inches; UK pint; US gallon; imperial gallon; centiliter:cl; deciliter:dl; barrel; "
    "cubic centimeter:cm3; bushel; kiloliter",
    "area": "square foot|square feet:sq ft,sqft,ft2; acre; square meter:m2,sq m,m²; hectare:ha; square metre:sqm; "
    "square mile:sq mi; square yard:sq yd; square inch|square inches:sq in; square kilometer:km2; "
    "square centimeter:cm2,cm²",
    "duration": "hour:h,hr,hrs; minute:min,mins; second:s,sec,secs; day; week; year:yr,yrs; month; millisecond:ms; "
    "decade; fortnight; century|centuries; microsecond; nanosecond",
    "calendar": "day; week; month; year; day; fortnight",
    "hours": "hour:h,hr,hrs; minute:min,mins",
    "term": "year:yr,yrs; year; month; year",
    "speed": "mile per hour|miles per hour:mph; kilometer per hour|kilometers per hour:km/h,kph,kmh; "
    "meter per second|meters per second:m/s; knot; foot per second|feet per second:ft/s; "
    "mile an hour|miles an hour:mph; kilometre an hour|kilometres an hour:km/hr",
    "temperature": "degree celsius|degrees celsius:°C,C,c; degree fahrenheit|degrees fahrenheit:°F,F,f; "
    "celsius|celsius; fahrenheit|fahrenheit; kelvin|kelvin; centigrade|centigrade; degree F|degrees F; "
    "degree C|degrees C",
    "angle": "degree:deg,°; radian:rad; arcminute; gradian; revolution",
    "force": "newton:N; kilonewton:kN; pound-force|pounds-force:lbf; dyne",
    "torque": "newton meter:Nm; foot-pound:ft-lb; newton metre:N·m; inch-pound",
    "pressure": "psi|psi; bar|bar; kilopascal:kPa; atmosphere:atm; pascal:Pa; millibar:mbar,hPa; mmHg|mmHg; torr|torr",
    "energy": "joule:J; kilowatt hour:kWh,kwh; calorie:cal; kilojoule:kJ; kilocalorie:kcal; BTU:btu; watt hour:Wh; "
    "megajoule:MJ; electronvolt:eV; therm",
    "power": "watt:W,w; kilowatt:kW,kw; horsepower|horsepower:hp; megawatt:MW; milliwatt:mW",
    "voltage": "volt:V,v; volt:V; millivolt:mV; kilovolt:kV",
    "current": "amp:A; milliamp:mA; ampere:A",
    "resistance": "ohm:Ω; ohm; kiloohm:kΩ",
    "charge": "milliamp hour:mAh; amp hour:Ah; coulomb",
    "frequency": "hertz|hertz:Hz; kilohertz|kilohertz:kHz; megahertz|megahertz:MHz; gigahertz|gigahertz:GHz; rpm|rpm",
    "data": "gigabyte:GB,gb; megabyte:MB,mb; kilobyte:KB,kb; terabyte:TB,tb; byte; bit; gibibyte:GiB; mebibyte:MiB; "
    "megabit; gig; petabyte:PB",
    "datarate": "megabit per second|megabits per second:Mbps,mbps; megabyte per second|megabytes per second:MB/s; "
    "gigabit per second|gigabits per second:Gbps; kilobit per second|kilobits per second:kbps",
    "economy": "mile per gallon|miles per gallon:mpg; litre per 100 km|litres per 100 km:L/100km,l/100km; "
    "km per litre|km per litre:km/l",
    "pace": "minute per mile|minutes per mile:min/mile,min/mi; minute per km|minutes per km:min/km",
    "density": "gram per cubic centimeter|grams per cubic centimeter:g/cm3,g/ml; "
    "kilogram per cubic meter|kilograms per cubic meter:kg/m3; pound per cubic foot|pounds per cubic foot:lb/ft3",
    "money": "dollar:USD,usd; euro:EUR,eur; pound:GBP,gbp; yen|yen:JPY; rupee:INR; US dollar; canadian dollar:CAD; "
    "british pound; australian dollar:AUD; swiss franc:CHF; peso:MXN; yuan|yuan",
    "cooking": "cup; tablespoon:tbsp; teaspoon:tsp; cup; milliliter:ml; fluid ounce:fl oz",
}
_UNITS = {
    dimension: [
        (names.partition("|")[0], names.partition("|")[2] or f"{names}s", symbols.split(",") if symbols else [])
        for names, _, symbols in (unit.partition(":") for unit in written.split("; "))
    ]
    for dimension, written in _WRITTEN.items()
}
_ANY = {
    **{"length": 26, "mass": 20, "volume": 24, "duration": 10, "area": 5, "data": 3, "speed": 3, "energy": 2},
    **{"pressure": 1.5, "power": 1.5, "force": 0.5, "frequency": 0.5},
}
_FROM_THE_TABLE = 0.07
_COMPOUNDS = {
    "length": ("{} ft {} in", "{} feet {} inches", "{}'{}\"", "{} foot {}", "{} feet and {} inches"),
    "mass": ("{} lb {} oz", "{} pounds {} ounces", "{} stone {} lbs", "{} st {} lb"),
    "hours": ("{}h {}m", "{} hours {} minutes", "{} hours and {} minutes", "{} hr {} min", "{}h{}m"),
}
_COMPOUNDS["duration"] = _COMPOUNDS["hours"]
_IN_PARTS = ("length", "mass", "volume", "cooking", "duration")
_PARTS = ("a half", "a quarter", "a third", "one half", "three quarter", "1/4", "1/2")
_INGREDIENTS = (
    "flour,sugar,butter,brown sugar,rice,oats,milk,honey,water,olive oil,cocoa powder,salt,plain flour,caster sugar,"
    "all purpose flour,powdered sugar,rolled oats,peanut butter,yogurt,maple syrup,cornstarch,baking soda,raisins,"
    "chocolate chips,almond flour,sour cream,breadcrumbs,lentils,bread flour,icing sugar,granulated sugar,oil,cream,"
    "grated cheese,walnuts,self-raising flour,couscous,spinach,mashed banana,sand,tahini,whole wheat flour,"
    "uncooked rice,white rice,packed brown sugar,melted butter,white sugar,sifted flour,dry pasta,vegetable oil"
).split(",")


def any_dimension(random: Random, *, only_converted: bool) -> str:
    if only_converted and random.random() < 0.08:
        return random.choice(("temperature", "temperature", "money"))
    return random.choices(list(_ANY), list(_ANY.values()))[0]


@cache
def _rare_names(common: str) -> list[str]:
    """Every word in the table for a unit of the same dimension, so that the tag counts for more than the word."""
    wanted = unit_of((read_unit(lex(common, Scope()), 0, Scope()) or (None, 0))[0])
    alike = (row for row in rows().values() if wanted and unit_named(row.name).measures(wanted))
    return [
        word for row in alike for entry in row.words for word in spellings(entry.partition("~")[0]) if len(word) > 3
    ]


def unit(random: Random, dimension: str, *, plural: bool) -> str:
    units = _UNITS[dimension]
    if (
        dimension not in ("money", "calendar", "term", "hours", "cooking")
        and random.random() < _FROM_THE_TABLE
        and (words := _rare_names(units[0][1]))
    ):
        return random.choice(words)
    name, names, symbols = random.choices(units, [1 / (place + 3) for place in range(len(units))])[0]
    if symbols and random.random() < 0.4:
        return random.choice(symbols)
    return names if plural != (random.random() < 0.1) else name


def quantity(random: Random, dimension: str) -> str:
    if dimension in _COMPOUNDS and random.random() < (0.3 if dimension == "hours" else 0.07):
        return random.choice(_COMPOUNDS[dimension]).format(random.randint(1, 12), random.randint(1, 11))
    if dimension == "pace" and random.random() < 0.6:
        per = random.choice(("/km", "/mile", " per mile", " per km", " min/km", " min/mile"))
        return f"{random.randint(4, 11)}:{random.randint(0, 59):02}{per}"
    if dimension in _IN_PARTS and random.random() < 0.04:
        return f"{random.choice(_PARTS)} {unit(random, dimension, plural=False)}"
    whole = dimension in ("calendar", "term", "hours") and random.random() < 0.95
    value = fmpq(random.randint(1, 45)) if whole else spelling.any_number(random, in_story=True)
    if (roll := random.random()) < 0.08:
        value = fmpq(1)
    elif roll < 0.2 and dimension == "temperature":
        value = -value
    if dimension == "money" and random.random() < 0.8:
        return _money(random, value)
    in_words = random.random() < 0.1 and value < 1000
    number = (spelling.in_words if in_words else spelling.in_digits)(random, value)
    name = unit(random, dimension, plural=value != 1)
    return number + " " * (in_words or len(name) > 4 or random.random() < 0.55) + name


def _money(random: Random, value: fmpq) -> str:
    amount = random.choices(
        (spelling.in_digits(random, fmpq(value.floor() + 1)), f"{random.randint(1, 99)}.{random.randint(0, 99):02}"),
        (7, 3),
    )[0]
    if random.random() < 0.35:
        amount = random.choice(("{}k", "{},000", "{}000", "{}00")).format(random.randint(2, 450))
    return random.choice(("$", "$", "$", "£", "£", "€", "", "")) + amount


def percentage(random: Random) -> str:
    number = random.choice((str(random.randint(1, 30)), f"{random.randint(0, 12)}.{random.choice((1, 25, 5, 75, 9))}"))
    return number + random.choice(("%", "%", "%", "%", " percent", " %", " per cent"))


NAMES = {"ingredient": lambda random: random.choice(_INGREDIENTS)}
