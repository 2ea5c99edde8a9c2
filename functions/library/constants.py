"""Physical constants: those that define the SI, and the CODATA 2022 values of the others."""

from flint import fmpq

from curious.functions.context import remark
from curious.functions.registry import Topic
from curious.functions.tables.unit_rows import fraction_of
from curious.functions.tables.units import unit_named
from curious.functions.values.number import PI, Number
from curious.functions.values.quantity import Quantity

topic = Topic("Physical constants")


def _number(digits: str, exponent: int) -> Number:
    return Number.of(fraction_of(digits) * fmpq(10) ** exponent)


def _defined(digits: str, exponent: int, unit: str) -> Quantity:
    return Quantity(_number(digits, exponent), unit_named(unit))


def _measured(digits: str, exponent: int, unit: str) -> Quantity:
    remark("with a measured constant, as of CODATA 2022")
    return _defined(digits, exponent, unit)


@topic.function(("what is the speed of light", "", "299,792,458 m/s"))
def speed_of_light() -> Quantity:
    """Give the speed of light in a vacuum, c."""
    return _defined("299792458", 0, "meter second^-1")


@topic.function(("acceleration due to gravity", "", "9.80665 m/s²"), aliases="gravity")
def standard_gravity() -> Quantity:
    """Give the standard acceleration due to gravity on Earth, g."""
    return _defined("9.80665", 0, "meter second^-2")


@topic.function(("what is Avogadro's number", "", "602,214,076,000,000,000,000,000"), aliases="avogadro")
def avogadro_number() -> Number:
    """Give Avogadro's number, the count of particles in a mole."""
    return _number("6.02214076", 23)


@topic.function(("Planck's constant", "", "6.62607015e-34 J·s"), aliases="planck")
def planck_constant() -> Quantity:
    """Give the Planck constant, h."""
    return _defined("6.62607015", -34, "joule second")


@topic.function(("the reduced Planck constant", "", "≈ 1.05457181764616e-34 J·s"), aliases="hbar")
def reduced_planck_constant() -> Quantity:
    """Give the reduced Planck constant, h over 2π."""
    planck = planck_constant()
    return Quantity(planck.number / (PI * 2), planck.unit)


@topic.function(("Boltzmann's constant", "", "1.380649e-23 J/K"), aliases="boltzmann")
def boltzmann_constant() -> Quantity:
    """Give the Boltzmann constant, k."""
    return _defined("1.380649", -23, "joule kelvin^-1")


@topic.function(("charge of an electron", "", "1.602176634e-19 coulombs"))
def elementary_charge() -> Quantity:
    """Give the elementary charge: that of a proton, and the size of an electron's."""
    return _defined("1.602176634", -19, "coulomb")


@topic.function(("the ideal gas constant", "", "8.31446261815324 J/(mol·K)"))
def gas_constant() -> Quantity:
    """Give the molar gas constant, R."""
    return Quantity(boltzmann_constant().number * avogadro_number(), unit_named("joule mole^-1 kelvin^-1"))


@topic.function(("the gravitational constant", "", "6.6743e-11 m³/(kg·s²)"))
def gravitational_constant() -> Quantity:
    """Give Newton's constant of gravitation, G."""
    return _measured("6.6743", -11, "meter^3 kilogram^-1 second^-2")


@topic.function(("mass of an electron", "", "9.1093837139e-31 kg"))
def electron_mass() -> Quantity:
    """Give the mass of an electron."""
    return _measured("9.1093837139", -31, "kilogram")


@topic.function(("mass of a proton", "", "1.67262192595e-27 kg"))
def proton_mass() -> Quantity:
    """Give the mass of a proton."""
    return _measured("1.67262192595", -27, "kilogram")


@topic.function(("mass of a neutron", "", "1.67492750056e-27 kg"))
def neutron_mass() -> Quantity:
    """Give the mass of a neutron."""
    return _measured("1.67492750056", -27, "kilogram")


@topic.function(("permittivity of free space", "", "8.8541878188e-12 farads/m"))
def vacuum_permittivity() -> Quantity:
    """Give the electric constant, the permittivity of free space."""
    return _measured("8.8541878188", -12, "farad meter^-1")


@topic.function(("permeability of free space", "", "0.00000125663706127 N/A²"))
def vacuum_permeability() -> Quantity:
    """Give the magnetic constant, the permeability of free space."""
    return _measured("1.25663706127", -6, "newton ampere^-2")
