"""Running a learner: as exported graphs on the CPU, or through torch."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any, Protocol

from numpy.typing import NDArray

from curious.engine.learner.checkpoint import DECODER_WEIGHTS, ENCODER_WEIGHTS, Checkpoint
from curious.engine.learner.prompt import Prompt
from curious.engine.networks.graphs import open_graph

Array = NDArray[Any]


class Runtime(Protocol):
    """The decoder's `read` and `write`, on arrays. The states and the cache may stay in the runtime's own type."""

    def read(self, prompt: Prompt) -> tuple[Any, Any]: ...

    def write(self, states: Any, cache: Any, steps: Array, used: Array) -> tuple[Array, Array, Any]: ...


class GraphRuntime:
    def __init__(self, checkpoint: Checkpoint) -> None:
        # onnxruntime lets go of the interpreter lock while it loads, so the largest graph opens on another core.
        opener = ThreadPoolExecutor(1)
        self._encoder = opener.submit(open_graph, checkpoint.encoder_folder, "encoder", ENCODER_WEIGHTS)
        opener.shutdown(wait=False)
        self._read = open_graph(checkpoint.decoder_folder, "read", DECODER_WEIGHTS)
        self._write = open_graph(checkpoint.decoder_folder, "write", DECODER_WEIGHTS)

    def read(self, prompt: Prompt) -> tuple[Array, Array]:
        (encoded,) = self._encoder.result().run(None, {"pieces": prompt.pieces[None]})
        states, cache = self._read.run(None, {"encoded": encoded, "features": prompt.features[None]})
        return states, cache

    def write(self, states: Array, cache: Array, steps: Array, used: Array) -> tuple[Array, Array, Array]:
        categories, choices, cache = self._write.run(
            None, {"prompt": states, "cache": cache, "steps": steps, "used": used}
        )
        return categories, choices, cache
