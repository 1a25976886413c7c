"""One guarded call to a chat model: make attempts until the policy accepts or refuses one."""

from collections.abc import AsyncGenerator, AsyncIterator, Callable
from contextlib import aclosing
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from langchain_core.messages import AIMessage, BaseMessage
from langchain_core.runnables import RunnableConfig
from langchain_core.runnables.config import var_child_runnable_config

from carnot_guard.langchain import messages
from carnot_guard.langchain.guard import Guard
from carnot_guard.langchain.messages import Report
from carnot_guard.langchain.modes import Mode
from carnot_guard.langchain.relay import AsyncRelay, take_audience
from carnot_guard.langchain.witness import ModelCall, Witness, as_later_attempt, with_handlers
from carnot_guard.policy.decisions import Decision
from carnot_guard.policy.errors import VerificationError
from carnot_guard.policy.holdback import Holdback, Release
from carnot_guard.policy.notes import retry_note
from carnot_guard.results import Verification

Ask = Callable[[list[BaseMessage], RunnableConfig], Any]
"""Calls the model, in the mode of the guarded call."""

_END = object()


class Outcome(NamedTuple):
    output: Any
    """What `ask` returned for the accepted attempt, with the report if it can carry one."""
    reply: BaseMessage
    """Its message, with the report."""


@dataclass
class Attempt:
    request: list[BaseMessage]
    config: RunnableConfig
    witness: Witness
    relay: AsyncRelay | None
    chunks: Holdback[Any]
    output: Any = field(init=False)
    reply: BaseMessage = field(init=False)
    answer: str | None = None

    @property
    def call(self) -> ModelCall:
        return self.witness.call or ModelCall(self.request)

    def read(self, output: Any) -> tuple[BaseMessage, str | None]:
        """The reply and its answer. Behind a parser, the reply is the one that the witness heard."""
        reply = next((each for each in (output, self.call.reply) if isinstance(each, BaseMessage)), AIMessage(""))
        return reply, messages.answer_in(reply, structured=self.call.structured)

    @property
    def has_gone_out(self) -> bool:
        return self.chunks.has_released or (self.relay is not None and self.relay.holdback.has_released)


class Ambient:
    """Makes a config the ambient one. Bindings merge that into theirs, and would bring the stream handlers back."""

    def __init__(self, config: RunnableConfig) -> None:
        self._config = config

    def __enter__(self) -> None:
        self._token = var_child_runnable_config.set(self._config)

    def __exit__(self, *error: object) -> None:
        var_child_runnable_config.reset(self._token)

    async def pull(self, chunks: AsyncIterator[Any]) -> Any:
        """The next chunk, or `_END`. The config must not outlast the wait: the consumer runs in the same context."""
        with self:
            return await anext(chunks, _END)


class GuardedCall:
    """All the state of one call. The guard itself has none, so it serves any number of threads and tasks."""

    def __init__(self, guard: Guard, request: list[BaseMessage], config: RunnableConfig, mode: Mode) -> None:
        self._guard, self._request, self._mode = guard, request, mode
        self._prompt = messages.original_request(request)
        self._config, self._audience = take_audience(config, mode)
        self._attempts: list[Attempt] = []
        self._verdicts: list[Verification] = []
        self._decision: Decision | None = None
        self.output: Any = None
        """The accepted output, once there is one."""

    async def invoke(self, ask: Ask, read: Callable[[Any], tuple[BaseMessage, str | None]] | None = None) -> Outcome:
        """`read` finds the reply and the answer in an output that is not itself a message."""
        try:
            while attempt := await self._next_attempt(streaming=False):
                with Ambient(attempt.config):
                    attempt.output = await self._mode.result(ask(attempt.request, attempt.config))
                await self._judge(attempt, *(read or attempt.read)(attempt.output))
            accepted, _ = await self._conclude()
        except BaseException as error:
            await self._fail(error)
            raise
        return Outcome(accepted.output, accepted.reply)

    async def stream(self, ask: Ask) -> AsyncGenerator[Any, None]:
        try:
            while attempt := await self._next_attempt(streaming=True):
                seen, ambient = [], Ambient(attempt.config)
                async with aclosing(self._mode.pieces(ask(attempt.request, attempt.config))) as chunks:
                    while (chunk := await ambient.pull(chunks)) is not _END:
                        seen.append(chunk)
                        text, last = messages.text_in(chunk), messages.is_last(chunk)
                        for released in attempt.chunks.admit(chunk, text, last=last):
                            yield released
                attempt.output = messages.merged(seen)
                await self._judge(attempt, *attempt.read(attempt.output))
            accepted, report = await self._conclude()
        except BaseException as error:
            await self._fail(error)
            raise
        rest = accepted.chunks.held
        is_message = isinstance(accepted.output, BaseMessage)
        for chunk in messages.ending_in_report(rest, accepted.reply, report) if report and is_message else rest:
            yield chunk

    async def _next_attempt(self, *, streaming: bool) -> Attempt | None:
        decision = self._decision
        release: Release = "nothing"  # any later attempt may yet lose to an earlier one
        if decision is None:
            request = self._request
            if streaming or self._audience:
                release = await self._guard.release(self._prompt, self._mode)
        elif decision.step == "retry":
            answer = self._attempts[decision.about].answer or ""
            fixes = self._guard.scorer.judge.read(self._prompt).correct(answer).fixes
            note = retry_note(decision.verdicts[decision.about], answer, fixes, len(self._attempts))
            request = messages.retry_request(self._request, answer, note)
        elif decision.step == "resample":
            request = messages.sample_request(self._request, len(self._attempts) + 1)
        else:
            return None
        witness, relay = Witness(), self._audience.relay(release) if self._audience else None
        config = with_handlers(self._config, witness, relay) if relay else with_handlers(self._config, witness)
        if self._attempts:
            config = as_later_attempt(config, len(self._attempts) + 1, self._attempts[0].call)
        self._attempts.append(Attempt(request, config, witness, relay, Holdback(release)))
        return self._attempts[-1]

    async def _judge(self, attempt: Attempt, reply: BaseMessage, answer: str | None) -> None:
        attempt.reply, attempt.answer = reply, answer
        if answer is None:
            self._decision = Decision("accept", len(self._attempts) - 1, self._verdicts)
        else:
            self._decision = await self._mode.off_loop(self._decide, attempt, answer)

    def _decide(self, attempt: Attempt, answer: str) -> Decision:
        policy, scorer = self._guard
        scored = scorer.score(self._prompt, answer)
        self._verdicts.append(scored.verification)
        decision = policy.decide(self._verdicts, can_ask_again=not attempt.has_gone_out)
        scored = scored._replace(verification=decision.verdicts[-1])
        scorer.record(scored, attempt.call)
        return decision

    async def _conclude(self) -> tuple[Attempt, Report | None]:
        assert self._decision is not None
        step, position, verdicts = self._decision
        attempt, report = self._attempts[position], None
        if attempt.answer is not None:
            report = messages.report_of(verdicts[position], [each.reply for each in self._attempts])
            attempt.reply = messages.with_report(attempt.reply, report)
            attempt.output = messages.with_reply(attempt.output, attempt.reply)
        if step == "refuse":
            raise VerificationError(verdicts[position], attempt.reply, len(self._attempts))
        if self._audience and attempt.relay:
            await attempt.relay.flush(report)
            await self._audience.end(attempt.reply)
        self.output = attempt.output
        return attempt, report

    async def _fail(self, error: BaseException) -> None:
        if self._audience:
            await self._audience.fail(error)
