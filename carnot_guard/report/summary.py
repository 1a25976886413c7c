"""Everything that the page says, counted in one pass."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from carnot_guard.files import BadRow, FileError
from carnot_guard.files.source import distinct_sources
from carnot_guard.report.calls import Calls
from carnot_guard.report.logs import FAILED, PASSED, Entry, read_log
from carnot_guard.report.sample import Sample
from carnot_guard.results import Domain, Verdict

_JUDGED = frozenset(FAILED + PASSED)
_BY_ENERGY: tuple[Verdict, ...] = ("suspect", "plausible")


@dataclass
class Mistakes:
    """The false claims of one rule."""

    answers: int = 0
    claims: int = 0
    near: int = 0


@dataclass
class Coverage:
    """How much of the judged answers was checked."""

    claims: int = 0
    nothing_recomputed: int = 0
    figures: int = 0
    traced: int = 0


class Summary:
    """Rates count first attempts only: they describe the model, before the guard has helped it."""

    def __init__(self) -> None:
        self.records = self.skipped_lines = self.bad_rows = 0
        self.by_model: defaultdict[str | None, Counter[Verdict]] = defaultdict(Counter)
        self.by_domain: defaultdict[Domain, Counter[Verdict]] = defaultdict(Counter)
        self.by_minute: Counter[tuple[int, Verdict]] = Counter()
        self.undated: Counter[Verdict] = Counter()
        self.by_rule: defaultdict[str, Mistakes] = defaultdict(Mistakes)
        """The claims of logs that name no rule are under the empty name."""
        self.coverage = Coverage()
        self.energies = {verdict: array("d") for verdict in _BY_ENERGY}
        """The energies of the answers whose verdict the threshold decided."""
        self.thresholds: Counter[float] = Counter()
        self.calls = Calls()
        self.failures = Sample()

    def add(self, entry: Entry, line: bytes) -> None:
        self.records += 1
        if entry.error:
            self.bad_rows += 1
            return
        verdict = entry.verdict
        self.calls.add(entry)
        if verdict in FAILED:
            self.failures.add(line)
        if entry.attempts != 1:
            return
        self.by_model[entry.model][verdict] += 1
        self.by_domain[entry.domain][verdict] += 1
        if entry.time:
            self.by_minute[minute_of(entry.time), verdict] += 1
        else:
            self.undated[verdict] += 1
        if verdict in _JUDGED:
            self._add_judged(entry)

    def _add_judged(self, entry: Entry) -> None:
        coverage = self.coverage
        coverage.claims += entry.claims
        coverage.nothing_recomputed += not entry.claims
        coverage.figures += entry.figure_count
        coverage.traced += entry.traced_figures
        if entry.verdict == "refuted":
            for rule, claims in (entry.false_by_rule or {"": entry.false_claims}).items():
                mistakes = self.by_rule[rule]
                mistakes.answers += 1
                mistakes.claims += claims
                mistakes.near += (entry.near_by_rule or {}).get(rule, 0)
        elif entry.verdict in _BY_ENERGY and entry.energy is not None and entry.threshold is not None:
            # An answer may be suspect for another reason, such as samples that disagree. No threshold changes that.
            is_over = entry.energy > entry.threshold
            if is_over == (entry.verdict == "suspect"):
                self.energies[entry.verdict].append(entry.energy)
                self.thresholds[entry.threshold] += 1


def minute_of(time: datetime) -> int:
    """Minutes of Unix time. A time without a zone is in UTC."""
    return int((time if time.tzinfo else time.replace(tzinfo=UTC)).timestamp() // 60)


def summarise(logs: Iterable[Path], on_skipped: Callable[[BadRow], object] = lambda _: None) -> Summary:
    summary = Summary()
    for log in distinct_sources(logs):
        for read in read_log(log):
            if isinstance(read, BadRow):
                summary.skipped_lines += 1
                on_skipped(read)
            else:
                summary.add(*read)
    if not summary.records:
        raise FileError("no score records found; a report is made from the output of `audit` or of JsonlSink")
    return summary
