"""The work that needs sympy. Only the child process imports this package."""

from collections.abc import Callable

from curious.functions.context import Settings, context, current_context
from curious.functions.errors import DomainError, LimitError
from curious.functions.symbolic import calculus, curves, equations, rewriting, roots, systems
from curious.functions.values.protocol import Value

_JOBS: dict[str, Callable[..., Value]] = {
    "solve": equations.solve,
    "solve_system": systems.solve_system,
    "solve_for": roots.solve_for,
    "solve_between": roots.solve_between,
    "real_solutions": roots.real_solutions,
    "combined_roots": roots.combined_roots,
    "discriminant": roots.discriminant,
    "value_given": roots.value_given,
    "height": curves.height,
    "stationary_points": curves.stationary_points,
    "extreme": curves.extreme,
    "simplify": rewriting.simplify,
    "expand": rewriting.expand,
    "factor": rewriting.factor,
    "substitute": rewriting.substitute,
    "conjugate": rewriting.conjugate,
    "real_part": rewriting.real_part,
    "imaginary_part": rewriting.imaginary_part,
    "argument": rewriting.argument,
    "derivative": calculus.derivative,
    "integral": calculus.integral,
    "definite_integral": calculus.definite_integral,
    "limit": calculus.limit,
}


def work_out(job: str, *arguments: object) -> Value:
    # Expressions hold their angles in radians, whatever the settings say.
    context.set(current_context()._replace(settings=Settings()))
    try:
        return _JOBS[job](*arguments)
    except (DomainError, LimitError, MemoryError):
        raise
    except (RecursionError, OverflowError):
        raise LimitError("the expression is too large to work with") from None
    except Exception as error:  # sympy gives up with exceptions of many kinds
        raise DomainError(f"no method is known for this expression ({type(error).__name__})") from error
