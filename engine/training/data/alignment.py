"""Writes a known program, or a known sentence, as the steps that the network should take."""

from collections.abc import Sequence

from flint import fmpq

from curious.engine.evaluation.evaluator import evaluate
from curious.engine.language.program import AGAIN, DECLINE, Call, Hole, ListOf, Literal, Program, Span, call, walk
from curious.engine.learner.grammar import WANT_OF_KIND, takes_a_list
from curious.engine.learner.inflection import ENDINGS
from curious.engine.learner.outputs import extent
from curious.engine.learner.vocabulary import POINTERS, Category, Step, Vocabulary, Want
from curious.engine.parsing.tokens import Subtype, Tag, Token, Type
from curious.engine.system.errors import CuriousError
from curious.engine.training.data.filling import AS_PARSED
from curious.functions.values.showing import same

_COMMUTATIVE = ("addition", "multiplication")


class UnalignedError(Exception):
    """The target uses something that is neither in the prompt nor in the vocabulary."""


class Aligner:
    """A literal with a span is matched by its place in the text; one without, by its value."""

    def __init__(
        self,
        tokens: Sequence[Token],
        vocabulary: Vocabulary,
        slots: Sequence[Span] = (),
        *,
        in_text_order: bool = False,
    ) -> None:
        """`slots` are places in the text whose numbers equal a constant only by chance."""
        self.tokens, self.vocabulary = tokens, vocabulary
        self.valued = [(at, token) for at, token in enumerate(tokens) if token.program is not None]
        self.free = [(at, t) for at, t in self.valued if not any(_within(t.span, slot) for slot in slots)]
        self.taken: set[int] = set()
        self.in_text_order = in_text_order

    def program(self, node: Program, want: Want = Want.PROGRAM) -> list[Step]:
        if isinstance(node, Hole) and node.name == AS_PARSED and node.span:
            return [self._as_parsed(node.span)]
        node = self._with_spelled_fraction(node)
        if (at := self._token_for(node)) is not None:
            self.taken.add(at)
            is_list, is_number = (
                self.tokens[at].type is Type.LIST,
                self.tokens[at].is_numeric and want is not Want.STRING,
            )
            return [Step(Category.LIST if is_list else Category.NUMBER if is_number else Category.STRING, at)]
        if isinstance(node, Literal):
            return self._literal(node)
        if isinstance(node, ListOf):
            items = [step for item in node.items for step in self.program(item, Want.NUMBER)]
            return [Step(Category.OPEN_LIST), *items, Step(Category.CLOSE_LIST)]
        if isinstance(node, Hole):
            if node.name != "?":
                raise UnalignedError(node.name)
            return [Step(Category.MISSING)]
        assert isinstance(node, Call)
        if node.name == DECLINE:
            return [Step(Category.DECLINE)]
        if node.name == AGAIN:
            return [Step(Category.AGAIN), *self.program(node.arguments[0], Want.NEW_ARGUMENT)]
        if node.name not in self.vocabulary.function_ids:
            raise UnalignedError(node.name)
        function = Step(Category.FUNCTION, self.vocabulary.function_ids[node.name])
        if takes_a_list(node.name) and isinstance(listed := node.arguments[0], ListOf):
            steps = self.program(listed)
            return [function, *steps] if len(steps) == 1 else [function] * (len(listed.items) - 1) + steps[1:-1]
        if self.in_text_order and node.name in _COMMUTATIVE:
            terms = sorted(
                (self.program(term, Want.NUMBER) for term in self._terms(node, node.name)), key=_first_pointer
            )
            return [function] * (len(terms) - 1) + [step for term in terms for step in term]
        kinds = self.vocabulary.functions[function.choice].parameters
        arguments = (self.program(a, WANT_OF_KIND[kind]) for a, kind in zip(node.arguments, kinds, strict=True))
        return [function, *(step for argument in arguments for step in argument)]

    def prose(self, words: Sequence[str]) -> list[Step]:
        """Words are copied where the prompt has them, `#` is the result, and the rest come from the vocabulary."""
        known = [token.text.lower() for token in self.tokens]
        steps, last = [], -1
        for word in map(str.lower, words):
            forms = [(at, "") for at, text in enumerate(known) if text == word]
            if not forms and word not in self.vocabulary.words:
                forms = [
                    (at, e) for at, text in enumerate(known) for e, inflect in ENDINGS.items() if inflect(text) == word
                ]
            if word == "#":
                steps.append(Step(Category.RESULT))
            elif forms:
                last, ending = min(forms, key=lambda form: (form[0] <= last, form[0]))
                steps += [Step(Category.COPY, last), *([self._word(ending)] if ending else [])]
            else:
                steps.append(self._word(word))
        return [*steps, Step(Category.END)]

    def _as_parsed(self, span: Span) -> Step:
        """The one token that stands for all of a typed slot's text."""
        inside = [(at, token) for at, token in enumerate(self.tokens) if _within(token.span, span)]
        heads = [(at, t) for at, t in inside if t.tag not in (Tag.PART, Tag.UNIT_PART) and (t.measure or t.program)]
        heads = [(at, token) for at, token in heads if token.text == "/"] or heads
        if len(heads) == 1:
            at, token = heads[0]
            rest = [other for _, other in inside if other.is_word and other.tag is Tag.NONE]
            if token.symbolic or not rest:
                return Step(Category.UNIT if token.tag is Tag.UNIT else Category.NUMBER, at)
        # The unit of "one mile" has joined its number.
        before = inside[0][0] - 1 if inside and not heads else -1
        if before >= 0 and self.tokens[before].tag is Tag.QUANTITY and self.tokens[before].number == 1:
            return Step(Category.NUMBER, before)
        raise UnalignedError(f"the parser does not take “{' '.join(token.text for _, token in inside)}” as one value")

    def _with_spelled_fraction(self, node: Program) -> Program:
        """Where the text says "two thirds", x × 2 ÷ 3 becomes that token times x, so it is always read one way."""
        for _, token in self.free:
            if token.subtype is not Subtype.FRACTION or token.number is None or token.program is None:
                continue
            top, bottom = Literal(fmpq(token.number.p)), Literal(fmpq(token.number.q))
            if isinstance(node, Literal) and node.span is None and node == token.program:
                return token.program
            whole = _without(_without(node, "division", bottom), "multiplication", top)
            whole = whole or _without(_without(node, "multiplication", top), "division", bottom)
            if whole and whole != top:
                return call("multiplication", token.program, whole)
        return node

    def _word(self, word: str) -> Step:
        if word not in self.vocabulary.words:
            raise UnalignedError(word)
        return Step(Category.WORD, self.vocabulary.words.index(word))

    def _terms(self, node: Program, name: str) -> list[Program]:
        if isinstance(node, Call) and node.name == name:
            return [term for argument in node.arguments for term in self._terms(argument, name)]
        return [node]

    def _token_for(self, node: Program) -> int | None:
        """The one token that stands for all of this node."""
        if isinstance(node, Hole):
            return next((at for at, token in self.valued if token.program == node), None)
        spans = [part.span for part in walk(node) if part.span]
        if not spans:
            return self._token_by_value(node)
        covered = (min(span[0] for span in spans), max(span[1] for span in spans))
        # First, or the 10 of "100/10" would be taken for the whole fraction, which has its value.
        if own := [at for at, token in self.valued if extent(token) in spans]:
            return own[0] if isinstance(node, Literal) else None
        as_parsed = isinstance(node, ListOf) and all(item == Hole(AS_PARSED) for item in node.items)
        for at, token in self.valued:
            alike = isinstance(node, ListOf) == isinstance(token.program, ListOf)
            if as_parsed and alike and _within(covered, token.span):
                return at
            if token.program and alike and _within(covered, extent(token)) and _equal(node, token.program):
                return at
        return None

    def _token_by_value(self, node: Program) -> int | None:
        if isinstance(node, Literal):
            is_constant = node.value in self.vocabulary.constant_values
            equal = [at for at, token in self.free if token.program == node and not (token.incidental and is_constant)]
        else:
            whole = (token for token in self.free if token[1].subtype is Subtype.FRACTION)
            literals = isinstance(node, Call) and node.arguments and all(isinstance(a, Literal) for a in node.arguments)
            equal = [at for at, token in whole if literals and token.program and _equal(node, token.program)]
            equal += [at for at, t in self.free if t.type is Type.EXPRESSION and t.program and _equal(node, t.program)]
            equal += [at for at, token in self.free if isinstance(node, ListOf) and token.program == node]
        return min(equal, key=lambda at: at in self.taken, default=None)

    def _literal(self, node: Literal) -> list[Step]:
        if isinstance(node.value, str):
            inside = [at for at, token in enumerate(self.tokens) if node.span and _within(token.span, node.span)]
            inside = (
                inside if node.span else [at for at, token in enumerate(self.tokens) if token.text == node.value][:1]
            )
            if not inside or (
                node.span and (self.tokens[inside[0]].span[0], self.tokens[inside[-1]].span[1]) != node.span
            ):
                raise UnalignedError(node.value)
            ends = [Step(Category.STRING, inside[0]), Step(Category.STRING, inside[-1])]
            return ends[:1] if len(inside) == 1 else [Step(Category.PHRASE), *ends]
        if node.span is None and isinstance(node.value, fmpq):
            if any(token.subtype is Subtype.PERCENT and token.number == node.value * 100 for _, token in self.free):
                return self.program(call("division", Literal(node.value * 100), 100))
            if node.value in self.vocabulary.constant_values:
                return [Step(Category.CONSTANT, self.vocabulary.constant_values.index(node.value))]
        raise UnalignedError(str(node.value))


def _without(node: Program | None, name: str, constant: Literal) -> Program | None:
    """The x of `name(x, constant)`, or None if the node is something else."""
    if name == "multiplication" and constant.value == 1:
        return node
    if not isinstance(node, Call) or node.name != name:
        return None
    orders = (node.arguments, node.arguments[::-1]) if name in _COMMUTATIVE else (node.arguments,)
    return next((x for x, other in orders if other == constant and other.span is None), None)


def _within(inner: Span, outer: Span) -> bool:
    return outer[0] <= inner[0] < inner[1] <= outer[1]


def _equal(one: Program, other: Program) -> bool:
    if one == other or (isinstance(one, Literal) and isinstance(other, Literal)):
        return one == other
    try:
        return same(evaluate(one, long_work=False).value, evaluate(other, long_work=False).value)
    except CuriousError:
        return False


def _first_pointer(steps: list[Step]) -> float:
    return min((step.choice for step in steps if step.category in POINTERS), default=float("inf"))
