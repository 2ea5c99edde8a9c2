"""Templates for a user's function, made from its name, its docstring and its examples."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain, takewhile
from random import Random

from flint import fmpq

from curious.engine.language.printing import call_text
from curious.engine.language.program import Call, ListOf, Literal, Program, Span
from curious.engine.language.scope import Scope
from curious.engine.learner.outputs import extent
from curious.engine.packs.docstrings import description_of
from curious.engine.packs.units import is_fraction, units_named
from curious.engine.parsing.english import english_tokens
from curious.engine.parsing.lexer import lex
from curious.engine.parsing.tagging import unit_of
from curious.engine.parsing.tokens import Subtype, Token
from curious.engine.system.errors import CuriousError
from curious.engine.training.data.bank import Template, parse_program
from curious.engine.training.data.generator import slots_of
from curious.engine.training.packs.units import example_spellings, parameter_spellings, related_words
from curious.functions import Example, Function, Kind, Parameter
from curious.functions.values.unit import Unit

TEMPLATES_PER_FUNCTION = 400
TERSE_SHARE = 0.15
_VERB = re.compile(
    r"^(?:returns?|computes?|calculates?|gives?|gets?|finds?|determines?|works? out|estimates?)\s+", re.IGNORECASE
)
_ARTICLE = re.compile(r"^(?:the|an?)\s+", re.IGNORECASE)
_CLAUSE = re.compile(
    r"\s+(?:of|for|from|with|given|at|in|on|after|that|which|when|between|to|as|by|using)\s+|[,;:(]|\.(?:\s|$)"
)
_LINKS = frozenset("of for from with at in on after over to by through across and is a an the if".split())
_SCALES = {100: "division({}, 100)", 1000: "division({}, 1000)", 60: "division({}, 60)", 12: "division({}, 12)"}
_FRAMES = (
    *["HEAD {of|for|with|given|if|when|,|:|} ARGS"] * 3,
    "HEAD {of|for} {a|an|the|my} THING {with|of|at|having|,|} ARGS",
    "{what is|what's|find|calculate|compute|give me|work out|tell me|I need|how much is} the "
    "HEAD {of|for|with|given|if|when} ARGS{?|}",
    "ARGS{,|.|;|:} {what is the|find the|what's the|calculate the|what's its|} HEAD{?|}",
    "{if|given|with|suppose|I have|we have|for} ARGS, "
    "{what is the|find the|how big is the|how much is the|what would be the} HEAD{?|}",
    "{a|the|my|our} THING {has|with|of|is} ARGS. {What is its|Find its|What's the|Give the} HEAD{?|}",
)
_THINGS = "{object|ball|car|box|sample|system|thing|data|item|tank|project|device|body|set|machine|plan|test|house}"


@dataclass
class Cues:
    """The words that tell one parameter from the others."""

    parameter: Parameter
    slot: str
    names: list[str]
    units: list[str] = field(default_factory=list)
    fragments: list[tuple[str, str]] = field(default_factory=list)  # as seen in an example, with the argument it gives
    percent_is_scaled: bool = False
    unit: Unit | None = None  # the one that its docstring names


def templates_for(function: Function, docstring: str, functions: Mapping[str, Function]) -> list[Template]:
    cues = [
        _cues(p, slot, description_of(p.name, docstring))
        for p, slot in zip(function.parameters, slots_of(function), strict=True)
    ]
    summary = _ARTICLE.sub("", _VERB.sub("", re.sub(r", in .*", "", _literal(function.summary).rstrip("."))))
    name = function.name.replace("_", " ")
    heads = [name, name, name, _CLAUSE.split(summary)[0], summary, *re.findall(r"\(([\w ]{2,30})\)", summary)]
    if "_" in function.name:
        heads.append("".join(word[0] for word in name.split()))
    initials = [cue.parameter.name[0] for cue in cues]
    for cue, initial in zip(cues, initials, strict=True):
        cue.names += [initial] * (initials.count(initial) == 1 and initial != "e")
    examples = [_from_example(example, function, cues, functions) for example in function.examples]
    random = Random(function.name)
    templates = [
        Template(
            "P",
            f"the {name} of {' and '.join(f'<{cue.slot}>' for cue in cues)}".removesuffix(" of "),
            _call(function, [f"<{cue.slot}>" for cue in cues]),
        )
    ] * 8
    for text, target in examples:
        heads += _leading_words(text)
        templates += [Template("Q", variant, target) for variant in _variants(text, random, cues)]
    while len(templates) < TEMPLATES_PER_FUNCTION:
        templates.append(_composed(function, random.choice(heads), cues, random))
    return [replace(template, parsed=parse_program(template.target, functions)) for template in templates]


def _cues(parameter: Parameter, slot: str, description: str) -> Cues:
    text = _literal(description).lower()
    name, noun = parameter.name.replace("_", " "), _ARTICLE.sub("", _CLAUSE.split(text)[0]).strip()
    names = [name, name, *([noun] if noun and len(noun.split()) < 5 and not re.search(r"\d", noun) else [])]
    names += [word for word in {*name.split(), *noun.split()[-1:]} if len(word) > 3]
    names += related_words(f"{name} {noun}")
    scaled = is_fraction(text)
    units = parameter_spellings(parameter.name, description) or ["%"] * scaled
    unit = next(iter(units_named(parameter.name, description)), None)
    return Cues(parameter, slot, sorted(names), units, percent_is_scaled=scaled, unit=unit)


def _from_example(
    example: Example, function: Function, cues: list[Cues], functions: Mapping[str, Function]
) -> tuple[str, str]:
    """The example with a slot in place of each argument. It also teaches `cues` the words around them."""
    problem = f"In {function.name}, the example “{example.question}”"
    try:
        program = parse_program(example.call.replace("True", "true").replace("False", "false"), functions)
    except CuriousError as error:
        raise CuriousError(f"{problem} has a broken call. {error}") from None
    if not isinstance(program, Call) or program.name != function.name:
        raise CuriousError(f"{problem} must call {function.name}.")
    text = _literal(example.question)
    tokens = english_tokens(text, lex(text), Scope())
    places: dict[Span, tuple[Cues, str]] = {}
    arguments = []
    for cue, argument in zip(cues, program.arguments, strict=True):
        found = next(
            (
                (span, form)
                for span, form in chain(_places(argument, tokens), _in_other_units(cue, tokens))
                if not any(_overlap(span, taken) for taken in places)
            ),
            None,
        )
        if found:
            # A quantity is converted when the function is called, so the program must not scale it as well.
            is_converted = cue.unit and any(token.measure and token.span == found[0] for token in tokens)
            places[found[0]] = (cue, ("{}" if is_converted else found[1]).format(f"<{cue.slot}>"))
        is_default = call_text(argument) == cue.parameter.default or call_text(argument) + ".0" == cue.parameter.default
        constant = {"true": "1", "false": "0"}.get(call_text(argument), "?" if is_default else call_text(argument))
        arguments.append(places[found[0]][1] if found else constant)
    for (start, end), (cue, _) in sorted(places.items(), key=lambda place: place[0], reverse=True):
        text = f"{text[:start]}<{cue.slot}>{text[end:]}"
    for cue, argument_text in places.values():
        _learn_surroundings(cue, text, argument_text)
    return text, _call(function, arguments)


def _places(argument: Program, tokens: list[Token]) -> Iterator[tuple[Span, str]]:
    """Where an argument may stand in the text, and how its value follows from what is written there."""
    valued = [token for token in tokens if token.program is not None]
    yield from ((extent(token), "{}") for token in valued if token.program == argument)
    if isinstance(argument, ListOf):
        for at in range(len(valued)):
            run = valued[at : at + len(argument.items)]
            if run and tuple(token.program for token in run) == argument.items:
                yield (run[0].span[0], run[-1].span[1]), "{}"
    elif isinstance(argument, Literal) and isinstance(argument.value, str):
        yield from ((token.span, "{}") for token in tokens if token.text == argument.value)
    elif isinstance(argument, Literal) and isinstance(argument.value, fmpq):
        for scale, form in _SCALES.items():
            for token in (
                token
                for token in valued
                if token.number is not None and (scale == 100 or token.subtype is not Subtype.PERCENT)
            ):
                if token.number == argument.value * scale:
                    yield token.span, form
                elif token.number == argument.value / scale:
                    yield token.span, form.replace("division", "multiplication")


def _in_other_units(cue: Cues, tokens: list[Token]) -> Iterator[tuple[Span, str]]:
    """Quantities that convert to the parameter's unit: "5 lb" in an example whose call says 2.27."""
    for token in tokens:
        unit = unit_of(token.measure) if token.number is not None else None
        if cue.unit and unit and unit != cue.unit and unit.measures(cue.unit):
            yield token.span, "{}"


