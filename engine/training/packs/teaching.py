"""`curious learn`: the decoder is tuned on a user's functions, with the built-in ones replayed. The encoder stays."""

import inspect
import re
from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import torch

from curious.engine.language.program import DECLINE
from curious.engine.learner.checkpoint import Checkpoint
from curious.engine.learner.confidence import QUESTION, Calibration
from curious.engine.learner.config import EncoderUse
from curious.engine.learner.model.export import decoder_files, load_learner
from curious.engine.learner.model.network import Learner, mean_pooled
from curious.engine.learner.reader import Reader, agree
from curious.engine.learner.vocabulary import Signature
from curious.engine.networks.devices import Device, torch_device
from curious.engine.networks.export import write_checkpoint
from curious.engine.networks.storage import write_files
from curious.engine.packs.relearning import check_no_worse
from curious.engine.packs.source import Source, describe
from curious.engine.packs.store import NETWORK, SOURCE_FILE, Pack, pack_folder
from curious.engine.training.data.bank import Template, read_bank
from curious.engine.training.data.generator import MIXTURE, Generator
from curious.engine.training.data.samples import Sample
from curious.engine.training.learner.calibration import calibrate, judged
from curious.engine.training.learner.exported import input_ranges, tried_as_exported
from curious.engine.training.learner.growth import grown
from curious.engine.training.learner.recipe import Recipe
from curious.engine.training.learner.trainee import LearnerTrainee
from curious.engine.training.loop import Budget, Reporter, train
from curious.engine.training.packs.sentences import templates_for
from curious.functions import REGISTRY, Function

RATE = 0.3  # of the rates of a full run
PACK_SHARE = 45  # of every hundred parts that are replayed
KEPT_BACK_PER_FUNCTION = 40
CALIBRATION_SAMPLES_PER_MINUTE = 400
_REPLAY = MIXTURE | {"story": 10, "long story": 2, "compound": 21, "nested": 14}


class Result(NamedTuple):
    name: str
    accuracy: float
    examples: int
    advice: str


def teach(
    name: str,
    source: Source,
    *,
    minutes: float,
    device: Device = Device.AUTO,
    checkpoint: Path | None = None,
    report: Reporter = lambda _: None,
    to_match: Pack | None = None,
) -> list[Result]:
    """An earlier pack of this name is replaced only once the new one is complete, and no worse than `to_match`."""
    folder, definitions = pack_folder(name), source.definitions()
    added = {function: describe(function, definition, name) for function, definition in definitions.items()}
    functions = {**REGISTRY, **added}
    taught = {f: templates_for(added[f], inspect.getdoc(definitions[f]) or "", functions) for f in added}
    base = Checkpoint.find(checkpoint)
    write_files(folder.parent, {})
    torch.manual_seed(0)
    learner = _with_functions(load_learner(base), list(added.values()))
    bank = _replayable(_without_declines_of(read_bank(), added), learner.vocabulary.function_ids.keys() - added.keys())

    def generator(seed: int, *, held_out: bool) -> Generator:
        return Generator(bank, [], learner.prompts, seed, held_out=held_out, functions=functions, taught=taught)

    mixture = _REPLAY | dict.fromkeys(added, PACK_SHARE / 100 * sum(_REPLAY.values()) / len(added))

    def stream(seed: int) -> Callable[[], Sample]:
        seen = generator(seed, held_out=False)
        return lambda: seen.sample(mixture)

    unseen = generator(1, held_out=True)
    kept_back = {f: [unseen.sample({f: 1, "named": 1e-9}) for _ in range(KEPT_BACK_PER_FUNCTION)] for f in added}
    trainee = LearnerTrainee(learner, stream, [], torch_device(device), seed=0, recipe=Recipe(rate=RATE))
    with TemporaryDirectory(prefix=".learning-", dir=folder.parent, ignore_cleanup_errors=True) as staging:
        train(trainee, Budget(minutes), Path(staging), report=report, resumable=False)
    files = decoder_files(learner, input_ranges(learner, stream(2)))
    settings = base.settings | {"vocabulary": learner.vocabulary.to_json()}
    earlier = Calibration(**base.settings["calibration"])
    cues = _shared_cues(earlier, taught)
    questions = {group: share for group, share in mixture.items() if group in (*added, "single", "compound", "decline")}
    samples = [unseen.sample(questions) for _ in range(int(min(minutes, 3) * CALIBRATION_SAMPLES_PER_MINUTE))]

    def measure(reader: Reader) -> tuple[Calibration, list[Result]]:
        fitted = calibrate(reader, samples, cues, functions)
        return fitted, [_result(added[f], kept_back[f], reader, functions) for f in added]

    fitted, results = tried_as_exported(measure, learner.prompts, files, settings, folder.parent, base.encoder_folder)
    weights = {**earlier.weights, **{kind: found for kind, found in fitted.weights.items() if kind == QUESTION}}
    accuracy = {result.name: result.accuracy for result in results}
    if to_match:
        check_no_worse(to_match, accuracy)
    settings |= {
        "accuracy": accuracy,
        "minutes": minutes,
        "calibration": asdict(Calibration(weights, cues, earlier.sure)),
        "signatures": {f: added[f].signature for f in added},
    }
    write_checkpoint(folder, NETWORK, settings, files | {SOURCE_FILE: source.code})
    return results


