"""Counts, arranged for drawing. The page draws them in HTML and CSS, so labels stay legible at any width."""

import math
from collections import Counter, defaultdict
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from carnot_guard.report.logs import FAILED, PASSED
from carnot_guard.report.summary import Mistakes, Summary
from carnot_guard.results import Verdict

FEW = 20
"""A rate over fewer answers than this is drawn pale."""
MAX_BARS = 300
MAX_COLUMNS = 62
_DAY = 24 * 60
_STEPS = {
    "minute": (1, "%H:%M"),
    "10 minutes": (10, "%H:%M"),
    "hour": (60, "%d %b %H:%M"),
    "6 hours": (360, "%d %b %H:%M"),
    "day": (_DAY, "%d %b"),
    "week": (7 * _DAY, "%d %b %Y"),
    "4 weeks": (28 * _DAY, "%d %b %Y"),
    "52 weeks": (364 * _DAY, "%d %b %Y"),
}
"""The periods that a column may stand for: their minutes, and the format of their labels."""
_MONDAY = 4 * _DAY  # Unix time starts on a Thursday.


class Group(NamedTuple):
    """The verdicts of one model, domain, period or range of energies."""

    label: str
    counts: Counter[Verdict]

    @property
    def total(self) -> int:
        return self.counts.total()

    @property
    def failed(self) -> int:
        return sum(self.counts[verdict] for verdict in FAILED)

    @property
    def judged(self) -> int:
        return sum(self.counts[verdict] for verdict in FAILED + PASSED)

    @property
    def rate(self) -> float:
        return self.failed / (self.judged or 1)


class Timeline(NamedTuple):
    step: str
    periods: list[Group]
    top: float
    dates: str


def models(summary: Summary) -> list[Group]:
    """A group for each model, the worst first. Those past `MAX_BARS` are merged into one."""
    groups = [Group(name or "unnamed model", counts) for name, counts in summary.by_model.items()]
    groups.sort(key=lambda group: (-group.rate, -group.judged))
    rest = groups[MAX_BARS:]
    return groups[:MAX_BARS] + ([merged(f"{len(rest):,} other models", rest)] if rest else [])


def rules(summary: Summary) -> list[tuple[str, Mistakes]]:
    return sorted(summary.by_rule.items(), key=lambda item: -item[1].claims)


def domains(summary: Summary) -> list[Group]:
    return sorted((Group(*item) for item in summary.by_domain.items()), key=lambda group: -group.total)


def merged(label: str, groups: list[Group]) -> Group:
    return Group(label, sum((group.counts for group in groups), Counter()))


def timeline(summary: Summary) -> Timeline | None:
    if not summary.by_minute:
        return None
    first, last = min(summary.by_minute)[0], max(summary.by_minute)[0]
    name = next((name for name, (step, _) in _STEPS.items() if (last - first) / step < MAX_COLUMNS), "52 weeks")
    step, form = _STEPS[name]
    start = first - (first - _MONDAY) % step
    periods: defaultdict[int, Counter[Verdict]] = defaultdict(Counter)
    for (minute, verdict), count in summary.by_minute.items():
        periods[minute - (minute - start) % step][verdict] += count
    groups = [
        Group(format_minute(max(at, first) if step > _DAY else at, form), periods[at])
        for at in range(start, last + 1, step)
    ]
    dates = " to ".join(dict.fromkeys(format_minute(minute, "%d %b %Y") for minute in (first, last)))
    return Timeline(name, groups, min(1, axis_top(max(group.rate for group in groups), least=0.02)), dates)


def axis_top(highest: float, least: float) -> float:
    """The next round number whose half is round too."""
    highest = max(highest, least)
    unit = 10.0 ** math.floor(math.log10(highest))
    steps = (1, 2, 4, 6, 8, 10) if unit == 1 else (1, 1.2, 1.6, 2, 3, 4, 5, 6, 8, 10)
    return next(step * unit for step in steps if step * unit >= highest * (1 - 1e-9))


def format_minute(minute: int, form: str) -> str:
    text = (datetime.fromtimestamp(0, UTC) + timedelta(minutes=minute)).strftime(form)
    return text.removeprefix("0") if form.startswith("%d") else text
