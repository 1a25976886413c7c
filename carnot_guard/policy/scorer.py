"""Judge a reply and record the verdict. Every guard shares this, and so does the handler that only observes."""

from collections.abc import Iterable
from inspect import iscoroutinefunction
from typing import Any, Unpack

from carnot_guard.conversation import Prompt
from carnot_guard.examiner import Examiner
from carnot_guard.pipeline import Judge, VerifyOptions
from carnot_guard.results import Verification
from carnot_guard.sinks import Details, Sink, deliver, is_heard


class ScoringOptions(VerifyOptions, total=False):
    """The options of `verify`, and where the verdicts go."""

    sinks: Iterable[Sink]
    include_text: bool
    include_conversation: bool


class Scorer:
    """The scoring options, validated once. It keeps nothing between calls."""

    def __init__(
        self,
        *,
        sinks: Iterable[Sink] = (),
        include_text: bool = False,
        include_conversation: bool = False,
        **options: Any,
    ) -> None:
        if not isinstance(sinks, Iterable):
            raise TypeError("sinks must be a list of callables, as in sinks=[JsonlSink(path)]")
        self.sinks = tuple(sinks)
        for sink in self.sinks:
            if isinstance(sink, type):
                raise TypeError(f"a sink must be an instance, as in sinks=[{sink.__name__}(...)]")
            if not callable(sink) or iscoroutinefunction(sink):
                raise TypeError(f"a sink must be a plain (not async) callable of one record, not {type(sink).__name__}")
        if unknown := options.keys() - VerifyOptions.__optional_keys__:
            raise TypeError(f"there is no option {min(unknown)!r}")
        if hasattr(options.get("model"), "invoke"):
            raise TypeError("model is the Ising model; a chat model goes in `llm | verifier` or `verifier.wrap(llm)`")
        self.include_text = switch("include_text", include_text)
        self.include_conversation = switch("include_conversation", include_conversation)
        self.judge = Judge(**options)

    def read(self, prompt: Prompt) -> Examiner:
        return self.judge.read(prompt)

    def would_record(self, verification: Verification) -> bool:
        return is_heard(verification, self.sinks)

    def record(self, verification: Verification, prompt: Prompt, response: str, **details: Unpack[Details]) -> None:
        deliver(
            verification,
            self.sinks,
            prompt=prompt,
            response=response,
            sources=self.judge.sources,
            include_text=self.include_text,
            include_conversation=self.include_conversation,
            **details,
        )


def switch(name: str, value: bool) -> bool:
    """The value of an option that must be True or False."""
    if not isinstance(value, bool):  # such as "false" from the environment
        raise TypeError(f"{name} must be True or False, not {value!r}")
    return value
