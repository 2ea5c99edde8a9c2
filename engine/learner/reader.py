"""A trained learner at work on its four tasks."""

from collections import OrderedDict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from curious.engine.evaluation.evaluator import MisfitError, evaluate
from curious.engine.language.program import DECLINE, Call, Program, children, is_call, walk
from curious.engine.learner.checkpoint import Checkpoint
from curious.engine.learner.checks import checked
from curious.engine.learner.confidence import Calibration
from curious.engine.learner.dimensions import has_odd_unit
from curious.engine.learner.measures import Measures
from curious.engine.learner.outputs import describe, to_program, to_prose
from curious.engine.learner.prompt import Key, Prompt, PromptEncoder, call_tokens
from curious.engine.learner.reading import Prediction, Reading, unused_numbers
from curious.engine.learner.runtime import Runtime, open_runtime
from curious.engine.learner.search import Output, search
from curious.engine.learner.sentences import asking_part, best_sentence
from curious.engine.learner.vocabulary import Category, Task, Vocabulary
from curious.engine.networks.devices import Device
from curious.engine.networks.graphs import CONFIG_FILE
from curious.engine.networks.integrity import damaged
from curious.engine.parsing.defaults import with_defaults
from curious.engine.parsing.tokens import Tag, Token
from curious.engine.system.errors import CuriousError
from curious.functions import Function, Number
from curious.functions.values.formatted import Cash
from curious.functions.values.natives import datum
from curious.functions.values.quantity import Quantity
from curious.functions.values.showing import same

BEAMS = {Task.ASK: 5, Task.ANSWER: 5, Task.REWRITE: 5, Task.EXPLAIN: 1}
REMEMBERED_PROMPTS = 2048
POOLING_SECONDS = 0.3
FEWEST_WORDS_FOR_A_SENTENCE = 12
_CONVERTING = ("convert", "convert_ingredient", "in_zone")


@dataclass(frozen=True)
class Reader:
    runtime: Runtime
    prompts: PromptEncoder
    calibration: Calibration
    _remembered: OrderedDict[Key, list[Output]] = field(default_factory=OrderedDict)

    @classmethod
    def load(cls, checkpoint: Checkpoint, device: Device = Device.AUTO) -> "Reader":
        return cls.on(open_runtime(checkpoint, device), checkpoint)

    @classmethod
    def on(cls, runtime: Runtime, checkpoint: Checkpoint) -> "Reader":
        try:
            vocabulary = Vocabulary.from_json(checkpoint.settings["vocabulary"])
            calibration = Calibration(**checkpoint.settings["calibration"])
        except (LookupError, TypeError, ValueError, AttributeError):
            raise damaged(checkpoint.decoder_folder / CONFIG_FILE, "lacks some settings") from None
        return cls(runtime, PromptEncoder(checkpoint.tokenizer(), vocabulary), calibration)

    @property
    def vocabulary(self) -> Vocabulary:
        return self.prompts.vocabulary

    def outputs(self, task: Task, tokens: Sequence[Token]) -> list[Output]:
        prompt = self.prompts(task, tokens)
        self._remember(task, [prompt])
        return self._remembered[prompt.key]

    def read_ahead(self, questions: Sequence[Sequence[Token]], *, sentences: bool) -> None:
        """Does in batches the network's work that `read` and `sentence` will ask for."""
        asked = [part for tokens in questions if sentences and (part := _to_answer(tokens))]
        for task, lines in ((Task.ASK, questions), (Task.ANSWER, asked)):
            prompts = []
            for tokens in lines:
                with suppress(CuriousError):
                    prompts.append(self.prompts(task, tokens))
            self._remember(task, prompts)

    def _remember(self, task: Task, prompts: Sequence[Prompt]) -> None:
        keyed = {prompt.key: prompt for prompt in prompts}
        if new := {key: prompt for key, prompt in keyed.items() if key not in self._remembered}:
            found = search(self.runtime, list(new.values()), self.vocabulary, BEAMS[task])
            self._remembered.update(zip(new, found, strict=True))
        for key in keyed:
            self._remembered.move_to_end(key)
        while len(self._remembered) > REMEMBERED_PROMPTS:
            self._remembered.popitem(last=False)

    def read(self, line: str, tokens: Sequence[Token], functions: Mapping[str, Function]) -> list[Reading]:
        """At least one reading, the most trusted first."""
        ranked = self.calibration.rank(self.pooled(line, tokens, functions), tokens)
        return checked(ranked, Measures(tokens, functions), lambda reading: evaluated(reading, functions))

    def pooled(self, line: str, tokens: Sequence[Token], functions: Mapping[str, Function]) -> list[Reading]:
        """The search's programs, with those of equal value counted as one; the likeliest first."""
        readings: list[Reading] = []
        measures = Measures(tokens, functions)
        for probability, cursor, odds, stray in self.outputs(Task.ASK, tokens):
            predictions = tuple(
                Prediction(step.category.name.lower(), describe(step, tokens, self.vocabulary), *chances)
                for step, chances in zip(cursor.steps, odds, strict=True)
            )
            program = measures.carried(to_program(cursor.steps, line, tokens, self.vocabulary))
            if _converts_to_itself(program):
                continue
            unused = unused_numbers(program, tokens)
            reading = evaluated(Reading(program, probability, predictions, unused=unused, stray=stray), functions)
            at = next((at for at, earlier in enumerate(readings) if agree(earlier, reading)), len(readings))
            if at == len(readings):
                readings.append(reading)
            else:
                total = readings[at].probability + probability
                if _standing(reading) > _standing(readings[at]):
                    readings[at] = reading
                readings[at].probability = total
        return sorted(readings, key=lambda reading: -reading.probability) or [Reading(Call(DECLINE, ()), 0.0, ())]

    def sentence(self, reading: Reading, tokens: Sequence[Token], digits: int) -> str:
        """The answer to a story, in the story's own words; nothing if the network's sentence fails its check."""
        asked, amount = _to_answer(tokens), reading.value
        if not (asked and reading.is_arithmetic and isinstance(amount, Number | Quantity)) or amount.sign() < 0:
            return ""
        if (steps := best_sentence(self.outputs(Task.ANSWER, asked), asked)) is None:
            return ""
        # The sentence names the unit itself wherever the question does.
        is_named = any(token.tag is Tag.UNIT for token in asked[:4])
        result = (amount.numbers()[0] if is_named else amount).brief(digits)
        text = to_prose(steps, asked, self.vocabulary, {"#": result})
        return text[0].upper() + text[1:].rstrip(".?") + "."

    def phrase(self, function: Function, arguments: Sequence[str]) -> str | None:
        """What one call computes, around the words for its arguments; None unless each of them appears."""
        if function.name not in self.vocabulary.function_ids:
            return None
        tokens = call_tokens(function)
        for output in self.outputs(Task.EXPLAIN, tokens):
            copied = {step.choice for step in output.cursor.steps if step.category is Category.COPY}
            if copied >= set(range(1, len(tokens))):
                shown = {token.text: words for token, words in zip(tokens[1:], arguments, strict=True)}
                return to_prose(output.cursor.steps, tokens, self.vocabulary, shown)
        return None

    def other_forms(self, function: Function) -> list[Program]:
        """Programs on the placeholders `@0`, `@1`… that the network takes to equal the function. Unchecked."""
        if not function.from_thesis:  # only those are taught other forms
            return []
        tokens = call_tokens(function)
        return [to_program(o.cursor.steps, "", tokens, self.vocabulary) for o in self.outputs(Task.REWRITE, tokens)]


