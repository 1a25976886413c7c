"""Options that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

_READING = "Reading"
_JUDGING = "Judging"

Files = Annotated[
    list[Path],
    Argument(
        metavar="FILE...",
        allow_dash=True,
        help="JSON Lines, JSON or CSV (each also gzipped), Parquet, or - for standard input.",
    ),
]
PromptColumn = Annotated[str | None, Option(help="The column of prompts or messages.", rich_help_panel=_READING)]
ResponseColumn = Annotated[str | None, Option(help="The column of responses.", rich_help_panel=_READING)]
IdColumn = Annotated[str | None, Option(help="The column of row ids.", rich_help_panel=_READING)]
Encoding = Annotated[str | None, Option(help="The files' encoding, if not UTF-8.", rich_help_panel=_READING)]

Model = Annotated[
    str | None, Option(help="A model folder or hub id, in place of the bundled model.", rich_help_panel=_JUDGING)
]
Threshold = Annotated[
    float | None, Option(help="The energy above which an answer is suspect.", rich_help_panel=_JUDGING)
]
DecimalMark = Annotated[
    Literal[".", ","] | None,
    Option(help="The decimal mark, if every text uses the same one.", rich_help_panel=_JUDGING),
]
