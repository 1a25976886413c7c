"""Users' files: bytes → cells (`formats`) → turns (`prompts`, `replies`) → a conversation (`shapes`) → `answers`."""

from carnot_guard.files.columns import Columns
from carnot_guard.files.reader import RowReader
from carnot_guard.files.rows import BadRow, FileError, Row

__all__ = ["BadRow", "Columns", "FileError", "Row", "RowReader"]
