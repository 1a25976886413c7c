"""`carnot-guard evaluate`: how the guard does on your own answers."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from carnot_guard.cli import options
from carnot_guard.cli.figures import print_figures, read_judged, with_interval
from carnot_guard.cli.judging import with_judge
from carnot_guard.cli.terminal import say
from carnot_guard.pipeline import Judge

if TYPE_CHECKING:
    from carnot_guard.training.evaluation import Outcomes
    from carnot_guard.training.recall import Recall


@with_judge
def evaluate(
    files: options.Files,
    plot: Annotated[Path | None, typer.Option(help="Also draw the figures, as .png, .svg or .pdf.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
    slips: Annotated[int, typer.Option(min=0, help="Plant this many slips in each answer, and count those found.")] = 0,
    prompt_column: options.PromptColumn = None,
    response_column: options.ResponseColumn = None,
    label_column: options.LabelColumn = None,
    encoding: options.Encoding = None,
    *,
    judge: Judge,
) -> None:
    """Measure AUROC, catch rate, false-alarm rate and calibration on labelled rows, or recall on planted slips."""
    from carnot_guard.files import Columns
    from carnot_guard.training.evaluation import outcomes_of
    from carnot_guard.training.labels import LABEL_COLUMNS
    from carnot_guard.training.recall import Recall

    if plot:
        from carnot_guard.training import plots

        plots.require_picture(plot)
    judged = read_judged(files, Columns(prompt_column, response_column, triples=True), label_column, encoding, judge)
    recall = Recall(judge, slips) if slips else None
    outcomes = outcomes_of(recall.watch(judged) if recall else judged)
    if outcomes is None and (plot or not recall):
        remedy = "--plot draws labelled rows" if plot else "--slips 1 measures recall with no labels"
        names = " or ".join(LABEL_COLUMNS)
        raise ValueError(
            f"no row has a label: add a column named {names}, or name yours with --label-column ({remedy})"
        )
    if as_json:
        say(json.dumps(_report(outcomes, recall, judge.threshold)))
    else:
        if outcomes:
            _print_outcomes(outcomes, judge.threshold)
        if recall:
            _print_recall(recall)
    if plot and outcomes:
        plots.save(plots.evaluation_plot(outcomes, judge.threshold), plot, files)


def _report(outcomes: "Outcomes | None", recall: "Recall | None", threshold: float) -> dict[str, Any]:
    report: dict[str, Any] = {"threshold": threshold}
    if outcomes:
        guard, energy = outcomes.figures(), outcomes.figures(outcomes.by_energy)
        report |= {"guard": guard.as_json(), "energy": energy.as_json(), "unlabelled": outcomes.unlabelled}
    return report | ({"slips": recall.as_json()} if recall else {})


def _print_outcomes(outcomes: "Outcomes", threshold: float) -> None:
    print_figures({"whole guard": outcomes.figures(), "energy alone": outcomes.figures(outcomes.by_energy)})
    say(f"The energy decides where nothing is proved, at a threshold of {threshold:.3f}.")
    if outcomes.unlabelled:
        say(f"Rows left out for want of a label: {outcomes.unlabelled:,}.")


def _print_recall(recall: "Recall") -> None:
    say(f"Of {recall.answers:,} answers as they are, {recall.alarmed:,} are refuted or suspect.")
    if not recall.planted_in:
        say("No answer that passes has a traced figure to plant a slip in.")
        return
    say(f"Slips were planted in {recall.planted_in:,} of the others.")
    say(f"{'Slip':<16}{'Planted':>8}  Found (95% interval)")
    for kind, (count, share) in recall.found().items():
        say(f"{kind:<16}{count:>8,}  {with_interval(share, '.1%')}")
