"""The same expression in another form: simplified, expanded, factored, or at given values."""

from collections.abc import Mapping
from math import comb, prod

import sympy

from curious.functions.context import remark
from curious.functions.errors import DomainError
from curious.functions.symbolic.translation import (
    Formula,
    NoFormError,
    from_sympy,
    is_zero,
    to_sympy,
    to_value,
    written,
)
from curious.functions.values.exact_forms import difference
from curious.functions.values.expression import EQUATION, MAX_PARTS, POWER, Expression, too_many_parts
from curious.functions.values.protocol import Datum, Value

_MOST_TERMS = MAX_PARTS // 4
_MOST_UNASKED_TERMS = 24
_MOST_NAMED_GAPS = 4


def simplify(expression: Expression) -> Value:
    if expression.head == EQUATION:
        left, right = (from_sympy(tidied(to_sympy(side))) for side in expression.operands)
        return Expression(EQUATION, (left, right))
    result = tidied(to_sympy(expression))
    _mention_gaps(expression, result)
    return to_value(result)


def expand(expression: Expression) -> Datum:
    formula = to_sympy(expression)
    if _terms(formula) > _MOST_TERMS:
        raise too_many_parts()
    expanded = sympy.expand(formula, power_exp=False)
    if expanded == formula:
        expanded = sympy.expand(formula, trig=True)
    return to_value(expanded if expanded.free_symbols else tidied(expanded))


def factor(expression: Expression) -> Datum:
    if expression.head == EQUATION and expression.operands[1].rational != 0:
        raise DomainError("Only an expression can be factored; solve the equation, or move everything to one side.")
    formula = to_sympy(difference(expression))
    factored = sympy.factor(formula, gaussian=True) if expression.is_complex else sympy.factor(formula)
    if factored.is_Add and factored.free_symbols:
        remark("it has no factors with rational coefficients")
    _mention_gaps(expression, factored)
    return to_value(factored)


def substitute(expression: Expression, values: Mapping[str, Expression]) -> Value:
    for _ in values:  # one value may be given in terms of another
        if not any(name in value.names for name, value in values.items()):
            values = {name: value.replacing(values) for name, value in values.items()}
    replaced = expression.replacing(values)
    if replaced.head != EQUATION:
        return simplify(replaced)
    return replaced if replaced.unknowns else is_zero(to_sympy(difference(replaced)))


def conjugate(expression: Expression) -> Datum:
    return to_value(tidied(sympy.conjugate(to_sympy(expression))))


def real_part(expression: Expression) -> Datum:
    return to_value(tidied(sympy.re(to_sympy(expression))))


def imaginary_part(expression: Expression) -> Datum:
    return to_value(tidied(sympy.im(to_sympy(expression))))


def argument(expression: Expression) -> Datum:
    formula = tidied(to_sympy(expression))
    if formula == 0:
        raise DomainError("Zero has no argument.")
    return to_value(sympy.arg(formula))


def tidied(formula: Formula) -> Formula:
    """As a person would leave it: a polynomial multiplied out unless that is long, a fraction in lowest terms."""
    if formula.is_Atom:
        return formula
    if formula.is_number:
        return _tidied_constant(formula)
    if _terms(formula) > _MOST_UNASKED_TERMS * (1 + sympy.count_ops(formula)):
        return formula
    if formula.is_polynomial():
        expanded = sympy.expand(formula)
        return expanded if len(expanded.args) <= _MOST_UNASKED_TERMS else shortest(expanded, formula)
    if formula.is_rational_function():
        above, below = sympy.fraction(cancelled := sympy.cancel(formula))
        if not below.free_symbols:
            return sympy.expand(cancelled)
        return shortest(cancelled, above / sympy.factor(below), sympy.factor(cancelled))
    formula = sympy.powsimp(
        formula.replace(_is_odd_root_of_power, lambda root: root.base.base ** (root.base.exp * root.exp))
    )
    simplified = sympy.simplify(formula)
    return shortest(formula, simplified, sympy.expand(simplified, power_exp=False))


