"""Providers' real LangChain clients, each against a server on loopback that plays a script in its wire format.

A scripted reply is a string, or a list of parts: strings, `Tool` calls and a provider's own blocks as dicts.
"""

import json
import re
import struct
import zlib
from typing import NamedTuple

import openai_kit
import pytest


class Tool(NamedTuple):
    name: str
    args: dict


def tokens(text):
    return re.findall(r"\s+|\S{1,3}", text)


def server_sent(events):
    lines = [f"event: {event.get('type', 'message')}\ndata: {json.dumps(event)}\n\n" for event in events]
    return "".join(lines)


def anthropic(parts, number, streamed, request):
    def block(part):
        if isinstance(part, Tool):
            return {"type": "tool_use", "id": f"toolu_{number}", "name": part.name, "input": part.args}
        return {"type": "text", "text": part} if isinstance(part, str) else part

    blocks = list(map(block, parts))
    stop = {"tool_use": "tool_use", "server_tool_use": "pause_turn"}.get(blocks[-1]["type"], "end_turn")
    usage = {"input_tokens": 11, "output_tokens": 4}
    message = {"id": f"msg_{number}", "type": "message", "role": "assistant", "model": "scripted", "usage": usage}
    if not streamed:
        return json.dumps({**message, "content": blocks, "stop_reason": stop})
    events = [{"type": "message_start", "message": {**message, "content": []}}]
    for index, whole in enumerate(blocks):
        opening, deltas = whole, []
        if "text" in whole:
            opening = {"type": "text", "text": ""}
            deltas = [{"type": "citations_delta", "citation": each} for each in whole.get("citations", ())]
            deltas += [{"type": "text_delta", "text": token} for token in tokens(whole["text"])]
        elif "thinking" in whole:
            opening = {**whole, "thinking": "", "signature": ""}
            deltas = [{"type": f"{key}_delta", key: whole[key]} for key in ("thinking", "signature")]
        elif "input" in whole:
            opening = {**whole, "input": {}}
            deltas = [{"type": "input_json_delta", "partial_json": each} for each in tokens(json.dumps(whole["input"]))]
        events.append({"type": "content_block_start", "index": index, "content_block": opening})
        events += [{"type": "content_block_delta", "index": index, "delta": delta} for delta in deltas]
        events.append({"type": "content_block_stop", "index": index})
    events += [{"type": "message_delta", "delta": {"stop_reason": stop}, "usage": usage}, {"type": "message_stop"}]
    return server_sent(events)


def responses(parts, number, streamed, request):
    def item(index, part):
        if isinstance(part, Tool):
            call = {"call_id": f"call_{number}", "name": part.name, "arguments": json.dumps(part.args)}
            return {"type": "function_call", "id": f"fc_{number}", **call}
        block = {"type": "output_text", "annotations": [], **({"text": part} if isinstance(part, str) else part)}
        return {"type": "message", "id": f"msg_{number}_{index}", "role": "assistant", "content": [block]}

    items = [item(*each) for each in enumerate(parts)]
    usage = {"input_tokens": 11, "output_tokens": 4, "total_tokens": 15}
    whole = {"id": f"resp_{number}", "model": "scripted", "status": "completed", "output": items, "usage": usage}
    whole |= {"object": "response", "created_at": 1, "text": request.get("text")}
    if not streamed:
        return json.dumps(whole)
    events = [{"type": "response.created", "response": {**whole, "output": [], "status": "in_progress"}}]
    for index, each in enumerate(items):
        empty = {"content": []} if "content" in each else {"arguments": ""}
        steps = [("output_item.added", {"item": {**each, **empty}})]
        for block in each.get("content", ()):
            steps.append(("content_part.added", {"part": {**block, "text": "", "annotations": []}}))
            steps += [("output_text.delta", {"delta": token}) for token in tokens(block["text"])]
            steps += [("output_text.annotation.added", {"annotation": note}) for note in block["annotations"]]
            steps += [("output_text.done", {"text": block["text"]}), ("content_part.done", {"part": block})]
        steps += [("function_call_arguments.delta", {"delta": token}) for token in tokens(each.get("arguments", ""))]
        steps.append(("output_item.done", {"item": each}))
        place = {"output_index": index, "content_index": 0, "item_id": each["id"]}
        events += [{"type": f"response.{kind}", **place, **fields} for kind, fields in steps]
    return server_sent([*events, {"type": "response.completed", "response": whole}])


