"""Answering leaves no trace outside the data folder."""

import os
import subprocess
import sys

import pytest

QUESTION = "area of a circle with radius 3"


@pytest.mark.parametrize("way", ["command", "workers", "python"])
def test_answering_writes_nothing_outside_the_data_folder(way, command, tmp_path):
    outside = tmp_path / "outside"
    outside.mkdir()
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("ORT_", "XDG_", "CI"))}
    arguments = {
        "command": [command, "ask", QUESTION],
        "workers": [command, "ask", "--file", "-"],
        "python": [sys.executable, "-c", f"from curious.engine import ask; print(ask({QUESTION!r}).text)"],
    }[way]
    done = subprocess.run(
        arguments,
        input=f"{QUESTION}\n" * 150,
        capture_output=True,
        encoding="utf-8",
        cwd=outside,
        env=inherited | {"HOME": str(outside), "TMPDIR": str(outside)},
    )
    assert "28.27" in done.stdout
    assert list(outside.rglob("*")) == []