def _learn_surroundings(cue: Cues, text: str, argument: str) -> None:
    match = re.search(rf"((?:[a-z]+ ){{0,2}}(?:= ?)?)([$£€]?<{cue.slot}>)([ -]?[^<>,.?;:]*)", text, re.IGNORECASE)
    assert match is not None
    before, value = match[1].split(), match[2]
    after = list(takewhile(lambda word: word not in _LINKS, match[3].strip(" -").split()))[:3]
    # A word between two values may belong to either, so it is left out.
    if text[match.end() :].startswith("<") and len(after) == len(match[3].split()):
        after = after[: max(1, len(after) - 1)]
    if text[: match.start()].rstrip().endswith(">"):
        before = before[1:]
    known = example_spellings(after, value[0])
    if after[:1] in (["%"], ["percent"]):
        cue.percent_is_scaled = "100" in argument
    if argument == f"<{cue.slot}>" or cue.percent_is_scaled:
        cue.units += known or after[:1]
    telling = after or value[0] != "<" or set(before) - {"and", "a", "the", "with", "of", "is", "="}
    cue.fragments += [(" ".join([*before[cut:], value, *after]), argument) for cut in (0, -1) if telling]


def _leading_words(text: str) -> list[str]:
    """What an example asks for, where it opens with that: "energy of 2 kg…"."""
    opening = _ARTICLE.sub("", re.sub(r"^(?:what(?: is|'s|s)|find|calculate|compute|give me)\s+", "", text, flags=re.I))
    parts = re.split(r"(?: (?:of|for|from|with|given|at|in|on|if|when|between|to)|[,:])(?: an?| the)? [$£€]?<", opening)
    head = re.split(r" (?:for|with|given|if|when) |[,:]", parts[0])[0]
    return [head] if head != opening and "<" not in head and head.split()[0].lower() not in ("i", "if", "my") else []


