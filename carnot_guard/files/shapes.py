"""A row's cells as a conversation, and the answers in it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from carnot_guard.conversation import Conversation, Turn
from carnot_guard.conversation.blocks import as_json
from carnot_guard.files.columns import Columns
from carnot_guard.files.facts import with_facts
from carnot_guard.files.packed import unpacked
from carnot_guard.files.prompts import Asked, read_prompt
from carnot_guard.files.replies import read_reply, unpacked_reply
from carnot_guard.files.rows import BadRow, Cells, RawRow, Row, dig, first_text

_REFERENCES = ("answer", "solution")


class Exchange(NamedTuple):
    """One row's conversation."""

    where: str
    id: str
    cells: Cells
    turns: list[Turn]
    own_from: int
    """The first turn that the row reports. Those before it are the history that a call was given."""
    keys: tuple[str, str | None]
    """The columns of the prompt and the response."""
    prefill: str = ""

    def answers(self) -> list[int]:
        """The positions of the assistant's answers. As for the guard, a turn that calls a tool is none."""
        last = len(self.turns) - 1
        return [
            at
            for at, turn in enumerate(self.turns)
            if turn.role == "assistant" and not turn.calls_tools and (turn.text.strip() or at == last)
        ]

    def row(self, at: int, turn: int | None = None) -> Row:
        is_last = at == len(self.turns) - 1
        prompt = Conversation.of(self.turns[:at], self.prefill if is_last else "")
        cells = self.cells if is_last else {**self.cells, "usage": None}  # The tokens are counted once.
        return Row(self.where, self.id, prompt, self.turns[at].text, cells, turn, _sources(self.cells))


def is_logged(cells: Cells) -> bool:
    """Whether the row is one of ours: a record of a score log, or a mark from a report."""
    return "formatversion" in cells


def interpret(raw: RawRow, columns: Columns) -> list[Exchange] | BadRow:
    """One exchange; or two, labelled in a `correct` column, from a question with a right and a wrong answer."""
    where, cells, _ = raw
    row_id = first_text(cells, columns.ids) or where
    if problem := columns.missing(cells):
        return BadRow(where, problem, row_id)
    if is_logged(cells) and cells.get("response") is None:
        return BadRow(where, "this record was logged without its text, so it can't be judged again", row_id)
    try:
        return list(_exchanges(where, row_id, cells, columns))
    except (ValueError, TypeError) as error:
        return BadRow(where, str(error), row_id)
    except (AttributeError, LookupError, RecursionError):
        return BadRow(where, "the messages are not in a known shape", row_id)


def _exchanges(where: str, row_id: str, cells: Cells, columns: Columns) -> Iterator[Exchange]:
    verbatim = is_logged(cells)
    asked = read_prompt(cells, columns, verbatim=verbatim)
    asked = asked._replace(is_request=asked.is_request or verbatim)

    def answered(key: str, exchange_id: str, facts: Cells) -> Exchange:
        reply = cells[key] if verbatim else unpacked_reply(cells[key], expects_object=asked.is_request)
        turns, own_from, prefill = _joined(asked, read_reply(reply))
        return Exchange(where, exchange_id, with_facts(facts, reply), turns, own_from, (asked.key, key), prefill)

    _, key = columns.present(cells)
    if columns.is_triple(cells):
        for side in ("right", "wrong"):
            yield answered(side, f"{row_id}/{side}", {**cells, "correct": side == "right"})
    elif key and _holds_the_response(key, cells[key], asked, columns):
        yield answered(key, row_id, cells)
    elif any(turn.role == "assistant" for turn in asked.turns):
        yield Exchange(where, row_id, with_facts(cells, None), asked.turns, 0, (asked.key, None))
    else:
        raise ValueError("no response: the conversation has no assistant message, and no column holds one")


def _holds_the_response(key: str, value: Any, asked: Asked, columns: Columns) -> bool:
    """Whether a response column holds what the model said.

    Beside a transcript that ends in an answer, it may instead be empty, or hold the reference answer.
    """
    if not _ends_in_answer(asked.turns):
        return True
    return bool(value) and (key not in _REFERENCES or bool(columns.response))


def _joined(asked: Asked, reply: list[Turn]) -> tuple[list[Turn], int, str]:
    """The whole conversation, where the row's own turns start, and the prefill."""
    users = [at for at, turn in enumerate(reply) if turn.role == "user"]
    if not any(turn.role == "assistant" for turn in reply[users[-1] if users else 0 :]):
        raise ValueError("the response holds no assistant message")
    if users:  # A graph's state repeats the conversation, all but what the graph was given on the side.
        given = [turn for turn in asked.turns if turn.role == "system" and turn not in reply]
        return given + reply, len(given) + users[-1] + 1, ""
    if asked.is_request and asked.prefill != reply[-1].text:
        before, prefill = asked.turns[:-1] if asked.prefill else asked.turns, asked.prefill
    else:  # A transcript's own last answer gives way to the one in the response column.
        before, prefill = asked.turns[:-1] if _ends_in_answer(asked.turns) else asked.turns, ""
    return before + reply, len(before), prefill


def _ends_in_answer(turns: list[Turn]) -> bool:
    return bool(turns) and turns[-1].role == "assistant" and not turns[-1].calls_tools


def _sources(cells: Cells) -> tuple[str, ...]:
    """Each source is a text, a LangChain document, or any other data, which is read as JSON."""
    sources = unpacked(cells.get("sources")) or []
    listed = sources if isinstance(sources, list) else [sources]
    return tuple(as_json(dig(each, "page_content") or each) for each in listed if each is not None)
