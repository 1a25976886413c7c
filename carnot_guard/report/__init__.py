"""Score `logs` → a `summary` in one pass (with `calls` and a `sample`) → `charts`, `thresholds`, `answers` → `page`."""

from carnot_guard.report.page import render
from carnot_guard.report.summary import Summary, summarise

__all__ = ["Summary", "render", "summarise"]
