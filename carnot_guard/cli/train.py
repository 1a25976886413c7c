"""`carnot-guard train`: adapt the model to your traffic, or run Carnot's recipe."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from carnot_guard.cli import options
from carnot_guard.cli.figures import print_figures, read_judged, with_interval
from carnot_guard.cli.terminal import say

if TYPE_CHECKING:
    from carnot_guard.energy.ising import IsingModel
    from carnot_guard.pipeline import Judge
    from carnot_guard.training.labels import Judged


def train(
    files: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[FILE...]",
            allow_dash=True,
            help="Labelled rows, triples or plain conversations. With none, Carnot's recipe runs on generated sums.",
        ),
    ] = None,
    output: Annotated[Path, typer.Option("--output", "-o", help="The model folder to write.")] = Path("carnot-model"),
    false_alarm_rate: Annotated[float, typer.Option(help="The share of right answers that may be suspect.")] = 0.01,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace a model already in that folder.")] = False,
    seed: Annotated[int, typer.Option(min=0, help="Chooses the held-out questions, the slips or the sums.")] = 0,
    slips: Annotated[int, typer.Option(min=0, help="How many slips to plant in each unlabelled answer.")] = 1,
    prompt_column: options.PromptColumn = None,
    response_column: options.ResponseColumn = None,
    label_column: options.LabelColumn = None,
    encoding: options.Encoding = None,
    model: options.Model = None,
) -> None:
    """Fit a model on your own answers, starting from the bundled one, and compare the two."""
    from carnot_guard.energy import folder
    from carnot_guard.files import Columns
    from carnot_guard.pipeline import Judge
    from carnot_guard.training.metrics import require_rate

    require_rate(false_alarm_rate)
    output = output.expanduser()
    if output.exists() and not output.is_dir():
        raise ValueError(f"{output} is a file, and a model is a folder")
    if folder.is_taken(output) and not overwrite:
        raise ValueError(f"{output} already holds a model: choose another folder with -o, or pass --overwrite")
    if files:
        judge = Judge(model=model)
        columns = Columns(prompt_column, response_column, triples=True)
        judged = read_judged(files, columns, label_column, encoding, judge)
        fitted = _adapted(judged, judge, false_alarm_rate, slips, seed)
    elif model:
        raise ValueError("--model needs a FILE to adapt it to: Carnot's recipe starts from zero")
    else:
        fitted = _by_recipe(false_alarm_rate, seed)
    fitted.save_pretrained(output, overwrite=overwrite)
    say(f"Wrote {output}, with a threshold of {fitted.threshold:.3f}.")


def _by_recipe(false_alarm_rate: float, seed: int) -> "IsingModel":
    from carnot_guard.energy.features import FINGERPRINT
    from carnot_guard.pipeline import encode_answer
    from carnot_guard.training.recipe import TRAINING_TRIPLES, TRIPLES, run_recipe

    model = run_recipe(encode_answer, FINGERPRINT, false_alarm_rate=false_alarm_rate, seed=seed)
    figures = model.config["figures"]
    say(f"Carnot's recipe: fitted on {TRAINING_TRIPLES} generated triples, tested on {TRIPLES - TRAINING_TRIPLES}.")
    say(f"AUROC {figures['auroc']:.3f}, pairwise accuracy {figures['pairwise_accuracy']:.1%}")
    say("This model has seen bare sums only. For real traffic, keep the bundled one or train on a FILE.")
    return model


def _adapted(
    judged: "Iterable[Judged]", judge: "Judge", false_alarm_rate: float, slips: int, seed: int
) -> "IsingModel":
    import numpy as np

    from carnot_guard.energy.features import FEATURES, NAMES
    from carnot_guard.training.adapt import adapt
    from carnot_guard.training.examples import CHECKS_LABEL, PLANTED, collect

    examples, census = collect(judged, judge, slips, seed)
    say("Answers read:")
    for fate, count in census.most_common():
        say(f"{count:>9,} {fate}")
    result = adapt(
        examples,
        judge.model,
        anchor=NAMES.index("always"),
        from_checks=np.array([feature.from_checks for feature in FEATURES]),
        false_alarm_rate=false_alarm_rate,
        seed=seed,
    )
    say("\nThe energy alone on held-out questions, with the outcome of the exact checks hidden from it:")
    print_figures({"old": result.old, "new": result.new})
    if census[CHECKS_LABEL]:
        say("Labels from the exact checks miss answers that are set up wrongly, and so do these figures.")
    if census[PLANTED]:
        say("These figures count planted slips. Real mistakes are more varied.")
    gain = f"AUROC {with_interval(result.gain, '+.3f')}"
    if result.is_better:
        say(f"\nThe new model is better: {gain}.", colour="green")
    else:
        say(f"\nThe new model is no better than the old one: {gain}.", colour="yellow")
    return result.model
