"""The energies of the answers that nothing proved, and what other thresholds would make of them."""

import math
from collections import Counter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from carnot_guard.report.charts import Group, axis_top
from carnot_guard.report.summary import Summary

BINS = 40
_SHARES = (0, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5)
_MAX_IN_USE = 3


class Choice(NamedTuple):
    value: float
    """The energy to pass as the threshold."""
    flagged: int
    in_use: bool


class Scored(NamedTuple):
    total: int
    flagged: int
    """How many are suspect in the logs, at the thresholds that were in use."""
    choices: list[Choice]
    bins: list[Group]
    low: int
    high: int
    top: float


def scored(summary: Summary) -> Scored | None:
    energies = np.sort(np.concatenate(list(summary.energies.values())))
    if not energies.size:
        return None
    in_use = [_short(value, energies) for value, _ in summary.thresholds.most_common(_MAX_IN_USE)]
    others = np.ceil(np.quantile(energies, [1 - share for share in _SHARES], method="higher") * 100) / 100
    by_count = {_flagged(value, energies): value + 0.0 for value in others.tolist()}  # Adding 0.0 drops the sign of -0.
    for value in in_use:
        by_count.pop(_flagged(value, energies), None)
    values = sorted({*in_use, *by_count.values()}, reverse=True)
    choices = [Choice(value, _flagged(value, energies), value in in_use) for value in values]

    low, high = _axis(energies)
    edges = np.linspace(low, high, BINS + 1)
    counts = {
        verdict: np.histogram(np.clip(each, low, high), edges)[0].tolist() for verdict, each in summary.energies.items()
    }
    bins = [
        Group(f"{edges[n]:.2f} to {edges[n + 1]:.2f}", Counter({verdict: each[n] for verdict, each in counts.items()}))
        for n in range(BINS)
    ]
    top = axis_top(max(group.total for group in bins), least=2)
    return Scored(energies.size, len(summary.energies["suspect"]), choices, bins, low, high, top)


def _flagged(threshold: float, energies: NDArray[np.float64]) -> int:
    return energies.size - int(np.searchsorted(energies, threshold, side="right"))


def _short(threshold: float, energies: NDArray[np.float64]) -> float:
    """The threshold in few digits, but enough that passing it flags the same answers."""
    rounded = (round(threshold, digits) for digits in range(2, 17))
    return next((value for value in rounded if _flagged(value, energies) == _flagged(threshold, energies)), threshold)


def _axis(energies: NDArray[np.float64]) -> tuple[int, int]:
    """Whole ends, a multiple of four apart so that the ticks are whole too."""
    low = math.floor(energies[0])
    return low, low + 4 * max(1, math.ceil((energies[-1] - low) / 4))
