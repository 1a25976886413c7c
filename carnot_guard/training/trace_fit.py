"""Fits the bundled weights of the trace's signs: what one untraced figure adds to the energy."""

import math

import numpy as np

from carnot_guard.energy.features import FEATURES, NAMES, OF_THE_TRACE
from carnot_guard.energy.ising import SPINS, Floats, IsingModel
from carnot_guard.energy.quadratic import Quadratic
from carnot_guard.training.corpus import Answers, Part
from carnot_guard.training.likelihood import Leeway, Penalty, fit_likelihood

PENALTY = Penalty(bias=2, coupling=40)
WRONG_PER_RIGHT = {Part.LABELLED: 0.2, Part.GROUNDED: 0.8}
"""How much each data set's wrong answers weigh against its right ones. More planted slips find more and alarm more."""
CHAT_WEIGHT = 3.0

_ALWAYS, _UNTRACED = map(NAMES.index, ("always", "untraced_figures>=1"))
_OF_THE_TRACE = np.array(OF_THE_TRACE)
_LEEWAY = Leeway(
    least=np.array([feature.sign.least or -math.inf for feature in FEATURES]),
    most=np.array([0 if feature.sign.reassures else math.inf for feature in FEATURES]),
)


def with_trace(model: IsingModel, answers: Answers, *, coupled: bool = True) -> IsingModel:
    """Adds the trace's weights, and leaves the energy of an answer with no untraced figure as it was."""
    rows = ~answers.proved & (answers.bits[:, _UNTRACED] > 0)
    if answers.right[rows].all() or not answers.right[rows].any():
        return model
    fitted = fit_likelihood(
        answers.bits[rows],
        answers.right[rows],
        anchor=_ALWAYS,
        penalty=PENALTY if coupled else PENALTY._replace(coupling=math.inf),
        weights=_weights(answers)[rows],
        prior=model,
        usable=_OF_THE_TRACE,
        leeway=_LEEWAY,
    )
    ground, terms = Quadratic.of(model.coupling, model.bias)
    block = np.ix_(_OF_THE_TRACE, _OF_THE_TRACE)
    terms[block] = Quadratic.of(fitted.coupling, fitted.bias).terms[block]
    blank = np.arange(SPINS) == _ALWAYS
    terms[_UNTRACED, _UNTRACED] += fitted.energy(blank) - model.energy(blank)
    return model.replace(**Quadratic(ground, terms).weights(_ALWAYS))


def _weights(answers: Answers) -> Floats:
    weights = answers.weights * np.where(answers.parts == Part.CHAT, CHAT_WEIGHT, 1)
    for part, odds in WRONG_PER_RIGHT.items():
        for source in np.unique(answers.sources[answers.parts == part]):
            rows = (answers.sources == source) & (answers.parts == part)
            if (wrong := rows & ~answers.right).any():
                weights[wrong] *= min(odds * weights[rows & answers.right].sum() / weights[wrong].sum(), 1)
    return weights
