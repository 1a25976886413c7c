"""The `carnot-guard` command. Each command imports what is heavy or optional only when it runs."""

from carnot_guard.cli.main import app

__all__ = ["app"]
