import pytest

from curious.engine import Session


@pytest.fixture(scope="session")
def shared():
    return Session(now="2027-03-10T09:30", sentences=False)


@pytest.fixture
def session(shared):
    shared.clear()
    return shared
