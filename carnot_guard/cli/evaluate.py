"""`carnot-guard evaluate`: how the guard does on answers that you have labelled."""

import json
from pathlib import Path
from typing import Annotated

import typer

from carnot_guard.cli import options
from carnot_guard.cli.figures import LabelColumn, print_figures, read_judged
from carnot_guard.cli.judging import with_judge
from carnot_guard.cli.terminal import say
from carnot_guard.pipeline import Judge


@with_judge
def evaluate(
    files: options.Files,
    plot: Annotated[Path | None, typer.Option(help="Also draw the figures, as .png, .svg or .pdf.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
    prompt_column: options.PromptColumn = None,
    response_column: options.ResponseColumn = None,
    label_column: LabelColumn = None,
    encoding: options.Encoding = None,
    *,
    judge: Judge,
) -> None:
    """Measure AUROC, catch rate, false-alarm rate and calibration on labelled rows or triples."""
    from carnot_guard.files import Columns
    from carnot_guard.training.evaluation import outcomes_of

    if plot:
        from carnot_guard.training import plots

        plots.require_picture(plot)
    threshold = judge.threshold
    columns = Columns(prompt_column, response_column, triples=True)
    outcomes = outcomes_of(read_judged(files, columns, label_column, encoding, judge))
    guard, energy = outcomes.figures(), outcomes.figures(outcomes.by_energy)
    if as_json:
        report = {"guard": guard.as_json(), "energy": energy.as_json()}
        say(json.dumps({**report, "threshold": threshold, "unlabelled": outcomes.unlabelled}))
    else:
        print_figures({"whole guard": guard, "energy alone": energy})
        say(f"The energy decides where nothing is proved, at a threshold of {threshold:.3f}.")
        if outcomes.unlabelled:
            say(f"Rows left out for want of a label: {outcomes.unlabelled:,}.")
    if plot:
        plots.save(plots.evaluation_plot(outcomes, threshold), plot, files)
