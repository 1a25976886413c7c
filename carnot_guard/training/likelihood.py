"""Fit the energy by regularised likelihood, which makes `score` the chance that an answer is right."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import Bounds, minimize
from threadpoolctl import threadpool_limits

from carnot_guard.energy.ising import SPINS, Floats, IsingModel, bits_of, scores_of
from carnot_guard.training.metrics import Flags, Questions, folds, log_losses


class Penalty(NamedTuple):
    """Ridge penalties on how far the log-odds of one feature, and of a pair, move from the prior's.

    The loss is summed over rows, so more rows outweigh a penalty. An infinite `coupling` fits biases alone.
    """

    bias: float = 10.0
    coupling: float = 300.0


class Leeway(NamedTuple):
    """For each feature: the least and the most that it may add to the energy, and a factor on its penalty."""

    least: Floats = np.full(SPINS, -math.inf)
    most: Floats = np.full(SPINS, math.inf)
    stiffness: Floats = np.ones(SPINS)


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
    leeway: Leeway = Leeway(),  # noqa: B008 (never changed)
    sources: NDArray[np.intp] | None = None,
) -> IsingModel:
    """The model that best explains the labels, near `prior`. It keeps the prior's threshold and fingerprint.

    An Ising energy has no constant term, so the bias of `anchor`, a bit that is always set, carries the base rate.
    Only `usable` features (200 flags) gain an effect of their own, and only `pairs` (200 × 200 flags) of them a
    joint one. `sources` numbers each row's model or data set. Each gets a base rate of its own, which is then thrown
    away, so that no feature gains weight by telling a weak model from a strong one.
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
    centred, leeway = bits[:, free] - means, Leeway(*(limit[free] for limit in leeway))
    with threadpool_limits(1):  # on a busy machine, BLAS threads wait on each other and the fit takes ten times as long
        base, singles, joint = _solve(centred, right, weights, prior.energy(bits), linked, penalty, leeway, sources)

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
    centred: Floats,
    right: Flags,
    weights: Floats,
    prior_energies: Floats,
    linked: Flags,
    penalty: Penalty,
    leeway: Leeway,
    sources: NDArray[np.intp] | None,
) -> tuple[float, Floats, Floats]:
    """Logistic regression on the bits and on the products of the linked pairs, which are never laid out as columns."""
    count, has_pairs = centred.shape[1], linked.any()
    sources = np.zeros(len(right), np.intp) if sources is None else np.unique(sources, return_inverse=True)[1]
    sizes = np.bincount(sources, weights)
    # The parameters are the base rates, then the features, then the pairs.
    singles_at, pairs_at = len(sizes), len(sizes) + count
    ridge = np.r_[np.zeros(singles_at), penalty.bias * leeway.stiffness, np.full(linked.sum(), penalty.coupling)]
    # Steps are scaled by each parameter's rough curvature, or rare features would take thousands of them.
    squares = np.square(centred)
    pair_squares = ((squares.T * weights) @ squares)[linked] if has_pairs else np.empty(0)
    scale = (ridge + 0.15 * np.r_[sizes, weights @ squares, pair_squares]) ** -0.5

    def unpack(parameters: Floats) -> tuple[Floats, Floats, Floats]:
        joint = np.zeros((count, count))
        joint[linked] = parameters[pairs_at:]
        return parameters[:singles_at], parameters[singles_at:pairs_at], joint

    def loss(steps: Floats) -> tuple[float, Floats]:
        parameters = steps * scale
        bases, singles, joint = unpack(parameters)
        energies = prior_energies - bases[sources] - centred @ singles
        if has_pairs:
            energies -= np.vecdot(centred @ joint, centred)
        errors = weights * (scores_of(energies) - right)
        pair_slopes = ((centred.T * errors) @ centred)[linked] if has_pairs else np.empty(0)
        slopes = np.r_[np.bincount(sources, errors), errors @ centred, pair_slopes] + ridge * parameters
        return float(weights @ log_losses(energies, right) + ridge @ np.square(parameters) / 2), slopes * scale

    low, high = np.full(len(ridge), -math.inf), np.full(len(ridge), math.inf)
    low[singles_at:pairs_at], high[singles_at:pairs_at] = -leeway.most, -leeway.least
    bounds, start = Bounds(low / scale, high / scale), np.zeros(len(ridge))
    best = minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds, options={"ftol": 1e-7, "maxiter": 500})
    bases, singles, joint = unpack(best.x * scale)
    return float(np.median(bases)), singles, joint
