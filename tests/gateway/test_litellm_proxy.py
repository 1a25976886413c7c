"""The scenarios of every other adapter, through a real proxy and a plain HTTP client."""

import json
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from provider_kit import Tool
from proxy_kit import is_up
from scenario_kit import ENDLESS, MEMO, RIGHT, SCENARIOS, WRONG, Q, Seen, assert_as_expected, reset

from carnot_guard.clients import report_of

NAMED = {"guardrails": ["carnot"]}
endpoints = pytest.mark.parametrize("endpoint", ["chat/completions", "responses", "messages"])
streaming = pytest.mark.parametrize("streamed", [False, True], ids=["whole", "streamed"])


def request_for(endpoint, prompt):
    messages = [{"role": "user", "content": prompt}]
    return {
        "chat/completions": {"model": "gpt", "messages": messages},
        "responses": {"model": "gpt", "input": prompt},
        "messages": {"model": "claude", "messages": messages, "max_tokens": 99},
    }[endpoint]


def pieces_of(body):
    """The text, tool names and tool arguments that a reply or an event of any of the three protocols adds."""
    for choice in body.get("choices", ()):
        message = choice.get("message") or choice["delta"]
        yield "text", message.get("content")
        for call in message.get("tool_calls") or ():
            yield from (("name", call["function"].get("name")), ("arguments", call["function"].get("arguments")))
    opened = [body["item"]] if body.get("type") == "response.output_item.added" else []
    opened += filter(None, [body.get("content_block")])
    yield from (("name", block.get("name")) for block in opened)
    for block in body.get("output") or body.get("content") or ():
        yield from (("text", part.get("text")) for part in block.get("content") or [block])
        yield "name", block.get("name")
        yield "arguments", json.dumps(block["input"]) if "input" in block else block.get("arguments")
    if isinstance(delta := body.get("delta"), dict):
        yield from (("text", delta.get("text")), ("arguments", delta.get("partial_json")))
    elif delta:
        yield "text" if "output_text" in body["type"] else "arguments", delta


def call(gateway, endpoint, prompt, seen, streamed, **more):
    request, wire = {**request_for(endpoint, prompt), "stream": streamed, **more}, ""
    parts = {"text": "", "name": "", "arguments": ""}
    with gateway.stream("POST", f"/v1/{endpoint}", json=request) as response:
        is_stream = "event-stream" in response.headers["content-type"]
        for line in response.iter_lines() if is_stream else [f"data: {response.read().decode()}"]:
            wire += line
            if not line.startswith("data: {"):
                continue
            body = json.loads(line.removeprefix("data: "))
            if body.get("error") or body.get("type") in ("error", "response.failed"):
                is_limited = response.status_code == 429 or "429" in line or "rate" in line.lower()
                seen.error = "refused" if "withheld" in line else 429 if is_limited else line
                continue
            for kind, piece in pieces_of(body):
                parts[kind] += piece or ""
            seen.text, seen.report = parts["text"], report_of(body) or seen.report
            usage = body.get("response", body).get("usage") or {}
            seen.output_tokens = usage.get("completion_tokens") or usage.get("output_tokens") or seen.output_tokens
            if seen.has_had_enough:
                break
    seen.calls = [Tool(parts["name"], json.loads(parts["arguments"]))] if parts["name"] else []
    return wire


@endpoints
@streaming
@pytest.mark.parametrize("name", SCENARIOS)
def test_scenario_through_the_proxy(request, server, name, endpoint, streamed):
    scenario, seen = SCENARIOS[name], Seen()
    gateway = request.getfixturevalue("named_gateway" if scenario.options else "gateway")
    more = dict(NAMED) if scenario.options else {}
    if streamed and endpoint == "chat/completions":
        more["stream_options"] = {"include_usage": True}
    reset(server, *scenario.replies)
    wire = call(gateway, endpoint, scenario.prompt, seen, streamed, **more)
    assert_as_expected(scenario, seen.result(), server, streamed=streamed)
    assert seen.error or seen.output_tokens == 4 * scenario.requests
    assert "is 1426" not in wire.partition('"carnot"')[0]


@endpoints
def test_text_comes_before_the_model_ends_and_a_cancelled_stream_hangs_up(gateway, server, endpoint):
    reset(server, ENDLESS, stalls=True)
    call(gateway, endpoint, MEMO, seen := Seen(stop_at_first_text=True), True)
    assert endpoint == "responses" or server.hung_up.wait(10)  # LiteLLM reads those to the end, to bill them
    assert (seen.text[:3], len(server.requests)) == ("Dea", 1)


def test_a_guardrail_that_is_not_named_does_not_run(named_gateway, server):
    reset(server, WRONG)
    call(named_gateway, "chat/completions", Q, seen := Seen(), False)
    assert (seen.text, seen.report) == (WRONG, None)


@streaming
def test_each_attempt_is_logged_once(named_gateway, server, streamed):
    log = named_gateway.folder / "scores.jsonl"
    before = len(log.read_text().splitlines()) if log.exists() else 0
    reset(server, WRONG, RIGHT)
    call(named_gateway, "chat/completions", Q, Seen(), streamed, **NAMED)
    assert [json.loads(line)["verdict"] for line in log.read_text().splitlines()[before:]] == ["refuted", "verified"]


def test_the_proxy_answers_others_during_a_check(named_gateway, server):
    reset(server, RIGHT)
    block, blocked = named_gateway.folder / "block", named_gateway.folder / "blocked"
    block.touch()
    with ThreadPoolExecutor() as pool:
        try:
            checking = pool.submit(call, named_gateway, "chat/completions", Q, Seen(), False, **NAMED)
            while not (blocked.exists() or checking.done()):
                time.sleep(0.01)
            assert is_up(named_gateway) and not checking.done()
        finally:
            block.unlink()


def test_a_stream_of_two_choices_is_refused(gateway, server):
    reset(server, WRONG)
    wire = call(gateway, "chat/completions", Q, Seen(), True, n=2)
    assert "one choice" in wire and "1426" not in wire
