import pytest

from curious.engine import Calculator
from curious.engine.language.scope import Scope
from curious.engine.parsing.english import english_tokens
from curious.engine.parsing.lexer import lex
from curious.functions.tables.units import unit_named

NOW = "2027-03-10T09:30:00"

# Each line with its JSON value and unit, and the end of its text.
ANSWERS = [
    ("500ml + 1.5l", 2000, "milliliter", "2000 mL"),
    ("$10 + 50 cents", 10.5, "USD", "$10.50"),
    ("75p + 50p", 1.25, "GBP", "£1.25"),
    ("$13000 / 3", 13000 / 3, "USD", "≈ $4,333.33"),
    ("$5 in cents", 500, "centiUSD", "500 cents"),
    ("10ft x 12ft x 4in in cubic yards", 40 / 27, "yard ** 3", "1.48148148148148 yd³"),
    ("2.4m x 600mm", 1.44, "meter ** 2", "1.44 m²"),
    ("7m + 20s", 22 / 3, "minute", "7 min 20 s"),
    ("1.2m - 350k", 850_000, None, "850,000"),
    ("5m / 250k", 20, None, "20"),
    ("60 mph * 30m", 30, "mile", "30 mi"),
    ("8 oz in ml", 236.5882365, "milliliter", "mL"),
    ("8 oz in g", 226.796185, "gram", "g"),
    ("5k in m", 5000, "meter", "5000 m"),
    ("100 nm in km", 185.2, "kilometer", "185.2 km"),
    ("6ft2 in cm", 187.96, "centimeter", "cm"),
    ("5 ft 3 in + 2 in", 65 / 12, "foot", "5 ft 5 in"),
    ("2 Ms in s", 2_000_000, "second", "2,000,000 s"),
    ("10 KN in N", 10_000, "newton", "10,000 N"),
    ("1 kg/cm2 in kPa", 98.0665, "kilopascal", "kPa"),
    ("7.5 h * $15", 112.5, "USD", "$112.50"),
    ("$5 * 500 g / 2 kg", 1.25, "USD", "$1.25"),
    ("2 US gallons in US pints", 16, "pint", "16 US pints"),
    ("2 kilograhms in g", 2000, "gram", "2000 g"),
    ("1 year 2 months 3 days", 7 / 6 + 3 / 365, "year", "1 year 2 months 3 days"),
    ("convert(1 hour, second)", 3600, "second", "3600 s"),
    ("1 mb in Mb", 8, "megabit", "8 Mbit"),
    ("12 V * 2 A", 24, "watt", "24 W"),
    ("2 kW * 90 min", 3, "kilowatt_hour", "3 kWh"),
    ("10 N / 2 m2", 5, "pascal", "5 Pa"),
    ("285 km / 60 km/h", 4.75, "hour", "4 h 45 min"),
    ("285 min in hours", 4.75, "hour", "4.75 h"),
    ("2 weeks + 3 days", 17 / 7, "week", "2 weeks 3 days"),
    ("$0.16/kWh * 1500 W * 3 h", 0.72, "USD", "$0.72"),
    ("300 kWh / 30 days", 10, "kilowatt_hour / day", "10 kWh/day"),
    ("8 hours/day * 2 weeks", 112, "hour", "112 h"),
    ("300 miles / 30 mpg", 10, "gallon", "10 US gal"),
    ("20 km/L in L/100km", 5, "centiliter / kilometer", "5 L/100 km"),
    ("5:00 min/km in km/h", 12, "kilometer / hour", "12 km/h"),
    ("60 rpm in Hz", 1, "hertz", "1 Hz"),
    ("2 years in days", 730, "day", "730 days"),
    ("180 cm in feet and inches", 180 / 30.48, "foot", "≈ 5 ft 10.87 in"),
    ("182.879 cm in feet and inches", 182.879 / 30.48, "foot", "≈ 6 ft"),
    ("-15 °C in °F", 5, "degree_Fahrenheit", "5 °F"),
    ("212 degrees to celsius", 100, "degree_Celsius", "100 °C"),
    ("(85 °C - 70 °C) in °F", 27, "delta_degree_Fahrenheit", "27 Δ°F"),
    ("(300 kelvin - 280 kelvin) in °C", 20, "delta_degree_Celsius", "20 Δ°C"),
    ("20 °C + 9 °F", 25, "degree_Celsius", "25 °C"),
    ("mean(10 °C, 86 °F)", 20, "degree_Celsius", "20 °C"),
    ("200 + 10%", 220, None, "220"),
    ("$200 - 10%", 180, "USD", "$180"),
    ("260 * 15%", 39, None, "39"),
    ("10% + 5%", 15, "percent", "15%"),
    ("sqrt(25%)", 0.5, None, "0.5"),
    ("sqrt(1 hectare)", 100, "meter", "100 m"),
    ("hypotenuse(3 m, 400 cm)", 5, "meter", "5 m"),
    ("median(800ms, 1.2s, 950ms)", 950, "millisecond", "950 ms"),
    ("5 ft mod 7 in", 1 / 3, "foot", "ft"),
    ("round(5 km in miles)", 3, "mile", "3 mi"),
    ("sin(30°)", 0.5, None, "0.5"),
    ("asin(0.5) in degrees", 30, "degree", "30°"),
    ("convert_at_rate($100, EUR, 1.25 USD/EUR)", 80, "EUR", "€80"),
    ("convert_at_rate(3000 JPY, USD, 150)", 20, "USD", "$20"),
    ("convert_at_rate($2, JPY, 150)", 300, "JPY", "¥300"),
    ('convert_ingredient(2 cups, "plain flour", g)', 250, "gram", "about: a US cup of flour is 125 g"),
    ("1 F * 1 V", 1, "coulomb", "1 coulomb"),
    ("5 C * 2 V", 10, "joule", "10 J"),
    ("10 C / 2 V", 5, "farad", "5 farads"),
    ("10 mV/°C * 25 °C", 250, "millivolt", "250 mV"),
    ("$33 per quarter * 2 years", 264, "USD", "$264"),
    ("$33/quarter in $/year", 132, "USD / year", "$132/year"),
    ("3 quarters + 2 dimes", 0.95, "USD", "$0.95"),
    ("$5 in quarters", 20, None, "20 quarters"),
    ("5k / 25 min", 200, "1 / minute", "200/min"),
    ("150 / 2 min in bpm", 75, "1 / minute", "75 bpm"),
    ("5 ft 3.456 in to 1 dp", 63.5 / 12, "foot", "5 ft 3.5 in"),
    ("2 gallons 1 quart * 2", 4.5, "gallon", "4 US gal 2 US qt"),
    ("$15 * 7:30", 112.5, "USD", "$112.50"),
    ("500 ml in metric cups", 500, "milliliter", "2 metric cups"),
    ("30.41555 days in months and days", 30.41555 * 12 / 365, "month", "≈ 1 month  "),
    ("1 + 6%/12", 1.005, None, "1.005"),
    ("5% + 10%/2", 10, "percent", "10%"),
]


