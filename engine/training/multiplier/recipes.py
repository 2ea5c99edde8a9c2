"""How each network is trained: the settings, and their presets."""

from dataclasses import asdict, dataclass
from typing import Literal

from curious.engine.multiplier.model.column import ColumnConfig
from curious.engine.multiplier.model.seq2seq import PRESETS
from curious.engine.system.errors import CuriousError

Tasks = Literal["sub-tasks", "end-to-end", "all"]


@dataclass(frozen=True)
class Seq2SeqRecipe:
    digits: int
    units: int
    empty_lines: int
    tasks: Tasks = "all"
    fixed_pairs: int = 0  # 0 draws fresh pairs for every epoch
    restricted: bool = False  # only products of up to 2n − 1 digits
    special_share: float = 0.1  # of operands made small or repetitive, which uniform ones almost never are
    batch: int = 1024
    rate: float = 3e-3
    muon: bool = True  # on the two recurrent matrices; the rest always use Adam
    decay: bool = True
    active_learning: float = 0.5  # the paper's λ
    epoch_samples: int = 102_400  # with fixed pairs, an epoch is one pass over them
    check_pairs: int = 1000  # on which each task's error is measured
    pretraining: Tasks | None = None  # the tasks of the starting checkpoint
    start: str | None = None
    seed: int = 0
    samples: int | None = 26_000_000
    minutes: float | None = None

    def __post_init__(self) -> None:
        if self.tasks == "all" and self.empty_lines == 0:
            raise CuriousError("With no empty lines, end to end looks like the first row. Use --tasks end-to-end.")


@dataclass(frozen=True)
class ColumnRecipe:
    units: int = ColumnConfig.units
    rate: float = 1e-2
    seed: int = 0
    samples: int | None = 10_000_000
    minutes: float | None = None


SEQ2SEQ_RECIPES = {
    "default": Seq2SeqRecipe(**asdict(PRESETS["paper"])),
    "paper": Seq2SeqRecipe(
        **asdict(PRESETS["paper"]),
        fixed_pairs=100_000,
        special_share=0,
        batch=10,
        rate=1e-4,
        muon=False,
        decay=False,
        samples=500 * 100_000,
    ),
    "tiny": Seq2SeqRecipe(**asdict(PRESETS["tiny"]), batch=64, epoch_samples=640, check_pairs=64, samples=6400),
}
COLUMN_RECIPES = {"default": ColumnRecipe(), "paper": ColumnRecipe(), "tiny": ColumnRecipe(units=16, samples=6400)}


def held_then_linear(progress: float) -> float:
    """The rate is held for half of the budget, then falls to zero."""
    return min(1.0, 2 * (1 - progress))
