"""Telling whether a weights file is whole, from about a millisecond's reading."""

import io
import json
import zlib
from itertools import groupby
from pathlib import Path
from typing import BinaryIO

from curious.engine.system.errors import SetupError

SAMPLES, SAMPLE_BYTES = 512, 256  # part of the stored format


def checksum(weights: bytes) -> int:
    """Of evenly spread samples, since all of the encoder would take as long as answering does."""
    return zlib.crc32(b"".join(_samples(io.BytesIO(weights), len(weights))))


def check_weights(path: Path, expected_checksum: object = None) -> None:
    """onnxruntime maps the weights by offset and computes with whatever is there, so faults must be caught before."""
    try:
        size = path.stat().st_size
        with path.open("rb", buffering=0) as file:
            header_size = int.from_bytes(file.read(8), "little")
            header = json.loads(file.read(min(header_size, size)))
            samples = _samples(file, size)
        end = max(entry["data_offsets"][1] for name, entry in header.items() if name != "__metadata__")
        expected_size = 8 + header_size + end
    except OSError as error:
        raise damaged(path, f"cannot be read ({error.strerror})") from None
    except (ValueError, LookupError, TypeError, AttributeError):
        raise damaged(path, "is not a safetensors file") from None
    if size != expected_size:
        raise damaged(path, f"has {size:,} bytes instead of {expected_size:,}")
    if expected_checksum is None:
        if _longest_blank_run(samples) > len(samples) / 4:
            raise damaged(path, "has a long stretch of zeros")
    elif zlib.crc32(b"".join(samples)) != expected_checksum:
        raise damaged(path, "does not match its checksum")


def damaged(path: Path, fault: str) -> SetupError:
    return SetupError(f"The checkpoint in {path.parent} is damaged: {path.name} {fault}.")


def _samples(file: BinaryIO, size: int) -> list[bytes]:
    samples = []
    for index in range(SAMPLES):
        file.seek(index * max(0, size - SAMPLE_BYTES) // (SAMPLES - 1))
        samples.append(file.read(SAMPLE_BYTES))
    return samples


def _longest_blank_run(samples: list[bytes]) -> int:
    return max((len(list(run)) for has_data, run in groupby(samples, any) if not has_data), default=0)
