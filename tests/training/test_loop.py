import errno
import os
import signal

import pytest

from curious.engine.networks.storage import SHIPPED
from curious.engine.system.errors import CuriousError
from curious.engine.system.text_files import read_lines
from curious.engine.training.loop import STATE_FILE, Budget, train


class Counter:
    def __init__(self, at_third_step=lambda: None):
        self.progress, self.at_third_step = [], at_third_step

    def step(self, progress):
        self.progress.append(progress)
        if len(self.progress) == 3:
            self.at_third_step()
        return 10, 1.0

    def validate(self):
        return {"error": 0.5}

    def state_dict(self):
        return {"progress": self.progress}

    def load_state_dict(self, state):
        self.progress = state["progress"]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_stopped_run_resumes_under_a_new_budget(tmp_path, number):
    with pytest.raises(CuriousError, match="--resume"):
        train(Counter(lambda: signal.raise_signal(number)), Budget(samples=100), tmp_path)
    counter = Counter()
    report = train(counter, Budget(samples=50), tmp_path, resume=True)
    assert counter.progress == [0, 0.1, 0.2, 0.6, 0.8]
    assert (report.samples, report.metrics) == (50, {"error": 0.5})


def test_nothing_is_overwritten(tmp_path):
    train(Counter(), Budget(samples=10), tmp_path)
    for folder, resume, cause in (
        (tmp_path, False, "already holds"),
        (tmp_path / "new", True, "no run to resume"),
        (SHIPPED / "multiplier", False, "shipped"),
    ):
        with pytest.raises(CuriousError, match=cause):
            train(Counter(), Budget(samples=10), folder, resume=resume)


def test_a_full_disk_keeps_the_earlier_state(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    train(Counter(), Budget(samples=10), tmp_path)
    before = (tmp_path / STATE_FILE).read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(CuriousError, match="No space left"):
        train(Counter(), Budget(samples=50), tmp_path, resume=True)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [before]


@pytest.mark.parametrize("kept", [0, 1, 200])
def test_a_damaged_state_is_named(tmp_path, kept):
    train(Counter(), Budget(samples=10), tmp_path)
    os.truncate(tmp_path / STATE_FILE, kept)
    with pytest.raises(CuriousError, match="damaged"):
        train(Counter(), Budget(samples=50), tmp_path, resume=True)


def test_text_files_are_utf8_with_any_line_ends(tmp_path):
    path = tmp_path / "lines.txt"
    with pytest.raises(CuriousError, match="No such file"):
        list(read_lines(path))
    path.write_bytes("π\r\nb\rc\n\nd".encode("utf-8-sig"))
    assert list(read_lines(path)) == ["π", "b", "c", "", "d"]
    for encoding in ("utf-16", "utf-16-le", "cp1252"):
        path.write_bytes("2 × 3".encode(encoding))
        with pytest.raises(CuriousError, match="UTF-8"):
            list(read_lines(path, strict=True))
