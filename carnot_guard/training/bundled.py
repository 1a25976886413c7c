"""Refits the bundled model: python -m carnot_guard.training.bundled WORD_PROBLEMS [OTHER_ANSWERS...]

Each file holds rows with a prompt, a response and `correct`, and best also `question_id`, `model` and `source`.
The first file sets the base rate and the threshold. The others only help to weigh the features.
"""

import argparse
import json
import math
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

import numpy as np
from numpy.typing import NDArray

from carnot_guard.energy import folder
from carnot_guard.energy.features import FEATURES, FINGERPRINT
from carnot_guard.energy.ising import SPINS, Floats, IsingModel, scores_of
from carnot_guard.files import BadRow, Columns, RowReader
from carnot_guard.pipeline import Judge, encode_answer
from carnot_guard.training import metrics, recipe
from carnot_guard.training.labels import judge_rows
from carnot_guard.training.likelihood import Leeway, Penalty, fit_likelihood
from carnot_guard.training.metrics import Flags, Questions

FALSE_ALARM_RATE = 0.012
"""The share of right answers to word problems that may be suspect."""
FOLDS = 4
PENALTY = Penalty(bias=1.5, coupling=math.inf)
OTHER_FILES_WEIGHT = 1
LEAST_OF_EACH = 15
"""The right answers, and the wrong ones, that a model needs for an AUROC of its own."""

_NAMES = [feature.name for feature in FEATURES]
_ALWAYS, _FOLLOWED, _EXERCISE = map(_NAMES.index, ("always", "followed", "exercise"))
_FROM_CHECKS = np.array([feature.from_checks for feature in FEATURES])
_EXERCISES_ONLY = np.array([not (feature.sign.anywhere or feature.from_checks) for feature in FEATURES])
_EXERCISES_ONLY[[_ALWAYS, _EXERCISE]] = False
_WARNS = np.array([bool(feature.sign.reason) for feature in FEATURES])
_REASSURES = np.array([feature.sign.reassures for feature in FEATURES])
_ON_TOPIC = np.array([feature.group == "domain" for feature in FEATURES])
# A feature that describes the question has a few hundred independent cases behind it, not thousands, and is held firmer.
_LEEWAY = Leeway(
    least=np.where(_WARNS, 0, -math.inf),
    most=np.where(_REASSURES, 0, [feature.sign.most for feature in FEATURES]),
    stiffness=np.select([_WARNS | (np.arange(SPINS) == _EXERCISE), _REASSURES, _ON_TOPIC], [1.0, 3.0, 150.0], 25.0),
)


class Answers(NamedTuple):
    bits: NDArray[np.uint8]
    right: Flags
    proved: Flags
    questions: Questions
    sources: NDArray[np.intp]
    """The number of each answer's model and data set."""
    main: Flags
    """It is from the first file."""

    def where(self, rows: Flags) -> "Answers":
        return Answers._make(column[rows] for column in self)


def read_answers(paths: list[Path]) -> Answers:
    # The weights on disk may be another encoder's, and reading needs none.
    judge = Judge(model=IsingModel(np.zeros((SPINS, SPINS)), np.zeros(SPINS), fingerprint=FINGERPRINT))
    bits, facts, sources = [], [], dict[tuple[str | None, ...], int]()
    for file, path in enumerate(paths):
        for row, verification, right, question in judge_rows(RowReader([path], Columns()), judge, None, _refuse):
            if right is not None and verification.domain == "arithmetic" and verification.energy is not None:
                source = sources.setdefault((str(path), row.cell("source"), row.cell("model")), len(sources))
                bits.append(encode_answer(row.prompt, row.response))
                proved = verification.verdict in ("verified", "refuted")
                facts.append((right, proved, question * len(paths) + file, source, file))
    rights, proofs, questions, numbers, files = np.array(facts, np.intp).reshape(-1, 5).T
    return Answers(np.array(bits), rights > 0, proofs > 0, questions, numbers, files == 0)


def fit_signs(answers: Answers, *, gated: bool = True, penalty: Penalty = PENALTY) -> IsingModel:
    """The weights of all but the exact checks, from the answers on which the energy has the last word.

    Most signs count only in a textbook exercise. That is a product of two bits, so it is what `J` holds.
    """
    answers = answers.where(~answers.proved)
    bits = _as_gated(answers.bits) if gated else answers.bits
    # Twenty right answers to one question are not twenty times the evidence of one.
    alike = answers.questions * 2 + answers.right
    weights = np.bincount(alike)[alike] ** -0.6 * np.where(answers.main, 1, OTHER_FILES_WEIGHT)
    usable = ~_FROM_CHECKS & (np.arange(SPINS) != _FOLLOWED)
    options: dict[str, Any] = {"penalty": penalty, "usable": usable, "leeway": _LEEWAY, "sources": answers.sources}
    model = fit_likelihood(bits, answers.right, anchor=_ALWAYS, weights=weights / weights.mean(), **options)
    return _levelled(model, bits[answers.main], answers.right[answers.main])


def fit_bundled(answers: Answers) -> IsingModel:
    energies = _out_of_fold(answers)
    main, main_energies = answers.where(answers.main), energies[answers.main]
    threshold = metrics.threshold_for(main_energies[main.right & ~main.proved], FALSE_ALARM_RATE)
    model = _with_checks(_with_gate(fit_signs(answers)), answers)
    training = {
        "method": "regularised likelihood",
        "rows": len(answers.right),
        "questions": len(np.unique(answers.questions)),
        "false_alarm_rate": FALSE_ALARM_RATE,
    }
    figures = {
        "cross_validated": _figures(main_energies, main, threshold),
        "test_triples": recipe.figures_on_test_triples(model, encode_answer),
    }
    return model.replace(
        threshold=threshold, fingerprint=FINGERPRINT, config={"training": training, "figures": figures}
    )


