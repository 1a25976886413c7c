"""Fits the bundled weights of the ledger's signs and of the exact checks, on labelled answers."""

import math
from typing import Any

import numpy as np

from carnot_guard.energy.features import FEATURES, NAMES, OF_THE_TRACE
from carnot_guard.energy.ising import SPINS, IsingModel
from carnot_guard.pipeline import encode_answer
from carnot_guard.training import recipe
from carnot_guard.training.corpus import Answers, Part
from carnot_guard.training.likelihood import Leeway, Penalty, fit_likelihood

PENALTY = Penalty(bias=1.5, coupling=math.inf)
OTHER_ANSWERS_WEIGHT = 0.3
"""The weight of the other files against the first. At full weight, one-step problems blunt the signs of longer ones."""
SHARE_OUTSIDE_EXERCISES = 0.6
"""How much of its weight a sign keeps outside exercises. It is set, as we have no labelled answers of that kind."""
OTHER_LANGUAGE_ALLOWANCE = 0.4
"""Taken off the energy outside English, where less working can be read. It is set, as all the rows are English."""

_ALWAYS, _FOLLOWED, _EXERCISE, _OTHER_LANGUAGE = map(NAMES.index, ("always", "followed", "exercise", "other_language"))
_INDICES = np.arange(SPINS)
_BLANK = _INDICES == _ALWAYS
_OF_THE_TRACE = np.array(OF_THE_TRACE)
_FROM_CHECKS = np.array([feature.from_checks for feature in FEATURES])
_EXERCISES_ONLY = (
    np.array([not (feature.sign.anywhere or feature.from_checks) for feature in FEATURES]) & ~_OF_THE_TRACE
)
_EXERCISES_ONLY[[_ALWAYS, _EXERCISE]] = False
_MOST = np.array([feature.sign.most for feature in FEATURES])
_WARNS = np.array([bool(feature.sign.reason) for feature in FEATURES])
_REASSURES = np.array([feature.sign.reassures for feature in FEATURES])
_ON_TOPIC = np.array([feature.group == "domain" for feature in FEATURES])
# A feature of the question has a few hundred independent cases behind it, not thousands, and so is held firmer.
_LEEWAY = Leeway(
    least=np.where(_WARNS, [feature.sign.least for feature in FEATURES], -math.inf),
    most=np.where(_REASSURES, 0, _MOST),
    stiffness=np.select(
        [_OF_THE_TRACE, _WARNS & _ON_TOPIC, _WARNS | (_INDICES == _EXERCISE), _REASSURES, _ON_TOPIC],
        [12.0, 6.0, 1.0, 3.0, 150.0],
        12.0,
    ),
)


def fit_ledger(answers: Answers, *, gated: bool = True) -> IsingModel:
    """The weights of all but the exact checks and the trace, from the answers on which the energy has the last word."""
    answers = answers.where(~answers.proved & (answers.parts <= Part.LABELLED))
    bits = answers.bits & (~_EXERCISES_ONLY | answers.bits[:, [_EXERCISE]]) if gated else answers.bits
    usable = ~_FROM_CHECKS & ~np.isin(_INDICES, (_FOLLOWED, _OTHER_LANGUAGE))
    options: dict[str, Any] = {"penalty": PENALTY, "usable": usable, "leeway": _LEEWAY, "sources": answers.sources}
    weights = answers.weights * np.where(answers.parts == Part.MAIN, 1, OTHER_ANSWERS_WEIGHT)
    model = fit_likelihood(bits, answers.right, anchor=_ALWAYS, weights=weights / weights.mean(), **options)
    model = _levelled(_with_gate(model) if gated else model, answers.where(answers.parts == Part.MAIN))
    # The trace's signs took part only so that the ledger's would not be credited with what they tell.
    bias = np.where(_OF_THE_TRACE, 0, model.bias.astype(np.float64))
    bias[_ALWAYS] -= model.bias[_OF_THE_TRACE].sum()
    return model.replace(bias=bias)


def _with_gate(model: IsingModel) -> IsingModel:
    """Makes most signs count for less outside an exercise. That is a product of two bits, so it is what `J` holds.

    With g the gate's spin, the gated part b·s of a bias becomes b·(s·g + s + g - 1) / 2.
    """
    bias, coupling = model.bias.astype(np.float64), np.zeros((SPINS, SPINS))
    kept = np.where(np.isfinite(_MOST), 0, SHARE_OUTSIDE_EXERCISES)
    halves = np.where(_EXERCISES_ONLY, (1 - kept) * bias / 2, 0)
    coupling[_EXERCISE] = coupling[:, _EXERCISE] = halves / 2
    bias -= halves
    bias[_EXERCISE] += halves.sum()
    bias[_ALWAYS] -= halves.sum()
    return model.replace(coupling=coupling, bias=bias)


def _levelled(model: IsingModel, answers: Answers) -> IsingModel:
    """Calibrates the answers that were followed, and puts one that shows no sign at all at the base rate."""
    followed = answers.where(answers.bits[:, _FOLLOWED] > 0)
    options: dict[str, Any] = {"penalty": PENALTY, "prior": model, "usable": _INDICES == _EXERCISE}
    model = fit_likelihood(followed.bits, followed.right, anchor=_ALWAYS, **options)
    bias, share_right = model.bias.astype(np.float64), answers.right.mean()
    excess = model.energy(_BLANK) + math.log(share_right / (1 - share_right))
    bias[_ALWAYS] += excess / 2
    bias[_FOLLOWED] -= excess / 2
    bias[[_ALWAYS, _OTHER_LANGUAGE]] += OTHER_LANGUAGE_ALLOWANCE / 2
    return model.replace(bias=bias)


def with_checks(model: IsingModel, answers: Answers) -> IsingModel:
    """Adds the weights of the exact checks, and leaves the energy of an answer with none of their bits as it was."""
    sums, sums_right = recipe.encode_triples(recipe.generate_triples()[: recipe.TRAINING_TRIPLES], encode_answer)
    main = answers.where(answers.parts == Part.MAIN)
    bits, right = np.r_[main.bits, sums], np.r_[main.right, sums_right]
    fitted = fit_likelihood(bits, right, anchor=_ALWAYS, penalty=PENALTY, prior=model, usable=_FROM_CHECKS)
    bias = fitted.bias.astype(np.float64)
    bias[_ALWAYS] += fitted.energy(_BLANK) - model.energy(_BLANK)
    return fitted.replace(bias=bias)
