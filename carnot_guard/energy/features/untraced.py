"""The signs of the trace. They describe one untraced figure, so a reply that has none shows none of them."""

from collections import Counter

from carnot_guard.arithmetic.display import display
from carnot_guard.arithmetic.values import size_of
from carnot_guard.case import Case
from carnot_guard.energy.excuses import Excuses, digits_of
from carnot_guard.energy.features.signs import Amounts, Sign
from carnot_guard.judging.tolerance import is_hedged
from carnot_guard.lazy import lazy
from carnot_guard.tracing.labels import label_text
from carnot_guard.tracing.traced import Traced

_GRAVITY = {"swap": 3, "direction": 3, "digit": 2, "scale": 2, "other_record": 2, "far": 1, "near": 1}
_LABEL_WORDS = 5

MISFIT = (
    Sign("untraced_figures", levels=(1, 2, 3, 6)),
    *[Sign(f"misfit_{misfit}") for misfit in _GRAVITY],
    Sign("misses_a_claim", least=1.5),
    Sign("misses_a_formula"),
    Sign("shared_labels", levels=(1, 2, 4)),
    Sign("rival_sources", levels=(1, 3), reassures=True),
    Sign("fits_by_chance", reassures=True),
    Sign("source_is_stated_too"),
)
REPLY = (
    Sign("traced_share", levels=(0.4, 0.7)),
    Sign("quoted_figures", levels=(1, 3)),
    Sign("few_figures"),
)
SETTING = (
    Sign("figure_digits", levels=(2, 3, 4)),
    Sign("figure_is_round", reassures=True),
    Sign("figure_is_hedged", reassures=True),
    Sign("figure_is_money"),
    Sign("figure_is_percent"),
    Sign("figure_has_decimals"),
    Sign("figure_is_the_answer"),
    Sign("figure_is_an_operand"),
    Sign("sources_supply_figures"),
    Sign("sources_are_documents"),
    Sign("sources_are_structured"),
    Sign("sources_are_few"),
    Sign("source_of_its_size"),
    Sign("beside_working", reassures=True),
    Sign("beside_unknowns", reassures=True),
    Sign("beside_a_ledger"),
    Sign("in_an_exercise"),
)
SIGNS = MISFIT + REPLY + SETTING


class Untraced:
    """The figures of a reply that count as evidence, the gravest first."""

    def __init__(self, case: Case) -> None:
        self.case = case
        self._excuses = Excuses(case.exchange)
        self.figures = sorted(self._excuses.unexcused(case.trace), key=_gravity, reverse=True)

    def signs_of(self, traced: Traced) -> Amounts:
        figure, answer, source = traced.figure, self.case.exchange.answer, traced.source
        digits = digits_of(traced)
        amounts: Amounts = {
            "misses_a_claim": traced.misses_a_claim,
            "misses_a_formula": traced.expression is not None,
            "shared_labels": traced.shared_labels,
            "rival_sources": traced.rivals,
            "fits_by_chance": traced.fits_by_chance,
            "source_is_stated_too": source is not None and source.face in self._quoted_faces,
            "figure_digits": digits,
            "figure_is_round": not figure.places and digits < len(figure.significant),
            "figure_is_hedged": is_hedged(figure),
            "figure_is_money": bool(figure.currency),
            "figure_is_percent": figure.percent,
            "figure_has_decimals": bool(figure.places),
            "figure_is_the_answer": getattr(answer and answer.side.node, "face", None) == figure.face,
            "figure_is_an_operand": traced.is_operand,
            "source_of_its_size": self._has_like_source(traced),
        }
        if traced.misfit:
            amounts[f"misfit_{traced.misfit}"] = 1
        return amounts | self._setting

    @lazy
    def _setting(self) -> Amounts:
        exchange, trace = self.case.exchange, self.case.trace
        statuses = Counter(traced.status for traced in trace.values() if not traced.repeats)
        given = [document for document in exchange.sources.documents if document.role != "assistant"]
        return {
            "untraced_figures": len(self.figures),
            "traced_share": (statuses["quoted"] + statuses["computed"]) / max(statuses.total() - 1, 1),
            "quoted_figures": statuses["quoted"],
            "few_figures": statuses.total() <= 3,
            "sources_supply_figures": exchange.sources.supply_figures,
            "sources_are_documents": self._excuses.has_documents,
            "sources_are_structured": any(document.is_structured for document in given),
            "sources_are_few": 0 < sum(len(document.mentions) for document in given) <= 4,
            "beside_working": any(chain.links and not chain.links[0].verbal for chain in exchange.chains),
            "beside_unknowns": any(chain.links and chain.head.has_names for chain in exchange.chains),
        }

    @lazy
    def _quoted_faces(self) -> set[float]:
        return {t.source.face for t in self.case.trace.values() if t.status == "quoted" and t.source}

    def _has_like_source(self, traced: Traced) -> bool:
        """A long document is taken to have one."""
        face, percent = size_of(traced.figure.face), traced.figure.percent
        return any(
            document.is_long or any(mention.percent == percent for mention in document.between(face / 2, face * 2))
            for document in self.case.exchange.sources.documents
        )


def reason_for(traced: Traced) -> str:
    """Names the figure, and the source that it resembles or the calculation that it misses."""
    figure = display(traced.figure)
    if source := traced.source:
        document, label = source.document, " ".join(label_text(source).split()[-_LABEL_WORDS:])
        nearest = f"{document.text[source.start : source.end]}{f' ({label})' if label else ''} in the {document.name}"
        if traced.misfit == "other_record":
            return f"{figure} belongs to another row or field: the words point to {nearest}"
        if traced.misfit == "direction":
            return f"{figure} is given the opposite direction to {nearest}"
        return f"{figure} is in no source, and the nearest is {nearest}"
    if traced.expression is not None:
        verb = "has the opposite direction to" if traced.misfit == "direction" else "is not the value of"
        return f"{figure} {verb} {display(traced.expression)}"
    return f"{figure} is in no source, and no calculation that was tried gives it"


def _gravity(traced: Traced) -> float:
    """Roughly how unlikely a sound figure is to look like this. It picks the one that the features describe."""
    likeness = _GRAVITY[traced.misfit] + min(traced.shared_labels, 3) / 2 if traced.misfit else 0
    excuses = traced.fits_by_chance + is_hedged(traced.figure) + (traced.rivals > 0)
    return 10 * traced.misses_a_claim + 1.5 * min(digits_of(traced), 4) + likeness - excuses
