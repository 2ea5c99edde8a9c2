"""The sizes and variants of the Curious Learner."""

from dataclasses import dataclass
from enum import StrEnum


class Routing(StrEnum):
    SWITCH = "switch"  # a token trains only its own head
    HUB = "hub"  # every other head learns to say "not my token"


class Architecture(StrEnum):
    CURIOUS = "curious"
    VANILLA = "vanilla"  # the thesis's baseline: a plain Transformer over one flat vocabulary


class EncoderUse(StrEnum):
    TUNED = "tuned"
    FROZEN = "frozen"
    ABSENT = "absent"  # a small encoder of the same shape, trained from scratch, with nothing to download


@dataclass(frozen=True)
class LearnerConfig:
    sentence_encoder: str = "sentence-transformers/all-MiniLM-L12-v2"
    signature_encoder: str | None = None  # the thesis uses microsoft/graphcodebert-base; None is the sentence encoder
    encoder_use: EncoderUse = EncoderUse.TUNED
    scratch_layers: int = 4
    architecture: Architecture = Architecture.CURIOUS
    routing: Routing = Routing.SWITCH
    width: int = 256
    heads: int = 8
    feed_forward: int = 1024
    common_blocks: int = 3
    tower_blocks: int = 1


PRESETS = {
    "default": LearnerConfig(),
    # The thesis has six layers of one common and one tower block each; here the common blocks come first.
    "paper": LearnerConfig(
        "sentence-transformers/all-mpnet-base-v2", width=768, feed_forward=2048, common_blocks=6, tower_blocks=6
    ),
    "tiny": LearnerConfig(
        encoder_use=EncoderUse.ABSENT, scratch_layers=1, width=32, heads=2, feed_forward=64, common_blocks=1
    ),
}
