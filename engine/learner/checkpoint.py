"""A learner's checkpoint folder, as the CPU runtime and torch both read it."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from curious.engine.networks.graphs import find_checkpoint
from curious.engine.networks.integrity import damaged

if TYPE_CHECKING:
    from tokenizers import Tokenizer

NETWORK = "learner"
TOKENIZER_FILE = "tokenizer.json"
ENCODER_WEIGHTS = "encoder.safetensors"
DECODER_WEIGHTS = "decoder.safetensors"


@dataclass(frozen=True)
class Checkpoint:
    """A pack has a decoder of its own, and borrows the encoder and tokenizer from its base."""

    encoder_folder: Path
    decoder_folder: Path
    settings: dict[str, Any]

    @classmethod
    def find(cls, path: Path | None = None) -> "Checkpoint":
        folder, settings = find_checkpoint(NETWORK, path)
        return cls(folder, folder, settings)

    def tokenizer(self) -> "Tokenizer":
        return read_tokenizer(self.encoder_folder)


def read_tokenizer(folder: Path) -> "Tokenizer":
    from tokenizers import Tokenizer

    try:
        return Tokenizer.from_file(str(folder / TOKENIZER_FILE))
    except Exception:  # tokenizers raises nothing narrower
        raise damaged(folder / TOKENIZER_FILE, "is missing or is not a tokenizer") from None
