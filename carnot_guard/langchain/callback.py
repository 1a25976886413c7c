"""`CarnotCallbackHandler`: score every model call, and change nothing."""

import asyncio
from collections.abc import Callable
from functools import partial
from time import perf_counter
from typing import Any, Unpack
from uuid import UUID
from weakref import WeakKeyDictionary

from langchain_core.outputs import LLMResult

from carnot_guard.langchain.requests import original_request
from carnot_guard.langchain.witness import ModelCall, ModelCallHandler
from carnot_guard.modes import AWAITING
from carnot_guard.policy.scorer import Scorer, ScoringOptions


class CarnotCallbackHandler(ModelCallHandler):
    """Sends a verdict on each answer in a chain to the `carnot_guard` logger and to `sinks`.

    Takes `sinks`, `include_text` and the options of `verify`.
    """

    def __init__(self, **scoring: Unpack[ScoringOptions]) -> None:
        self._scorer = Scorer(**scoring)
        # Weak, because a cancelled run may send neither an end nor an error. Its id dies with it.
        self._running: WeakKeyDictionary[UUID, ModelCall] = WeakKeyDictionary()

    def on_call(self, call: ModelCall, run_id: UUID) -> None:
        self._running[run_id] = call

    @property
    def on_llm_end(self) -> Callable[..., Any]:
        """Only the check goes to a worker thread. Left to LangChain, every token of an async stream would."""
        try:
            asyncio.get_running_loop()
        except RuntimeError:
            return self._score
        return self._score_in_thread

    async def _score_in_thread(self, response: LLMResult, **kwargs: Any) -> None:
        size = sum(len(each.text) for choices in response.generations for each in choices)
        await AWAITING.off_loop(partial(self._score, response, **kwargs), size=size)

    def _score(self, response: LLMResult, *, run_id: UUID, **kwargs: Any) -> None:
        call = self._running.pop(run_id, None)
        if call is None:
            return
        call.end(response)
        reply, started = call.message, perf_counter()
        answer = call.answer_in(reply)
        if answer.tool_calls is not None:
            return
        examiner = self._scorer.read(original_request(call.request))
        verification = examiner.verify(answer.text)
        if self._scorer.would_record(verification):
            details = call.details(reply) | {"check_ms": (perf_counter() - started) * 1000}
            self._scorer.record(verification, examiner.conversation, answer.text, **details)

    def on_llm_error(self, error: BaseException, *, run_id: UUID, **kwargs: Any) -> None:
        self._running.pop(run_id, None)

    def __getstate__(self) -> dict[str, Any]:
        return {"_scorer": self._scorer}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _running=WeakKeyDictionary())
