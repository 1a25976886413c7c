"""One guarded call: its attempts, its stream and its ending. It calls no model, so any client can drive it.

    call = GuardedCall(settings, prompt)
    while True:
        gate = call.stream()                  # only when streaming
        for chunk in ask(request):
            if gate.add(chunk):
                await gate.advance(mode)
            send(gate.take())
        match step := call.finish(gate.text):
            case Retry():    request = [*prompt, assistant(step.answer), user(step.note)]
            case Resample(): request = prompt
            case Accept():   return send(step.rest)
            case GiveUp():   return send(call.give_up(step, reply).rest)

`stream` and `finish` take time, and `finish` writes to the sinks: async code runs them in a thread.
"""

import re
from collections.abc import Callable
from time import perf_counter
from typing import Any
from uuid import uuid4

from carnot_guard.conversation import Prompt
from carnot_guard.examiner import Examiner
from carnot_guard.lazy import lazy
from carnot_guard.policy.attempts import Assessor, Attempt
from carnot_guard.policy.decisions import Decision
from carnot_guard.policy.errors import VerificationError
from carnot_guard.policy.gate import Gate, Pace
from carnot_guard.policy.notes import retry_note
from carnot_guard.policy.resuming import seam
from carnot_guard.policy.settings import Settings
from carnot_guard.policy.steps import Accept, GiveUp, Resample, Retry, Step, Usage, total_usage
from carnot_guard.results import Domain, Fix, Verification
from carnot_guard.sinks.record import AttemptKind, CallOutcome, Details

_GAP = re.compile(r"\s*")