def _to_answer(tokens: Sequence[Token]) -> list[Token]:
    return asking_part(tokens) if sum(not t.is_symbol for t in tokens) >= FEWEST_WORDS_FOR_A_SENTENCE else []


def evaluated(reading: Reading, functions: Mapping[str, Function]) -> Reading:
    reading.program = with_defaults(reading.program, functions)
    if reading.computes:
        try:
            reading.evaluation = evaluate(reading.program, functions, long_work=False, seconds=POOLING_SECONDS)
            reading.value = reading.evaluation.value
            reading.misfits = has_odd_unit(reading.program, reading.value)
        except CuriousError as error:
            reading.misfits = isinstance(error, MisfitError)
    return reading


def _converts_to_itself(program: Program) -> bool:
    """One word of the question stands for both what is given and the unit or zone that is asked for."""
    calls = (node for node in walk(program) if isinstance(node, Call) and node.name in _CONVERTING)
    ends = ((_given(node.arguments[0]), node.arguments[-1]) for node in calls)
    return any(given.span and given.span == asked.span for given, asked in ends)


def _given(amount: Program) -> Program:
    return children(amount)[-1] if is_call(amount, "at_zone") else amount


def _standing(reading: Reading) -> int:
    """Of readings that agree, one with a unit is shown before a bare number, and that before one with an odd unit."""
    return -1 if reading.misfits else isinstance(reading.value, Quantity | Cash)


def agree(one: Reading, other: Reading) -> bool:
    """Yes and no agree too often by chance to count as the same reading. A bare number agrees with its quantity."""
    if one.value is None or other.value is None or isinstance(one.value, bool):
        return one.program == other.program
    first, second = (value.value if isinstance(value, Cash) else value for value in (one.value, other.value))
    is_one_bare = all(isinstance(first, kind) or isinstance(second, kind) for kind in (Number, Quantity))
    if is_one_bare or (one.misfits != other.misfits and isinstance(first, Quantity) and isinstance(second, Quantity)):
        return datum(first).numbers()[0].same(datum(second).numbers()[0])
    return same(first, second)
