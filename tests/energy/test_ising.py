import json
import pickle
import sys

import numpy as np
import pytest
from safetensors.numpy import load_file, save_file

from carnot_guard.energy.ising import IsingModel, score_of

RANDOM = np.random.default_rng(0)
UPPER = np.triu(RANDOM.normal(0, 0.02, (200, 200)), 1).astype(np.float32)
J, B = UPPER + UPPER.T, RANDOM.normal(0, 0.1, 200).astype(np.float32)
BITS = RANDOM.integers(0, 2, (6, 200), dtype=np.uint8)
MODEL = IsingModel(J, B, threshold=1.5, fingerprint="abc", config={"training": {"rows": 3}})


def changed(array, index, value):
    copy = array.copy()
    copy[index] = value
    return copy


def test_energy_and_score_follow_the_formula():
    s = 2.0 * BITS[0] - 1
    energy = -(sum(B * s) + sum(J[i, j] * s[i] * s[j] for i in range(200) for j in range(200)))
    assert MODEL.energy(BITS[0]) == pytest.approx(energy)
    assert MODEL.score(BITS[0]) == pytest.approx(1 / (1 + np.exp(energy)))


@pytest.mark.parametrize("form", [bytes, bytearray, list, tuple, lambda x: x.astype(bool), lambda x: x.astype(float)])
def test_every_form_of_a_vector_scores_alike_alone_and_in_a_batch(form):
    alone = [MODEL.score(form(x)) for x in BITS]
    assert {type(score) for score in alone} == {float}
    assert alone == pytest.approx(MODEL.score(BITS))
    assert alone == pytest.approx(MODEL.score([form(x) for x in BITS]))


def test_an_empty_batch_has_no_energies():
    assert MODEL.energy([]).shape == (0,)


def test_scores_do_not_overflow():
    assert [score_of(energy) for energy in (-1e9, 0.0, 1e9)] == [1.0, 0.5, 0.0]
    assert list(MODEL.replace(bias=np.full(200, 1e6)).score([[0] * 200, [1] * 200])) == [0.0, 1.0]


def test_a_contribution_is_what_flipping_the_bit_would_save():
    flipped = BITS[0] ^ np.eye(200, dtype=np.uint8)
    assert MODEL.contributions(BITS[0]) == pytest.approx(MODEL.energy(BITS[0]) - MODEL.energy(flipped))


@pytest.mark.parametrize(
    ("x", "cause"),
    [
        (bytes(199), "shape"),
        (np.zeros((2, 2, 200)), "shape"),
        ("0" * 200, "shape"),
        (None, "shape"),
        (b"1" * 200, "zeros and ones"),
        ([-1] * 200, "zeros and ones"),
        ([0.5] * 200, "zeros and ones"),
        ([256] * 200, "zeros and ones"),
        ([np.nan] * 200, "zeros and ones"),
    ],
)
def test_bad_vectors(x, cause):
    with pytest.raises(ValueError, match=cause):
        MODEL.energy(x)


def test_saving_and_pickling_change_nothing(tmp_path):
    MODEL.save_pretrained(tmp_path / "new" / "model")
    stored = load_file(tmp_path / "new/model/model.safetensors")
    assert {name: tensor.dtype for name, tensor in stored.items()} == {"coupling": np.float32, "bias": np.float32}
    assert json.loads((tmp_path / "new/model/config.json").read_text())["format_version"] == 1
    for copy in (IsingModel.from_pretrained(tmp_path / "new/model"), pickle.loads(pickle.dumps(MODEL))):
        assert list(copy.energy(BITS)) == list(MODEL.energy(BITS))
        assert (copy.threshold, copy.fingerprint, copy.config) == (1.5, "abc", {"training": {"rows": 3}})


