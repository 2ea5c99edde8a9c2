import pytest

from curious.engine import CuriousError
from curious.engine.networks.integrity import check_weights, checksum
from curious.engine.networks.storage import SHIPPED

WHOLE = (SHIPPED / "multiplier" / "seq2seq.safetensors").read_bytes()
HALF = len(WHOLE) // 2


def test_a_checksum_catches_a_small_hole(tmp_path):
    path = tmp_path / "weights"
    path.write_bytes(WHOLE)
    check_weights(path, checksum(WHOLE))
    path.write_bytes(WHOLE[:HALF] + b"\1" * 10_000 + WHOLE[HALF + 10_000 :])
    with pytest.raises(CuriousError, match="checksum"):
        check_weights(path, checksum(WHOLE))


def test_weights_with_no_checksum_open_unless_they_are_zeroed(tmp_path):
    path = tmp_path / "weights"
    path.write_bytes(WHOLE)
    check_weights(path)
    path.write_bytes(WHOLE[:HALF].ljust(len(WHOLE), b"\0"))
    with pytest.raises(CuriousError, match="damaged"):
        check_weights(path)
