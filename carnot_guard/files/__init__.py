"""Users' files of conversations: bytes → cells (`formats`) → a prompt and a response (`columns`, `shapes`)."""

from carnot_guard.files.columns import Columns
from carnot_guard.files.reader import RowReader
from carnot_guard.files.rows import BadRow, FileError, Row

__all__ = ["BadRow", "Columns", "FileError", "Row", "RowReader"]
