import json
import shutil
import signal
from contextlib import nullcontext
from dataclasses import replace
from xml.etree import ElementTree

import pytest
import torch

from curious.engine.multiplier.checkpoint import SavedNetworks
from curious.engine.multiplier.model.weights import load_network
from curious.engine.networks.storage import SHIPPED
from curious.engine.system.errors import CuriousError
from curious.engine.training.loop import Budget
from curious.engine.training.multiplier import experiments
from curious.engine.training.multiplier.experiments import Experiment
from curious.engine.training.multiplier.figure import MOST_POINTS, figure_3
from curious.engine.training.multiplier.seq2seq_trainer import Seq2SeqTrainee
from curious.engine.training.multiplier.tables import table_rows
from curious.engine.training.multiplier.tasks import task_shares

TINY = ("--preset", "tiny", "--fixed-pairs", 128, "--samples", 384, "--device", "cpu")
SVG = "{http://www.w3.org/2000/svg}"


def tiny(folder, **changes):
    experiment = Experiment(
        folder, "tiny", Budget(samples=384), {"fixed_pairs": 128}, None, 10_000, torch.device("cpu")
    )
    return replace(experiment, **changes)


def run(experiment, table, *names):
    """The results by name, and the rows that were trained for them."""
    trained = []

    def display(name):
        trained.append(name)
        return nullcontext(lambda _: None)

    results = experiment.run(experiment.rows(table, None, names), display)
    return {row.name: result for row, result in results.items()}, trained


def history(folder):
    return json.loads((folder / "seq2seq-run" / "history.json").read_text())["moments"]


def curves(svg):
    lines = ElementTree.fromstring(svg).iter(f"{SVG}polyline")
    return [[tuple(map(float, point.split(","))) for point in line.get("points").split()] for line in lines]


@pytest.fixture(scope="module")
def first_run(tmp_path_factory, in_process):
    folder = tmp_path_factory.mktemp("tables")
    return folder, in_process("train", "tables", 2, *TINY, "--row", "2x2", "--row", "2x2-alone", "--out", folder)


@pytest.fixture
def finished(first_run, tmp_path):
    return shutil.copytree(first_run[0], tmp_path / "tables")


def test_the_rows_are_the_paper_s():
    assert [(row.name, row.tasks, row.restricted, row.paper) for row in table_rows(2)] == [
        ("3x3", "all", False, 0.0333),
        ("3x3-alone", "end-to-end", False, 0.0405),
        ("4x4-restricted", "all", True, 0.0451),
        ("4x4-restricted-alone", "end-to-end", True, 0.3587),
        ("4x4", "all", False, 0.2334),
        ("4x4-alone", "end-to-end", False, 0.9242),
    ]
    assert [(row.base and row.base.tasks, row.paper) for row in table_rows(3)] == [
        (None, 0.2334),
        ("all", 0.0668),
        ("sub-tasks", 0.7331),
    ]
    assert [(row.empty_lines, row.base.empty_lines) for row in table_rows(4)] == [(lines, 4) for lines in range(8)]
    assert table_rows(4)[4] == table_rows(3)[1]
    assert [(row.tasks, row.restricted, row.paper) for row in table_rows(5)] == [("sub-tasks", True, 0.0031)]


def test_a_smaller_size_meets_the_paper_s_own_figure_where_it_has_one():
    rows = {row.name: (row.paper, row.paper_digits) for row in table_rows(2, digits=3)}
    assert (rows["3x3"], rows["3x3-restricted"]) == ((0.0333, 3), (0.0451, 4))


def test_rows_get_equal_budgets_and_stand_beside_the_paper(first_run):
    folder, done = first_run
    title, _, with_steps, alone, _ = done.stdout.splitlines()
    assert title == "Table 2: 384 samples a row, on 128 fixed pairs"
    assert with_steps.split()[:2] == ["2x2", "384"] and with_steps.endswith("23.34% at 4×4")
    assert alone.split()[:2] == ["2x2-alone", "384"] and alone.endswith("92.42% at 4×4")
    first, second = (SavedNetworks.find(folder / name).config["seq2seq"]["training"] for name in ("2x2", "2x2-alone"))
    assert {name for name in first if first[name] != second[name]} - {"seconds"} == {"tasks"}
    assert (first["fixed_pairs"], first["special_share"], first["muon"]) == (128, 0, True)


def test_the_figure_shows_the_errors_that_set_the_shares(first_run):
    moments = history(first_run[0] / "2x2")
    assert [moment["samples"] for moment in moments] == [0, 128, 256, 384]
    assert list(moments[0]["errors"]) == ["row 1", "row 2", "sum", "end to end"]
    shares = task_shares(torch.tensor(list(moments[2]["errors"].values())), 0.5)
    assert list(moments[3]["shares"].values()) == pytest.approx(shares.tolist())
    assert [len(curve) for curve in curves((first_run[0] / "2x2" / "figure-3.svg").read_text())] == [4] * 8


