"""Other ways to write the units and quantities that a docstring names, so that they appear in training."""

import re

_UNITS = [
    group.split(",")
    for group in (
        "m/s^2,m/s²,m/s2,metres per second squared,meters per second squared",
        "m/s,metres per second,meters per second",
        "km/h,kph,kilometres per hour,kilometers per hour",
        "mph,miles per hour",
        "kg/m^3,kg/m³,kilograms per cubic metre,kilograms per cubic meter",
        "n/m,newtons per metre,newtons per meter",
        "m^2,m²,m2,square metres,square meters",
        "m^3,m³,m3,cubic metres,cubic meters",
        "kg,kilograms,kilogram,kilos",
        "mg,milligrams",
        "g,grams,gram",
        "lb,lbs,pounds",
        "km,kilometres,kilometers",
        "cm,centimetres,centimeters",
        "mm,millimetres,millimeters",
        "m,metres,meters,metre,meter",
        "miles,mile,mi",
        "ft,feet,foot",
        "inches,inch",
        "ml,millilitres,milliliters",
        "l,litres,liters,litre,liter",
        "s,seconds,second,sec",
        "minutes,minute,min,mins",
        "hours,hour,h,hrs",
        "days,day",
        "weeks,week",
        "months,month",
        "years,year,yrs",
        "%,%,percent",
        "$,$,$,dollars,£,€,euros",
        "n,newtons,newton",
        "j,joules,joule",
        "kw,kilowatts",
        "w,watts,watt",
        "v,volts,volt",
        "amps,amperes,amp,ampere",
        "ohms,ohm,Ω",
        "hz,hertz",
        "pa,pascals,pascal",
        "kelvin,kelvins",
        "°c,celsius,degrees celsius",
        "°f,fahrenheit,degrees fahrenheit",
        "degrees,°,deg",
        "mol,moles,mole",
    )
]
_IMPLIED = {
    "percentage": "%",
    "percentile": "th",
    **dict.fromkeys(
        "price cost principal amount payment salary deposit balance revenue money investment".split(),
        "$",
    ),
}
_QUANTITIES = [
    group.split()
    for group in (
        "velocity speed",
        "mass weight weighing",
        "time duration",
        "height high tall",
        "width wide",
        "length long",
        "depth deep",
        "principal borrowed loan",
        "rate interest",
        "price cost",
        "values data numbers",
        "initial starting start",
        "final ending end",
    )
]


def spellings(description: str, *, implied: bool = True) -> list[str]:
    """Of the unit that the description names. A lone letter counts only after "in" or a bracket."""
    text = description.lower()
    named = (
        (match.start(), -len(form), group)
        for group in _UNITS
        for form in group
        if (match := re.search(rf"(?<![\w/']){re.escape(form)}(?![\w/^²³])", text))
        and (len(form) > 1 or not form.isalpha() or re.search(r"(in +|\()$", text[: match.start()]))
        and not re.search(r"(per|each|a|the) $", text[: match.start()])
    )
    if found := min(named, default=None):
        return list(found[2])
    unit = next((unit for word, unit in _IMPLIED.items() if implied and word in text.split()), None)
    return [] if unit is None else next((list(group) for group in _UNITS if unit in group), [unit])


def related_words(description: str) -> list[str]:
    words = set(description.split())
    return [other for group in _QUANTITIES if words & set(group) for other in group if other not in words]