def _is_odd_root_of_power(part: Formula) -> bool:
    """Odd roots are real here, so ∛(x³) is x."""
    return bool(
        part.is_Pow and part.exp.is_Rational and part.exp.q % 2 and part.base.is_Pow and part.base.exp.is_Integer
    )


def _tidied_constant(constant: Formula) -> Formula:
    if constant.has(sympy.CRootOf):
        return constant
    if constant.has(sympy.I):
        exponentials = constant.replace(
            lambda part: part.is_Pow and part.exp.has(sympy.I), lambda part: sympy.exp(part.exp * sympy.log(part.base))
        )
        real, imaginary = sympy.expand_complex(exponentials).as_real_imag()
        if real.has(sympy.I) or imaginary.has(sympy.I):
            return constant
        return tidied(real) + sympy.expand_mul(sympy.I * tidied(imaginary))
    if _terms(constant) > _MOST_TERMS:
        return constant
    rationalised = sympy.expand(sympy.radsimp(sympy.sqrtdenest(constant)))
    if rationalised.is_algebraic and not rationalised.atoms(sympy.Function):
        return sympy.together(rationalised) if sympy.denom(sympy.together(rationalised)) != 1 else rationalised
    return shortest(constant, sympy.simplify(constant), rationalised)


def shortest(*forms: Formula) -> Formula:
    """The first of the shortest that the calculator can write."""

    def length(form: Formula) -> float:
        try:
            return len(from_sympy(form).brief(0))
        except NoFormError:
            return float("inf")

    return min(forms, key=length)


def _terms(formula: Formula) -> int:
    """At most how many terms multiplying out gives, there or in any part of it."""
    counts = [_terms(part) for part in formula.args]
    if formula.is_Add:
        count = sum(counts)
    elif formula.is_Mul:
        count = prod(counts)
    elif formula.is_Pow and formula.exp.is_Rational and counts[0] > 1:
        power = min(abs(int(formula.exp)), MAX_PARTS) or 1
        count = comb(power + counts[0] - 1, power)
    else:
        return max(counts, default=1)
    if count > _MOST_UNASKED_TERMS and formula.free_symbols and formula.is_polynomial():
        count = min(count, prod([_degree(formula, unknown) + 1 for unknown in formula.free_symbols]))
    return min(count, MAX_PARTS)


def _degree(polynomial: Formula, unknown: Formula) -> int:
    if not polynomial.has(unknown):
        return 0
    if polynomial.is_Pow:
        return _degree(polynomial.base, unknown) * int(polynomial.exp)
    degrees = [_degree(part, unknown) for part in polynomial.args]
    return sum(degrees) if polynomial.is_Mul else max(degrees, default=1)


def _mention_gaps(expression: Expression, result: Formula) -> None:
    """Cancelling hides the points at which the expression divided by zero."""
    remaining = sympy.denom(sympy.together(result))
    gaps = []
    for divisor in _divisors(expression):
        if divisor.is_polynomial() and _terms(divisor) <= _MOST_UNASKED_TERMS:
            for part in sympy.Mul.make_args(sympy.factor(divisor)):
                part = part.as_base_exp()[0]
                if part.free_symbols and not part.is_positive and not sympy.gcd(part, remaining).free_symbols:
                    constant, rest = part.as_independent(*part.free_symbols, as_Add=True)
                    scale, rest = rest.as_coeff_Mul()
                    gaps.append(f"{written(rest)} ≠ {written(-constant / scale)}")
    if 0 < len(gaps := list(dict.fromkeys(gaps))) <= _MOST_NAMED_GAPS:
        remark(f"for {', '.join(gaps)}")


def _divisors(expression: Expression) -> list[Formula]:
    found = [divisor for operand in expression.operands for divisor in _divisors(operand)]
    if expression.head == POWER and expression.unknowns and (expression.operands[1].rational or 0) < 0:
        found.append(to_sympy(expression.operands[0], is_complex=True))
    return found
