"""A real model behind a real server on loopback. `make test-live` installs the server and sets CARNOT_LIVE_SERVER."""

import os
import socket
import subprocess
import time

import httpx
import pytest
from langchain_openai import ChatOpenAI

MODEL = "HuggingFaceTB/SmolLM2-360M-Instruct"
STARTUP_SECONDS = 600  # the first start downloads the model


@pytest.fixture(scope="session")
def base_url(tmp_path_factory):
    executable = os.environ.get("CARNOT_LIVE_SERVER")
    if not executable:
        pytest.fail("Set CARNOT_LIVE_SERVER to a `transformers` executable, or run `make test-live`.")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [executable, "serve", MODEL, "--host", "127.0.0.1", "--port", str(port), "--dtype", "float32"]
    log = tmp_path_factory.mktemp("server") / "log"
    with log.open("w") as output, subprocess.Popen(command, stdout=output, stderr=subprocess.STDOUT) as server:
        try:
            deadline = time.monotonic() + STARTUP_SECONDS
            while not is_up(f"http://127.0.0.1:{port}/health"):
                if server.poll() is not None or time.monotonic() > deadline:
                    pytest.fail(f"The server did not start:\n{log.read_text()[-3000:]}")
                time.sleep(0.5)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.kill()


def is_up(url):
    try:
        return httpx.get(url, trust_env=False).is_success
    except httpx.TransportError:
        return False


@pytest.fixture(scope="session")
def llm(base_url):
    return ChatOpenAI(model=MODEL, base_url=base_url, api_key="none", temperature=0, max_tokens=48, stream_usage=True)
