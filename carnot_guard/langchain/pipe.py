"""Lets `chain | CarnotVerifier()` hand the verifier the chain itself.

A plain step receives only the output of the step before it, so it has no prompt to judge by and no model to
retry. Python would offer the left side to the verifier's `__ror__`, but only if the left side's `__or__`
declined, and LangChain's never does. So it is taught to decline for a verifier, and for nothing else.
"""

from functools import wraps
from typing import Any

from langchain_core.runnables import Runnable, RunnableSequence


def defer_pipe_to(operand: type) -> None:
    for owner in (Runnable, RunnableSequence):
        owner.__or__ = _declining(owner.__or__, operand)  # type: ignore[method-assign]


def _declining(pipe: Any, operand: type) -> Any:
    @wraps(pipe)
    def __or__(self: Any, other: Any) -> Any:
        return NotImplemented if isinstance(other, operand) else pipe(self, other)

    return __or__
