import pytest

from curious.engine.evaluation.evaluator import evaluate
from curious.engine.language.program import call
from curious.engine.language.scope import Binding, Scope
from curious.engine.parsing.lexer import lex
from curious.engine.parsing.quantities import read_quantity
from curious.engine.parsing.units import read_target, read_unit
from curious.functions import Kind


def read(reader, line, scope=Scope()):  # noqa: B008
    """What is read, and what is left."""
    tokens = lex(line, scope)
    found = reader(tokens, 0, scope)
    return found and (evaluate(found[0]).value.brief(15), " ".join(token.text for token in tokens[found[1] :]))


QUANTITIES = {
    **{"$4.5": "$4.50", "USD 5": "$5", "75p": "75p", "£4.5m": "£4,500,000", "C$20": "CA$20", "$5 CAD": "CA$5"},
    **{"5'3\"": "5 ft 3 in", "6 feet and 2 inches": "6 ft 2 in", "5 foot 11": "5 ft 11 in", "11st 4lb": "11 st 4 lb"},
    **{"2h 45m": "2 h 45 min", "1h30": "1 h 30 min", "30-minute": "30 min", "1 second": "1 s", "20 per cent": "20%"},
    **{"$0.16/kWh": "$0.16/kWh", "$15 an hour": "$15/h", "60 miles per gallon": "60 US mpg", "1-1/2 in": "1.5 in"},
    **{"8:30 per mile": "8.5 min/mi", "6 litres per 100 km": "6 L/100 km", "2 fl. oz": "2 US fl oz", "3 cm3": "3 cm³"},
    **{"4 J/(kg K)": "4 J/(kg·K)", "1.2m euros": "€1,200,000", "3 dollars and 50 cents": "$3.50"},
    **{"2 imperial pints": "2 UK pints", "10 KG": "10 kg", "72 degrees F": "72 °F", "5 square feet": "5 ft²"},
}


@pytest.mark.parametrize("line", QUANTITIES)
def test_a_quantity_is_read_whole(line):
    assert read(read_quantity, line) == (QUANTITIES[line], "")


@pytest.mark.parametrize(
    ("line", "quantity", "rest"),
    [
        ("6 in in cm", "6 in", "in cm"),
        ("6 foot 3 in cm", "6 ft 3 in", "in cm"),
        ("3 m and 400 cm", "3 m", "and 400 cm"),
        ("1.5s 98ms", "1.5 s", "98 ms"),
        ("2 hours, 30 minutes", "2 h", ", 30 minutes"),
        ("60 km/2 h", "60 km", "/ 2 h"),
        ("$3 a year per month", "$3/year", "per month"),
        ("6.5% a year", "6.5%", "a year"),
        ("2 hours a second train", "2 h", "a second train"),
    ],
)
def test_a_quantity_ends_where_its_unit_does(line, quantity, rest):
    assert read(read_quantity, line) == (quantity, rest)


@pytest.mark.parametrize(
    "line", ["5", "3 in 10", "255 in hex", "17 % 5", "5 apples", "21st", "a $24", "A $24", "3 at home", "2 min(3, 4)"]
)
def test_a_bare_number_is_no_quantity(line):
    assert read(read_quantity, line) is None


def test_a_variable_hides_a_unit():
    assert read(read_quantity, "3h", Scope(variables={"h": Binding(call("get_pi"), Kind.NUMBER)})) is None


def test_everyday_words_are_not_units():
    tokens = lex(
        "I am in a bar at the second turn, as all of us try to hand in a point or a B grade"
        + " centres milliners teachers tablets",
        Scope(),
    )
    assert [token.text for at, token in enumerate(tokens) if read_unit(tokens, at, Scope())] == []


@pytest.mark.parametrize(
    ("line", "unit"),
    [("feet and inches", "ft and in"), ("hours, minutes and seconds", "h and min and s"), ("%", "%"), ("f", "°F")],
)
def test_a_target_may_be_mixed(line, unit):
    assert read(read_target, line) == (unit, "")
