import math
import re

import numpy as np
import pytest

from carnot_guard.energy.ising import scores_of
from carnot_guard.training.likelihood import Penalty, fit_likelihood, out_of_fold_energies
from carnot_guard.training.metrics import auroc
from carnot_guard.training.recipe import fit_contrastive, generate_triples

LIGHT = Penalty(0.1, 0.1)


def sample(rows=4000, seed=0):
    """Feature 0 is the anchor, 1 lowers the odds, and 2 and 3 do so only together."""
    chance = np.random.default_rng(seed)
    bits = np.zeros((rows, 200), np.uint8)
    bits[:, :6] = chance.random((rows, 6)) < [1, 0.3, 0.5, 0.4, 0.2, 0.1]
    truth = scores_of(-2 + 1.5 * bits[:, 1] + 3.0 * bits[:, 2] * bits[:, 3])
    return bits, chance.random(rows) < truth, truth


def test_likelihood_recovers_the_true_chances_and_needs_couplings_to():
    bits, right, truth = sample()
    assert np.abs(fit_likelihood(bits, right, anchor=0, penalty=LIGHT).score(bits) - truth).mean() < 0.02
    biases = fit_likelihood(bits, right, anchor=0, penalty=Penalty(0.1, math.inf))
    assert not biases.coupling.any()
    assert np.abs(biases.score(bits) - truth).mean() > 0.06


def test_a_weight_counts_as_repeated_rows():
    bits, right, _ = sample(500)
    times = np.where(right, 1, 3)
    weighted = fit_likelihood(bits, right, anchor=0, weights=times.astype(float))
    repeated = fit_likelihood(bits.repeat(times, 0), right.repeat(times), anchor=0)
    assert weighted.score(bits) == pytest.approx(repeated.score(bits), abs=1e-3)


def test_a_heavy_penalty_keeps_the_prior():
    prior = fit_likelihood(*sample()[:2], anchor=0, penalty=LIGHT).replace(fingerprint="abc")
    bits, right, _ = sample(300, seed=1)
    model = fit_likelihood(bits, right, anchor=0, prior=prior, penalty=Penalty(1e7, 1e7))
    assert np.ptp(model.energy(bits) - prior.energy(bits)) < 1e-3
    assert model.fingerprint == "abc"


def test_masks_hold_features_and_pairs_at_zero():
    bits, right, _ = sample()
    bits[:, 7] = right
    pairs = np.zeros((200, 200), bool)
    pairs[3, 2] = pairs[7, 1] = True
    model = fit_likelihood(bits, right, anchor=0, usable=np.arange(200) != 7, pairs=pairs)
    assert model.bias[7] == 0
    assert np.argwhere(model.coupling).tolist() == [[2, 3], [3, 2]]


def test_out_of_fold_energies_cannot_recall_a_question():
    questions = np.arange(150).repeat(4)
    bits = np.eye(200, dtype=np.uint8)[questions + 1]
    bits[:, 0] = 1
    right, options = questions % 2 == 0, {"anchor": 0, "penalty": Penalty(0.1, math.inf)}
    assert auroc(fit_likelihood(bits, right, **options).energy(bits), right) == 1
    assert auroc(out_of_fold_energies(bits, right, questions, **options), right) < 0.6


def test_unfit_inputs():
    bits, right, _ = sample(50)
    with pytest.raises(ValueError, match="both right and wrong"):
        fit_likelihood(bits, np.ones(50, bool), anchor=0)
    with pytest.raises(ValueError, match="anchor"):
        fit_likelihood(bits, right, anchor=1)


def test_contrastive_divergence_follows_the_difference_of_means():
    bits, right, _ = sample(200)
    spins, model = 2.0 * bits - 1, fit_contrastive(bits, right)
    gain = (1 - (1 - 0.01 * 0.005) ** 300) / 0.005
    assert model.bias == pytest.approx(gain * (spins[right].mean(0) - spins[~right].mean(0)), abs=1e-6)
    product = spins[:, 2] * spins[:, 3]
    assert model.coupling[2, 3] == pytest.approx(gain * (product[right].mean() - product[~right].mean()))


def test_the_generated_triples():
    triples, signs = generate_triples(), []
    assert triples == generate_triples() != generate_triples(1)
    assert len({triple.question for triple in triples}) == 500
    for question, right, wrong in triples:
        a, sign, b = re.fullmatch(r"What is (\d+) (\S+) (\d+)\?", question).groups()
        value = {"+": int.__add__, "*": int.__mul__, "mod": int.__mod__}[sign](int(a), int(b))
        assert right == f"The answer is {value}." != wrong
        signs.append(sign)
    assert [signs.count(sign) for sign in ("+", "*", "mod")] == [167, 167, 166]
