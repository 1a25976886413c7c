"""What reading a file gives: rows, bad rows, or an error for the whole file."""

import json
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from carnot_guard.conversation import Conversation

Cells = dict[str, Any]
"""A row by `column_key`. Numbers are kept as the text they were written in."""

# Numbers stay as written: a response of 1.50 is not one of 1.5.
JSON = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=lambda _: None, strict=False)

RawRows = Iterator["RawRow | BadRow"]


class FileError(ValueError):
    """A file that can't be read at all. The message names the file and the cause."""


class BadRow(NamedTuple):
    where: str
    problem: str
    id: str | None = None

    def __str__(self) -> str:
        return f"{self.where}: {self.problem}"


class RawRow(NamedTuple):
    where: str
    cells: Cells
    names: tuple[str, ...] = ()
    """The columns as the file spells them."""

    @classmethod
    def of(cls, where: str, row: dict[str, Any]) -> "RawRow":
        return cls(where, to_cells(row), tuple(row))


class Row(NamedTuple):
    """One answer, with the conversation that led to it."""

    where: str
    """The file and the line (`chats.csv:12`), or the item's number where there are no lines (`chats.json#3`)."""
    id: str
    """The row's own id, or else `where`."""
    prompt: Conversation
    response: str
    cells: Cells
    turn: int | None = None
    """Which answer of its row this is, from 1, if the row holds several."""
    sources: tuple[str, ...] = ()

    def cell(self, *names: str) -> str | None:
        """The text of the first of these columns that is filled in. JSON's true is "true"."""
        return first_text(self.cells, _column_keys(names))


def first_text(cells: Cells, keys: Iterable[str]) -> str | None:
    for key in filter(cells.__contains__, keys):
        value = cells[key]
        if value is not None and (text := value.strip() if isinstance(value, str) else json.dumps(value)):
            return text
    return None


def dig(value: Any, *path: str | int) -> Any:
    """What stands at a path of keys and indexes, or None."""
    try:
        for step in path:
            value = None if isinstance(value, str) else value[step]
    except (LookupError, TypeError):
        return None
    return value


def to_cells(row: dict[str, Any]) -> Cells:
    return dict(zip(_column_keys(tuple(row)), row.values(), strict=True))


@lru_cache(maxsize=256)
def _column_keys(names: tuple[str, ...]) -> list[str]:
    """Cached, as the rows of a file repeat the same names."""
    return list(map(column_key, names))


def column_key(name: str) -> str:
    """A name's letters and digits in lower case, so that `question_id` and `Question ID` are one column."""
    return "".join(filter(str.isalnum, name)).casefold()
