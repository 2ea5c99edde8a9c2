"""Unrolling Algorithmic Training: all tasks on one network, each with a share that follows its error."""

from typing import Any, TypedDict

import torch
from torch import Tensor, nn

from curious.engine.multiplier.model.seq2seq import Seq2Seq, Seq2SeqConfig
from curious.engine.training.multiplier import tasks
from curious.engine.training.multiplier.pairs import held_out_pairs
from curious.engine.training.multiplier.recipes import Seq2SeqRecipe, held_then_linear
from curious.engine.training.precision import Muon, has_bfloat16

MUON_WEIGHT_DECAY = 0.05


class Moment(TypedDict):
    """By task: the error on training pairs after so many samples, and the share that it had until then."""

    samples: int
    errors: dict[str, float]
    shares: dict[str, float]


class Seq2SeqTrainee:
    def __init__(self, recipe: Seq2SeqRecipe, device: torch.device) -> None:
        torch.manual_seed(recipe.seed)
        self.recipe, self.device = recipe, device
        self.config = Seq2SeqConfig(recipe.digits, recipe.units, recipe.empty_lines)
        self.network = Seq2Seq(self.config).to(device)
        self.optimizers = _optimizers(self.network, recipe)
        self.scaler = torch.GradScaler("cuda", enabled=device.type == "cuda")
        # On CUDA, float16 with loss scaling, since that is the half precision that cuDNN's LSTM has on every GPU.
        self.half = torch.float16 if device.type == "cuda" else torch.bfloat16 if has_bfloat16(device) else None
        self.graph: torch.cuda.CUDAGraph | None = None

        self.names = tasks.task_names(recipe)
        self.longest = max(tasks.lines_read(task, self.config) for task in self.names)
        self.fixed = tasks.fixed_pairs(recipe).to(device) if recipe.fixed_pairs else None
        unseen = held_out_pairs(recipe.digits, recipe.check_pairs, restricted=recipe.restricted, seed=1)
        self.unseen = tasks.make_sheets(torch.from_numpy(unseen).to(device), recipe.digits)
        self.shares = tasks.task_shares(torch.zeros(len(self.names), device=device), recipe.active_learning)
        self.history: list[Moment] = []  # before the first step, and at the end of each epoch
        self._begin_epoch(0)
        # A CUDA graph replays on fixed memory, so each batch is copied into these.
        self.batch_sheets, self.batch_tasks = self.sheets[: recipe.batch].clone(), self.tasks[: recipe.batch].clone()

    def step(self, progress: float) -> tuple[int, Tensor]:
        size = len(self.batch_tasks)
        if not self.history:
            self.history.append(self.moment())
        if self.position + size > len(self.sheets):
            self.history.append(self.moment())
            errors = torch.tensor(list(self.history[-1]["errors"].values()), device=self.device)
            self.shares = tasks.task_shares(errors, self.recipe.active_learning)
            self._begin_epoch(self.epoch + 1)
        self.batch_sheets.copy_(self.sheets[self.position : self.position + size])
        self.batch_tasks.copy_(self.tasks[self.position : self.position + size])
        self.position += size
        loss = self._replay() if self.device.type == "cuda" else self._gradients()
        for optimizer in self.optimizers:
            optimizer.param_groups[0]["lr"] = self.recipe.rate * (
                held_then_linear(progress) if self.recipe.decay else 1
            )
            self.scaler.step(optimizer)
        self.scaler.update()
        return size, loss

    def validate(self) -> dict[str, float]:
        return {
            f"{column}/{name}": value
            for column, values in (("error", self._errors(self.unseen)), ("share", self.shares))
            for name, value in zip(self.names.values(), values.tolist(), strict=True)
        }

    def moment(self) -> Moment:
        epoch_samples = len(self.sheets) - len(self.sheets) % len(self.batch_tasks)
        errors, shares = (
            dict(zip(self.names.values(), values.tolist(), strict=True))
            for values in (self._errors(self.sheets[: self.recipe.check_pairs]), self.shares)
        )
        return Moment(samples=self.epoch * epoch_samples + self.position, errors=errors, shares=shares)

    def state_dict(self) -> dict[str, Any]:
        return {
            "network": self.network.state_dict(),
            "optimizers": [optimizer.state_dict() for optimizer in self.optimizers],
            "shares": self.shares,
            "epoch": self.epoch,
            "position": self.position,
            "history": self.history,
        }

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self.network.load_state_dict(state["network"])
        for optimizer, saved in zip(self.optimizers, state["optimizers"], strict=True):
            optimizer.load_state_dict(saved)
        self.shares = state["shares"].to(self.device)
        self.history = state.get("history", [])  # earlier releases kept none
        self._begin_epoch(state["epoch"], state["position"])

    def _begin_epoch(self, epoch: int, position: int = 0) -> None:
        """Give each pair a task by the current shares. The draws depend only on the seed and the epoch."""
        generator = torch.Generator(self.device).manual_seed(hash((self.recipe.seed, epoch)))
        if self.fixed is None:
            pairs = tasks.fresh_pairs(self.recipe, self.recipe.epoch_samples, generator)
        else:
            pairs = self.fixed[torch.randperm(len(self.fixed), generator=generator, device=self.device)]
        self.sheets = tasks.make_sheets(pairs, self.recipe.digits)
        self.tasks = min(self.names) + torch.multinomial(self.shares, len(pairs), replacement=True, generator=generator)
        self.epoch, self.position = epoch, position

    def _gradients(self) -> Tensor:
        self.network.zero_grad()
        lines, lengths, target = tasks.examples(self.batch_sheets, self.batch_tasks, self.config, self.longest)
        with torch.autocast(self.device.type, self.half, enabled=self.half is not None, cache_enabled=False):
            logits = self.network(lines, lengths, target)
        loss = nn.functional.cross_entropy(logits.float().flatten(0, 2), target.flatten())
        self.scaler.scale(loss).backward()
        return loss.detach()

    def _replay(self) -> Tensor:
        """The gradients through a CUDA graph: launching an LSTM's many small kernels takes longer than running them."""
        if self.graph is None:
            warm_up = torch.cuda.Stream()
            warm_up.wait_stream(torch.cuda.current_stream())
            with torch.cuda.stream(warm_up):
                for _ in range(3):
                    self._gradients()
            torch.cuda.current_stream().wait_stream(warm_up)
            self.network.zero_grad()
            self.graph = torch.cuda.CUDAGraph()
            with torch.cuda.graph(self.graph):
                self.graph_loss = self._gradients()
        self.graph.replay()
        return self.graph_loss.clone()

    @torch.no_grad()
    def _errors(self, sheets: Tensor) -> Tensor:
        """Per task, the share of sheets with a wrong symbol. Teacher forcing first errs where greedy decoding would."""
        errors = []
        for task in self.names:
            ids = torch.full((len(sheets),), task, device=self.device)
            lines, lengths, target = tasks.examples(sheets, ids, self.config, tasks.lines_read(task, self.config))
            errors.append((self.network(lines, lengths, target).argmax(-1) != target).flatten(1).any(1).float().mean())
        return torch.stack(errors)


def _optimizers(network: Seq2Seq, recipe: Seq2SeqRecipe) -> list[torch.optim.Optimizer]:
    named = dict(network.named_parameters())
    recurrent = [named.pop(f"{part}.weight_hh_l0") for part in ("encoder", "decoder") if recipe.muon]
    adam = torch.optim.Adam(list(named.values()), recipe.rate, fused=True)
    if not recurrent:
        return [adam]
    return [adam, Muon(recurrent, recipe.rate, MUON_WEIGHT_DECAY)]
