"""From a checked response to the 200 bits that the Ising model scores, and from those bits back to words."""

from bisect import bisect_right

from carnot_guard.case import Case
from carnot_guard.energy.features import FEATURES, consistency, domain, doubts, numeric, structural
from carnot_guard.energy.features.signs import Amounts
from carnot_guard.energy.flow import Flow, follow
from carnot_guard.energy.ising import IsingModel
from carnot_guard.energy.leftovers import dead_ends, off_path, strays, unused_givens
from carnot_guard.energy.topics import Topics

_LAYOUT = {feature.sign.name: (first, feature.sign.levels) for first, feature in reversed(list(enumerate(FEATURES)))}
_MOST_REASONS, _LEAST_RISE = 3, 0.2


def measure(case: Case) -> Amounts:
    amounts: Amounts = {"always": 1}
    hedges = doubts.hedges_in(case)
    doubts.measure(case, hedges, amounts)
    if flow := follow(case):
        topics = Topics(case)
        numeric.measure(flow, topics, amounts)
        structural.measure(flow, topics, amounts)
        domain.measure(flow, topics, amounts)
        consistency.measure(flow, hedges, amounts)
    return amounts


def encode(case: Case) -> bytes:
    bits = bytearray(len(FEATURES))
    for name, amount in measure(case).items():
        first, levels = _LAYOUT[name]
        if amount >= levels[0]:
            bits[first] = 1
            if len(levels) > 1:
                reached = bisect_right(levels, amount)
                bits[first : first + reached] = b"\1" * reached
    return bytes(bits)


def explain(case: Case, bits: bytes, model: IsingModel) -> list[str]:
    """The warnings that raise the energy most, in plain words."""
    rises: dict[str, float] = {}
    for feature, bit, rise in zip(FEATURES, bits, model.contributions(bits).tolist(), strict=True):
        if bit and feature.sign.reason:
            rises[feature.sign.reason] = rises.get(feature.sign.reason, 0) + rise
    reasons = sorted(rises, key=rises.__getitem__, reverse=True)[:_MOST_REASONS]
    flow = follow(case)
    culprits = _culprits(flow) if flow else {}
    return [reason.format_map(culprits) for reason in reasons if rises[reason] > _LEAST_RISE]


def _culprits(flow: Flow) -> dict[str, str]:
    """For each blank in a reason, the first number that fills it."""
    question, unused = flow.case.exchange.question.text, unused_givens(flow)
    order = ("ignored", "quoted", "incidental")
    givens = {
        "unused": [given for neglect in order for given, how in unused if how == neglect],
        "twin": [given for given, how in unused if how not in order],
        "off_path": off_path(flow),
    }
    values = {
        "answer": [flow.answer],
        "dead_end": dead_ends(flow),
        "stray": strays(flow),
        "reused": flow.reused,
    }
    return {
        **{blank: found[0].quote(question) for blank, found in givens.items() if found},
        **{blank: f"{found[0]:,.12g}" for blank, found in values.items() if found},
    }
