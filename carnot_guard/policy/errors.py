"""The error that stands in for an answer the guard would not return."""

from typing import Any

from carnot_guard.results import Verification


class VerificationError(Exception):
    """No attempt was good enough. The text quotes no figure, as outer code may show it as the reply.

    `verification` and `response` belong to the attempt that was refused; `attempts` counts the model's replies.
    """

    def __init__(self, verification: Verification, response: Any, attempts: int) -> None:
        replies = "1 attempt" if attempts == 1 else f"{attempts} attempts"
        super().__init__(f"The answer was withheld: its arithmetic is {verification.verdict} after {replies}.")
        self.verification = verification
        self.response = response
        self.attempts = attempts

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.verification, self.response, self.attempts)
