import pytest
from scenario_kit import provider


@pytest.fixture
def server():
    with provider() as server:
        yield server
