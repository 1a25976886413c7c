"""Drives a guarded call with any function that returns text, whole or in pieces."""

from collections.abc import AsyncGenerator, Callable, Sequence
from contextlib import aclosing
from dataclasses import dataclass, field
from inspect import iscoroutine
from time import perf_counter
from typing import Any, Self

from carnot_guard.conversation import Prompt, read_conversation
from carnot_guard.modes import Mode, iterate
from carnot_guard.policy.call import GuardedCall
from carnot_guard.policy.settings import Settings
from carnot_guard.policy.steps import Accept, GiveUp, Report, Resample, Retry
from carnot_guard.results import Fix, Verification
from carnot_guard.sinks import Details

Messages = list[Any]


@dataclass(frozen=True)
class Outcome:
    """How a guarded call ended. With a fallback, `verification` is that of the answer that was withheld."""

    text: str
    verification: Verification
    attempts: int
    fixes: tuple[Fix, ...]
    is_fallback: bool
    _ending: Accept = field(repr=False, compare=False)

    @property
    def report(self) -> Report:
        """The same report that the other guards attach to a reply."""
        return self._ending.report or {}


def retry_messages(messages: Sequence[Any], retry: Retry) -> Messages:
    """The request, the failed answer and the note. A prefill begins both the failed answer and the next one."""
    prefill = read_conversation(messages[-1:]).prefill
    asked, ending = (messages[:-1], messages[-1:]) if prefill else (messages, [])
    answer = {"role": "assistant", "content": prefill + retry.answer}
    return [*asked, answer, {"role": "user", "content": retry.note}, *ending]


class PlainCall:
    def __init__(self, settings: Settings, ask: Callable[[Messages], Any], prompt: Prompt, mode: Mode) -> None:
        if not callable(ask):
            raise TypeError(f"ask must be a function from a list of messages to text, not {type(ask).__name__}")
        self._call = GuardedCall(settings, read_conversation(prompt))  # a bad prompt must not cost a model call
        self._messages = [{"role": "user", "content": prompt}] if isinstance(prompt, str) else list(prompt)
        self._request, self._ask, self._mode = self._messages, ask, mode
        self.outcome: Outcome | None = None

    async def run(self) -> Outcome:
        while self.outcome is None:
            started = perf_counter()
            await self._judge(_text(await self._mode.result(self._ask(list(self._request)))), started)
        return self.outcome

    async def stream(self) -> AsyncGenerator[str, None]:
        while self.outcome is None:
            gate, started = await self._mode.off_loop(self._call.stream), perf_counter()
            async with aclosing(self._mode.pieces(await self._open())) as pieces:
                async for piece in pieces:
                    if gate.add("" if piece is None else _text(piece)):
                        await gate.advance(self._mode)
                    if released := gate.take():
                        yield released
            if rest := await self._judge(gate.text, started):
                yield rest

    async def _open(self) -> Any:
        pieces = await self._mode.result(self._ask(list(self._request)))
        if hasattr(pieces, "__aiter__" if self._mode.is_async else "__iter__"):
            return aiter(pieces) if self._mode.is_async else pieces
        raise TypeError(
            "ask must give an iterable of text for `stream`, and an async iterable for `astream`, not"
            f" {type(pieces).__name__}"
        )

    async def _judge(self, text: str, started: float) -> str:
        """Lines up the next request, or sets the outcome and gives the text that has yet to go out."""
        details = Details(model_ms=(perf_counter() - started) * 1000)
        step = await self._mode.off_loop(lambda: self._call.finish(text, details=details.copy), size=len(text))
        if isinstance(step, Retry | Resample):
            self._request = retry_messages(self._messages, step) if isinstance(step, Retry) else self._messages
            return ""
        ending = await self._mode.off_loop(self._call.give_up, step, step.text) if isinstance(step, GiveUp) else step
        assert ending.verification is not None  # text is never a tool call
        self.outcome = Outcome(
            ending.text, ending.verification, ending.attempts, ending.fixes, ending.is_fallback, ending
        )
        return ending.rest


class _Stream:
    def __init__(self, call: PlainCall) -> None:
        self._call = call

    @property
    def outcome(self) -> Outcome:
        if self._call.outcome is None:
            raise RuntimeError("a stream has no outcome until it has been read to its end")
        return self._call.outcome


class TextStream(_Stream):
    """An iterator of text. Closing it closes the model's stream."""

    def __init__(self, call: PlainCall) -> None:
        super().__init__(call)
        self._pieces = iterate(call.stream())

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> str:
        return next(self._pieces)

    def close(self) -> None:
        self._pieces.close()


class AsyncTextStream(_Stream):
    """An async iterator of text. Closing it closes the model's stream."""

    def __init__(self, call: PlainCall) -> None:
        super().__init__(call)
        self._pieces = call.stream()

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> str:
        return await anext(self._pieces)

    async def aclose(self) -> None:
        await self._pieces.aclose()


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if iscoroutine(value):
        value.close()
        raise TypeError("ask is async, so use `arun` or `astream`")
    raise TypeError(f"ask must give text, not {type(value).__name__}. To guard an SDK's replies, use Guard.wrap")
