"""What a retry tells the model."""

import re

from carnot_guard.results import Check, Verification

MAX_CORRECTIONS = 8
_GROUPED = re.compile(r"\d,\d{3}(?!\d)")
_LONG_WHOLE_PART = re.compile(r"(?<![\d.,])[1-9]\d{3,29}(?!\d)")


def retry_note(failure: Verification, number: int) -> str:
    """The note for retry `number`. The number makes each request new, so that no cache can replay one."""
    if failure.verdict != "refuted":
        # Nothing is proved, so the note must not push the model off an answer that may be right.
        return f"Second look {number}: solve the problem again, step by step, and state the final answer."
    facts = dict.fromkeys(f"{check.claim} = {_true_value(check)}" for check in failure.checks if not check.ok)
    corrections = "\n".join(list(facts)[:MAX_CORRECTIONS])
    # The values come last: small models repeat the end of a note, and an instruction there fixes next to nothing.
    return f"Correction {number}. Your answer has a mistake. Answer again, using the correct result:\n{corrections}"


def _true_value(check: Check) -> str:
    """With thousands separators if the model wrote them. Left to add its own, it turns 442616 into 44,2616."""
    if not _GROUPED.search(check.stated):
        return check.expected
    return _LONG_WHOLE_PART.sub(lambda digits: f"{int(digits[0]):,}", check.expected)
