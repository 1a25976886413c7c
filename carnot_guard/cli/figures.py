"""What `train` and `evaluate` share: labelled rows in, a table of figures out."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from carnot_guard.cli.terminal import Complaints, say

if TYPE_CHECKING:
    from carnot_guard.files import Columns
    from carnot_guard.pipeline import Judge
    from carnot_guard.training.evaluation import Figures
    from carnot_guard.training.labels import Judged
    from carnot_guard.training.metrics import Estimate


def read_judged(
    files: list[Path], columns: "Columns", label_column: str | None, encoding: str | None, judge: "Judge"
) -> "Iterator[Judged]":
    from carnot_guard.files import RowReader
    from carnot_guard.training.labels import judge_rows

    complain = Complaints("More bad rows follow, and are left out too.")
    return judge_rows(RowReader(files, columns, encoding), judge, label_column, complain)


def print_figures(columns: "Mapping[str, Figures]") -> None:
    headings = ("", "Right, wrong", "AUROC", "Catch rate", "False-alarm rate", "Calibration error")
    for heading, *cells in zip(headings, *(_cells(*column) for column in columns.items()), strict=True):
        say(f"{heading:<19}{''.join(f'{cell:<28}' for cell in cells)}".rstrip())
    say("In brackets: 95% intervals.")


def with_interval(estimate: "Estimate | None", form: str) -> str:
    return "-" if estimate is None else f"{estimate.value:{form}} ({estimate.low:{form}} to {estimate.high:{form}})"


def _cells(title: str, figures: "Figures") -> list[str]:
    return [
        title,
        f"{figures.right:,}, {figures.wrong:,}",
        with_interval(figures.auroc, ".3f"),
        with_interval(figures.catch_rate, ".1%"),
        with_interval(figures.false_alarm_rate, ".1%"),
        "-" if figures.calibration_error is None else f"{figures.calibration_error:.3f}",
    ]
