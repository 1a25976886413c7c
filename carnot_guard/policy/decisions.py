"""The one policy. Sync, async, streaming and middleware all put their attempts to it, and do as it says."""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple, get_args

from carnot_guard.policy.ranking import best_first, doubt_disagreement, is_settled
from carnot_guard.results import Verification

Action = Literal["fix", "retry", "reject", "flag"]
Failure = Literal["refuted", "suspect", "unchecked"]

_NOT_JUDGED = ("unchecked", "skipped")


class Decision(NamedTuple):
    step: Literal["accept", "refuse", "retry", "resample"]
    about: int
    """The attempt to return, to refuse or to correct."""
    verdicts: Sequence[Verification]
    """The attempts as they now stand: disagreement among samples makes them suspect."""


class Policy:
    """Decides from the verdicts so far, and keeps no state, so one policy serves any number of calls."""

    def __init__(self, on_fail: Action, max_retries: int, samples: int, fail_on: Collection[Failure]) -> None:
        if on_fail not in get_args(Action):
            raise ValueError(f"on_fail must be one of {get_args(Action)}, not {on_fail!r}")
        self.on_fail = on_fail
        self.retries = on_fail in ("fix", "retry")
        self.max_retries = _count("max_retries", max_retries, least=0)
        self.samples = _count("samples", samples, least=1)
        self.fail_on = frozenset([fail_on] if isinstance(fail_on, str) else fail_on)
        if not self.fail_on or not self.fail_on.issubset(get_args(Failure)):
            raise ValueError(f"fail_on must name some of {get_args(Failure)}, not {fail_on!r}")

    def decide(
        self,
        attempts: Sequence[Verification],
        *,
        can_ask_again: bool,
        can_resample: bool = True,
        is_put_right: bool = False,
        needs_figure: bool = True,
    ) -> Decision:
        """What to do next, given the verdict on each attempt so far.

        `is_put_right` says that the latest attempt states a proved value. Under `needs_figure`, a retry with
        nothing to judge has dodged the question, and fails.
        """
        first, latest = attempts[0], len(attempts) - 1
        if can_resample and self.samples > 1 and first.domain == "arithmetic" and first.verdict not in _NOT_JUDGED:
            return self._among_samples(attempts, can_ask_again, is_put_right)
        evasive = needs_figure and latest > 0 and attempts[latest].verdict in _NOT_JUDGED
        if self.on_fail == "flag" or is_put_right or not (self._fails(attempts[latest]) or evasive):
            return Decision("accept", latest, attempts)
        if self.retries and can_ask_again and latest < self.max_retries:
            return self._retry(attempts)
        return self._give_up(attempts)

    def _among_samples(self, attempts: Sequence[Verification], can_ask_again: bool, is_put_right: bool) -> Decision:
        if can_ask_again and len(attempts) < self.samples and not is_settled(attempts):
            if self.retries and attempts[-1].verdict == "refuted":
                return self._retry(attempts)  # feedback beats luck
            return Decision("resample", len(attempts) - 1, attempts)
        samples = doubt_disagreement(attempts)
        best = best_first(samples)[0]
        if self.on_fail == "flag" or not (self._fails(samples[best]) or samples[best].verdict in _NOT_JUDGED):
            return Decision("accept", best, samples)
        if is_put_right and samples[best].verdict in _NOT_JUDGED:
            return Decision("accept", len(samples) - 1, samples)
        if self.retries and samples[best].verdict == "suspect":
            return Decision("accept", best, samples)  # the samples were its second looks
        if self.retries and can_ask_again and len(attempts) < self.samples + self.max_retries:
            return self._retry(attempts)
        if samples[best].verdict == "suspect":
            return Decision("refuse", best, samples)
        return self._give_up(samples)

    def _retry(self, attempts: Sequence[Verification]) -> Decision:
        return Decision("retry", self._latest_failure(attempts), attempts)

    def _give_up(self, attempts: Sequence[Verification]) -> Decision:
        suspects = [position for position, attempt in enumerate(attempts) if attempt.verdict == "suspect"]
        if self.retries and suspects:
            return Decision("accept", min(suspects, key=lambda position: attempts[position].energy or 0.0), attempts)
        return Decision("refuse", self._latest_failure(attempts), attempts)

    def _latest_failure(self, attempts: Sequence[Verification]) -> int:
        """The last attempt that failed, or else the last. A reply that dodges holds nothing to correct or report."""
        return max(range(len(attempts)), key=lambda position: (attempts[position].failed, position))

    def _fails(self, attempt: Verification) -> bool:
        return attempt.verdict in self.fail_on


def _count(name: str, value: int, *, least: int) -> int:
    if isinstance(value, bool) or not isinstance(value, int) or value < least:
        raise ValueError(f"{name} must be a whole number of at least {least}, not {value!r}")
    return value
