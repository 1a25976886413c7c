"""Every answer in a stream of rows, once each.

Exports repeat answers. A log of calls shows one again in the history of each later call, and a trace shows it again
in each chain around the model's call. The copies may come first, so they wait on disk until all rows are read.
"""

import hashlib
import pickle
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

from carnot_guard.files.rows import BadRow, RawRow, Row
from carnot_guard.files.shapes import Exchange, is_logged
from carnot_guard.files.traces import level_of, trace_of

Interpret = Callable[[RawRow], list[Exchange] | BadRow]

TOOL_CALLS = "rows whose only reply calls a tool"
STEPS = "runs of tools, retrievers and other steps"
CHAINS = "chain runs whose answers are in other runs of their trace"


class EveryAnswer:
    def __init__(self, interpret: Interpret, passed_over: Counter[str]) -> None:
        self._interpret, self._passed_over = interpret, passed_over
        self._database = sqlite3.connect("")
        self._database.executescript("""
            CREATE TABLE seen (key BLOB PRIMARY KEY) WITHOUT ROWID;
            CREATE TABLE chains (item BLOB);
            CREATE TABLE histories (item BLOB);""")

    def of(self, raw: RawRow) -> Iterator[Row | BadRow]:
        """The answers that are surely this row's own."""
        level, trace = level_of(raw.cells), trace_of(raw.cells)
        if level == "step":
            self._passed_over[STEPS] += 1
            return
        if level and trace:
            self._note(_key(level, trace))
        if level in ("root", "inner") and trace:
            self._hold("chains", raw)
            return
        for row in self._own(self._interpret(raw)):
            if trace and isinstance(row, Row):
                self._note(_key(trace, row.response))
            yield row

    def rest(self) -> Iterator[Row | BadRow]:
        """The answers that waited, and that no other row gave."""
        for raw in self._held("chains"):
            yield from self._of_chain(raw, trace_of(raw.cells) or "")
        for exchange in self._held("histories"):
            for number, at, key in _keyed_answers(exchange):
                if at < exchange.own_from and self._note(key):
                    yield exchange.row(at, number)

    def close(self) -> None:
        self._database.close()

    def _of_chain(self, raw: RawRow, trace: str) -> list[Row | BadRow]:
        """A trace's top run is read for answers that its model runs do not show, such as one that code put together."""
        has_model = self._has(_key("model", trace))
        is_covered = level_of(raw.cells) == "inner" and (has_model or self._has(_key("root", trace)))

        def adds_something(row: Row | BadRow) -> bool:
            """A chain that cannot be read is no loss if its trace has a model run."""
            return self._note(_key(trace, row.response)) if isinstance(row, Row) else not has_model

        rows = [] if is_covered else list(filter(adds_something, self._own(self._interpret(raw))))
        if not rows:
            self._passed_over[CHAINS] += 1
        return rows

    def _own(self, exchanges: list[Exchange] | BadRow) -> Iterator[Row | BadRow]:
        if isinstance(exchanges, BadRow):
            yield exchanges
            return
        for exchange in exchanges:
            answers = _keyed_answers(exchange)
            own = [answer for answer in answers if answer[1] >= exchange.own_from]
            # Our own logs hold a record of every answer, and replaying one must give no more than that.
            is_replay = is_logged(exchange.cells)
            for number, at, key in own:
                self._note(key)
                yield exchange.row(at, number if len(answers) > 1 and not is_replay else None)
            if not own:
                self._passed_over[TOOL_CALLS] += 1
            if len(own) < len(answers) and not is_replay:
                self._hold("histories", exchange)

    def _note(self, key: bytes) -> bool:
        """Remembers a key, and says whether it was new."""
        return self._database.execute("INSERT OR IGNORE INTO seen VALUES (?)", (key,)).rowcount == 1

    def _has(self, key: bytes) -> bool:
        return self._database.execute("SELECT 1 FROM seen WHERE key = ?", (key,)).fetchone() is not None

    def _hold(self, table: str, item: RawRow | Exchange) -> None:
        self._database.execute(f"INSERT INTO {table} VALUES (?)", (pickle.dumps(item),))

    def _held(self, table: str) -> Iterator[Any]:
        return (pickle.loads(item) for (item,) in self._database.execute(f"SELECT item FROM {table} ORDER BY rowid"))


def _keyed_answers(exchange: Exchange) -> list[tuple[int, int, bytes]]:
    """Each answer's number, position and key. The key is of its question and its text, as histories get trimmed."""
    answers, question = set(exchange.answers()), ""
    keyed: list[tuple[int, int, bytes]] = []
    for at, turn in enumerate(exchange.turns):
        if turn.role == "user":
            question = turn.text
        elif at in answers:
            keyed.append((len(keyed) + 1, at, _key(question, turn.text)))
    return keyed


def _key(*texts: str) -> bytes:
    return hashlib.blake2b("\0".join(map(str.strip, texts)).encode(errors="replace"), digest_size=12).digest()
