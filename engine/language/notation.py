"""The names that typed expressions may use, and the calls they stand for."""

from collections.abc import Mapping, Sequence

from curious.engine.language.program import Call, Hole, ListOf, Literal, Program, Span, call
from curious.engine.system.errors import CuriousError
from curious.functions import REGISTRY, Function, Kind

CONSTANTS = {"pi": "get_pi", "π": "get_pi", "e": "get_e"}
TRUTHS = {"true": True, "false": False}
TRIGONOMETRIC = frozenset({"sine", "cosine", "tangent"})

ALIASES = {alias: function.name for function in REGISTRY.values() for alias in function.aliases}
BARE = frozenset({"exp", *(alias for alias, name in ALIASES.items() if REGISTRY[name].bare)})
_OPTIONAL_SECOND = frozenset({"log", "round"})


def function_named(word: str, functions: Mapping[str, Function]) -> Function | None:
    return functions.get(word) or functions.get(word.lower()) or functions.get(ALIASES.get(word.lower(), ""))


def wants_several(word: str, function: Function) -> bool:
    """Whether `word(12,345)` has two arguments, not one with a thousands separator."""
    kinds = [parameter.kind for parameter in function.parameters]
    return word.lower() not in ("ln", "exp") and (len(kinds) > 1 or Kind.LIST in kinds)


def may_take_two(word: str) -> bool:
    return word.lower() in _OPTIONAL_SECOND


def apply(word: str, function: Function, arguments: Sequence[Program], span: Span) -> Program:
    """The program for `word(arguments)`."""
    name, kinds = function.name, [parameter.kind for parameter in function.parameters]
    match word.lower(), arguments:
        case "ln", [x]:
            arguments = [x, call("get_e")]
        case "exp", [x]:
            arguments = [call("get_e"), x]
        case "ln" | "exp", _:
            raise CuriousError(f"{word} takes 1 argument, not {len(arguments)}.", span)
        case "log", [_, _]:
            return Call("logarithm", tuple(arguments), span)
        case "pow", [_, _, _]:
            return Call("pow_mod", tuple(arguments), span)
        case "round", [x, places]:
            scale = call("power_of_ten", places)
            return Call(
                "division", (call("round", call("multiplication", x, scale)), call("power_of_ten", places)), span
            )
    if kinds == [Kind.LIST] and (len(arguments) > 1 or (arguments and isinstance(arguments[0], Literal))):
        arguments = [ListOf(tuple(arguments), span)]
    elif function.folds:
        terms = arguments[0].items if len(arguments) == 1 and isinstance(arguments[0], ListOf) else arguments
        if len(terms) > 1:
            return in_pairs(name, terms, span)
    if all(parameter.default for parameter in function.parameters[len(arguments) :]):
        arguments = [*arguments, *[Hole()] * (len(kinds) - len(arguments))]
    if len(arguments) != len(kinds):
        wanted = f"{len(kinds)} argument{'s' * (len(kinds) != 1)}"
        raise CuriousError(f"{function.signature} takes {wanted}, not {len(arguments)}.", span)
    return Call(name, tuple(arguments), span)


def in_pairs(name: str, terms: Sequence[Program], span: Span | None = None) -> Program:
    """By halves, so that a long list does not nest deeply."""
    if len(terms) == 1:
        return terms[0]
    half = (len(terms) + 1) // 2
    return Call(name, (in_pairs(name, terms[:half], span), in_pairs(name, terms[half:], span)), span)
