"""Fit the energy by regularised likelihood, which makes `score` the chance that an answer is right."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from threadpoolctl import threadpool_limits

from carnot_guard.energy.ising import SPINS, Floats, IsingModel, bits_of, scores_of
from carnot_guard.training.metrics import Flags, Questions, folds, log_losses


class Penalty(NamedTuple):
    """Ridge penalties on how far the log-odds of one feature, and of a pair, move from the prior's.

    The loss is summed over rows, so more rows outweigh a penalty. An infinite `coupling` fits biases alone.
    """

    bias: float = 10.0
    coupling: float = 300.0


def fit_likelihood(
    bits: NDArray[Any],
    right: Flags,
    *,
    anchor: int,
    penalty: Penalty = Penalty(),  # noqa: B008 (immutable)
    weights: Floats | None = None,
    prior: IsingModel | None = None,
    usable: Flags | None = None,
    pairs: Flags | None = None,
) -> IsingModel:
    """The model that best explains the labels, near `prior`. It keeps the prior's threshold and fingerprint.

    An Ising energy has no constant term, so the bias of `anchor`, a bit that is always set, carries the base rate.
    Only `usable` features (200 flags) gain an effect of their own, and only `pairs` (200 × 200 flags) of them a
    joint one.
    """
    bits, right = bits_of(bits), np.asarray(right, bool)
    if right.all() or not right.any():
        raise ValueError("fitting needs both right and wrong answers")
    if not bits[:, anchor].all():
        raise ValueError(f"feature {anchor} is the anchor, and must be set in every row")
    prior = prior or IsingModel(np.zeros((SPINS, SPINS)), np.zeros(SPINS))
    weights = np.ones(len(right)) if weights is None else weights

    # Centred bits keep the base rate, the biases and the couplings from standing in for one another.
    varies = bits.any(axis=0) & ~bits.all(axis=0)
    free = np.flatnonzero(varies if usable is None else varies & usable)
    means = np.average(bits[:, free], axis=0, weights=weights)
    allowed = np.full((SPINS, SPINS), math.isfinite(penalty.coupling)) & (True if pairs is None else pairs | pairs.T)
    linked = np.triu(allowed[np.ix_(free, free)], 1)
    with threadpool_limits(1):  # on a busy machine, BLAS threads wait on each other and the fit takes ten times as long
        base, singles, joint = _solve(bits[:, free] - means, right, weights, prior.energy(bits), linked, penalty)

    # Back to spins: a centred bit is (s - m) / 2, where m is the mean spin.
    mean_spins, quarter = 2 * means - 1, (joint + joint.T) / 8
    coupling, bias = prior.coupling.astype(np.float64), prior.bias.astype(np.float64)
    coupling[np.ix_(free, free)] += quarter
    bias[free] += singles / 2 - 2 * quarter @ mean_spins
    bias[anchor] += base - singles @ mean_spins / 2 + mean_spins @ quarter @ mean_spins
    return prior.replace(coupling=coupling, bias=bias, config={})


def out_of_fold_energies(
    bits: NDArray[Any], right: Flags, questions: Questions, *, count: int = 4, weights: Floats | None = None, **fit: Any
) -> Floats:
    """Each row's energy under a model fitted without its question. `fit` goes to `fit_likelihood`."""
    fold_of, energies = folds(questions, count), np.empty(len(right))
    for fold in range(count):
        seen = fold_of != fold
        model = fit_likelihood(bits[seen], right[seen], weights=None if weights is None else weights[seen], **fit)
        energies[~seen] = model.energy(bits[~seen])
    return energies


def _solve(
    centred: Floats, right: Flags, weights: Floats, prior_energies: Floats, linked: Flags, penalty: Penalty
) -> tuple[float, Floats, Floats]:
    """Logistic regression on the bits and on the products of the linked pairs, which are never laid out as columns."""
    count, has_pairs = centred.shape[1], linked.any()
    ridge = np.r_[0.0, np.full(count, penalty.bias), np.full(linked.sum(), penalty.coupling)]
    # Steps are scaled by each parameter's rough curvature, or rare features would take thousands of them.
    squares = np.square(centred)
    pair_squares = ((squares.T * weights) @ squares)[linked] if has_pairs else np.empty(0)
    scale = (ridge + 0.15 * np.r_[weights.sum(), weights @ squares, pair_squares]) ** -0.5

    def unpack(parameters: Floats) -> tuple[float, Floats, Floats]:
        joint = np.zeros((count, count))
        joint[linked] = parameters[count + 1 :]
        return float(parameters[0]), parameters[1 : count + 1], joint

    def loss(steps: Floats) -> tuple[float, Floats]:
        parameters = steps * scale
        base, singles, joint = unpack(parameters)
        energies = prior_energies - base - centred @ singles
        if has_pairs:
            energies -= np.vecdot(centred @ joint, centred)
        errors = weights * (scores_of(energies) - right)
        pair_slopes = ((centred.T * errors) @ centred)[linked] if has_pairs else np.empty(0)
        slopes = np.r_[errors.sum(), errors @ centred, pair_slopes] + ridge * parameters
        return float(weights @ log_losses(energies, right) + ridge @ np.square(parameters) / 2), slopes * scale

    best = minimize(loss, np.zeros(len(ridge)), jac=True, method="L-BFGS-B", options={"ftol": 1e-7, "maxiter": 500})
    return unpack(best.x * scale)
