import csv
import json
import random
import sys

import numpy as np
import pytest
from typer.testing import CliRunner

from carnot_guard import IsingModel, verify
from carnot_guard.cli import app
from carnot_guard.energy.features import FEATURES, FINGERPRINT


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)))


def write(path, rows):
    path.write_text("".join(f"{json.dumps(row)}\n" for row in rows))
    return path


def orders(count):
    """A question, its right solution, one that forgets a figure, and one with a false step."""
    for number in range(count):
        chance = random.Random(number)
        boxes, each, sold = 3 + number, chance.randint(11, 40), chance.randint(2, 9)
        total = boxes * each

        def solution(product, boxes=boxes, each=each, sold=sold):
            left = product - sold
            return f"{boxes} × {each} = {product} pens.\n{product} - {sold} = {left} pens.\nThe answer is {left}."

        question = f"A shop has {boxes} boxes of {each} pens and sells {sold} pens. How many pens are left?"
        yield question, solution(total), f"{boxes} × {each} = {total}.\nThe answer is {total}.", solution(total + 10)


@pytest.fixture
def blank(tmp_path):
    """A model that knows nothing, so that the tests do not depend on what the bundled one has learned."""
    IsingModel(np.zeros((200, 200)), np.zeros(200), fingerprint=FINGERPRINT).save_pretrained(tmp_path / "blank")
    return tmp_path / "blank"


@pytest.fixture
def triples(tmp_path):
    return write(tmp_path / "triples.jsonl", [{"question": q, "right": r, "wrong": w} for q, r, w, _ in orders(140)])


def test_carnots_recipe_reaches_its_published_figures_with_no_extra(tmp_path, monkeypatch):
    for module in ("scipy", "matplotlib", "threadpoolctl"):
        monkeypatch.setitem(sys.modules, module, None)
    assert run("train", "-o", tmp_path).exit_code == 0
    model = IsingModel.from_pretrained(tmp_path)
    model.require_encoder(FINGERPRINT)
    assert model.config["figures"]["auroc"] >= 0.997
    assert model.config["figures"]["pairwise_accuracy"] >= 0.99


def test_a_model_trained_on_triples_catches_the_same_mistake_in_a_new_question(tmp_path, triples, blank):
    result = run("train", triples, "--model", blank, "-o", tmp_path / "new")
    assert "280 with their own label" in result.output
    assert "The new model is better" in result.output
    question, right, forgetful, _ = list(orders(150))[-1]
    assert verify(question, forgetful, model=blank).verdict == "plausible"
    assert verify(question, forgetful, model=tmp_path / "new").verdict == "suspect"
    assert verify(question, right, model=tmp_path / "new").verdict == "plausible"


def test_the_exact_checks_label_plain_conversations(tmp_path):
    rows = [
        {"messages": [{"role": "user", "content": question}, {"role": "assistant", "content": answer}]}
        for question, right, _, slip in orders(140)
        for answer in (right, slip)
    ]
    rows.append({"prompt": "Who wrote Emma?", "response": "Jane Austen."})
    result = run("train", write(tmp_path / "chats.jsonl", rows), "-o", tmp_path / "new")
    assert "280 labelled by the exact checks" in result.output
    assert "1 left out" in result.output
    old, new = IsingModel.from_pretrained(), IsingModel.from_pretrained(tmp_path / "new")
    restating = [feature.from_checks for feature in FEATURES]
    assert any(restating)
    assert (new.bias[restating] == old.bias[restating]).all()
    assert (new.bias != old.bias).any()


def lookups(count):
    """Unlabelled answers that quote a tool, and close with a figure of the firm's own that is in no source."""
    for number in range(count):
        balance = random.Random(number).randint(1000, 99_999)
        result = {"role": "tool", "content": json.dumps({"balance": balance})}
        answer = f"Your balance is ${balance:,}. Overdrafts are charged at 19.99%."
        yield {"prompt": [{"role": "user", "content": f"What is in pot {number}?"}, result], "response": answer}


def test_train_learns_from_slips_planted_in_unlabelled_traffic(tmp_path, blank):
    *rows, new = lookups(201)
    arguments = ("train", write(tmp_path / "chats.jsonl", rows), "--model", blank, "-o", tmp_path / "new")
    assert "every usable answer is right" in run(*arguments, "--slips", 0).output
    result = run(*arguments)
    assert "copies made wrong by a planted slip" in result.output
    assert "The new model is better" in result.output
    slipped = new["response"].replace("$", "$1", 1).replace(",", "")
    assert verify(new["prompt"], new["response"], model=tmp_path / "new").verdict == "plausible"
    assert verify(new["prompt"], slipped, model=tmp_path / "new").verdict == "suspect"


def test_evaluate_measures_recall_with_no_labels(tmp_path):
    rows = [row | {"response": row["response"].partition(" Over")[0]} for row in lookups(60)]
    arguments = ("evaluate", write(tmp_path / "chats.jsonl", rows), "--slips", 1)
    report = json.loads(run(*arguments, "--json").stdout)["slips"]
    assert (report["answers"], report["alarmed"], report["found"]["all"]["planted"]) == (60, 0, 60)
    assert report["found"]["swap"]["value"] > 0.9
    assert json.loads(run(*arguments, "--json", "--threshold", 19).stdout)["slips"]["found"]["all"]["value"] == 0
    assert "Slips were planted in 60" in run(*arguments).output