def _shared_cues(earlier: Calibration, taught: Mapping[str, Sequence[Template]]) -> dict[str, list[str]]:
    """A word such as "rate" no longer says which function is meant once the pack uses it too."""
    texts = (template.text.lower() for templates in taught.values() for template in templates)
    words = {word for text in texts for word in re.findall(r"[a-z]+", text)}
    return {word: [*names, *taught] if word in words else list(names) for word, names in earlier.cues.items()}


def _with_functions(learner: Learner, added: Sequence[Function]) -> Learner:
    """The learner's own encoder reads them, so that nothing is downloaded."""
    embed, named = (
        partial(mean_pooled, learner.encoder.transformer, learner.prompts.tokenizer),
        {f.name: f for f in added},
    )
    kept = tuple(signature for signature in learner.vocabulary.functions if signature.name not in named)
    vocabulary = replace(learner.vocabulary, functions=(*kept, *map(Signature.of, added)))
    learner = grown(learner, vocabulary, {**REGISTRY, **named}, (embed, embed))
    learner.config = replace(learner.config, encoder_use=EncoderUse.FROZEN)
    return learner


def _replayable(bank: Sequence[Template], usable: Set[str]) -> list[Template]:
    """Without the built-in functions that a pack's name hides, or that older base weights never learned."""
    unusable = {word for name in REGISTRY.keys() - usable for word in (name, *REGISTRY[name].aliases)}
    return [template for template in bank if unusable.isdisjoint(re.findall(r"(\w+)\(", template.target))]


def _without_declines_of(bank: Sequence[Template], added: Mapping[str, Function]) -> list[Template]:
    """The bank teaches that "standard deviation" is to be declined, which a pack may make untrue."""
    known = {
        word
        for function in REGISTRY.values()
        for word in re.findall(r"[a-z]+", f"{function.name} {function.summary}".lower())
    }
    new = {word for f in added.values() for word in re.findall(r"[a-z]{4,}", f"{f.name} {f.summary}".lower())} - known
    new |= {name.replace("_", " ") for name in added}
    return [t for t in bank if t.target != DECLINE or not any(word in t.text.lower() for word in new)]


def _result(function: Function, samples: Sequence[Sample], reader: Reader, functions: Mapping[str, Function]) -> Result:
    verdicts = [judged(reader, sample, functions) for sample in samples]
    missed = [readings[0].program for readings, right in verdicts if not agree(readings[0], right)]
    mixed_up = sum(getattr(program, "name", "") == function.name for program in missed) * 2 > len(missed)
    advice = (
        "give each parameter its own words and unit in the docstring"
        if mixed_up
        else "say in the docstring what sets it apart"
    )
    if len(function.examples) < 3:
        advice = "add three differently worded lines under Examples:"
    return Result(function.name, 1 - len(missed) / len(samples), len(function.examples), advice)
