"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

_READING = "Reading"
JUDGING = "Judging"

Files = Annotated[
    list[Path],
    Argument(
        metavar="FILE...",
        allow_dash=True,
        help="JSON Lines, JSON or CSV (each also gzipped), Parquet, an Excel workbook, or - for standard input.",
    ),
]
PromptColumn = Annotated[str | None, Option(help="The column of prompts or messages.", rich_help_panel=_READING)]
ResponseColumn = Annotated[str | None, Option(help="The column of responses.", rich_help_panel=_READING)]
IdColumn = Annotated[str | None, Option(help="The column of row ids.", rich_help_panel=_READING)]
TimeFormat = Annotated[
    str | None, Option(help="How times are written, such as '%d/%m/%Y %H:%M'.", rich_help_panel=_READING)
]
Encoding = Annotated[str | None, Option(help="The files' encoding, if not UTF-8.", rich_help_panel=_READING)]

Model = Annotated[
    str | None, Option(help="A model folder or hub id, in place of the bundled model.", rich_help_panel=JUDGING)
]
