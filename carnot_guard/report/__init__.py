"""Score `logs` → a `summary` in one pass → `charts` and `excerpts` → one `page`."""

from carnot_guard.report.page import render
from carnot_guard.report.summary import Summary, summarise

__all__ = ["Summary", "render", "summarise"]
