"""`CarnotVerifier`: the guard as a step of a chain."""

from typing import Any, Unpack, overload

from langchain_core.language_models import BaseChatModel
from langchain_core.runnables import Runnable, RunnableConfig
from langchain_core.runnables.base import coerce_to_runnable

from carnot_guard.langchain.chat_model import GuardedChatModel
from carnot_guard.langchain.finished import judged
from carnot_guard.langchain.pipe import defer_pipe_to
from carnot_guard.langchain.placement import Placement, ends_in_a_prompt
from carnot_guard.langchain.shapes import call_in
from carnot_guard.langchain.structured import GuardedStructuredOutput
from carnot_guard.langchain.watched import Watched, WatchedFanOut
from carnot_guard.policy.settings import GuardOptions, Settings


class CarnotVerifier(Runnable[Any, Any]):
    """Checks a model's arithmetic: `chain | CarnotVerifier()`, or `CarnotVerifier().wrap(llm)`.

    Args:
        on_fail: `fix` corrects a near slip in place and retries any other failure, `retry` always asks again with
            the true values, `reject` raises `VerificationError`, and `flag` returns the answer. The verdict is in
            the reply's `response_metadata["carnot"]`.
        max_retries: How many times the model may be asked again.
        samples: Draw up to this many answers to an arithmetic question, until one is verified or two agree.
        fail_on: The verdicts that count as failures.
        fallback: Text, or a function from the error to text, to deliver in place of `VerificationError`.
        hold_streams: Send nothing of a stream before the verdict.
        sinks: Callables that each take one record for each attempt. `include_text` lets records quote the text.

    It also takes the options of `verify`, such as `sources`, `require_sources`, `rules` and `disable`.
    """

    def __init__(self, **options: Unpack[GuardOptions]) -> None:
        self.settings = Settings(**options)

    @overload
    def wrap(self, runnable: BaseChatModel) -> BaseChatModel: ...
    @overload
    def wrap(self, runnable: Runnable[Any, Any]) -> Runnable[Any, Any]: ...
    def wrap(self, runnable: Runnable[Any, Any]) -> Runnable[Any, Any]:
        """The same as `runnable | self`. A chat model stays a chat model, and the original is not changed."""
        runnable = coerce_to_runnable(runnable)
        placement = Placement(
            chat_model=lambda model: GuardedChatModel(bound=model, verifier=self),
            structured_output=lambda step: GuardedStructuredOutput(step, self.settings),
            watched=lambda step: Watched(step, self.settings, after_guard=True),
        )
        guarded = placement.guarded(runnable)
        if guarded is not None:
            return guarded
        if ends_in_a_prompt(runnable):
            raise TypeError(
                "CarnotVerifier goes after the model, as in `prompt | model | verifier`, not after the prompt."
            )
        fan_out = placement.fanned_out(runnable)
        return WatchedFanOut(fan_out, self.settings) if fan_out else Watched(runnable, self.settings)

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
        return judged(self.settings, call, value, can_edit=True)


defer_pipe_to(CarnotVerifier)
