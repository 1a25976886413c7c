"""`carnot-guard check`: one answer, with a caret under each false claim, and each figure's source."""

import json
import re
import sys
from typing import Annotated

import typer
from rich.cells import cell_len

from carnot_guard.cli.judging import with_judge
from carnot_guard.cli.terminal import printable, say
from carnot_guard.pipeline import Judge
from carnot_guard.provenance import provenance
from carnot_guard.results import Check, TracedFigure

_COLOURS = {"verified": "green", "plausible": "green", "refuted": "red", "suspect": "yellow"}
_COLOURS |= {"false": "red", "untraced": "yellow"}
_BEFORE, _AFTER = 48, 24  # Characters shown around a claim, so that its line doesn't wrap away from the carets.


@with_judge
def check(
    prompt: Annotated[str, typer.Argument(help="The question.")],
    response: Annotated[str, typer.Argument(help="The answer to check, or - to read it from standard input.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the whole verification as JSON.")] = False,
    *,
    judge: Judge,
) -> None:
    """Check one answer. Exit status: 0 passed, 1 failed, 2 usage."""
    for text in (prompt, response):
        if re.fullmatch(r"--[a-z][a-z-]*(=\S*)?", text):  # Unknown options get this far, for the sake of "-5".
            raise ValueError(f"no such option: {text}")
    if response == "-":
        response = sys.stdin.read()
    verification = judge.verify(prompt, response)
    if as_json:
        say(json.dumps(verification.model_dump()))
    else:
        score = "" if verification.score is None else f", score {verification.score:.2f}"
        say(f"{verification.verdict} ({verification.domain}{score})", colour=_COLOURS.get(verification.verdict))
        say(verification.reason)
        for claim in verification.checks:
            if not claim.ok:
                line, carets = excerpt(response, claim)
                say(f"\n  {line}")
                say(f"  {carets}", colour="red")
        _show_figures(verification.figures)
    raise typer.Exit(1 if verification.failed else 0)


def _show_figures(figures: tuple[TracedFigure, ...]) -> None:
    if figures:
        say("\nFigures:")
    width = min(_AFTER, max((len(figure.stated) for figure in figures), default=0))
    for figure in figures:
        line = f"  {figure.stated:>{width}}  {figure.status:<8}  {provenance(figure)}"
        say(_one_line(line).rstrip(), colour=_COLOURS.get(figure.status))


def excerpt(response: str, claim: Check) -> tuple[str, str]:
    """The line that states a false value, and a line of carets under it with the true one."""
    start, end = claim.span
    before = response[max(0, start - _BEFORE - 1) : start].rpartition("\n")[2]
    after = response[end : end + _AFTER + 1].partition("\n")[0].rstrip()
    before = _one_line("..." + before[-_BEFORE:] if len(before) > _BEFORE else before)
    after = _one_line(after[:_AFTER] + "..." if len(after) > _AFTER else after)
    stated = _one_line(response[start:end])
    carets = " " * cell_len(before) + "^" * max(1, cell_len(stated))
    return before + stated + after, f"{carets} should be {claim.corrected or claim.expected}"


def _one_line(text: str) -> str:
    return printable(text.replace("\t", " ").replace("\n", " "))
