"""Weights that grow, and the recipes that train them."""

import json
from dataclasses import replace

import pytest
import torch

from curious.engine import Calculator, CuriousError
from curious.engine.learner.checkpoint import Checkpoint
from curious.engine.learner.config import PRESETS
from curious.engine.learner.model.layers import CategoryAndTaskEncoder
from curious.engine.learner.model.network import embedders, new_learner
from curious.engine.learner.model.torch_runtime import TorchRuntime
from curious.engine.learner.outputs import describe
from curious.engine.learner.search import search
from curious.engine.learner.vocabulary import Vocabulary
from curious.engine.training import precision
from curious.engine.training.data.bank import read_bank
from curious.engine.training.data.generator import Generator, new_vocabulary
from curious.engine.training.learner.growth import grown
from curious.engine.training.learner.recipe import Recipe, read_recipe
from curious.engine.training.learner.trainee import LearnerTrainee
from curious.functions import REGISTRY

CPU = torch.device("cpu")


def readings(learner, samples):
    prompts = [learner.prompts(sample.prompt.task, sample.prompt.tokens) for sample in samples]
    found = search(TorchRuntime(learner, CPU), prompts, learner.vocabulary, 2)
    return [
        (
            [(step.category, describe(step, prompt.tokens, learner.vocabulary)) for step in outputs[0].cursor.steps],
            outputs[0].probability,
        )
        if outputs
        else ([], 0.0)  # so little training leaves some programs unfinished
        for outputs, prompt in zip(found, prompts, strict=True)
    ]


def test_a_grown_network_reads_as_it_did():
    torch.manual_seed(0)
    bank = [template for template in read_bank() if template.topic == "common" or template.kind == "E"]
    full = new_vocabulary(bank)
    stored = full.to_json()
    del stored["tables"]  # as the first checkpoints were: no units, moments, tags or verdicts
    stored["functions"] = {
        name: kinds for name, kinds in reversed(stored["functions"].items()) if REGISTRY[name].from_thesis
    }
    small = replace(Vocabulary.from_json(stored), words=full.words[::2], constants=full.constants[2:-9])
    old = new_learner(PRESETS["tiny"], small, [REGISTRY[f.name] for f in small.functions], [t.text for t in bank])
    generator = Generator(bank, [], old.prompts, seed=0)
    trainee = LearnerTrainee(old, lambda _: lambda: generator.sample({"common": 1}), [], CPU, 0, Recipe(rate=4))
    for step in range(80):
        trainee.step(0.02 + step / 82)
    samples = [generator.sample({"common": 1}) for _ in range(120)]
    before = readings(old, samples)

    new = grown(old, full, REGISTRY, embedders(old.config, old.encoder.transformer, old.prompts.tokenizer))

    assert new.decoder.verdicts is not None and len(new.vocabulary.pointers) > len(small.pointers)
    confident = [(was, now) for was, now in zip(before, readings(new, samples), strict=True) if was[1] > 0.6]
    assert len(confident) >= 10
    assert [now[0] for _, now in confident] == [was[0] for was, _ in confident]


def test_an_axis_with_more_than_ten_rows_has_waves_of_its_own():
    encoder = CategoryAndTaskEncoder(64, [12, 9, 10, 4])
    signals = encoder(torch.tensor([[kind, subtype, 0, 0] for kind in range(12) for subtype in range(9)]))
    assert len(signals.round(decimals=4).unique(dim=0)) == 12 * 9


def test_start_follows_a_recipe_and_records_the_ancestry(tiny_checkpoint, in_process, tmp_path):
    recipe = tmp_path / "recipe.toml"
    recipe.write_text("average = 0.5\nanchor = 0.01\n[mixture]\nstory = 0\n[sure]\nquestion = 1.5\n")
    arguments = ("--start", tiny_checkpoint, "--recipe", recipe, "--samples", 200, "--out", tmp_path / "grown")
    assert "could not be used" in in_process("train", "learner", *arguments).output
    stored = json.loads((tmp_path / "grown" / "config.json").read_text(encoding="utf-8"))
    assert stored["ancestors"] == [Checkpoint.find(tiny_checkpoint).settings["fingerprint"]]
    assert Calculator(checkpoint=tmp_path / "grown").reader.calibration.sure == {"question": 1.5}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("speed = 2", "no setting speed"),
        ("[mixture]\npoems = 1", "mixture.poems"),
        ("rate = 'x'", "number"),
        ("=", "TOML"),
    ],
)
def test_a_bad_recipe_is_refused_by_name(text, cause, tmp_path):
    (tmp_path / "bad.toml").write_text(text)
    with pytest.raises(CuriousError, match=cause):
        read_recipe(str(tmp_path / "bad.toml"))


@pytest.mark.parametrize(("has_hardware", "dtype"), [(True, torch.bfloat16), (False, torch.float32)])
def test_muon_uses_bfloat16_only_on_its_hardware(has_hardware, dtype, monkeypatch):
    monkeypatch.setattr(precision, "has_bfloat16", lambda _: has_hardware)
    direction = precision.orthogonalised(torch.randn(24, 8, generator=torch.Generator().manual_seed(0)))
    assert direction.dtype == dtype
    assert all(0.6 < value < 1.3 for value in torch.linalg.svdvals(direction.float()))
