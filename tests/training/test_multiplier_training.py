import copy
from contextlib import nullcontext
from dataclasses import replace

import numpy as np
import pytest
import torch

from curious.cli.commands.multiplier import train_multiplier
from curious.engine.multiplier import multiply
from curious.engine.multiplier.checkpoint import SavedNetworks
from curious.engine.multiplier.column_cases import row_cases
from curious.engine.multiplier.model.seq2seq import PRESETS, encode
from curious.engine.multiplier.model.weights import load_network, torch_runner
from curious.engine.multiplier.sheets import EMPTY, END, exact_steps, operand_lines
from curious.engine.multiplier.writers import Seq2SeqWriter
from curious.engine.networks.devices import Device
from curious.engine.system.errors import CuriousError
from curious.engine.training.multiplier import runs, tasks
from curious.engine.training.multiplier.recipes import COLUMN_RECIPES, SEQ2SEQ_RECIPES, ColumnRecipe
from curious.engine.training.multiplier.seq2seq_trainer import Seq2SeqTrainee

CPU = torch.device("cpu")
TINY = replace(SEQ2SEQ_RECIPES["tiny"], muon=False)


def test_encoding():
    assert encode(torch.tensor([[[3, EMPTY], [END, END]]])).tolist() == [[[0, 0, 0, 1] + [0] * 16, [1] * 20]]


def test_table_1_of_the_paper():
    sheets = tasks.make_sheets(torch.tensor([[23, 48]] * 4), digits=2)
    lines, lengths, targets = tasks.examples(sheets, torch.arange(4), PRESETS["tiny"], longest=3)

    def text(line):
        return "/".join("".join("0123456789$_"[symbol] for symbol in half.flip(0)) for half in line.T)

    figure = ["$0023/$0048", "$0012/$0184", "$0010/$0920", "$0110/$1104"]
    read = [[text(line) for line in sheet[:length]] for sheet, length in zip(lines, lengths, strict=True)]
    assert read == [figure[:1], figure[:2], figure[:3], [figure[0], "$____/$____", "$____/$____"]]
    assert [text(target) for target in targets] == [*figure[1:], figure[3]]


def test_active_learning():
    assert tasks.task_shares(torch.tensor([0.0, 0.1, 0.1, 0.6]), 0.5).tolist() == pytest.approx(
        [0.125, 0.1875, 0.1875, 0.5]
    )
    assert tasks.task_shares(torch.zeros(4), 0.5).tolist() == [0.25] * 4


def test_training_pairs_keep_their_rules():
    recipe = replace(SEQ2SEQ_RECIPES["default"], restricted=True, fixed_pairs=5000)
    fixed = tasks.fixed_pairs(recipe)
    assert len(fixed.unique(dim=0)) == 5000
    for a, b in (fixed.T, tasks.fresh_pairs(recipe, 5000, torch.Generator()).T):
        assert ((10_000 * a + b) % 97 != 50).all()
        assert (a * b < 10**7).all()


def test_the_shipped_weights_solve_the_trainer_s_tasks():
    trainee = Seq2SeqTrainee(replace(SEQ2SEQ_RECIPES["default"], epoch_samples=8, check_pairs=8), CPU)
    trainee.network = load_network(SavedNetworks.find(), "seq2seq")
    assert [error for name, error in trainee.validate().items() if name.startswith("error")] == [0] * 6


def test_a_resumed_trainee_goes_on_exactly_and_learns():
    first, second = Seq2SeqTrainee(TINY, CPU), Seq2SeqTrainee(TINY, CPU)
    losses = [first.step(0)[1] for _ in range(15)]
    second.load_state_dict(copy.deepcopy(first.state_dict()))
    later = [first.step(0)[1] for _ in range(15)]
    assert [second.step(0)[1] for _ in range(15)] == later
    assert later[-1] < 0.9 * losses[0]


def test_the_torch_runtime_writes_the_same_lines():
    checkpoint = SavedNetworks.find()
    writer, operands = Seq2SeqWriter(checkpoint, Device.CPU), operand_lines(np.array([[23, 48], [9876, 5432]]), 8)
    writer.encoder, writer.decoder = (torch_runner(checkpoint, "seq2seq", name, CPU) for name in ("encoder", "decoder"))
    assert (writer.step_by_step(operands) == exact_steps(operands)).all()
    features, targets = row_cases()
    assert (torch_runner(checkpoint, "column", "column", CPU)(features)[0].argmax(-1) == targets).all()


def test_train_then_multiply_resume_and_fine_tune(tmp_path, monkeypatch):
    monkeypatch.setenv("CURIOUS_HOME", str(tmp_path))
    folder = tmp_path / "models" / "multiplier"
    train_multiplier(preset="tiny", samples=128, device=Device.CPU)
    results = [multiply(a, 48, checkpoint=folder.parent) for a in (23, 123)]
    assert [(result.network, result.product) for result in results] == [("seq2seq", 1104), ("column", 5904)]

    with pytest.raises(CuriousError, match="already holds"):
        train_multiplier(preset="tiny")
    with pytest.raises(CuriousError, match="--digits 2"):
        train_multiplier(resume=True, digits=3)
    resumed = runs.plan(folder, ["seq2seq"], "default", {"samples": 256}, CPU, resume=True)["seq2seq"]
    assert (resumed.units, resumed.samples) == (32, 256)

    options = {"start": folder, "tasks": "end-to-end", "empty_lines": 0}
    tuned = runs.plan(tmp_path / "tuned", ["seq2seq"], "paper", options, CPU, resume=False)["seq2seq"]
    assert (tuned.digits, tuned.units, tuned.empty_lines, tuned.pretraining, tuned.batch) == (2, 32, 0, "all", 10)


@pytest.mark.parametrize(("options", "samples"), [({}, 1536), ({"samples": 1024}, 1024)])
def test_a_column_network_with_mistakes_goes_on_unless_its_budget_was_given(monkeypatch, tmp_path, options, samples):
    monkeypatch.setitem(COLUMN_RECIPES, "default", ColumnRecipe(units=4, samples=512))
    recipes = runs.plan(tmp_path, ["column"], "default", options, CPU, resume=False)
    assert runs.run(tmp_path, recipes, CPU, lambda _: nullcontext(lambda _: None))["column"].samples == samples
