"""Stored conversations → `jobs` in batches → `workers` → a score log in the rows' order, and a tally."""

from carnot_guard.audit.run import audit_rows
from carnot_guard.audit.tally import Tally

__all__ = ["Tally", "audit_rows"]
