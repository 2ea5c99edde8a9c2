"""Saving a torch module as ONNX graphs whose weights all live in one safetensors file, which torch can load too."""

import inspect
import json
import logging
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import onnx
import onnxscript.optimizer
import safetensors.torch
import torch
from onnxscript import ir
from torch import Tensor, nn

from curious.engine.networks.graphs import (
    CHECKSUMS,
    CONFIG_FILE,
    FORMAT,
    check_stored_weights,
    stored_checksums,
)
from curious.engine.networks.integrity import checksum, damaged
from curious.engine.networks.storage import write_files

# Shape inference cannot read external data, so tensors that could be a shape or a scalar are copied into the graph.
INLINE_ELEMENTS = 8


@dataclass(frozen=True)
class Graph:
    """`module` is the network, a part of it, or any wrapper that holds the same tensors."""

    module: nn.Module
    inputs: Mapping[str, Tensor]  # examples, in the order of `forward`; a dynamic axis needs a size above 1
    outputs: Sequence[str]
    dynamic_axes: Mapping[str, Mapping[int, str]] = field(default_factory=dict)  # {"ids": {1: "length"}}


def graph_files(
    network: nn.Module, graphs: Mapping[str, Graph], *, weights: str, half: bool = False
) -> dict[str, bytes]:
    """The weights file and a `NAME.onnx` for each graph, ready for `write_checkpoint`.

    The network must be on the CPU. With `half`, float32 matrices are stored as float16 and widened when loaded.
    """
    state = network.state_dict()
    names = {_identity(tensor): name for name, tensor in reversed(state.items())}  # tied tensors keep their first name
    stored = {name: state[name].clone(memory_format=torch.contiguous_format) for name in names.values()}
    if half:
        stored = {name: _halved(tensor) for name, tensor in stored.items()}
    blob = safetensors.torch.save(stored)
    tensors = _tensor_protos(stored, blob, weights)
    files = {weights: blob}
    for graph_name, graph in graphs.items():
        sources = {
            name: tensors[names[_identity(tensor)]]
            for name, tensor in graph.module.state_dict().items()
            if _identity(tensor) in names
        }
        files[f"{graph_name}.onnx"] = _link(_trace(graph), sources).SerializeToString()
    return files


def write_checkpoint(folder: Path, network: str, config: Mapping[str, Any], files: Mapping[str, bytes]) -> None:
    """`network` is the kind (`learner` or `multiplier`) that `read_config` will ask for."""
    written = {name: checksum(content) for name, content in files.items() if name.endswith(".safetensors")}
    stored = {"format": FORMAT, "network": network, **config, CHECKSUMS: stored_checksums(folder) | written}
    text = json.dumps(stored, indent=2, ensure_ascii=False)
    write_files(folder, {**files, CONFIG_FILE: f"{text}\n".encode()})


def load_weights(
    network: nn.Module, path: Path, as_state: Callable[[dict[str, Tensor]], dict[str, Tensor]] = dict
) -> None:
    check_stored_weights(path)
    try:
        network.load_state_dict(as_state(safetensors.torch.load_file(path)))
    except (RuntimeError, safetensors.SafetensorError):
        raise damaged(path, f"does not match {CONFIG_FILE}") from None


def _halved(tensor: Tensor) -> Tensor:
    """Vectors stay, since some hold scales too small for float16."""
    return tensor.half() if tensor.dtype == torch.float32 and tensor.ndim > 1 else tensor


def _identity(tensor: Tensor) -> tuple[object, ...]:
    return tensor.data_ptr(), tensor.dtype, tensor.shape, tensor.stride()


def _tensor_protos(stored: Mapping[str, Tensor], blob: bytes, location: str) -> dict[str, onnx.TensorProto]:
    start = 8 + int.from_bytes(blob[:8], "little")
    header = json.loads(blob[8:start])
    protos = {}
    for name, tensor in stored.items():
        begin, end = (start + offset for offset in header[name]["data_offsets"])
        data_type = onnx.helper.np_dtype_to_tensor_dtype(tensor.numpy().dtype)
        proto = protos[name] = onnx.TensorProto(name=name, dims=tensor.shape, data_type=data_type)
        if tensor.numel() <= INLINE_ELEMENTS:
            proto.raw_data = blob[begin:end]
        else:
            proto.data_location = onnx.TensorProto.EXTERNAL
            for key, value in (("location", location), ("offset", begin), ("length", end - begin)):
                proto.external_data.add(key=key, value=str(value))
    return protos


def _trace(graph: Graph) -> ir.Model:
    inputs, shapes = tuple(graph.inputs.values()), tuple(graph.dynamic_axes.get(name) for name in graph.inputs)
    takes_any_number = inspect.getfullargspec(graph.module.forward).varargs  # torch sees those as one argument
    with _quiet():
        program = torch.onnx.export(
            graph.module.eval(),
            inputs,
            input_names=list(graph.inputs),
            output_names=graph.outputs,
            dynamic_shapes=((shapes,) if takes_any_number else shapes) if graph.dynamic_axes else None,
            dynamo=True,
            opset_version=23,  # the first with RMSNormalization as one operator
            optimize=False,
            verbose=False,
        )
    assert program is not None
    return program.model


def _link(model: ir.Model, sources: Mapping[str, onnx.TensorProto]) -> onnx.ModelProto:
    """Optimise the graph and point its weights at `sources`."""
    # As inputs the weights are opaque, so the optimiser cannot fold them into transposed or sliced copies.
    for name in sources.keys() & model.graph.initializers.keys():
        value = model.graph.initializers.pop(name)
        value.const_value = None
        model.graph.inputs.append(value)
    with _quiet():
        onnxscript.optimizer.optimize(model)
    proto: onnx.ModelProto = ir.to_proto(model)
    graph = proto.graph
    used = {name for node in graph.node for name in node.input}
    for weight in sorted((value for value in graph.input if value.name in sources), key=lambda value: value.name):
        if weight.name in used:
            tensor = graph.initializer.add()
            tensor.CopyFrom(sources[weight.name])
            tensor.name = weight.name
            if tensor.data_type != (wanted := weight.type.tensor_type.elem_type):
                tensor.name = f"{weight.name}.stored"
                graph.node.insert(0, onnx.helper.make_node("Cast", [tensor.name], [weight.name], to=wanted))
        graph.input.remove(weight)
    # The exporter's notes hold stack traces, and with them this machine's paths.
    parts: list[Any] = [proto, graph, *graph.node, *graph.input, *graph.output, *graph.value_info, *graph.initializer]
    for part in parts:
        part.ClearField("metadata_props")
        part.ClearField("doc_string")
    return proto


@contextmanager
def _quiet() -> Iterator[None]:
    """The exporter warns about its own internals, which a user can do nothing about."""
    earlier = logging.root.manager.disable
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logging.disable(earlier)
