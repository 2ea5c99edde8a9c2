import json
import math
import shutil
from dataclasses import replace

import pytest
import torch

from curious.engine import Calculator, CuriousError
from curious.engine.learner.checkpoint import Checkpoint
from curious.engine.learner.config import PRESETS, Architecture, Routing
from curious.engine.learner.model.export import load_learner
from curious.engine.learner.model.layers import CategoryAndTaskEncoder
from curious.engine.learner.model.network import new_learner
from curious.engine.learner.model.torch_runtime import TorchRuntime
from curious.engine.learner.reader import Reader
from curious.engine.learner.search import search
from curious.engine.networks.storage import SHIPPED
from curious.engine.training.data.bank import read_bank
from curious.engine.training.data.generator import Generator, new_vocabulary
from curious.engine.training.learner.batches import collate, score
from curious.engine.training.learner.trainee import PACES, Batches
from curious.functions import REGISTRY


@pytest.fixture(scope="module")
def bank():
    return read_bank()


@pytest.fixture(scope="module", params=list(Architecture))
def untrained(request, bank):
    torch.manual_seed(0)
    config = replace(PRESETS["tiny"], architecture=request.param, tower_blocks=2)
    learner = new_learner(config, new_vocabulary(bank), list(REGISTRY.values()), [t.text for t in bank[::40]]).eval()
    generator = Generator(bank, [], learner.prompts, seed=0)
    return learner, [generator.sample() for _ in range(12)]


def test_one_pass_equals_writing_token_by_token_so_no_future_token_leaks(untrained):
    learner, samples = untrained
    batch = collate([max(samples, key=lambda sample: len(sample.steps))], learner.vocabulary)
    prompt, cache = learner.decoder.read(learner.encoder(batch.pieces), batch.features)
    at_once = learner.decoder.write(prompt, cache, batch.steps, batch.used)
    assert batch.steps.shape[1] > 4
    for at in range(batch.steps.shape[1]):
        *alone, cache = learner.decoder.write(prompt, cache, batch.steps[:, at : at + 1], batch.used[:, at : at + 1])
        for whole, single in zip(at_once, alone, strict=False):
            torch.testing.assert_close(whole[:, at], single[:, 0], atol=1e-4, rtol=1e-4)


def test_padding_changes_nothing(untrained):
    learner, samples = untrained
    together = score(learner, collate(samples, learner.vocabulary)).loss.sum(1)
    alone = torch.cat([score(learner, collate([sample], learner.vocabulary)).loss.sum(1) for sample in samples])
    torch.testing.assert_close(together, alone, atol=1e-3, rtol=1e-4)


def test_prompts_searched_together_get_the_outputs_that_they_get_alone(untrained):
    learner, samples = untrained
    runtime, prompts = TorchRuntime(learner, torch.device("cpu")), [sample.prompt for sample in samples]
    together = search(runtime, prompts, learner.vocabulary, 3)
    assert any(together)
    for prompt, outputs in zip(prompts, together, strict=True):
        (alone,) = search(runtime, [prompt], learner.vocabulary, 3)
        assert [output.cursor.steps for output in outputs] == [output.cursor.steps for output in alone]
        assert [output.probability for output in outputs] == pytest.approx([o.probability for o in alone], rel=1e-3)


def test_even_an_untrained_network_writes_only_well_formed_calls(untrained):
    learner, samples = untrained
    reader = Reader(TorchRuntime(learner, torch.device("cpu")), learner.prompts, None)
    readings = [r for sample in samples for r in reader.pooled(sample.line, sample.prompt.tokens, REGISTRY)]
    calls = [reading.program for reading in readings if getattr(reading.program, "name", "") in REGISTRY]
    assert readings
    assert all(len(call.arguments) == len(REGISTRY[call.name].parameters) for call in calls)


@pytest.mark.parametrize(("routing", "trains_other_heads"), [(Routing.SWITCH, False), (Routing.HUB, True)])
def test_only_hub_routing_trains_heads_that_a_token_does_not_use(bank, routing, trains_other_heads):
    config = replace(PRESETS["tiny"], routing=routing)
    learner = new_learner(config, new_vocabulary(bank), list(REGISTRY.values()), ["a few words"])
    sample = Generator(bank[::20], [], learner.prompts, seed=0).sample({"decline": 1})
    score(learner, collate([sample], learner.vocabulary)).loss.sum().backward()
    assert bool(learner.decoder.function_head.weight.grad.any()) == trains_other_heads


def test_the_category_signal_is_the_thesis_formula():
    def wave(t):
        turn = 2 * math.pi * t
        return (
            math.sin(105 * turn) + 0.8 * math.cos(209 * turn) + 0.6 * math.sin(315 * turn) + 0.4 * math.cos(421 * turn)
        )

    expected = torch.tensor([wave(i / 1024) for i in range(64)])
    signal = CategoryAndTaskEncoder(64)(torch.tensor([0, 1, 2, 3]))
    torch.testing.assert_close(signal, expected / expected.abs().max(), atol=1e-4, rtol=0)


