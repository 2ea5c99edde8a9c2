"""Between a torch learner and its checkpoint."""

import copy

import torch
from torch import Tensor, nn

from curious.engine.learner.checkpoint import DECODER_WEIGHTS, ENCODER_WEIGHTS, TOKENIZER_FILE, Checkpoint
from curious.engine.learner.model.layers import Decoder
from curious.engine.learner.model.network import Learner
from curious.engine.learner.model.quantization import Int8Linear, dequantize, quantize
from curious.engine.learner.model.vanilla import VanillaDecoder
from curious.engine.learner.prompt import feature_columns
from curious.engine.networks.export import Graph, graph_files, load_weights


class _Read(nn.Module):
    def __init__(self, decoder: Decoder | VanillaDecoder) -> None:
        super().__init__()
        self.decoder = decoder

    def forward(self, encoded: Tensor, features: Tensor) -> tuple[Tensor, Tensor]:
        return self.decoder.read(encoded, features)


class _Write(nn.Module):
    def __init__(self, decoder: Decoder | VanillaDecoder) -> None:
        super().__init__()
        self.decoder = decoder

    def forward(self, prompt: Tensor, cache: Tensor, steps: Tensor, used: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        return self.decoder.write(prompt, cache, steps, used)


def encoder_files(learner: Learner) -> dict[str, bytes]:
    encoder = copy.deepcopy(learner.encoder).cpu()
    encoder.transformer.set_attn_implementation("eager")
    quantize(encoder)
    graph = Graph(encoder, {"pieces": torch.zeros(1, 9, 3, dtype=torch.int64)}, ["encoded"], {"pieces": {1: "pieces"}})
    files = graph_files(encoder, {"encoder": graph}, weights=ENCODER_WEIGHTS, half=True)
    return files | {TOKENIZER_FILE: learner.prompts.tokenizer.to_str().encode()}


@torch.no_grad()
def decoder_files(learner: Learner) -> dict[str, bytes]:
    decoder = copy.deepcopy(learner.decoder).cpu().eval()
    read = {
        "encoded": torch.zeros(1, 9, learner.encoder.transformer.config.hidden_size),
        "features": torch.zeros(1, 7, feature_columns(learner.vocabulary), dtype=torch.int64),
    }
    prompt, cache = decoder.read(*read.values())
    write = {
        "prompt": prompt,
        "cache": cache.new_zeros(3, 11, *cache.shape[2:]),
        "steps": torch.zeros(3, 1, 10, dtype=torch.int64),
        "used": torch.zeros(3, 1, 7),
    }
    axes = {
        "prompt": {1: "tokens"},
        "cache": {0: "beam", 1: "past"},
        "steps": {0: "beam"},
        "used": {0: "beam", 2: "tokens"},
    }
    quantize(decoder)
    if isinstance(decoder, Decoder) and isinstance(decoder.functions.project, Int8Linear):
        decoder.functions.project.has_fixed_inputs = True
    graphs = {
        "read": Graph(_Read(decoder), read, ["prompt", "cache"], {"encoded": {1: "pieces"}, "features": {1: "tokens"}}),
        "write": Graph(_Write(decoder), write, ["categories", "choices", "longer_cache"], axes),
    }
    return graph_files(decoder, graphs, weights=DECODER_WEIGHTS, half=True)


def load_learner(checkpoint: Checkpoint) -> Learner:
    learner = Learner.from_settings(checkpoint.settings, checkpoint.tokenizer())
    quantize(learner)
    load_weights(learner.encoder, checkpoint.encoder_folder / ENCODER_WEIGHTS)
    load_weights(learner.decoder, checkpoint.decoder_folder / DECODER_WEIGHTS)
    dequantize(learner)
    return learner.eval()
