import json

import pytest

from curious.engine import CuriousError, Session
from curious.engine.training.learner.scoring import is_right, score_files


@pytest.mark.parametrize(
    ("question", "case", "right"),
    [
        ("1000001", {"answer": 1000000.0}, False),
        ("1000000", {"answer": 1000000.0}, True),
        ("1/3", {"answer": 0.3333333}, True),
        ("1e-15", {"answer": 2e-15}, False),
        ("10^400", {"answer": 10**400}, True),
        ("1/3", {"answer": 0.33, "places": 2}, True),
        ("1/3", {"answer": 0.34, "places": 2}, False),
        ("101", {"answer": 100, "within": 0.02}, True),
        ("10 m/s", {"answer": 36, "unit": "kilometer / hour"}, True),
        ("1 yd^2", {"answer": 9, "unit": "foot ** 2"}, True),
        ("36 kg", {"answer": 36, "unit": "kilometer / hour"}, False),
        ("1/2 + 1/4", {"answer": 0.75, "shows": "3/4"}, True),
        ("0.5 + 0.25", {"answer": 0.75, "shows": "75%"}, False),
        ("1/0", {"expect": "no-answer"}, True),
        ("1/1", {"expect": "no-answer"}, False),
        ("is_prime(2)", {"answer": 1}, False),
        ("17:00 + 45 min", {"answer": "17:45"}, True),
    ],
)
def test_cases(question, case, right):
    session = Session()
    assert is_right(session.ask(question), case, session) is right


def test_files_of_one_name_stay_apart_and_a_bad_unit_is_named(tmp_path):
    def written(folder, **case):
        (tmp_path / folder).mkdir()
        (path := tmp_path / folder / "cases.jsonl").write_text(json.dumps({"question": "1 m + 1 m", **case}))
        return path

    rows = score_files([written("a", answer=2), written("b", answer=3)], Session())
    assert [(row["right"], row["wrong"]) for row in rows] == [(100, 0), (0, 100)]
    with pytest.raises(CuriousError, match="line 1: there is no unit named blip"):
        score_files([written("c", answer=2, unit="blip")], Session())
