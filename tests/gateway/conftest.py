"""Real LiteLLM proxies on loopback. `make test-gateway` installs one and sets CARNOT_GATEWAY."""

import pytest
from proxy_kit import SUBCLASS, proxy
from scenario_kit import SORRY, provider


@pytest.fixture(scope="session")
def server():
    with provider() as server:
        yield server


@pytest.fixture(scope="session")
def gateway(server, tmp_path_factory):
    with proxy(server, tmp_path_factory.mktemp("proxy"), default_on=True) as client:
        yield client


@pytest.fixture(scope="session")
def named_gateway(server, tmp_path_factory):
    """A user's subclass, with options, that runs only for a request that names it."""
    folder = tmp_path_factory.mktemp("proxy")
    (folder / "ours.py").write_text(SUBCLASS)
    options = {"fallback": SORRY, "log": str(folder / "scores.jsonl")}
    with proxy(server, folder, guardrail="ours.Ours", carnot=options) as client:
        client.folder = folder
        yield client
