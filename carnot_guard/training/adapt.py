"""Adapt a model to a user's traffic, and compare it with the old one on questions that neither was fitted on."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from carnot_guard.energy.features import OF_THE_TRACE
from carnot_guard.energy.ising import Floats, IsingModel
from carnot_guard.training import metrics
from carnot_guard.training.evaluation import Figures, measure_energies
from carnot_guard.training.examples import Examples, blinded
from carnot_guard.training.likelihood import Penalty, fit_likelihood, out_of_fold_energies
from carnot_guard.training.metrics import Estimate, Flags, Questions

LEAST_QUESTIONS = 20
"""Training needs this many questions with a right answer, and as many with a wrong one."""
PARTS = 4
"""One part is held out. The other three choose the penalty and the threshold by cross-validation."""
PENALTIES = (Penalty(300, math.inf), Penalty(30, math.inf), Penalty(10, 300), Penalty(3, 30))


class Adaptation(NamedTuple):
    model: IsingModel
    old: Figures
    new: Figures
    gain: Estimate
    """The new model's AUROC less the old one's."""

    @property
    def is_better(self) -> bool:
        return self.gain.low > 0


def adapt(
    examples: Examples, start: IsingModel, *, anchor: int, from_checks: Flags, false_alarm_rate: float, seed: int = 0
) -> Adaptation:
    _require_enough(examples)
    examples = blinded(examples, from_checks, seed)
    held_out = _held_out(examples, seed)
    seen, unseen = examples.where(~held_out), examples.where(held_out)
    metrics.threshold_for(np.zeros(seen.right.sum()), false_alarm_rate)  # refuses now rather than after the fits

    bits, right, questions, weights = _hedged(seen, start)
    options: dict[str, Any] = {"anchor": anchor, "prior": start, "usable": ~from_checks, "weights": weights}
    trials = {
        penalty: out_of_fold_energies(bits, right, questions, penalty=penalty, **options) for penalty in PENALTIES
    }
    penalty = min(trials, key=lambda penalty: float(weights @ metrics.log_losses(trials[penalty], right)))
    model = fit_likelihood(bits, right, penalty=penalty, **options)
    model = model.replace(threshold=_threshold(trials[penalty][: len(seen.right)], seen, false_alarm_rate))

    before, after = start.energy(unseen.bits), model.energy(unseen.bits)
    old = measure_energies(before, before > start.threshold, unseen.right, unseen.questions)
    new = measure_energies(after, after > model.threshold, unseen.right, unseen.questions)
    training = {
        "method": "regularised likelihood, from an earlier model",
        "rows": len(seen.right),
        "bias_penalty": penalty.bias,
        "coupling_penalty": penalty.coupling if math.isfinite(penalty.coupling) else None,
        "false_alarm_rate": false_alarm_rate,
        "seed": seed,
    }
    model = model.replace(config={"training": training, "figures": new.as_json(), "figures_before": old.as_json()})
    return Adaptation(model, old, new, metrics.auroc_estimate(after, unseen.right, unseen.questions, baseline=before))


def _hedged(examples: Examples, start: IsingModel) -> tuple[NDArray[np.uint8], Flags, Questions, Floats]:
    """The rows to fit on, with their weights. A row that is only presumed right is there twice: as right and as wrong.

    Sound steps can answer the wrong question, and taking them all as right would unlearn the signs of that. So the
    old model's score splits the row's weight between the two. That score leaves the trace out, so that untraced
    figures that are usual in this traffic can come to be accepted.
    """
    doubted = examples.where(examples.presumed)
    trust = np.where(examples.presumed, start.score(examples.bits & ~np.array(OF_THE_TRACE)), 1.0)
    return (
        np.r_[examples.bits, doubted.bits],
        np.r_[examples.right, ~doubted.right],
        np.r_[examples.questions, doubted.questions],
        np.r_[trust, 1 - trust[examples.presumed]],
    )


def _threshold(energies: Floats, examples: Examples, false_alarm_rate: float) -> float:
    """Only unproved answers can be suspect, so easy verified ones must not pull the threshold down on them."""
    unproved = energies[examples.right & ~examples.proved]
    if len(unproved) * false_alarm_rate >= 1:
        return metrics.threshold_for(unproved, false_alarm_rate)
    overall = metrics.threshold_for(energies[examples.right], false_alarm_rate)
    return max(overall, float(unproved.max(initial=-math.inf)) + 1e-6)


def _held_out(examples: Examples, seed: int) -> Flags:
    """The rows to hold out: the same share of the questions with right answers, with wrong ones, and with both."""
    questions, right = examples.questions, examples.right
    kinds = np.isin(questions, questions[right]) + 2 * np.isin(questions, questions[~right])
    held_out = np.zeros(len(right), bool)
    for kind in np.unique(kinds):
        held_out[kinds == kind] = metrics.folds(questions[kinds == kind], PARTS, seed) == 0
    return held_out


def _require_enough(examples: Examples) -> None:
    rights, wrongs = (len(np.unique(examples.questions[rows])) for rows in (examples.right, ~examples.right))
    if bool(rights) != bool(wrongs):
        only = "right" if rights else "wrong"
        raise ValueError(f"every usable answer is {only}, and training needs both right and wrong ones")
    if min(rights, wrongs) < LEAST_QUESTIONS:
        raise ValueError(
            f"too few rows: training needs {LEAST_QUESTIONS} questions with a right answer and {LEAST_QUESTIONS} "
            f"with a wrong one, and there are {rights} and {wrongs}"
        )
