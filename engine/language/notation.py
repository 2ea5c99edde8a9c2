"""The names that typed expressions may use, and the calls they stand for."""

from collections.abc import Mapping, Sequence

from curious.engine.language.program import Call, Hole, ListOf, Literal, Program, Span, call, is_call, walk
from curious.engine.system.errors import CuriousError
from curious.engine.system.records import replace
from curious.functions import REGISTRY, Function, Kind

CONSTANTS = {"pi": "get_pi", "π": "get_pi", "e": "get_e"}
TRUTHS = {"true": True, "false": False}
INFINITIES = frozenset({"∞", "inf", "infinity"})
_DERIVED_CONSTANTS = {
    **dict.fromkeys(("tau", "τ"), call("multiplication", 2, call("get_pi"))),
    **dict.fromkeys(("phi", "φ", "ϕ"), call("division", call("addition", 1, call("square_root", 5)), 2)),
    **dict.fromkeys(INFINITIES, call("infinity")),
}
NAMED_VALUES = frozenset({*CONSTANTS, *TRUTHS, *_DERIVED_CONSTANTS})
DEGREES = frozenset({"°", "deg", "degree", "degrees"})
RADIANS = frozenset({"rad", "radian", "radians"})
ROOTS = {"√": "square_root", "∛": "cube_root"}
TRIGONOMETRIC = frozenset({"sine", "cosine", "tangent", "secant", "cosecant", "cotangent"})
INVERSE_TRIGONOMETRIC = frozenset({"polar_angle", *(f"arc{name}" for name in TRIGONOMETRIC)})
BARE_IN_NOTATION = frozenset(
    """secant cosecant cotangent arccosecant arccotangent hyperbolic_secant hyperbolic_cosecant hyperbolic_cotangent
    inverse_hyperbolic_sine inverse_hyperbolic_cosine inverse_hyperbolic_tangent""".split()
)

ALIASES = REGISTRY.aliases
BARE = frozenset({"exp", *(alias for alias, name in ALIASES.items() if name in REGISTRY.bare)})
_OPTIONAL_SECOND = frozenset({"log", "round"})
_LONGER_FORMS = {
    ("log", 2): "logarithm",
    ("pow", 3): "pow_mod",
    ("round", 2): "round_to_places",
    ("root", 1): "square_root",
}


def function_named(word: str, functions: Mapping[str, Function]) -> Function | None:
    return functions.get(word) or functions.get(word.lower()) or functions.get(ALIASES.get(word.lower(), ""))


def wants_several(word: str, function: Function) -> bool:
    """Whether `word(12,345)` has two arguments, not one with a thousands separator."""
    kinds = [parameter.kind for parameter in function.parameters]
    return word.lower() not in ("ln", "exp") and (len(kinds) > 1 or Kind.LIST in kinds)


def may_take_two(word: str) -> bool:
    return word.lower() in _OPTIONAL_SECOND


def constant(word: str, span: Span) -> Program | None:
    if word in CONSTANTS:
        return Call(CONSTANTS[word], (), span)
    if word in TRUTHS:
        return Literal(TRUTHS[word], span)
    return replace(_DERIVED_CONSTANTS[word], span=span) if word in _DERIVED_CONSTANTS else None


def check_arity(signature: str, wanted: int, given: int, span: Span | None) -> None:
    if given != wanted:
        raise CuriousError(f"{signature} takes {wanted} argument{'s' * (wanted != 1)}, not {given}.", span)


def apply(word: str, function: Function, arguments: Sequence[Program], span: Span) -> Program:
    """The program for `word(arguments)`. An argument that is left to its default is a `Hole`."""
    name, kinds = function.name, [parameter.kind for parameter in function.parameters]
    short = word.lower() if REGISTRY.get(name) is function else ""
    if short in ("ln", "exp"):
        check_arity(word, 1, len(arguments), span)
        arguments = [arguments[0], call("get_e")] if short == "ln" else [call("get_e"), arguments[0]]
    if longer := _LONGER_FORMS.get((short, len(arguments))):
        return Call(longer, tuple(arguments), span)
    if short and (textbook := _textbook_form(name, arguments, span)):
        return textbook
    if kinds[-1:] == [Kind.LIST] and kinds.count(Kind.LIST) == 1:
        items = arguments[len(kinds) - 1 :]
        if len(items) > 1 or (items and _is_single(items[0])):
            arguments = [*arguments[: len(kinds) - 1], ListOf(tuple(items), span)]
    elif function.folds:
        terms = arguments[0].items if len(arguments) == 1 and isinstance(arguments[0], ListOf) else arguments
        if len(terms) > 1:
            return in_pairs(name, terms, span)
    if all(parameter.default is not None for parameter in function.parameters[len(arguments) :]):
        arguments = [*arguments, *[Hole()] * (len(kinds) - len(arguments))]
    check_arity(function.signature, len(kinds), len(arguments), span)
    return Call(name, tuple(arguments), span)


def _textbook_form(name: str, arguments: Sequence[Program], span: Span) -> Program | None:
    """The orders of arguments that computer algebra systems use."""
    match name, arguments:
        case "integral", [integrand, low, high]:
            return Call("definite_integral", (integrand, low, high), span)
        case "integral", [integrand, variable, low, high] if (
            unknowns_in(integrand) <= {variable} == unknowns_in(variable)
        ):
            return Call("definite_integral", (integrand, low, high), span)
        case "limit", [expression, variable, point]:
            return Call(name, (expression, call("equation", variable, point)), span)
        case "solve", [_, _, *_] if all(is_call(argument, "equation") for argument in arguments):
            return Call("solve_system", (ListOf(tuple(arguments), span),), span)
    return None


def unknowns_in(program: Program) -> set[Program]:
    literals = (node for node in walk(program) if isinstance(node, Literal))
    return {literal for literal in literals if getattr(literal.value, "kind", None) is Kind.EXPRESSION}


def _is_single(program: Program) -> bool:
    """Whether this is plainly one value, and no list."""
    return isinstance(program, Literal) or is_call(program, "equation")


def in_pairs(name: str, terms: Sequence[Program], span: Span | None = None) -> Program:
    """By halves, so that a long list does not nest deeply."""
    if len(terms) == 1:
        return terms[0]
    half = (len(terms) + 1) // 2
    return Call(name, (in_pairs(name, terms[:half], span), in_pairs(name, terms[half:], span)), span)
