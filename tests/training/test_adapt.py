import numpy as np
import pytest

from carnot_guard.conversation import read_conversation
from carnot_guard.energy.ising import IsingModel
from carnot_guard.files import Row
from carnot_guard.pipeline import Judge
from carnot_guard.training.adapt import adapt
from carnot_guard.training.examples import Examples, collect
from carnot_guard.training.labels import judge_rows

ANCHOR, SIGN, FALSE_STEP = 0, 1, 2
FROM_CHECKS = np.arange(200) == FALSE_STEP
LOOKUP = [{"role": "user", "content": "How many customers?"}, {"role": "tool", "content": '{"customers": 18342}'}]
START = IsingModel(np.zeros((200, 200)), np.eye(200)[ANCHOR] - 4 * np.eye(200)[FALSE_STEP], fingerprint="abc")


def traffic(rows=1200, *, telling=True, seed=0):
    """Each wrong one is refuted, and sets the bit that says so."""
    chance = np.random.default_rng(seed)
    right = chance.random(rows) < 0.7
    bits = np.zeros((rows, 200), np.uint8)
    bits[:, :30] = chance.random((rows, 30)) < 0.3
    bits[:, ANCHOR], bits[:, FALSE_STEP] = 1, ~right
    if telling:
        bits[:, SIGN] = chance.random(rows) < np.where(right, 0.1, 0.7)
    return Examples(bits, right, np.arange(rows) // 2, proved=~right, presumed=np.zeros(rows, bool))


def adapted(examples, rate=0.05):
    return adapt(examples, START, anchor=ANCHOR, from_checks=FROM_CHECKS, false_alarm_rate=rate)


def test_a_feature_that_restates_the_label_does_not_swamp_a_real_sign():
    result = adapted(traffic())
    assert result.is_better
    assert result.old.auroc.value == 0.5
    assert 0.72 < result.new.auroc.value < 0.88
    assert result.model.bias[FALSE_STEP] == START.bias[FALSE_STEP]
    assert not result.model.coupling[FALSE_STEP].any()
    assert result.model.fingerprint == "abc"


def test_presumed_labels_do_not_unlearn_a_mistake_that_the_checks_cannot_see():
    unused_given = 9  # set at random here, so these labels say that it is harmless
    start = START.replace(bias=0.5 * np.eye(200)[ANCHOR] - np.eye(200)[unused_given])

    def penalty_kept(examples):
        model = adapt(examples, start, anchor=ANCHOR, from_checks=FROM_CHECKS, false_alarm_rate=0.05).model
        return model.contributions(examples.bits[examples.bits[:, unused_given] > 0])[:, unused_given].mean()

    examples = traffic(4000)
    examples = examples.where(examples.right | (examples.questions % 6 == 0))  # few answers hold a false step
    assert penalty_kept(examples) < 1
    assert penalty_kept(examples._replace(presumed=examples.right)) > 1.5


def test_with_nothing_to_learn_the_new_model_is_no_better():
    assert not adapted(traffic(telling=False)).is_better


@pytest.mark.parametrize("rate", [0.02, 0.2])
def test_the_threshold_gives_about_the_rate_on_fresh_traffic(rate):
    model, fresh = adapted(traffic(), rate).model, traffic(8000, seed=1)
    assert rate / 3 < np.mean(model.energy(fresh.bits[fresh.right]) > model.threshold) < rate * 1.5


def test_verified_answers_do_not_pull_the_threshold_down_on_the_rest():
    examples = traffic(3000)
    easy = examples.right & (examples.questions % 5 > 0)
    examples.bits[:, 40] = easy
    examples = examples._replace(proved=examples.proved | easy)
    model = adapted(examples).model
    assert np.mean(model.energy(examples.bits[~examples.proved]) > model.threshold) < 0.08


@pytest.mark.parametrize(
    ("examples", "rate", "cause"),
    [
        (traffic(40), 0.05, "too few rows: training needs 20 questions"),
        (traffic(0), 0.05, "there are 0 and 0"),
        (traffic()._replace(questions=np.arange(1200) % 5), 0.05, "there are 5 and 5"),
        (traffic().where(traffic().right), 0.05, "every usable answer is right"),
        (traffic().where(~traffic().right), 0.05, "every usable answer is wrong"),
        (traffic(200), 0.001, "takes 999 right answers"),
    ],
)
def test_rows_that_cannot_be_trained_on(examples, rate, cause):
    with pytest.raises(ValueError, match=cause):
        adapted(examples, rate)


@pytest.mark.parametrize(
    ("prompt", "response", "right", "presumed"),
    [
        ("What is 47 + 28?", "76", [False], [False]),
        ("What is 47 + 28?", "75", [True], [False]),
        (LOOKUP, "You have 18,342 customers.", [True, False], [True, False]),
        (LOOKUP, "You have 18,432 customers.", [True], [True]),
        ("Who wrote Emma?", "Jane Austen.", [], []),
    ],
)
def test_labels_come_from_proof_and_planted_slips_and_never_from_the_energy(prompt, response, right, presumed):
    judge, row = Judge(), Row("row", "row", read_conversation(prompt), response, {})
    examples, _ = collect(judge_rows([row], judge, None, print), judge, slips_each=1)
    assert (examples.right.tolist(), examples.presumed.tolist()) == (right, presumed)
