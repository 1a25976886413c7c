"""Everything that the page says, counted in one pass. Memory grows with failed calls, not with the log."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from datetime import UTC
from pathlib import Path

from carnot_guard.files import BadRow, FileError
from carnot_guard.files.source import distinct_sources
from carnot_guard.report.logs import Entry, read_log
from carnot_guard.results import Domain, Verdict

FAILED: tuple[Verdict, ...] = ("refuted", "suspect")
PASSED: tuple[Verdict, ...] = ("plausible", "verified")
SCORE_BINS = 40
WORST = 20


class Retries:
    """Links attempts by their call id, in whatever order the logs give them."""

    def __init__(self) -> None:
        self.count = self.tokens = self.first_tokens = 0
        self.seconds = 0.0
        self._failed_first: set[str] = set()
        self._last: dict[str, tuple[int, Verdict]] = {}

    def add(self, entry: Entry, attempt: int) -> None:
        tokens = (entry.get("input_tokens") or 0) + (entry.get("output_tokens") or 0)
        call = entry.get("call_id")
        if attempt == 1:
            self.first_tokens += tokens
            if call and entry["verdict"] in FAILED:
                self._failed_first.add(call)
            return
        self.count += 1
        self.tokens += tokens
        self.seconds += (entry.get("model_ms") or 0) / 1000
        if call:
            outcome = (attempt, entry["verdict"])
            self._last[call] = max(outcome, self._last.get(call, outcome))

    def outcomes(self) -> Counter[str]:
        """How the calls that failed and were retried ended. Further samples of a passing answer fix nothing."""
        return Counter(
            "unfixed" if verdict not in PASSED else "first" if attempt == 2 else "later"
            for call, (attempt, verdict) in self._last.items()
            if call in self._failed_first
        )


class Worst:
    """The failed answers with text that rank highest: by proof, then false claims, then energy."""

    def __init__(self) -> None:
        self._kept: dict[tuple[str | None, str | None], Entry] = {}
        self._bar = (False, -1, 0.0)

    def add(self, entry: Entry) -> None:
        if _badness(entry) > self._bar:
            self._kept.setdefault((entry.get("prompt"), entry.get("response")), entry)  # A repeat is shown once.
            if len(self._kept) > WORST:
                mildest = min(reversed(self._kept), key=lambda key: _badness(self._kept[key]))
                self._bar = _badness(self._kept.pop(mildest))

    def entries(self) -> list[Entry]:
        return sorted(self._kept.values(), key=_badness, reverse=True)


def _badness(entry: Entry) -> tuple[bool, int, float]:
    return entry["verdict"] == "refuted", entry.get("false_claims", 0), entry.get("energy") or 0.0


class Summary:
    """Rates count first attempts only: they describe the model, before the guard has helped it."""

    def __init__(self) -> None:
        self.records = self.skipped_lines = self.bad_rows = 0
        self.by_model: defaultdict[str | None, Counter[Verdict]] = defaultdict(Counter)
        self.by_domain: defaultdict[Domain, Counter[Verdict]] = defaultdict(Counter)
        self.by_minute: Counter[tuple[int, Verdict]] = Counter()
        self.scores: Counter[tuple[int, Verdict]] = Counter()
        self.thresholds: Counter[float] = Counter()
        self.retries = Retries()
        self.worst = Worst()

    def add(self, entry: Entry) -> None:
        self.records += 1
        if entry.get("error"):
            self.bad_rows += 1
            return
        verdict, attempt = entry["verdict"], entry.get("attempts", 1)
        self.retries.add(entry, attempt)
        if verdict in FAILED and entry.get("response") is not None:
            self.worst.add(entry)
        if attempt != 1:
            return
        self.by_model[entry.get("model")][verdict] += 1
        self.by_domain[entry["domain"]][verdict] += 1
        if time := entry.get("time"):
            self.by_minute[int((time if time.tzinfo else time.replace(tzinfo=UTC)).timestamp() // 60), verdict] += 1
        if (score := entry.get("score")) is not None:
            self.scores[min(int(score * SCORE_BINS), SCORE_BINS - 1), verdict] += 1
            if (threshold := entry.get("threshold")) is not None:
                self.thresholds[threshold] += 1


def summarise(logs: Iterable[Path], on_skipped: Callable[[BadRow], object] = lambda _: None) -> Summary:
    summary = Summary()
    for log in distinct_sources(logs):
        for entry in read_log(log):
            if isinstance(entry, BadRow):
                summary.skipped_lines += 1
                on_skipped(entry)
            else:
                summary.add(entry)
    if not summary.records:
        raise FileError("no score records found; a report is made from the output of `audit` or of JsonlSink")
    return summary
