"""`carnot-guard audit`: verify stored conversations."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from time import perf_counter
from typing import TYPE_CHECKING, Annotated

import typer

from carnot_guard.cli import options
from carnot_guard.cli.audit_summary import summary, warnings
from carnot_guard.cli.judging import with_judge
from carnot_guard.cli.terminal import Complaints, say
from carnot_guard.pipeline import Judge

if TYPE_CHECKING:
    from carnot_guard.audit import Tally
    from carnot_guard.files import BadRow, Row, RowReader


@with_judge
def audit(
    files: options.Files,
    output: Annotated[
        Path, typer.Option("--output", "-o", allow_dash=True, help="The score log to write; - for standard output.")
    ],
    include_text: Annotated[
        bool, typer.Option("--include-text", help="Also log questions, responses and claims, for the report to show.")
    ] = False,
    include_conversation: Annotated[
        bool, typer.Option("--include-conversation", help="Log that text, and each whole conversation and its sources.")
    ] = False,
    last_turn: Annotated[
        bool, typer.Option("--last-turn", help="Judge only the answer that ends each row: one record a row.")
    ] = False,
    fail_over: Annotated[
        str | None,
        typer.Option(metavar="RATE", help="Exit 1 if a greater share of judged answers fails: 0.02 or 2%."),
    ] = None,
    workers: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Processes, if not one for each core.")
    ] = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster.")] = None,
    cluster_wait: Annotated[
        float, typer.Option(min=1, metavar="SECONDS", help="How long to wait for the scheduler, or for a worker.")
    ] = 30,
    prompt_column: options.PromptColumn = None,
    response_column: options.ResponseColumn = None,
    id_column: options.IdColumn = None,
    time_format: options.TimeFormat = None,
    encoding: options.Encoding = None,
    *,
    judge: Judge,
) -> None:
    """Verify stored conversations, and write one record for each answer."""
    from carnot_guard.audit import Cluster, audit_rows
    from carnot_guard.files import Columns, RowReader
    from carnot_guard.files.output import open_output

    limit = None if fail_over is None else _rate(fail_over)
    reader = RowReader(files, Columns(prompt_column, response_column, id_column), encoding, every_turn=not last_turn)
    cluster = Cluster(scheduler, cluster_wait, _warn) if scheduler else None
    started = perf_counter()
    with open_output(output, files) as write, _progress_bar(reader) as on_progress:
        tally = audit_rows(
            _complaining(reader),
            judge,
            write,
            quoting="conversation" if include_conversation else "text" if include_text else "nothing",
            time_format=time_format,
            workers=workers,
            cluster=cluster,
            on_progress=on_progress,
        )
        if not tally.verdicts and (tally.bad_rows or not reader.passed_over):
            raise ValueError("no row could be read" if tally.bad_rows else "the input holds no rows")
    for line in summary(reader, tally, perf_counter() - started):
        say(line, err=str(output) == "-")
    for line in warnings(reader, tally):
        _warn(line)
    if limit is not None and tally.failure_rate > limit:
        say(f"The failure rate is over the limit of {limit:.2%}.", err=True, colour="red")
        raise typer.Exit(1)


def _warn(message: str) -> None:
    say(message, err=True, colour="yellow")


def _rate(text: str) -> float:
    try:
        rate = float(text[:-1] + "e-2" if text.endswith("%") else text)
    except ValueError:
        rate = -1
    if not 0 <= rate <= 1:
        raise ValueError(f"--fail-over takes a share such as 0.02 or 2%, not {text!r}")
    return rate


def _complaining(rows: "Iterable[Row | BadRow]") -> "Iterator[Row | BadRow]":
    from carnot_guard.files import BadRow

    complain = Complaints("More bad rows follow; each has an `error` in the output.")
    for row in rows:
        if isinstance(row, BadRow):
            complain(row)
        yield row


@contextmanager
def _progress_bar(reader: "RowReader") -> "Iterator[Callable[[Tally], object]]":
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich import progress
    from rich.console import Console

    columns = (progress.BarColumn(), progress.TaskProgressColumn(), "{task.description}", progress.TimeElapsedColumn())
    console = Console(stderr=True)
    with progress.Progress(
        *columns, console=console, transient=True, refresh_per_second=4, redirect_stdout=False
    ) as bar:
        task = bar.add_task("", total=None if reader.progress is None else 1)
        yield lambda tally: bar.update(
            task, completed=reader.progress, description=f"{tally.records:,} answers, {tally.failed:,} failed"
        )
