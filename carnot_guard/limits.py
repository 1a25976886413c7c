"""The sizes past which we stop instead of working, and the budget that bounds one verification."""

RESPONSE_CHARACTERS = 2_000_000
CONVERSATION_CHARACTERS = 20_000_000
NESTING = 120
NUMBER_DIGITS = 10_000
RESULT_DIGITS = 20_000
RESULT_BITS = RESULT_DIGITS * 10 // 3


class LimitExceeded(Exception):
    """The message names the limit."""


class OutOfWork(Exception):
    """The whole response has cost too much, so no further claim is tried."""


class Budget:
    """Work left for one verification, in units of about a microsecond. It grows with the text, so cost is linear."""

    __slots__ = ("left", "passed")

    def __init__(self, characters: int) -> None:
        self.left = 25_000
        self.allow(characters)
        self.passed: str | None = None
        """The limit that made us pass over a claim, if one did."""

    def allow(self, characters: int) -> None:
        self.left += 12 * characters

    def spend(self, work: int) -> None:
        self.left -= work
        if self.left < 0:
            raise OutOfWork("the limit on work for one response")
