"""Between our expressions and sympy's. sympy's are built node by node, so no text is ever parsed."""

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

import sympy
from flint import arb, fmpq

from curious.functions.errors import DomainError
from curious.functions.values.expression import (
    ABSOLUTE,
    FACTORIAL,
    FUNCTIONS,
    INFINITY,
    LOGARITHM,
    MAX_PARTS,
    POWER,
    PRODUCT,
    SUM,
    E,
    Expression,
    applied,
    exactly,
    too_many_parts,
    unknown,
)
from curious.functions.values.number import Number, check_size
from curious.functions.values.precision import current_precision
from curious.functions.values.protocol import DEFAULT_DIGITS, Datum
from curious.functions.values.solutions import ClosedForm, ComplexConstant

Formula: TypeAlias = Any  # a sympy expression; sympy has no type hints

_CONSTANTS = {"pi": sympy.pi, "e": sympy.E, "i": sympy.I}
_NAMES = {constant: name for name, constant in _CONSTANTS.items()}
_SPELT_OTHERWISE = {LOGARITHM: sympy.log, ABSOLUTE: sympy.Abs}
_FUNCTIONS = {head: _SPELT_OTHERWISE.get(head) or getattr(sympy, name) for head, name in FUNCTIONS.items()}
_HEADS = {function: head for head, function in _FUNCTIONS.items()}
_IN_OUR_TERMS: dict[object, Callable[[Formula], Formula]] = {
    sympy.cot: lambda x: sympy.tan(x) ** -1,
    sympy.sec: lambda x: sympy.cos(x) ** -1,
    sympy.csc: lambda x: sympy.sin(x) ** -1,
    sympy.coth: lambda x: sympy.tanh(x) ** -1,
    sympy.sign: lambda x: x / sympy.Abs(x),
    sympy.gamma: lambda x: sympy.factorial(x - 1),
    **{f: lambda x, f=f: f(x).rewrite(sympy.log) for f in (sympy.asinh, sympy.acosh, sympy.atanh, sympy.acoth)},
}
_UNDEFINED = (sympy.zoo, sympy.nan, sympy.oo, -sympy.oo)
_SPARE_DIGITS = 10
_ZERO_DIGITS = 1000
_LONGEST_CLOSED_FORM = 60


class NoFormError(DomainError):
    """The result exists, but needs a function that the calculator lacks."""


def symbol(name: str) -> Formula:
    return sympy.Symbol(name, real=True)


def rational(value: fmpq) -> Formula:
    return sympy.Rational(int(value.p), int(value.q))


def to_sympy(
    expression: Expression,
    *,
    values: Mapping[str, Formula] = {},
    real_roots: bool = False,
    is_complex: bool | None = None,
) -> Formula:
    """With no `i` in it, every part must be real, and an odd root of a negative number is the negative one.

    `real_roots` says so of unknowns too, which is right where they will take values but makes formulas unwieldy.
    """
    is_complex = expression.is_complex if is_complex is None else is_complex
    if expression.rational is not None:
        return rational(expression.rational)
    if expression.name in values:
        return values[expression.name]
    if expression.name == "infinity":
        raise DomainError("Infinity is not a number; it can only be the end of an integral or the point of a limit.")
    if expression.name:
        return _CONSTANTS.get(expression.name) or symbol(expression.name)
    parts = [
        to_sympy(each, values=values, real_roots=real_roots, is_complex=is_complex) for each in expression.operands
    ]
    if expression.head in (SUM, PRODUCT):
        return (sympy.Add if expression.head == SUM else sympy.Mul)(*parts)
    if expression.head == POWER:
        result = _power(parts[0], parts[1], real_roots, is_complex)
    elif expression.head == FACTORIAL and parts[0].is_number and not (parts[0].is_Integer and parts[0] >= 0):
        raise DomainError(f"{expression.brief(DEFAULT_DIGITS)} is undefined: it needs a whole number, 0 or more.")
    else:
        result = _FUNCTIONS[expression.head](*parts)
    if result.has(*_UNDEFINED):
        cause = ", as it divides by zero" * (expression.head == POWER)
        raise DomainError(f"{expression.brief(DEFAULT_DIGITS)} is undefined{cause}.")
    if not is_complex and result.is_number and not is_real(result):
        raise DomainError(f"{expression.brief(DEFAULT_DIGITS)} is not a real number.")
    return result


def to_bound(point: Expression) -> Formula:
    """A number or a formula, or infinity with either sign."""
    if INFINITY.name in point.names:
        far = sympy.Dummy(positive=True)
        scale = to_sympy(point, values={INFINITY.name: far}) / far
        if scale in (1, -1):
            return scale * sympy.oo
    return to_sympy(point)


def point_between(low: Formula, high: Formula) -> Formula:
    """Either bound may be infinite."""
    start = low if low.is_finite else sympy.Min(high, 0) - 2
    return (start + (high if high.is_finite else start + 2)) / 2


def _power(base: Formula, exponent: Formula, real_roots: bool, is_complex: bool) -> Formula:
    if exponent.is_number:
        if base.is_number and is_zero(base):
            return sympy.S.Zero**exponent
        scale = base if base.is_number else base.as_coeff_Mul()[0]
        check_size(arb(str(abs(sympy.re((exponent * sympy.log(scale) / sympy.log(2)).evalf(20))))))
    if exponent.is_Rational and exponent.q > 1 and exponent.q % 2:
        has_sign = is_real(base) if base.is_number else real_roots and not is_complex
        if has_sign:
            return sympy.sign(base) ** (exponent.p % 2) * sympy.Abs(base) ** exponent
    return base**exponent


