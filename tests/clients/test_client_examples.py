"""The examples that need a provider, run against the one on loopback."""

import json
import re
import runpy
from pathlib import Path

import pytest
from provider_kit import Tool
from scenario_kit import RIGHT, WRONG, reset

ROOT = Path(__file__).parents[2]
QUOTE = "Here is your quote.\nTotal: 3 × $49 = ${}."


@pytest.fixture(autouse=True)
def environment(server, monkeypatch):
    monkeypatch.setenv("OPENAI_AGENTS_DISABLE_TRACING", "1")
    for name, url in (("OPENAI", server.url), ("ANTHROPIC", server.root)):
        monkeypatch.setenv(f"{name}_BASE_URL", url)
        monkeypatch.setenv(f"{name}_API_KEY", "none")


@pytest.mark.parametrize("path", sorted((ROOT / "examples/clients").glob("*.py")), ids=lambda path: path.stem)
def test_an_agent_calls_its_tool_once_and_keeps_only_the_right_answer(server, path, capsys):
    reset(server, [Tool("seat_price", {"plan": "team"})], QUOTE.format(157), QUOTE.format(147))
    runpy.run_path(str(path), run_name="__main__")
    assert capsys.readouterr().out == f"{QUOTE.format(147)}\n4 messages in the history\n"
    assert len(server.requests) == 3
    assert "$49" in json.dumps(server.requests[1])


@pytest.mark.parametrize("code", re.findall(r"^```py\n(.*?)^```", (ROOT / "docs/clients.md").read_text(), re.M | re.S))
def test_the_docs_sdk_examples(server, code, capsys):
    reset(server, WRONG, RIGHT)
    exec(code, {})
    assert capsys.readouterr().out.split() == [*RIGHT.split(), "verified"]
