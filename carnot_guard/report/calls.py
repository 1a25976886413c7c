"""How guarded calls ended, and what their further attempts cost. Attempts may come in any order."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Literal, NamedTuple

from carnot_guard.report.logs import FAILED, Entry
from carnot_guard.results import Verdict
from carnot_guard.sinks.record import AttemptKind, CallOutcome

Ending = Literal["fixed", "proved", "passed", "given up", "flagged"]
_ENDING_OF_A_RETRY: dict[Verdict, Ending] = {"verified": "proved", "plausible": "passed"}


@dataclass(slots=True)
class Cost:
    attempts: int = 0
    tokens: int = 0
    seconds: float = 0.0

    def add(self, attempts: int, tokens: int, seconds: float) -> None:
        self.attempts += attempts
        self.tokens += tokens
        self.seconds += seconds


class _Last(NamedTuple):
    """The latest that is known of a call."""

    attempt: int
    verdict: Verdict
    outcome: CallOutcome | None

    @property
    def ending(self) -> Ending:
        if self.outcome == "fixed":
            return "fixed"
        if self.outcome in ("refused", "fallback"):
            return "given up"
        if self.attempt == 1:
            return "flagged"
        return _ENDING_OF_A_RETRY.get(self.verdict, "given up")


class Calls:
    """Holds only the calls that failed or made a further attempt."""

    def __init__(self) -> None:
        self.first_tokens = 0
        self._troubled: set[str] = set()
        self._last: dict[str, _Last] = {}
        self._costs: defaultdict[AttemptKind, Cost] = defaultdict(Cost)
        self._of_unknown_kind: defaultdict[str | None, Cost] = defaultdict(Cost)

    def add(self, entry: Entry) -> None:
        tokens, call = (entry.input_tokens or 0) + (entry.output_tokens or 0), entry.call_id
        is_first = entry.attempts == 1
        if is_first:
            self.first_tokens += tokens
        else:
            cost = self._costs[entry.kind] if entry.kind else self._of_unknown_kind[call]
            cost.add(1, tokens, (entry.model_ms or 0) / 1000)
        if call is None:
            return
        is_troubled = (is_first and entry.verdict in FAILED) or entry.outcome not in (None, "passed")
        if is_troubled or entry.kind == "retry":
            self._troubled.add(call)
        if (is_troubled or not is_first) and (call not in self._last or self._last[call].attempt <= entry.attempts):
            self._last[call] = _Last(entry.attempts, entry.final_verdict or entry.verdict, entry.outcome)

    def endings(self) -> Counter[Ending]:
        """How the calls that needed the guard ended. One that only drew more samples of a passing answer is none."""
        return Counter(self._last[call].ending for call in self._troubled)

    def costs(self) -> dict[AttemptKind, Cost]:
        """What retries and further samples cost.

        Format 1 does not say why an attempt was made: after a failed first answer, it counts as a retry.
        """
        totals: dict[AttemptKind, Cost] = {"retry": Cost(), "sample": Cost()}
        for kind, cost in self._costs.items():
            totals.setdefault(kind, Cost()).add(cost.attempts, cost.tokens, cost.seconds)
        for call, cost in self._of_unknown_kind.items():
            totals["retry" if call in self._troubled else "sample"].add(cost.attempts, cost.tokens, cost.seconds)
        return {kind: cost for kind, cost in totals.items() if cost.attempts}
