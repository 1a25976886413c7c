"""`CarnotCallbackHandler`: score every model call, and change nothing."""

import asyncio
from collections.abc import Callable
from typing import Any, Unpack
from uuid import UUID
from weakref import WeakKeyDictionary

from langchain_core.outputs import LLMResult

from carnot_guard.langchain.messages import answer_in, original_request
from carnot_guard.langchain.scorer import Scorer, ScoringOptions
from carnot_guard.langchain.witness import ModelCall, ModelCallHandler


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

    async def _score_in_thread(self, *args: Any, **kwargs: Any) -> None:
        await asyncio.to_thread(self._score, *args, **kwargs)

    def _score(self, response: LLMResult, *, run_id: UUID, **kwargs: Any) -> None:
        call = self._running.pop(run_id, None)
        if call is None:
            return
        call.end(response)
        answer = answer_in(call.reply or "", structured=call.structured)
        if answer is not None:
            self._scorer.record(self._scorer.score(original_request(call.request), answer), call)

    def on_llm_error(self, error: BaseException, *, run_id: UUID, **kwargs: Any) -> None:
        self._running.pop(run_id, None)

    def __getstate__(self) -> dict[str, Any]:
        return {"_scorer": self._scorer}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _running=WeakKeyDictionary())
