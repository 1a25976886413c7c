"""The energy of a case, and why it is high."""

from typing import NamedTuple

from carnot_guard.case import Case
from carnot_guard.energy.encoder import encode, explain
from carnot_guard.energy.ising import IsingModel
from carnot_guard.tracing.traced import Traced


class Scored(NamedTuple):
    energy: float
    reasons: tuple[str, ...] = ()
    doubted: tuple[Traced, ...] = ()
    """The untraced figures that raised the energy, the worst first."""


def score(case: Case, model: IsingModel, threshold: float) -> Scored:
    bits = encode(case)
    energy = float(model.energy(bits))
    return Scored(energy, tuple(explain(case, bits, model))) if energy > threshold else Scored(energy)