def is_zero(constant: Formula) -> bool:
    """As elsewhere in the calculator, what no amount of precision tells from zero counts as zero."""
    if constant.is_Rational:
        return bool(constant == 0)
    precise = 60 if constant.has(sympy.CRootOf) else _ZERO_DIGITS  # isolated roots are slow to refine
    parts = constant.evalf(DEFAULT_DIGITS, maxn=precise).as_real_imag()
    if all(part == 0 or (part.is_Float and part._prec <= 1) for part in parts):
        return True
    # A function of a cancelled sum gives noise that passes for digits, but not the same noise twice.
    rough, fine = (abs(constant.evalf(digits, maxn=precise)) for digits in (DEFAULT_DIGITS * 2, precise))
    return bool(fine.is_Number and fine < rough / 10**6)


def is_real(constant: Formula) -> bool:
    known = constant.is_extended_real
    return is_zero(sympy.im(constant)) if known is None else bool(known)


def from_sympy(formula: Formula) -> Expression:
    if formula.is_Rational:
        return exactly(fmpq(formula.p, formula.q))
    if formula.is_Symbol or formula in _NAMES:
        return unknown(_NAMES.get(formula) or formula.name)
    if formula.is_Add:
        if len(formula.args) > MAX_PARTS // 3:
            raise too_many_parts()
        return Expression(SUM, tuple(map(from_sympy, _terms_in_order(formula))))
    if formula.is_Mul:
        factors = sorted(
            formula.as_ordered_factors(), key=lambda factor: factor == sympy.I and not formula.free_symbols
        )
        return Expression(PRODUCT, tuple(map(from_sympy, factors)))
    if formula.is_Pow:
        return from_sympy(formula.base) ** from_sympy(formula.exp)
    if formula.func is sympy.exp:
        return E ** from_sympy(formula.args[0])
    if formula.func in _HEADS:
        return applied(_HEADS[formula.func], from_sympy(formula.args[0]))
    if formula.func in _IN_OUR_TERMS:
        return from_sympy(_IN_OUR_TERMS[formula.func](formula.args[0]))
    raise NoFormError(
        f"The result cannot be written with the calculator's functions: it needs {formula.func.__name__}."
    )


def _terms_in_order(total: Formula) -> list[Formula]:
    """Falling powers, and `a + bi`; but `1 − x` rather than `−x + 1`."""
    terms = sorted(total.as_ordered_terms(), key=lambda term: term.has(sympy.I))
    if total.is_number:
        terms.sort(key=lambda term: not term.is_Rational)
    if (
        len(terms) == 2
        and not total.has(sympy.I)
        and terms[0].could_extract_minus_sign()
        and not terms[1].could_extract_minus_sign()
    ):
        terms.reverse()
    return terms


def written(formula: Formula) -> str:
    """For a message: exactly if that is short, else by its first digits."""
    if formula.is_infinite:
        return "∞" if formula > 0 else "−∞"
    try:
        if len(text := from_sympy(formula).brief(DEFAULT_DIGITS)) <= _LONGEST_CLOSED_FORM or not formula.is_number:
            return text
    except NoFormError:
        if not formula.is_number:
            raise
    return str(formula.evalf(6)).replace("*I", "i").replace("-", "−")


def to_value(formula: Formula) -> Datum:
    """A real constant is a number, and anything else a finished expression."""
    if formula.has(*_UNDEFINED):
        raise DomainError("The result is undefined.")
    check_size(arb(sum([part.p.bit_length() for part in sympy.preorder_traversal(formula) if part.is_Rational])))
    if formula.free_symbols:
        return from_sympy(formula).finished()
    if not is_real(formula):
        exact, parts = from_sympy(formula).finished(), formula.as_real_imag()
        if all(part.is_Rational for part in parts):
            return exact
        return ComplexConstant(exact, *[to_value(part).numbers()[0] for part in parts])
    if formula.has(sympy.I) and not (real := sympy.re(formula)).has(sympy.re):
        formula = real
    coefficient, power = formula.as_coeff_exponent(sympy.pi)
    if coefficient.is_Rational and power.is_Integer:
        number = Number.exactly(fmpq(coefficient.p, coefficient.q), int(power))
        if number.whole is not None or number.bits > _LONGEST_CLOSED_FORM or power:
            return number
        return ClosedForm(number, from_sympy(formula)) if coefficient.q < 100 else number
    if is_zero(formula):
        return Number.of(0).inexact()
    number = approximately(formula)
    try:
        exact = from_sympy(formula)
    except NoFormError:
        return number
    number.origin = "simplify", (exact,)
    return ClosedForm(number, exact) if len(exact.brief(DEFAULT_DIGITS)) <= _LONGEST_CLOSED_FORM else number


def approximately(constant: Formula) -> Number:
    bits = current_precision().bits
    digits = bits * 3 // 10 + 2 * _SPARE_DIGITS + bits // 500
    value = sympy.re(constant.evalf(digits, maxn=digits + _ZERO_DIGITS))
    if not value.is_Float or value._prec < bits:
        raise DomainError("The result could not be evaluated to enough digits.")
    is_negative, mantissa, exponent, _ = value._mpf_
    middle = arb((-int(mantissa) if is_negative else int(mantissa), int(exponent)))
    return Number.approximately(middle * arb(1, arb(2) ** -bits))
