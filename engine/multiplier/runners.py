"""Running a checkpoint's graphs through onnxruntime or torch, behind one signature."""

from collections.abc import Sequence
from typing import Any

from numpy.typing import NDArray

from curious.engine.multiplier.checkpoint import Run, SavedNetworks, weights_file
from curious.engine.multiplier.result import Network
from curious.engine.networks.devices import Device, torch_device
from curious.engine.networks.graphs import CONFIG_FILE, open_graph
from curious.engine.networks.integrity import damaged


def runner(checkpoint: SavedNetworks, network: Network, graph: str, device: Device) -> Run:
    """`auto` is the CPU, where the answer is there before CUDA could start."""
    if device == Device.CUDA:
        gpu = torch_device(device)
        from curious.engine.multiplier.model.weights import torch_runner

        return torch_runner(checkpoint, network, graph, gpu)
    session = open_graph(checkpoint.folder, graph, weights_file(network))
    names = [value.name for value in session.get_inputs()]

    def run(*arrays: NDArray[Any]) -> Sequence[NDArray[Any]]:
        try:
            return list(session.run(None, dict(zip(names, arrays, strict=True))))
        except Exception as error:  # onnxruntime's errors share no narrower base
            raise damaged(checkpoint.folder / f"{graph}.onnx", f"does not match {CONFIG_FILE}") from error

    return run
