import numpy as np
import pytest

from carnot_guard.training import metrics


def test_auroc_is_the_share_of_ordered_pairs():
    chance = np.random.default_rng(0)
    right = chance.random(60) < 0.6
    energies = (chance.integers(0, 5, 60) - right).astype(float)
    pairs = [(wrong > good) + (wrong == good) / 2 for good in energies[right] for wrong in energies[~right]]
    assert metrics.auroc(energies, right) == pytest.approx(np.mean(pairs))
    with pytest.raises(ValueError, match="both"):
        metrics.auroc(energies, np.ones(60, bool))


@pytest.mark.parametrize(("hits", "rows", "low", "high"), [(10, 100, 0.0552, 0.1744), (0, 50, 0, 0.0714)])
def test_independent_rows_get_wilsons_interval(hits, rows, low, high):
    assert metrics.rate(np.arange(rows) < hits, np.arange(rows)) == pytest.approx((hits / rows, low, high), abs=1e-4)


def test_repeating_every_answer_narrows_no_interval():
    chance = np.random.default_rng(1)
    right, questions = chance.random(80) < 0.5, np.arange(80)
    energies = chance.normal(size=80) - right
    tenfold = [np.repeat(column, 10) for column in (energies, right, questions)]
    assert metrics.rate(*tenfold[1:]) == pytest.approx(metrics.rate(right, questions))
    once = metrics.auroc_estimate(energies, right, questions)
    assert metrics.auroc_estimate(*tenfold) == pytest.approx(once)
    assert 0.5 < once.low < once.value < once.high < 1
    assert metrics.auroc_estimate(energies, right, questions, baseline=energies) == (0, 0, 0)


def test_the_threshold_keeps_its_rate_on_new_answers():
    chance = np.random.default_rng(2)
    exceeded = [1 - metrics.threshold_for(chance.random(99), 0.05) for _ in range(1000)]
    assert np.mean(exceeded) == pytest.approx(0.05, abs=0.003)
    assert metrics.threshold_for(np.ones(99), 0.01) > 1


@pytest.mark.parametrize(("rate", "cause"), [(0.01, "takes 99"), (0, "between"), (5, "between"), (np.nan, "between")])
def test_a_rate_that_cannot_be_set(rate, cause):
    with pytest.raises(ValueError, match=cause):
        metrics.threshold_for(np.arange(98.0), rate)


def test_calibration_error():
    scores, right = np.array([0.25] * 4 + [1.0] * 4), np.array([1, 0, 0, 0, 1, 1, 0, 0], bool)
    assert metrics.reliability(scores, right) == [(0.25, 0.25, 4), (1.0, 0.5, 4)]
    assert metrics.calibration_error(scores, right) == 0.25


def test_a_question_stays_in_one_fold():
    questions = np.tile(np.arange(20) * 7, 3)
    folds = metrics.folds(questions, 4)
    assert len(set(zip(questions, folds, strict=True))) == 20
    assert list(np.bincount(folds)) == [15] * 4
