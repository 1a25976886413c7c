"""A guard's options: how it scores, and what it does about the score."""

from collections.abc import Callable, Collection
from copy import copy
from inspect import iscoroutinefunction
from typing import Self, Unpack

from carnot_guard.policy.decisions import Action, Failure, Policy
from carnot_guard.policy.errors import VerificationError
from carnot_guard.policy.scorer import Scorer, ScoringOptions, switch

Fallback = str | Callable[[VerificationError], str] | None


class GuardOptions(ScoringOptions, total=False):
    """What `Guard`, `CarnotVerifier`, the middleware and the gateway guardrail all take."""

    on_fail: Action
    max_retries: int
    samples: int
    fail_on: Collection[Failure]
    fallback: Fallback
    hold_streams: bool


class Settings:
    """The options, validated once. They keep nothing between calls, so they serve any number of threads and tasks."""

    def __init__(
        self,
        *,
        on_fail: Action = "fix",
        max_retries: int = 2,
        samples: int = 1,
        fail_on: Collection[Failure] = ("refuted", "suspect"),
        fallback: Fallback = None,
        hold_streams: bool = False,
        **scoring: Unpack[ScoringOptions],
    ) -> None:
        if not (fallback is None or isinstance(fallback, str) or callable(fallback)) or iscoroutinefunction(fallback):
            raise TypeError(f"fallback must be text, or a plain (not async) function of the error, not {fallback!r}")
        self.policy = Policy(on_fail, max_retries, samples, fail_on)
        self.fallback = fallback
        self.hold_streams = switch("hold_streams", hold_streams)
        self.scorer = Scorer(**scoring)

    def without_fallback(self) -> Self:
        """A copy that raises on giving up, for a caller that expects data and could not use text."""
        settings = copy(self)
        settings.fallback = None
        return settings

    def on_proof_alone(self) -> Self:
        """A copy that lets suspect answers pass, as a sound figure may have its source in a hidden turn."""
        settings = copy(self)
        settings.policy = copy(self.policy)
        settings.policy.fail_on -= {"suspect"}
        return settings