@pytest.fixture
def ask(home):
    def asked(line, settings="", now=NOW):
        home.mkdir(exist_ok=True)
        (home / "settings.toml").write_text(settings)
        return Calculator(now=now).ask(line)

    return asked


@pytest.mark.parametrize(("line", "value", "unit", "shown"), ANSWERS)
def test_a_quantity_keeps_its_unit_and_so_does_its_call(ask, line, value, unit, shown):
    reply = ask(line)
    assert shown in reply.text
    for found in (reply, ask(reply.call)):
        assert (found.status, found.value, found.unit) == ("answer", pytest.approx(value, rel=1e-14), unit)


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("14 m + 6 kg", "m (length) and kg (mass)"),
        ("5 km + 3", "a plain number"),
        ("$10 + €5", "need a rate"),
        ("$5 * $3", "USD (money) by USD"),
        ("100 g in ml", "ingredient"),
        ("sqrt(5 kg)", "kg"),
        ("log(5 kg)", "5 kg"),
        ("5 kg / 0", "zero"),
        ("(1 kg)^1000", "limit"),
        ("5 AED in EUR", "no rate for AED"),
        ('convert_ingredient(1 cup, "gravel", g)', "gravel"),
    ],
)
def test_a_refusal_names_its_cause(ask, line, named):
    reply = ask(line)
    assert reply.status == "error" and named in reply.text


@pytest.mark.parametrize("line", ["273K + 25", "5 pounds * 2", "5 mw in W", "2 * 20 °C", "5 kg in N", "100 usd in eur"])
def test_what_is_in_doubt_is_not_asserted(ask, line):
    assert ask(line).status == "unsure"