def _variants(text: str, random: Random, cues: list[Cues]) -> Iterator[str]:
    """An example as it is, and with a word left out or swapped for another of its kind."""
    for _ in range(30):
        words = text.split()
        at = random.randrange(len(words))
        others = next((group for cue in cues for group in (cue.units, cue.names) if words[at] in group), [""])
        if "<" not in words[at] and random.random() < 0.6 and len(words) > 3:
            words[at] = random.choice(others)
        yield " ".join(words) + "{|}" * random.randrange(4)


def _composed(function: Function, head: str, cues: list[Cues], random: Random) -> Template:
    order = random.sample(cues, len(cues)) if random.random() < 0.55 else cues
    left_out = random.choice(cues) if cues and random.random() < 0.05 else None
    bare = order is cues and left_out is None and random.random() < 0.15
    if random.random() < TERSE_SHARE and all(cue.parameter.kind is not Kind.BOOLEAN for cue in cues):
        return _terse(function, head, cues, random)
    phrases, arguments = [], {}
    for cue in order:
        optional = cue.parameter.default is not None and random.random() < 0.5 and (not bare or cue is cues[-1])
        if cue is left_out or optional:
            arguments[cue.slot] = "?"
        else:
            shared_units = any(set(cue.units) & set(other.units) for other in cues if other is not cue)
            phrase, arguments[cue.slot] = _argument(
                cue, random, bare=bare, must_name=shared_units and order is not cues
            )
            phrases.append(phrase)
    joined = "".join(
        f"{phrase}{random.choice((', ', ', ', ' and ', ' and ', ' ', ' at ', ' with ', ' for ', ' over '))}"
        for phrase in phrases[:-1]
    ) + "".join(phrases[-1:])
    frame = random.choice(_FRAMES) if phrases else "{what is the|find the|} HEAD"
    text = frame.replace("HEAD", head).replace("THING", _THINGS).replace("ARGS", joined)
    return Template("Q", text, _call(function, [arguments[cue.slot] for cue in cues]))


def _terse(function: Function, head: str, cues: list[Cues], random: Random) -> Template:
    """Each name just before its value, in any order: "loan payment rate 5 years 30 principal 1000"."""
    sign, comma = random.choice((" ", " ", "=", " = ")), random.choice((" ", ", "))
    given = comma.join(f"{random.choice(cue.names)}{sign}<{cue.slot}>" for cue in random.sample(cues, len(cues)))
    text = f"{head}{{|,|:}} {given}" if random.random() < 0.7 else f"{given}, {head}{{?|}}"
    return Template("Q", text, _call(function, [f"<{cue.slot}>" for cue in cues]))


def _argument(cue: Cues, random: Random, *, bare: bool, must_name: bool) -> tuple[str, str]:
    """Words that give one argument, and that argument."""
    slot, name = f"<{cue.slot}>", random.choice(cue.names)
    if cue.parameter.kind is Kind.BOOLEAN:
        holds = random.random() < 0.5
        marks = ("{}", "with {}", "{} = true", "{} yes") if holds else ("not {}", "without {}", "{} = false", "no {}")
        return random.choice(marks).format(name), str(int(holds))
    if cue.fragments and not bare and random.random() < 0.25:
        return random.choice(cue.fragments)
    unit = random.choice(cue.units) if cue.units and random.random() < (0.3 if bare else 0.8) else ""
    value = f"{unit}{slot}" if unit in ("$", "£", "€") else f"{slot}{'' if unit == '%' else ' '}{unit}".strip()
    argument = f"division({slot}, 100)" if cue.percent_is_scaled and unit in ("%", "percent") else slot
    if unit == "th":
        return f"<nth> {name}" if random.random() < 0.3 else "<nth>", "<nth>"
    if bare or ((unit or cue.parameter.kind is Kind.LIST) and not must_name and random.random() < 0.5):
        return value, argument
    forms = (
        "{n} {v}",
        "{n} {v}",
        "{n} = {v}",
        "{n}={v}",
        "{n} is {v}",
        "a {n} of {v}",
        "the {n} is {v}",
        "{n}: {v}",
        "{v} {n}",
        "a {v} {n}",
    )
    return random.choice(forms).format(n=name, v=value), argument


def _call(function: Function, arguments: list[str]) -> str:
    return f"{function.name}({', '.join(arguments)})"


def _literal(text: str) -> str:
    """Without the characters that mean something in a template."""
    return " ".join(re.sub(r"[{}<>|@`]", " ", text).split())


def _overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]
