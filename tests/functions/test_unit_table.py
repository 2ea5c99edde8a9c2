import math
import re

import pint
import pytest

from curious.engine.language.program import Either, Literal
from curious.engine.language.scope import Scope
from curious.engine.parsing.lexer import lex
from curious.engine.parsing.quantities import read_quantity
from curious.functions.tables.ingredients import ingredients
from curious.functions.tables.unit_rows import currencies, rows, spellings
from curious.functions.tables.unit_search import find_units
from curious.functions.tables.units import unit_named
from curious.functions.values.digits import nearest_double
from curious.functions.values.number import ONE
from curious.functions.values.quantity import Quantity

CALENDAR = {"month", "year", "decade", "century", "millennium"}


@pytest.fixture(scope="module")
def oracle():
    registry = pint.UnitRegistry()
    for code in currencies():
        registry.define(f"{code} = [{code}]")
    return registry


def readings(text):
    tokens = lex(text, Scope())
    program, end = read_quantity(tokens, 0, Scope()) or (None, 0)
    options = program.options if isinstance(program, Either) else [program]
    return [o.value.unit for o in options if isinstance(o, Literal) and isinstance(o.value, Quantity)] * (
        end == len(tokens)
    )


def test_every_factor_is_pints(oracle):
    for name in rows():
        unit = unit_named(name)
        if unit.unit_name() is None or unit.is_temperature:
            continue
        theirs = (
            oracle.Quantity(1.0, unit.unit_name()).to(unit.in_bases.unit_name() if unit.dimension else "").magnitude
        )
        # Our year has 365 days, and before 0.26 pint has the survey acre and its kin.
        theirs *= 365 / 365.25 if name in CALENDAR else 1
        tolerance = 1e-5 if re.search("acre|fathom|rod|chain|furlong|league", name) else 1e-8
        assert math.isclose(nearest_double(unit.factor), theirs, rel_tol=tolerance), name


@pytest.mark.parametrize("source", ["degree_Celsius", "degree_Fahrenheit", "kelvin", "degree_Rankine"])
@pytest.mark.parametrize("target", ["degree_Celsius", "degree_Fahrenheit", "kelvin", "degree_Rankine"])
def test_temperatures_are_pints(oracle, source, target):
    ours = Quantity(ONE * 37, unit_named(source)).in_unit(unit_named(target))
    assert nearest_double(ours) == pytest.approx(oracle.Quantity(37, source).to(target).magnitude)


def test_a_unit_that_pint_lacks_is_reported_in_one_that_it_has(oracle):
    cups = Quantity(ONE * 3, unit_named("metric_cup"))
    assert (cups.python_value(), cups.unit_name()) == (750, "milliliter")
    for name in rows():
        oracle.Unit(Quantity(ONE, unit_named(name)).unit_name())


def test_every_source_reads_back_as_its_unit():
    assert [name for name in rows() if readings(f"3 {unit_named(name).source()}")[:1] != [unit_named(name)]] == []


def test_every_alias_is_read():
    unread = [
        spelling
        for row in rows().values()
        for entry in row.symbols + row.words
        for spelling in spellings(entry.partition("~")[0])
        if spelling[0] not in "'\"′″’”1" and unit_named(row.name) not in readings(f"3 {spelling}")
    ]
    # A number in a name is read as a number, so these go by their symbols.
    unread = [spelling for spelling in unread if not re.search("hundred k|million| H2O", spelling)]
    assert not unread, " | ".join(unread)


def test_ingredients_have_likely_densities():
    assert len(set(ingredients().values())) >= 60
    assert all(50 <= ingredient.grams_per_cup <= 350 for ingredient in ingredients().values())


def test_the_catalogue_finds_units():
    assert find_units("furlongs") == {"Length": [("furlong", "= 201.168 m", "furlongs")]}
    assert set(find_units("oz")) == {"Volume", "Mass"}
    assert sum(map(len, find_units("units").values())) == len(rows())
    assert find_units("") == find_units("zzz") == {}
