import json
import shutil

import numpy as np
import pytest
import torch
from torch import nn

from curious.engine.networks.export import Graph, graph_files, load_weights, write_checkpoint
from curious.engine.networks.graphs import checkpoint_folder, open_graph, read_config
from curious.engine.system.errors import CuriousError

WEIGHTS_FILE = "weights.safetensors"


class Int8Linear(nn.Module):
    def __init__(self):
        super().__init__()
        self.register_buffer("weight", torch.randint(-60, 60, (64, 64), dtype=torch.int8))
        self.register_buffer("scale", torch.full((64,), 2**-8))

    def forward(self, x):
        if torch.onnx.is_in_onnx_export():
            operands = (x, self.weight, self.scale)
            return torch.onnx.ops.symbolic(
                "com.microsoft::DynamicQuantizeMatMul", operands, dtype=x.dtype, shape=x.shape, version=1
            )
        return x @ (self.weight * self.scale)


def make_network():
    return nn.Sequential(nn.Linear(64, 64), nn.PReLU(), Int8Linear())


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    torch.manual_seed(0)
    network, folder = make_network(), tmp_path_factory.mktemp("models") / "learner"
    inputs, axes = {"x": torch.randn(2, 64)}, {"x": {0: "rows"}}
    graphs = {"whole": Graph(network, inputs, ["y"], axes), "part": Graph(network[0], inputs, ["y"], axes)}
    write_checkpoint(folder, "learner", {"width": 64}, graph_files(network, graphs, weights=WEIGHTS_FILE, half=True))
    return folder


@pytest.fixture
def folder(exported, tmp_path):
    return shutil.copytree(exported, tmp_path / "learner")


def test_torch_and_every_graph_share_one_weights_file(folder):
    network, x = make_network(), torch.randn(5, 64)
    load_weights(network, folder / WEIGHTS_FILE)
    for name, module, tolerance in (("part", network[0], 1e-5), ("whole", network, 0.03)):
        (y,) = open_graph(folder, name, WEIGHTS_FILE).run(None, {"x": x.numpy()})
        np.testing.assert_allclose(y, module(x).detach(), atol=tolerance)
        graph = (folder / f"{name}.onnx").read_bytes()
        assert len(graph) < 2000
        assert b".py" not in graph


def test_checkpoint_is_its_own_folder_or_a_parent(folder):
    assert checkpoint_folder("learner", folder) == checkpoint_folder("learner", folder.parent) == folder
    assert read_config(folder, "learner") == {"width": 64}
    with pytest.raises(CuriousError, match="not a multiplier"):
        read_config(folder, "multiplier")
    with pytest.raises(CuriousError, match="no such folder"):
        checkpoint_folder("learner", folder / "absent")


@pytest.mark.parametrize("name", [WEIGHTS_FILE, "whole.onnx", "config.json"])
@pytest.mark.parametrize("kept", [None, 0, 0.01, 0.9])
def test_a_missing_or_short_file_is_named_in_one_line(folder, name, kept, capfd):
    content = (folder / name).read_bytes()
    (folder / name).unlink()
    if kept is not None:
        (folder / name).write_bytes(content[: int(kept * len(content))])
    with pytest.raises(CuriousError, match=name) as caught:
        read_config(folder, "learner")
        open_graph(folder, "whole", WEIGHTS_FILE)
    assert "\n" not in str(caught.value)
    assert capfd.readouterr() == ("", "")


def test_changed_weights_fail_their_checksum(folder):
    content = (folder / WEIGHTS_FILE).read_bytes()
    (folder / WEIGHTS_FILE).write_bytes(content[:-1] + bytes([content[-1] ^ 1]))
    with pytest.raises(CuriousError, match="checksum"):
        open_graph(folder, "whole", WEIGHTS_FILE)


def test_a_later_format_is_refused(folder):
    (folder / "config.json").write_text(json.dumps({"format": 99}))
    with pytest.raises(CuriousError, match="format 99"):
        read_config(folder, "learner")
