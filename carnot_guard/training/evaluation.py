"""The figures of a guard, or of its energy alone, on labelled answers."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from carnot_guard.energy.ising import Floats, scores_of
from carnot_guard.training import metrics
from carnot_guard.training.labels import Judged
from carnot_guard.training.metrics import Estimate, Flags, Questions


class Figures(NamedTuple):
    """A figure is None where the rows cannot give it, as with a catch rate and no wrong answers."""

    right: int
    wrong: int
    auroc: Estimate | None
    catch_rate: Estimate | None
    false_alarm_rate: Estimate | None
    calibration_error: float | None

    def as_json(self) -> dict[str, Any]:
        return {name: f._asdict() if isinstance(f, Estimate) else f for name, f in self._asdict().items()}


class Outcomes(NamedTuple):
    """What a guard made of labelled rows."""

    energies: Floats
    """NaN where it gave none."""
    failed: Flags
    right: Flags
    questions: Questions
    by_energy: Flags
    """Nothing was proved, and the energy gave the verdict."""
    unlabelled: int

    def figures(self, rows: Flags | slice = slice(None)) -> Figures:
        return measure_energies(self.energies[rows], self.failed[rows], self.right[rows], self.questions[rows])


def outcomes_of(judged: Iterable[Judged]) -> Outcomes | None:
    """None if no row has a label."""
    rows, unlabelled = [], 0
    for _, verification, label, question, *_ in judged:
        by_energy = verification.verdict in ("suspect", "plausible") and verification.energy is not None
        if label is None:
            unlabelled += 1
        else:
            rows.append((verification.energy, verification.failed, label, question, by_energy))
    if not rows:
        return None
    energies, failed, right, questions, unproved = np.array(rows, float).T
    return Outcomes(energies, failed > 0, right > 0, questions.astype(np.intp), unproved > 0, unlabelled)


def measure_energies(energies: Floats, failed: Flags, right: Flags, questions: Questions) -> Figures:
    """The rates count every row. AUROC and calibration count those with an energy."""
    scored = ~np.isnan(energies)
    has_both = (scored & right).any() and (scored & ~right).any()
    calibration = metrics.calibration_error(scores_of(energies[scored]), right[scored]) if scored.any() else None
    return Figures(
        right=int(right.sum()),
        wrong=int((~right).sum()),
        auroc=metrics.auroc_estimate(energies[scored], right[scored], questions[scored]) if has_both else None,
        catch_rate=None if right.all() else metrics.rate(failed[~right], questions[~right]),
        false_alarm_rate=metrics.rate(failed[right], questions[right]) if right.any() else None,
        calibration_error=calibration,
    )