def test_a_long_run_gives_a_small_figure():
    moments = [{"samples": 1000 * i, "errors": {"sum": 1 - i / 5000}, "shares": {"sum": 0.5}} for i in range(5001)]
    svg = figure_3("a < b", moments)
    error, share = curves(svg)
    assert (len(error), error[0], error[-1]) == (MOST_POINTS, (56, 56), (510, 206))
    assert {y for _, y in share} == {339}
    assert ">5M<" in svg and len(svg) < 10_000


def test_finished_rows_are_not_trained_again(finished, in_process):
    results, trained = run(tiny(finished, pairs=50), 2, "2x2-alone", "2x2")
    assert (trained, [result.cases for result in results.values()]) == ([], [50, 50])
    done = in_process("train", "tables", 2, *TINY, "--row", "2x2", "--out", finished, "--json")
    row = json.loads(done.stdout)
    assert done.stderr == ""
    assert (row["row"], row["samples"], row["cases"], row["paper_error"]) == ("2x2", 384, 103, 0.2334)
    assert row["error"] == row["errors"] / 103


def test_an_interrupted_row_ends_as_an_unbroken_one(first_run, tmp_path, monkeypatch):
    steps, step = [], Seq2SeqTrainee.step

    def interrupted_once(trainee, progress):
        steps.append(progress)
        if len(steps) == 3:
            signal.raise_signal(signal.SIGTERM)
        return step(trainee, progress)

    monkeypatch.setattr(Seq2SeqTrainee, "step", interrupted_once)
    with pytest.raises(CuriousError, match=r"stopped at 50%.*Run the same command to go on"):
        run(tiny(tmp_path), 2, "2x2")
    run(tiny(tmp_path), 2, "2x2")
    assert len(steps) == 6
    assert history(tmp_path / "2x2") == history(first_run[0] / "2x2")
    resumed, unbroken = ((folder / "2x2" / "seq2seq.safetensors").read_bytes() for folder in (tmp_path, first_run[0]))
    assert resumed == unbroken


def test_a_run_saved_without_a_history_still_resumes(tmp_path):
    trainee = Seq2SeqTrainee(tiny(tmp_path)._recipe(table_rows(2, 2)[2]), torch.device("cpu"))
    trainee.step(0)
    trainee.load_state_dict({name: value for name, value in trainee.state_dict().items() if name != "history"})
    trainee.step(0)
    assert [moment["samples"] for moment in trainee.history] == [64]


def test_other_settings_are_refused_before_any_row_is_trained(finished):
    with pytest.raises(CuriousError, match="samples = 384, not 768"):
        run(tiny(finished, budget=Budget(samples=768)), 2)
    assert not (finished / "2x2-restricted").exists()


def test_a_row_in_other_hands_is_left_and_so_is_one_that_needs_it(tmp_path, in_process):
    with experiments._claim(tmp_path / "2x2"):
        assert run(tiny(tmp_path), 4, "2x2-empty-1") == ({"2x2-empty-1": None}, [])
        done = in_process("train", "tables", 2, *TINY, "--row", "2x2", "--row", "2x2-alone", "--out", tmp_path)
    assert ["left to another process" in line for line in done.stdout.splitlines()[2:4]] == [True, False]
    assert run(tiny(tmp_path), 4, "2x2-empty-1")[1] == ["2x2", "2x2-empty-1"]


def test_fine_tuning_starts_from_the_given_checkpoint(finished, tmp_path):
    still = tiny(tmp_path / "tuned", start=finished / "2x2", options={"fixed_pairs": 128, "rate": 0})
    assert run(still, 4, "2x2-empty-0")[1] == ["2x2-empty-0"]
    start, tuned = (SavedNetworks.find(folder) for folder in (still.start, still.folder / "2x2-empty-0"))
    assert tuned.sizes("seq2seq")["empty_lines"] == 0
    assert torch.equal(load_network(start, "seq2seq").head.weight, load_network(tuned, "seq2seq").head.weight)
    with pytest.raises(CuriousError, match="another checkpoint"):
        run(replace(still, start=None), 4, "2x2-empty-0")


def test_choices_that_make_no_row_are_refused(finished, in_process):
    shipped = tiny(finished, start=SHIPPED / "multiplier")
    assert [row.name for row in shipped.rows(3, None, [])] == ["4x4-empty-4"]
    with pytest.raises(CuriousError, match="No row of table 2"):
        shipped.rows(2, None, [])
    with pytest.raises(CuriousError, match="has 4 digits"):
        shipped.rows(4, 3, [])
    with pytest.raises(CuriousError, match="Its rows are 2x2-restricted-steps"):
        tiny(finished).rows(5, None, ["2x2"])
    assert "--samples or --minutes" in in_process("train", "tables", 2).stderr
