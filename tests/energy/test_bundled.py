import json
import random

import numpy as np
import pytest

from carnot_guard import IsingModel, encode_answer, verify
from carnot_guard.energy.features import FEATURES, FINGERPRINT, OF_THE_TRACE
from carnot_guard.training import bundled, recipe

MODEL = IsingModel.from_pretrained()
NAMES = [feature.name for feature in FEATURES]
FAIR = (
    "At a spring fair {name} sells {boxes} boxes of plums at ${price} a box. She gives {share}% of the takings to the "
    "school, and then pays ${fee} for her stall before going home. How much money does she have left?"
)


def energy(*names):
    return MODEL.energy(np.isin(NAMES, ("always", *names)))


def fair(chance):
    """A question, a right answer, and one that forgets the share."""
    boxes, price, share, fee = 20 * chance.randint(7, 60), chance.randint(13, 29), chance.choice((15, 35)), 73
    takings, question = boxes * price, FAIR.format(name="Ida", boxes=boxes, price=price, share=share, fee=fee)
    gift, start = takings * share // 100, f"{boxes} × {price} = {takings}\n"
    right = f"{start}{takings} × 0.{share} = {gift}\n{takings} - {gift} - {fee} = {takings - gift - fee}"
    return question, right, f"{start}{takings} - {fee} = {takings - fee}"


def test_the_weights_belong_to_this_encoder():
    MODEL.require_encoder(FINGERPRINT)


@pytest.mark.parametrize("model", [MODEL, None], ids=["bundled", "recipe"])
def test_carnots_triples_are_told_apart_with_nothing_pinned(model):
    figures = recipe.figures_on_test_triples(model or recipe.run_recipe(encode_answer, FINGERPRINT), encode_answer)
    assert figures["auroc"] >= 0.997
    assert figures["pairwise_accuracy"] >= 0.99


def test_a_forgotten_percentage_is_suspect_and_named():
    question, right, wrong = fair(random.Random(1))
    assert verify(question, right).verdict == "plausible"
    assert verify(question, wrong).verdict == "suspect"
    assert "the 35% in the question is never used" in verify(question, wrong).reason


def test_an_answer_with_no_sign_scores_the_base_rate():
    result = verify("We billed 340 hours at $14. What is that in all?", "$4,760")
    assert result.verdict == "plausible"
    assert 0.78 < result.score < 0.88


@pytest.mark.parametrize("setting", [("followed",), ("followed", "exercise")])
def test_a_warning_never_lowers_the_energy_or_passes_its_limit(setting):
    for feature in FEATURES:
        if feature.sign.reason and not feature.from_checks:
            rise = energy(*setting, feature.name) - energy(*setting)
            limit = feature.sign.most if "exercise" in setting or np.isinf(feature.sign.most) else 0
            assert -1e-4 < rise < limit + 1e-4, feature.name


def test_outside_an_exercise_no_single_sign_of_the_ledger_raises_an_alarm():
    """The trace's signs never come singly, and one untraced figure is meant to be enough."""
    of_the_ledger = [f for f, is_traced in zip(FEATURES, OF_THE_TRACE, strict=True) if not (is_traced or f.from_checks)]
    assert max(energy("followed", feature.name) for feature in of_the_ledger) < MODEL.threshold


def test_the_command_fits_a_model_that_the_guard_accepts(tmp_path, capsys):
    chance, rows = random.Random(0), []
    for _ in range(60):
        question, right, wrong = fair(chance)
        rows += [{"prompt": question, "response": text, "correct": text == right} for text in (right, right, wrong)]
    path = tmp_path / "answers.jsonl"
    path.write_text("".join(f"{json.dumps(row)}\n" for row in rows))
    for output in ("first", "second"):
        bundled.main([str(path), "--generated", "30", "-o", str(tmp_path / output)])
    capsys.readouterr()
    first, second = (IsingModel.from_pretrained(tmp_path / output) for output in ("first", "second"))
    assert np.array_equal(first.bias, second.bias)
    assert first.config["figures"]["cross_validated"]["auroc_within_a_model"] > 0.95
    question, right, wrong = fair(chance)
    assert verify(question, wrong, model=first).verdict == "suspect"
    assert verify(question, right, model=first).energy < verify(question, wrong, model=first).energy - 2

    bundled.main([str(path), "--generated", "30", "--compare"])
    assert list(json.loads(capsys.readouterr().out)) == ["b alone", "b and the gate", "b and J"]
