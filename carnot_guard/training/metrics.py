"""How well energies tell right answers from wrong ones. Intervals are 95%, and count questions rather than rows."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from carnot_guard.energy.ising import Floats

Flags = NDArray[np.bool_]
Questions = NDArray[np.intp]
"""For each row, the number of its question. Answers to one question are not independent evidence."""

_Z = 1.96
_RESAMPLES = 400


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


class Bin(NamedTuple):
    score: float
    share_right: float
    rows: int


def auroc(energies: Floats, right: Flags) -> float:
    """The chance that a wrong answer has a higher energy than a right one. A tie counts half."""
    if right.all() or not right.any():
        raise ValueError("AUROC needs both right and wrong answers")
    return _auroc(_numbered(energies), right, np.ones(len(right)))


def auroc_estimate(energies: Floats, right: Flags, questions: Questions, baseline: Floats | None = None) -> Estimate:
    """AUROC, or its gain over the `baseline` energies of the same rows, by resampling questions."""
    baseline_auroc = 0.0 if baseline is None else auroc(baseline, right)
    value = auroc(energies, right) - baseline_auroc
    ranks, questions = _numbered(energies), _numbered(questions)
    baseline_ranks = None if baseline is None else _numbered(baseline)
    chance, count = np.random.default_rng(0), questions.max() + 1
    draws: list[float] = []
    while len(draws) < _RESAMPLES:
        times = np.bincount(chance.integers(count, size=count), minlength=count)[questions]
        if times[right].any() and times[~right].any():
            less = 0.0 if baseline_ranks is None else _auroc(baseline_ranks, right, times)
            draws.append(_auroc(ranks, right, times) - less)
    low, high = np.quantile(draws, [0.025, 0.975])
    return Estimate(value, float(low), float(high))


def rate(hits: Flags, questions: Questions) -> Estimate:
    """A share with Wilson's interval, widened as far as the answers to one question go together."""
    share, rows = float(hits.mean()), float(len(hits))
    if 0 < share < 1:
        spread = float(np.square(np.bincount(questions, hits - share)).sum())
        rows /= max(1.0, spread / (rows * share * (1 - share)))
    else:
        rows = len(np.unique(questions))
    centre = (share * rows + _Z**2 / 2) / (rows + _Z**2)
    margin = _Z * math.sqrt(rows * share * (1 - share) + _Z**2 / 4) / (rows + _Z**2)
    return Estimate(share, max(0.0, centre - margin), min(1.0, centre + margin))


def threshold_for(right_energies: Floats, false_alarm_rate: float) -> float:
    """The lowest threshold that a new right answer exceeds with at most this chance.

    Give it energies of answers that the model was not fitted on.
    """
    require_rate(false_alarm_rate)
    count = len(right_energies)
    # A new answer is as likely to fall in any of the count + 1 gaps between these.
    gaps_above = min(count, math.floor(false_alarm_rate * (count + 1) + 1e-9))
    if not gaps_above:
        raise ValueError(
            f"too few rows: a false-alarm rate of {false_alarm_rate:g} takes {math.ceil(1 / false_alarm_rate) - 1} "
            f"right answers to set, and there are {count} to set it on. Give more rows, or allow a higher rate"
        )
    return float(np.sort(right_energies)[-gaps_above]) + 1e-6  # clear of rounding, so that ties all pass


def require_rate(false_alarm_rate: float) -> None:
    if not 0 < false_alarm_rate < 1:
        raise ValueError(f"the false-alarm rate must be between 0 and 1, such as 0.01, not {false_alarm_rate:g}")


def reliability(scores: Floats, right: Flags) -> list[Bin]:
    """For each tenth of the score's range that holds rows: their mean score, and how many of them were right."""
    tenths = np.minimum(scores * 10, 9).astype(int)
    members = (tenths == tenth for tenth in np.unique(tenths))
    return [Bin(float(scores[rows].mean()), float(right[rows].mean()), int(rows.sum())) for rows in members]


def calibration_error(scores: Floats, right: Flags) -> float:
    """The mean gap between the score and the share of right answers."""
    return sum(abs(score - share) * rows for score, share, rows in reliability(scores, right)) / len(right)


def log_losses(energies: Floats, right: Flags) -> Floats:
    """For each row, minus the log of the chance that the model gave its label."""
    losses: Floats = np.logaddexp(0.0, np.where(right, energies, -energies))
    return losses


def folds(questions: Questions, count: int, seed: int = 0) -> NDArray[np.intp]:
    """A fold for each row, from 0 to `count` - 1, with all the answers to a question in one fold."""
    numbers = _numbered(questions)
    return np.random.default_rng(seed).permutation(int(numbers.max()) + 1)[numbers] % count


def _numbered(values: NDArray[Any]) -> NDArray[np.intp]:
    return np.unique(values, return_inverse=True)[1]


def _auroc(ranks: NDArray[np.intp], right: Flags, times: NDArray[Any]) -> float:
    rights, wrongs = np.bincount(ranks, times * right), np.bincount(ranks, times * ~right)
    return float(wrongs @ (rights.cumsum() - rights / 2) / (rights.sum() * wrongs.sum()))
