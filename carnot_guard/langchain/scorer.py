"""Judge a reply and record the verdict. The verifier, the middleware and the callback handler share this."""

import logging
from collections.abc import Callable, Collection, Iterable
from inspect import iscoroutinefunction
from os import PathLike
from time import perf_counter
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypedDict

from langchain_core.runnables import Runnable

from carnot_guard.conversation import Prompt
from carnot_guard.langchain.witness import ModelCall
from carnot_guard.pipeline import Judge
from carnot_guard.results import Domain, Verification
from carnot_guard.sinks import Sink, deliver

if TYPE_CHECKING:
    from carnot_guard.energy.ising import IsingModel

logger = logging.getLogger("carnot_guard")


class ScoringOptions(TypedDict, total=False):
    """The options of `verify`, and where the verdicts go."""

    threshold: float | None
    model: "IsingModel | str | PathLike[str] | None"
    skip: Collection[Domain]
    router: Callable[[str], Domain] | None
    decimal_mark: Literal[".", ","] | None
    sinks: Iterable[Sink]
    include_text: bool


class Scored(NamedTuple):
    prompt: Prompt
    answer: str
    verification: Verification
    milliseconds: float


class Scorer:
    """Never raises while scoring: a fault of the guard must not cost the user an answer."""

    def __init__(self, *, sinks: Iterable[Sink] = (), include_text: bool = False, **options: Any) -> None:
        if not isinstance(sinks, Iterable):
            raise TypeError("sinks must be a list of callables, as in sinks=[JsonlSink(path)]")
        self.sinks = tuple(sinks)
        for sink in self.sinks:
            if isinstance(sink, type):
                raise TypeError(f"a sink must be an instance, as in sinks=[{sink.__name__}(...)]")
            if not callable(sink) or iscoroutinefunction(sink):
                raise TypeError(f"a sink must be a plain (not async) callable of one record, not {type(sink).__name__}")
        if not isinstance(include_text, bool):  # such as "false" from the environment
            raise TypeError(f"include_text must be True or False, not {include_text!r}")
        if unknown := options.keys() - ScoringOptions.__optional_keys__:
            raise TypeError(f"there is no option {min(unknown)!r}")
        if isinstance(options.get("model"), Runnable):
            raise TypeError("model is the Ising model; a chat model goes in `llm | verifier` or `verifier.wrap(llm)`")
        self.include_text = include_text
        self.judge = Judge(**options)

    def domain(self, prompt: Prompt) -> Domain | Literal["skipped"]:
        try:
            domain = self.judge.route(prompt)
        except Exception:
            return "arithmetic"  # the cautious guess; `score` meets the same fault, and logs it
        return "skipped" if domain in self.judge.skip else domain

    def score(self, prompt: Prompt, answer: str) -> Scored:
        started = perf_counter()
        try:
            verification = self.judge.verify(prompt, answer)
        except Exception as error:
            fault = type(error).__name__  # its message may quote the conversation
            logger.error("The check failed with %s, so the answer is unchecked.", fault)
            verification = Verification(verdict="unchecked", domain="other", reason=f"The check failed with {fault}.")
        return Scored(prompt, answer, verification, (perf_counter() - started) * 1000)

    def record(self, scored: Scored, call: ModelCall) -> None:
        usage = getattr(call.reply, "usage_metadata", None) or {}
        deliver(
            scored.verification,
            self.sinks,
            prompt=scored.prompt,
            response=scored.answer,
            include_text=self.include_text,
            run_id=call.run_id,
            trace_id=call.trace_id,
            call_id=call.call_id,
            attempts=call.attempt,
            model=getattr(call.reply, "response_metadata", {}).get("model_name") or call.model,
            tags=call.tags,
            response_id=getattr(call.reply, "id", None),
            input_tokens=usage.get("input_tokens"),
            output_tokens=usage.get("output_tokens"),
            model_ms=call.milliseconds,
            check_ms=scored.milliseconds,
        )
