"""Drives a guarded call over a wire protocol. It deals in JSON, and leaves the sending to its caller."""

from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import aclosing
from time import perf_counter

from carnot_guard.clients.protocols.base import Json, Protocol
from carnot_guard.clients.protocols.chat import ChatCompletions
from carnot_guard.clients.protocols.messages import Messages
from carnot_guard.clients.protocols.responses import Responses
from carnot_guard.clients.transcript import Transcript
from carnot_guard.conversation import as_edits, text_of
from carnot_guard.modes import Mode
from carnot_guard.policy.call import GuardedCall
from carnot_guard.policy.settings import Settings
from carnot_guard.policy.steps import REPORT, Accept, GiveUp, Resample, Retry, Step
from carnot_guard.sinks import Details

Events = AsyncGenerator[Json, None]

_PROTOCOLS = (ChatCompletions(), Responses(), Messages())


def protocol_at(path: str) -> Protocol | None:
    """The protocol of an endpoint, if it is one that the guard reads."""
    return next((protocol for protocol in _PROTOCOLS if path.rstrip("/").endswith(protocol.path)), None)


class Exchange:
    """One request, and the further ones that the guard makes for it."""

    def __init__(
        self, settings: Settings, protocol: Protocol, request: Json, mode: Mode, *, can_retry: bool = True
    ) -> None:
        self.protocol, self._request, self._mode = protocol, request, mode
        self._traits = traits = protocol.traits(request)
        self.is_streamed = bool(request.get("stream"))
        if traits.choices > 1 and self.is_streamed:
            raise ValueError("A guarded stream takes one choice. Leave out `n`, or use the guard's `samples`.")
        settings = settings.without_fallback() if traits.is_structured else settings
        self._settings = settings.on_proof_alone() if traits.hides_history else settings
        self._prompt = protocol.prompt(request)
        self._call = GuardedCall(self._settings, self._prompt, can_retry=can_retry, can_edit=not traits.is_stored)
        self._replies: list[Json] = []
        self._asked_at = perf_counter()

    async def reply(self, first: Json, ask: Callable[[Json], Awaitable[Json]]) -> Json:
        """The reply to deliver, given the first. `ask` sends another request."""
        step = await self._judge(first)
        while isinstance(step, Retry | Resample):
            step = await self._judge(await ask(self._next_request(step)))
        ending = await self._ending(step)
        whole = self._replies[ending.attempt]
        reply = self._delivered(whole, ending)
        if self._traits.choices > 1:
            others = await self._mode.off_loop(self._other_choices, whole)
            reply = {**reply, "choices": [*reply["choices"][:1], *others]}
        return reply | self._added(ending)

    async def events(self, first: Events, ask: Callable[[Json], Events]) -> AsyncGenerator[list[Json], None]:
        """The events to deliver, in the batches that are released together. `ask` streams a request after the first."""
        protocol, source = self.protocol, first
        attempts: list[Transcript] = []
        sent: list[Json] = []
        while True:
            async with aclosing(source):
                attempts.append(attempt := Transcript(protocol, await self._mode.off_loop(self._call.stream)))
                if self._traits.is_structured or self._traits.is_stored:
                    attempt.gate.hold()  # a retry cannot go on from half a record, or under another reply's id
                async for received in source:
                    for event in protocol.split(received):
                        delta = protocol.delta(event)
                        if delta.kind == "error":
                            yield protocol.numbered([protocol.failure(event)], len(sent))
                            return
                        if attempt.add(event, delta):
                            await attempt.gate.advance(self._mode)
                        if released := attempt.take():
                            yield protocol.numbered(released, len(sent))
                            sent += released
            step = await self._judge(attempt.reply(), attempt.gate.text)
            if not isinstance(step, Retry | Resample):
                break
            source = ask(self._next_request(step))
        ending = await self._ending(step)
        if rest := protocol.signed(self._rest(ending, attempts[ending.attempt], sent), self._added(ending)):
            yield protocol.numbered(rest, len(sent))

    async def _judge(self, reply: Json, text: str | None = None) -> Step:
        self._replies.append(reply)
        text = text_of(self.protocol.content(reply)) if text is None else text
        return await self._mode.off_loop(self._finish, self._call, reply, text, size=len(text))

    def _finish(self, call: GuardedCall, reply: Json, text: str) -> Step:
        usage = reply.get("usage") or {}
        read, written = self.protocol.token_counts
        details = Details(
            model=reply.get("model"),
            response_id=reply.get("id"),
            input_tokens=usage.get(read),
            output_tokens=usage.get(written),
            model_ms=(perf_counter() - self._asked_at) * 1000,
        )
        return call.finish(text, tool_calls=self.protocol.tool_calls(reply), usage=usage, details=details.copy)

    def _next_request(self, step: Retry | Resample) -> Json:
        self._asked_at = perf_counter()
        return self.protocol.retry(self._request, step) if isinstance(step, Retry) else self._request

    async def _ending(self, step: Accept | GiveUp) -> Accept:
        if isinstance(step, Accept):
            return step
        refused = {**self._replies[step.attempt], REPORT: step.report}
        return await self._mode.off_loop(self._call.give_up, step, refused)

    def _delivered(self, reply: Json, ending: Accept) -> Json:
        if ending.is_fallback:
            return self.protocol.replaced(reply, ending.text)
        return self.protocol.edited(reply, as_edits(ending.edits)) if ending.edits else reply

    def _rest(self, ending: Accept, attempt: Transcript, sent: list[Json]) -> list[Json]:
        if not ending.is_fallback and (ending.attempt == 0 or not sent):
            return attempt.rest(ending.edits)
        reply = self._replies[ending.attempt]
        reply = self.protocol.replaced(reply, ending.rest) if ending.is_fallback else reply
        opening = [] if sent else self.protocol.opening(reply)
        return [*opening, *self.protocol.closing(sent or opening, ending.rest, reply)]

    def _added(self, ending: Accept) -> Json:
        """The fields that the delivered reply gains: the report, and the usage of every attempt."""
        added: Json = {REPORT: report} if (report := ending.report) else {}
        if ending.attempts > 1 and ending.usage:
            added["usage"] = {**(self._replies[ending.attempt].get("usage") or {}), **ending.usage}
        return added

    def _other_choices(self, whole: Json) -> list[Json]:
        """The choices after the first are judged and fixed, but not retried. One that fails is left out."""
        kept: list[Json] = []
        for choice in whole["choices"][1:]:
            reply = {**whole, "choices": [choice], "usage": None}
            call = GuardedCall(self._settings.without_fallback(), self._prompt, can_retry=False)
            step = self._finish(call, reply, text_of(self.protocol.content(reply)))
            if isinstance(step, Accept):
                kept.append({**self._delivered(reply, step)["choices"][0], "index": len(kept) + 1})
        return kept
