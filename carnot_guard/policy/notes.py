"""What a retry tells the model."""

from carnot_guard.results import Verification

MAX_CORRECTIONS = 8


def retry_note(failure: Verification, number: int) -> str:
    """The note for retry `number`. The number makes each request new, so that no cache can replay one."""
    if failure.verdict != "refuted":
        # Nothing is proved, so the note must not push the model off an answer that may be right.
        return f"Second look {number}: solve the problem again, step by step, and state the final answer."
    facts = dict.fromkeys(f"{check.claim} = {check.expected}" for check in failure.checks if not check.ok)
    corrections = "\n".join(list(facts)[:MAX_CORRECTIONS])
    return f"Correction {number}: a calculator gives\n{corrections}\nAnswer the question again, using this."
