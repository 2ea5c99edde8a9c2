"""A seeded, endless stream of samples for all four tasks."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import Random

from flint import fmpq

from curious.engine.language.program import AGAIN, DECLINE, Call, Hole, ListOf, Program, call, substitute, walk
from curious.engine.language.scope import LAST_RESULT, Binding, Scope
from curious.engine.learner.grammar import takes_a_list
from curious.engine.learner.inflection import ENDINGS
from curious.engine.learner.prompt import PromptEncoder, call_tokens
from curious.engine.learner.reading import THEN
from curious.engine.learner.vocabulary import Signature, Task, Vocabulary
from curious.engine.parsing.english import english_tokens
from curious.engine.parsing.lexer import lex
from curious.engine.training.data import spelling, wording
from curious.engine.training.data.alignment import Aligner, UnalignedError
from curious.engine.training.data.bank import Template, is_held_out
from curious.engine.training.data.composing import Composer
from curious.engine.training.data.filling import SLOT, Draft, Filler, finish
from curious.engine.training.data.gaps import Gaps
from curious.engine.training.data.recasting import Recaster
from curious.engine.training.data.rows import Row
from curious.engine.training.data.samples import Sample, make_sample, question_sample
from curious.engine.training.data.twins import Twins
from curious.functions import REGISTRY, Function, Kind

MIXTURE = {
    **{"single": 25, "compound": 24, "nested": 8, "named": 1.2, "cut short": 0.6, "follow-up": 4, "decline": 2.5},
    **{"story": 37, "long story": 9, "given story": 5, "given long story": 6},
    **{"given question": 0.3, "given decline": 2.5},
    **{"explain": 3, "rewrite": 2.2, "answer": 3, "over a list": 0.2, "common": 5},
    **{"plain": 6, "conversions": 8, "units": 8, "dates": 9, "maths": 23, "trust": 5, "pitfalls": 1},
    **{"spoiled": 4.5, "two questions": 0.6, "lacking": 4, "revision": 3},
}
HARMLESS_SHARE, TOPIC_SHARE, GIVEN_SHARE_OF_GAPS = 0.06, 0.2, 0.35
_TRIES_FOR_A_NOUN = 6
_CALLS_IN_A_SHORT_STORY = 2
_SPOILABLE = ("single", "common", "compound", "conversions", "units", "dates", "maths", "single", "maths")
STORIES = ("story", "long story", "given story", "given long story")
_SMALL_WORDS = (
    "the a an of in on at to for by with from and than is are was were be been has have had will would can could "
    "should must there it they he she you i we that this more fewer less left each per total all times old long "
    "answer number needed takes took costs cost percent years % $ , ."
).split()
_OF_TWO = {f"{name}(<n>, <m>)" for name in REGISTRY if takes_a_list(name)}
_GROUPS = {
    "C": "common",
    "F": "follow-up",
    "E": "explain",
    "R": "rewrite",
    "A": "answer",
    "G": "revision",
}
_EARLIER = {"@it": Kind.NUMBER, "@them": Kind.LIST, "@that": Kind.STRING}
_EARLIER_BY_TOPIC = {"algebra": Kind.EXPRESSION, **dict.fromkeys(("dates", "clock", "zones"), Kind.MOMENT)}
_SLOTS_BY_KIND: dict[Kind, Sequence[str]] = {
    Kind.NUMBER: "abcde",
    Kind.INTEGER: "nmkji",
    Kind.BOOLEAN: "opqrg",
    Kind.STRING: "stuvw",
    Kind.LIST: ("xs", "ys", "zs", "us", "vs"),
}


def new_vocabulary(templates: Sequence[Template]) -> Vocabulary:
    explained = {
        word for template in templates if template.kind == "E" for word in _words(SLOT.sub("", template.text).lower())
    }
    words = sorted({*explained, *_SMALL_WORDS, *ENDINGS})
    return Vocabulary(tuple(map(Signature.of, REGISTRY.values())), tuple(words))


def slots_of(function: Function) -> list[str]:
    """A slot name for each parameter."""
    return [
        _SLOTS_BY_KIND[p.kind][[q.kind for q in function.parameters[:at]].count(p.kind)]
        for at, p in enumerate(function.parameters)
    ]


class Generator:
    """With `held_out`, it draws only on templates and rows that training never sees."""

    def __init__(
        self,
        templates: Sequence[Template],
        rows: Sequence[Row],
        encoder: PromptEncoder,
        seed: int,
        *,
        held_out: bool = False,
        functions: Mapping[str, Function] = REGISTRY,
        taught: Mapping[str, Sequence[Template]] = {},
        unusable: Counter[str] | None = None,
    ) -> None:
        """`taught` holds a pack's templates, each function's as a group of its own.

        `unusable` counts, by group, the draws that could not be aligned with their programs.
        """
        self.unusable = Counter[str]() if unusable is None else unusable
        self.encoder, self.functions, self.random = encoder, functions, Random(seed)
        # The network does not see a number's size, so only measuring needs stories whose every step comes out even.
        self.tries = 100 if held_out else 4
        self.distractors = [template.text for template in templates if template.kind == "I"]
        stories = {template.story for template in templates} | {row.question for row in rows}
        self.recast = Recaster(self.random, stories)
        self.gaps = Gaps(self.random, self.recast)
        kept = [template for template in templates if template.held_out == held_out or template.is_always_trained]
        phrases = [template for listed in taught.values() for template in listed if template.kind == "P"]
        self.composer = Composer(kept + phrases, self.random, functions)
        self.twins = Twins(kept, self.random, encoder.tokenizer.get_vocab())
        self.answerable: dict[str, list[Template]] = defaultdict(list)
        self.sources: dict[str, list[Callable[[str], Sample]]] = defaultdict(list)
        makers = {"E": self._explanation, "R": self._rewrite, "A": self._answer, "S": self._story, "U": self._story}
        for template in kept:
            if group := _group(template):
                make = partial(makers.get(template.kind, self._question), template)
                self.sources[group].append(make)
                self.sources[template.file].append(partial(_in_group, make, group))
                if template.target != DECLINE and "?" not in template.target:
                    self.answerable[group].append(template)
            if template.kind == "E" and not held_out:
                self.sources[template.domain or "single"] += [partial(self._question, template)] * 2
            if (
                template.kind == "P"
                and re.fullmatch(r"the .*[a-z] <\w+>", template.text)
                and "[" not in template.target
            ):
                self.sources["cut short"].append(partial(self._cut_short, template))
            if "<n> and <m>" in template.text and template.kind in "QP" and template.target in _OF_TWO:
                self.sources["over a list"].append(partial(self._over_a_list, template))
        for name, listed in taught.items():
            self.sources[name] = [partial(self._question, t) for t in listed if t.held_out == held_out]
        self.given_stories: list[Row] = []
        for row in rows:
            if is_held_out(row.question) == held_out:
                self.sources[group := _row_group(row)].append(partial(self._row, row))
                self.given_stories += [row] * (group in STORIES)
        nameable = (f for f in functions.values() if all(p.kind in _SLOTS_BY_KIND for p in f.parameters))
        self.sources["named"] = [partial(self._named, f) for f in nameable if f.name in encoder.vocabulary.function_ids]
        self.sources["nested"] = [self._nested]
        self.sources["revision"] += [self._revision] * (len(self.sources["revision"]) + 1)
        self.sources |= {"spoiled": [self._spoiled], "two questions": [self._two_questions], "lacking": [self._lacking]}

    def sample(self, mixture: Mapping[str, float] = MIXTURE) -> Sample:
        groups = [group for group in mixture if self.sources.get(group)]
        group = self.random.choices(groups, [mixture[group] for group in groups])[0]
        for _ in range(20):
            with suppress(UnalignedError):
                draw = partial(self.random.choice(self.sources[group]), group)
                # A given row is much the same each time, and would be learned by heart.
                return draw() if group.startswith("given") else replace(draw(), redraw=draw)
            self.unusable[group] += 1
        return self.sample({other: mixture[other] for other in groups if other != group})

    def each_once(self, group: str) -> list[Sample]:
        samples = []
        for source in self.sources.get(group, ()):
            with suppress(UnalignedError):
                samples.append(source(group))
        return samples

    def _filler(self) -> Filler:
        return Filler(self.random, self.tries)

    def _question(self, template: Template, group: str) -> Sample:
        filler = self._filler()
        draft = self._draft(template, filler)
        if self.random.random() < TOPIC_SHARE:
            draft = self.twins.with_a_topic(draft)
        if template.kind not in "FG" and self.random.random() < HARMLESS_SHARE:
            draft = self.twins.framed(draft, filler, spoiled=False)
        return self._ask(group, draft, filler, earlier=_EARLIER_BY_TOPIC.get(template.topic))

    def _draft(self, template: Template, filler: Filler) -> Draft:
        draft = filler.fill(filler.choose(template.text.replace(" // ", f" {THEN} ")), template.program)
        return self._as_question(draft, filler) if template.kind in "PCE" else draft

    def _as_question(self, phrase: Draft, filler: Filler) -> Draft:
        if phrase.text.startswith("whether"):
            return phrase
        frame = filler.choose(self.random.choice(wording.PHRASE_FRAMES))
        return Draft(wording.framed(frame, phrase.text), phrase.program)

    def _answerable(self, groups: Sequence[str] = _SPOILABLE) -> Template:
        if not (filled := [self.answerable[group] for group in groups if self.answerable[group]]):
            raise UnalignedError("no such templates")
        return self.random.choice(self.random.choice(filled))

    def _spoiled(self, group: str) -> Sample:
        filler = self._filler()
        drafts = (self._draft(self._answerable(), filler) for _ in range(_TRIES_FOR_A_NOUN))
        twin = next(filter(None, (self.twins.modified(draft, filler) for draft in drafts)), None)
        twin = twin or self.twins.framed(self._draft(self._answerable(), filler), filler, spoiled=True)
        return self._ask(group, twin, filler)

    def _two_questions(self, group: str) -> Sample:
        filler = self._filler()
        first, second = (self._draft(self._answerable(("single", "common", "maths")), filler) for _ in range(2))
        return self._ask(group, self.twins.two_questions(first, second), filler)

    def _lacking(self, group: str) -> Sample:
        filler = self._filler()
        if self.given_stories and self.random.random() < GIVEN_SHARE_OF_GAPS:
            story = self._row_retold(self.random.choice(self.given_stories))
        else:
            story = self._told(self._answerable(["story", "story", "long story"]), filler)
        return self._ask(group, self.gaps(story), filler)

    def _revision(self, group: str) -> Sample:
        filler = self._filler()
        template = self._answerable(("single", "common", "compound", "maths"))
        return self._ask(group, self.twins.revised(self._draft(template, filler), filler), filler)

    def _cut_short(self, template: Template, group: str) -> Sample:
        text, _, slot = template.text.rpartition(" <")
        filler = self._filler()
        draft = filler.fill(filler.choose(text), substitute(template.program, {slot[:-1]: Hole()}))
        return self._ask(group, draft, filler, is_phrase=True)

    def _over_a_list(self, template: Template, group: str) -> Sample:
        filler = self._filler()
        text = filler.choose(template.text)
        if text.count("<") != 2 or "<n> and <m>" not in text or re.search(r"\b(two|both|pair)\b", text):
            raise UnalignedError("worded for two numbers")
        items = [filler.mark(str(n), fmpq(n)) for n in self.random.sample(range(2, 99), self.random.randint(3, 11))]
        text = text.replace("<n> and <m>", spelling.join_list(self.random, [item.text for item in items]))
        program = call(template.target.partition("(")[0], ListOf(tuple(item.program for item in items)))
        return self._ask(group, Draft(text, program), filler, is_phrase=template.kind == "P")

    def _nested(self, group: str) -> Sample:
        filler = self._filler()
        draft, is_phrase = self.composer.nested(filler)
        return self._ask(group, draft, filler, is_phrase=is_phrase)

    def _named(self, function: Function, group: str) -> Sample:
        """A function asked for by its own name."""
        filler, slots = self._filler(), slots_of(function)
        name, listed = function.name, ", ".join(f"<{slot}>" for slot in slots)
        forms = "|".join([name, name.replace("_", " "), name.replace("_", ""), name.replace("_to_", "2")])
        spoken = f"{{{forms}}} {{of |for |on |||}}{listed.replace(', <', self.random.choice((' and <', ' <')))}"
        text = filler.choose(self.random.choice((f"{name}({listed})", spoken if slots else name)))
        draft = filler.fill(text, call(name, *(Hole(f"@{slot}") for slot in slots)))
        return self._ask(group, draft, filler, is_phrase=True)

    def _story(self, template: Template, group: str) -> Sample:
        filler = self._filler()
        return self._ask(group, self._told(template, filler), filler)

    def _told(self, template: Template, filler: Filler) -> Draft:
        story, question = self.recast(filler.choose(f"{template.story}\n{template.text}")).split("\n")
        told = wording.sentences(story.strip())
        if template.kind == "U":
            self.random.shuffle(told)
        text = self._retold(told, question.strip())
        return filler.fill(text, template.program, in_story=True)

    def _row(self, row: Row, group: str) -> Sample:
        draft = self._row_retold(row) if group in STORIES else Draft(row.question, row.program)
        return self._ask(group, draft, self._filler())

    def _row_retold(self, row: Row) -> Draft:
        *told, question = wording.sentences(self.recast(row.question))
        return Draft(self._retold(told, question), row.program)

    def _retold(self, told: list[str], question: str) -> str:
        if self.random.random() < 0.5 and (found := self.recast.look_alike(told, question)):
            told.insert(*found)
        return wording.retell(self.random, told, question, self._distractor())

    def _distractor(self) -> str:
        if not self.distractors or self.random.random() > 0.1:
            return ""
        filler = self._filler()
        return finish(filler.fill(filler.choose(self.random.choice(self.distractors)), Hole(), in_story=False))[0]

    def _ask(
        self, group: str, draft: Draft, filler: Filler, *, is_phrase: bool = False, earlier: Kind | None = None
    ) -> Sample:
        draft = self._as_question(draft, filler) if is_phrase else draft
        line, program, slots, strays = finish(Draft(wording.roughen(self.random, draft.text), draft.program))
        program, variables = self._in_conversation(program, line, filler.variables, earlier)
        scope, in_order = Scope(self.functions, variables), group in STORIES
        return question_sample(group, line, program, self.encoder, scope, slots, in_text_order=in_order, strays=strays)

    def _in_conversation(
        self, program: Program, line: str, bound: dict[str, Binding], earlier: Kind | None
    ) -> tuple[Program, dict[str, Binding]]:
        """A follow-up gets its earlier result; other questions at times get a result or variable to ignore."""
        variables = dict(bound)
        holes = {node.name for node in walk(program) if isinstance(node, Hole)}
        needed = next((name for name in _EARLIER if name in holes), None)
        roll = self.random.random()
        if needed and roll < 0.07:
            return substitute(program, {needed[1:]: Hole()}), variables
        if needed or roll < 0.22 or (isinstance(program, Call) and program.name == AGAIN and roll < 0.9):
            name = needed or self.random.choices(list(_EARLIER), (8, 1.5, 0.5))[0]
            kind = Kind.INTEGER if name == "@it" and self.random.random() < 0.6 else _EARLIER[name]
            if name == "@it" and self.random.random() < (0.7 if earlier else 0 if needed else 0.1):
                kind = earlier or Kind.MOMENT
            variables.setdefault(LAST_RESULT, Binding(Hole(name), kind))
        if "?" not in holes and self.random.random() < 0.06:
            for word in sorted(set(line.split()) & set(spelling.VARIABLES) - {LAST_RESULT})[:2]:
                variables.setdefault(word, Binding(Hole("@unused"), Kind.NUMBER))
        return program, variables

    def _explanation(self, template: Template, group: str) -> Sample:
        function, placeholders = self._on_placeholders(template.program)
        prompt = self.encoder(Task.EXPLAIN, call_tokens(function))
        words = _words(SLOT.sub(lambda slot: placeholders[slot[1]].name, template.text))
        steps = Aligner(prompt.tokens, self.encoder.vocabulary).prose(words)
        return make_sample(group, function.name, prompt, steps, self.encoder)

    def _rewrite(self, template: Template, group: str) -> Sample:
        function, placeholders = self._on_placeholders(Template("R", "", template.text).program)
        prompt = self.encoder(Task.REWRITE, call_tokens(function))
        steps = Aligner(prompt.tokens, self.encoder.vocabulary).program(substitute(template.program, placeholders))
        return make_sample(group, function.name, prompt, steps, self.encoder)

    def _on_placeholders(self, program: Program) -> tuple[Function, dict[str, Hole]]:
        assert isinstance(program, Call)
        names = [argument.name[1:] for argument in program.arguments if isinstance(argument, Hole)]
        return self.functions[program.name], {name: Hole(f"@{position}") for position, name in enumerate(names)}

    def _answer(self, template: Template, group: str) -> Sample:
        filler = self._filler()
        both = filler.fill(filler.choose(f"{template.text}\n{template.target}"), Hole(), in_story=True)
        question, answer = finish(both)[0].split("\n")
        question = question.strip().rstrip("?" * (self.random.random() < 0.2))
        prompt = self.encoder(Task.ANSWER, english_tokens(question, lex(question), Scope()))
        words = [token.text for token in english_tokens(answer, lex(answer), Scope())]
        return make_sample(
            group, question, prompt, Aligner(prompt.tokens, self.encoder.vocabulary).prose(words), self.encoder
        )


def _in_group(make: Callable[[str], Sample], group: str, _file: str) -> Sample:
    return make(group)


def _words(phrase: str) -> list[str]:
    return phrase.replace(",", " ,").split()


def _group(template: Template) -> str:
    if template.kind in "SU":
        return "long story" if template.target.count("(") > _CALLS_IN_A_SHORT_STORY else "story"
    if template.kind not in "QP":
        return _GROUPS.get(template.kind, "")
    if template.domain:
        return template.topic if template.topic in MIXTURE else template.domain
    if template.target == DECLINE:
        return "decline"
    return "single" if template.target.count("(") < 2 else "compound"


def _row_group(row: Row) -> str:
    if row.program == Call(DECLINE, ()):
        return "given decline"
    if len(row.question) < 80 and len(wording.sentences(row.question)) == 1:
        return "given question"
    calls = sum(isinstance(node, Call) for node in walk(row.program))
    return "given long story" if calls > _CALLS_IN_A_SHORT_STORY else "given story"
