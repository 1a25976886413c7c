"""LangSmith's runs and Langfuse's observations. One trace holds the same answer at several levels."""

from collections.abc import Iterator
from typing import Literal

from carnot_guard.files.rows import Cells, RawRow, first_text

Level = Literal["model", "root", "inner", "step"]
"""A call to a model; a chain or an agent, at the top of its trace or inside it; or a tool or the like."""

_MODEL_CALLS = ("llm", "chat_model", "generation")
_STEPS = ("tool", "retriever", "embedding", "prompt", "parser", "event", "evaluator", "guardrail")
_PAGES = ("data", "runs", "items")
_PARENTS = ("parentrunid", "parentrunids", "parentobservationid")


def level_of(cells: Cells) -> Level | None:
    """None for a row that is no part of a trace."""
    kind = cells.get("runtype") or (cells.get("type") if "traceid" in cells else None)
    if not isinstance(kind, str):
        return None
    if kind.lower() in _MODEL_CALLS:
        return "model"
    if kind.lower() in _STEPS:
        return "step"
    return "inner" if any(map(cells.get, _PARENTS)) else "root"


def trace_of(cells: Cells) -> str | None:
    return first_text(cells, ["traceid"])


def page_items(raw: RawRow) -> list[RawRow] | None:
    """The rows in one page of an API's listing, saved as it came."""
    items = next((raw.cells[key] for key in _PAGES if key in raw.cells), None)
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        return None
    return [RawRow.of(f"{raw.where}.{number}", item) for number, item in enumerate(items, 1)]


def with_children(raw: RawRow) -> Iterator[RawRow]:
    """A run, and the runs that were exported inside it."""
    waiting = [raw]
    while waiting:
        yield (run := waiting.pop())
        if isinstance(children := run.cells.get("childruns"), list):
            numbered = reversed(list(enumerate(children, 1)))
            waiting += [RawRow.of(f"{run.where}.{n}", child) for n, child in numbered if isinstance(child, dict)]
