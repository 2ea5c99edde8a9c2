"""Running a learner: as exported graphs on the CPU, or through torch."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import groupby
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from curious.engine.learner.checkpoint import DECODER_WEIGHTS, ENCODER_WEIGHTS, Checkpoint
from curious.engine.networks.devices import Device, torch_device
from curious.engine.networks.graphs import start_opening

if TYPE_CHECKING:
    from curious.engine.learner.padding import Padded
    from curious.engine.learner.prompt import Prompt

Array = NDArray[Any]
Item = TypeVar("Item")
_TOKENS_AT_ONCE = 256  # more would no longer fit the processor's cache


class Runtime(Protocol):
    """The decoder's `read` and `write`, on arrays. Their memory has a row for each output that is being written."""

    def groups(self, items: Sequence[Item], prompt_of: Callable[[Item], "Prompt"]) -> Iterable[Sequence[Item]]:
        """Which prompts to read together."""

    def read(self, prompts: "Padded") -> Any: ...

    def verdicts(self, memory: Any) -> Array:
        """(B, P): the logit that each token of the prompt cannot be accounted for, where the weights have that head."""

    def write(self, memory: Any, rows: list[int], steps: Array, used: Array) -> tuple[Array, Array, Any]:
        """`rows` are the rows of the memory that go on, one for each of `steps`."""


class GraphRuntime:
    """Prompts go together only if they are equally long, since padding would change how sums are rounded."""

    def __init__(self, checkpoint: Checkpoint) -> None:
        (self._encoder,) = start_opening(checkpoint.encoder_folder, ["encoder"], ENCODER_WEIGHTS)
        self._read, self._write = start_opening(checkpoint.decoder_folder, ["read", "write"], DECODER_WEIGHTS)

    @cached_property
    def _takes_batches(self) -> bool:
        """The graphs of release 0.2.0 read one prompt, which all rows of the beam share."""
        return bool(self._write.result().get_inputs()[0].shape[0] != 1)

    def groups(self, items: Sequence[Item], prompt_of: Callable[[Item], "Prompt"]) -> Iterable[Sequence[Item]]:
        ordered = sorted(items, key=lambda item: (len(prompt_of(item).tokens), len(prompt_of(item).pieces)))
        for tokens, equal in groupby(ordered, lambda item: len(prompt_of(item).tokens)):
            alike = list(equal)
            size = 1 + _TOKENS_AT_ONCE // tokens if len(alike) > 1 and self._takes_batches else 1
            yield from (alike[at : at + size] for at in range(0, len(alike), size))

    def read(self, prompts: "Padded") -> tuple[Array, Array]:
        lengths, encoded = prompts.present.sum(1), None
        for length in set(lengths.tolist()):
            (part,) = self._encoder.result().run(None, {"pieces": prompts.pieces[lengths == length, :length]})
            encoded = np.zeros((*prompts.present.shape, part.shape[-1]), part.dtype) if encoded is None else encoded
            encoded[lengths == length, :length] = part
        states, cache = self._read.result().run(None, {"encoded": encoded, "features": prompts.features})
        return states, cache

    def verdicts(self, memory: tuple[Array, Array]) -> Array:
        return memory[0][..., -1]

    def write(
        self, memory: tuple[Array, Array], rows: list[int], steps: Array, used: Array
    ) -> tuple[Array, Array, tuple[Array, Array]]:
        states, cache = memory
        if rows != list(range(len(cache))):
            states, cache = states[rows] if self._takes_batches else states, cache[rows]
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
