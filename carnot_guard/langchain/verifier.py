"""`CarnotVerifier`: the guard as a step of a chain."""

from collections.abc import Collection
from typing import Any, Unpack, overload

from langchain_core.language_models import BaseChatModel
from langchain_core.runnables import Runnable, RunnableConfig
from langchain_core.runnables.base import coerce_to_runnable

from carnot_guard.langchain.chat_model import GuardedChatModel
from carnot_guard.langchain.finished import call_in, judge_once
from carnot_guard.langchain.guard import Guard
from carnot_guard.langchain.messages import with_report
from carnot_guard.langchain.pipe import defer_pipe_to
from carnot_guard.langchain.placement import Placement, ends_in_a_prompt
from carnot_guard.langchain.scorer import Scorer, ScoringOptions
from carnot_guard.langchain.structured import GuardedStructuredOutput
from carnot_guard.langchain.watched import Watched, WatchedFanOut
from carnot_guard.policy.decisions import Action, Failure, Policy


class CarnotVerifier(Runnable[Any, Any]):
    """Checks a model's arithmetic: `chain | CarnotVerifier()`, or `CarnotVerifier().wrap(llm)`.

    Args:
        on_fail: `retry` asks again with the true values, `reject` raises `VerificationError`, and `flag`
            returns the answer. The verdict is in the reply's `response_metadata["carnot"]`.
        max_retries: How many times `retry` may ask again.
        samples: Draw up to this many answers to an arithmetic question, until one is verified or two agree.
        fail_on: The verdicts that count as failures.
        scoring: `sinks`, `include_text`, and the options of `verify`: `threshold`, `model`, `skip`, `router`
            and `decimal_mark`.
    """

    def __init__(
        self,
        *,
        on_fail: Action = "retry",
        max_retries: int = 2,
        samples: int = 1,
        fail_on: Collection[Failure] = ("refuted", "suspect"),
        **scoring: Unpack[ScoringOptions],
    ) -> None:
        self.guard = Guard(Policy(on_fail, max_retries, samples, fail_on), Scorer(**scoring))

    @overload
    def wrap(self, runnable: BaseChatModel) -> BaseChatModel: ...
    @overload
    def wrap(self, runnable: Runnable[Any, Any]) -> Runnable[Any, Any]: ...
    def wrap(self, runnable: Runnable[Any, Any]) -> Runnable[Any, Any]:
        """The same as `runnable | self`. A chat model stays a chat model, and the original is not changed."""
        runnable = coerce_to_runnable(runnable)
        placement = Placement(
            chat_model=lambda model: GuardedChatModel(bound=model, verifier=self),
            structured_output=lambda step: GuardedStructuredOutput(step, self.guard),
            watched=lambda step: Watched(step, self.guard, after_guard=True),
        )
        guarded = placement.guarded(runnable)
        if guarded is not None:
            return guarded
        if ends_in_a_prompt(runnable):
            raise TypeError(
                "CarnotVerifier goes after the model, as in `prompt | model | verifier`, not after the prompt."
            )
        fan_out = placement.fanned_out(runnable)
        return WatchedFanOut(fan_out, self.guard) if fan_out else Watched(runnable, self.guard)

    def __ror__(self, other: Any) -> Any:
        return self.wrap(other)

    def invoke(self, input: Any, config: RunnableConfig | None = None, **kwargs: Any) -> Any:
        """Judge `{"prompt": ..., "response": ...}` or a conversation that ends in an AI message, and return it."""
        return self._call_with_config(self._judge, input, config)

    def _judge(self, value: Any) -> Any:
        call = call_in(value)
        if call is None:
            raise TypeError(
                f"CarnotVerifier got a {type(value).__name__} with no prompt to judge it by. Write `chain | verifier`"
                ' or `verifier.wrap(chain)`, not `.pipe(verifier)`; on its own it takes {"prompt": ..., "response":'
                " ...} or a conversation that ends in an AI message."
            )
        report = judge_once(self.guard, call)
        return with_report(value, report) if report else value


defer_pipe_to(CarnotVerifier)