def test_a_rows_own_sources_are_used(tmp_path):
    row = {"prompt": "How many staff?", "response": "There are 6,481 staff.", "correct": False}
    rows = write(tmp_path / "rows.jsonl", [row | {"sources": ["The firm employs 6,418 staff."]}])
    assert json.loads(run("evaluate", rows, "--json").stdout)["guard"]["catch_rate"]["value"] == 1


def test_train_says_when_the_new_model_is_no_better(tmp_path, blank):
    rows = [{"question": question, "right": right, "wrong": right} for question, right, *_ in orders(140)]
    result = run("train", write(tmp_path / "noise.jsonl", rows), "--model", blank, "-o", tmp_path / "new")
    assert result.exit_code == 0
    assert "no better" in result.output


def test_train_replaces_a_model_only_when_asked(blank):
    refusal = run("train", "-o", blank)
    assert (refusal.exit_code, "--overwrite" in refusal.output) == (2, True)
    assert not IsingModel.from_pretrained(blank).bias.any()
    assert run("train", "-o", blank, "--overwrite").exit_code == 0
    assert IsingModel.from_pretrained(blank).bias.any()


@pytest.mark.parametrize(
    ("command", "labels", "options", "cause"),
    [
        ("train", [True] * 30, [], "every usable answer is right"),
        ("train", [True, False] * 5, [], "too few rows"),
        ("train", [True, False], ["--false-alarm-rate", "5"], "between 0 and 1"),
        ("train", [True, False], ["--label-column", "grade"], "no row has a label in the column 'grade'"),
        ("evaluate", [None], [], "no row has a label"),
        ("evaluate", ["maybe"], [], "'maybe' is neither true nor false"),
        ("evaluate", [True], ["--plot", "plot.txt"], "must end in"),
    ],
)
def test_usage_errors_name_their_cause_and_write_nothing(tmp_path, monkeypatch, command, labels, options, cause):
    monkeypatch.chdir(tmp_path)
    solved = zip(orders(len(labels)), labels, strict=True)
    rows = write(tmp_path / "rows.jsonl", [{"prompt": o[0], "response": o[1], "correct": label} for o, label in solved])
    result = run(command, rows, *options)
    assert (result.exit_code, cause in result.output) == (2, True), result.output
    assert list(tmp_path.iterdir()) == [rows]


def test_evaluate_counts_what_the_guard_did(tmp_path, blank):
    with (tmp_path / "graded.csv").open("w", newline="", encoding="utf-8-sig") as file:
        sheet = csv.writer(file)
        sheet.writerow(["Question", "Response", "Grade"])
        for question, right, forgetful, slip in orders(10):
            sheet.writerows([[question, right, "TRUE"], [question, forgetful, "no"], [question, slip, "0"]])
        sheet.writerow(["What is 2 + 2?", "4", ""])
    arguments = ("evaluate", tmp_path / "graded.csv", "--model", blank, "--label-column", "grade")
    report = json.loads(run(*arguments, "--json").stdout)
    guard, energy = report["guard"], report["energy"]
    assert (guard["right"], guard["wrong"], energy["wrong"], report["unlabelled"]) == (10, 20, 10, 1)
    assert [guard[name]["value"] for name in ("auroc", "catch_rate", "false_alarm_rate")] == [0.75, 0.5, 0]
    assert (energy["auroc"]["value"], energy["calibration_error"]) == (0.5, 0)
    assert "0.0% (0.0% to 27.8%)" in run(*arguments, "--plot", tmp_path / "plot.png").output
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")
    assert json.loads(run(*arguments, "--json", "--threshold", "-1").stdout)["guard"]["false_alarm_rate"]["value"] == 1


def test_evaluate_gives_what_it_can_for_one_class(tmp_path):
    rows = write(tmp_path / "rows.jsonl", [{"prompt": "What is 2 + 2?", "response": "4", "correct": True}])
    guard = json.loads(run("evaluate", rows, "--json", "--plot", tmp_path / "plot.svg").stdout)["guard"]
    assert (guard["auroc"], guard["catch_rate"], guard["false_alarm_rate"]["value"]) == (None, None, 0)


@pytest.mark.parametrize("fingerprint", [FINGERPRINT, None])
def test_inspect_names_the_strongest_weights_of_our_encoder_only(tmp_path, fingerprint):
    coupling, bias = np.zeros((200, 200)), np.zeros(200)
    coupling[3, 7] = coupling[7, 3] = 0.25
    bias[[5, 9]] = -2, 1
    IsingModel(coupling, bias, fingerprint=fingerprint).save_pretrained(tmp_path)
    names = [feature.name if fingerprint else f"feature {index}" for index, feature in enumerate(FEATURES)]
    output = run("inspect", tmp_path, "--top", 1, "--plot", tmp_path / "j.png").output
    assert "2 of 200 in use; 99.0% are zero" in output
    assert f"-2.000  {names[5]}\n" in output
    assert f"+0.250  {names[3]}  &  {names[7]}\n" in output
    assert "+1.000" not in output
    assert (tmp_path / "j.png").read_bytes().startswith(b"\x89PNG")
