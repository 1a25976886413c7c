"""The energy of a case, and why it is high."""

from typing import NamedTuple

from carnot_guard.case import Case
from carnot_guard.energy.encoder import Evidence
from carnot_guard.energy.features import FEATURES
from carnot_guard.energy.features.untraced import reason_for
from carnot_guard.energy.flow import Flow
from carnot_guard.energy.ising import IsingModel
from carnot_guard.energy.leftovers import dead_ends, strays, unused_givens
from carnot_guard.tracing.traced import Traced

_MOST_REASONS, _MOST_DOUBTED, _LEAST_RISE = 3, 8, 0.2


class Scored(NamedTuple):
    energy: float
    reasons: tuple[str, ...] = ()
    doubted: tuple[Traced, ...] = ()
    """The untraced figures that raised the energy, the worst first."""


def score(case: Case, model: IsingModel, threshold: float) -> Scored:
    evidence = Evidence(case)
    energy = model.energy(bits := evidence.bits)
    if energy <= threshold:
        return Scored(energy)
    doubted = _doubted(evidence, model, threshold)
    rises = {reason_for(traced): rise for traced, rise in doubted.items()} | _warnings(evidence, bits, model)
    reasons = sorted(rises, key=rises.__getitem__, reverse=True)[:_MOST_REASONS]
    return Scored(energy, tuple(reasons), tuple(doubted))


def _doubted(evidence: Evidence, model: IsingModel, threshold: float) -> dict[Traced, float]:
    """Each figure that would take the energy over the threshold in the gravest one's place, with what it adds."""
    without = model.energy(evidence.bits_with(None))
    energies = {t: model.energy(evidence.bits_with(t)) for t in evidence.untraced.figures[:_MOST_DOUBTED]}
    least = max(threshold, without + _LEAST_RISE)
    worst_first = sorted(energies, key=energies.__getitem__, reverse=True)
    return {traced: energies[traced] - without for traced in worst_first if energies[traced] > least}


def _warnings(evidence: Evidence, bits: bytes, model: IsingModel) -> dict[str, float]:
    """The other signs that raise the energy, in plain words, with what each adds."""
    rises: dict[str, float] = {}
    for feature, bit, rise in zip(FEATURES, bits, model.contributions(bits).tolist(), strict=True):
        if bit and feature.sign.reason:
            rises[feature.sign.reason] = rises.get(feature.sign.reason, 0) + rise
    culprits = _culprits(evidence.flow) if evidence.flow else {}
    return {reason.format_map(culprits): rise for reason, rise in rises.items() if rise > _LEAST_RISE}


def _culprits(flow: Flow) -> dict[str, str]:
    """For each blank in a reason, the first number that fills it."""
    question, unused = flow.case.exchange.question.text, unused_givens(flow)
    order = ("ignored", "quoted", "incidental")
    givens = {
        "unused": [given for neglect in order for given, how in unused if how == neglect],
        "twin": [given for given, how in unused if how not in order],
    }
    values = {"answer": [flow.answer], "dead_end": dead_ends(flow), "stray": strays(flow), "reused": flow.reused}
    values["last_result"] = [move.result for move in flow.written[-1:]]
    return {
        **{blank: found[0].quote(question) for blank, found in givens.items() if found},
        **{blank: f"{found[0]:,.12g}" for blank, found in values.items() if found},
    }
