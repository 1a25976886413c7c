"""OpenAI Batch files: the output holds only responses, in any order, and the input only prompts."""

import json
import sqlite3
from collections.abc import Iterator

from carnot_guard.files.rows import BadRow, Cells, RawRow, first_text

JOINED = ("custom_id", "request", "response")
"""The columns of a result that has been joined to its request."""


def is_request(cells: Cells) -> bool:
    return "customid" in cells and "body" in cells and "response" not in cells


def is_result(cells: Cells) -> bool:
    response = cells.get("response")
    return "customid" in cells and ("body" in response if isinstance(response, dict) else bool(cells.get("error")))


class Requests:
    """Requests by `custom_id`, in a temporary database on disk so that memory stays flat."""

    def __init__(self) -> None:
        self._database = sqlite3.connect("")
        self._database.execute("CREATE TABLE requests (id TEXT PRIMARY KEY, place TEXT, body TEXT, used INT)")

    def add(self, request: RawRow) -> None:
        # Batches often number their requests alike. An id with two bodies is left with none, never a guess.
        self._database.execute(
            "INSERT INTO requests VALUES (?1, ?2, ?3, 0) ON CONFLICT DO UPDATE SET body = NULL WHERE body != ?3",
            (_id(request), json.dumps(request.where), json.dumps(request.cells["body"])),
        )

    def join(self, result: RawRow) -> RawRow | BadRow:
        where, cells, _ = result
        key, row_id = _id(result), first_text(cells, ["customid"])
        found = self._database.execute("UPDATE requests SET used = 1 WHERE id = ? RETURNING body", (key,))
        bodies = found.fetchall()
        if not bodies:
            return BadRow(where, f"no request has custom_id {key}; give the batch's input file too", row_id)
        if bodies[0][0] is None:
            return BadRow(where, f"several requests have custom_id {key}; audit each batch on its own", row_id)
        if cells.get("error") or cells["response"].get("status_code", "200") != "200":
            return BadRow(where, f"the request {key} failed, so there is no response", row_id)
        prompt, response = json.loads(bodies[0][0]), cells["response"]["body"]
        return RawRow.of(where, dict(zip(JOINED, (cells["customid"], prompt, response), strict=True)))

    def unanswered(self) -> Iterator[BadRow]:
        for key, place in self._database.execute("SELECT id, place FROM requests WHERE NOT used ORDER BY rowid"):
            problem = f"no result has custom_id {key}; give the batch's output file too"
            yield BadRow(json.loads(place), problem, json.loads(key))

    def close(self) -> None:
        self._database.close()


def _id(row: RawRow) -> str:
    return json.dumps(first_text(row.cells, ["customid"]))
