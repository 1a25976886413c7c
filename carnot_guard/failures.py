"""Logs an error of our own, or of a user's rule, without the text that caused it."""

import logging
import traceback

_logger = logging.getLogger("carnot_guard")


def log_failure(what: str, error: Exception) -> None:
    # The error's message may quote the text, so only its type and place are logged.
    frames = "".join(traceback.format_tb(error.__traceback__))
    _logger.error("%s failed with %s.\n%s", what, type(error).__name__, frames)
