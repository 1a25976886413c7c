"""Refits the bundled model: python -m carnot_guard.training.bundled WORD_PROBLEMS [OTHER_ANSWERS...]

Each file holds rows with a prompt, a response and `correct`, and best also `question_id`, `model` and `source`.
The first file sets the base rate and the threshold. The others only help to weigh the features.
"""

import argparse
import json
from pathlib import Path
from typing import Any

import numpy as np

from carnot_guard.energy import folder
from carnot_guard.energy.features import FINGERPRINT
from carnot_guard.energy.ising import Floats, IsingModel, scores_of
from carnot_guard.pipeline import encode_answer
from carnot_guard.training import metrics, recipe
from carnot_guard.training.corpus import Answers, Part, read_answers
from carnot_guard.training.ledger_fit import fit_ledger, with_checks
from carnot_guard.training.trace_fit import with_trace

FALSE_ALARM_RATE = 0.01
"""The share of right answers to word problems that may be suspect."""
FOLDS, SHUFFLES = 4, 2
"""A few hard questions hold many of the false alarms, so one split into folds gives an unsteady threshold."""
LEAST_OF_EACH = 15
"""The right answers, and the wrong ones, that a model needs for an AUROC of its own."""
GENERATED = 4_000
COMPARED_AT = 0.01
"""The share of sound answers over sources that is suspect where forms are compared."""


def fit_signs(answers: Answers, *, gated: bool = True, coupled: bool = True) -> IsingModel:
    return with_trace(fit_ledger(answers, gated=gated), answers, coupled=coupled)


def fit_bundled(answers: Answers) -> IsingModel:
    threshold, cross_validated = _cross_validate(answers)
    model = with_checks(fit_signs(answers), answers)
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
    """What `J` adds: the cross-validated figures with no couplings, with the gate alone, and with the trace's pairs."""
    forms = {"b alone": {"gated": False, "coupled": False}, "b and the gate": {"coupled": False}, "b and J": {}}
    return {name: _cross_validate(answers, **options)[1] for name, options in forms.items()}


def _cross_validate(answers: Answers, **options: bool) -> tuple[float, dict[str, float]]:
    """The threshold and the figures of the energy alone, on unproved answers whose questions it has not seen."""
    answers = answers.where(~answers.proved)
    energies = np.empty((SHUFFLES, len(answers.right)))
    for seed in range(SHUFFLES):
        fold_of = metrics.folds(answers.questions, FOLDS, seed)
        for fold in range(FOLDS):
            model = fit_signs(answers.where(fold_of != fold), **options)
            energies[seed, fold_of == fold] = model.energy(answers.bits[fold_of == fold])
    main, grounded = answers.parts == Part.MAIN, answers.parts == Part.GROUNDED
    threshold = metrics.threshold_for(energies[:, main & answers.right].ravel(), FALSE_ALARM_RATE)
    figures = _on_word_problems(energies[:, main], answers.where(main), threshold)
    figures |= _on_planted_slips(energies[:, grounded], answers.where(grounded), threshold)
    return threshold, {name: round(float(np.mean(values)), 4) for name, values in figures.items() if np.size(values)}


def _on_word_problems(energies: Floats, answers: Answers, threshold: float) -> dict[str, Any]:
    right = answers.right
    each_model = [answers.sources == source for source in np.unique(answers.sources)]
    large = [rows for rows in each_model if min(right[rows].sum(), (~right[rows]).sum()) >= LEAST_OF_EACH]
    return {
        "auroc_within_a_model": [metrics.auroc(run[rows], right[rows]) for run in energies for rows in large],
        "catch_rate": energies[:, ~right] > threshold,
        "false_alarm_rate": energies[:, right] > threshold,
        "calibration_error": [metrics.calibration_error(scores_of(run), right) for run in energies],
    }


def _on_planted_slips(energies: Floats, answers: Answers, threshold: float) -> dict[str, Any]:
    sound, planted = energies[:, answers.right], energies[:, ~answers.right]
    if not (sound.size and planted.size):
        return {}
    return {
        "slips_found": planted > threshold,
        "sound_suspect": sound > threshold,
        "slips_found_at_one_percent": planted > np.quantile(sound, 1 - COMPARED_AT),
    }


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--grounded", nargs="+", type=Path, default=[], help="answers over sources, to plant slips in")
    parser.add_argument("--chat", nargs="+", type=Path, default=[], help="general chat, taken as sound")
    parser.add_argument("--generated", type=int, default=GENERATED, help="how many business questions to generate")
    parser.add_argument("--cache", type=Path, help="a folder that keeps the encoded rows until the code changes")
    parser.add_argument("-o", "--output", type=Path, default=folder.BUNDLED, help="a folder other than the bundled one")
    parser.add_argument("--compare", action="store_true", help="write nothing, and print what J adds over b")
    options = parser.parse_args(arguments)
    paths = (options.files[:1], options.files[1:], options.grounded, options.chat)
    files = [(path, part) for part, some in zip(Part, paths, strict=True) for path in some]
    answers = read_answers(files, options.generated, options.cache)
    if options.compare:
        print(json.dumps(compare_forms(answers), indent=2))
        return
    model = fit_bundled(answers)
    model.save_pretrained(options.output, overwrite=options.output == folder.BUNDLED)
    print(json.dumps({"threshold": model.threshold, **model.config}, indent=2))


if __name__ == "__main__":
    main()
