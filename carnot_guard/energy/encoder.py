"""From a checked response to the 200 bits that the Ising model scores, and from those bits back to words."""

from bisect import bisect_right

from carnot_guard.checks.case import Case, Finding
from carnot_guard.energy.features.measures import SIGNS, measure
from carnot_guard.energy.flow import Flow
from carnot_guard.energy.ising import SPINS, IsingModel

_SIGN_OF_BIT = [sign for signs in SIGNS.values() for sign in signs for _ in sign.levels]
_LAYOUT = {sign.name: (_SIGN_OF_BIT.index(sign), sign.levels) for sign in _SIGN_OF_BIT}


def encode(case: Case, findings: list[Finding]) -> bytes:
    bits = bytearray(SPINS)
    for name, amount in measure(Flow(case), findings).items():
        first, levels = _LAYOUT[name]
        if reached := bisect_right(levels, amount):
            bits[first : first + reached] = b"\1" * reached
    return bytes(bits)


def explain(case: Case, findings: list[Finding], bits: bytes, model: IsingModel) -> list[str]:
    rises: dict[str, float] = {}
    for sign, bit, rise in zip(_SIGN_OF_BIT, bits, model.contributions(bits).tolist(), strict=True):
        if bit and sign.reason:
            rises[sign.reason] = rises.get(sign.reason, 0) + rise
    return [reason for reason in sorted(rises, key=rises.__getitem__, reverse=True)[:3] if rises[reason] > 0]
