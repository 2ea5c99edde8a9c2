"""A recipe: everything besides the data and the budget that decides what weights come out."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path

from curious.engine.learner.confidence import SURE
from curious.engine.system.errors import CuriousError
from curious.engine.system.text_files import read_lines
from curious.engine.training.data.bank import BANK
from curious.engine.training.data.generator import MIXTURE

RECIPES = Path(__file__).parents[1] / "recipes"


@dataclass(frozen=True)
class Recipe:
    rate: float = 1.0  # of the usual learning rates
    frozen_layers: int = 0  # the encoder's lowest
    batches_per_step: int = 2  # a batch holds samples of one length, so a step takes several to see several kinds
    anchor: float = 0.0  # the share of the way back to the starting weights that each step goes
    average: float = 0.0  # the share of the starting weights in the exported ones
    practice: float = 0.0  # the most of the samples that are drawn from templates which the network missed
    mixture: Mapping[str, float] = field(default_factory=dict)  # shares that differ from the usual ones
    sure: Mapping[str, float] = field(default_factory=dict)  # thresholds that differ from the usual ones


def read_recipe(name: str) -> Recipe:
    """`name` is one of the project's recipes, or the path of a TOML file."""
    path = Path(name) if name.endswith(".toml") else RECIPES / f"{name}.toml"
    try:
        written = tomllib.loads("\n".join(read_lines(path, strict=True)))
    except tomllib.TOMLDecodeError as error:
        raise CuriousError(f"{path} is not TOML: {error}.") from None
    files = [file.relative_to(BANK).as_posix() for file in BANK.rglob("*.txt")]
    tables = {"mixture": [*MIXTURE, *files], "sure": [*SURE]}
    known = {*(f.name for f in fields(Recipe)), *(f"{table}.{key}" for table in tables for key in tables[table])}
    for key, value in written.items():
        entries = {f"{key}.{k}": v for k, v in value.items()} if isinstance(value, dict) else {key: value}
        for entry, number in entries.items():
            if entry not in known - tables.keys():
                raise CuriousError(f"{path}: a recipe has no setting {entry}.")
            whole = entry in ("frozen_layers", "batches_per_step")
            if type(number) not in ((int,) if whole else (int, float)) or number < (entry == "batches_per_step"):
                raise CuriousError(f"{path}: {entry} must be a {'whole ' * whole}number, and not {number!r}.")
    return Recipe(**written)
