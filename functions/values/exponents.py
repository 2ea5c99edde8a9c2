"""Real powers, roots and logarithms, each of which looks for an exact result first. Callers check the domain."""

from flint import fmpq, fmpz

from curious.functions.values.number import ONE, ZERO, Number, check_exponential

_MAX_LOGARITHM_DENOMINATOR = 64


def _exact_root(x: Number, degree: fmpz) -> Number | None:
    if x.coefficient is None or x.pi_power % degree != 0:
        return None
    if degree == 1 or x == ONE:
        return x
    if degree > x.bits:
        return None
    index = int(degree)
    candidate = fmpq(x.coefficient.p.root(index), x.coefficient.q.root(index))
    return Number.exactly(candidate, x.pi_power // index) if candidate**index == x.coefficient else None


def power(x: Number, y: Number) -> Number:
    if y.whole is not None:
        return x**y.whole
    if x.sign() == 0:
        return ZERO
    if x == ONE:
        return ONE
    if y.rational is not None:
        if x.sign() < 0:
            size = power(-x, y)
            return -size if y.rational.p % 2 else size
        if (base := _exact_root(x, y.rational.q)) is not None:
            return base**y.rational.p
    exponent = x.enclosure().log() * y.enclosure()
    check_exponential(exponent)
    return Number.approximately(exponent.exp())


def root(x: Number, degree: fmpz | int) -> Number:
    return power(x, ONE / degree)


def logarithm(x: Number, base: Number) -> Number:
    if x == ONE:
        return ZERO
    estimate = Number.approximately(x.enclosure().log() / base.enclosure().log())
    if x.coefficient is not None and base.coefficient is not None:
        for denominator in map(fmpz, range(1, _MAX_LOGARITHM_DENOMINATOR + 1)):
            numerator = (estimate.enclosure() * denominator).unique_fmpz()
            if numerator is not None and abs(numerator) <= 2 * x.bits + abs(x.pi_power):
                unit = _exact_root(base, denominator)
                if unit is not None and unit**numerator == x:
                    return Number.of(fmpq(numerator, denominator))
    return estimate