def compare_forms(answers: Answers) -> dict[str, dict[str, float]]:
    """What `J` adds: the cross-validated figures with no couplings, with the gate alone, and with every pair free."""
    forms: dict[str, dict[str, Any]] = {
        "b alone": {"gated": False},
        "b and the gate": {},
        "b and every pair": {"gated": False, "penalty": PENALTY._replace(coupling=1000)},
    }
    main, comparison = answers.where(answers.main), {}
    for name, options in forms.items():
        energies = _out_of_fold(answers, **options)[answers.main]
        threshold = metrics.threshold_for(energies[main.right & ~main.proved], FALSE_ALARM_RATE)
        comparison[name] = _figures(energies, main, threshold)
    return comparison


def _as_gated(bits: NDArray[np.uint8]) -> NDArray[np.uint8]:
    gated: NDArray[np.uint8] = bits & (~_EXERCISES_ONLY | bits[:, [_EXERCISE]])
    return gated


def _with_gate(model: IsingModel) -> IsingModel:
    """Weights fitted on gated bits, made to take plain ones: b·s becomes b·(s·g + s + g - 1) / 2, with g the gate."""
    bias, coupling = model.bias.astype(np.float64), np.zeros((SPINS, SPINS))
    halves = np.where(_EXERCISES_ONLY, bias / 2, 0)
    coupling[_EXERCISE] = coupling[:, _EXERCISE] = halves / 2
    bias -= halves
    bias[_EXERCISE] += halves.sum()
    bias[_ALWAYS] -= halves.sum()
    return model.replace(coupling=coupling, bias=bias)


def _levelled(model: IsingModel, bits: NDArray[np.uint8], right: Flags) -> IsingModel:
    """Puts an answer that shows no sign at the base rate, and makes the mean score of exercises their share right."""
    blank, bias = np.arange(SPINS) == _ALWAYS, model.bias.astype(np.float64)
    bias[_ALWAYS] += model.energy(blank) + math.log(right.mean() / (1 - right.mean()))
    exercises = bits[:, _EXERCISE] > 0
    usable = np.zeros(SPINS, bool)
    model = model.replace(bias=bias)
    level = fit_likelihood(bits[exercises], right[exercises], anchor=_ALWAYS, prior=model, usable=usable)
    bias[[_ALWAYS, _EXERCISE]] += (level.bias[_ALWAYS] - model.bias[_ALWAYS]) / 2
    return model.replace(bias=bias)


def _with_checks(model: IsingModel, answers: Answers) -> IsingModel:
    """Adds the weights of the exact checks, and leaves the energy of an answer with none of their bits as it was."""
    sums, sums_right = recipe.encode_triples(recipe.generate_triples()[: recipe.TRAINING_TRIPLES], encode_answer)
    bits, right = np.r_[answers.bits[answers.main], sums], np.r_[answers.right[answers.main], sums_right]
    fitted = fit_likelihood(bits, right, anchor=_ALWAYS, penalty=PENALTY, prior=model, usable=_FROM_CHECKS)
    bias, blank = fitted.bias.astype(np.float64), np.arange(SPINS) == _ALWAYS
    bias[_ALWAYS] += fitted.energy(blank) - model.energy(blank)
    return fitted.replace(bias=bias)


def _out_of_fold(answers: Answers, *, gated: bool = True, penalty: Penalty = PENALTY) -> Floats:
    fold_of, energies = metrics.folds(answers.questions, FOLDS), np.empty(len(answers.right))
    bits = _as_gated(answers.bits) if gated else answers.bits
    for fold in range(FOLDS):
        model = fit_signs(answers.where(fold_of != fold), gated=gated, penalty=penalty)
        energies[fold_of == fold] = model.energy(bits[fold_of == fold])
    return energies


def _figures(energies: Floats, answers: Answers, threshold: float) -> dict[str, float]:
    """Of the energy alone, on the answers that the exact checks leave open."""
    energies, answers = energies[~answers.proved], answers.where(~answers.proved)
    right = answers.right
    each_model = [answers.sources == source for source in np.unique(answers.sources)]
    large = [rows for rows in each_model if min(right[rows].sum(), (~right[rows]).sum()) >= LEAST_OF_EACH]
    figures = {
        "auroc_within_a_model": np.mean(
            [metrics.auroc(energies[rows], right[rows]) for rows in large or [right | True]]
        ),
        "catch_rate": np.mean(energies[~right] > threshold),
        "false_alarm_rate": np.mean(energies[right] > threshold),
        "calibration_error": metrics.calibration_error(scores_of(energies), right),
    }
    return {name: round(float(figure), 4) for name, figure in figures.items()}


def _refuse(row: BadRow) -> NoReturn:
    raise ValueError(str(row))


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("-o", "--output", type=Path, default=folder.BUNDLED, help="a folder other than the bundled one")
    parser.add_argument("--compare", action="store_true", help="write nothing, and print what J adds over b")
    options = parser.parse_args(arguments)
    answers = read_answers(options.files)
    if options.compare:
        print(json.dumps(compare_forms(answers), indent=2))
        return
    model = fit_bundled(answers)
    model.save_pretrained(options.output, overwrite=options.output == folder.BUNDLED)
    print(json.dumps({"threshold": model.threshold, **model.config}, indent=2))


if __name__ == "__main__":
    main()
