"""Linear and quadratic equations in one unknown."""

from flint import fmpq, fmpq_poly, fmpz

from curious.engine.answering.working.text import bracketed
from curious.engine.evaluation.evaluator import Step
from curious.functions.values.exact_forms import polynomial_coefficients
from curious.functions.values.expression import Expression

_LONGEST_COEFFICIENT_BITS = 64


def _coefficients(step: Step, degree: int) -> tuple[str, list[fmpq]] | None:
    """The unknown, and the coefficients of left − right from the highest power, where that has the degree."""
    equation = step.arguments[0]
    if not isinstance(equation, Expression) or (numbers := polynomial_coefficients(equation)) is None:
        return None
    short = [n.rational for n in numbers if n.rational is not None and n.bits <= _LONGEST_COEFFICIENT_BITS]
    return (equation.unknowns[0], short) if len(short) == len(numbers) == degree + 1 else None


def _polynomial(coefficients: list[fmpz], letter: str) -> str:
    text = ""
    for coefficient, power in zip(coefficients, (f"{letter}²", letter, "")[-len(coefficients) :], strict=True):
        if coefficient:
            sign = (" − " if text else "-") if coefficient < 0 else " + " * bool(text)
            text += f"{sign}{'' if abs(coefficient) == 1 and power else abs(coefficient)}{power}"
    return text


def _whole(coefficients: list[fmpq]) -> tuple[list[fmpz], str]:
    """Scaled so that they are whole and the first is positive, with the words for doing that."""
    scale = fmpq_poly(coefficients).denom()
    return [(c * scale).p * (1 if coefficients[0] > 0 else -1) for c in coefficients], f", times {scale}" * (scale != 1)


def linear(step: Step) -> list[str]:
    if (found := _coefficients(step, 1)) is None:
        return []
    letter, ((a, b), scaled) = found[0], _whole(found[1])
    lines = [f"{letter} on one side and the numbers on the other{scaled}: {_polynomial([a, fmpz(0)], letter)} = {-b}"]
    return lines if a == 1 else [*lines, f"divide by {a}: {letter} = {-b} ÷ {a} = {fmpq(-b, a)}"]


def quadratic(step: Step) -> list[str]:
    if (found := _coefficients(step, 2)) is None:
        return []
    letter, ((a, b, c), scaled) = found[0], _whole(found[1])
    discriminant = b * b - 4 * a * c
    lines = [
        f"everything on one side{scaled}: {_polynomial([a, b, c], letter)} = 0",
        f"discriminant b² − 4ac: {bracketed(str(b))}² − 4 × {a} × {bracketed(str(c))} = {discriminant}",
    ]
    if discriminant < 0:
        return lines
    if discriminant == 0:
        return [*lines, f"one solution, −b / 2a: {letter} = {-b} / {2 * a} = {fmpq(-b, 2 * a)}"]
    lines.append(f"by (−b ± √discriminant) / 2a: {letter} = ({-b} ± √{discriminant}) / {2 * a}")
    if (root := discriminant.isqrt()) ** 2 == discriminant:
        for sign, above in (("−", -b - root), ("+", -b + root)):
            lines.append(f"{letter} = ({-b} {sign} {root}) / {2 * a} = {fmpq(above, 2 * a)}")
    return lines
