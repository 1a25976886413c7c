"""What a verification says: the verdict, and one check per claim."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

Domain = Literal["arithmetic", "factual", "scheduling", "other"]
Verdict = Literal["verified", "refuted", "suspect", "plausible", "unchecked", "skipped"]


class Check(BaseModel):
    """One claim, recomputed. `span` is where the stated value stands in the response."""

    model_config = ConfigDict(frozen=True)

    ok: bool
    claim: str
    stated: str
    expected: str
    span: tuple[int, int]


class Verification(BaseModel):
    """The judgement of one response. `reason`, `checks` and `answer` quote its figures; the rest does not."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    verdict: Verdict
    domain: Domain
    reason: str
    energy: float | None = None
    score: float | None = None
    threshold: float | None = None
    """The energy above which the answer would be, or is, `suspect`."""
    checks: tuple[Check, ...] = ()
    answer: str | None = None
    """The value that the response commits to, in one spelling: equal answers give equal strings."""

    @property
    def failed(self) -> bool:
        return self.verdict in ("refuted", "suspect")
