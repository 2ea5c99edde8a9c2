import os
import sys

import platformdirs
import pytest

from curious.engine import CuriousError
from curious.engine.networks import devices
from curious.engine.system import cores
from curious.engine.system.home import data_folder


@pytest.mark.parametrize(
    ("files", "usable"),
    [
        ({"cpu.max": "250000 100000"}, 3),
        ({"cpu.max": "max 100000"}, 100),
        ({"cpu/cpu.cfs_quota_us": "50000", "cpu/cpu.cfs_period_us": "100000"}, 1),
        ({"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, 100),
    ],
)
def test_workers_respect_a_quota_and_the_limit_of_windows(tmp_path, monkeypatch, files, usable):
    (tmp_path / "cpu").mkdir()
    for name, content in files.items():
        (tmp_path / name).write_text(content)
    monkeypatch.setattr(cores, "CONTROL_GROUP", tmp_path)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(100), raising=False)
    assert cores.usable_cores() == usable
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        assert cores.usable_cores() == 61


@pytest.mark.parametrize("shared", ["", "/srv/data"])
def test_the_data_folder_is_the_platforms(monkeypatch, shared):
    monkeypatch.delenv("CURIOUS_HOME")
    monkeypatch.setenv("XDG_DATA_HOME", shared)
    assert data_folder() == platformdirs.user_data_path("curious", appauthor=False)


@pytest.mark.parametrize(
    ("marker", "installer"),
    [("uv-receipt.toml", "uv tool install"), ("pipx_metadata.json", "pipx install"), ("pyvenv.cfg", sys.executable)],
)
def test_the_hint_for_training_names_this_environment(tmp_path, monkeypatch, marker, installer):
    (tmp_path / marker).touch()
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    monkeypatch.setattr(devices, "TRAIN_MODULES", ["a_module_that_is_missing"])
    with pytest.raises(CuriousError) as caught:
        devices.require_train_extra()
    assert installer in str(caught.value)
