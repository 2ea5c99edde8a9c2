import json
import random
import shutil
from decimal import Decimal

import numpy as np
import pytest
import safetensors.numpy

from curious.engine.multiplier import Multiplier, multiply
from curious.engine.multiplier.operands import split_lines
from curious.engine.networks.storage import SHIPPED
from curious.engine.system.errors import CuriousError
from curious.engine.training.multiplier.evaluation import evaluate, paper_row
from curious.engine.training.multiplier.pairs import held_out_pairs, special_pairs


def lines(result):
    return [(step.kind, step.carry, step.result) for step in result.steps]


@pytest.fixture(scope="module")
def sevens(tmp_path_factory):
    """A checkpoint whose networks write 7 for every result digit."""
    folder = shutil.copytree(SHIPPED / "multiplier", tmp_path_factory.mktemp("damaged") / "multiplier")
    for network, index in (("seq2seq", 11 + 7), ("column", 10 + 7)):
        weights = safetensors.numpy.load((folder / f"{network}.safetensors").read_bytes())
        weights["head.bias"] = np.where(np.arange(len(weights["head.bias"])) == index, 6e4, weights["head.bias"])
        safetensors.numpy.save_file(weights, folder / f"{network}.safetensors")
    config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
    del config["checksums"]
    (folder / "config.json").write_text(json.dumps(config), encoding="utf-8")
    return folder


def test_figure_1_of_the_paper():
    assert lines(multiply(23, 48)) == [("row", "0012", "0184"), ("row", "0010", "0920"), ("sum", "0110", "1104")]
    assert lines(multiply(23, 48, end_to_end=True)) == [("sum", "0110", "1104")]


def test_only_padding_rows_are_left_out():
    assert [step.result for step in multiply(1234, 5).steps] == ["00006170", "00006170"]
    assert [step.result for step in multiply(5, 101).steps] == ["000005", "000000", "000500", "000505"]


@pytest.mark.parametrize("lengths", [(5, 1), (1, 5), (10, 10), (11, 11), (3, 19), (20, 20), (1000, 29)])
def test_long_operands_agree_with_python(lengths):
    draw = random.Random(str(lengths)).randrange
    for a, b in ([draw(10 ** (n - 1), 10**n) for n in lengths], [10**n - 1 for n in lengths]):
        result = multiply(a, b)
        assert (result.network, result.product, result.network_product) == ("column", a * b, a * b)
        addends = 0
        for step in result.steps:
            assert step.correct
            assert len(step.carry) == len(step.result) == 2 * max(lengths)
            done = b % 10**step.rows
            assert int(step.result) == a * (done - b % 10 ** (step.rows - 1) if step.kind == "row" else done)
            assert addends <= 10
            addends = addends + 1 if step.kind == "row" else 1


@pytest.mark.parametrize(
    ("a", "b", "product"),
    [
        ("-7", "−6", 42),
        ("-7", "0", 0),
        ("1,234", "+1 000", 1234000),
        ("1,23,456", "2", 246912),
        ("1e3", "007", 7000),
        ("-1.5", ".25", "-0.375"),
        ("2.50", "40", "100"),
        ("0.0000001", "0.0000001", "0.00000000000001"),
        (Decimal("1" * 40 + ".5"), 2, "2" * 39 + "3"),
    ],
)
def test_signs_points_and_separators(a, b, product):
    reply = multiply(a, b).as_json()
    assert reply["product"] == reply["network_product"] == product


@pytest.mark.parametrize(
    ("operand", "cause"),
    [
        *((text, "not a number") for text in ("", ".", "-", "abc", "1.2.3", "2²", "nan", "e5")),
        *((text, "comma") for text in ("3,5", "0,123", "1.234,5", "12,3456")),
        *((text, "1,000 digits") for text in ("9" * 1001, "1e1000", "1e-1001", "1e" + "9" * 30)),
        (0.1, "not an exact number"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_bad_operands_name_the_cause(operand, cause):
    with pytest.raises(CuriousError, match=cause):
        multiply(operand, 2)


def test_end_to_end_stops_at_four_digits():
    with pytest.raises(CuriousError, match="up to 4 digits"):
        multiply(12345, 2, end_to_end=True)


@pytest.mark.parametrize("line", ["1,234 56", "1,234, 56", '"1,234",56', "1,234\t56", "1,234|56|", "1,234 x 56"])
def test_gaps_between_operands(line):
    assert list(split_lines(["", ";;", line])) == [(3, ["1,234", "56"])]


def test_a_bare_comma_parts_operands_only_in_a_comma_separated_file():
    assert [fields for _, fields in split_lines(["2,3", "1,234"])] == [["2", "3"], ["1", "234"]]
    assert "found 1" in str(dict(split_lines(["2 3", "1,234"]))[2])


@pytest.mark.parametrize(("line", "cause"), [("2**3", "found 1"), ("1.234;5", "thousands"), ("5;1,234", "thousands")])
def test_unclear_lines_are_not_guessed(line, cause):
    assert cause in str(dict(split_lines([line]))[1])


@pytest.mark.parametrize(("a", "end_to_end", "steps"), [(23, False, 5), (23, True, 1), (12345, False, 3)])
def test_damaged_weights_are_marked_and_never_repaired(sevens, a, end_to_end, steps):
    result = multiply(a, 48, end_to_end=end_to_end, checkpoint=sevens)
    assert result.product == a * 48
    assert result.network_product == int(result.steps[-1].result)
    assert not result.correct
    assert len(result.steps) == steps
    assert all(set(step.result) == {"7"} and len(step.result) >= 8 and not step.correct for step in result.steps)


def test_evaluation_proves_the_column_network():
    rows = {row.test: row for row in evaluate(Multiplier(), pairs=100)}
    assert (rows["every column of a row"].cases, rows["every column of a sum"].cases) == (900, 923_780)
    assert all(row.errors == 0 for row in rows.values())


def test_evaluation_counts_mistakes(sevens):
    assert next(evaluate(Multiplier(checkpoint=sevens), pairs=10)).error == 1


def test_test_pairs_are_distinct_and_held_out():
    for pairs in (held_out_pairs(4, 500), held_out_pairs(3, 500, restricted=True), special_pairs(4, 500)):
        assert len({(a, b) for a, b in pairs.tolist() if (10_000 * a + b) % 97 == 50}) == 500


def test_a_checkpoint_is_compared_with_the_paper_row_of_its_own_training():
    assert paper_row("end to end", 3, False, 3, {"tasks": "end-to-end"}) == (0.0405, "2")
    assert paper_row("end to end", 4, False, 4, {"tasks": "end-to-end", "pretraining": "sub-tasks"}) == (0.7331, "3")
    assert paper_row("end to end", 4, False, 7, {"tasks": "end-to-end", "pretraining": "all"}) == (0.0383, "4")
    assert paper_row("end to end", 2, False, 2, {"tasks": "all"}) is None
