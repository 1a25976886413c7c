"""One table of scenarios, and a provider on loopback for every adapter to play them against."""

import select
import threading
from contextlib import contextmanager
from typing import NamedTuple

import openai_kit
import provider_kit
from provider_kit import Tool

Q, WRONG, RIGHT = "What is 47 * 28?", "The answer is 1426.", "The answer is 1316."
QUOTE = "Quote 46 seats at $32.50 a month."
NEARLY, EXACTLY = (f"Thanks for asking. 46 × $32.50 = ${total} a month." for total in ("1,496.00", "1,495.00"))
MEMO = "Write a short note to the team about the office move."
FALSE_NOTE, TRUE_NOTE = (f"Dear team,\nWe are moving soon.\nWe need 12 * 4 = {n} boxes.\nThank you." for n in (58, 48))
ENDLESS = "Dear team, we are moving soon and all will be well. " * 20
CALL = Tool("multiply", {"a": 47, "b": 28})
SORRY = "Please ask again."


class Result(NamedTuple):
    """What the caller got. `error` is "refused", or the HTTP status of the provider's error."""

    text: str = ""
    verdict: str | None = None
    fixes: int = 0
    calls: tuple = ()
    error: str | int | None = None


class Scenario(NamedTuple):
    prompt: str
    replies: list
    requests: int
    whole: Result
    streamed: Result | None = None
    """Where text has gone out before the failure, and so differs."""
    options: dict = {}  # noqa: RUF012


SENT = "Dear team,\nWe are moving soon.\nWe need"
SCENARIOS = {
    "pass": Scenario(Q, [RIGHT], 1, Result(RIGHT, "verified")),
    "fix": Scenario(QUOTE, [NEARLY], 1, Result(EXACTLY, "sound", fixes=1)),
    "retry": Scenario(Q, [WRONG, RIGHT], 2, Result(RIGHT, "verified")),
    "retry after text": Scenario(MEMO, [FALSE_NOTE, TRUE_NOTE], 2, Result(TRUE_NOTE, "sound")),
    "give up": Scenario(Q, [WRONG], 3, Result(error="refused")),
    "give up after text": Scenario(MEMO, [FALSE_NOTE], 3, Result(error="refused"), Result(SENT, error="refused")),
    "fallback": Scenario(Q, [WRONG], 3, Result(SORRY, "refuted"), options={"fallback": SORRY}),
    "fallback after text": Scenario(
        MEMO, [FALSE_NOTE], 3, Result(SORRY, "refuted"), Result(f"{SENT}\n\n{SORRY}", "refuted"), {"fallback": SORRY}
    ),
    "tool turn": Scenario(Q, [["Let me work it out.", CALL]], 1, Result("Let me work it out.", calls=(CALL,))),
    "tool turn on a retry": Scenario(Q, [WRONG, [CALL]], 2, Result(calls=(CALL,))),
    "tool turn after text": Scenario(MEMO, [FALSE_NOTE, [TRUE_NOTE, CALL]], 2, Result(TRUE_NOTE, calls=(CALL,))),
    "provider error": Scenario(Q, [429], 1, Result(error=429)),
    "provider error on a retry": Scenario(Q, [WRONG, 429], 2, Result(error=429)),
}


def assert_as_expected(scenario, result, server, *, streamed):
    expected = scenario.streamed if streamed and scenario.streamed else scenario.whole
    if expected.verdict == "sound" and result.verdict in ("verified", "plausible"):
        result = result._replace(verdict="sound")
    assert (result, len(server.requests)) == (expected, scenario.requests), (result, len(server.requests))


class Seen:
    """What an adapter has delivered so far."""

    def __init__(self, *, stop_at_first_text=False):
        self.text, self.report, self.calls, self.output_tokens, self.error = "", None, [], None, None
        self._stops = stop_at_first_text

    @property
    def has_had_enough(self):
        return self._stops and bool(self.text)

    def result(self):
        report = self.report or {}
        return Result(self.text, report.get("verdict"), len(report.get("fixes", ())), tuple(self.calls), self.error)


class Handler(provider_kit.Handler):
    """Speaks the protocol that the path names. Under `server.stalls`, it sends half a stream and awaits a hang-up."""

    def respond(self, request, reply, number):
        self.server.headers.append(self.headers)
        path = self.path.partition("?")[0].rpartition("/")[2]
        self.server.provider = {"messages": "anthropic", "responses": "responses"}.get(path, "chat")
        if isinstance(reply, bytes):
            return self.answer(200, "text/event-stream" if request.get("stream") else "application/json", reply)
        return super().respond(request, reply, number)

    def answer(self, status, kind, body):
        if not self.server.stalls:
            return super().answer(status, kind, body)
        super().answer(status, kind, body[: body.index("\n\n", len(body) // 8) + 2])
        if select.select([self.connection], [], [], 20)[0]:
            self.server.hung_up.set()
        return None


@contextmanager
def provider():
    with openai_kit.serving(Handler) as server:
        server.root, server.hung_up = server.url.removesuffix("/v1"), threading.Event()
        reset(server)
        yield server


def reset(server, *replies, stalls=False):
    server.replies, server.requests, server.headers, server.stalls = list(replies), [], [], stalls
    server.hung_up.clear()
