"""Stored conversations → `jobs` in batches → `workers` or a `cluster` → a score log in order, and a tally."""

from carnot_guard.audit.cluster import Cluster
from carnot_guard.audit.run import audit_rows
from carnot_guard.audit.tally import Tally

__all__ = ["Cluster", "Tally", "audit_rows"]