class GuardedCall:
    """All the state of one call. Every attempt is judged against `prompt`, never against a retry's note.

    Args:
        can_retry: False if the model cannot be asked again.
        can_edit: False if the driver cannot change the reply's text. A near slip then fails like any other.
    """

    def __init__(self, settings: Settings, prompt: Prompt, *, can_retry: bool = True, can_edit: bool = True) -> None:
        self._settings, self._policy, self._prompt = settings, settings.policy, prompt
        self._can_retry, self._can_edit = can_retry, can_edit
        self._attempts: list[Attempt] = []
        self._seams: list[Fix | None] = []
        self._usages: list[Usage] = []
        self._gate: Gate | None = None
        self._kind: AttemptKind = "first"
        self.sent = ""
        """The text that went out during the first attempt. It is set once that attempt has finished."""

    def stream(self) -> Gate:
        """The gate for the attempt that is starting. Only the first is live: a later one may lose to an earlier."""
        if self._attempts:
            return Gate("held", self._examiner.trace)
        self._gate = Gate(self._pace(), self._examiner.trace)
        return self._gate

    def finish(
        self,
        text: str,
        *,
        tool_calls: str | None = None,
        usage: Usage | None = None,
        details: Callable[[], Details] = Details,
    ) -> Step:
        """Judges an attempt by its whole text. For a turn that calls tools, `tool_calls` is their arguments.

        `details` gives what the driver knows of the attempt. It is called only if a record is made.
        """
        started = perf_counter()
        if usage:
            self._usages.append(usage)
        joint = self._join(text)
        if joint:
            text = self.sent + joint.corrected + text[joint.span[1] :]
        self._seams.append(joint)
        if tool_calls is None:
            attempt = self._assessor.answer(text, len(self.sent))
        elif judged := self._assessor.tool_turn(text, tool_calls, len(self.sent)):
            attempt = judged
        else:
            count, edits = len(self._seams), (joint,) if joint else ()
            return Accept(count - 1, count, text, None, self._usage, edits=edits, rest=text[len(self.sent) :])
        self._attempts.append(attempt)
        decision = self._decide(is_tool_turn=tool_calls is not None)
        step = self._step(decision)
        verification = attempt.as_written if attempt.made else decision.verdicts[-1]
        if self._settings.scorer.would_record(verification):
            check_ms = (perf_counter() - started) * 1000
            self._record(verification, decision, step, details() | {"check_ms": check_ms})
        self._kind = "retry" if isinstance(step, Retry) else "sample"
        return step

    def give_up(self, step: GiveUp, response: Any) -> Accept:
        """The fallback, or else raises `VerificationError` with `response`, the refused reply in the driver's type."""
        assert step.verification is not None
        error, fallback = VerificationError(step.verification, response, step.attempts), self._settings.fallback
        if fallback is None:
            raise error
        text = fallback if isinstance(fallback, str) else fallback(error)
        if not isinstance(text, str):
            raise TypeError(f"the fallback function must return text, not {type(text).__name__}") from error
        rest = f"\n\n{text}" if self.sent else text
        whole = self.sent + rest
        return Accept(step.attempt, step.attempts, whole, step.verification, step.usage, is_fallback=True, rest=rest)

    @lazy
    def _id(self) -> str:
        return str(uuid4())

    @lazy
    def _examiner(self) -> Examiner:
        return self._settings.scorer.read(self._prompt)

    @lazy
    def _domain(self) -> Domain:
        try:
            return self._examiner.domain
        except Exception:  # a user's router; `verify` meets the same fault, and logs it
            return "arithmetic"

    @lazy
    def _assessor(self) -> Assessor:
        enforcing = self._policy.on_fail != "flag" and "refuted" in self._policy.fail_on
        fixing = self._policy.on_fail == "fix" and self._can_edit
        return Assessor(self._settings.scorer, self._examiner, enforcing=enforcing, fixing=fixing)

    @property
    def _usage(self) -> Usage | None:
        return total_usage(self._usages) or None

    def _pace(self) -> Pace:
        policy, judge = self._policy, self._settings.scorer.judge
        if self._settings.hold_streams or (policy.samples > 1 and self._domain == "arithmetic"):
            return "held"
        if policy.on_fail == "flag" or (judge.router is not None and self._domain in judge.skip):
            return "at once"
        if "unchecked" in policy.fail_on or self._examiner.conversation.prefill:
            return "held"  # text with no figure may fail too, and a prefill may have opened a record or an equation
        return "by sentence" if self._domain == "arithmetic" else "by word"

    def _join(self, text: str) -> Fix | None:
        """Notes what went out of a first attempt. For a later one, gives the edit that makes it follow on."""
        if not self._attempts:
            self.sent = self._gate.text[: self._gate.released] if self._gate else ""
            return None
        if not self.sent:
            return None
        gap = _GAP.match(self._attempts[0].written, len(self.sent))
        return seam(self.sent, gap[0] if gap else "", text)

    def _decide(self, *, is_tool_turn: bool) -> Decision:
        latest, verdicts = self._attempts[-1], [attempt.verification for attempt in self._attempts]
        is_mended_tool_turn = is_tool_turn and bool(latest.made)
        if is_mended_tool_turn or (self._policy.retries and self._is_doubted_too_late(latest)):
            return Decision("accept", len(verdicts) - 1, verdicts)
        is_out = any(check.span[0] < len(self.sent) for check in latest.verification.checks if not check.ok)
        return self._policy.decide(
            verdicts,
            can_ask_again=self._can_retry and not is_out,
            can_resample=not self.sent,
            is_put_right=latest.is_put_right or (bool(latest.made) and not latest.verification.failed),
            needs_figure=len(verdicts) > 1 and self._domain == "arithmetic",
        )

    def _is_doubted_too_late(self, attempt: Attempt) -> bool:
        """Whether an answer is suspect for figures that have gone out, and for none that a retry could replace."""
        if attempt.verification.verdict != "suspect" or not (self._gate and self._gate.has_released_figure):
            return False
        return all(figure.span[0] < len(self.sent) for figure in attempt.verification.doubted)

    def _step(self, decision: Decision) -> Step:
        position, count = decision.about, len(self._attempts)
        attempt, verification = self._attempts[position], decision.verdicts[position]
        if decision.step == "resample":
            return Resample(count + 1)
        if decision.step == "retry":
            note = retry_note(verification, attempt.text, attempt.needed, count, self.sent)
            # Providers refuse an empty turn. After a prefill, a leading space is part of the answer.
            return Retry(attempt.text.rstrip() or "(no answer)", note)
        if decision.step == "refuse":
            return GiveUp(position, count, attempt.written, verification, self._usage)
        edits, rest = self._edits(position), attempt.text[len(self.sent) :]
        return Accept(position, count, attempt.text, verification, self._usage, attempt.made, edits=edits, rest=rest)

    def _edits(self, position: int) -> tuple[Fix, ...]:
        joint, made = self._seams[position], self._attempts[position].made
        if joint is None:
            return made
        shift = joint.span[1] - len(self.sent) - len(joint.corrected)
        return joint, *(fix.model_copy(update={"span": (fix.span[0] + shift, fix.span[1] + shift)}) for fix in made)

    def _record(self, verification: Verification, decision: Decision, step: Step, details: Details) -> None:
        attempt = self._attempts[-1]
        ours: Details = {
            "call_id": details.get("call_id") or self._id,
            "attempts": len(self._attempts),
            "kind": self._kind,
        }
        if isinstance(step, Accept | GiveUp):
            ours |= {"outcome": self._outcome(step), "final_verdict": decision.verdicts[decision.about].verdict}
        details = ours | details | {"changes": attempt.made}
        self._settings.scorer.record(verification, self._examiner.conversation, attempt.written, **details)

    def _outcome(self, step: Accept | GiveUp) -> CallOutcome:
        if isinstance(step, GiveUp):
            return "refused" if self._settings.fallback is None else "fallback"
        if step.verification and step.verification.failed:
            return "flagged"
        return "fixed" if step.fixes else "passed"
