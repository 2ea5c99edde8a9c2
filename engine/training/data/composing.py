"""Nested questions, put together from phrases only in ways that leave one reading."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from random import Random

from curious.engine.language.program import Call, Hole, Program, call, substitute, walk
from curious.engine.training.data.bank import Template
from curious.engine.training.data.filling import LIST_SLOTS, SLOT, STRING_SLOTS, WHOLE_SLOTS, Draft, Filler
from curious.functions import REGISTRY, Function, Kind

_SUMS = {"addition": ("plus", "plus", "+"), "subtraction": ("minus", "minus", "-", "take away")}
_PRODUCTS = {"multiplication": ("times", "times", "multiplied by", "x", "*"), "division": ("divided by", "over", "/")}
_SUFFIXES = {"squared": "square", "cubed": "cube", "factorial": "factorial"}
_JOINS = (", then ", ", then ", " then ", " and then ", ", and ", ". Then ", ". Now ", ", ", " and ")
_COMMON = frozenset(
    (
        "addition subtraction multiplication division square_root square cube cube_root factorial gcd lcm mean median "
        "sum absolute exponentiation max_value min_value modulus round"
    ).split()
)
# What follows the slot in these phrases applies to all of it: "is the sum of 3 and 4 prime".
_WHOLE_PHRASE = frozenset({"round", "floor", "ceil", "decimal_to_binary"})
_OPERATOR_AHEAD = re.compile(r" (plus|minus|times|divided|multiplied|raised|squared|cubed|over|to the|less|mod)")


class Composer:
    def __init__(
        self, templates: Sequence[Template], random: Random, functions: Mapping[str, Function] = REGISTRY
    ) -> None:
        self.random, self.functions = random, functions
        self.steps = [template for template in templates if template.kind == "T"]
        self.phrases: dict[str, list[Template]] = defaultdict(list)
        self.outer: dict[str, list[Template]] = defaultdict(list)
        for template in templates:
            if template.kind in "PEQ" and (name := _plain_call(template.program)) in functions:
                copies = 4 if template.kind == "E" else 1
                if template.kind != "Q" and template.text.startswith("the ") and template.text.endswith(">"):
                    self.phrases[name] += [template] * copies
                if template.kind != "Q" or len(template.text) < 45:
                    self.outer[name] += [template] * copies

    def nested(self, filler: Filler) -> tuple[Draft, bool]:
        """A question, and whether it is only a phrase that still needs a lead-in."""
        roll = self.random.random()
        if roll < 0.22:
            return self._chain(filler), True
        if roll < 0.5 and self.steps:
            return self._steps(filler), False
        while True:
            template = self._pick(self.outer, tuple(Kind))
            draft = self._nest(template, filler, depth=self.random.choice((1, 1, 1, 2)))
            if sum(isinstance(node, Call) for node in walk(draft.program)) > 1:
                return draft, template.kind != "Q"

    def _pick(self, templates: Mapping[str, list[Template]], kinds: Sequence[Kind]) -> Template:
        names = [name for name in templates if self.functions[name].returns in kinds]
        weights = [8 if name in _COMMON or name not in REGISTRY else 0.3 if len(name) > 22 else 1 for name in names]
        return self.random.choice(templates[self.random.choices(names, weights)[0]])

    def _phrase(self, kinds: Sequence[Kind], filler: Filler, depth: int) -> Draft:
        return self._nest(self._pick(self.phrases, kinds), filler, depth)

    def _nest(self, template: Template, filler: Filler, depth: int) -> Draft:
        text = filler.choose(template.text)
        given: dict[str, Draft] = {}
        slots = list(SLOT.finditer(text))
        for slot in self.random.sample(slots, len(slots)) if depth else ():
            if self._takes_phrase(template, text, slot) and (not given or self.random.random() < 0.4):
                name = slot[1]
                kinds = [Kind.LIST] if name in LIST_SLOTS else [Kind.INTEGER]
                kinds += [Kind.NUMBER] * (
                    name not in LIST_SLOTS and (name not in WHOLE_SLOTS or self.random.random() < 0.6)
                )
                given[name] = self._phrase(kinds, filler, depth - 1)
        return filler.fill(text, template.program, given)

    def _takes_phrase(self, template: Template, text: str, slot: re.Match[str]) -> bool:
        before, after = text[: slot.start()], text[slot.end() :]
        if (
            slot[1] in (*STRING_SLOTS, "bin", "nth")
            or slot.lastindex != 1
            or not before.endswith(" ")
            or text.count(slot[0]) > 1
        ):
            return False
        if after.strip("?. ") == "":
            return True
        name = _plain_call(template.program)
        if name in _WHOLE_PHRASE or self.functions[name].returns is Kind.BOOLEAN:
            return after.startswith(" ") and "<" not in after
        # An explanation always names its operator last, so its phrases can be told apart wherever they stand.
        return template.kind == "E" or (
            text.startswith("the ") and after.startswith(" and ") and not _OPERATOR_AHEAD.search(after)
        )

    def _chain(self, filler: Filler) -> Draft:
        """Spoken arithmetic under the usual precedence."""
        first = self._operand(filler, last=False)
        text, term = first.text, first.program
        total: tuple[str, Program] | None = None
        count = self.random.choice((1, 2, 2, 2, 3, 3, 4))
        for position in range(1, count + 1):
            name, words = self.random.choice([*_SUMS.items(), *_PRODUCTS.items()])
            operand = self._operand(filler, last=position == count)
            text += f" {self.random.choice(words)} {operand.text}"
            if name in _PRODUCTS:
                term = call(name, term, operand.program)
            else:
                total, term = (name, call(*total, term) if total else term), operand.program
        return Draft(text, call(*total, term) if total else term)

    def _operand(self, filler: Filler, *, last: bool) -> Draft:
        roll = self.random.random()
        if last and roll < 0.2:
            return self._phrase((Kind.NUMBER, Kind.INTEGER), filler, depth=0)
        if roll < 0.85:
            return filler.fill("<a>", Hole("@a"))
        if roll < 0.89:
            return filler.fill("<a> to the power of <n>", call("exponentiation", Hole("@a"), Hole("@n")))
        suffix, name = self.random.choice(list(_SUFFIXES.items()))
        return filler.fill(f"<n:2..30> {suffix}", call(name, Hole("@n")))

    def _steps(self, filler: Filler) -> Draft:
        kind = Kind.LIST if self.random.random() < 0.08 else Kind.NUMBER
        if kind is Kind.NUMBER and self.random.random() < 0.35:
            draft = filler.fill(filler.choose("{take|start with|begin with|I have|starting from} <a>"), Hole("@a"))
        else:
            draft = self._phrase([kind] if kind is Kind.LIST else [kind, Kind.INTEGER], filler, depth=0)
            draft = Draft(
                filler.choose("{take|find|compute|work out|get|calculate} ") + " " + draft.text, draft.program
            )
        for _ in range(self.random.choice((1, 1, 1, 2, 2, 3))):
            name = "them" if kind is Kind.LIST else "it"
            step = self.random.choice([step for step in self.steps if f"<{name}>" in step.target] or self.steps)
            added = filler.fill(filler.choose(step.text), step.program)
            draft = Draft(
                draft.text + self.random.choice(_JOINS) + added.text, substitute(added.program, {name: draft.program})
            )
            kind = self.functions[added.program.name].returns if isinstance(added.program, Call) else kind
            if kind in (Kind.BOOLEAN, Kind.STRING):
                break
        return draft


def _plain_call(program: Program) -> str:
    """The function's name if the program is one call on slots, else nothing."""
    if not isinstance(program, Call) or not program.arguments:
        return ""
    return program.name if all(isinstance(node, Hole) and node.name != "?" for node in list(walk(program))[1:]) else ""
