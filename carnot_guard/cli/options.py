"""Options that several commands share."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option


def _reading(metavar: str, text: str) -> Any:
    return Option(metavar=metavar, help=text, rich_help_panel="Reading")


def judging(name: str, metavar: str | None, text: str) -> Any:
    return Option(name, metavar=metavar, help=text, rich_help_panel="Judging", show_default=False)


Files = Annotated[
    list[Path],
    Argument(
        metavar="FILE...",
        allow_dash=True,
        help="JSON Lines, JSON or CSV (each also gzipped), Parquet, an Excel workbook, or - for standard input.",
    ),
]
PromptColumn = Annotated[str | None, _reading("NAME", "The column of prompts or messages.")]
ResponseColumn = Annotated[str | None, _reading("NAME", "The column of responses.")]
IdColumn = Annotated[str | None, _reading("NAME", "The column of row ids.")]
LabelColumn = Annotated[str | None, _reading("NAME", "The column that is true for a right answer.")]
TimeFormat = Annotated[str | None, _reading("FORMAT", "How times are written, such as '%d/%m/%Y %H:%M'.")]
Encoding = Annotated[str | None, _reading("NAME", "The files' encoding, if not UTF-8.")]
Model = Annotated[str | None, judging("--model", "FOLDER", "A model folder or hub id, in place of the bundled model.")]
