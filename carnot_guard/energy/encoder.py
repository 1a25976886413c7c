"""From a case to the 200 bits that the Ising model scores."""

from bisect import bisect_right

from carnot_guard.case import Case
from carnot_guard.energy.features import FEATURES, consistency, domain, doubts, numeric, structural
from carnot_guard.energy.features.signs import Amounts
from carnot_guard.energy.features.untraced import Untraced
from carnot_guard.energy.flow import follow
from carnot_guard.energy.topics import Topics
from carnot_guard.tracing.traced import Traced

_LAYOUT = {feature.sign.name: (first, feature.sign.levels) for first, feature in reversed(list(enumerate(FEATURES)))}


class Evidence:
    """All that the features are measured on: the ledger of the working, and the figures that are untraced."""

    def __init__(self, case: Case) -> None:
        self.case, self.flow, self.untraced = case, follow(case), Untraced(case)
        self._amounts: Amounts = {"always": 1}
        hedges = doubts.hedges_in(case)
        doubts.measure(case, hedges, self._amounts)
        topics = Topics(case) if self.flow or self.untraced.figures else None
        is_exercise = bool(topics and topics.is_exercise)
        self._setting: Amounts = {"in_an_exercise": is_exercise, "beside_a_ledger": self.flow is not None}
        if self.flow and is_exercise:
            self.untraced.figures.clear()  # the ledger accounts for them, and counting them twice only adds noise
        if self.flow and topics:
            numeric.measure(self.flow, topics, self._amounts)
            structural.measure(self.flow, topics, self._amounts)
            domain.measure(self.flow, topics, self._amounts)
            consistency.measure(self.flow, hedges, self._amounts)

    @property
    def bits(self) -> bytes:
        return self.bits_with(next(iter(self.untraced.figures), None))

    def bits_with(self, traced: Traced | None) -> bytes:
        """The bits, were this the gravest untraced figure."""
        if traced is None:
            return _bits_of(self._amounts)
        return _bits_of(self._amounts | self.untraced.signs_of(traced) | self._setting)


def encode(case: Case) -> bytes:
    return Evidence(case).bits


def _bits_of(amounts: Amounts) -> bytes:
    bits = bytearray(len(FEATURES))
    for name, amount in amounts.items():
        first, levels = _LAYOUT[name]
        if amount >= levels[0]:
            bits[first] = 1
            if len(levels) > 1:
                reached = bisect_right(levels, amount)
                bits[first : first + reached] = b"\1" * reached
    return bytes(bits)
