"""The paper's n + 2 tasks, and their training data, made on the training device.

Tasks 0 to n − 1 are the rows, n is their sum, and n + 1 is the whole multiplication end to end.
"""

import torch
from torch import Tensor

from curious.engine.multiplier.model.seq2seq import Seq2SeqConfig
from curious.engine.multiplier.sheets import EMPTY, END, exact_steps, operand_lines
from curious.engine.system.errors import CuriousError
from curious.engine.training.multiplier.pairs import is_held_out, is_restricted, special_operands
from curious.engine.training.multiplier.recipes import Seq2SeqRecipe


def task_names(recipe: Seq2SeqRecipe) -> dict[int, str]:
    """The tasks of the recipe's bundle."""
    sub_tasks = dict(enumerate([*(f"row {row + 1}" for row in range(recipe.digits)), "sum"]))
    end_to_end = {recipe.digits + 1: "end to end"}
    return {"sub-tasks": sub_tasks, "end-to-end": end_to_end, "all": sub_tasks | end_to_end}[recipe.tasks]


def lines_read(task: int, config: Seq2SeqConfig) -> int:
    return 1 + (config.empty_lines if task > config.digits else task)


def task_shares(errors: Tensor, weight: float) -> Tensor:
    """Active learning (section 4.4): λ · error / Σ errors + (1 − λ) / tasks. With no errors left, equal shares."""
    even = torch.full_like(errors, 1 / len(errors))
    return weight * errors / errors.sum() + (1 - weight) * even if errors.any() else even


def make_sheets(pairs: Tensor, digits: int) -> Tensor:
    """(batch, 2) → (batch, n + 2, 2n + 1, 2): the operands, the rows and the sum, each with its end of line."""
    operands = operand_lines(pairs, 2 * digits, torch)
    lines = torch.cat([operands[:, None], exact_steps(operands, torch)], 1)
    return torch.cat([lines, torch.full_like(lines[:, :, :1], END)], 2)


def examples(sheets: Tensor, tasks: Tensor, config: Seq2SeqConfig, longest: int) -> tuple[Tensor, Tensor, Tensor]:
    """The paper's table 1: `longest` double lines, how many of them each task reads, and the one that it writes."""
    end_to_end = tasks > config.digits
    places = torch.arange(longest, device=sheets.device)
    lines = sheets[:, places.clamp(max=config.digits)]
    blank = (end_to_end[:, None] & (places > 0))[..., None, None] & (lines != END)
    target = sheets[torch.arange(len(sheets), device=sheets.device), tasks.clamp(max=config.digits) + 1]
    return lines.masked_fill(blank, EMPTY), 1 + tasks.masked_fill(end_to_end, config.empty_lines), target


def fresh_pairs(recipe: Seq2SeqRecipe, count: int, generator: torch.Generator) -> Tensor:
    """`count` pairs that may be trained on."""
    special = torch.tensor(special_operands(recipe.digits), device=generator.device)

    def below(limit: int) -> Tensor:
        return torch.randint(limit, (count, 2), generator=generator, device=generator.device)

    pairs = special.new_empty(0, 2)
    while len(pairs) < count:
        uniform = below(10**recipe.digits)
        unusual = torch.where(below(2) == 0, special[below(len(special))], uniform // 10 ** below(recipe.digits))
        drawn = torch.where(below(1000) < 1000 * recipe.special_share, unusual, uniform)
        drawn = drawn[~is_held_out(drawn)]
        pairs = torch.cat([pairs, drawn[is_restricted(drawn, recipe.digits)] if recipe.restricted else drawn])
    return pairs[:count]


def fixed_pairs(recipe: Seq2SeqRecipe) -> Tensor:
    """Distinct pairs, drawn on the CPU so that a run keeps them when it resumes on another device."""
    generator = torch.Generator().manual_seed(recipe.seed)
    limit = 10**recipe.digits
    pairs = fresh_pairs(recipe, 3 * min(recipe.fixed_pairs, limit**2), generator)
    codes = (pairs[:, 0] * limit + pairs[:, 1]).unique()
    if len(codes) < recipe.fixed_pairs:
        raise CuriousError(f"{recipe.fixed_pairs:,} fixed pairs are too many for {recipe.digits}-digit operands.")
    codes = codes[torch.randperm(len(codes), generator=generator)[: recipe.fixed_pairs]]
    return torch.stack([codes // limit, codes % limit], 1)
