"""Drives one `GuardedCall` with a chat model: asks, passes on what may be streamed, and does as it says."""

from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from langchain_core.messages import AIMessage, AIMessageChunk, BaseMessage
from langchain_core.runnables import RunnableConfig

from carnot_guard.langchain import chunks, requests
from carnot_guard.langchain.ambient import END, Ambient
from carnot_guard.langchain.ending import VerificationError, delivery
from carnot_guard.langchain.finished import finish_attempt
from carnot_guard.langchain.messages import Answer, with_report
from carnot_guard.langchain.outflow import Outflow
from carnot_guard.langchain.relay import take_audience
from carnot_guard.langchain.witness import ModelCall, Witness, as_later_attempt, with_handlers
from carnot_guard.lazy import lazy
from carnot_guard.modes import Mode
from carnot_guard.policy import errors
from carnot_guard.policy.call import GuardedCall
from carnot_guard.policy.settings import Settings
from carnot_guard.policy.steps import Accept, GiveUp, Resample, Retry

Ask = Callable[[list[BaseMessage], RunnableConfig], Any]
"""Calls the model, in the mode of the guarded call."""
Read = Callable[[Any], tuple[BaseMessage, Answer]]
"""Finds the reply and its answer in an output that is not itself a message."""


class Outcome(NamedTuple):
    output: Any
    """What `ask` returned for the chosen attempt."""
    reply: BaseMessage
    """Its message, with the fixes and the report."""
    rest: list[Any]
    ending: Accept


@dataclass
class Attempt:
    request: list[BaseMessage]
    witness: Witness = field(default_factory=Witness)
    outflow: Outflow | None = None
    output: Any = None
    reply: BaseMessage = field(init=False)
    answer: Answer = field(init=False)

    @property
    def call(self) -> ModelCall:
        return self.witness.call or ModelCall(self.request)

    def read(self, output: Any) -> tuple[BaseMessage, Answer]:
        """The reply and its answer. If a parser made the output, the reply is the one that the witness saw."""
        call = self.call
        reply = output if isinstance(output, BaseMessage) else call.reply
        if not isinstance(reply, BaseMessage):
            reply = AIMessage("")
        return reply, call.answer_in(reply)


