"""The plain functions of the guard, and the options that they share."""

import copy
import math
import os
from collections.abc import Callable, Collection, Iterable
from functools import cache
from typing import Any, Literal, TypedDict, Unpack

import numpy as np
from numpy.typing import NDArray

from carnot_guard import limits
from carnot_guard.claims.selection import UserRule, rules_for
from carnot_guard.conversation import Conversation, Prompt, read_conversation
from carnot_guard.energy.encoder import encode
from carnot_guard.energy.features import FINGERPRINT
from carnot_guard.energy.ising import SPINS, IsingModel
from carnot_guard.examiner import Examiner
from carnot_guard.limits import OutOfWork
from carnot_guard.results import DOMAINS, Domain, Verification

Router = Callable[[str], Domain]
ModelSource = IsingModel | str | os.PathLike[str] | None
DecimalMark = Literal[".", ","] | None
SKIPPED: tuple[Domain, ...] = ("factual", "scheduling")


class VerifyOptions(TypedDict, total=False):
    """The options of `verify`, which every other entry point takes too."""

    model: ModelSource
    threshold: float | None
    skip: Collection[Domain]
    router: Router | None
    decimal_mark: DecimalMark
    sources: Iterable[Any]
    require_sources: bool
    rules: Iterable[UserRule]
    disable: Collection[str]


class Judge:
    """The options of `verify`, validated once. It keeps nothing between calls, so threads can share one."""

    def __init__(
        self,
        *,
        model: ModelSource = None,
        threshold: float | None = None,
        skip: Collection[Domain] = SKIPPED,
        router: Router | None = None,
        decimal_mark: DecimalMark = None,
        sources: Iterable[Any] = (),
        require_sources: bool = False,
        rules: Iterable[UserRule] = (),
        disable: Collection[str] = (),
    ) -> None:
        if threshold is not None and (
            isinstance(threshold, bool) or not isinstance(threshold, int | float) or not math.isfinite(threshold)
        ):
            raise ValueError(f"threshold must be a finite energy, not {threshold!r}")
        if isinstance(skip, str) or not set(skip) <= set(DOMAINS):
            raise ValueError(f"skip must be a list of domains out of {', '.join(DOMAINS)}, not {skip!r}")
        if router is not None and not callable(router):
            raise TypeError(f"router must be a function from a question to its domain, not {type(router).__name__}")
        if decimal_mark not in (None, ".", ","):
            raise ValueError(f"decimal_mark must be '.' or ',', not {decimal_mark!r}")
        self.model = _bundled() if model is None else _paired(model)
        self.threshold = self.model.threshold if threshold is None else float(threshold)
        self.skip, self.router, self.decimal_mark = frozenset(skip), router, decimal_mark
        self.sources, self.require_sources = _texts_of(sources), require_sources
        self.rules = rules_for(rules, disable)

    def with_sources(self, sources: Collection[str]) -> "Judge":
        """This judge, with further sources for one answer."""
        if not sources:
            return self
        judge = copy.copy(self)
        judge.sources = (*self.sources, *(text for text in sources if text not in self.sources))
        return judge

    def read(self, prompt: Prompt) -> Examiner:
        """Reads a prompt once, for every attempt at answering it."""
        return Examiner(self, read_conversation(prompt))

    def route(self, prompt: Prompt) -> Domain:
        return self.read(prompt).domain

    def verify(self, prompt: Prompt, response: str) -> Verification:
        return self.read(prompt).verify(response)

    def verify_or_raise(self, conversation: Conversation, response: str) -> Verification:
        """`verify` without its safety net, for tests and fuzzing."""
        return Examiner(self, conversation, strict=True).verify(response)


def verify(prompt: Prompt, response: str, **options: Unpack[VerifyOptions]) -> Verification:
    """Judges a response to a prompt, which is a string or a conversation. No text makes it raise."""
    return _judge(options).verify(prompt, response)


def fix(prompt: Prompt, response: str, **options: Unpack[VerifyOptions]) -> str | None:
    """The response with every proved slip corrected and carried through, or None if that cannot be done."""
    if not isinstance(response, str):
        raise TypeError(f"response must be a string, not {type(response).__name__}")
    return _judge(options).read(prompt).correct(response).text


def route(prompt: Prompt) -> Domain:
    """The domain of what the last user turn asks."""
    return _default_judge().route(prompt)


def encode_answer(question: Prompt, answer: str) -> NDArray[np.uint8]:
    """The 200 bits that the Ising model scores."""
    examiner = Examiner(encoding_judge(), read_conversation(question))
    try:
        if not limits.passed_by(examiner.conversation.size, answer):
            return np.array(bytearray(encode(examiner.examine(answer))), dtype=np.uint8)
    except OutOfWork:
        pass
    raise ValueError("the answer is past the limits on size or work, so it cannot be encoded")


def _judge(options: VerifyOptions) -> Judge:
    return Judge(**options) if options else _default_judge()


@cache
def _default_judge() -> Judge:
    return Judge()


@cache
def encoding_judge() -> Judge:
    """Encoding needs no weights, and those on disk may be another encoder's while they are being refitted."""
    return Judge(model=IsingModel(np.zeros((SPINS, SPINS)), np.zeros(SPINS), fingerprint=FINGERPRINT), threshold=1)


@cache
def _bundled() -> IsingModel:
    return _paired(IsingModel.from_pretrained())


def _paired(source: IsingModel | str | os.PathLike[str]) -> IsingModel:
    model = source if isinstance(source, IsingModel) else IsingModel.from_pretrained(source)
    model.require_encoder(FINGERPRINT)
    return model


def _texts_of(sources: Iterable[Any]) -> tuple[str, ...]:
    """Each source is a string, or a document such as LangChain's, with its text in `page_content`."""
    texts = [getattr(source, "page_content", source) for source in ([sources] if isinstance(sources, str) else sources)]
    for text in texts:
        if not isinstance(text, str):
            raise TypeError(
                f"each of sources must be a string or a document with page_content, not {type(text).__name__}"
            )
    return tuple(texts)
