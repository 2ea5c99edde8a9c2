"""setuptools leaves out of the wheel, in silence, whatever pyproject.toml does not list."""

import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[1]
SETUP = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["setuptools"]
FILES = {
    path
    for folder in SETUP["package-dir"].values()
    for path in (ROOT / folder).rglob("*")
    if path.is_file() and "__pycache__" not in path.parts and not path.name.startswith(".")
}


def folder_of(package):
    return ROOT.joinpath(*package.split(".")[1:])


def test_every_package_is_listed():
    assert set(map(folder_of, SETUP["packages"])) == {path.parent for path in FILES if path.suffix == ".py"}


def test_every_data_file_is_listed():
    listed = {
        path
        for package, patterns in SETUP["package-data"].items()
        for pattern in patterns
        for path in folder_of(package).glob(pattern)
    }
    assert {path for path in FILES if path.suffix != ".py"} <= listed
