"""What an audit has found so far."""

from collections import Counter
from dataclasses import dataclass, field

from carnot_guard.results import Verdict


@dataclass
class Tally:
    verdicts: Counter[Verdict] = field(default_factory=Counter)
    bad_rows: int = 0
    unread_times: int = 0
    """Rows whose time is in a form that would need a guess, such as 01/02/2026."""
    unread_time: str | None = None
    """The first of them."""

    def add(self, other: "Tally") -> None:
        self.verdicts.update(other.verdicts)
        self.bad_rows += other.bad_rows
        self.unread_times += other.unread_times
        self.unread_time = self.unread_time or other.unread_time

    @property
    def records(self) -> int:
        return self.verdicts.total() + self.bad_rows

    @property
    def failed(self) -> int:
        return self.verdicts["refuted"] + self.verdicts["suspect"]

    @property
    def judged(self) -> int:
        return self.failed + self.verdicts["verified"] + self.verdicts["plausible"]

    @property
    def failure_rate(self) -> float:
        """Of judged answers: small talk and factual questions would only dilute it."""
        return self.failed / (self.judged or 1)
