"""Between a torch learner and its checkpoint."""

import copy

import torch
from torch import Tensor, nn

from curious.engine.learner.checkpoint import DECODER_WEIGHTS, ENCODER_WEIGHTS, TOKENIZER_FILE, Checkpoint
from curious.engine.learner.model.fusion import fuse
from curious.engine.learner.model.layers import Cache, Decoder
from curious.engine.learner.model.network import Learner
from curious.engine.learner.model.quantization import Ranges, quantize, widened
from curious.engine.learner.model.vanilla import VanillaDecoder
from curious.engine.learner.prompt import feature_columns
from curious.engine.networks.export import Graph, graph_files, load_weights

_ON_CONSTANTS = "decoder.functions.project"  # onnxruntime works it out once, when it loads the graph


class _Read(nn.Module):
    def __init__(self, decoder: Decoder | VanillaDecoder) -> None:
        super().__init__()
        self.decoder = decoder

    def forward(self, encoded: Tensor, features: Tensor) -> tuple[Tensor, Cache]:
        return self.decoder.read(encoded, features)


class _Write(nn.Module):
    def __init__(self, decoder: Decoder | VanillaDecoder) -> None:
        super().__init__()
        self.decoder = decoder

    def forward(self, *inputs: Tensor) -> tuple[Tensor, Tensor, Cache]:
        prompt, *cache, steps, used, padding = inputs
        return self.decoder.write(prompt, cache, steps, used, padding)


def encoder_files(learner: Learner, ranges: Ranges) -> dict[str, bytes]:
    encoder = copy.deepcopy(learner.encoder).cpu()
    encoder.transformer.set_attn_implementation("eager")
    quantize(encoder, ranges, "encoder")
    fuse(encoder)
    pieces = torch.zeros(2, 9, 3, dtype=torch.int64)
    graph = Graph(encoder, {"pieces": pieces}, ["encoded"], {"pieces": {0: "prompts", 1: "pieces"}})
    files = graph_files(encoder, {"encoder": graph}, weights=ENCODER_WEIGHTS, half=True)
    return files | {TOKENIZER_FILE: learner.prompts.tokenizer.to_str().encode()}


@torch.no_grad()
def decoder_files(learner: Learner, ranges: Ranges) -> dict[str, bytes]:
    decoder = copy.deepcopy(learner.decoder).cpu().eval()
    read = {
        "encoded": torch.zeros(3, 9, learner.encoder.transformer.config.hidden_size),
        "features": torch.zeros(3, 7, feature_columns(learner.vocabulary), dtype=torch.int64),
    }
    prompt, cache = decoder.read(*read.values())
    cached = {f"cache_{at}": part.new_zeros(3, 11, part.shape[-1]) for at, part in enumerate(cache)}
    write = {
        "prompt": prompt,
        **cached,
        "steps": torch.zeros(3, 1, 10, dtype=torch.int64),
        "used": torch.zeros(3, 1, 7),
        "padding": torch.zeros(3, dtype=torch.int64),
    }
    read_axes = {"encoded": {0: "prompts", 1: "pieces"}, "features": {0: "prompts", 1: "tokens"}}
    write_axes = {
        "prompt": {0: "outputs", 1: "tokens"},
        **{name: {0: "outputs", 1: "past"} for name in cached},
        "steps": {0: "outputs"},
        "used": {0: "outputs", 2: "tokens"},
        "padding": {0: "outputs"},
    }
    quantize(decoder, {name: seen for name, seen in ranges.items() if name != _ON_CONSTANTS}, "decoder")
    fuse(decoder)
    graphs = {
        "read": Graph(_Read(decoder), read, ["prompt", *cached], read_axes),
        "write": Graph(_Write(decoder), write, ["categories", "choices", *(f"longer_{n}" for n in cached)], write_axes),
    }
    return graph_files(decoder, graphs, weights=DECODER_WEIGHTS, half=True)


def load_learner(checkpoint: Checkpoint) -> Learner:
    learner = Learner.from_settings(checkpoint.settings, checkpoint.tokenizer())
    load_weights(learner.encoder, checkpoint.encoder_folder / ENCODER_WEIGHTS, widened)
    load_weights(learner.decoder, checkpoint.decoder_folder / DECODER_WEIGHTS, widened)
    return learner.eval()
