import pytest

from curious.engine.evaluation.evaluator import evaluate
from curious.engine.language.printing import has_typed_fraction
from curious.engine.language.scope import Binding, Scope
from curious.engine.parsing.lexer import lex
from curious.engine.parsing.typed import parse_formula, parse_typed
from curious.engine.system.errors import CuriousError
from curious.functions.values.natives import datum


def program(line, scope):
    return parse_typed(lex(line, scope), scope).program


def value(line, scope):
    return datum(evaluate(program(line, scope)).value).python_value()


def defining(variables):
    programs = {name: program(line, Scope()) for name, line in variables.items()}
    return Scope(variables={name: Binding(p, datum(evaluate(p).value).kind) for name, p in programs.items()})


@pytest.mark.parametrize(
    ("variables", "line", "expected"),
    [
        ({"h": "5"}, "3h", 15),
        ({"k": "2"}, "3k", 6),
        ({"x": "4"}, "2x + 3 x 2", 14),
        ({"tau": "2"}, "tau * 2", 4),
        ({"vat": "20%"}, "450 + vat", 540),
        ({"vat": "20%"}, "vat of 450", 90),
        ({"room": "2", "room rate": "95"}, "room * room  rate", 190),
        ({"first payment": "10", "day 2": "5"}, "first payment + day 2", 15),
        ({"ans": "5 km"}, "in m", 5000),
        ({"ans": "255"}, "to hex", "0xff"),
    ],
)
def test_the_users_names_come_first(variables, line, expected):
    assert value(line, defining(variables)) == expected


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("salary - rent - gas", "gas is not defined."),
        ("salary-rnet", "rnet is not defined; did you mean rent?"),
        ("rnet * 2", "rnet is not defined; did you mean rent?"),
        ("sqrtt(rent)", "There is no function named sqrtt; did you mean sqrt?"),
    ],
)
def test_an_undefined_name_is_named(line, message):
    with pytest.raises(CuriousError) as error:
        program(line, defining({"salary": "3200", "rent": "900"}))
    assert str(error.value) == message


def test_a_formula_stands_for_its_body():
    scope = Scope(formulas={"with_tip": parse_formula(["bill"], "bill + 10%", Scope())})
    scope = Scope(formulas={**scope.formulas, "max": parse_formula(["m", "h"], "with_tip(2m) / h", scope)})
    assert value("with_tip($30 + $5) * 2", scope) == 77
    assert value("max(10,2)", scope) == 11
    with pytest.raises(CuriousError, match=r"with_tip\(bill\) takes 1 argument, not 2"):
        program("with_tip(1, 2)", scope)


@pytest.mark.parametrize(("body", "limit"), [("f(x) + 1", "200 levels"), ("f(x) * f(x)", "parts")])
def test_formulas_cannot_grow_without_end(body, limit):
    formula = parse_formula(["x"], "+".join("x" * 90), Scope())
    with pytest.raises(CuriousError, match=limit):
        for _ in range(201):
            formula = parse_formula(["x"], body, Scope(formulas={"f": formula}))


@pytest.mark.parametrize(
    ("line", "typed"), [("3/4 + 1", True), ("2 1/2 * 3", True), ("100/8 + 1", False), ("0.75", False)]
)
def test_typed_fractions_are_known(line, typed):
    assert has_typed_fraction(program(line, Scope())) is typed


@pytest.mark.parametrize(("line", "is_typed"), [("now in feet", False), ("now * 2", False), ("now + 2 h", True)])
def test_now_may_only_lead_on_from_the_last_result(line, is_typed):
    scope = defining({"ans": "5 km"})
    assert bool(parse_typed(lex(line, scope), scope)) is is_typed
