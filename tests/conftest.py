import json
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest
from typer.testing import CliRunner

from curious.cli.command_table import app
from curious.engine import Calculator

COMMAND = str(Path(sys.executable).with_name("curious"))

# On a busy machine, torch's threads spend minutes waiting for each other over the tests' tiny networks.
os.environ.setdefault("OMP_NUM_THREADS", "1")

# Expected dates and times are those of one zone, whatever the machine is set to.
os.environ["TZ"] = "UTC"
if hasattr(time, "tzset"):
    time.tzset()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("CURIOUS_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def calculator():
    return Calculator()


@pytest.fixture(scope="session")
def command():
    return COMMAND


@pytest.fixture(scope="session")
def curious():
    """Runs the installed command, as a user would."""

    def run(*arguments, stdin=b""):
        given = stdin.encode() if isinstance(stdin, str) else stdin
        done = subprocess.run([COMMAND, *map(str, arguments)], input=given, capture_output=True, timeout=300)
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        assert "Traceback" not in done.stderr
        done.replies = [json.loads(line) for line in done.stdout.splitlines()] if "--json" in arguments else []
        return done

    return run


@pytest.fixture(scope="session")
def in_process():
    """For commands that import torch, which is too slow to do again in every test."""
    return lambda *arguments: CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture(scope="session")
def tiny_checkpoint(tmp_path_factory, in_process):
    folder = tmp_path_factory.mktemp("tiny") / "learner"
    result = in_process("train", "learner", "--preset", "tiny", "--samples", 5000, "--out", folder)
    assert f"--checkpoint {folder}" in result.output
    return folder
