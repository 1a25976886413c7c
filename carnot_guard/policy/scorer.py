"""Judge a reply and record the verdict. Every guard shares this, and so does the handler that only observes."""

import logging
from collections.abc import Callable, Iterable, Sequence
from inspect import iscoroutinefunction
from typing import TYPE_CHECKING, Any, TypeVar, Unpack

from carnot_guard.conversation import Prompt
from carnot_guard.examiner import Examiner
from carnot_guard.pipeline import Judge, VerifyOptions
from carnot_guard.results import Correction, Domain, TracedFigure, Verification
from carnot_guard.sinks import Details, Sink, deliver

if TYPE_CHECKING:
    pass

T = TypeVar("T")
logger = logging.getLogger("carnot_guard")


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
        self._sources = tuple(getattr(source, "page_content", source) for source in options.get("sources", ()))

    def read(self, prompt: Prompt) -> "SafeExaminer":
        return SafeExaminer(self.judge.read(prompt))

    def record(self, verification: Verification, prompt: Prompt, response: str, **details: Unpack[Details]) -> None:
        deliver(
            verification,
            self.sinks,
            prompt=prompt,
            response=response,
            sources=self._sources,
            include_text=self.include_text,
            include_conversation=self.include_conversation,
            **details,
        )


class SafeExaminer:
    """Never raises: a fault of the guard, or of a user's router or rule, must not cost the user an answer."""

    def __init__(self, examiner: Examiner) -> None:
        self._examiner = examiner
        self.conversation = examiner.conversation

    def domain(self) -> Domain:
        return _or_else(lambda: self._examiner.domain, "arithmetic")  # the cautious guess

    def verify(self, text: str) -> Verification:
        try:
            return self._examiner.verify(text)
        except Exception as error:
            fault = type(error).__name__  # its message may quote the conversation
            logger.error("The check failed with %s, so the answer is unchecked.", fault)
            return Verification(verdict="unchecked", domain="other", reason=f"The check failed with {fault}.")

    def trace(self, text: str) -> Sequence[TracedFigure]:
        unknown = TracedFigure(stated="", span=(0, len(text)), status="untraced")
        return _or_else(lambda: self._examiner.trace(text), (unknown,))

    def correct(self, text: str) -> Correction:
        return _or_else(lambda: self._examiner.correct(text), Correction(fixes=(), text=None, near=False))


def switch(name: str, value: bool) -> bool:
    if not isinstance(value, bool):  # such as "false" from the environment
        raise TypeError(f"{name} must be True or False, not {value!r}")
    return value


def _or_else(work: Callable[[], T], default: T) -> T:
    try:
        return work()
    except Exception as error:
        logger.debug("A step of the check failed with %s.", type(error).__name__)  # `verify` meets it too, and logs it
        return default
