"""`carnot-guard report`: one page from score logs."""

from pathlib import Path
from typing import Annotated

import typer

from carnot_guard.cli.terminal import Complaints, say


def report(
    logs: Annotated[
        list[Path],
        typer.Argument(metavar="LOG...", allow_dash=True, help="Output of audit or of JsonlSink, also gzipped."),
    ],
    output: Annotated[Path, typer.Option("--output", "-o", allow_dash=True, help="The page to write.")] = Path(
        "report.html"
    ),
) -> None:
    """Make one self-contained HTML page from score logs."""
    from carnot_guard.files.output import open_output
    from carnot_guard.report import render, summarise

    with open_output(output, logs) as write:
        summary = summarise(logs, Complaints("More lines are skipped; the page gives their number."))
        write(render(summary).encode(errors="replace"))
    say(f"{summary.records:,} records: wrote {output}", err=str(output) == "-")