@pytest.mark.parametrize(
    "device", ["cpu", pytest.param("cuda", marks=pytest.mark.skipif(not torch.cuda.is_available(), reason="no GPU"))]
)
def test_torch_and_the_exported_graphs_agree(bank, device):
    reader = Reader.load(Checkpoint.find())
    through_torch = TorchRuntime(load_learner(Checkpoint.find()), torch.device(device))
    generator = Generator(bank, [], reader.prompts, seed=5)
    for sample in (generator.sample({"single": 4, "explain": 1, "answer": 1}) for _ in range(25)):
        graph, eager = (
            search(runtime, [sample.prompt], reader.vocabulary, 3)[0][0] for runtime in (reader.runtime, through_torch)
        )
        assert graph.probability == pytest.approx(eager.probability, abs=0.1)
        assert graph.cursor.steps == eager.cursor.steps or eager.probability < 0.6


def test_questions_read_ahead_in_a_batch_get_their_own_replies():
    def through_torch():
        calculator = Calculator()
        runtime = TorchRuntime(load_learner(Checkpoint.find()), torch.device("cpu"))
        calculator.reader = replace(calculator.reader, runtime=runtime)
        return calculator

    story = "Nia packs 130 eggs into cartons of 12. How many eggs are left over?"
    questions = ["half of 9", "1/0", story, "", "2+2", "mean of 100,200,300", "zq " * 190, "what is 7 squared"]
    alone = through_torch()
    assert [reply.text for reply in through_torch().ask_all(questions)] == [alone.ask(q).text for q in questions]


@pytest.mark.skipif(torch.cuda.is_available(), reason="has a GPU")
def test_cuda_without_a_gpu_says_so():
    assert "no GPU" in Calculator(device="cuda").ask("half of 9").text


def test_a_trained_checkpoint_has_learned_and_answers(tiny_checkpoint, in_process):
    rows = in_process("eval", "learner", "--checkpoint", tiny_checkpoint, "--samples", 20, "--json").output.splitlines()
    tasks = {row["task"]: row for row in map(json.loads, rows)}
    assert list(tasks) == ["ask", "explain", "rewrite", "answer"]
    assert tasks["ask"]["perplexity"] < 30
    assert Calculator(checkpoint=tiny_checkpoint).ask("add 2 and 9").predictions


def test_the_workers_that_feed_a_gpu_keep_giving_batches(untrained, bank):
    learner, _ = untrained
    batches = Batches(
        lambda seed: Generator(bank, [], learner.prompts, seed).sample, 0, learner.vocabulary, PACES["cpu"]
    )
    loader = batches.in_workers()
    assert all(score(learner, next(loader)).loss.isfinite().all() for _ in range(3))


def test_a_run_resumes_but_is_never_overwritten(tiny_checkpoint, in_process, tmp_path):
    folder = shutil.copytree(tiny_checkpoint, tmp_path / "run")
    with pytest.raises(CuriousError, match="already holds a run"):
        in_process("train", "learner", "--preset", "tiny", "--out", folder)
    before = torch.load(folder / "training.pt")
    rows = tmp_path / "rows.jsonl"
    rows.write_bytes(b'\xef\xbb\xbf{"question": "add 2 to 9", "program": "addition(2, 9)"}\r\n\r\n')
    in_process("train", "learner", "--out", folder, "--resume", "--samples", before["samples"] + 1, "--data", rows)
    assert torch.load(folder / "training.pt")["trainee"]["steps"] == before["trainee"]["steps"] + 1


def test_the_shipped_weights_are_never_trained_over(in_process):
    with pytest.raises(CuriousError, match="shipped"):
        in_process("train", "learner", "--out", SHIPPED / "learner", "--resume")


def test_the_vanilla_baseline_trains_exports_and_answers(in_process, tmp_path):
    in_process(
        "train", "learner", "--preset", "tiny", "--architecture", "vanilla", "--samples", 2000, "--out", tmp_path
    )
    assert Calculator(checkpoint=tmp_path).ask("add 2 and 9").predictions


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "holds no cases"),
        ("{", "line 1: not one JSON"),
        ('{"question": "x"}', '"program"'),
        ('{"question": "x", "program": "gcd(1)"}', "2 arguments"),
    ],
)
def test_a_bad_training_row_is_named(in_process, tmp_path, line, cause):
    (tmp_path / "rows.jsonl").write_text(line)
    with pytest.raises(CuriousError, match=cause):
        in_process("train", "learner", "--preset", "tiny", "--data", tmp_path / "rows.jsonl")


def test_case_files_are_scored(curious, tmp_path):
    cases = [
        {"question": "9 / 2", "answer": 4.5},
        {"question": "1+1", "answer": 3},
        {"question": "1/0", "expect": "error"},
    ]
    cases.append({"turns": [{"say": "ans", "expect": "answer", "answer": 7}]})
    (tmp_path / "mine.jsonl").write_text("\n".join(map(json.dumps, cases)))
    done = curious("eval", "learner", tmp_path / "mine.jsonl", "--json")
    assert done.replies == [{"file": "mine", "cases": 4, "right": 50, "sure": 25, "wrong": 25}]
