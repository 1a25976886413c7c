"""What a guarded call tells its driver to do after an attempt."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from carnot_guard.results import Fix, Verification

REPORT = "carnot"
"""The key under which a reply carries its report."""

Report = dict[str, Any]
Usage = Mapping[str, Any]


@dataclass(frozen=True)
class Retry:
    """Ask again: the original request, then `answer` as the assistant's turn, then `note` as the user's."""

    answer: str
    note: str


@dataclass(frozen=True)
class Resample:
    """Send the original request again."""

    number: int
    """Which attempt that will be, from 1."""


@dataclass(frozen=True)
class Ending:
    """The call is over."""

    attempt: int
    """Which of the replies it ends with, from 0. It need not be the latest."""
    attempts: int
    text: str
    """The whole answer, with what has already gone out."""
    verification: Verification | None
    """None for a turn that only calls tools."""
    usage: Usage | None
    """The sum over all attempts."""
    fixes: tuple[Fix, ...] = ()
    is_fallback: bool = False

    @property
    def report(self) -> Report | None:
        """What the caller is shown, as plain JSON values."""
        if self.verification is None:
            return None
        return {
            **self.verification.model_dump(mode="json"),
            "attempts": self.attempts,
            "total_usage": self.usage,
            "fixes": [fix.model_dump(mode="json") for fix in self.fixes],
            "fallback": self.is_fallback,
        }


@dataclass(frozen=True)
class Accept(Ending):
    """Deliver the reply, with `edits` made in its text. For a fallback, deliver `text` and nothing of the reply."""

    edits: tuple[Fix, ...] = ()
    """The fixes, after the cut of what a retry repeats. Their spans are in the text of this attempt alone."""
    rest: str = ""
    """The end of `text` that has not gone out."""


@dataclass(frozen=True)
class GiveUp(Ending):
    """No attempt will do. Pass this to `GuardedCall.give_up`."""


Step = Retry | Resample | Accept | GiveUp


def total_usage(usages: Iterable[Usage]) -> dict[str, Any]:
    """Adds counts at any depth, and leaves out the names and the Nones that providers put among them."""
    total: dict[str, Any] = {}
    for usage in usages:
        for key, value in usage.items():
            if isinstance(value, Mapping):
                total[key] = total_usage([total.get(key, {}), value])
            elif isinstance(value, int | float) and not isinstance(value, bool):
                total[key] = total.get(key, 0) + value
    return total
