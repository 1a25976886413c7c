"""A server on loopback that speaks OpenAI's Chat Completions protocol, and plays a script."""

import json
import re
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

USAGE = {"prompt_tokens": 11, "completion_tokens": 4, "total_tokens": 15}


def calling(name, **arguments):
    call = {"id": "call_1", "type": "function", "function": {"name": name, "arguments": json.dumps(arguments)}}
    return {"tool_calls": [call], "finish_reason": "tool_calls"}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        requests, replies = self.server.requests, self.server.replies
        requests.append(request := json.loads(self.rfile.read(int(self.headers["content-length"]))))
        reply = replies[min(len(requests), len(replies)) - 1]
        if isinstance(reply, int):
            return self.answer(reply, "application/json", json.dumps({"error": {"message": "scripted failure"}}))
        return self.respond(request, reply, len(requests))

    def respond(self, request, reply, number):
        choices = [choice(*each) for each in enumerate(reply if isinstance(reply, list) else [reply])]
        envelope = {"id": f"chatcmpl-{number}", "created": 1, "model": request["model"]}
        if not request.get("stream"):
            body = {**envelope, "object": "chat.completion", "choices": choices, "usage": USAGE}
            return self.answer(200, "application/json", json.dumps(body))
        chunks = [
            *({"choices": [each]} for whole in choices for each in deltas(whole)),
            {"choices": [], "usage": USAGE},
        ]
        events = [json.dumps({**envelope, "object": "chat.completion.chunk", **chunk}) for chunk in chunks]
        return self.answer(200, "text/event-stream", "".join(f"data: {event}\n\n" for event in [*events, "[DONE]"]))

    def answer(self, status, kind, body):
        self.send_response(status)
        self.send_header("content-type", kind)
        self.end_headers()
        self.wfile.write(body if isinstance(body, bytes) else body.encode())

    def log_message(self, *args):
        pass


def choice(index, reply):
    message = {"role": "assistant", "content": None, **({"content": reply} if isinstance(reply, str) else reply)}
    return {"index": index, "finish_reason": message.pop("finish_reason", "stop"), "message": message}


def deltas(whole):
    message = whole["message"]
    parts = [{"role": "assistant", "content": "", "refusal": message.get("refusal")}]
    parts += [{"content": token} for token in re.findall(r"\s+|\S{1,3}", message["content"] or "")]
    for index, call in enumerate(message.get("tool_calls", ())):
        parts.append({"tool_calls": [{**call, "index": index, "function": {**call["function"], "arguments": ""}}]})
        for token in re.findall(".{1,3}", call["function"]["arguments"]):
            parts.append({"tool_calls": [{"index": index, "function": {"arguments": token}}]})
    yield from ({"index": whole["index"], "delta": part, "finish_reason": None} for part in parts)
    yield {"index": whole["index"], "delta": {}, "finish_reason": whole["finish_reason"]}


@contextmanager
def serving(handler=Handler):
    """A reply is text, a message's fields, a list of those (one for each choice), or an HTTP status."""
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        server.requests, server.replies = [], []
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
