"""What a verification says: the verdict, one check for each claim, and where each figure came from."""

from typing import Literal, get_args

from pydantic import BaseModel, ConfigDict

Domain = Literal["arithmetic", "factual", "scheduling", "other"]
DOMAINS: tuple[Domain, ...] = get_args(Domain)
Verdict = Literal["verified", "refuted", "suspect", "plausible", "unchecked", "skipped"]
FigureStatus = Literal["quoted", "computed", "false", "untraced"]
Span = tuple[int, int]


class _Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


class Check(_Frozen):
    """One claim, recomputed. `span` is where the stated value stands in the response."""

    ok: bool
    claim: str
    stated: str
    expected: str
    span: Span
    rule: str = ""
    """The name of the rule that made the claim."""
    corrected: str | None = None
    """For a false claim, the true value as it would be written in place of `stated`."""
    near: bool = False
    """It is false by so little that it is safe to correct in place."""


class Origin(_Frozen):
    """A figure in the conversation, or in one of the `sources`."""

    document: str
    """Such as "system", "question", "tool run_sql" or "sources[0]"."""
    stated: str
    span: Span
    label: str = ""
    """Its row and column, its keys, or the words before it."""


class TracedFigure(_Frozen):
    """A quantity that the response asserts. `stated` is its digits, without a currency sign or a scale word."""

    stated: str
    span: Span
    status: FigureStatus
    source: Origin | None = None
    """Where it is quoted from. For an untraced figure, the source that it most resembles."""
    formula: str | None = None
    """The calculation that gives it. For a false or untraced figure, the one that it misses."""


class Abstention(_Frozen):
    """A claim that does not hold as we read it, and that we left alone."""

    stated: str
    span: Span
    rule: str
    because: str
    """The name of the reason, such as "quoted_from_a_source"."""


class Verification(_Frozen):
    """The judgement of one response. Only its verdict, domain, energy, score and threshold quote nothing of it."""

    verdict: Verdict
    domain: Domain
    reason: str
    energy: float | None = None
    score: float | None = None
    threshold: float | None = None
    """The energy above which the answer would be, or is, `suspect`."""
    checks: tuple[Check, ...] = ()
    figures: tuple[TracedFigure, ...] = ()
    abstentions: tuple[Abstention, ...] = ()
    answer: str | None = None
    """The value that the response commits to, in one spelling: equal answers give equal strings."""
    doubted: tuple[TracedFigure, ...] = ()
    """For a suspect answer, the untraced figures that raised its energy, the worst first."""

    @property
    def failed(self) -> bool:
        return self.verdict in ("refuted", "suspect")


class Fix(_Frozen):
    """One figure to change. `span` is where `stated` stands in the text as the model wrote it."""

    stated: str
    corrected: str
    span: Span
    claim: str | None = None
    """The calculation that gives `corrected`, with earlier fixes carried in. None where a figure is only repeated."""


class Correction(_Frozen):
    """A response recomputed like a spreadsheet."""

    fixes: tuple[Fix, ...]
    """In the order of the text. Each value in them is proved."""
    text: str | None
    """The response with the fixes made. None if that would not put it right."""
    near: bool
    """There is a text, no figure in it moved by more than a near slip, and no comparison was overturned."""
