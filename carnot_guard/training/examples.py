"""Judged rows as a matrix of bits to fit on. No text is kept."""

from collections import Counter
from collections.abc import Iterable
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from carnot_guard.energy.ising import SPINS
from carnot_guard.pipeline import Judge
from carnot_guard.training.labels import Judged, with_slips
from carnot_guard.training.metrics import Flags, Questions

OWN_LABEL, CHECKS_LABEL = "with their own label", "labelled by the exact checks"
TAKEN_AS_SOUND, PLANTED = "taken as sound, as nothing is proved false", "copies made wrong by a planted slip"
NO_LABEL, NO_ENERGY = "left out, with no label and nothing checked", "left out, as the energy does not apply"


class Examples(NamedTuple):
    bits: NDArray[np.uint8]
    right: Flags
    questions: Questions
    proved: Flags
    """Verified or refuted: in use, the energy has no say in such a row's verdict."""
    presumed: Flags
    """Called right only because nothing in it is proved false."""

    def where(self, rows: Flags) -> "Examples":
        return Examples._make(column[rows] for column in self)


def collect(judged: Iterable[Judged], judge: Judge, slips_each: int, seed: int = 0) -> tuple[Examples, Counter[str]]:
    """The examples, and how many rows went which way. An unlabelled answer that passes also comes with slips."""
    bits, facts, census, chance = bytearray(), [], Counter[str](), Random(seed)
    for answer in judged:
        fate = _fate(answer) if (encoded := answer.encode()) else NO_ENERGY
        census[fate] += 1
        if not encoded or fate == NO_LABEL:
            continue
        right = answer.verification.verdict != "refuted" if answer.label is None else answer.label
        bits += encoded
        facts.append((right, answer.question, answer.is_proved, answer.label is None and not answer.is_proved))
        is_seed = answer.label is None and not answer.verification.failed
        for copy in with_slips(answer, judge, chance, slips_each) if is_seed else ():
            # The energy has nothing to learn from a slip that is refuted, or from one that changes no bit.
            if not copy.is_proved and (planted := copy.encode()) and planted != encoded:
                census[PLANTED] += 1
                bits += planted
                facts.append((False, answer.question, False, False))
    rights, questions, proved, presumed = np.array(facts, np.intp).reshape(-1, 4).T
    matrix = np.frombuffer(bits, np.uint8).reshape(-1, SPINS)
    return Examples(matrix, rights > 0, questions, proved > 0, presumed > 0), census


def _fate(answer: Judged) -> str:
    """Where an answer's label comes from.

    One whose steps hold counts as right, though they prove nothing: if only verified answers did, the model would
    learn that all working is wrong. So does one with untraced figures, to teach it which are usual in this traffic.
    """
    if answer.label is not None:
        return OWN_LABEL
    if answer.is_proved or answer.verification.checks:
        return CHECKS_LABEL
    return TAKEN_AS_SOUND if answer.verification.figures else NO_LABEL


def blinded(examples: Examples, from_checks: Flags, seed: int = 0) -> Examples:
    """Proved rows as they would look had nothing been proved, which is the only time the energy decides.

    Their bits that restate a check would explain the label alone and leave nothing to learn. Each takes those bits
    from a random unproved row instead, since clearing them would be just as telling.
    """
    bits, unproved = examples.bits.copy(), examples.bits[~examples.proved][:, from_checks]
    stand_ins = np.random.default_rng(seed).choice(unproved, examples.proved.sum()) if len(unproved) else 0
    bits[np.ix_(examples.proved, from_checks)] = stand_ins
    return examples._replace(bits=bits)
