"""Moving the two torch networks into and out of a checkpoint."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import torch
from numpy.typing import NDArray

from curious.engine.multiplier.checkpoint import KIND, Run, SavedNetworks, weights_file
from curious.engine.multiplier.model.column import ColumnConfig, ColumnNetwork
from curious.engine.multiplier.model.seq2seq import Seq2Seq, Seq2SeqConfig
from curious.engine.multiplier.result import Network
from curious.engine.networks.export import graph_files, load_weights, write_checkpoint
from curious.engine.networks.graphs import CONFIG_FILE, read_config


def saved_config(folder: Path) -> dict[str, Any]:
    return read_config(folder, KIND) if (folder / CONFIG_FILE).exists() else {}


def save_network(folder: Path, module: Seq2Seq | ColumnNetwork, training: Mapping[str, Any]) -> None:
    """Add the network to the checkpoint in `folder`, leaving the other one as it is."""
    network: Network = "seq2seq" if isinstance(module, Seq2Seq) else "column"
    config = saved_config(folder) | {network: {"model": asdict(module.config), "training": training}}
    files = graph_files(module.cpu(), module.graphs(), weights=weights_file(network), half=True)
    write_checkpoint(folder, KIND, config, files)


def load_network(checkpoint: SavedNetworks, network: Network) -> Seq2Seq | ColumnNetwork:
    sizes = checkpoint.sizes(network)
    module = Seq2Seq(Seq2SeqConfig(**sizes)) if network == "seq2seq" else ColumnNetwork(ColumnConfig(**sizes))
    load_weights(module, checkpoint.folder / weights_file(network))
    return module


def torch_runner(checkpoint: SavedNetworks, network: Network, graph: str, device: torch.device) -> Run:
    module = load_network(checkpoint, network).graphs()[graph].module.to(device).eval()

    @torch.inference_mode()
    def run(*arrays: NDArray[Any]) -> Sequence[NDArray[Any]]:
        outputs = module(*(torch.as_tensor(array, device=device) for array in arrays))
        return [output.cpu().numpy() for output in (outputs if isinstance(outputs, tuple) else [outputs])]

    return run
