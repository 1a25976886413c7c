"""A guard's settings: how it scores, and what it does about the score."""

from typing import NamedTuple

from carnot_guard.conversation import Prompt
from carnot_guard.langchain.modes import Mode
from carnot_guard.langchain.scorer import Scorer
from carnot_guard.policy.decisions import Policy
from carnot_guard.policy.holdback import Release


class Guard(NamedTuple):
    policy: Policy
    scorer: Scorer

    async def release(self, prompt: Prompt, mode: Mode) -> Release:
        """How much of an answer to this prompt may stream before it is judged."""
        enforcing = self.policy.on_fail != "flag"
        if not enforcing and self.policy.samples == 1:
            return "everything"
        domain = await mode.off_loop(self.scorer.domain, prompt)
        if domain == "arithmetic":
            return "nothing"
        return "prose" if enforcing and domain != "skipped" else "everything"
