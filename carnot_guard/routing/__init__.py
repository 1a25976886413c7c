"""Which domain a question belongs to: text → hashed features → a linear model → a cautious decision."""

from carnot_guard.routing.router import classify

__all__ = ["classify"]
