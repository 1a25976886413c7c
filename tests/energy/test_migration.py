import json
from pathlib import Path

import numpy as np
import pytest
from safetensors.numpy import load_file

from carnot_guard import IsingModel, encode_answer, verify
from carnot_guard.energy.features import FINGERPRINT, NAMES, OF_THE_TRACE, REVISION
from carnot_guard.energy.migration import EARLIER
from carnot_guard.energy.quadratic import Quadratic
from carnot_guard.training import recipe

STORED = Path(__file__).parent / "stored-1"
RELEASED = "flow-1-2b80a7ab"
SHARES = json.loads((EARLIER / f"{RELEASED}.json").read_text())
LOOKUP = [{"role": "user", "content": "How many customers?"}, {"role": "tool", "content": '{"customers": 18342}'}]


def as_stored(name):
    return IsingModel(**load_file(STORED / name / "model.safetensors"))


def random_weights(seed):
    chance = np.random.default_rng(seed)
    upper = np.triu(chance.normal(0, 0.02, (200, 200)), 1)
    return upper + upper.T, chance.normal(0, 0.1, 200)


def folder_naming(path, names, fingerprint=f"flow-{REVISION}-0000abcd"):
    model = IsingModel(*random_weights(0), threshold=0.3, fingerprint=fingerprint, config={"features": names})
    model.save_pretrained(path)
    return model


@pytest.mark.parametrize("name", ["adapted-model", "recipe-model"])
def test_a_released_folder_opens_whole(name, tmp_path):
    stored, model = json.loads((STORED / name / "config.json").read_text()), IsingModel.from_pretrained(STORED / name)
    assert (model.fingerprint, model.threshold) == (FINGERPRINT, stored["threshold"])
    assert (model.config["training"], model.config["figures"]) == (stored["training"], stored["figures"])
    assert model.config["migrated_from"] == RELEASED
    model.save_pretrained(tmp_path)
    assert np.array_equal(IsingModel.from_pretrained(tmp_path).bias, model.bias)


@pytest.mark.parametrize("name", ["adapted-model", "recipe-model"])
@pytest.mark.parametrize(
    ("then", "now"), [([], []), (["guesses>=1"], ["guesses>=1"]), (["false_steps>=1"], ["false_steps"])]
)
def test_a_feature_keeps_its_weight_wherever_it_now_stands(name, then, now):
    before = as_stored(name).energy(np.isin(list(SHARES), ["always", *then]))
    after = IsingModel.from_pretrained(STORED / name).energy(np.isin(NAMES, ["always", *now]))
    assert after == pytest.approx(before, rel=1e-4, abs=1e-3)


def test_features_that_are_gone_count_at_their_usual_rate():
    kept = {name.removesuffix(">=1") for name in NAMES}
    rates = [0 if name.removesuffix(">=1") in kept else share for name, share in SHARES.items()]
    shown = ["always", "followed", "exercise", "strays"]
    answers = (np.random.default_rng(0).random((20_000, 200)) < rates) | np.isin(list(SHARES), shown)
    after = IsingModel.from_pretrained(STORED / "adapted-model").energy(np.isin(NAMES, shown))
    assert after == pytest.approx(as_stored("adapted-model").energy(answers).mean(), abs=0.02)


def test_a_figure_alone_raises_an_alarm_just_when_it_does_in_the_bundled_model():
    bundled, model = IsingModel.from_pretrained(), IsingModel.from_pretrained(STORED / "adapted-model")
    bits = (np.random.default_rng(0).random((500, 200)) < 0.4) & OF_THE_TRACE | (np.array(NAMES) == "always")
    alarms = model.energy(bits) > model.threshold
    assert 0 < alarms.sum() < 500
    assert np.array_equal(alarms, bundled.energy(bits) > bundled.threshold)
    assert verify(LOOKUP, "You have 18,432 customers.", model=model).verdict == "suspect"
    assert verify(LOOKUP, "You have 18,342 customers.", model=model).verdict == "plausible"


def test_the_recipes_model_still_parts_its_triples_at_its_threshold():
    model = IsingModel.from_pretrained(STORED / "recipe-model")
    bits, right = recipe.encode_triples(recipe.generate_triples()[-30:], encode_answer)
    assert np.array_equal(model.energy(bits) <= model.threshold, right)


def test_a_folder_names_its_features(tmp_path):
    IsingModel.from_pretrained().save_pretrained(tmp_path)
    assert json.loads((tmp_path / "config.json").read_text())["features"] == list(NAMES)


def test_a_folder_with_its_features_in_another_order_scores_the_same(tmp_path):
    order = np.random.default_rng(1).permutation(200)
    stored = folder_naming(tmp_path, [NAMES[at] for at in order])
    bits = (np.random.default_rng(2).random((20, 200)) < 0.3) | (np.array(NAMES) == "always")
    assert IsingModel.from_pretrained(tmp_path).energy(bits) == pytest.approx(stored.energy(bits[:, order]), abs=1e-3)


@pytest.mark.parametrize(
    ("names", "fingerprint"),
    [
        (list(NAMES), f"flow-{REVISION + 1}-0000abcd"),
        (list(NAMES), "someone-elses"),
        (None, "flow-1-0000abcd"),
        (list(NAMES[:150]), "flow-1-0000abcd"),
        ([[]] * 200, "flow-1-0000abcd"),
    ],
)
def test_what_cannot_be_migrated_is_refused_by_the_guard(tmp_path, names, fingerprint):
    folder_naming(tmp_path, names, fingerprint)
    with pytest.raises(ValueError, match=f"fitted on encoder {fingerprint}"):
        verify("What is 2 + 2?", "4", model=tmp_path)


def test_the_form_over_bits_converts_back():
    coupling, bias = random_weights(3)
    weights = Quadratic.of(coupling, bias).weights(anchor=0)
    assert weights["coupling"] == pytest.approx(coupling)
    assert weights["bias"] == pytest.approx(bias)
