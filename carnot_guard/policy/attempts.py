"""Judges each reply of one call in the light of those before it, and fixes its near slips."""

from typing import NamedTuple

from carnot_guard.examiner import Examiner
from carnot_guard.policy.history import History
from carnot_guard.policy.scorer import Scorer
from carnot_guard.results import Check, Fix, Verification


class Attempt(NamedTuple):
    written: str
    """The answer as the model wrote it. A retry that goes on from a stream includes the text that went out."""
    as_written: Verification
    text: str
    """The answer after `made`."""
    verification: Verification
    made: tuple[Fix, ...] = ()
    needed: tuple[Fix, ...] = ()
    """The fixes that a refuted answer would need, and that were not made."""
    is_put_right: bool = False
    """It states a value that an earlier attempt got wrong, and nothing in it is in doubt."""


class Assessor:
    """If `enforcing`, an attempt may not repeat a figure that was refuted. If `fixing`, near slips are corrected."""

    def __init__(self, scorer: Scorer, examiner: Examiner, *, enforcing: bool, fixing: bool) -> None:
        self._scorer, self._examiner, self._enforcing, self._fixing = scorer, examiner, enforcing, fixing
        self._history = History()

    def answer(self, text: str, sent: int) -> Attempt:
        """Judges an answer. Its first `sent` characters have gone out, so no fix can touch them."""
        return self._assess(text, self._examiner.verify(text), sent, "")

    def tool_turn(self, text: str, arguments: str, sent: int) -> Attempt | None:
        """Judges a turn that calls tools. It is no answer, so it passes, as None, unless a figure is refuted."""
        if not self._enforcing:
            return None
        verification = self._examiner.verify(text) if text.strip() else _TOOL_TURN
        if verification.verdict != "refuted" or not self._is_false_in_passing(text, verification):
            verification = _TOOL_TURN.model_copy(update={"figures": verification.figures})
        attempt = self._assess(text, verification, sent, arguments)
        return attempt if attempt.as_written.verdict == "refuted" else None

    def _assess(self, text: str, verification: Verification, sent: int, arguments: str) -> Attempt:
        if not self._enforcing:
            return Attempt(text, verification, text, verification)
        if verification.verdict != "refuted":
            if repeats := self._repeats(verification, text, arguments):
                verification = self._history.refute(verification, repeats)
                return Attempt(text, verification, text, verification, needed=tuple(repeats))
            is_put_right = self._history.is_put_right(verification, text[sent:])
            return Attempt(text, verification, text, verification, is_put_right=is_put_right)
        correction = self._examiner.correct(text)
        self._history.learn(verification, text, correction.fixes)
        fixed = correction.text
        if self._fixing and correction.near and fixed and all(fix.span[0] >= sent for fix in correction.fixes):
            after = self._examiner.verify(fixed)
            if after.verdict != "refuted" and not self._repeats(after, fixed, arguments):
                return Attempt(text, verification, fixed, after, made=correction.fixes)
        return Attempt(text, verification, text, verification, needed=correction.fixes)

    def _repeats(self, verification: Verification, text: str, arguments: str) -> list[Fix]:
        if verification.verdict == "verified" and not arguments:
            return []
        return self._history.repeats(verification, f"{text}\n{arguments}")

    def _is_false_in_passing(self, text: str, verification: Verification) -> bool:
        """Whether the text guesses at the answer or miscalculates. The 1 of "I will use tool 1" does neither."""
        if any(_is_a_guess(check) for check in verification.checks if not check.ok):
            return True
        return self._scorer.read("").verify(text).verdict == "refuted"


_TOOL_TURN = Verification(verdict="unchecked", domain="other", reason="The turn calls a tool.")


def _is_a_guess(check: Check) -> bool:
    """Whether a false value has about as many whole digits as the true one."""
    stated, expected = (sum(map(str.isdigit, value.partition(".")[0])) for value in (check.stated, check.expected))
    return abs(stated - expected) <= 1