def test_a_divided_percentage_may_be_a_share_of_the_other_term_or_a_number(ask):
    assert [candidate.value for candidate in ask("100 + 10%/2").candidates] == [105, 100.05]


def test_a_damaged_file_of_rates_is_named(ask, home):
    assert "damaged" not in ask("100 usd in gbp").text
    (home / "rates.csv").write_text("Date, USD")
    assert "rates.csv is damaged" in ask("100 usd in gbp").text


@pytest.mark.parametrize(
    ("settings", "line", "value", "unit"),
    [
        ('volumes = "uk"', "1 gallon in L", 4.54609, "liter"),
        ('volumes = "uk"', "1 US gallon in L", 3.785411784, "liter"),
        ('volumes = "uk"', "1 pint in oz", 20, "imperial_fluid_ounce"),
        ('volumes = "uk"', "1 ton in lb", 2240, "pound"),
        ('dollar = "CAD"', "$5 + 2 dollars", 7, "CAD"),
        ('dollar = "CAD"', "$5 + 50 cents", 5.5, "CAD"),
        ('angles = "degrees"', "sin 30", 0.5, None),
        ('angles = "degrees"', "asin(0.5)", 30, "degree"),
        ('angles = "degrees"', "sine(degrees_to_radians(30))", 0.5, None),
    ],
)
def test_settings_choose_the_reading(ask, settings, line, value, unit):
    reply = ask(line, settings)
    assert (reply.status, reply.value, reply.unit) == ("answer", pytest.approx(value), unit)


@pytest.mark.parametrize(
    ("day", "status"), [("03-01", "answer"), ("03-08", "answer"), ("03-09", "unsure"), ("02-01", "unsure")]
)
def test_a_rate_is_asserted_for_a_week(ask, home, day, status):
    home.mkdir()
    (home / "rates.csv").write_text("Date, USD, GBP, \n1 March 2099, 1.25, 0.8, \n")
    reply = ask("100 usd in gbp", now=f"2099-{day}T12:00:00+00:00")
    assert reply.status == status and "£64" in reply.text and "1 March 2099" in reply.text


@pytest.mark.parametrize(
    ("question", "value", "unit"),
    [
        ("[1 m, 20 cm]", [1, 0.2], "meter"),
        ("[0 °C, 212 °F]", [0, 100], "degree_Celsius"),
        ("[1 rad, 180°]", [1, 3.141592653589793], "radian"),
        ("[1 m, 2 kg]", ["1 m", "2 kg"], None),
        ("[1, $2]", [1, "$2"], None),
    ],
)
def test_a_list_has_one_unit_in_json(question, value, unit):
    reply = Calculator().ask(question)
    assert (reply.value, reply.unit) == (value, unit)


@pytest.mark.parametrize(
    ("line", "value", "unit"), [("2.5 lb * $12 per pound", 30, "USD"), ("3 pounds/kg * 2 kg + £1", 7, "GBP")]
)
def test_a_pound_is_the_one_that_cancels(calculator, line, value, unit):
    reply = calculator.ask(line)
    assert (reply.value, reply.unit) == (value, unit)


@pytest.mark.parametrize(
    ("line", "litres"),
    [
        ("2 gallons in litres (UK)", 9.09218),
        ("2 gallons to litres imperial", 9.09218),
        ("2 gallons in the UK", 9.09218),
    ],
)
def test_a_country_anywhere_in_the_line_says_whose_gallon_it_is(line, litres):
    (gallons,) = (t.measure.value for t in english_tokens(line, lex(line, Scope()), Scope()) if t.text == "2")
    assert gallons.to(unit_named("liter")).python_value() == litres


@pytest.mark.parametrize(
    ("line", "status"), [("1010 xor 0110", "unsure"), ("00001010 to hex", "unsure"), ("0110 + 1", "answer")]
)
def test_digits_padded_like_bits_are_not_taken_for_decimal_among_bits(calculator, line, status):
    assert calculator.ask(line).status == status


@pytest.mark.parametrize(("ingredient", "status"), [("milk", "unsure"), ("olive oil", "unsure"), ("flour", "answer")])
def test_ounces_of_a_liquid_may_be_fluid_ones(calculator, ingredient, status):
    assert calculator.ask(f'convert_ingredient(1 cup, "{ingredient}", oz)').status == status