def test_a_model_is_replaced_only_when_asked(tmp_path):
    MODEL.save_pretrained(tmp_path)
    with pytest.raises(FileExistsError, match="overwrite=True"):
        MODEL.replace(threshold=2).save_pretrained(tmp_path)
    with pytest.raises(ValueError, match="JSON"):
        MODEL.replace(threshold=2, config={"auroc": np.nan}).save_pretrained(tmp_path, overwrite=True)
    assert IsingModel.from_pretrained(tmp_path).threshold == 1.5
    MODEL.replace(threshold=2).save_pretrained(tmp_path, overwrite=True)
    assert IsingModel.from_pretrained(tmp_path).threshold == 2
    assert sorted(path.name for path in tmp_path.iterdir()) == ["config.json", "model.safetensors"]


def lay_out(folder, tensors=None, config="{}"):
    save_file({"coupling": J, "bias": B} if tensors is None else tensors, folder / "model.safetensors")
    (folder / "config.json").write_text(config, encoding="utf-8")
    return folder


@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_a_version_1_folder_opens(tmp_path, mark):
    config = '{"format_version": 1, "threshold": 0.25, "encoder_fingerprint": "abc", "figures": {"auroc": 0.8}}'
    model = IsingModel.from_pretrained(lay_out(tmp_path, config=mark + config))
    model.require_encoder("abc")
    assert (model.threshold, model.config) == (0.25, {"figures": {"auroc": 0.8}})


def test_foreign_weights_score_vectors_but_pair_with_no_encoder(tmp_path):
    foreign = IsingModel.from_pretrained(str(lay_out(tmp_path, config='{"feature_dim": 200}')))
    assert foreign.energy(BITS[0]) == MODEL.energy(BITS[0])
    with pytest.raises(ValueError, match="names no encoder"):
        foreign.require_encoder("abc")
    with pytest.raises(ValueError, match="fitted on encoder abc"):
        MODEL.require_encoder("xyz")


@pytest.mark.parametrize(
    ("tensors", "config", "cause"),
    [
        ({"coupling": J}, "{}", "no tensor named 'bias'"),
        ({"coupling": J[:9, :9].copy(), "bias": B}, "{}", r"coupling must have shape \(200, 200\)"),
        ({"coupling": UPPER, "bias": B}, "{}", "symmetric"),
        ({"coupling": changed(J, (3, 3), 1), "bias": B}, "{}", "zero diagonal"),
        ({"coupling": J, "bias": changed(B, 0, np.nan)}, "{}", "bias must be finite"),
        (None, "{", "not JSON"),
        (None, "[]", "JSON object"),
        (None, '{"format_version": 2}', "format version 2"),
        (None, '{"threshold": "high"}', "threshold"),
        (None, '{"threshold": NaN}', "threshold"),
    ],
)
def test_bad_folders(tmp_path, tensors, config, cause):
    with pytest.raises(ValueError, match=cause):
        IsingModel.from_pretrained(lay_out(tmp_path, tensors, config))


def test_missing_and_broken_files(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"no model\.safetensors"):
        IsingModel.from_pretrained(tmp_path)
    (lay_out(tmp_path) / "model.safetensors").write_text("version https://git-lfs")
    with pytest.raises(ValueError, match="not a safetensors file"):
        IsingModel.from_pretrained(tmp_path)
    with pytest.raises(NotADirectoryError, match="give the folder"):
        IsingModel.from_pretrained(tmp_path / "config.json")


def test_only_a_hub_id_goes_to_the_hub(tmp_path, monkeypatch):
    asked = []
    monkeypatch.setattr("huggingface_hub.snapshot_download", lambda name, **_: asked.append(name) or lay_out(tmp_path))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "models").mkdir()
    assert IsingModel.from_pretrained("acme/billing").energy(BITS[0]) == MODEL.energy(BITS[0])
    for typo in ("models/typo", "typo", "./acme/billing", "a/b/c"):
        with pytest.raises(FileNotFoundError, match="no model folder"):
            IsingModel.from_pretrained(typo)
    assert asked == ["acme/billing"]


def test_a_hub_id_names_the_missing_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "huggingface_hub", None)
    with pytest.raises(ImportError, match=r"\[hub\]"):
        IsingModel.from_pretrained("acme/billing")
