"""Running a learner: as exported graphs on the CPU, or through torch."""

from typing import TYPE_CHECKING, Any, Protocol

from numpy.typing import NDArray

from curious.engine.learner.checkpoint import DECODER_WEIGHTS, ENCODER_WEIGHTS, Checkpoint
from curious.engine.networks.devices import Device, torch_device
from curious.engine.networks.graphs import start_opening

if TYPE_CHECKING:
    from curious.engine.learner.padding import Padded

Array = NDArray[Any]


class Runtime(Protocol):
    """The decoder's `read` and `write`, on arrays. Their memory has a row for each output that is being written."""

    pieces_at_once: int  # 0 takes each prompt alone

    def read(self, prompts: "Padded") -> Any: ...

    def verdicts(self, memory: Any) -> Array:
        """(B, P): the logit that each token of the prompt cannot be accounted for, where the weights have that head."""

    def write(self, memory: Any, rows: list[int], steps: Array, used: Array) -> tuple[Array, Array, Any]:
        """`rows` are the rows of the memory that go on, one for each of `steps`."""


class GraphRuntime:
    # Batches would be no faster on a CPU, and their rounding could make a reply depend on its neighbours.
    pieces_at_once = 0

    def __init__(self, checkpoint: Checkpoint) -> None:
        (self._encoder,) = start_opening(checkpoint.encoder_folder, ["encoder"], ENCODER_WEIGHTS)
        self._read, self._write = start_opening(checkpoint.decoder_folder, ["read", "write"], DECODER_WEIGHTS)

    def read(self, prompts: "Padded") -> tuple[Array, Array]:
        (encoded,) = self._encoder.result().run(None, {"pieces": prompts.pieces})
        states, cache = self._read.result().run(None, {"encoded": encoded, "features": prompts.features})
        return states, cache

    def verdicts(self, memory: tuple[Array, Array]) -> Array:
        return memory[0][..., -1]

    def write(
        self, memory: tuple[Array, Array], rows: list[int], steps: Array, used: Array
    ) -> tuple[Array, Array, tuple[Array, Array]]:
        states, cache = memory
        if rows != list(range(len(cache))):
            cache = cache[rows]
        categories, choices, cache = self._write.result().run(
            None, {"prompt": states, "cache": cache, "steps": steps, "used": used}
        )
        return categories, choices, (states, cache)


def open_runtime(checkpoint: Checkpoint, device: Device) -> Runtime:
    """`auto` is the CPU, where a question is done before CUDA could start."""
    if device != Device.CUDA:
        return GraphRuntime(checkpoint)
    cuda = torch_device(device)
    from curious.engine.learner.model.export import load_learner
    from curious.engine.learner.model.torch_runtime import TorchRuntime

    return TorchRuntime(load_learner(checkpoint), cuda)
