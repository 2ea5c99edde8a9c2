import pytest

from curious.engine import Calculator


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    """With no checkpoint to load, so that any use of the network is an error."""
    return Calculator(checkpoint=tmp_path_factory.mktemp("empty")).ask
