"""Starts a LiteLLM proxy in front of the mock provider, with every look-up and all telemetry off."""

import json
import os
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx

KEY = "sk-made-up-for-these-tests-only"
LOCAL = ("MODEL_COST_MAP", "ANTHROPIC_BETA_HEADERS", "AUTOROUTER_PRESETS", "BLOG_POSTS", "POLICY_TEMPLATES")
ENVIRONMENT = {
    **{f"LITELLM_LOCAL_{name}": "True" for name in LOCAL},
    "LITELLM_TELEMETRY": "False",
    "HF_HUB_OFFLINE": "1",
    "AWS_EC2_METADATA_DISABLED": "true",
    "PYTHONPATH": str(Path(__file__).parents[2]),
}
SUBCLASS = """
import time
from pathlib import Path

from carnot_guard.litellm import CarnotGuardrail

HERE = Path(__file__).parent


def slow_sink(record):
    if (HERE / "block").exists():
        (HERE / "blocked").touch()
    while (HERE / "block").exists():
        time.sleep(0.01)


class Ours(CarnotGuardrail):
    def __init__(self, carnot, **params):
        super().__init__({**carnot, "sinks": [slow_sink]}, **params)
"""


@contextmanager
def proxy(server, folder, **params):
    models = {"gpt": ("openai/gpt-4o-mini", server.url), "claude": ("anthropic/claude-haiku-4-5", server.root)}
    guardrail = {"guardrail": "carnot_guard.litellm.CarnotGuardrail", "mode": "post_call", **params}
    config = {
        "model_list": [
            {"model_name": name, "litellm_params": {"model": model, "api_base": url, "api_key": "none"}}
            for name, (model, url) in models.items()
        ],
        "router_settings": {"num_retries": 0, "disable_cooldowns": True},
        "general_settings": {"master_key": KEY},
        "guardrails": [{"guardrail_name": "carnot", "litellm_params": guardrail}],
    }
    (folder / "config.yaml").write_text(json.dumps(config))  # JSON is YAML
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [os.environ["CARNOT_GATEWAY"], "--config", str(folder / "config.yaml")]
    command += ["--host", "127.0.0.1", "--port", str(port)]
    log, environment = folder / "log", {**ENVIRONMENT, "HOME": str(folder)}
    with (
        log.open("w") as output,
        subprocess.Popen(command, cwd=folder, env=environment, stdout=output, stderr=output) as process,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=60) as client,
    ):
        try:
            client.headers["authorization"] = f"Bearer {KEY}"
            deadline = time.monotonic() + 300
            while not is_up(client):
                assert process.poll() is None and time.monotonic() < deadline, log.read_text()[-3000:]
                time.sleep(0.5)
            yield client
        finally:
            process.kill()


def is_up(client):
    with suppress(httpx.TransportError):
        return client.get("/health/liveliness").is_success
    return False