class ChatCall:
    """All the state of one call. The settings have none, so they serve any number of threads and tasks.

    Args:
        is_parsed: The caller gets data that is parsed from the reply, and not the reply.
        is_chained: The provider keeps each reply, and reads it again with the next request.
    """

    def __init__(
        self,
        settings: Settings,
        request: list[BaseMessage],
        config: RunnableConfig,
        mode: Mode,
        *,
        is_parsed: bool = False,
        is_chained: bool = False,
    ) -> None:
        self._settings, self._request, self._mode = settings, request, mode
        self._is_parsed, self._is_chained = is_parsed, is_chained
        self._config, self._audience = take_audience(config, mode)
        self._attempts = [Attempt(request)]
        self.output: Any = None
        """What the caller gets, once there is something."""

    async def invoke(self, ask: Ask, read: Read | None = None) -> Outcome:
        try:
            while True:
                attempt, config = self._begin(hears_chunks=True)
                with Ambient(config):
                    attempt.output = await self._mode.result(ask(attempt.request, config))
                if outcome := await self._judge(attempt, read or attempt.read):
                    return outcome
        except BaseException as error:
            await self._fail(error)
            raise

    async def stream(self, ask: Ask) -> AsyncGenerator[Any, None]:
        """The chunks that may be shown, over all the attempts of a model that streams messages."""
        outcome = None
        try:
            while outcome is None:
                attempt, config = self._begin(hears_chunks=False)
                seen, ambient = [], Ambient(config)
                async with aclosing(self._mode.pieces(ask(attempt.request, config))) as pieces:
                    while (piece := await ambient.pull(pieces)) is not END:
                        seen.append(piece)
                        for released in await self._admit(piece) if isinstance(piece, AIMessageChunk) else ():
                            yield released
                attempt.output = chunks.merged(seen)
                outcome = await self._judge(attempt, attempt.read)
        except BaseException as error:
            await self._fail(error)
            raise
        for piece in outcome.rest:
            yield piece

    @lazy
    def _guarded(self) -> GuardedCall:
        """Made once the model has started, since its callbacks tell what kind of call this is."""
        call = self._attempts[0].call
        settings = self._settings.without_fallback() if self._is_parsed or call.is_structured else self._settings
        # A fix would not reach the provider's copy of the reply, and a retry does.
        can_edit = not (self._is_chained or call.is_stored)
        return GuardedCall(settings, requests.original_request(self._request), can_edit=can_edit)

    @property
    def _sent(self) -> list[Any]:
        return outflow.sent if (outflow := self._attempts[0].outflow) else []

    def _begin(self, *, hears_chunks: bool) -> tuple[Attempt, RunnableConfig]:
        attempt = self._attempts[-1]
        relays = [self._audience.relay(self._restart, self._admit if hears_chunks else None)] if self._audience else []
        config = with_handlers(self._config, attempt.witness, *relays)
        if len(self._attempts) > 1:
            config = as_later_attempt(config, len(self._attempts), self._attempts[0].call)
        return attempt, config

    def _restart(self) -> None:
        self._attempts[-1].outflow = None  # of a model that broke off, and whose fallback is starting

    async def _admit(self, chunk: AIMessageChunk) -> list[Any]:
        attempt = self._attempts[-1]
        if attempt.outflow is None:
            attempt.outflow = Outflow(await self._mode.off_loop(self._guarded.stream), attempt.call, self._mode)
            if self._is_parsed or attempt.call.is_structured:
                attempt.outflow.gate.hold()  # a retry cannot go on from half a record
        released = await attempt.outflow.admit(chunk)
        if self._audience:
            await self._audience.show(released)
        return released

    async def _judge(self, attempt: Attempt, read: Read) -> Outcome | None:
        """The outcome, or None once the next attempt is lined up."""
        attempt.reply, attempt.answer = read(attempt.output)
        if self._sent and attempt.outflow is None:  # a retry that came whole, as from a cache
            await self._admit(chunks.as_chunk(attempt.reply))
        if attempt.outflow:
            attempt.outflow.require_one_choice()
        if attempt.outflow and attempt.answer.in_call is None:
            attempt.answer = attempt.answer._replace(text=attempt.outflow.gate.text)
        finish = partial(finish_attempt, self._guarded, self._settings, attempt.call, attempt.reply, attempt.answer)
        match step := await self._mode.off_loop(finish, size=len(attempt.answer.text)):
            case Retry():
                request = requests.retry_request(self._request, step, is_stored=attempt.call.is_stored)
            case Resample():
                request = requests.sample_request(self._request, step.number)
            case Accept():
                return await self._conclude(step)
            case GiveUp():
                return await self._conclude(await self._mode.off_loop(self._give_up, step))
        self._attempts.append(Attempt(request))
        return None

    def _give_up(self, step: GiveUp) -> Accept:
        """The fallback, or else raises. In a graph, the error is of a type that is not retried."""
        try:
            return self._guarded.give_up(step, with_report(self._attempts[step.attempt].reply, step.report))
        except errors.VerificationError as error:
            if "langgraph_node" not in self._config.get("metadata", ()):
                raise
            raise VerificationError(error.verification, error.response, error.attempts) from None

    async def _conclude(self, ending: Accept) -> Outcome:
        attempt = self._attempts[ending.attempt]
        reply, rest = delivery(ending, attempt.reply, attempt.answer, attempt.outflow, self._sent)
        if self._audience:
            await self._audience.show(rest)
            await self._audience.end(reply)
        self.output = reply
        return Outcome(attempt.output, reply, rest, ending)

    async def _fail(self, error: BaseException) -> None:
        if self._audience:
            await self._audience.fail(error)
