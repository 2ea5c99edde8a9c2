"""Running a learner: as exported graphs on the CPU, or through torch."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import groupby
from math import ceil
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from curious.engine.learner.checkpoint import DECODER_WEIGHTS, ENCODER_WEIGHTS, Checkpoint
from curious.engine.networks.devices import Device, torch_device
from curious.engine.networks.graphs import start_opening

if TYPE_CHECKING:
    from curious.engine.learner.prompt import Prompt

Array = NDArray[Any]
Memory = tuple[list[Array], Array]  # the states and the cache, and the padding
# More would no longer fit the processor's cache.
_PIECES_AT_ONCE, _TOKENS_AT_ONCE = 256, 512
_PADDED_TO = 8


class Group(NamedTuple):
    """Prompts that were read together."""

    places: Sequence[int]  # among those that were given
    padding: Sequence[int]  # before the first token of each
    verdicts: Array  # (B, P): the logit that a token cannot be accounted for, where the weights have that head
    memory: Any  # a row for each output that is being written


class Runtime(Protocol):
    """The decoder's `read` and `write`, on arrays."""

    def read(self, prompts: Sequence["Prompt"]) -> Iterator[Group]: ...

    def write(self, memory: Any, rows: list[int], steps: Array, used: Array) -> tuple[Array, Array, Any]:
        """`rows` are the rows of the memory that go on, one for each of `steps`."""


class GraphRuntime:
    """Padding changes how sums are rounded, so a prompt's depends on its own length, and never on its neighbours."""

    def __init__(self, checkpoint: Checkpoint) -> None:
        (self._encoder,) = start_opening(checkpoint.encoder_folder, ["encoder"], ENCODER_WEIGHTS)
        self._read, self._write = start_opening(checkpoint.decoder_folder, ["read", "write"], DECODER_WEIGHTS)

    @cached_property
    def _takes_batches(self) -> bool:
        """The graphs of release 0.2.0 read one prompt, which all rows of the beam share."""
        return bool(self._write.result().get_inputs()[0].shape[0] != 1)

    @cached_property
    def _write_inputs(self) -> list[str]:
        return [given.name for given in self._write.result().get_inputs()]

    def read(self, prompts: Sequence["Prompt"]) -> Iterator[Group]:
        encoded: dict[int, Array] = {}
        for places in self._alike(range(len(prompts)), lambda at: len(prompts[at].pieces), _PIECES_AT_ONCE):
            (states,) = self._encoder.result().run(None, {"pieces": np.array([prompts[at].pieces for at in places])})
            encoded.update(zip(places, states, strict=True))
        is_padded = "padding" in self._write_inputs
        lengths = [len(prompt.tokens) for prompt in prompts]
        padding = [-length % _PADDED_TO if is_padded else 0 for length in lengths]
        shortest_first = sorted(range(len(prompts)), key=lengths.__getitem__)
        for places in self._alike(shortest_first, lambda at: lengths[at] + padding[at], _TOKENS_AT_ONCE):
            parts = [
                self._memory([(encoded.pop(at), prompts[at].features) for at in equal])
                for _, equal in groupby(places, lengths.__getitem__)
            ]
            width = lengths[places[0]] + padding[places[0]]
            memory = [_stacked(arrays, width) for arrays in zip(*parts, strict=True)]
            before = [padding[at] for at in places]
            yield Group(places, before, memory[0][..., -1], (memory, np.array(before, np.int64)))

    def _alike(self, places: Iterable[int], length_of: Callable[[int], int], at_once: int) -> Iterator[list[int]]:
        """Even shares of the places of each length."""
        for length, equal in groupby(sorted(places, key=length_of), length_of):
            alike = list(equal)
            shares = ceil(len(alike) * length / at_once) if len(alike) > 1 and self._takes_batches else len(alike)
            size = ceil(len(alike) / shares)
            yield from (alike[first : first + size] for first in range(0, len(alike), size))

    def _memory(self, prompts: Sequence[tuple[Array, Array]]) -> list[Array]:
        """Of prompts with equally many tokens, from the encoder's states and the features of each."""
        encoded = np.zeros((len(prompts), max(len(p[0]) for p in prompts), prompts[0][0].shape[-1]), np.float32)
        for row, (states, _) in zip(encoded, prompts, strict=True):
            row[: len(states)] = states
        return list(self._read.result().run(None, {"encoded": encoded, "features": np.array([p[1] for p in prompts])}))

    def write(self, memory: Memory, rows: list[int], steps: Array, used: Array) -> tuple[Array, Array, Memory]:
        (states, *cache), padding = memory
        if rows != list(range(len(padding))):
            kept = np.array(rows)
            cache, padding = [part[kept] for part in cache], padding[kept]
            states = states[kept] if self._takes_batches else states
        given = zip(self._write_inputs, (states, *cache, steps, used, padding), strict=False)
        categories, choices, *cache = self._write.result().run(None, dict(given))
        return categories, choices, ([states, *cache], padding)


def _stacked(parts: Sequence[Array], width: int) -> Array:
    """Their rows in turn, each with zeros before its first token."""
    if len(parts) == 1 and parts[0].shape[1] == width:
        return parts[0]
    whole, first = np.zeros((sum(map(len, parts)), width, *parts[0].shape[2:]), np.float32), 0
    for part in parts:
        whole[first : first + len(part), width - part.shape[1] :] = part
        first += len(part)
    return whole


def open_runtime(checkpoint: Checkpoint, device: Device) -> Runtime:
    """`auto` is the CPU, where a question is done before CUDA could start."""
    if device != Device.CUDA:
        return GraphRuntime(checkpoint)
    cuda = torch_device(device)
    from curious.engine.learner.model.export import load_learner
    from curious.engine.learner.model.torch_runtime import TorchRuntime

    return TorchRuntime(load_learner(checkpoint), cuda)
