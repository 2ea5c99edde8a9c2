"""Assembles a Curious Learner: its encoder, tokenizer and decoder, new or from stored settings."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict
from functools import cache, partial
from typing import Any

import torch
import transformers
from tokenizers import Tokenizer
from tokenizers.implementations.bert_wordpiece import BertWordPieceTokenizer
from torch import Tensor, nn

from curious.engine.learner.config import Architecture, EncoderUse, LearnerConfig
from curious.engine.learner.model.layers import Decoder, SentenceEncoder
from curious.engine.learner.model.vanilla import VanillaDecoder
from curious.engine.learner.prompt import MAX_PIECES, PromptEncoder
from curious.engine.learner.vocabulary import DESCRIBED_PARAMETERS, Vocabulary
from curious.engine.system.errors import CuriousError
from curious.functions import Function

_SCRATCH_VOCABULARY = 4000

Embed = Callable[[list[str]], Tensor]


class Learner(nn.Module):
    def __init__(
        self,
        config: LearnerConfig,
        vocabulary: Vocabulary,
        tokenizer: Tokenizer,
        transformer: transformers.PreTrainedModel,
        signature_width: int,
    ) -> None:
        super().__init__()
        self.config, self.vocabulary, self.signature_width = config, vocabulary, signature_width
        self.prompts = PromptEncoder(tokenizer, vocabulary)
        self.encoder = SentenceEncoder(transformer, vocabulary)
        decoder = VanillaDecoder if config.architecture == Architecture.VANILLA else Decoder
        self.decoder = decoder(config, vocabulary, transformer.config.hidden_size, signature_width)

    def settings(self) -> dict[str, Any]:
        """With the tokenizer and the weights, all that `from_settings` needs."""
        encoder = self.encoder.transformer.config.to_diff_dict()
        return {
            "config": asdict(self.config),
            "encoder": {
                key: value for key, value in encoder.items() if key not in ("_name_or_path", "transformers_version")
            },
            "signature_width": self.signature_width,
            "vocabulary": self.vocabulary.to_json(),
        }

    @classmethod
    def from_settings(cls, settings: Mapping[str, Any], tokenizer: Tokenizer) -> "Learner":
        encoder = transformers.AutoConfig.for_model(**settings["encoder"])
        transformer = transformers.AutoModel.from_config(encoder, add_pooling_layer=False)
        config, vocabulary = LearnerConfig(**settings["config"]), Vocabulary.from_json(settings["vocabulary"])
        return cls(config, vocabulary, tokenizer, transformer, settings["signature_width"])


def new_learner(
    config: LearnerConfig, vocabulary: Vocabulary, functions: Sequence[Function], sentences: Iterable[str]
) -> Learner:
    """`sentences` train the tokenizer when there is no pretrained encoder."""
    if config.encoder_use == EncoderUse.ABSENT:
        tokenizer, transformer = _scratch_encoder(config, sentences)
    else:
        tokenizer = Tokenizer.from_str(
            _sentence_transformer(config.sentence_encoder).tokenizer.backend_tokenizer.to_str()
        )
        transformer = transformers.AutoModel.from_pretrained(config.sentence_encoder, add_pooling_layer=False)
    docstrings, signatures = function_rows(functions, *embedders(config, transformer, tokenizer))
    learner = Learner(config, vocabulary, tokenizer, transformer, signatures.shape[-1])
    if isinstance(learner.decoder, Decoder):
        learner.decoder.functions.docstrings.copy_(docstrings)
        learner.decoder.functions.signatures[1:].copy_(signatures)
    return learner


def embedders(
    config: LearnerConfig, transformer: transformers.PreTrainedModel, tokenizer: Tokenizer
) -> tuple[Embed, Embed]:
    """For docstrings and for signatures. A pretrained encoder is only loaded when it is first called."""

    def pretrained(name: str, texts: list[str]) -> Tensor:
        return torch.tensor(_sentence_transformer(name).encode(texts))

    embed: Embed = partial(mean_pooled, transformer, tokenizer)
    if config.encoder_use != EncoderUse.ABSENT:
        embed = partial(pretrained, config.sentence_encoder)
    return embed, partial(pretrained, config.signature_encoder) if config.signature_encoder else embed


def function_rows(functions: Sequence[Function], embed: Embed, embed_code: Embed) -> tuple[Tensor, Tensor]:
    """For the function table: (F, width) from docstrings, and (F, 1 + DESCRIBED_PARAMETERS, width) from signatures."""
    docstrings = [f"{function.name.replace('_', ' ')}: {function.summary}" for function in functions]
    parts = []
    for function in functions:
        parameters = [f"{parameter.name.replace('_', ' ')}: {parameter.kind}" for parameter in function.parameters]
        parts += [function.signature, *(parameters + [""] * DESCRIBED_PARAMETERS)[:DESCRIBED_PARAMETERS]]
    documented, signed = (
        nn.functional.rms_norm(rows, rows.shape[-1:]) for rows in (embed(docstrings), embed_code(parts))
    )
    return documented, signed.unflatten(0, (len(functions), -1))


@torch.no_grad()
def mean_pooled(transformer: transformers.PreTrainedModel, tokenizer: Tokenizer, texts: list[str]) -> Tensor:
    """Sentence embeddings from a learner's own encoder, which need no download."""
    pieces = (torch.tensor([tokenizer.encode(text).ids[:MAX_PIECES]]) for text in texts)
    return torch.cat([transformer(ids).last_hidden_state.mean(1) for ids in pieces])


@cache
def _sentence_transformer(name: str) -> Any:
    from sentence_transformers import SentenceTransformer

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        return SentenceTransformer(name, device="cpu")
    except OSError as error:
        raise CuriousError(f"Cannot load the encoder {name}: {str(error).splitlines()[0]}") from None


def _scratch_encoder(config: LearnerConfig, sentences: Iterable[str]) -> tuple[Tokenizer, transformers.PreTrainedModel]:
    trained = BertWordPieceTokenizer()
    trained.train_from_iterator(iter(sentences), vocab_size=_SCRATCH_VOCABULARY, show_progress=False)
    # The trainer numbers its pieces in no fixed order, and a tokenizer adds its markers only when given a vocabulary.
    pieces = {piece: index for index, piece in enumerate(sorted(trained.get_vocab(), key=lambda p: (p != "[PAD]", p)))}
    shape = transformers.BertConfig(
        vocab_size=len(pieces),
        hidden_size=config.width,
        num_hidden_layers=config.scratch_layers,
        num_attention_heads=config.heads,
        intermediate_size=config.feed_forward,
        max_position_embeddings=MAX_PIECES,
    )
    tokenizer = Tokenizer.from_str(BertWordPieceTokenizer(pieces).to_str())
    return tokenizer, transformers.BertModel(shape, add_pooling_layer=False).eval()
