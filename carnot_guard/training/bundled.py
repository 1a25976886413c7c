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
from carnot_guard.energy.ising import SPINS, IsingModel, scores_of
from carnot_guard.files import BadRow, Columns, RowReader
from carnot_guard.pipeline import Judge, encode_answer
from carnot_guard.training import metrics, recipe
from carnot_guard.training.labels import judge_rows
from carnot_guard.training.likelihood import Leeway, Penalty, fit_likelihood
from carnot_guard.training.metrics import Flags, Questions

FALSE_ALARM_RATE = 0.009
"""The share of right answers to word problems that may be suspect."""
FOLDS, SHUFFLES = 4, 3
"""A few hard questions hold many of the false alarms, so one split into folds gives an unsteady threshold."""
PENALTY = Penalty(bias=1.5, coupling=math.inf)
SHARE_OUTSIDE_EXERCISES = 0.6
"""Of a sign's weight. It is set, not fitted: there are no labelled answers about users' own figures to fit it on."""
OTHER_LANGUAGE_ALLOWANCE = 0.4
"""Off the energy, as less of the working can be read outside English. Also set: the rows to fit on are all English."""
LEAST_OF_EACH = 15
"""The right answers, and the wrong ones, that a model needs for an AUROC of its own."""

_NAMES = [feature.name for feature in FEATURES]
_ALWAYS, _FOLLOWED, _EXERCISE, _OTHER_LANGUAGE = map(_NAMES.index, ("always", "followed", "exercise", "other_language"))
_INDICES = np.arange(SPINS)
_BLANK = _INDICES == _ALWAYS
_FROM_CHECKS = np.array([feature.from_checks for feature in FEATURES])
_EXERCISES_ONLY = np.array([not (feature.sign.anywhere or feature.from_checks) for feature in FEATURES])
_EXERCISES_ONLY[[_ALWAYS, _EXERCISE]] = False
_MOST = np.array([feature.sign.most for feature in FEATURES])
_WARNS = np.array([bool(feature.sign.reason) for feature in FEATURES])
_REASSURES = np.array([feature.sign.reassures for feature in FEATURES])
_ON_TOPIC = np.array([feature.group == "domain" for feature in FEATURES])
# A feature of the question has a few hundred independent cases behind it, not thousands, and so is held firmer.
_LEEWAY = Leeway(
    least=np.where(_WARNS, 0, -math.inf),
    most=np.where(_REASSURES, 0, _MOST),
    stiffness=np.select(
        [_WARNS & _ON_TOPIC, _WARNS | (_INDICES == _EXERCISE), _REASSURES, _ON_TOPIC], [6.0, 1.0, 3.0, 150.0], 12.0
    ),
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
    """The weights of all but the exact checks, from the answers on which the energy has the last word."""
    answers = answers.where(~answers.proved)
    bits = answers.bits & (~_EXERCISES_ONLY | answers.bits[:, [_EXERCISE]]) if gated else answers.bits
    # Twenty right answers to one question are not twenty times the evidence of one.
    alike = answers.questions * 2 + answers.right
    weights = np.bincount(alike)[alike] ** -0.6
    usable = ~_FROM_CHECKS & ~np.isin(_INDICES, (_FOLLOWED, _OTHER_LANGUAGE))
    options: dict[str, Any] = {"penalty": penalty, "usable": usable, "leeway": _LEEWAY, "sources": answers.sources}
    model = fit_likelihood(bits, answers.right, anchor=_ALWAYS, weights=weights / weights.mean(), **options)
    return _levelled(_with_gate(model) if gated else model, answers.where(answers.main))


def fit_bundled(answers: Answers) -> IsingModel:
    threshold, cross_validated = _cross_validate(answers)
    model = _with_checks(fit_signs(answers), answers)
    training = {
        "method": "regularised likelihood",
        "rows": len(answers.right),
        "questions": len(np.unique(answers.questions)),
        "false_alarm_rate": FALSE_ALARM_RATE,
    }
    figures = {"cross_validated": cross_validated, "test_triples": recipe.figures_on_test_triples(model, encode_answer)}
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
    return {name: _cross_validate(answers, **options)[1] for name, options in forms.items()}


def _with_gate(model: IsingModel) -> IsingModel:
    """Makes most signs count for less outside an exercise. That is a product of two bits, so it is what `J` holds.

    With g the gate's spin, the gated part b·s of a bias becomes b·(s·g + s + g - 1) / 2.
    """
    bias, coupling = model.bias.astype(np.float64), np.zeros((SPINS, SPINS))
    kept = np.where(np.isfinite(_MOST), 0, SHARE_OUTSIDE_EXERCISES)
    halves = np.where(_EXERCISES_ONLY, (1 - kept) * bias / 2, 0)
    coupling[_EXERCISE] = coupling[:, _EXERCISE] = halves / 2
    bias -= halves
    bias[_EXERCISE] += halves.sum()
    bias[_ALWAYS] -= halves.sum()
    return model.replace(coupling=coupling, bias=bias)


def _levelled(model: IsingModel, answers: Answers) -> IsingModel:
    """Calibrates the answers that were followed, and puts one that shows no sign at all at the base rate."""
    followed = answers.where(answers.bits[:, _FOLLOWED] > 0)
    options: dict[str, Any] = {"penalty": PENALTY, "prior": model, "usable": _INDICES == _EXERCISE}
    model = fit_likelihood(followed.bits, followed.right, anchor=_ALWAYS, **options)
    bias, share_right = model.bias.astype(np.float64), answers.right.mean()
    excess = model.energy(_BLANK) + math.log(share_right / (1 - share_right))
    bias[_ALWAYS] += excess / 2
    bias[_FOLLOWED] -= excess / 2
    bias[[_ALWAYS, _OTHER_LANGUAGE]] += OTHER_LANGUAGE_ALLOWANCE / 2
    return model.replace(bias=bias)


def _with_checks(model: IsingModel, answers: Answers) -> IsingModel:
    """Adds the weights of the exact checks, and leaves the energy of an answer with none of their bits as it was."""
    sums, sums_right = recipe.encode_triples(recipe.generate_triples()[: recipe.TRAINING_TRIPLES], encode_answer)
    bits, right = np.r_[answers.bits[answers.main], sums], np.r_[answers.right[answers.main], sums_right]
    fitted = fit_likelihood(bits, right, anchor=_ALWAYS, penalty=PENALTY, prior=model, usable=_FROM_CHECKS)
    bias = fitted.bias.astype(np.float64)
    bias[_ALWAYS] += fitted.energy(_BLANK) - model.energy(_BLANK)
    return fitted.replace(bias=bias)


def _cross_validate(answers: Answers, **options: Any) -> tuple[float, dict[str, float]]:
    """The threshold and the figures of the energy alone, on unproved word problems whose questions it has not seen."""
    scored = answers.main & ~answers.proved
    energies = np.empty((SHUFFLES, len(scored)))
    for seed in range(SHUFFLES):
        fold_of = metrics.folds(answers.questions, FOLDS, seed)
        for fold in range(FOLDS):
            model = fit_signs(answers.where(fold_of != fold), **options)
            energies[seed, fold_of == fold] = model.energy(answers.bits[fold_of == fold])
    energies, right, sources = energies[:, scored], answers.right[scored], answers.sources[scored]
    threshold = metrics.threshold_for(energies[:, right].ravel(), FALSE_ALARM_RATE)
    each_model = [sources == source for source in np.unique(sources)]
    large = [rows for rows in each_model if min(right[rows].sum(), (~right[rows]).sum()) >= LEAST_OF_EACH]
    figures: dict[str, Any] = {
        "auroc_within_a_model": [metrics.auroc(run[rows], right[rows]) for run in energies for rows in large],
        "catch_rate": energies[:, ~right] > threshold,
        "false_alarm_rate": energies[:, right] > threshold,
        "calibration_error": [metrics.calibration_error(scores_of(run), right) for run in energies],
    }
    return threshold, {name: round(float(np.mean(values)), 4) for name, values in figures.items() if len(values)}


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