def gemini(parts, number, streamed, request):
    def body(pieces, **ending):
        usage = {"promptTokenCount": 11, "candidatesTokenCount": 4, "totalTokenCount": 15}
        candidate = {"content": {"role": "model", "parts": pieces}, **ending}
        return {"responseId": f"reply_{number}", "candidates": [candidate], "usageMetadata": usage}

    pieces = []
    for part in parts:
        if isinstance(part, str):
            pieces += [{"text": text} for text in (tokens(part) if streamed else [part])]
        else:
            pieces.append({"functionCall": part._asdict()} if isinstance(part, Tool) else part)
    if not streamed:
        return json.dumps(body(pieces, finishReason="STOP"))
    bodies = [*(body([piece]) for piece in pieces[:-1]), body(pieces[-1:], finishReason="STOP")]
    return "".join(f"data: {json.dumps(each)}\n\n" for each in bodies)


def bedrock(parts, number, streamed, request):
    blocks, events = [], [("messageStart", {"role": "assistant"})]
    for index, part in enumerate(parts):
        place = {"contentBlockIndex": index}
        if isinstance(part, Tool):
            call = {"toolUseId": f"use_{number}", "name": part.name}
            blocks.append({"toolUse": {**call, "input": part.args}})
            events.append(("contentBlockStart", {**place, "start": {"toolUse": call}}))
            deltas = [{"toolUse": {"input": token}} for token in tokens(json.dumps(part.args))]
        else:
            blocks.append({"text": part})
            deltas = [{"text": token} for token in tokens(part)]
        events += [*(("contentBlockDelta", {**place, "delta": delta}) for delta in deltas), ("contentBlockStop", place)]
    stop = {"stopReason": "tool_use" if isinstance(parts[-1], Tool) else "end_turn"}
    cost = {"usage": {"inputTokens": 11, "outputTokens": 4, "totalTokens": 15}, "metrics": {"latencyMs": 1}}
    if not streamed:
        return json.dumps({"output": {"message": {"role": "assistant", "content": blocks}}, **stop, **cost})
    return b"".join(aws_frame(*event) for event in [*events, ("messageStop", stop), ("metadata", cost)])


def aws_frame(kind, payload):
    """One message of AWS's binary event stream: two lengths, string headers and a body, under two checksums."""

    def sealed(data):
        return data + zlib.crc32(data).to_bytes(4)

    headers = b"".join(
        struct.pack(f">B{len(name)}sBH", len(name), name, 7, len(value)) + value
        for name, value in ((b":message-type", b"event"), (b":event-type", kind.encode()))
    )
    rest = headers + json.dumps(payload).encode()
    return sealed(sealed(struct.pack(">II", len(rest) + 16, len(headers))) + rest)


def chat(parts):
    calls = openai_kit.calling(parts[-1].name, **parts[-1].args) if isinstance(parts[-1], Tool) else {}
    return {"content": "".join(part for part in parts if isinstance(part, str)) or None, **calls}


class Handler(openai_kit.Handler):
    def respond(self, request, reply, number):
        parts = reply if isinstance(reply, list) else [reply]
        if self.server.provider == "chat":
            return super().respond(request, chat(parts), number)
        streamed = bool(request.get("stream")) or "stream" in self.path
        body = FORMATS[self.server.provider](parts, number, streamed, request)
        return self.answer(200, "text/event-stream" if streamed else "application/json", body)


FORMATS = {"anthropic": anthropic, "responses": responses, "gemini": gemini, "bedrock": bedrock}
PROVIDERS = ["chat", *FORMATS]


def client(provider, server, **options):
    """Each client is given a dummy key and the server's address, so that none looks for credentials elsewhere."""
    server.provider, root = provider, server.url.removesuffix("/v1")
    if provider == "anthropic":
        from langchain_anthropic import ChatAnthropic

        return ChatAnthropic(model="claude-haiku-4-5", base_url=root, api_key="none", max_retries=0, **options)
    if provider == "bedrock":
        from langchain_aws import ChatBedrockConverse

        keys = {"aws_access_key_id": "none", "aws_secret_access_key": "none", "region_name": "us-east-1"}
        name = "anthropic.claude-haiku-4-5-20251001-v1:0"
        return ChatBedrockConverse(model=name, endpoint_url=root, disable_streaming=False, **keys, **options)
    if provider == "gemini":
        pytest.importorskip("google.genai", reason="older Gemini clients speak gRPC")
        from langchain_google_genai import ChatGoogleGenerativeAI

        return ChatGoogleGenerativeAI(
            model="gemini-2.5-flash", base_url=root, api_key="none", vertexai=False, **options
        )
    from langchain_openai import ChatOpenAI

    options = {"use_responses_api": provider == "responses", "stream_usage": True, **options}
    return ChatOpenAI(model="scripted", base_url=server.url, api_key="none", max_retries=0, **options)
