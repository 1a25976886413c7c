"""The sizes past which we stop instead of working, and the budget that bounds one verification."""

from typing import Any

import numpy as np

RESPONSE_CHARACTERS = 2_000_000
CONVERSATION_CHARACTERS = 20_000_000
CALCULATION_CHARACTERS = 60_000
"""In a question. Of a longer question only the start and the end are read."""
FALSE_CLAIMS = 100
"""Past this many the verdict stands, and no more are looked for."""
TRACED_NUMBERS = 5_000
"""In a response. The claims that later ones are in are still checked."""
NESTING = 100
NUMBER_DIGITS = 10_000
RESULT_DIGITS = 20_000
RESULT_BITS = RESULT_DIGITS * 10 // 3

TOO_DEEP = f"the limit of {NESTING} levels of nesting"

_QUICK_TO_READ = 10_000
_BRACKET_STEPS = np.array([(byte in b"([{") - (byte in b")]}") for byte in range(256)], np.int8)


def passed_by(conversation_size: int, response: str) -> str | None:
    """The limit that the text plainly passes, found without reading it."""
    if conversation_size > CONVERSATION_CHARACTERS:
        return f"the limit of {CONVERSATION_CHARACTERS:,} characters in a conversation"
    if len(response) > RESPONSE_CHARACTERS:
        return f"the limit of {RESPONSE_CHARACTERS:,} characters in a response"
    if len(response) > _QUICK_TO_READ:
        steps = _BRACKET_STEPS[np.frombuffer(response.encode("ascii", "ignore"), np.uint8)]
        depth = np.append(steps[steps != 0], 0).cumsum()
        # Far past the limit, since a long text may leave some brackets open by accident.
        if (depth - np.minimum.accumulate(depth)).max() > 10 * NESTING:
            return TOO_DEEP
    return None


class LimitExceeded(Exception):
    """The message names the limit."""


class OutOfWork(Exception):
    """The whole response has cost too much, so no further claim is tried."""


class Budget:
    """Work left for one verification, in units of about a microsecond. It grows with the text, so cost is linear."""

    __slots__ = ("left", "paid_for", "passed")

    def __init__(self, characters: int) -> None:
        self.left = 25_000
        self.allow(characters)
        self.passed: str | None = None
        """The limit that made us pass over a claim, if one did."""
        self.paid_for: dict[tuple[object, ...], Any] = {}
        """Dear results. A claim that does not hold is worked out again under each of its readings."""

    def allow(self, characters: int) -> None:
        self.left += 12 * characters

    def spend(self, work: int) -> None:
        self.left -= work
        if self.left < 0:
            raise OutOfWork("the limit on work for one response")
